// A number, with no keyboard needed: a row of likely ones, a pad of more, or a stepper.

import { Fraction, parseNumber, ZERO } from "../../core/fraction";
import { unique } from "../../core/lists";
import { signed } from "../../core/words";
import { type Child, make } from "../../page/dom";
import { effectOf, isShift } from "../effects";
import { stepOf } from "../forms";
import { nameAndHint, shiftWords } from "../words";
import { chip } from "./chips";
import { type Field, labelled } from "./field";
import { button, element } from "./patch";

const NUMBERS_IN_ROW = 6; // With the key that opens the pad, seven fit across the smallest phone.
const NUMBERS_IN_TWO_ROWS = 13;
const MAX_LAST_IN_ROW = 2;
const NUMBERS_ON_PAD = 42;

const ARROW_STEPS = new Map([
  ["ArrowUp", 1],
  ["ArrowDown", -1],
]);

/** They start at 1, since a strength of 0 is seldom meant. The stepper reaches it. */
function wholeNumbers({ asked }: Field, count: number): string[] {
  const lowest = Math.max(Math.ceil(asked?.minimum?.decimal ?? 1), 1);
  const numbers = Array.from({ length: count }, (_, step) => lowest + step);
  return numbers.filter((number) => number <= (asked?.maximum?.decimal ?? number)).map(String);
}

/** A side's whole strength runs higher than one unit's strength or range does. */
function countInView({ stage, control }: Field): number {
  const { plan } = stage.form;
  const measure = stepOf(plan, "FindColumn")?.measure;
  const isSide = measure && measure.kind !== "Sum" && plan.operands.includes(control.name);
  return isSide || control.name === plan.column_axis ? NUMBERS_IN_TWO_ROWS : NUMBERS_IN_ROW;
}

/** The last choices take the place of the highest, and the row stays in order. */
function likelyNumbers(field: Field): string[] {
  const last = field.session.lastChoices(field.stage, field.control.name);
  const known = last.filter((text) => /^\d{1,3}$/.test(text)).slice(0, MAX_LAST_IN_ROW);
  const count = countInView(field);
  const numbers = unique([...known, ...wholeNumbers(field, count)]);
  return numbers.slice(0, count).sort((first, second) => Number(first) - Number(second));
}

export function numberField(field: Field, counter: Child): HTMLElement {
  const { session, stage, control, asked, id } = field;
  const [text = ""] = field.texts;
  const isOpen = Boolean(session.scratch.get(id));

  function key(value: string): HTMLElement {
    const onclick = () => {
      session.scratch.delete(id);
      session.noteChoice(stage, control.name, value);
      field.set(value === text && !asked?.required ? [] : [value]);
    };
    return chip({ name: control.name, value, onclick }, value === text, value);
  }

  const likely = likelyNumbers(field);
  const other = likely.includes(text) ? "" : text;
  const opener = button(
    other ? "unfold holds" : "unfold",
    {
      "aria-expanded": isOpen,
      "aria-label": other ? `${other}: choose another number` : "More numbers",
      onclick: () => session.setScratch(id, isOpen ? "" : "open"),
    },
    other || "…",
  );
  const more = wholeNumbers(field, NUMBERS_ON_PAD + likely.length).filter(
    (number) => !likely.includes(number),
  );
  const pad = () =>
    make(
      "div",
      "pad",
      make("div", "pad-keys", ...more.slice(0, NUMBERS_ON_PAD).map(key)),
      stepper(field),
    );
  const row = make("div", "strip numbers", ...likely.map(key), opener);
  return labelled(field, counter, row, isOpen && pad());
}

function stepped({ asked }: Field, text: string, step: number): string {
  const value = (parseNumber(text) ?? ZERO).plus(new Fraction(step));
  if (asked?.maximum && value.compare(asked.maximum) > 0) return String(asked.maximum);
  // Stepping below the least empties the box, which is how a thumb takes a value back.
  if (asked?.minimum && value.compare(asked.minimum) < 0)
    return step > 0 ? String(asked.minimum) : "";
  const isAsGoodAsNone = !value.sign && !asked?.required && !asked?.default;
  return isAsGoodAsNone ? "" : String(value);
}

/** Some phones' number pads have a comma for the decimal point. */
function typedNumber({ target }: Event): string {
  return (target as HTMLInputElement).value.trim().replace(/,(?=\d\d?$)/, ".");
}

function stepper(field: Field, signs = ["−", "+"]): HTMLElement {
  const { control, asked } = field;
  const [text = ""] = field.texts;
  const set = (wanted: string) => field.set(wanted ? [wanted] : []);
  const mayBeNegative = !asked?.minimum || asked.minimum.sign < 0;
  const number = parseNumber(text);

  const box = element("input", "", {
    name: control.name,
    value: number && mayBeNegative && !asked?.required ? signed(number) : text,
    placeholder: mayBeNegative ? "0" : undefined,
    autocomplete: "off",
    "aria-label": control.label,
    // A phone's number pad has no minus sign, so a number that may need one gets the keyboard.
    inputmode: mayBeNegative ? undefined : "decimal",
    onchange: (event: Event) => set(typedNumber(event)),
    onkeydown: (event: KeyboardEvent) => {
      const step = ARROW_STEPS.get(event.key);
      if (!step) return;
      event.preventDefault();
      set(stepped(field, typedNumber(event), step));
    },
  });
  const [less, more] = [-1, 1].map((step, side) => {
    const attributes = {
      "aria-label": `${control.label}: ${step < 0 ? "less" : "more"}`,
      "data-step": step,
      onclick: () => set(stepped(field, text, step)),
    };
    return button("step", attributes, signs[side]);
  });
  return make("div", "stepper", less, box, more);
}

/** A count says what each one is worth, and a shift says which way it goes. */
export function stepperField(field: Field): HTMLElement {
  const { plan } = field.stage.form;
  if (!isShift(plan, field.control.name)) {
    const { words } = effectOf(plan, field.control.name, "true", field.facts);
    return labelled(field, words && make("span", "effect", words), stepper(field));
  }
  const noun = stepOf(plan, "FindColumn")?.noun ?? "column";
  const amount = parseNumber(field.texts[0] ?? "")?.decimal;
  const [, hint] = nameAndHint(field.control.label);
  let way = hint ? "" : `+1 is ${shiftWords(1, noun)}`;
  if (amount) way = shiftWords(amount, noun);
  const arrows = noun === "row" ? ["↑", "↓"] : ["←", "→"];
  return labelled(field, make("small", "", way), stepper(field, arrows));
}

/** Several numbers: a tap on the row adds one, and a tap on one that was added takes it out. */
export function listField(field: Field): HTMLElement {
  const { control, texts } = field;
  const adding: Field = { ...field, texts: [], set: (added) => field.set([...texts, ...added]) };
  const held = texts.map((text, index) => {
    const onclick = () => field.set(texts.filter((_, other) => other !== index));
    return button(
      "held",
      { "aria-label": `${control.label}: take out ${text}`, onclick },
      `${text} ×`,
    );
  });
  return numberField(adding, make("span", "helds", ...held));
}
