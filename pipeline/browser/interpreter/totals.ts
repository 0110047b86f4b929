// The steps of an answer that needs no roll: totals, limits, and a verdict.

import { Fraction, sum } from "../core/fraction";
import type { AddUp, Conclude, HoldToLimit, Objection } from "../core/plan";
import { applies, fact } from "../core/scope";
import { signed } from "../core/words";
import { excessOf } from "./limits";
import { addOnce, record, type Situation, totalOf, workedHit } from "./situation";
import { amounts } from "./terms";

export function addUp(step: AddUp, situation: Situation): void {
  let total = ofInputs(step, situation);
  for (const term of step.terms) {
    for (const { label, howFound, value } of amounts(term, situation)) {
      total = total.plus(value);
      const effect = step.is_flag ? step.label : `${step.label} ${signed(value)}`;
      if (value.sign || !step.is_flag)
        record(situation, `${label}${howFound}: ${effect}`, term.rule);
    }
  }

  situation.values.set(step.name, [total]);
  situation.facts.set(step.name, fact([total]));
  const says = total.sign ? step.says : step.says_of_none;
  const filled = says.replaceAll("{total}", String(total)).replaceAll("{signed}", signed(total));
  if (filled) situation.statements.push(filled);
}

function ofInputs(step: AddUp, situation: Situation): Fraction {
  const valuesOf = (name: string) => situation.values.get(name) ?? [];
  const added = step.added.flatMap(valuesOf);
  const count = new Fraction(step.counted.flatMap(valuesOf).length);
  const total = count.plus(sum(step.added.map((name) => totalOf(situation, name))));
  const working = added.length > 1 && !step.counted.length ? `${added.join(" + ")} = ` : "";
  if (total.sign) record(situation, `${step.label}: ${working}${total}`, step.rule);
  return total;
}

export function raiseObjection(step: Objection, situation: Situation): void {
  const reasons = step.is_sure ? situation.objections : situation.doubts;
  if (applies(step.scope, situation.facts)) addOnce(reasons, step);
}

export function holdToLimit({ restriction }: HoldToLimit, situation: Situation): void {
  const amount = totalOf(situation, restriction.of);
  // A limit that could only be named leaves the verdict in doubt.
  const excess = excessOf(restriction, amount, { ...situation, reminders: situation.doubts });
  if (!excess) return;
  const { allowed, words } = excess;
  const text = allowed.sign ? `${words.text}, and this is ${amount}` : words.text;
  situation.objections.push({ ...words, text });
}

export function conclude({ yes, no, unknown }: Conclude, situation: Situation): void {
  const { objections, doubts, statements, restsOnInference } = situation;
  let verdict = yes;
  if (doubts.length) verdict = unknown;
  if (objections.length) verdict = no;
  const reasons = objections.length ? objections : doubts;
  situation.working.push(...reasons);
  const text = [verdict, ...statements].filter(Boolean).join("; ");
  const meaning = reasons.map(({ text, rule }) => (rule ? `${text} (${rule})` : text)).join("; ");
  situation.hit = {
    ...workedHit(text, [], restsOnInference ? "inferred" : "transcribed"),
    meaning: meaning.slice(0, 1).toUpperCase() + meaning.slice(1),
  };
}
