// Read a form's texts as the values that a plan asks for. A refusal names the field, by its label.

import { type Fraction, parseNumber } from "../core/fraction";
import { unique } from "../core/lists";
import { nameKey } from "../core/names";
import type { Distribution, Input, Plan, Rules, Value } from "../core/plan";
import { Refused } from "../core/refusal";
import { listing } from "../core/words";
import type { Given } from "./situation";

/** The column, where the player has picked it in place of the inputs that decide it. */
export function givenColumn(plan: Plan, given: Given): string | undefined {
  return given.get(plan.column_axis)?.[0];
}

export function readValues(plan: Plan, given: Given): Map<string, Value[]> {
  const skipped = replacedByColumn(plan, given);
  const values = new Map<string, Value[]>();
  const missing = [];
  for (const [name, asked] of plan.inputs) {
    if (skipped.includes(name)) continue;
    const texts = given.get(name) ?? defaultTexts(asked);
    const read = asked.in_parts ? readParts(asked, texts).flat() : readAll(asked, texts);
    if (read.length) values.set(name, read);
    else if (asked.required) missing.push(asked.label.toLowerCase());
  }
  if (missing.length) throw new Refused(`Fill in the ${listing(missing, "and")}.`, "missing-input");
  return values;
}

/** A text for each part. `Bridge+Slope` is two values, and an empty text is the default. */
export function readParts(asked: Input, texts: readonly string[]): Value[][] {
  return texts.map((text) => {
    if (!text && !asked.required) return readAll(asked, defaultTexts(asked));
    const isOne = !asked.joined || asked.choices.some(({ id }) => id === text);
    return readAll(asked, isOne ? [text] : text.split("+"));
  });
}

function readAll(asked: Input, texts: readonly string[]): Value[] {
  const values = texts.map((text) => readValue(asked, text));
  return reconciled(asked, values);
}

/** Join the choices that together make another, and refuse those that cannot go together. */
export function reconciled(asked: Input, values: readonly Value[]): Value[] {
  let chosen = [...values];
  for (const { whole, parts } of asked.combinations) {
    if (chosen.includes(whole) || parts.every((part) => chosen.includes(part))) {
      const others = chosen.filter((each) => each !== whole && !parts.includes(String(each)));
      chosen = [whole, ...others];
    }
  }
  for (const rivals of asked.exclusive) {
    const both = asked.choices.filter(({ id }) => rivals.includes(id) && chosen.includes(id));
    const labels = unique(both.map(({ label }) => label));
    if (labels.length > 1) {
      throw refusal(asked, `it cannot be ${listing(labels, "and")} at once`, "forbidden");
    }
  }
  return chosen;
}

function replacedByColumn(plan: Plan, given: Given): string[] {
  if (givenColumn(plan, given) === undefined) return [];
  return given.has("battle") ? plan.operands : [...plan.operands, "battle"];
}

function defaultTexts(asked: Input): string[] {
  if (!asked.default) return [];
  const texts = asked.many ? asked.default.split(",") : [asked.default];
  return texts.map((text) => text.trim());
}

function refusal(asked: Input, cause: string, code: string): Refused {
  return new Refused(`${asked.label}: ${cause}.`, code, asked.name);
}

function readValue(asked: Input, text: string): Value {
  if (asked.type === "text") return text;
  if (!text) throw refusal(asked, "fill this in", "missing-input");
  if (asked.type !== "choice") return readNumber(asked, text);
  const chosen = choiceCalled(asked, text);
  if (chosen === undefined) throw refusal(asked, `there is no “${text}”`, "unknown-name");
  return chosen;
}

function choiceCalled({ choices }: Input, text: string): string | undefined {
  if (choices.some(({ id }) => id === text)) return text;
  return choices.find(({ id, label }) => [id, label].map(nameKey).includes(nameKey(text)))?.id;
}

function readNumber(asked: Input, text: string): Fraction {
  const value = parseNumber(text);
  if (!value) throw refusal(asked, `“${text}” is not a number`, "not-a-number");
  if (asked.type === "whole" && !value.isWhole) {
    throw refusal(asked, "give a whole number", "not-whole");
  }
  if (asked.minimum && value.compare(asked.minimum) < 0) {
    throw refusal(asked, `the least is ${asked.minimum}`, "too-small");
  }
  if (asked.maximum && value.compare(asked.maximum) > 0) {
    throw refusal(asked, `the most is ${asked.maximum}`, "too-large");
  }
  return value;
}

/** A value that a step takes as a number. */
export function asNumber(name: string, value: Value | undefined): Fraction {
  const number = typeof value === "string" ? parseNumber(value) : value;
  if (!number) throw new Refused(`“${value}” is not a number.`, "not-a-number", name);
  return number;
}

/** A column that was picked outright, as the value of the one input that would decide it. */
export function columnAsValue(asked: Input, text: string, title: string): Value {
  if (asked.type !== "choice") return parseNumber(text) ?? text;
  return choiceCalled(asked, title) ?? choiceCalled(asked, text) ?? title;
}

/** The house rules that are on, once the player has set any. */
export function readRules({ vocabulary }: Plan, given: Given): Rules {
  const rules = new Map(vocabulary.default_rules);
  for (const name of vocabulary.house_rules) {
    const setting = given.get(name)?.[0];
    if (setting === "off") rules.delete(name);
    else if (setting) rules.set(name, setting);
  }
  return rules;
}

/** A roll as the dice show it, before any modifier. */
export function naturalRoll(dice: Distribution, text: string): number {
  const roll = dice.spellings.get(text) ?? parseNumber(text)?.decimal;
  if (roll === undefined || !dice.chances.has(roll)) {
    throw new Refused(`That is not a roll: ${dice.reach}.`, "not-a-roll", "roll");
  }
  return roll;
}
