// The steps that come after the dice: the result, substitutions, reminders and follow-ups.

import { holds } from "../core/dice";
import { Fraction } from "../core/fraction";
import { present } from "../core/lists";
import type {
  CallFor,
  ChooseOutcome,
  Facts,
  ReadResult,
  Remind,
  Result,
  Substitute,
} from "../core/plan";
import { granted, Refused } from "../core/refusal";
import { locate } from "../core/scale";
import { applies } from "../core/scope";
import { signed } from "../core/words";
import {
  eachPart,
  type FollowUp,
  isGiven,
  record,
  remark,
  type Situation,
  type Spot,
  totalOf,
  type Values,
} from "./situation";

const CARRY_SLOT = /\{([\p{L}\p{N}_]+)\}/gu;

/** Whoever may call for a follow-up: the whole result, one side, or one part of a sum. */
type Caller = { title: string; facts: Facts; values: Values; side?: string };

export function modifiedRoll({ roll, modifier }: Situation): number {
  return present(roll) + modifier;
}

/** Take a result as the roll's, and put the roll in the working. */
export function announce(result: Result, situation: Situation, aside = "", rule = ""): void {
  const { roll, modifier, plan } = situation;
  situation.result = result;
  situation.hit = result.hit;
  const modified = modifier ? ` ${signed(modifier)} = ${modifiedRoll(situation)}` : "";
  record(situation, `roll ${roll}${modified}${aside}: ${result.hit.text}`, rule || plan.rule);
}

export function readResult(step: ReadResult, situation: Situation): void {
  const { rule } = situation.plan;
  const column = present(situation.column).position;
  const landing = locate(step.rolls, new Fraction(modifiedRoll(situation)));
  const result = granted(step.results.get(column)?.[landing.position]);
  announce(result, situation);
  situation.spots = [spotOf(step, result, column, landing.position)];
  remark(situation, landing.remarks, rule);
  if (["inferred", "unknown"].includes(result.hit.standing)) {
    remark(situation, [`the cell is ${result.hit.standing}`], rule);
  }
}

export function chooseOutcome(step: ChooseOutcome, situation: Situation): void {
  const roll = new Fraction(modifiedRoll(situation));
  for (const { scope, against, rolls, result, rule } of step.outcomes) {
    if (!applies(scope, situation.facts)) continue;
    if (against && !isGiven(situation, against)) {
      const label = situation.plan.inputs.get(against)?.label.toLowerCase();
      throw new Refused(`Fill in the ${label}.`, "missing-input", against);
    }
    const rival = totalOf(situation, against);
    if (holds(rolls, roll.minus(rival))) {
      announce(result, situation, against && ` against ${against} ${rival}`, rule);
      return;
    }
  }
  throw new Refused(`No outcome is given for a roll of ${roll}.`, "off-chart");
}

function spotOf(step: ReadResult, result: Result, settled: number, rolled: number): Spot {
  if (step.rolls_are_in === "rows") return { row: rolled, column: settled };
  if (step.rolls_are_in === "columns") return { row: settled, column: rolled };
  return { row: result.row ?? undefined, column: settled };
}

export function substitute(step: Substitute, situation: Situation): void {
  const prepared = present(situation.result).becomes.get(step.number);
  if (!prepared || !applies(step.scope, situation.facts)) return;
  const { result, working } = granted(prepared);
  situation.result = result;
  situation.hit = result.hit;
  situation.working.push(...working);
}

export function remind(step: Remind, situation: Situation): void {
  const callers = eachPart(situation).flatMap((part) => sides("", part));
  if (callers.some(({ facts }) => applies(step.scope, facts))) situation.reminders.push(step);
}

export function callFor(step: CallFor, situation: Situation): void {
  for (const [, followUp] of calls(step, situation)) {
    const isRepeat = situation.followUps.some((other) => identity(other) === identity(followUp));
    if (!isRepeat) situation.followUps.push(followUp);
  }
}

/** Each call for a follow-up, after the number of the part or the side that makes it. */
export function calls(step: CallFor, situation: Situation): [number, FollowUp][] {
  const { rule, chart, missing, note } = step;
  const callers = step.each ? parts(step.title, situation) : sides(step.title, situation);
  const found: [number, FollowUp][] = [];
  for (const [number, caller] of callers.entries()) {
    if (!applies(step.scope, caller.facts)) continue;
    // A rule that is missing is missing once, however many sides call for it.
    const { title, side = "" } = missing && !step.each ? { title: step.title } : caller;
    const inputs = carried(step.carry, caller);
    found.push([number, { title, rule, chart, inputs, missing, note, side }]);
  }
  return found;
}

function identity(followUp: FollowUp): string {
  return JSON.stringify(followUp);
}

function factsWithResult(situation: Situation): Facts {
  return new Map([...situation.facts, ...(situation.result?.facts ?? [])]);
}

/** Each side of a paired result, or else the result as a whole. */
function sides(title: string, situation: Situation): Caller[] {
  const facts = factsWithResult(situation);
  const pair = [...(situation.result?.sides ?? [])];
  if (!pair.length) return [{ title, facts, values: situation.values }];
  return pair.map(([side, ownFacts]) => {
    const values = new Map(situation.values);
    // For the attacker's follow-up, `attacker_rating` answers to `rating`.
    for (const [name, own] of situation.values) {
      if (name.startsWith(`${side}_`)) values.set(name.slice(side.length + 1), own);
    }
    return { title: `${side}'s ${title}`, facts: new Map([...facts, ...ownFacts]), values, side };
  });
}

/** A part answers for itself: another firer's fields say nothing of this one. */
function parts(title: string, situation: Situation): Caller[] {
  const isOfParts = (name: string) => situation.parts.some(({ facts }) => facts.has(name));
  const shared = [...factsWithResult(situation)].filter(([name]) => !isOfParts(name));
  return situation.parts.map((part) => ({
    title: `${title} for ${part.name}`,
    facts: new Map([...shared, ...part.facts]),
    values: new Map([
      ...situation.values,
      ...[...part.given].map(([name, own]) => [name, [own]] as const),
    ]),
  }));
}

/** Fill each template from the inputs, or from a fact with one value. Drop what is not known. */
function carried(templates: CallFor["carry"], caller: Caller): FollowUp["inputs"] {
  const known = new Map<string, string>();
  for (const [name, held] of caller.facts) {
    if (held.length === 1) known.set(name, held.join());
  }
  for (const [name, values] of caller.values) {
    if (values.length) known.set(name, values.join(","));
  }
  const inputs: FollowUp["inputs"] = [];
  for (const [name, template] of templates) {
    const slots = Array.from(template.matchAll(CARRY_SLOT), ([, slot]) => present(slot));
    if (!slots.every((slot) => known.has(slot))) continue;
    inputs.push([name, template.replace(CARRY_SLOT, (_, slot) => present(known.get(slot)))]);
  }
  return inputs;
}
