// What is known so far, as a plan's steps are run. Each step reads it and adds to it.

import { type Fraction, sum } from "../core/fraction";
import type {
  Distribution,
  Facts,
  Hit,
  Plan,
  Result,
  Rules,
  Scale,
  Step,
  Target,
  Value,
} from "../core/plan";
import { factsOf } from "../core/scope";
import { asNumber } from "./inputs";

/** What a form holds: the texts of each input, under the input's own name. */
export type Given = ReadonlyMap<string, readonly string[]>;
export type Values = ReadonlyMap<string, readonly Value[]>;

/** One part of a sum, such as one firer. */
export type SumPart = { name: string; given: ReadonlyMap<string, Value>; facts: Facts };

/** The place on the axis that is not rolled for. */
export type Column = { noun: "column" | "row"; scale: Scale; position: number };

/** A cell of the chart. With one of the two left out, it is a whole column or row. */
export type Spot = { row?: number; column?: number };

export type FollowUp = {
  title: string;
  rule: string;
  chart: string;
  inputs: [name: string, text: string][];
  missing: boolean;
  note: string;
  side: string;
};

export type Situation = {
  plan: Plan;
  given: Given;
  battle: string;
  rules: Rules;
  values: Map<string, readonly Value[]>;
  facts: Map<string, readonly string[]>;
  valuesByPart: Values[];

  // Settled before the roll
  parts: SumPart[];
  column?: Column;
  modifier: number;
  target?: Target;
  dice: Distribution | null;

  // For an answer that is worked out, and not read from a cell
  statements: string[];
  objections: Step[];
  doubts: Step[]; // Why the verdict cannot be yes.
  restsOnInference: boolean;

  // The roll, and what it gives
  roll?: number;
  faces?: number[]; // Each die of a pool.
  result?: Result;

  // The answer
  hit?: Hit;
  spots: Spot[];
  working: Step[];
  remarks: string[];
  reminders: Step[];
  followUps: FollowUp[];
};

export function describe({ noun, scale, position }: Column): string {
  return `${noun} ${scale.titles[position]}`;
}

/** Add a line to the working. */
export function record(situation: Situation, text: string, rule: string): void {
  situation.working.push({ text, rule });
}

export function addOnce(steps: Step[], step: Step): void {
  if (!steps.some(({ text, rule }) => text === step.text && rule === step.rule)) steps.push(step);
}

/** Name something besides the chart that decided the answer. */
export function remark(situation: Situation, remarks: readonly string[], rule: string): void {
  for (const text of remarks) {
    situation.remarks.push(text);
    record(situation, text, rule);
  }
}

/** The sum of an input's values: 0, if it has none. */
export function totalOf(situation: Situation, name: string): Fraction {
  return sum((situation.values.get(name) ?? []).map((value) => asNumber(name, value)));
}

export function isGiven(situation: Situation, name: string): boolean {
  return Boolean(situation.values.get(name)?.length);
}

/** As each part of the attack sees it. They all write in the same working. */
export function eachPart(situation: Situation): Situation[] {
  if (!situation.valuesByPart.length) return [situation];
  return situation.valuesByPart.map((values) => ({
    ...situation,
    values: new Map(values),
    facts: new Map([...situation.facts, ...factsOf(values)]),
  }));
}

/** A copy to go on with, so that this one can take another roll. */
export function withRoll(situation: Situation, roll?: number): Situation {
  return {
    ...situation,
    roll,
    working: [...situation.working],
    remarks: [...situation.remarks],
    reminders: [...situation.reminders],
    followUps: [...situation.followUps],
  };
}

/** An answer that is no one cell, such as the cost of a path. */
export function workedHit(text: string, notes: string[], standing = "transcribed"): Hit {
  return { kind: "Hit", text, meaning: "", standing, flags: [], notes };
}
