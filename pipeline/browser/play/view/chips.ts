// A choice, as a chip for each option. The last choices come first, and the rare ones fold away.

import { unique } from "../../core/lists";
import { attempt, Refused } from "../../core/refusal";
import { undecidedBy } from "../../core/scope";
import { reconciled } from "../../interpreter/inputs";
import { type Child, make } from "../../page/dom";
import { type Effect, effectOf } from "../effects";
import { partCount, withTexts } from "../entries";
import { type Option, stepOf } from "../forms";
import { stageOf } from "../stages";
import { inSentence, nameAndHint, uncapitalized } from "../words";
import { type Field, labelled } from "./field";
import { type Attributes, button, element } from "./patch";

const MAX_FIXED_ORDER = 4; // So few are all seen at a glance, so they keep their places.
const USUAL_IN_VIEW = 11; // With the key that unfolds the rest, four lines of three.
const MAX_IN_VIEW = 17;
const MAX_LABEL_ON_ONE_LINE = 8;
const SHARE_THAT_MAY_WRAP_MORE = 0.2;
const MAX_CODE_LENGTH = 4; // As in "SC (Breech-load Carbine)".

type Offer = Option & { effect: Effect };

export function chip(attributes: Attributes, isOn: boolean, ...children: Child[]): HTMLElement {
  return button("pick", { "aria-pressed": isOn, ...attributes }, ...children);
}

export function badges({ words, doubt }: Effect): Child[] {
  const marks = [words && make("span", "effect", words), doubt && make("span", "doubt", doubt)];
  return marks.flatMap((mark) => (mark ? [" ", mark] : []));
}

function takesSeveral({ asked, control }: Field): boolean {
  return Boolean(control.in_part ? asked?.joined : asked?.many);
}

/** A choice puts out those that it cannot go with. Tapped again, it is let go. */
function textsAfterTap(field: Field, value: string): string[] {
  const { texts, asked } = field;
  if (texts.includes(value)) return texts.filter((text) => text !== value);
  if (!asked || !takesSeveral(field)) return [value];
  const kept = [value];
  for (const text of texts) {
    const isRival = attempt(() => reconciled(asked, [...kept, text])) instanceof Refused;
    if (!isRival) kept.push(text);
  }
  return [...kept.slice(1), value];
}

function tap(field: Field, value: string): void {
  const { session, stage, control, asked, texts } = field;
  // What is required stays chosen, so that a tap on what "next shot" has kept does no harm.
  const staysChosen = asked?.required && !takesSeveral(field) && texts.includes(value);
  if (staysChosen || !texts.includes(value)) session.noteChoice(stage, control.name, value);
  field.set(staysChosen ? texts : textsAfterTap(field, value));
}

/** Such as a modifier for bombardments, once the attack is known to be a charge. */
function isRuledOut({ stage, asked, control, texts, facts }: Field, { value }: Option): boolean {
  const areFactsOfAll = control.in_part || partCount(stage.form, stage.given) === 1;
  if (!asked || !areFactsOfAll || texts.includes(value)) return false;
  const namesakes = asked.choices.filter(({ id }) => id === value);
  const others = new Map([...facts].filter(([name]) => name !== control.name));
  return namesakes.length > 0 && namesakes.every(({ scope }) => !undecidedBy(scope, others));
}

function offersOf(field: Field): Offer[] {
  const { stage, control, texts, facts } = field;
  const options = field.options.filter((option) => !isRuledOut(field, option));
  const known = options.map(({ value }) => value);
  const typed = texts.filter((text) => !known.includes(text));
  const all = [
    ...options,
    ...typed.map((value) => ({ value, label: value, keys: [], battles: [] })),
  ];
  return all.map((option) => ({
    ...option,
    effect: effectOf(stage.form.plan, control.name, option.value, facts),
  }));
}

/** Columns and times have an order of their own. */
function keepsItsOrder({ stage, control, options }: Field): boolean {
  const { plan } = stage.form;
  const isAxis = [plan.column_axis, stepOf(plan, "FindRecords")?.records.rows.name];
  return options.length <= MAX_FIXED_ORDER || isAxis.includes(control.name);
}

function inOrder(field: Field, offers: Offer[]): { common: Offer[]; rare: Offer[] } {
  const { session, stage, control } = field;
  const last = keepsItsOrder(field) ? [] : session.lastChoices(stage, control.name);
  const recent = last.flatMap((value) => offers.filter((offer) => offer.value === value));
  const others = offers.filter((offer) => !recent.includes(offer));
  const isAxis = control.name === stage.form.plan.column_axis;
  if (
    offers.length <= USUAL_IN_VIEW + 1 ||
    isAxis ||
    control.place === "more" ||
    areCodes(offers)
  ) {
    return { common: [...recent, ...others], rare: [] };
  }

  // A chart's first row is its usual case, as clear ground is, though it changes nothing.
  const mattering = offers.filter((offer) => offer.effect.matters || offer === offers[0]);
  const room = Math.min(
    Math.max(unique([...recent, ...mattering]).length, USUAL_IN_VIEW),
    MAX_IN_VIEW,
  );
  const inView = unique([...recent, ...mattering, ...others]).slice(0, room);
  return {
    common: [...recent, ...others.filter((offer) => inView.includes(offer))],
    rare: others.filter((offer) => !inView.includes(offer)),
  };
}

function areCodes(offers: Offer[]): boolean {
  return offers.every(({ label }) => {
    const [code, name] = nameAndHint(label);
    return name && code.length <= MAX_CODE_LENGTH;
  });
}

/** Among the filters of a list, one that would leave no row. */
function findsNothing({ stage, control }: Field, value: string): boolean {
  if (!stepOf(stage.form.plan, "FindRecords")) return false;
  return Boolean(stageOf(stage.form, withTexts(stage.own, control.name, [value])).refusal);
}

/** Chips of one width, which is enough for any word, and for most labels on two lines. */
export function chipGrid(labels: string[], ...chips: Child[]): HTMLElement {
  const linesOf = (label: string) =>
    label.length > MAX_LABEL_ON_ONE_LINE ? label.split(/[\s-]/) : [label];
  const lengths = labels.map(({ length }) => length).sort((first, second) => second - first);
  const longest = lengths[0] ?? 0;
  const usual = lengths[Math.floor(lengths.length * SHARE_THAT_MAY_WRAP_MORE)] ?? 0;
  const words = labels.flatMap(linesOf).map(({ length }) => length);
  const letters = Math.ceil(Math.max(usual / 2, longest / 3, ...words));
  return element("div", "picks even", { style: `--letters:${letters}` }, ...chips);
}

function waitsForBattle({ stage, options }: Field): boolean {
  const isAsked = stage.missing.some(({ name }) => name === "battle");
  return isAsked && options.some(({ battles }) => battles.length);
}

export function chipsField(field: Field): HTMLElement {
  const { session, id, control, texts } = field;
  if (waitsForBattle(field))
    return labelled(field, "", make("p", "ask-hint", "Choose the battle first."));
  const offers = offersOf(field);
  if (!offers.length) return element("div", "ask", { hidden: true, "data-key": id });
  const { common, rare } = inOrder(field, offers);
  const isOpen = Boolean(session.scratch.get(id));
  const shown = [...common, ...rare.filter(({ value }) => isOpen || texts.includes(value))];
  const asCodes = areCodes(offers);

  const chips = shown.map(({ value, label, effect }) => {
    const [code, name] = nameAndHint(label);
    const words = asCodes ? [make("b", "", code), " ", make("small", "", name)] : [label];
    const isOn = texts.includes(value);
    const attributes = {
      name: control.name,
      value,
      "data-key": value,
      "data-empty": !isOn && findsNothing(field, value),
      onclick: () => tap(field, value),
    };
    return chip(attributes, isOn, ...words, ...badges(effect));
  });
  const toggle = {
    "aria-expanded": isOpen,
    onclick: () => session.setScratch(id, isOpen ? "" : "open"),
  };
  const unfold =
    rare.length > 0 && button("unfold", toggle, isOpen ? "Fewer" : `${rare.length} more`);
  if (asCodes) return labelled(field, "", make("div", "picks codes", ...chips));
  const labels = (isOpen ? offers : common).map(({ label }) => label);
  return labelled(field, "", chipGrid(labels, ...chips, unfold), unlistedHint(field));
}

/** A list has no chip for a time at which nothing arrives. */
function unlistedHint({ stage: { form }, control }: Field): Child {
  const isRows = stepOf(form.plan, "FindRecords")?.records.rows.name === control.name;
  const words = `Any other ${inSentence(control.label)}: ${uncapitalized(form.otherwise)}.`;
  return isRows && form.otherwise && make("p", "ask-hint", words);
}

export function scaleField(field: Field): HTMLElement {
  const { control, options, texts } = field;
  const chips = options.map(({ value, label }) => {
    const attributes = { name: control.name, value, onclick: () => tap(field, value) };
    return chip(attributes, texts.includes(value), label);
  });
  const stray = texts.filter((text) => !options.some(({ value }) => value === text));
  const strayChips = stray.map((text) => chip({ onclick: () => field.set([]) }, true, text));
  return labelled(field, "", make("div", "strip", ...chips, ...strayChips));
}

/** Its label is the chip. */
export function switchChip(field: Field): HTMLElement {
  const { stage, control, texts, facts, id } = field;
  const isOn = texts.includes("yes");
  const attributes = {
    name: control.name,
    value: "yes",
    "data-key": id,
    onclick: () => field.set([isOn ? "no" : "yes"]),
  };
  const effect = effectOf(stage.form.plan, control.name, "yes", facts);
  return chip(attributes, isOn, control.label, ...badges(effect));
}
