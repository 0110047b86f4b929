// Hold a number to its printed limits, or name those that more facts would be needed for.

import { Fraction } from "../core/fraction";
import { present, unique } from "../core/lists";
import type { Cap, Ceiling, CeilingChart, Restriction, Step } from "../core/plan";
import { Refused } from "../core/refusal";
import { applies, undecidedBy } from "../core/scope";
import { listing } from "../core/words";
import { addOnce, isGiven, remark, type Situation, totalOf } from "./situation";

const MAX_DEALT = 100;

/** A limit that may hold. `undecided` has the inputs that would tell whether it does. */
type Bound = { cap: Cap; chart: string; ceiling: Ceiling; undecided: string[] };

/** A limit that is passed for certain. */
type Excess = { allowed: Fraction; words: Step };

function mostOf({ ceiling }: Bound): Fraction {
  return present(ceiling.most);
}

function whereOf({ ceiling, chart }: Bound): string {
  const asides = [chart, ceiling.inferred && "inferred"].filter(Boolean);
  return asides.length ? `${ceiling.where} (${asides.join(", ")})` : ceiling.where;
}

/** The part of `amount` that counts. `share` is its own of `per`, if it has not all. */
export function restricted(
  restriction: Restriction,
  amount: Fraction,
  situation: Situation,
  share = 0,
): Fraction {
  const excess = excessOf(restriction, amount, situation, share);
  if (!excess) return amount;
  const { allowed, words } = excess;
  remark(situation, [`${words.text}, so ${amount} counts as ${allowed}`], words.rule);
  return allowed;
}

/** Deal out `per`, such as the hexsides: one each, and the rest where the need is greatest. */
export function shares({ per, shared_by }: Restriction, amounts: Fraction[], situation: Situation) {
  if (!isGiven(situation, per)) return amounts.map(() => 1);
  const hands = amounts.map((amount) => ({ amount, dealt: 1 }));
  const spare = Math.floor(totalOf(situation, per).decimal) - hands.length;
  if (spare < 0) {
    const { label } = present(situation.plan.inputs.get(per));
    const cause = `${label}: the least is ${hands.length}, one for each ${shared_by}.`;
    throw new Refused(cause, "too-small", per);
  }
  const need = ({ amount, dealt }: (typeof hands)[0]) => amount.over(new Fraction(dealt));
  for (let turn = 0; turn < Math.min(spare, MAX_DEALT); turn++) {
    const [neediest] = [...hands].sort((first, second) => need(second).compare(need(first)));
    present(neediest).dealt++;
  }
  return hands.map(({ dealt }) => dealt);
}

/** A limit that is only perhaps passed is named in the answer's reminders. */
export function excessOf(
  restriction: Restriction,
  amount: Fraction,
  situation: Situation,
  share = 0,
): Excess | null {
  const bounds = restriction.caps.flatMap((cap) => boundsOf(cap, situation));
  const unprinted = bounds.filter(({ ceiling }) => !ceiling.most);
  if (amount.sign && unprinted.length) nameUnprinted(unprinted, situation);

  const count = share ? new Fraction(share) : totalOf(situation, restriction.per);
  const times = count.sign ? count : new Fraction(1);
  let passed = bounds.filter(
    ({ ceiling }) => ceiling.most && amount.compare(ceiling.most.times(times)) > 0,
  );
  const canApply = !restriction.unapplied && !lacksCount(restriction, situation);
  let excess: Excess | null = null;
  if (passed[0] && canApply && passed.length === bounds.length) {
    const loosest = present(passed.map(mostOf).sort((first, second) => second.compare(first))[0]);
    const text = inWords(passed.filter((bound) => mostOf(bound).compare(loosest) === 0));
    excess = { allowed: loosest.times(times), words: { text, rule: passed[0].cap.rule } };
    passed = passed.filter((bound) => mostOf(bound).compare(loosest) < 0);
  }
  if (passed[0]) {
    const reason = restriction.unapplied || advice(passed, restriction, situation);
    const text = `Not applied: ${inWords(passed)}. ${reason}`;
    addOnce(situation.reminders, { text, rule: passed[0].cap.rule });
  }
  return excess;
}

function lacksCount({ per }: Restriction, situation: Situation): boolean {
  return Boolean(per) && !isGiven(situation, per);
}

function boundsOf(cap: Cap, situation: Situation): Bound[] {
  const { battle, facts } = situation;
  const unknown = undecidedBy(cap.scope, facts);
  if (!unknown) return [];
  const charts = cap.charts.filter(
    ({ battles }) => !battle || !battles.length || battles.includes(battle),
  );
  const isWaived = cap.waived && applies(cap.waived, facts);
  return charts.flatMap((chart) => {
    const ceilings = ceilingsOf(cap, chart, situation);
    const undecided = [...unknown];
    if (charts.length > 1) undecided.push("battle");
    if (ceilings.length > 1) undecided.push(cap.at);
    return ceilings
      .filter(({ most }) => !isWaived || most?.sign === 0)
      .map((ceiling) => ({ cap, chart: charts.length > 1 ? chart.title : "", ceiling, undecided }));
  });
}

/** Of several places that hold at once, as woods and a rifle pit do, the tightest. */
function ceilingsOf(cap: Cap, chart: CeilingChart, situation: Situation): Ceiling[] {
  const chosen = situation.values.get(cap.at) ?? [];
  const named = chosen.flatMap((name) => chart.ceilings.get(String(name)) ?? []);
  const printed = named.filter(({ most }) => most);
  printed.sort((first, second) => present(first.most).compare(present(second.most)));
  const tightest = printed[0] ?? named[0];
  return tightest ? [tightest] : chart.otherwise;
}

/** Such as `fire for each hexside is at most 4 in Woods, or at most 8 in Clear or Marsh`. */
function inWords(bounds: Bound[]): string {
  const limitOf = (bound: Bound) =>
    mostOf(bound).sign ? `at most ${mostOf(bound)}` : "not allowed";
  const clauses = unique(bounds.map(({ cap }) => cap.label)).map((label) => {
    const own = bounds.filter((bound) => bound.cap.label === label);
    const limits = unique(own.map(limitOf)).map((limit) =>
      at(
        limit,
        own.filter((bound) => limitOf(bound) === limit),
      ),
    );
    return `${label} is ${limits.join(", or ")}`;
  });
  return clauses.join("; ");
}

function at(limit: string, bounds: Bound[]): string {
  const places = bounds.map(whereOf);
  return places.some(Boolean) ? `${limit} in ${listing(unique(places), "or")}` : limit;
}

function advice(bounds: Bound[], restriction: Restriction, situation: Situation): string {
  const names = bounds.flatMap(({ undecided }) => undecided);
  if (lacksCount(restriction, situation)) names.unshift(restriction.per);
  const asked = unique(names).flatMap((name) => situation.plan.inputs.get(name) ?? []);
  const wanted = asked.map(({ label, name }) => `${label} (${name}=)`);
  return wanted.length ? `To apply it, give ${listing(wanted, "and")}.` : "It may not hold here.";
}

function nameUnprinted(bounds: Bound[], situation: Situation): void {
  const places = bounds.map(whereOf);
  const text = `The chart gives no limit for ${listing(unique(places), "or")}.`;
  addOnce(situation.reminders, { text, rule: present(bounds[0]).cap.rule });
}
