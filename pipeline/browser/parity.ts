// For the test that holds this interpreter to the library's: answer situations as plain JSON.

import { present } from "./core/lists";
import type { Plan, Step } from "./core/plan";
import { attempt, Refused } from "./core/refusal";
import { naturalRoll } from "./interpreter/inputs";
import { type Chances, odds } from "./interpreter/odds";
import { afterRoll, settle } from "./interpreter/run";
import type { Given, Situation } from "./interpreter/situation";
import { readPageData } from "./page/data";

export function answerAll(situations: string): string {
  const plan = present(readPageData().plan);
  const answers = (JSON.parse(situations) as Record<string, string[]>[]).map((given) => {
    const found = attempt(() => answer(plan, new Map(Object.entries(given))));
    return found instanceof Refused ? { refused: found.code } : found;
  });
  return JSON.stringify(answers);
}

function answer(plan: Plan, given: Given): object {
  const settled = settle(plan, given);
  if (!plan.dice) return resolution(settled);
  const [roll] = given.get("roll") ?? [];
  if (roll) return resolution(afterRoll(settled, naturalRoll(plan.dice, roll)));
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
