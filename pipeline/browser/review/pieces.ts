// A part of the chart's rules: a line that says what it is, and opens into a form.

import { make } from "../page/dom";
import type { Change, Field, Piece, Spot } from "./data";
import { button, exactInput, form, labelled, submitButton, withAttributes } from "./elements";
import { crop } from "./picture";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export interface PieceHost {
  save(change: Change): void;
  light?(spots: Spot[]): void;
}

let lists = 0;

function control(field: Field): Control {
  if (field.kind === "choice") {
    const options = field.options.map(([value, words]) => new Option(words, value));
    if (!field.options.some(([value]) => value === field.value)) {
      options.push(new Option(field.value, field.value));
    }
    return Object.assign(make("select", "", ...options), { value: field.value });
  }
  if (field.kind === "flag") {
    return Object.assign(make("input", ""), { type: "checkbox", checked: field.value !== "" });
  }
  if (field.kind !== "prose") return exactInput(field.value);
  const area = Object.assign(make("textarea", ""), { defaultValue: field.value, rows: 2 });
  area.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    area.form?.requestSubmit();
  });
  return area;
}

function answerOf(made: Control): string {
  if (made instanceof HTMLInputElement && made.type === "checkbox")
    return made.checked ? "yes" : "";
  return made.value;
}

function asked(field: Field, made: Control): HTMLElement {
  const label = labelled(field.label, made);
  label.classList.add(field.kind);
  if (field.kind === "text" && field.options.length > 0) {
    const suggestions = make("datalist", "", ...field.options.map(([value]) => new Option(value)));
    suggestions.id = `suggestions-${lists++}`;
    made.setAttribute("list", suggestions.id);
    label.append(suggestions);
  }
  return label;
}

export function pieceForm(piece: Piece, host: PieceHost): HTMLFormElement {
  const parts = piece.fields.map((field) => {
    const made = control(field);
    return { field, made, label: asked(field, made) };
  });
  const answers = () =>
    Object.fromEntries(parts.map((part) => [part.field.name, answerOf(part.made)]));
  const showWhatIsAsked = () => {
    for (const { field, label } of parts) {
      const [other, ...values] = field.onlyIf;
      label.hidden = other !== undefined && !values.includes(answers()[other] ?? "");
    }
  };
  const { removal } = piece;
  const made = form(
    "piece-form",
    () => host.save({ ...piece.change, answers: answers() }),
    host.light && crop(piece.spots, "Its print"),
    make("div", "fields", ...parts.map((part) => part.label)),
    make(
      "div",
      "row",
      submitButton(piece.isAssumed ? "Confirm" : "Save"),
      removal && button("", "Remove", () => host.save(removal)),
    ),
  );
  made.addEventListener("change", showWhatIsAsked);
  showWhatIsAsked();
  return made;
}

/** Its form is made only when it is opened. */
export function pieceLine(piece: Piece, host: PieceHost): HTMLDetailsElement {
  const summary = make("summary", "", make("span", "", piece.summary));
  if (piece.isAssumed) summary.append(" ", make("span", "tag", "assumed"));
  withAttributes(summary, { "data-focus": piece.id, "data-group": piece.group });
  const line = make("details", piece.isNew ? "piece new" : "piece", summary);
  line.addEventListener("focusin", () => host.light?.(piece.spots));
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    host.light?.(piece.spots);
    line.querySelector("form")?.remove();
    line.open = !line.open;
    if (!line.open) return;
    line.append(pieceForm(piece, host));
    line.querySelector<HTMLElement>("input, select, textarea, button")?.focus();
  });
  line.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !line.open) return;
    summary.click();
    summary.focus();
  });
  return line;
}

export function pieceGroups(pieces: Piece[], host: PieceHost): HTMLElement[] {
  return [...new Set(pieces.map((piece) => piece.group))].map((group) => {
    const lines = pieces.filter((piece) => piece.group === group);
    return make(
      "div",
      "group",
      make("h3", "", group),
      ...lines.map((each) => pieceLine(each, host)),
    );
  });
}
