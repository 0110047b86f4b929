// What choosing a chip would do, read from the plan's terms, so that the chip can say so.

import { Fraction } from "../core/fraction";
import type { Facts, Figure, Plan, Scope, Term } from "../core/plan";
import { applies } from "../core/scope";
import { signed } from "../core/words";
import { stepOf } from "./forms";
import { ASSUMED, fieldName, isUnsure, shiftWords } from "./words";

type Use = "shift" | "modifier" | "strength" | "total";
type UsedTerm = { term: Term; use: Use };

/** `doubt` is a word on how far the effect can be trusted, such as "inferred". */
export type Effect = { words: string; doubt: string; matters: boolean };

function usedTerms(plan: Plan): UsedTerm[] {
  const as = (use: Use, terms: Term[]) => terms.map((term) => ({ term, use }));
  return plan.steps.flatMap((step) => {
    if (step.kind === "ShiftColumn") return as("shift", step.terms);
    if (step.kind === "ModifyRoll") return as("modifier", step.terms);
    if (step.kind === "AddUp") return as("total", step.terms);
    if (step.kind === "BuildPool") return as("strength", step.dice.terms);
    if (step.kind !== "FindColumn" || !step.measure || step.measure.kind === "Sum") return [];
    if (step.measure.kind === "Alone") return as("strength", step.measure.strength.terms);
    return as("strength", [...step.measure.first.terms, ...step.measure.second.terms]);
  });
}

/** Whether the number that is entered for this input is itself a shift. */
export function isShift(plan: Plan, name: string): boolean {
  return usedTerms(plan).some(
    ({ term, use }) => use === "shift" && term.input === name && term.source.kind === "Entered",
  );
}

function figureOf({ source }: Term, value: string): Figure | undefined {
  const figure = source.kind === "ByName" ? source.figures.get(value) : undefined;
  return figure?.kind === "Figure" ? figure : undefined;
}

function amountOf(plan: Plan, term: Term, value: string, facts: Facts): Fraction | null {
  if (term.source.kind === "Fixed") return term.source.amount;
  if (term.source.kind !== "Entered") return figureOf(term, value)?.amount ?? null;
  const choice = plan.inputs.get(term.input)?.choices.find(({ id }) => id === value);
  return choice && applies(choice.scope, facts) ? choice.amount : null;
}

function inWords(plan: Plan, { term, use }: UsedTerm, amount: Fraction): string {
  const each = term.per ? " each" : "";
  if (use === "shift") {
    return shiftWords(amount.decimal, stepOf(plan, "FindColumn")?.noun ?? "column") + each;
  }
  const side = use === "strength" ? sideOf(plan, term) : "";
  if (term.how === "times") return `${side}×${amount}`;
  return term.how === "add" ? side + signed(amount) + each : "";
}

/** Whose strength it changes. What is added or taken away is the attacker's, unless it is named. */
function sideOf(plan: Plan, term: Term): string {
  const measure = stepOf(plan, "FindColumn")?.measure;
  if (measure?.kind !== "Ratio" && measure?.kind !== "Difference") return "";
  if (measure.second.terms.includes(term)) return `${fieldName(measure.second.input)} `;
  return term.how === "times" ? `${fieldName(measure.first.input)} ` : "";
}

function changesAnything(term: Term, amount: Fraction | null): amount is Fraction {
  if (!amount?.sign) return false;
  return term.how !== "times" || amount.compare(new Fraction(1)) !== 0;
}

/** `facts` are those of the other inputs, since an effect may hold for only some units. */
export function effectOf(plan: Plan, name: string, value: string, others: Facts): Effect {
  const names = [name, plan.inputs.get(name)?.adds_to || name];
  const facts = new Map([...others, ...names.map((each) => [each, [value]] as const)]);
  const isNamedBy = ({ only }: Scope) => names.some((each) => only.get(each)?.includes(value));
  const choice = plan.inputs.get(name)?.choices.find(({ id }) => id === value);
  const effect: Effect = { words: "", doubt: choice?.assumed ? ASSUMED : "", matters: false };
  const words = new Set<string>();

  for (const used of usedTerms(plan)) {
    const { term, use } = used;
    const isOwn = names.includes(term.input);
    if (isOwn && term.scope.only.has(term.input) && !isNamedBy(term.scope)) continue;
    if (!isOwn && (term.input || !isNamedBy(term.scope))) continue;

    const figure = figureOf(term, value);
    if (figure && isUnsure(figure.standing)) effect.doubt = figure.standing;
    const amount = amountOf(plan, term, value, facts);
    effect.matters ||= Boolean(figure?.options) || changesAnything(term, amount);
    if (use === "total" || !applies(term.scope, facts)) continue;
    if (changesAnything(term, amount)) words.add(inWords(plan, used, amount));
  }
  return { ...effect, words: [...words].filter(Boolean).join(", ") };
}

/**
 * The inputs that these choices need besides, each with the answers that it may have:
 * a wall asks who is behind it. An empty list stands for any answer.
 */
export function detailsAskedBy(plan: Plan, chosen: Facts): Map<string, string[]> {
  const details = new Map<string, string[]>();
  for (const { term } of usedTerms(plan)) {
    for (const value of chosen.get(term.input) ?? []) {
      const facts = new Map(chosen).set(term.input, [value]);
      if (!applies(term.scope, facts)) continue;
      const options = figureOf(term, value)?.options;
      if (options && term.source.kind === "ByName") {
        const { choose } = term.source;
        details.set(choose, [...(details.get(choose) ?? []), ...options.keys()]);
      }
      if (term.per && (options || amountOf(plan, term, value, facts)?.sign)) {
        details.set(term.per, []);
      }
    }
  }
  return details;
}
