// The steps of an answer that needs no roll: totals, limits, and a verdict.

import { Fraction, sum } from "../core/fraction";
import type { AddUp, Conclude, HoldToLimit, Objection } from "../core/plan";
import { applies, fact } from "../core/scope";
import { signed } from "../core/words";
import { excessOf } from "./limits";
import { record, type Situation, totalOf, workedHit } from "./situation";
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

export function raiseObjection({ text, rule, scope }: Objection, situation: Situation): void {
  const isRepeat = situation.objections.some((each) => each.text === text);
  if (applies(scope, situation.facts) && !isRepeat) situation.objections.push({ text, rule });
}

export function holdToLimit({ restriction }: HoldToLimit, situation: Situation): void {
  const amount = totalOf(situation, restriction.of);
  const excess = excessOf(restriction, amount, situation);
  if (!excess) return;
  const { allowed, words } = excess;
  const text = allowed.sign ? `${words.text}, and this is ${amount}` : words.text;
  situation.objections.push({ ...words, text });
}

export function conclude({ yes, no }: Conclude, situation: Situation): void {
  const { objections, statements, restsOnInference } = situation;
  const verdict = objections.length ? no : yes;
  const text = [verdict, ...statements].filter(Boolean).join("; ");
  const reasons = objections
    .map((each) => (each.rule ? `${each.text} (${each.rule})` : each.text))
    .join("; ");
  situation.working.push(...objections);
  situation.hit = {
    ...workedHit(text, [], restsOnInference ? "inferred" : "transcribed"),
    meaning: reasons.slice(0, 1).toUpperCase() + reasons.slice(1),
  };
}
