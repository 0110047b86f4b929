// Work out what a shift, a modifier or a change of strength comes to in a situation.

import { type Fraction, ZERO } from "../core/fraction";
import { present } from "../core/lists";
import type { ByName, ByNumber, Facts, Figure, FigureTable, Term, Value } from "../core/plan";
import { errorOf, granted, Refused } from "../core/refusal";
import { find } from "../core/scale";
import { applies, fact } from "../core/scope";
import { listing, signed } from "../core/words";
import { asNumber } from "./inputs";
import { isGiven, remark, type Situation, totalOf } from "./situation";

/** `howFound` is printed after the label, as in "density (12 is in 11-14)". */
export type Amount = { label: string; value: Fraction; howFound: string };
export type FoundFigure = { figure: Figure; remarks: string[] };

/** One amount for each of the input's values to which the term applies. */
export function* amounts(term: Term, situation: Situation, ofStrength = false): Generator<Amount> {
  const values = term.input ? (situation.values.get(term.input) ?? []) : [""];
  const distinct = new Map(values.map((value) => [String(value), value]));
  for (const value of distinct.values()) {
    const facts = new Map(situation.facts).set(term.input, fact([value]));
    if (!applies(term.scope, facts)) continue;
    const amount = amountOf(term, value, facts, situation);
    if (!amount || (ofStrength && isBlankRow(term, amount))) continue;
    yield perUnit(term, atLeast(term, amount, situation), situation);
  }
}

function amountOf(term: Term, value: Value, facts: Facts, situation: Situation): Amount | null {
  const { source } = term;
  switch (source.kind) {
    case "Fixed": {
      const label = [String(value), term.label].filter(Boolean).join(", ");
      return { label, value: source.amount, howFound: "" };
    }
    case "Entered":
      return entered(term, value, facts, situation);
    case "ByName": {
      const figure = source.figures.get(String(value));
      if (!figure) return null;
      const found = { figure: granted(figure), remarks: [] };
      return figureAmount(term, source, found, term.label || String(value), "", situation);
    }
    case "ByNumber": {
      const found = lookUp(source.table, value);
      const band = source.along_rows ? found.figure.row : found.figure.column;
      const howFound = ` (${value} is in ${band})`;
      return figureAmount(term, source, found, term.label || term.input, howFound, situation);
    }
  }
}

function entered(term: Term, value: Value, facts: Facts, situation: Situation): Amount | null {
  const asked = situation.plan.inputs.get(term.input); // A total is not among them.
  if (asked?.type !== "choice") {
    const number = asNumber(term.input, value);
    return number.sign ? { label: term.label || term.input, value: number, howFound: "" } : null;
  }
  const choice = asked.choices.find(({ id }) => id === value);
  if (!choice) return null;
  const amount = applies(choice.scope, facts) ? choice.amount : ZERO;
  return amount && { label: choice.label, value: amount, howFound: "" };
}

export function lookUp(table: FigureTable, value: Value): FoundFigure {
  const { position, remarks } = find(table.scale, value, table.rules);
  const figure = granted(table.figures[position]);
  if (figure.limit && typeof value !== "string" && value.compare(figure.limit.most) > 0) {
    throw errorOf(figure.limit.refusal, value);
  }
  return { figure, remarks };
}

/** Refuse a figure that the scan does not give, and say so of one that is inferred. */
export function vouchFor(found: FoundFigure, name: string, rule: string, situation: Situation) {
  if (found.figure.standing === "unknown") {
    throw new Refused(`${name}: the scan does not give this, so it is unknown.`, "unknown-cell");
  }
  remark(situation, found.remarks, rule);
  const unread = `${name}: nothing is applied for it, since its cell has changed`;
  if (found.figure.standing === "unread" && !situation.remarks.includes(unread)) {
    remark(situation, [unread], rule);
  }
  if (found.figure.standing !== "inferred") return;
  situation.restsOnInference = true;
  const text = `${name} is inferred`;
  if (!situation.remarks.includes(text)) remark(situation, [text], rule);
}

function figureAmount(
  term: Term,
  { choose }: ByName | ByNumber,
  found: FoundFigure,
  label: string,
  howFound: string,
  situation: Situation,
): Amount | null {
  vouchFor(found, label, term.rule, situation);
  const { amount, options } = found.figure;
  if (!options) return amount && { label, value: amount, howFound };
  const option = chosenOption([...options.keys()], choose, label, situation);
  const value = options.get(option);
  return value ? { label, value, howFound: ` (${choose} ${option})` } : null;
}

function chosenOption(options: string[], choose: string, label: string, situation: Situation) {
  const values = situation.values.get(choose) ?? [];
  const [picked, ...others] = values.map(String).filter((value) => options.includes(value));
  if (picked !== undefined && !others.length) return picked;
  const choices = situation.plan.inputs.get(choose)?.choices ?? [];
  const offers = options.map((option) => choices.find(({ id }) => id === option)?.label ?? option);
  const cause = `${label} leaves you a choice: ${listing(offers, "or")}.`;
  throw new Refused(cause, "missing-input", choose);
}

/** A 0 in a row, such as a terrain's, is a row that says nothing of this strength. */
function isBlankRow({ source }: Term, amount: Amount): boolean {
  const isFromRow = source.kind === "ByName" || (source.kind === "ByNumber" && source.along_rows);
  return isFromRow && !amount.value.sign;
}

function atLeast(term: Term, amount: Amount, situation: Situation): Amount {
  if (!term.at_least || amount.value.compare(term.at_least) >= 0) return amount;
  const text = `${amount.label}: ${signed(amount.value)} counts as ${signed(term.at_least)}`;
  remark(situation, [text], term.rule);
  return { ...amount, value: term.at_least };
}

function perUnit({ per, most, rule }: Term, amount: Amount, situation: Situation): Amount {
  if (!per) return amount;
  if (!isGiven(situation, per)) {
    const { label } = present(situation.plan.inputs.get(per));
    throw new Refused(`${amount.label} needs the ${label.toLowerCase()}.`, "missing-input", per);
  }
  const count = totalOf(situation, per);
  const howFound = `${amount.howFound}, ${signed(amount.value)} x ${count}`;
  let value = amount.value.times(count);
  if (most && value.size.compare(most) > 0) {
    const capped = value.sign > 0 ? most : ZERO.minus(most);
    remark(situation, [`${amount.label}: ${signed(value)} capped at ${signed(capped)}`], rule);
    value = capped;
  }
  return { label: amount.label, value, howFound };
}
