// Accept a text, or type another: a cell, a label or a whole line of a scan.

import { make } from "../page/dom";
import type { Reading } from "./data";
import { button, exactInput, form, labelled, submitButton, withAttributes } from "./elements";

/** A line's tabs and breaks, as signs that can be seen and typed. */
class LineSigns {
  readonly tab: string;

  constructor(private readonly reading: Reading) {
    const hasBars = reading.candidates.some((line) => line.includes("|"));
    const hasTabs = reading.isTabbed || reading.present.includes("\t");
    this.tab = hasTabs && !hasBars ? "|" : "⇥";
  }

  shown(line: string): string {
    if (!this.reading.isLine) return line;
    return line.replaceAll("\t", ` ${this.tab} `).replaceAll("\n", " ⏎ ");
  }

  meant(typed: string): string {
    const untouched = this.reading.candidates.find((line) => this.shown(line) === typed);
    if (untouched !== undefined || !this.reading.isLine) return untouched ?? typed;
    return typed.replace(new RegExp(` *[${this.tab}] *`, "g"), "\t").replace(/ *⏎ */g, "\n");
  }
}

export function readingForm(
  reading: Reading,
  words: { label: string; submit: string },
  take: (text: string) => void,
): HTMLFormElement {
  const signs = new LineSigns(reading);
  const shown = reading.candidates.map((text) => signs.shown(text));
  const input = exactInput(shown[0] ?? "");
  const choices = reading.candidates.map((text, number) => {
    const choice = button("candidate", make("span", "", shown[number] || "(blank)"), () =>
      take(text),
    );
    if (text === reading.present) choice.append(make("small", "", " as read"));
    return choice;
  });
  const markChosen = () => {
    choices.forEach((choice, number) => {
      choice.classList.toggle("chosen", shown[number] === input.value);
    });
  };
  markChosen();
  input.addEventListener("input", markChosen);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (!step || shown.length < 2) return;
    event.preventDefault();
    input.defaultValue = shown.at((shown.indexOf(input.value) + step) % shown.length) ?? "";
    input.value = input.defaultValue;
    input.select();
    markChosen();
  });

  const hasCells = reading.isLine && signs.tab === "|";
  const label = hasCells ? `${words.label}, with | between its cells` : words.label;
  const candidates = make("div", "candidates", ...choices);
  return form(
    reading.isLine ? "reading of-line" : "reading",
    () => take(signs.meant(input.value)),
    shown.length > 1 && withAttributes(candidates, { role: "group", "aria-label": "It may be" }),
    make("div", "row", labelled(label, input), submitButton(words.submit)),
  );
}

/** A cell's text is selected, so that typing replaces it. A line is only ever amended. */
export function focusReading(within: ParentNode): boolean {
  const input = within.querySelector<HTMLInputElement>(".reading input");
  input?.focus({ preventScroll: true });
  if (!input?.closest(".of-line")) input?.select();
  return input !== null;
}
