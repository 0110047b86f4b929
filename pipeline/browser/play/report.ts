// A fight in words: what was entered, what was rolled, and what to do on the map.

import { present, unique } from "../core/lists";
import type { Hit } from "../core/plan";
import type { FollowUp, Given } from "../interpreter/situation";
import { firstText, partCount, THROWN, textsOfPart } from "./entries";
import type { Control, Form } from "./forms";
import { type Chain, isPending, isSkipped, outcomesAsked, type Stage } from "./stages";
import { capitalized, cited, isUnsure, nameAndHint, plain, uncapitalized } from "./words";

/** One thing to do. `source` is the roll that it comes from, unless that is the chart's own. */
export type Order = {
  source: string;
  words: string;
  tone: string;
  footnotes: string[];
  cautions: string[];
};

export function titleOf({ calledBy, form }: Stage): string {
  return capitalized(calledBy?.title ?? form.plan.title);
}

export function labelOf(control: Control, text: string): string {
  return control.options.find(({ value }) => value === text)?.label ?? text;
}

/** Each input that has a value, as its label and the value's. The required ones are first. */
export function entered(form: Form, given: Given): [label: string, value: string][] {
  const required = form.controls.filter(({ name }) => form.plan.inputs.get(name)?.required);
  return unique([...required, ...form.controls]).flatMap((control) => {
    if (!given.has(control.name)) return [];
    const inWords = (texts: readonly string[]) => texts.map((text) => labelOf(control, text));
    let values = inWords(given.get(control.name) ?? []);
    if (control.in_part) {
      const parts = Array.from({ length: partCount(form, given) }, (_, part) => part);
      const ofPart = (part: number) => inWords(textsOfPart(form, given, control.name, part));
      values = parts.map((part) => ofPart(part).join(" + ") || "–");
    }
    return [[nameAndHint(control.label)[0], values.join(", ")]];
  });
}

export function enteredLine(form: Form, given: Given): string {
  return entered(form, given)
    .map(([label, value]) => `${label}: ${value}`)
    .join("; ");
}

/** The dice that the page threw, if they are those of this roll. */
export function thrownFaces({ given, answer }: Stage): string[] {
  const faces = firstText(given, THROWN).split(" ");
  if (answer?.faces) return answer.faces.join() === faces.join() ? faces : [];
  const dice = answer?.dice?.dice ?? [];
  const worths = dice.map((die, at) => die.find(({ shown }) => String(shown) === faces[at])?.worth);
  const total = worths.reduce((sum: number, worth) => sum + (worth ?? Number.NaN), 0);
  return faces.length === dice.length && total === answer?.roll ? faces : [];
}

/** The legend's meaning, unless it only says the result again. */
export function meaningOf({ text, meaning }: Hit): string {
  return meaning.toLowerCase() === text.toLowerCase() ? "" : meaning;
}

/** All that an answer rests on besides the chart: house rules, inferences and assumptions. */
export function cautionsOf({ form, answer, settled }: Stage): string[] {
  const remarks = [...((answer ?? settled)?.remarks ?? [])];
  const standing = answer?.hit?.standing ?? "";
  if (!remarks.length && isUnsure(standing)) {
    remarks.push(`this is ${standing}`);
  }
  return unique(remarks).map((text) => capitalized(plain(form.plan, text)));
}

export function errandOf({ title, rule, missing, note }: FollowUp): string {
  const sentences = [capitalized(rule ? `${title} (${rule})` : title)];
  if (note) sentences.push(capitalized(note));
  if (missing) sentences.push("Its rule is not in the scans: see the rulebook");
  return `${sentences.join(". ")}.`;
}

/** The result's own footnotes, and any doubt or assumption about it. */
export function notesForPlayer({ form, answer }: Stage): string[] {
  const notes = form.plan.dice ? (answer?.hit?.notes ?? []) : [];
  return notes.filter((note) => !form.asides.includes(note));
}

function orderOf(stage: Stage): Order {
  const { text, meaning } = present(stage.answer?.hit);
  const isVerdict = !stage.form.plan.dice;
  let words = capitalized(meaning || text);
  if (isVerdict && meaning) words = `${text}. ${meaning}`;
  const notes = notesForPlayer(stage);
  const footnotes = notes.flatMap((note) => stage.form.footnotes.get(note) ?? []);
  const cautions = [
    ...notes.filter((note) => !stage.form.footnotes.has(note)),
    ...cautionsOf(stage),
  ];
  if (stage.calledBy?.missing) {
    cautions.push(`Rule ${stage.calledBy.rule} is not in the scans: see the rulebook`);
  }
  const source = stage.calledBy ? titleOf(stage) : "";
  return { source, words, tone: stage.form.tones.get(text) ?? "", footnotes, cautions };
}

/** A first roll that changed nothing leaves nothing to do. */
export function ordersOf({ stages, missed }: Chain): Order[] {
  const counts = (stage: Stage) => !stage.isFirstRoll || missed.includes(stage);
  return stages.filter((stage) => stage.answer && counts(stage)).map(orderOf);
}

export function stillToRoll({ stages }: Chain): string[] {
  return stages.flatMap((stage) => {
    if (isPending(stage)) return [uncapitalized(titleOf(stage))];
    const unanswered = outcomesAsked(stage).filter(({ name }) => !stage.given.has(name));
    return unanswered.map(({ label }) => uncapitalized(label));
  });
}

export function skipped({ stages }: Chain): string[] {
  return stages.filter(isSkipped).map((stage) => uncapitalized(titleOf(stage)));
}

/** What to do on the map, as plain lines. */
export function outcomeLines(chain: Chain): string[] {
  const lines = ordersOf(chain).map(({ source, words, footnotes, cautions }) => {
    const order = source ? `${source}: ${uncapitalized(words)}` : words;
    const line = [order, ...footnotes].join(" · ");
    return cautions.length ? `${line} [${cautions.join("; ")}]` : line;
  });
  lines.push(...chain.unrolled.map((followUp) => `Also: ${errandOf(followUp)}`));
  if (skipped(chain).length) lines.push(`Not rolled: ${skipped(chain).join(", ")}`);
  if (stillToRoll(chain).length) lines.push(`Still to roll: ${stillToRoll(chain).join(", ")}`);
  return lines;
}

/** Enough for an opponent to check the fight against the paper chart. */
export function stepLines({ setup, stages }: Chain): string[] {
  const lines = [enteredLine(setup.form, setup.given)];
  for (const stage of stages) {
    if (!stage.answer) continue;
    const { plan } = stage.form;
    const working = stage.answer.working.map(({ text }) => plain(plan, text));
    if (stage.calledBy) working.unshift(enteredLine(stage.form, stage.given));
    const faces = thrownFaces(stage);
    if (faces.length) working.push(`the page threw ${faces.join(", ")}`);
    const line = working.filter(Boolean).join("; ");
    lines.push(stage.calledBy ? `${titleOf(stage)}. ${line}` : capitalized(line));
    lines.push(...stage.answer.reminders.map((step) => `Note: ${cited(plan, step)}`));
  }
  return lines.filter(Boolean);
}
