// Lay out a stage's inputs: the battle, each part, the rest, and a fold for the rare ones.

import { type Child, make, optional } from "../../page/dom";
import {
  countedByColumn,
  firstText,
  isColumnPicked,
  NO_ENTRY,
  partCount,
  ROLL,
  withPartAdded,
  withPartRemoved,
} from "../entries";
import { type Control, controlCalled, stepOf } from "../forms";
import { entered, labelOf } from "../report";
import { type Stage, stageOf } from "../stages";
import { inSentence, plain } from "../words";
import { chipsField, scaleField, switchChip } from "./chips";
import { detailsAsked, type Field, fieldOf, type Panel } from "./field";
import { listField, numberField, stepperField } from "./numbers";
import { button, element } from "./patch";
import { pathField } from "./path";

const MAX_PARTS = 20;

export function controlOf(field: Field): HTMLElement {
  switch (field.control.style) {
    case "chips":
      return chipsField(field);
    case "switch":
      return make("div", "picks", switchChip(field));
    case "scale":
      return scaleField(field);
    case "number":
      return withCounter(field);
    case "stepper":
      return stepperField(field);
    case "list":
      return listField(field);
    case "path":
      return pathField(field);
  }
}

/** Switches share one row, after the choices and before the steppers. */
function controlsOf(panel: Panel, controls: Control[], part = 0): Child[] {
  const fields = controls.map((control) => fieldOf(panel, control, part));
  const isLate = ({ control }: Field) =>
    control.style === "stepper" && control.place !== "with-choice";
  const switches = fields.filter(({ control }) => control.style === "switch");
  const others = fields.filter((field) => !switches.includes(field));
  return [
    ...others.filter((field) => !isLate(field)).map(controlOf),
    switches.length > 0 && make("div", "switches picks", ...switches.map(switchChip)),
    ...others.filter(isLate).map(controlOf),
  ];
}

/** A number that another chart adds up can be added up here, from that chart's own inputs. */
function withCounter(field: Field): HTMLElement {
  const { session, control, id } = field;
  const form = session.play.others.get(control.counter);
  if (!form) return numberField(field, "");
  const isOpen = Boolean(session.scratch.get(`${id} counter`));
  const onclick = () => session.setScratch(`${id} counter`, isOpen ? "" : "open");
  const opener = button("link", { "aria-expanded": isOpen, onclick }, form.plan.title);
  const made = numberField(field, opener);
  if (!isOpen) return made;

  const stage = { ...stageOf(form, session.counters.get(id) ?? NO_ENTRY), key: `${id} counter` };
  const change: Panel["change"] = (entry) => {
    session.counters.set(id, entry);
    const carried = stageOf(form, entry).answer?.followUps.flatMap(({ inputs }) => inputs) ?? [];
    field.set(carried.filter(([name]) => name === control.name).map(([, text]) => text));
  };
  const numbers = form.controls.filter(({ options }) => !options.length);
  const working = stage.answer?.working.map(({ text }) => make("li", "", plain(form.plan, text)));
  const inputs = controlsOf({ session, stage, change }, numbers);
  made.append(make("div", "pad", ...inputs, make("ul", "lines", ...(working ?? []))));
  return made;
}

type Showing = "in view" | "folded" | "hidden";

function showing(stage: Stage, control: Control): Showing {
  const { form, given, carried, refusal } = stage;
  const { name, place } = control;
  const isPicked = isColumnPicked(form, given);
  if (carried.has(name) || stage.askedAbove?.has(name)) return "hidden";
  // A follow-up is quick, so it keeps the box for what the chart does not list out of the way.
  if (stage.calledBy && control.style === "stepper" && place === "main") return "folded";
  if (isPicked && !given.has(name) && countedByColumn(form).includes(name)) return "hidden";
  switch (place) {
    case "main":
    case "for-follow-up":
      return "in view";
    case "more":
      return isPicked && name === form.plan.column_axis ? "in view" : "folded";
    case "with-column":
      return isPicked ? "in view" : "folded";
    case "with-choice": {
      const isNeeded = detailsAsked(form, given).has(name) || refusal?.input === name;
      return isNeeded || given.has(name) ? "in view" : "hidden";
    }
    case "after-roll":
      return given.has(name) && !given.has(ROLL) ? "in view" : "hidden";
  }
}

/**
 * What is required comes first, and a number that another chart adds up comes after the choices.
 * A detail comes straight after the choices that may ask for it.
 */
function inOrder(stage: Stage, controls: Control[]): Control[] {
  const { inputs, column_axis } = stage.form.plan;
  const askers = controls.filter(({ name, options }) => {
    const anyChoice = new Map([[name, options.map(({ value }) => value)]]);
    return options.length && detailsAsked(stage.form, anyChoice).size;
  });
  const lastChoice = controls
    .filter(({ style, place }) => style === "chips" && place === "main")
    .at(-1);
  const rank = (control: Control) => {
    if (inputs.get(control.name)?.required || control.name === column_axis) return -1;
    if (control.counter && lastChoice) return controls.indexOf(lastChoice) + 0.75;
    const asker = control.place === "with-choice" ? askers.at(-1) : undefined;
    return asker ? controls.indexOf(asker) + 0.5 : controls.indexOf(control);
  };
  return [...controls].sort((first, second) => rank(first) - rank(second));
}

/** Closed, it names whatever in it has been set, or else what it holds. */
function fold(panel: Panel, controls: Control[], part: number): Child {
  if (!controls.length) return "";
  const { session, stage } = panel;
  const id = `${stage.key}/more/${controls[0]?.in_part ? part : ""}`;
  if (controls.some(({ name }) => name === stage.refusal?.input)) session.scratch.set(id, "open");
  const isOpen = Boolean(session.scratch.get(id));
  const set = entered({ ...stage.form, controls }, stage.given);
  const settings = set.map(([label, value]) => `${label}: ${value}`).join("; ");
  const contents = controls.map(({ label }) => inSentence(label)).join(", ");
  const words = settings ? make("b", "", settings) : make("small", "", contents);
  const onclick = () => session.setScratch(id, isOpen ? "" : "open");
  return element(
    "div",
    "fold",
    { "data-key": id },
    button("fold-head", { "aria-expanded": isOpen, onclick }, "More ", words),
    isOpen && make("div", "asks", ...controlsOf(panel, controls, part)),
  );
}

function group(panel: Panel, controls: Control[], part = 0): Child[] {
  const having = (wanted: Showing) =>
    controls.filter((control) => showing(panel.stage, control) === wanted);
  return [
    ...controlsOf(panel, inOrder(panel.stage, having("in view")), part),
    fold(panel, having("folded"), part),
  ];
}

function parts(panel: Panel, controls: Control[]): Child[] {
  const { form, given, own } = panel.stage;
  const count = partCount(form, given);
  const noun = stepOf(form.plan, "FindColumn")?.measure?.kind === "Sum" ? "unit" : "part";
  const takesLists = controls.every(({ name }) => form.plan.inputs.get(name)?.many);
  const canAdd = takesLists && count < MAX_PARTS && !isColumnPicked(form, given);
  const onclick = () => panel.change(withPartAdded(form, own));
  const add = canAdd && button("add link", { onclick }, `+ Add a ${noun}`);
  if (count === 1) {
    // One part is the usual case, so the key takes no line of its own.
    const only = element("div", "part asks", { "data-key": 0 }, ...group(panel, controls));
    const label = optional(".ask-label", only);
    if (add && label) label.append(add);
    return [only, !label && add];
  }
  const cards = Array.from({ length: count }, (_, part) => {
    const onclick = () => panel.change(withPartRemoved(form, own, part));
    const remove = button("link", { onclick }, `Remove ${noun} ${part + 1}`);
    const head = make("p", "part-head", make("b", "", `${noun} ${part + 1}`), remove);
    const fields = group(panel, controls, part);
    return element("div", "part asks one-of-several", { "data-key": part }, head, ...fields);
  });
  return [...cards, add];
}

/** It is the same all game, so it is asked once, and then shrinks to its name. */
export function battleButton({ session, stage }: Panel): Child {
  const control = controlCalled(stage.form, "battle");
  if (!control || stage.missing.includes(control)) return "";
  const name = labelOf(control, firstText(stage.given, "battle")) || control.label;
  const isOpen = Boolean(session.scratch.get("battle"));
  const onclick = () => session.setScratch("battle", isOpen ? "" : "open");
  return button("battle link", { "aria-expanded": isOpen, onclick }, name);
}

function battleField(panel: Panel): Child {
  const { session, stage } = panel;
  const control = controlCalled(stage.form, "battle");
  if (!control || stage.carried.has("battle")) return "";
  if (!stage.missing.includes(control) && !stage.calledBy && !session.scratch.get("battle"))
    return "";
  const change: Panel["change"] = (entry) => {
    session.scratch.delete("battle");
    panel.change(entry);
  };
  return chipsField(fieldOf({ ...panel, change }, control));
}

/** `askedElsewhere` are folded inputs that have been brought out to stand beside a first roll. */
export function inputsOf(panel: Panel, askedElsewhere: string[] = []): HTMLElement {
  const { form, given } = panel.stage;
  const controls = form.controls.filter(
    ({ name, place }) => name !== "battle" && !(place === "more" && askedElsewhere.includes(name)),
  );
  const ofParts = controls.filter(({ in_part }) => in_part);
  const shared = controls.filter(({ in_part }) => !in_part);
  const noun = stepOf(form.plan, "FindColumn")?.noun;
  const note = `The ${noun} that you picked is taken to count every change of strength already.`;
  return make(
    "div",
    "asks",
    battleField(panel),
    ...(ofParts.length ? parts(panel, ofParts) : []),
    isColumnPicked(form, given) && make("p", "ask-hint", note),
    ...group(panel, shared),
  );
}
