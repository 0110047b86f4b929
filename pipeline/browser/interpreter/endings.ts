// How a fight may end, and the report that is made of all its endings.

import { exact, Fraction, parseNumber, ZERO } from "../core/fraction";
import { present, unique } from "../core/lists";
import type { Plan, Result } from "../core/plan";
import { Tally } from "./tally";

export const MISSED = "missed"; // A flag: a first roll has spoiled the attack, or a part of it.

/** What has happened, after some of the rolls. It is plain JSON, so that a tally can count it. */
export type Ending = {
  results: [title: string, text: string][];
  numbers: [name: string, amount: string][];
  flags: string[];
  uncounted: string[];
};

export const NOTHING_YET: Ending = { results: [], numbers: [], flags: [], uncounted: [] };

export type FightOdds = {
  expected: Map<string, Fraction>;
  chances: Map<string, Fraction>;
  leftOut: Map<string, Fraction>; // What could not be counted, and how often it comes up.
};

export function followedBy(earlier: Ending, later: Ending): Ending {
  return {
    results: [...earlier.results, ...later.results],
    numbers: [...earlier.numbers, ...later.numbers],
    flags: unique([...earlier.flags, ...later.flags]).sort(),
    uncounted: [...earlier.uncounted, ...later.uncounted],
  };
}

/** Two rolls, of which neither depends on the other. */
export function inTurn(first: Tally<Ending>, second: Tally<Ending>): Tally<Ending> {
  const both = new Tally<Ending>(first.throws * second.throws);
  for (const [earlier, ways] of first) {
    for (const [later, moreWays] of second) both.add(followedBy(earlier, later), ways * moreWays);
  }
  return both;
}

/** `attacker.routed` is `routed`. */
export function withoutSide(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** Takes from each result what is worth reporting, and at last adds it all up. */
export class Reporter {
  readonly flags = new Set<string>(); // Every one that some result has, true or false.
  private readonly flagsOfFollowUps = new Set([MISSED]);
  private readonly numbers = new Set<string>();
  private readonly withoutMean = new Set<string>();
  private readonly onlyCalling: string[];

  constructor(private readonly plan: Plan) {
    const calls = plan.after_roll.filter((step) => step.kind === "CallFor");
    this.onlyCalling = calls.flatMap(({ scope }) => [...scope.only.keys()]);
  }

  /** Those that the procedure lists; or else all but those that only call for a follow-up. */
  private isReported(flag: string): boolean {
    const name = withoutSide(flag);
    if (this.plan.fight.length) return this.plan.fight.includes(name);
    return !this.onlyCalling.includes(name);
  }

  ending(result: Result, title: string, side: string, isFollowUp: boolean): Ending {
    const { hit } = result;
    const sided = (name: string) => (side && !name.includes(".") ? `${side}.${name}` : name);
    const ending: Ending = { results: [[title, hit.text]], numbers: [], flags: [], uncounted: [] };
    for (const [field, value] of result.fields) {
      const name = sided(field);
      if (typeof value !== "boolean") {
        this.numbers.add(name);
        if (exact(value).sign) ending.numbers.push([name, String(value)]);
      } else if (this.isReported(name)) {
        this.flags.add(name);
        if (isFollowUp) this.flagsOfFollowUps.add(name);
        if (value) ending.flags.push(name);
      }
    }
    if (hit.standing === "unknown") {
      ending.uncounted.push(`${title}: the scan does not give one of its cells`);
    }
    for (const name of result.unknown_fields) this.withoutMean.add(side ? `${side}.${name}` : name);
    return ending;
  }

  fight(endings: Tally<Ending>): FightOdds {
    const names = [...this.numbers].filter((name) => !this.withoutMean.has(name));
    const expected = new Map(names.map((name) => [name, ZERO]));
    const chances = new Map(this.flagsInOrder().map((flag) => [flag, ZERO]));
    const leftOut = new Map<string, Fraction>();
    for (const [{ numbers, flags, uncounted }, ways] of endings) {
      const chance = new Fraction(ways, endings.throws);
      for (const [name, amount] of numbers) {
        if (expected.has(name)) add(expected, name, present(parseNumber(amount)).times(chance));
      }
      for (const flag of flags) add(chances, flag, chance);
      for (const words of unique(uncounted)) add(leftOut, words, chance);
    }
    // A flag that the table alone never sets may well come of what was left out.
    for (const [flag, chance] of leftOut.size ? [...chances] : []) {
      if (!chance.sign && !this.flagsOfFollowUps.has(flag)) chances.delete(flag);
    }
    return { expected, chances, leftOut };
  }

  private flagsInOrder(): string[] {
    const listed = this.plan.fight;
    const placeOf = (flag: string) => {
      const place = listed.indexOf(withoutSide(flag));
      return place < 0 ? listed.length : place;
    };
    return [...this.flags].sort((first, second) => placeOf(first) - placeOf(second));
  }
}

function add(totals: Map<string, Fraction>, name: string, amount: Fraction): void {
  totals.set(name, amount.plus(totals.get(name) ?? ZERO));
}
