// The steps that come after the dice: the result, substitutions, reminders and follow-ups.

import { Fraction } from "../core/fraction";
import { present } from "../core/lists";
import type { CallFor, Facts, ReadResult, Remind, Result, Substitute } from "../core/plan";
import { granted } from "../core/refusal";
import { locate } from "../core/scale";
import { applies } from "../core/scope";
import { signed } from "../core/words";
import { type FollowUp, record, remark, type Situation, type Spot, type Values } from "./situation";

const CARRY_SLOT = /\{([\p{L}\p{N}_]+)\}/gu;

/** Whoever may call for a follow-up: the whole result, one side, or one part of a sum. */
type Caller = { title: string; facts: Facts; values: Values };

export function readResult(step: ReadResult, situation: Situation): void {
  const { modifier, plan } = situation;
  const roll = present(situation.roll);
  const column = present(situation.column).position;
  const landing = locate(step.rolls, new Fraction(roll + modifier));
  const result = granted(step.results.get(column)?.[landing.position]);
  situation.result = result;
  situation.hit = result.hit;
  situation.spots = [spotOf(step, result, column, landing.position)];

  const modified = modifier ? ` ${signed(modifier)} = ${roll + modifier}` : "";
  record(situation, `roll ${roll}${modified}: ${result.hit.text}`, plan.rule);
  remark(situation, landing.remarks, plan.rule);
  if (["inferred", "unknown"].includes(result.hit.standing)) {
    remark(situation, [`the cell is ${result.hit.standing}`], plan.rule);
  }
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
  if (sides("", situation).some(({ facts }) => applies(step.scope, facts))) {
    situation.reminders.push(step);
  }
}

export function callFor(step: CallFor, situation: Situation): void {
  const { rule, chart, missing } = step;
  const callers = step.each ? parts(step.title, situation) : sides(step.title, situation);
  for (const caller of callers) {
    if (!applies(step.scope, caller.facts)) continue;
    // A rule that is missing is missing once, however many sides call for it.
    const title = missing && !step.each ? step.title : caller.title;
    const followUp = { title, rule, chart, inputs: carried(step.carry, caller), missing };
    const isRepeat = situation.followUps.some((other) => identity(other) === identity(followUp));
    if (!isRepeat) situation.followUps.push(followUp);
  }
}

function identity(followUp: FollowUp): string {
  return JSON.stringify(followUp);
}

function factsWithResult(situation: Situation): Facts {
  return new Map([...situation.facts, ...present(situation.result).facts]);
}

/** Each side of a paired result, or else the result as a whole. */
function sides(title: string, situation: Situation): Caller[] {
  const facts = factsWithResult(situation);
  const pair = [...present(situation.result).sides];
  if (!pair.length) return [{ title, facts, values: situation.values }];
  return pair.map(([side, ownFacts]) => {
    const values = new Map(situation.values);
    // For the attacker's follow-up, `attacker_rating` answers to `rating`.
    for (const [name, own] of situation.values) {
      if (name.startsWith(`${side}_`)) values.set(name.slice(side.length + 1), own);
    }
    return { title: `${side}'s ${title}`, facts: new Map([...facts, ...ownFacts]), values };
  });
}

/** A part answers for itself: another firer's fields say nothing of this one. */
function parts(title: string, situation: Situation): Caller[] {
  const isOfParts = (name: string) => situation.parts.some(({ facts }) => facts.has(name));
  const shared = [...factsWithResult(situation)].filter(([name]) => !isOfParts(name));
  return situation.parts.map((part) => ({
    title: `${title} for ${part.name}`,
    facts: new Map([...shared, ...part.facts]),
    values: new Map([...situation.values, ...part.values]),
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
