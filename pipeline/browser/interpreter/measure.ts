// Work out the number that decides the column: a strength, a difference, odds or a sum.

import { type Fraction, sum } from "../core/fraction";
import { present, unique } from "../core/lists";
import type {
  FigureTable,
  Measure,
  MultiplierChart,
  Restriction,
  Strength,
  Sum,
  Term,
  Value,
} from "../core/plan";
import { Refused } from "../core/refusal";
import { credit } from "../core/scale";
import { applies } from "../core/scope";
import { listing, signed } from "../core/words";
import { asNumber } from "./inputs";
import { restricted, shares } from "./limits";
import { eachPart, record, remark, type Situation } from "./situation";
import { amounts, lookUp, vouchFor } from "./terms";

export type Worked = { value: Fraction; working: string };

export function measured(measure: Measure, situation: Situation): Worked {
  switch (measure.kind) {
    case "Alone": {
      const value = strengthOf(measure.strength, situation);
      return { value, working: `${measure.strength.noun} ${value}` };
    }
    case "Difference": {
      const first = strengthOf(measure.first, situation);
      const second = strengthOf(measure.second, situation);
      const value = first.minus(second);
      return { value, working: `${first} - ${second} = ${signed(value)}` };
    }
    case "Ratio": {
      const first = strengthOf(measure.first, situation);
      const second = strengthOf(measure.second, situation);
      if (first.sign <= 0 || second.sign <= 0) {
        throw new Refused("Odds need a strength of more than 0 on each side.", "too-small");
      }
      return { value: first.over(second), working: `${first} to ${second}` };
    }
    case "Sum":
      return summed(measure, situation);
  }
}

/** Its parts are added before anything is rounded. */
export function strengthOf(strength: Strength, situation: Situation): Fraction {
  const { noun } = strength;
  const parts = strength.in_parts ? eachPart(situation) : [situation];
  const worked = parts.map((part, index) =>
    afterTerms(strength, parts.length > 1 ? `${noun}'s part ${index + 1},` : noun, part),
  );
  const values = worked.map((each) => each.value);
  const value = sum(values);
  if (parts.length > 1) {
    record(situation, `${noun} ${values.join(" + ")} = ${value}`, situation.plan.rule);
  }

  const halving = situation.rules.get("halving");
  if (!worked.some(({ wasScaled }) => wasScaled) || value.isWhole || !halving) return value;
  const whole = value.rounded(halving);
  const houseRule = credit("halving", situation.rules);
  remark(situation, [`${noun} ${value} counts as ${whole} by ${houseRule}`], "");
  return whole;
}

function afterTerms({ input, terms, restriction }: Strength, noun: string, situation: Situation) {
  const [typed] = situation.values.get(input) ?? [];
  if (typed === undefined) throw new Refused(`Fill in the ${input}.`, "missing-input", input);
  const given = asNumber(input, typed);
  let value = restriction ? restricted(restriction, given, situation) : given;
  let wasScaled = false;
  for (const term of terms) {
    for (const amount of amounts(term, situation, true)) {
      const change = changed(value, term.how, amount.value);
      value = change.value;
      wasScaled ||= term.how === "times";
      record(situation, `${amount.label}${amount.howFound}: ${noun} ${change.working}`, term.rule);
    }
  }
  if (value.sign < 0 && given.sign >= 0) {
    remark(situation, [`${noun} falls below 0, which the chart does not provide for`], "");
  }
  return { value, wasScaled };
}

function changed(before: Fraction, how: Term["how"], amount: Fraction): Worked {
  if (how === "becomes") return { value: amount, working: `${before} becomes ${amount}` };
  if (how === "times") {
    const value = before.times(amount);
    return { value, working: `${before} x ${amount} = ${value}` };
  }
  const value = before.plus(amount);
  return { value, working: `${before} ${amount.sign < 0 ? "-" : "+"} ${amount.size} = ${value}` };
}

function summed(measure: Sum, situation: Situation): Worked {
  const parts = valuesByPart(measure, situation);
  const chart = measure.charts.find(
    ({ battles }) => !battles.length || battles.includes(situation.battle),
  );
  if (!chart) throw new Refused("Choose the battle.", "missing-input", "battle");
  let quantities = parts.map((part) => asNumber(measure.quantity, part.get(measure.quantity)));
  if (measure.restriction) {
    const groups = countedGroups(measure, measure.restriction, chart, parts);
    quantities = withinLimit(measure.restriction, quantities, groups, situation);
  }
  const products = parts.map((part, index) =>
    product(measure, chart, part, present(quantities[index]), situation),
  );
  poolFacts(situation);
  const value = sum(products.map((each) => each.value));
  return { value, working: `${products.map((each) => each.working).join(" + ")} = ${value}` };
}

/** `sp=4,2 weapon=SC range=1` is two parts: a value that is given once holds for them all. */
function valuesByPart(measure: Sum, situation: Situation): Map<string, Value>[] {
  const names = [measure.quantity, measure.row, measure.across];
  const valuesOf = (name: string) => present(situation.values.get(name));
  const count = Math.max(...names.map((name) => valuesOf(name).length));
  const parts = Array.from({ length: count }, () => new Map<string, Value>());
  for (const name of names) {
    const values = valuesOf(name);
    if (values.length !== 1 && values.length !== count) {
      throw new Refused(`Give ${listing(names, "and")} for each part.`, "uneven-lists");
    }
    for (const [index, part] of parts.entries()) {
      part.set(name, present(values[index % values.length]));
    }
  }
  return parts;
}

/** The numbers of the parts that a limit counts, with those that may share it together. */
function countedGroups(
  measure: Sum,
  restriction: Restriction,
  chart: MultiplierChart,
  parts: Map<string, Value>[],
): number[][] {
  const groups = new Map<string, number[]>();
  for (const [index, part] of parts.entries()) {
    if (!applies(restriction.counts, multiplierOf(measure, chart, part).figure.facts)) continue;
    const key = String(part.get(restriction.shared_by));
    groups.set(key, [...(groups.get(key) ?? []), index]);
  }
  return [...groups.values()];
}

/** What the limit allows a group goes to its parts in the order in which they were given. */
function withinLimit(
  restriction: Restriction,
  quantities: Fraction[],
  groups: number[][],
  situation: Situation,
): Fraction[] {
  const allowed = [...quantities];
  if (!groups.length) return allowed;
  const quantityOf = (index: number) => present(quantities[index]);
  const totals = groups.map((group) => sum(group.map(quantityOf)));
  const dealt = shares(restriction, totals, situation);
  for (const [number, group] of groups.entries()) {
    let left = restricted(restriction, present(totals[number]), situation, dealt[number]);
    for (const index of group) {
      const own = quantityOf(index).compare(left) < 0 ? quantityOf(index) : left;
      allowed[index] = own;
      left = left.minus(own);
    }
  }
  return allowed;
}

function tableOf(measure: Sum, chart: MultiplierChart, part: Map<string, Value>): FigureTable {
  const row = String(part.get(measure.row));
  const table = chart.rows.get(row);
  if (!table) throw new Refused(`This battle has no ${row}.`, "unknown-name", measure.row);
  return table;
}

function multiplierOf(measure: Sum, chart: MultiplierChart, part: Map<string, Value>) {
  return lookUp(tableOf(measure, chart, part), asNumber(measure.across, part.get(measure.across)));
}

function product(
  measure: Sum,
  chart: MultiplierChart,
  part: Map<string, Value>,
  quantity: Fraction,
  situation: Situation,
): Worked {
  const found = multiplierOf(measure, chart, part);
  const axis = tableOf(measure, chart, part).scale.name;
  const name = `${found.figure.row} at ${axis} ${part.get(measure.across)}`;
  vouchFor(found, name, chart.rule, situation);

  const multiplier = found.figure.amount;
  if (!multiplier) {
    throw new Refused(`${name}: ${found.figure.meaning || "not allowed"}.`, "forbidden");
  }
  const counted = `${quantity} ${measure.unit}`.trim();
  const worked = { value: quantity.times(multiplier), working: `${counted} x ${multiplier}` };
  record(situation, `${name}: ${worked.working} = ${worked.value}`, chart.rule);
  situation.parts.push({ name, given: part, facts: found.figure.facts });
  return worked;
}

/** What any part has is a fact, and what they all have is one under `every_`. */
function poolFacts({ parts, facts }: Situation): void {
  for (const name of unique(parts.flatMap((part) => [...part.facts.keys()]))) {
    const held = parts.map((part) => part.facts.get(name) ?? []);
    const byAny = unique(held.flat());
    const byAll = byAny.filter((text) => held.every((own) => own.includes(text)));
    facts.set(name, byAny).set(`every_${name}`, byAll);
  }
}
