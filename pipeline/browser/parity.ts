// For the test that holds this interpreter to the library's: answer situations as plain JSON.

import { present } from "./core/lists";
import type { Plan, Step } from "./core/plan";
import { attempt, Refused } from "./core/refusal";
import { wholeFight } from "./interpreter/fight";
import { type Chances, odds } from "./interpreter/odds";
import type { FindPlan } from "./interpreter/outcomes";
import { resolve, settle } from "./interpreter/run";
import type { Given, Situation } from "./interpreter/situation";
import { readPageData } from "./page/data";
import { planFinder } from "./play/stages";

/** `number` is that of the plan, among the chart's own. */
export function answerAll(number: number, situations: string): string {
  const { forms, others } = readPageData().play;
  const { plan } = present(forms[number]);
  const answers = (JSON.parse(situations) as Record<string, string[]>[]).map((given) => {
    const found = attempt(() => answer(plan, new Map(Object.entries(given)), planFinder(others)));
    return found instanceof Refused ? { refused: found.code } : found;
  });
  return JSON.stringify(answers);
}

function answer(plan: Plan, given: Given, findPlan: FindPlan): object {
  const settled = settle(plan, given);
  if (!settled.dice || given.has("roll")) return resolution(resolve(settled));
  const { results, followUps } = odds(settled);
  const { expected, chances, leftOut } = wholeFight(settled, findPlan);
  return {
    results: shown(results),
    follow_ups: shown(followUps),
    expected: shown(expected),
    chances: shown(chances),
    left_out: [...leftOut.values()].map(String).sort(),
  };
}

function shown(chances: Chances): object {
  return Object.fromEntries([...chances].map(([name, chance]) => [name, String(chance)]));
}

function resolution(situation: Situation): object {
  const { text, meaning, notes } = present(situation.hit);
  const pairs = (steps: Step[]) => steps.map((step) => [step.text, step.rule]);
  return {
    text,
    meaning,
    notes,
    steps: pairs(situation.working),
    reminders: pairs(situation.reminders),
    next: situation.followUps.map((each) => ({ ...each, inputs: Object.fromEntries(each.inputs) })),
    remarks: situation.remarks,
  };
}
