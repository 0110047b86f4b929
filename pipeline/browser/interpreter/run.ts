// Run a plan's steps in order. The situation that they leave is the answer.

import type { Plan, PlanStep } from "../core/plan";
import { factsOf } from "../core/scope";
import { callFor, readResult, remind, substitute } from "./after_roll";
import { findColumn, forbid, modifyRoll, shiftColumn } from "./before_roll";
import { readRules, readValues } from "./inputs";
import { walkPath } from "./path";
import { findRecords } from "./records";
import { type Given, type Situation, withRoll } from "./situation";

/** Run the steps that come before any roll. */
export function settle(plan: Plan, given: Given): Situation {
  const values = readValues(plan, given);
  const situation: Situation = {
    plan,
    given,
    battle: given.get("battle")?.[0] ?? "",
    rules: readRules(plan, given),
    values,
    facts: factsOf(values),
    parts: [],
    modifier: 0,
    spots: [],
    working: [],
    remarks: [],
    reminders: [],
    followUps: [],
  };
  for (const step of plan.steps) run(step, situation);
  return situation;
}

export function afterRoll(settled: Situation, roll: number): Situation {
  const situation = withRoll(settled, roll);
  for (const step of situation.plan.after_roll) run(step, situation);
  return situation;
}

function run(step: PlanStep, situation: Situation): void {
  switch (step.kind) {
    case "FindColumn":
      findColumn(step, situation);
      break;
    case "Forbid":
      forbid(step, situation.facts);
      break;
    case "ShiftColumn":
      shiftColumn(step, situation);
      break;
    case "ModifyRoll":
      modifyRoll(step, situation);
      break;
    case "ReadResult":
      readResult(step, situation);
      break;
    case "Substitute":
      substitute(step, situation);
      break;
    case "Remind":
      remind(step, situation);
      break;
    case "CallFor":
      callFor(step, situation);
      break;
    case "WalkPath":
      walkPath(step, situation);
      break;
    case "FindRecords":
      findRecords(step, situation);
      break;
    default:
      step satisfies never;
  }
}
