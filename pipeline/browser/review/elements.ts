// Small makers of elements. Text only ever becomes a text node or an attribute's value.

import { type Child, make, one } from "../page/dom";

export function withAttributes<Made extends Element>(
  element: Made,
  attributes: Record<string, string | number>,
): Made {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function button(className: string, label: Child, press: () => void): HTMLButtonElement {
  const made = make("button", className, label);
  made.type = "button";
  made.addEventListener("click", press);
  return made;
}

export function submitButton(label: string): HTMLButtonElement {
  return make("button", "main", label);
}

export function form(className: string, submit: () => void, ...children: Child[]): HTMLFormElement {
  const made = make("form", className, ...children);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return made;
}

/** A phone must not put capitals or its own spellings into a chart. */
export function exactInput(value: string): HTMLInputElement {
  const input = make("input", "");
  input.defaultValue = value;
  const off = { autocomplete: "off", autocapitalize: "off", autocorrect: "off" };
  return withAttributes(input, { ...off, spellcheck: "false" });
}

export function labelled(words: string, control: HTMLElement): HTMLLabelElement {
  return make("label", "field", make("span", "", words), control);
}

export function key(name: string): HTMLElement {
  return make("kbd", "", name);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const dialog = one<HTMLDialogElement>("#dialog");
  const heading = withAttributes(make("h2", "", title), { id: "dialog-title" });
  const close = button("", "Close", () => dialog.close());
  const refusal = withAttributes(make("p", "refusal"), { role: "alert" });
  dialog.replaceChildren(
    make("div", "dialog", make("header", "", heading, close), ...children, refusal),
  );
  dialog.showModal();
  return dialog;
}
