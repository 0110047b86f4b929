// The steps that come before the dice: the column, what is forbidden, shifts and modifiers.

import { parseNumber, sum } from "../core/fraction";
import { present } from "../core/lists";
import type {
  Assume,
  Facts,
  FindColumn,
  Forbid,
  ModifyRoll,
  ShiftColumn,
  Strength,
  Term,
  Value,
} from "../core/plan";
import { granted, Refused } from "../core/refusal";
import { find, shift } from "../core/scale";
import { applies, fact } from "../core/scope";
import { signed } from "../core/words";
import { columnAsValue, givenColumn } from "./inputs";
import { measured } from "./measure";
import { type Column, describe, record, remark, type Situation } from "./situation";
import { amounts } from "./terms";

export function findColumn(step: FindColumn, situation: Situation): void {
  const { plan } = situation;
  const scale = granted(step.scales.get(situation.battle) ?? step.scales.get(""));
  const picked = takeAsStrength(step, situation) ? undefined : givenColumn(plan, situation.given);
  let found: { value: Value; working: string };
  if (picked !== undefined) {
    found = { value: picked, working: `${scale.name} ${picked}` };
  } else if (step.measure) {
    found = measured(step.measure, situation);
  } else {
    settleOn({ noun: step.noun, scale, position: present(scale.positions[0]) }, situation);
    return;
  }

  const { position, remarks } = find(scale, found.value, situation.rules);
  const column = { noun: step.noun, scale, position };
  settleOn(column, situation);
  const lead = scale.type === "names" ? "" : `${found.working}, `;
  record(situation, lead + describe(column), plan.rule);
  remark(situation, remarks, plan.rule);

  if (picked !== undefined) standInForMeasure(step, picked, column, situation);
}

/** Where the axis and the strength have one name, a number is the strength before any change. */
function takeAsStrength({ measure }: FindColumn, situation: Situation): boolean {
  if (measure?.kind !== "Alone" || !measure.strength.terms.length) return false;
  const { plan, given, values, facts } = situation;
  const value = parseNumber(givenColumn(plan, given) ?? "");
  if (measure.strength.input !== plan.column_axis || !value) return false;
  values.set(plan.column_axis, [value]);
  facts.set(plan.column_axis, fact([value]));
  return true;
}

function strengthsOf({ measure }: FindColumn): Strength[] {
  if (!measure || measure.kind === "Sum") return [];
  return measure.kind === "Alone" ? [measure.strength] : [measure.first, measure.second];
}

/** The column was picked outright, and later steps may depend on what would have decided it. */
function standInForMeasure(step: FindColumn, picked: string, column: Column, situation: Situation) {
  const { plan, facts, given } = situation;
  if (step.measure?.kind === "Alone") {
    const asked = present(plan.inputs.get(step.measure.strength.input));
    const ownValue = columnAsValue(asked, picked, present(column.scale.titles[column.position]));
    situation.values.set(asked.name, [ownValue]);
    facts.set(asked.name, fact([ownValue]));
  } else if (step.measure?.kind === "Sum") {
    // With no parts to ask, what the player says of the attack holds for all of it.
    for (const [name, held] of [...facts]) facts.set(`every_${name}`, held);
  }

  const unused = step.strength_inputs.filter((name) => given.has(name));
  const ticked = strengthsOf(step)
    .flatMap(({ terms }) => terms)
    .filter(({ scope }) => scope.only.has("modifiers") && applies(scope, facts));
  const unapplied = [...unused.map((name) => plan.inputs.get(name)), ...ticked];
  if (!unapplied.length) return;
  const labels = unapplied.map((each) => each?.label).join("; ");
  const text = `The ${column.noun} was given, so the strength was not changed or limited for: `;
  situation.reminders.push({ text: `${text}${labels}.`, rule: "" });
}

function settleOn(column: Column, situation: Situation): void {
  situation.column = column;
  situation.spots = [{ [column.noun]: column.position }];
}

export function forbid({ text, rule, scope }: Forbid, facts: Facts): void {
  if (applies(scope, facts)) throw new Refused(rule ? `${text} (${rule})` : text, "forbidden");
}

export function shiftColumn(step: ShiftColumn, situation: Situation): void {
  const amount = net(step.terms, "shift", situation);
  if (amount === null) return;
  const start = present(situation.column);
  const { position, remarks } = shift(start.scale, start.position, amount, situation.rules);
  const column = { ...start, position };
  settleOn(column, situation);
  if (!start.scale.positions.includes(start.position)) dropAutomatic(start, situation);
  remark(situation, remarks, situation.plan.rule);
  record(situation, `shifted to ${describe(column)}`, situation.plan.rule);
}

/** Whether the result is automatic is for the shifted column to say. */
function dropAutomatic({ scale, position }: Column, situation: Situation): void {
  for (const end of scale.ends) {
    if (!end || end.kind === "Refusal" || end.position !== position) continue;
    situation.remarks = situation.remarks.filter((text) => !end.remarks.includes(text));
    situation.working = situation.working.filter(({ text }) => !end.remarks.includes(text));
  }
}

export function assume({ rules }: Assume, situation: Situation): void {
  const used = rules.filter(({ scope }) => applies(scope, situation.facts));
  if (used.length) remark(situation, [`assumed: ${used.map(({ text }) => text).join(", ")}`], "");
}

export function modifyRoll(step: ModifyRoll, situation: Situation): void {
  const total = net(step.terms, "roll modifier", situation) ?? 0;
  let amount = total;
  if (step.most !== null && Math.abs(total) > step.most) {
    amount = Math.sign(total) * step.most;
    const text = `net modifier ${signed(total)} capped at ${signed(amount)}${step.cap_mark}`;
    remark(situation, [text], situation.plan.rule);
  }
  situation.modifier += amount;
}

/** Null if no term counts for anything. */
function net(terms: Term[], noun: string, situation: Situation): number | null {
  // Every remark on the amounts comes before the first line of their sum.
  const counted = terms.flatMap((term) =>
    Array.from(amounts(term, situation), (amount) => ({ ...amount, rule: term.rule })),
  );
  for (const { label, howFound, value, rule } of counted) {
    const line = `${noun} ${signed(value)}`;
    const wouldSayItTwice = noun.includes(label); // As in "shift: shift +1".
    record(situation, wouldSayItTwice ? line : `${label}${howFound}: ${line}`, rule);
  }
  const total = sum(counted.map(({ value }) => value));
  if (!total.isWhole) {
    throw new Refused(`The ${noun} must be a whole number, not ${total}.`, "not-whole");
  }
  return counted.some(({ value }) => value.sign) ? total.decimal : null;
}
