// Resolve every roll that the dice can give, of a situation and of its follow-ups.

import type { Plan } from "../core/plan";
import { attempt, Refused } from "../core/refusal";
import { listing } from "../core/words";
import { needsTarget } from "./pool";
import { afterRoll, settle } from "./run";
import type { FollowUp, Given, Situation } from "./situation";
import { leastMultiple } from "./tally";

/** Gives a follow-up's plan, and what is carried to it as that plan's form would hold it. */
export type FindPlan = (followUp: FollowUp) => { plan: Plan; given: Given } | undefined;

/** Each answer that the dice can give, and in how many of `throws` they give it. */
export type Rolls = { answers: [Situation, bigint][]; throws: bigint; whyNone: string };

export function everyRoll(settled: Situation): Rolls {
  if (!settled.dice) throw needsTarget(settled);
  const chances = [...settled.dice.chances];
  const throws = leastMultiple(chances.map(([, chance]) => chance.bottom));
  const answers = chances.map(([roll, { top, bottom }]): [Situation, bigint] => [
    afterRoll(settled, roll),
    (top * throws) / bottom,
  ]);
  return { answers, throws, whyNone: "" };
}

function noRolls(whyNone: string): Rolls {
  return { answers: [], throws: 1n, whyNone };
}

/** Many rolls call for the same follow-up, so within one question each is resolved once. */
export class FollowUps {
  private readonly resolved = new Map<string, Rolls>();

  constructor(private readonly findPlan: FindPlan) {}

  rolls(followUp: FollowUp): Rolls {
    const key = JSON.stringify(followUp);
    const rolls = this.resolved.get(key) ?? this.resolve(followUp);
    this.resolved.set(key, rolls);
    return rolls;
  }

  private resolve(followUp: FollowUp): Rolls {
    if (followUp.missing) return noRolls("its rule is not in the scans");
    const found = this.findPlan(followUp);
    if (!found?.plan.dice) return noRolls("no chart gives its roll");

    const { plan, given } = found;
    const carried = [...given.keys()];
    if (given.has(plan.column_axis)) carried.push(...plan.operands, "battle");
    const lacking = [...plan.inputs.values()]
      .filter(({ name, required }) => required && !carried.includes(name))
      .map(({ label }) => label);
    if (lacking.length) return noRolls(`it needs the ${listing(lacking, "and").toLowerCase()}`);

    const rolls = attempt(() => everyRoll(settle(plan, given)));
    if (!(rolls instanceof Refused)) return rolls;
    if (rolls.code !== "missing-input") throw rolls;
    return noRolls(rolls.message.replace(/\.$/, ""));
  }
}
