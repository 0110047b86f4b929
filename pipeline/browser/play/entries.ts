// What the player has entered for one step of a fight: the texts of each input, and the roll.

import type { Given } from "../interpreter/situation";
import { type Control, controlCalled, type Form, optionCalled, optionsAt, stepOf } from "./forms";

export const ROLL = "roll";
// The screen's own names start with an underscore, so that none can be an input's.
export const THROWN = "_thrown"; // What each die showed, if the page threw them.
export const SKIPPED = "_skipped";
export const NO_ENTRY: Given = new Map();

const MAX_TEXTS = 100; // As in the library.
const NOTHING = ["", "-", "none"]; // In a list of parts, for one that has no value.

export type Pairs = Iterable<readonly [name: string, text: string]>;

/** `unread` has each `name=text` that the form cannot take. */
export type Reading = { given: Given; unread: string[] };

export function firstText(given: Given, name: string): string {
  return given.get(name)?.[0] ?? "";
}

/** With no text but blanks, the input is left out. */
export function withTexts(given: Given, name: string, texts: readonly string[]): Given {
  const changed = new Map(given);
  if (texts.some(Boolean)) changed.set(name, texts);
  else changed.delete(name);
  return changed;
}

export function withoutNames(given: Given, names: readonly string[]): Given {
  return new Map([...given].filter(([name]) => !names.includes(name)));
}

/** Read inputs as an address or a follow-up gives them, by any name that the library takes. */
export function readEntry(form: Form, pairs: Pairs): Reading {
  const asked = new Map<string, string[]>();
  for (const [key, text] of pairs) {
    const name = ownName(form, key);
    asked.set(name, [...(asked.get(name) ?? []), text]);
  }

  const reading: Reading = { given: NO_ENTRY, unread: [] };
  const namesInOrder = [...asked.keys()].sort((name) => (name === "battle" ? -1 : 0));
  for (const name of namesInOrder) {
    const texts = asked.get(name) ?? [];
    const read = readTexts(form, name, texts, firstText(reading.given, "battle"));
    // A part may be blank in every input, and is a part still.
    if (read && read.length > 1) reading.given = new Map(reading.given).set(name, read);
    else if (read) reading.given = withTexts(reading.given, name, read);
    else reading.unread.push(...texts.map((text) => `${name}=${text}`));
  }
  return reading;
}

function ownName(form: Form, key: string): string {
  const { vocabulary, column_axis } = form.plan;
  const control = controlCalled(form, key);
  if (control) return control.name;
  const role = vocabulary.names.get(key);
  if (role === "column" && column_axis) return column_axis;
  return role === ROLL ? ROLL : key;
}

/** Null if any cannot be read, so that a mistyped address is never answered as if it were right. */
function readTexts(form: Form, name: string, texts: string[], battle: string): string[] | null {
  const control = controlCalled(form, name);
  if (!control) {
    const isOfDice = Boolean(form.plan.dice) && [ROLL, THROWN, SKIPPED].includes(name);
    return isOfDice && texts.length === 1 ? texts : null;
  }
  const asked = form.plan.inputs.get(name);
  if (texts.length > 1 && !asked?.many) return null;

  const options = optionsAt(battle, control);
  const isOneName = (text: string) => control.style !== "path" && optionCalled(options, text);
  let items = texts;
  if (asked?.many) items = texts.flatMap((text) => (isOneName(text) ? [text] : text.split(",")));
  if (items.length > MAX_TEXTS) return null;
  items = items.map((text) => text.trim());
  if (!control.in_part) items = items.filter(Boolean);
  if (control.style === "path" || !options.length) return items;

  // A number may stand for a column, and a chart of records answers that it has no such row.
  const takesAnyText = name === form.plan.column_axis || stepOf(form.plan, "FindRecords");
  const choices = items.map((text) => {
    if (control.in_part && NOTHING.includes(text) && !isOneName(text)) return [];
    const names = asked?.many && !isOneName(text) ? text.split("+") : [text];
    return names.map((each) => optionCalled(options, each)?.value ?? (takesAnyText ? each : ""));
  });
  if (choices.flat().includes("")) return null;
  return control.in_part ? choices.map((own) => own.join("+")) : choices.flat();
}

export function partControls({ controls }: Form): Control[] {
  return controls.filter(({ in_part }) => in_part);
}

/** How many parts of a sum or of an attack there are, such as firers. */
export function partCount(form: Form, given: Given): number {
  return Math.max(1, ...partControls(form).map(({ name }) => given.get(name)?.length ?? 0));
}

/** A text for each part. One that is given once holds for them all. */
function textsByPart(form: Form, given: Given, name: string): string[] {
  const texts = given.get(name) ?? [];
  const textOf = (part: number) => texts[texts.length > 1 ? part : 0] ?? "";
  return Array.from({ length: partCount(form, given) }, (_, part) => textOf(part));
}

export function textsOfPart(form: Form, given: Given, name: string, part: number): string[] {
  const text = textsByPart(form, given, name)[part] ?? "";
  const asked = form.plan.inputs.get(name);
  const isSeveral = asked?.joined && !asked.choices.some(({ id }) => id === text);
  return (isSeveral ? text.split("+") : [text]).filter(Boolean);
}

export function withTextsOfPart(
  form: Form,
  given: Given,
  name: string,
  part: number,
  texts: readonly string[],
): Given {
  return withEachPart(form, given, (own, byPart) => {
    if (own === name) byPart[part] = texts.join("+");
    return byPart;
  });
}

/** It starts as a copy of the last, but for its strength, which is the first operand. */
export function withPartAdded(form: Form, given: Given): Given {
  const { inputs, operands } = form.plan;
  return withEachPart(form, given, (name, byPart) => {
    const isCopied = inputs.get(name)?.required && name !== operands[0];
    return [...byPart, isCopied ? (byPart.at(-1) ?? "") : ""];
  });
}

export function withPartRemoved(form: Form, given: Given, part: number): Given {
  return withEachPart(form, given, (_, byPart) => byPart.filter((_, number) => number !== part));
}

export function withFirstPartOnly(form: Form, given: Given): Given {
  return withEachPart(form, given, (_, byPart) => byPart.slice(0, 1));
}

function withEachPart(
  form: Form,
  given: Given,
  change: (name: string, byPart: string[]) => string[],
): Given {
  let changed = given;
  for (const { name } of partControls(form)) {
    const byPart = change(name, textsByPart(form, given, name));
    const countsTheParts = byPart.length > 1 && name === form.plan.operands[0];
    if (countsTheParts) changed = new Map(changed).set(name, byPart);
    else changed = withTexts(changed, name, byPart);
  }
  return changed;
}

/** Whether the player has picked the column, in place of the inputs that would work it out. */
export function isColumnPicked({ plan }: Form, given: Given): boolean {
  return given.has(plan.column_axis) && !plan.inputs.has(plan.column_axis);
}

/** The inputs that a column which is picked outright is taken to count already. */
export function countedByColumn({ plan }: Form): string[] {
  return [...plan.operands, ...(stepOf(plan, "FindColumn")?.strength_inputs ?? [])];
}

export function missingControls(form: Form, given: Given): Control[] {
  const { inputs, operands } = form.plan;
  const replaced = isColumnPicked(form, given) ? [...operands, "battle"] : [];
  return form.controls.filter(({ name, in_part }) => {
    if (!inputs.get(name)?.required || replaced.includes(name)) return false;
    return in_part ? textsByPart(form, given, name).includes("") : !given.has(name);
  });
}
