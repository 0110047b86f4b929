// Put numbers, names and the interpreter's lines in a player's words.

import type { Fraction } from "../core/fraction";
import type { Plan, Step } from "../core/plan";
import { credit } from "../core/scale";

/** The mark of a rule that an import has read, and that nobody has confirmed yet. */
export const ASSUMED = "assumed";

export function capitalized(text: string): string {
  return text.slice(0, 1).toUpperCase() + text.slice(1);
}

export function uncapitalized(text: string): string {
  const isAbbreviation = /^\p{Lu}{2}/u.test(text);
  return isAbbreviation ? text : text.slice(0, 1).toLowerCase() + text.slice(1);
}

/** `Density (mounted count double)` is a name and a hint. */
export function nameAndHint(label: string): [name: string, hint: string] {
  const [, name, hint] = label.match(/^(.+?) \(([^()]{4,})\)$/) ?? [];
  return name && hint ? [name, hint] : [label, ""];
}

/** An input's label as part of a sentence: with no hint, and no capitals but those of initials. */
export function inSentence(label: string): string {
  const [name] = nameAndHint(label);
  return name.replace(/\p{Lu}\p{Ll}+/gu, (word) => word.toLowerCase());
}

/** `attacker.leader_lost` is "attacker leader lost". */
export function fieldName(name: string): string {
  return name.replace(/[._]/g, " ");
}

/** Nothing that can happen is shown as 0%, and nothing that can fail as 100%. */
export function percent(chance: Fraction): string {
  const rounded = Math.round(chance.decimal * 100);
  if (!chance.isWhole && rounded === 0) return "<1%";
  if (!chance.isWhole && rounded === 100) return ">99%";
  return `${rounded}%`;
}

export function mean(value: Fraction): string {
  return value.decimal.toFixed(2);
}

/** The library tells a programmer what to type, as in `halving=down`. A player has chips. */
export function plain(plan: Plan, text: string): string {
  let words = text;
  for (const { name, choices } of plan.inputs.values()) {
    words = words.replaceAll(` (${name}=)`, "");
    for (const { id, label } of choices) {
      words = words.replaceAll(credit(name, new Map([[name, id]])), `house rule (${label})`);
      words = words.replaceAll(`(${name} ${id})`, `(${label})`);
    }
  }
  return words;
}

export function cited(plan: Plan, { text, rule }: Step): string {
  return capitalized(plain(plan, rule ? `${text} (${rule})` : text));
}

/** A shift as wargames print it: `2L`, or `1 down` where it is the row that shifts. */
export function shiftWords(amount: number, noun: "column" | "row"): string {
  if (!amount) return "0";
  if (noun === "row") return `${Math.abs(amount)} ${amount < 0 ? "up" : "down"}`;
  return `${Math.abs(amount)} ${amount < 0 ? "left" : "right"}`;
}

/** Whether a cell of this standing must be marked wherever it shows. */
export function isUnsure(standing: string): boolean {
  return standing === "inferred" || standing === "unknown";
}
