// Exact chances as counts of equally likely throws. It mirrors `playaid.core.tally`.

import { greatestDivisor } from "../core/fraction";

/** In how many of `throws` each event comes up. Events with the same JSON are one. */
export class Tally<Event> {
  private readonly counted = new Map<string, [event: Event, ways: bigint]>();

  constructor(readonly throws: bigint) {}

  add(event: Event, ways: bigint): void {
    const key = JSON.stringify(event);
    const earlier = this.counted.get(key)?.[1] ?? 0n;
    this.counted.set(key, [event, earlier + ways]);
  }

  get size(): number {
    return this.counted.size;
  }

  [Symbol.iterator](): Iterator<[event: Event, ways: bigint]> {
    return this.counted.values();
  }
}

export function certain<Event>(event: Event): Tally<Event> {
  const tally = new Tally<Event>(1n);
  tally.add(event, 1n);
  return tally;
}

export function leastMultiple(numbers: bigint[]): bigint {
  return numbers.reduce((least, each) => (least * each) / greatestDivisor(least, each), 1n);
}

/** Each branch is taken in so many of `throws`, and then has a throw of its own. */
export function mixed<Event>(throws: bigint, branches: [bigint, Tally<Event>][]): Tally<Event> {
  const common = leastMultiple(branches.map(([, branch]) => branch.throws));
  const mixture = new Tally<Event>(throws * common);
  for (const [taken, branch] of branches) {
    const weight = taken * (common / branch.throws);
    for (const [event, ways] of branch) mixture.add(event, weight * ways);
  }
  return mixture;
}
