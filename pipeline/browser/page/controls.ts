// Read and set the controls of a procedure's form.

import { present } from "../core/lists";
import { nameKey } from "../core/names";
import type { Plan } from "../core/plan";
import { all, one, optional } from "./dom";

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
type Choosable = HTMLInputElement | HTMLOptionElement;

const MAX_PARTS = 100;
const NOTHING = ["", "-", "none"]; // In a list of parts, for one that has no value.

let blankPart: Node | undefined;

/** Before any is filled in. */
export function keepBlankPart(): void {
  blankPart = optional(".part")?.cloneNode(true);
}

export function formElement(): HTMLFormElement {
  return one<HTMLFormElement>("#resolve form");
}

export function allControls(): Control[] {
  return all<Control>("[name]", formElement());
}

export function controlsNamed(name: string): Control[] {
  return allControls().filter((control) => control.name === name);
}

function isBox(control: Control): control is HTMLInputElement & { type: "radio" | "checkbox" } {
  return control.type === "radio" || control.type === "checkbox";
}

function isInView(element: Element): boolean {
  return !element.closest("[hidden]");
}

function textsOf(control: Control): string[] {
  if (isBox(control)) return control.checked ? [control.value] : [];
  if (control.type === "textarea") return control.value.split(",");
  if (!control.closest(".stepper")) return [control.value];
  // Some phones' number pads have a comma for the decimal point.
  return [control.value.trim().replace(/,(?=\d\d?$)/, ".")];
}

/** -1, for a control that is in no part. */
function partOf(control: Control): number {
  return all(".part").findIndex((part) => part.contains(control));
}

/** The texts of each input that is in view and has any. A part has one text, such as `a+b`. */
export function readForm(): Map<string, string[]> {
  const given = new Map<string, string[]>();
  for (const control of allControls().filter(isInView)) {
    const texts = given.get(control.name) ?? [];
    const part = partOf(control);
    if (part < 0) texts.push(...textsOf(control));
    else texts[part] = [texts[part], ...textsOf(control)].filter(Boolean).join("+");
    given.set(control.name, texts);
  }
  return new Map([...given].filter(([, texts]) => texts.some(Boolean)));
}

/** How many parts of a sum, such as firers, the form asks for. */
export function partCount(): number {
  return all(".part").length;
}

export function setPartCount(wanted: number): void {
  if (!blankPart) return;
  const count = Math.max(Math.min(wanted, MAX_PARTS), 1);
  while (partCount() < count) all(".part").at(-1)?.after(blankPart.cloneNode(true));
  for (const spare of all(".part").slice(count)) spare.remove();
}

/** Gives what it could not set, so that a mistyped address is never answered as if it were right. */
export function fill(plan: Plan, name: string, given: string[]): string[] {
  const [first] = controlsNamed(name);
  const takesMany = plan.inputs.get(name)?.many;
  if (!first || (given.length > 1 && !takesMany)) return given;
  if (first.type === "textarea") {
    first.value = given.join();
    return [];
  }
  const texts = takesMany ? given.flatMap((text) => splitList(text, first)) : given;
  if (partOf(first) >= 0) return fillParts(name, texts);
  if (isBox(first)) return fillBoxes(controlsNamed(name).filter(isBox), texts);
  const [text = ""] = texts;
  return setValue(first, text, name === plan.column_axis) ? [] : [text];
}

function fillParts(name: string, texts: string[]): string[] {
  setPartCount(Math.max(partCount(), texts.length));
  return all(".part").flatMap((_, part) => {
    const typed = texts[texts.length > 1 ? part : 0] ?? ""; // One text serves for every part.
    const own = controlsNamed(name).filter((control) => partOf(control) === part);
    const first = present(own[0]);
    if (!isBox(first)) return setValue(first, typed, false) ? [] : [typed];
    const ticked = NOTHING.includes(typed) ? [] : typed.split("+");
    return fillBoxes(own.filter(isBox), ticked);
  });
}

/** `woods,stream` is two, unless the comma is part of a name, as in "Ford, Bridge". */
function splitList(text: string, control: Control): string[] {
  const options = control instanceof HTMLSelectElement ? control : controlsNamed(control.name);
  const values = Array.from(options as Iterable<{ value: string }>, ({ value }) => value);
  return values.includes(text) ? [text] : text.split(",");
}

function fillBoxes(boxes: HTMLInputElement[], texts: string[]): string[] {
  for (const box of boxes) box.checked = false;
  return texts.filter((text) => !choose(boxes, text));
}

/** The column's list takes any text, since a number may stand for a column too. */
function setValue(control: Control, text: string, takesAnyText: boolean): boolean {
  if (!(control instanceof HTMLSelectElement)) {
    control.value = text;
    return true;
  }
  if (choose([...control.options], text)) return true;
  if (takesAnyText) control.add(new Option(text, text, false, true));
  return takesAnyText;
}

function choose(options: Choosable[], text: string): boolean {
  const open = options.filter(isInView);
  const found =
    open.find(({ value }) => value === text) ??
    open.find(({ dataset }) => dataset.keys?.split(" ").includes(nameKey(text)));
  if (found instanceof HTMLOptionElement) found.selected = true;
  else if (found) found.checked = true;
  return Boolean(found);
}
