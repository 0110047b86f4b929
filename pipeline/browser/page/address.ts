// A form's state is the page's address, under the names that the command line uses.

import type { Plan } from "../core/plan";
import { allControls, controlsNamed, fill, formElement, readForm } from "./controls";
import { all, optional } from "./dom";
import { PROCEDURE } from "./procedures";
import { knownBattle, showBattle } from "./settings";

// The site's own battle and procedure, and what other sites add to a link to count clicks.
const NO_INPUT = /^battle$|^procedure$|^utm_|clid$/;

/** Fill the form from the address. Gives each `name=text` that it could not take. */
export function readAddress(plan: Plan): string[] {
  const asked = askedInAddress();
  if (controlsNamed("battle").length) fill(plan, "battle", [knownBattle()]);
  // Twice, so that one weapon or range serves for every part that a later list adds.
  fillAll(plan, asked);
  const unread = fillAll(plan, asked);

  for (const fold of all<HTMLDetailsElement>("details", formElement())) {
    const summaryShowsChoices = optional("summary b", fold);
    const isAsked = all<HTMLInputElement>("[name]", fold).some(({ name }) => asked.has(name));
    fold.open = isAsked && !summaryShowsChoices;
  }
  return unread;
}

function askedInAddress(): Map<string, string[]> {
  const asked = new Map<string, string[]>();
  for (const [key, text] of new URLSearchParams(location.search)) {
    const control =
      controlsNamed(key)[0] ??
      allControls().find(({ dataset }) => dataset.also?.split(" ").includes(key));
    if (!control && NO_INPUT.test(key)) continue;
    const name = control?.name ?? key;
    asked.set(name, [...(asked.get(name) ?? []), text]);
  }
  return asked;
}

function fillAll(plan: Plan, asked: Map<string, string[]>): string[] {
  showBattle(readForm().get("battle")?.[0] ?? "");
  return [...asked].flatMap(([name, texts]) => {
    const unread = fill(plan, name, texts).filter(Boolean);
    return unread.map((text) => `${name}=${text}`);
  });
}

export function writeAddress(plan: Plan): void {
  const search = new URLSearchParams(plan.name ? { [PROCEDURE]: plan.name } : {});
  for (const [name, texts] of readForm()) {
    const usual = plan.inputs.get(name)?.default;
    if (texts.join() === usual || texts.every((text) => text === usual)) continue;
    const isTypedList = controlsNamed(name)[0]?.type === "textarea";
    for (const text of isTypedList ? [texts.join()] : texts) search.append(name, text);
  }
  history.replaceState(null, "", `?${search}#resolve`);
}
