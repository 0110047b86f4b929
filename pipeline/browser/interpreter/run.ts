// Run a plan's steps in order. The situation that they leave is the answer.

import { present } from "../core/lists";
import type { Plan, PlanStep } from "../core/plan";
import { factsOf } from "../core/scope";
import * as after from "./after_roll";
import * as before from "./before_roll";
import { naturalRoll, readRules, readValues } from "./inputs";
import { valuesByPart } from "./parts";
import { walkPath } from "./path";
import * as pool from "./pool";
import { findRecords } from "./records";
import { eachPart, type Given, type Situation, withRoll } from "./situation";
import * as totals from "./totals";

export function isPool(plan: Plan): boolean {
  return plan.steps.some(({ kind }) => kind === "BuildPool");
}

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
    valuesByPart: valuesByPart(plan, given, values),
    parts: [],
    modifier: 0,
    dice: plan.dice,
    statements: [],
    objections: [],
    doubts: [],
    restsOnInference: false,
    spots: [],
    working: [],
    remarks: [],
    reminders: [],
    followUps: [],
  };
  for (const step of plan.steps) run(step, situation);
  return situation;
}

/** The whole answer; or the situation as it is, while it waits for the player's roll. */
export function resolve(settled: Situation): Situation {
  const [roll] = settled.given.get("roll") ?? [];
  if (roll && isPool(settled.plan)) return afterFaces(settled, pool.readFaces(settled, roll));
  if (!settled.dice) return afterRoll(settled);
  return roll ? afterRoll(settled, naturalRoll(settled.dice, roll)) : settled;
}

function afterFaces(settled: Situation, faces: number[]): Situation {
  const [die = []] = present(settled.dice).dice;
  const hits = faces.filter((face) => die.some(({ shown, worth }) => worth && shown === face));
  return afterRoll({ ...settled, faces }, hits.length);
}

export function afterRoll(settled: Situation, roll?: number): Situation {
  const situation = withRoll(settled, roll);
  for (const step of situation.plan.after_roll) run(step, situation);
  return situation;
}

type Runners = {
  [Kind in PlanStep["kind"]]: (step: Extract<PlanStep, { kind: Kind }>, at: Situation) => void;
};

const RUNNERS: Runners = {
  FindColumn: before.findColumn,
  Forbid: (step, situation) => {
    for (const { facts } of eachPart(situation)) before.forbid(step, facts);
  },
  ShiftColumn: before.shiftColumn,
  ModifyRoll: before.modifyRoll,
  Assume: before.assume,
  TakeTarget: pool.takeTarget,
  EnterTarget: pool.enterTarget,
  BuildPool: pool.buildPool,
  JudgeRoll: (_, situation) => pool.judgeRoll(situation),
  CountHits: pool.countHits,
  ReadResult: after.readResult,
  ChooseOutcome: after.chooseOutcome,
  Substitute: after.substitute,
  Remind: after.remind,
  CallFor: after.callFor,
  AddUp: totals.addUp,
  Objection: totals.raiseObjection,
  HoldToLimit: totals.holdToLimit,
  Conclude: totals.conclude,
  WalkPath: walkPath,
  FindRecords: findRecords,
};

function run(step: PlanStep, situation: Situation): void {
  const runner = RUNNERS[step.kind] as (step: PlanStep, situation: Situation) => void;
  runner(step, situation);
}
