// The types of a plan. Each is described where it is made, in `playaid.core.plan`.

import type { Fraction } from "./fraction";

type Table<Item> = ReadonlyMap<string, Item>;

export type Value = string | Fraction;
export type Rules = Table<string>;
export type Facts = Table<readonly string[]>;
export type Scope = { only: Facts; unless: Facts };
export type Step = { text: string; rule: string };

/** A cause in pieces is words, the style of a number that is still to come, and so on in turn. */
export type Refusal = { kind: "Refusal"; cause: string | string[]; code: string };

export type Hit = {
  kind: "Hit";
  text: string;
  meaning: string;
  standing: string;
  flags: string[];
  notes: string[];
};

// Scales

export type Landing = { kind?: "Landing"; position: number; remarks: string[] };
export type End = Landing | Refusal | null;
export type Gap = { kind: "Gap"; refusal: Refusal; may_round: boolean };

export type NumberLine = {
  edges: (Fraction | number)[];
  stretches: (Landing | Gap)[];
  no_fractions: Refusal | null;
};

export type NameIndex = {
  axis: string;
  unlisted: string[];
  exact: Table<number[]>;
  caseless: Table<number[]>;
  by_key: Table<number[]>;
};

export type Scale = {
  kind: "Scale";
  name: string;
  type: "names" | "numbers" | "bands" | "ratios";
  titles: string[];
  positions: number[];
  max_shift: number | null;
  cap_mark: string;
  names: NameIndex;
  spellings: Table<number>;
  line: NumberLine;
  ends: [before: End, after: End];
};

export type Band = {
  low: Fraction | null;
  high: Fraction | null;
  strict_low: boolean;
  strict_high: boolean;
}[];

// Inputs

export type Choice = {
  id: string;
  label: string;
  amount: Fraction | null;
  scope: Scope;
  effect: string;
  assumed: boolean;
};

export type Input = {
  name: string;
  label: string;
  type: "whole" | "number" | "choice" | "text";
  many: boolean;
  required: boolean;
  default: string;
  minimum: Fraction | null;
  maximum: Fraction | null;
  choices: Choice[];
  combinations: { whole: string; parts: string[] }[];
  exclusive: string[][];
  in_parts: boolean;
  joined: boolean;
  adds_to: string;
  assumed: boolean;
};

// Tables

export type Figure = {
  kind: "Figure";
  row: string;
  column: string;
  amount: Fraction | null;
  options: Table<Fraction | null> | null;
  standing: string;
  meaning: string;
  facts: Facts;
  limit: { most: Fraction; refusal: Refusal } | null;
};

export type FigureTable = { scale: Scale; rules: Rules; figures: (Figure | Refusal)[] };
export type MultiplierChart = { battles: string[]; rule: string; rows: Table<FigureTable> };
export type Change = { kind: "Change"; result: Result; working: Step[] };

export type Result = {
  kind: "Result";
  hit: Hit;
  facts: Facts;
  sides: Table<Facts>;
  becomes: ReadonlyMap<number, Change | Refusal>;
  row: number | null;
  fields: Table<boolean | number | Fraction>; // Those of its hit that have a chance or a mean.
  unknown_fields: string[];
};

export type Terrain = {
  kind: "Terrain";
  name: string;
  hit: Hit;
  costs: Table<Fraction | null>;
  free_levels: Fraction | null;
  crossings: { cost: Fraction; rows: string[] }[];
  negates: string[];
  added: boolean;
  barrier: boolean;
  leaving: boolean;
  other_terrain: boolean;
  prohibited: boolean;
  road: boolean;
  stop: boolean;
  off_road: Terrain | Refusal | null;
  unpriced: string;
};

export type Mover = { name: string; allowance: Fraction | null; terrains: (Terrain | Refusal)[] };

export type Ingredient = { name: string; row: number; shares_row: boolean };
export type Blend = { row: number; ingredients: Ingredient[] };

export type FormationChange = {
  name: string;
  rule: string;
  transitions: ReadonlyMap<number, { cost: Fraction; becomes: number }>;
  stop: boolean;
  first: boolean;
};

export type Ceiling = { most: Fraction | null; where: string; inferred: boolean };

export type CeilingChart = {
  title: string;
  battles: string[];
  ceilings: Table<Ceiling>;
  otherwise: Ceiling[];
};

export type Target = { text: string; rolls: Band; success?: Result; failure?: Result };
export type Outcome = { scope: Scope; rolls: Band; against: string; result: Result; rule: string };

export type Records = {
  rows: Scale;
  columns: Scale;
  namesakes: number[][];
  filters: Table<{ kind: "Filter"; rows: Table<number[]>; remarks: string[] } | Refusal>;
  whole_rows: (Hit | Refusal)[];
  cells: (Hit | Refusal)[][];
};

export type Face = { shown: number; worth: number };

export type Distribution = {
  name: string;
  dice: Face[][];
  chances: ReadonlyMap<number, Fraction>;
  reach: string;
  spellings: Table<number>;
};

// Terms, and what decides the column

export type ByName = { kind: "ByName"; figures: Table<Figure | Refusal>; choose: string };
export type ByNumber = {
  kind: "ByNumber";
  table: FigureTable;
  along_rows: boolean;
  choose: string;
};

export type Term = {
  label: string;
  rule: string;
  scope: Scope;
  input: string;
  source: { kind: "Fixed"; amount: Fraction } | { kind: "Entered" } | ByName | ByNumber;
  per: string;
  at_least: Fraction | null;
  how: "add" | "times" | "becomes";
  most: Fraction | null;
};

export type Cap = {
  label: string;
  rule: string;
  scope: Scope;
  at: string;
  charts: CeilingChart[];
  waived: Scope | null;
};

export type Restriction = {
  of: string;
  caps: Cap[];
  per: string;
  counts: Scope;
  unapplied: string;
  shared_by: string;
};

export type Strength = {
  input: string;
  noun: string;
  terms: Term[];
  restriction: Restriction | null;
  in_parts: boolean;
};

export type Sum = {
  kind: "Sum";
  quantity: string;
  row: string;
  across: string;
  unit: string;
  charts: MultiplierChart[];
  restriction: Restriction | null;
};

export type Measure =
  | { kind: "Alone"; strength: Strength }
  | { kind: "Difference" | "Ratio"; first: Strength; second: Strength }
  | Sum;

// Steps

export type FindColumn = {
  kind: "FindColumn";
  noun: "column" | "row";
  scales: Table<Scale | Refusal>;
  measure: Measure | null;
  strength_inputs: string[];
};

export type Forbid = Step & { kind: "Forbid"; scope: Scope };
export type ShiftColumn = { kind: "ShiftColumn"; terms: Term[] };
export type ModifyRoll = {
  kind: "ModifyRoll";
  terms: Term[];
  most: number | null;
  cap_mark: string;
};

export type TakeTarget = {
  kind: "TakeTarget";
  input: string;
  rows: Scale;
  targets: (Target | Refusal)[][];
};

export type EnterTarget = {
  kind: "EnterTarget";
  input: string;
  printed: Fraction | null;
  way: "at-least" | "at-most";
};

export type BuildPool = { kind: "BuildPool"; dice: Strength };
export type Assume = { kind: "Assume"; rules: { text: string; scope: Scope }[] };
export type JudgeRoll = { kind: "JudgeRoll" };
export type CountHits = { kind: "CountHits"; one: string; many: string };
export type ChooseOutcome = { kind: "ChooseOutcome"; outcomes: Outcome[] };

export type ReadResult = {
  kind: "ReadResult";
  rolls_are_in: "rows" | "columns" | "cells";
  rolls: NumberLine;
  results: ReadonlyMap<number, (Result | Refusal)[]>;
};

export type Substitute = { kind: "Substitute"; number: number; scope: Scope };
export type Remind = Step & { kind: "Remind"; scope: Scope };

export type CallFor = {
  kind: "CallFor";
  title: string;
  rule: string;
  scope: Scope;
  chart: string;
  carry: Table<string>;
  each: boolean;
  missing: boolean;
  note: string;
  misses: Scope | null;
};

export type WalkPath = {
  kind: "WalkPath";
  units: Scale;
  terrains: Scale;
  movers: ReadonlyMap<number, Mover>;
  forbidden: Forbid[];
  reminders: Remind[];
  prose: (Step[] | Refusal)[];
  ground: number | null;
  blends: Blend[];
  extras: Table<number>;
  changes: Table<FormationChange>;
};

export type FindRecords = { kind: "FindRecords"; records: Records };

export type AddUp = {
  kind: "AddUp";
  name: string;
  label: string;
  rule: string;
  added: string[];
  counted: string[];
  terms: Term[];
  is_flag: boolean;
  says: string;
  says_of_none: string;
};

export type Objection = Step & { kind: "Objection"; scope: Scope; is_sure: boolean };
export type HoldToLimit = { kind: "HoldToLimit"; restriction: Restriction };
export type Conclude = { kind: "Conclude"; yes: string; no: string; unknown: string };

export type PlanStep =
  | TakeTarget
  | EnterTarget
  | BuildPool
  | Assume
  | JudgeRoll
  | CountHits
  | ChooseOutcome
  | AddUp
  | Objection
  | HoldToLimit
  | Conclude
  | FindColumn
  | Forbid
  | ShiftColumn
  | ModifyRoll
  | ReadResult
  | Substitute
  | Remind
  | CallFor
  | WalkPath
  | FindRecords;

export type Plan = {
  chart: string;
  title: string;
  rule: string;
  vocabulary: { names: Table<string>; house_rules: string[]; default_rules: Rules };
  inputs: Table<Input>;
  steps: PlanStep[];
  dice: Distribution | null;
  after_roll: PlanStep[];
  column_axis: string;
  operands: string[];
  name: string;
  fight: string[];
};
