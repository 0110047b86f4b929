// One input of one stage, as its control sees it: what it holds, and how to change that.

import { parseNumber } from "../../core/fraction";
import type { Facts, Input } from "../../core/plan";
import { fact } from "../../core/scope";
import type { Given } from "../../interpreter/situation";
import { type Child, make } from "../../page/dom";
import { detailsAskedBy } from "../effects";
import {
  countedByColumn,
  firstText,
  isColumnPicked,
  partControls,
  partCount,
  textsOfPart,
  withFirstPartOnly,
  withoutNames,
  withTexts,
  withTextsOfPart,
} from "../entries";
import { type Control, type Form, type Option, optionCalled, optionsAt } from "../forms";
import type { Session } from "../session";
import type { Stage } from "../stages";
import { ASSUMED, nameAndHint } from "../words";
import { element } from "./patch";

/** The inputs of a stage, and what to do when they change. */
export type Panel = { session: Session; stage: Stage; change: (entry: Given) => void };

export type Field = Panel & {
  id: string;
  control: Control;
  asked?: Input; // The column's own control has none.
  options: Option[];
  texts: readonly string[]; // What was entered, or else the default.
  facts: Facts;
  set: (texts: readonly string[]) => void;
};

function heldBy(form: Form, given: Given, control: Control, part: number): readonly string[] {
  const asked = form.plan.inputs.get(control.name);
  let texts = given.get(control.name) ?? [];
  if (control.in_part) texts = textsOfPart(form, given, control.name, part);
  if (texts.length || !asked?.default) return texts;
  return asked.many ? asked.default.split(",").map((text) => text.trim()) : [asked.default];
}

/** What is known of one part, though the inputs may not yet be enough for an answer. */
export function factsOfPart(form: Form, given: Given, part: number): Facts {
  const facts = new Map<string, string[]>();
  for (const control of form.controls) {
    const texts = heldBy(form, given, control, part);
    const values = texts.map((text) => (control.style !== "chips" && parseNumber(text)) || text);
    const other = form.plan.inputs.get(control.name)?.adds_to;
    for (const name of other ? [control.name, other] : [control.name]) {
      if (values.length) facts.set(name, [...(facts.get(name) ?? []), ...fact(values)]);
    }
  }
  return facts;
}

/** Over every part. */
export function detailsAsked(form: Form, given: Given): Map<string, string[]> {
  const parts = Array.from({ length: partCount(form, given) }, (_, part) => part);
  return new Map(
    parts.flatMap((part) => [...detailsAskedBy(form.plan, factsOfPart(form, given, part))]),
  );
}

export function fieldOf(panel: Panel, control: Control, part = 0): Field {
  const { form, given, own, key } = panel.stage;
  const { name } = control;
  const asked = form.plan.inputs.get(name);
  const texts = heldBy(form, given, control, part);
  let options = optionsAt(firstText(given, "battle"), control);
  const offered = detailsAsked(form, given).get(name);
  if (control.place === "with-choice" && offered?.length) {
    options = options.filter(({ value }) => offered.includes(value) || texts.includes(value));
  }

  const likely = (panel.stage.narrowed?.get(name) ?? []).flatMap(
    (text) => optionCalled(options, text) ?? [],
  );
  if (likely.length > 1 && !asked?.many) options = options.filter((each) => likely.includes(each));

  function set(wanted: readonly string[]): void {
    const isDefault = Boolean(asked?.default) && wanted.join() === asked?.default;
    const stored = isDefault ? [] : wanted;
    const entry = control.in_part
      ? withTextsOfPart(form, own, name, part, stored)
      : withTexts(own, name, stored);
    panel.change(tidied(form, own, entry));
  }

  const id = [key, name, control.in_part ? part : ""].join("/");
  return {
    ...panel,
    id,
    control,
    asked,
    options,
    texts,
    facts: factsOfPart(form, given, part),
    set,
  };
}

/** Drop what a change has left with no meaning, so that nothing unseen bears on the answer. */
function tidied(form: Form, before: Given, after: Given): Given {
  let entry = after;
  if (isColumnPicked(form, after) && !isColumnPicked(form, before)) {
    if (partControls(form).length) entry = withFirstPartOnly(form, entry);
    entry = withoutNames(entry, countedByColumn(form));
  }

  const [wasAsked, isAsked] = [detailsAsked(form, before), detailsAsked(form, entry)];
  for (const control of form.controls) {
    const { name, place } = control;
    const texts = entry.get(name);
    if (!texts) continue;
    const offered = isAsked.get(name);
    if (place === "with-choice" && wasAsked.has(name) && offered?.length !== 0) {
      const stillOffered = texts.filter((text) => offered?.includes(text));
      entry = withTexts(entry, name, stillOffered);
    }

    const open = optionsAt(firstText(entry, "battle"), control).map(({ value }) => value);
    const isElsewhere = (text: string) =>
      control.options.some(({ value }) => value === text) && !open.includes(text);
    if (texts.some(isElsewhere)) {
      const kept = texts.map((text) => (isElsewhere(text) ? "" : text));
      entry = withTexts(entry, name, control.in_part ? kept : kept.filter(Boolean));
    }
  }
  return entry;
}

/** A labelled group of controls. `aside` stands at the end of the label's line. */
export function labelled(field: Field, aside: Child, ...controls: Child[]): HTMLElement {
  const { id, control, stage } = field;
  const [name, hint] = nameAndHint(control.label);
  const isAtFault = stage.refusal?.input === control.name;
  const attributes = { role: "group", "aria-label": control.label, "data-key": id };
  const mark = field.asked?.assumed && make("span", "doubt", ASSUMED);
  const label = make("span", "", name, hint && make("small", "", ` ${hint}`), " ", mark);
  return element(
    "div",
    `ask as-${control.style}${isAtFault ? " at-fault" : ""}`,
    attributes,
    make("p", "ask-label", label, aside),
    ...controls,
  );
}
