// For the test that holds this interpreter to the library's: answer situations as plain JSON.

import { present } from "./core/lists";
import type { Plan, Step } from "./core/plan";
import { attempt, Refused } from "./core/refusal";
import { type Chances, odds } from "./interpreter/odds";
import { resolve, settle } from "./interpreter/run";
import type { Given, Situation } from "./interpreter/situation";
import { readPageData } from "./page/data";

export function answerAll(situations: string): string {
  const plan = present(readPageData().plans[0]);
  const answers = (JSON.parse(situations) as Record<string, string[]>[]).map((given) => {
    const found = attempt(() => answer(plan, new Map(Object.entries(given))));
    return found instanceof Refused ? { refused: found.code } : found;
  });
  return JSON.stringify(answers);
}

function answer(plan: Plan, given: Given): object {
  const settled = settle(plan, given);
  if (!settled.dice || given.has("roll")) return resolution(resolve(settled));
  const { results, followUps } = odds(settled);
  return { results: shown(results), follow_ups: shown(followUps) };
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
