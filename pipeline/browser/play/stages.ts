// Play a fight through as far as its rolls go, as a list of stages in the order of play.

import { present } from "../core/lists";
import type { CallFor } from "../core/plan";
import { attempt, Refused } from "../core/refusal";
import { listing } from "../core/words";
import { type FirstRoll, firstRolls, hasMissed, without } from "../interpreter/fight";
import type { FindPlan } from "../interpreter/outcomes";
import { afterRoll, isPool, resolve, settle } from "../interpreter/run";
import type { FollowUp, Given, Situation } from "../interpreter/situation";
import { type Fight, MAIN } from "./address";
import {
  firstText,
  missingControls,
  NO_ENTRY,
  ROLL,
  readEntry,
  SKIPPED,
  withoutNames,
} from "./entries";
import type { Control, Form, PlayForms } from "./forms";

const MAX_STAGES = 60; // A chart may call for itself, and an address may roll it without end.

/** One chart's part in a fight: its inputs, its roll and its answer. */
export type Stage = {
  key: string;
  form: Form;
  calledBy?: FollowUp;
  isFirstRoll: boolean;
  carried: Given; // From an earlier stage.
  own: Given;
  given: Given; // Both together.
  missing: Control[];
  refusal?: Refused;
  settled?: Situation; // Once it is ready for the dice.
  answer?: Situation;
  /** For an input that could not be carried, the values that it may have here. */
  narrowed?: ReadonlyMap<string, readonly string[]>;
  /** Its inputs that would be carried from the chart's own, by name, had those been given. */
  askedAbove?: ReadonlyMap<string, string>;
};

export type Chain = {
  setup: Stage; // The chart's own stage, as if no first roll had missed.
  stages: Stage[];
  main?: Stage; // Not there, if first rolls have spoiled the whole attack.
  missed: Stage[];
  unrolled: FollowUp[]; // What is called for, and is not played on this page.
};

export function isSkipped({ own }: Stage): boolean {
  return own.has(SKIPPED);
}

export function isPending(stage: Stage): boolean {
  return !stage.answer && !isSkipped(stage);
}

/** What each die of a pool shows, of those that have been entered. */
export function facesEntered({ given }: Stage): string[] {
  return firstText(given, ROLL).match(/[^\s,]+/g) ?? [];
}

export function planFinder(others: PlayForms["others"]): FindPlan {
  return ({ chart, inputs }) => {
    const form = others.get(chart);
    return form && { plan: form.plan, given: readEntry(form, inputs).given };
  };
}

export function stageOf(form: Form, own: Given, carried = NO_ENTRY, unread: string[] = []): Stage {
  const given = new Map([...own, ...carried]);
  const missing = missingControls(form, given);
  const stage: Stage = { key: MAIN, form, isFirstRoll: false, carried, own, given, missing };
  if (unread.length) {
    const cause = `This link has ${listing(unread, "and")}, which the form cannot take.`;
    return { ...stage, refusal: new Refused(`${cause} Change anything to go on.`, "bad-link") };
  }
  if (missing.length) return stage;
  const settled = attempt(() => settle(form.plan, given));
  if (settled instanceof Refused) return { ...stage, refusal: settled };
  return answered(stage, settled);
}

function answered(unanswered: Stage, settled: Situation): Stage {
  const stage: Stage = { ...unanswered, settled, answer: undefined, refusal: undefined };
  if (isSkipped(stage) || waitsForDice(stage, settled)) return stage;
  const isEmptyPool = settled.dice?.dice.length === 0;
  const answer = attempt(() => (isEmptyPool ? afterRoll(settled, 0) : resolve(settled)));
  return answer instanceof Refused ? { ...stage, refusal: answer } : { ...stage, answer };
}

function waitsForDice(stage: Stage, { plan, dice }: Situation): boolean {
  if (!isPool(plan)) return Boolean(dice) && !stage.given.has(ROLL);
  if (!dice) return !stage.given.has(ROLL); // It has still to be told the number to hit.
  return facesEntered(stage).length < dice.dice.length;
}

export function playThrough(fight: Fight, others: PlayForms["others"]): Chain {
  const setup = stageOf(fight.form, fight.main, NO_ENTRY, fight.unread);
  const chain: Chain = { setup, stages: [], missed: [], unrolled: [] };

  function call(followUp: FollowUp, caller: Stage, first?: FirstRoll): Stage | undefined {
    const form = fight.form.plan.dice ? others.get(followUp.chart) : undefined;
    if (!form || chain.stages.length >= MAX_STAGES) {
      chain.unrolled.push(followUp);
      return undefined;
    }
    const key = freeKey(followUp, caller.key, chain);
    const own = readEntry(form, fight.later.get(key) ?? []);
    const carried = readEntry(form, followUp.inputs).given;
    const played = stageOf(form, own.given, carried, own.unread);
    const stage: Stage = {
      ...played,
      key,
      calledBy: followUp,
      isFirstRoll: Boolean(first),
      narrowed: valuesInDoubt(followUp, caller),
      askedAbove: first && inputsBehind(first.step, fight.form),
    };
    chain.stages.push(stage);
    return stage;
  }

  function callEach(followUps: FollowUp[], caller: Stage): void {
    for (const followUp of followUps) {
      const stage = call(followUp, caller);
      if (stage?.answer) callEach(stage.answer.followUps, stage);
    }
  }

  const firsts = setup.settled?.dice ? firstRolls(setup.settled) : [];
  const spoiled: FirstRoll["part"][] = [];
  for (const first of firsts) {
    const stage = call(first.followUp, setup, first);
    if (stage?.answer?.result && hasMissed(first, stage.answer)) {
      spoiled.push(first.part);
      chain.missed.push(stage);
    }
  }

  chain.main = spoiled.length ? afterMisses(setup, spoiled) : setup;
  if (!chain.main) return chain;
  chain.stages.push(chain.main);
  const isFirst = ({ chart }: FollowUp) => firsts.some(({ step }) => step.chart === chart);
  callEach(chain.main.answer?.followUps.filter((each) => !isFirst(each)) ?? [], chain.main);
  const asked = outcomesAsked(chain.main);
  chain.unrolled = chain.unrolled.filter((each) => !isSettledBy(asked, each, present(chain.main)));
  return chain;
}

/** The name that a template such as `{fire}` stands for, if it is nothing else. */
function onlySlot(template: string): string {
  return template.match(/^\{([^{}]+)\}$/)?.[1] ?? "";
}

/** Fire of two kinds carries neither to the check that it causes. But it is one of those two. */
function valuesInDoubt(
  { chart }: FollowUp,
  { form, answer }: Stage,
): Map<string, readonly string[]> {
  const steps = form.plan.after_roll.filter((step) => step.kind === "CallFor");
  const carries = steps.filter((step) => step.chart === chart).flatMap(({ carry }) => [...carry]);
  return new Map(
    carries.map(([name, template]) => [name, answer?.facts.get(onlySlot(template)) ?? []]),
  );
}

function inputsBehind({ carry }: CallFor, { plan }: Form): Map<string, string> {
  const sources = [...carry].map(([name, template]) => [name, onlySlot(template)] as const);
  return new Map(sources.filter(([, source]) => plan.inputs.get(source)?.required === false));
}

/** The checks that this stage's result calls for and the page cannot roll, answered or not. */
export function outcomesAsked(stage: Stage): Control[] {
  const { form, given, answer } = stage;
  const outcomes = form.controls.filter(({ place }) => place === "after-roll");
  if (!outcomes.length || !answer) return [];
  const names = outcomes.map(({ name }) => name);
  const printed = stageOf(form, withoutNames(given, names)).answer?.result;
  const replacements = form.plan.after_roll
    .filter((step) => step.kind === "Substitute")
    .filter(({ number }) => printed?.becomes.has(number));
  return outcomes.filter(({ name }) => replacements.some(({ scope }) => scope.only.has(name)));
}

/** Whether answering these checks does away with the follow-up, so that it is one of them. */
function isSettledBy(
  checks: Control[],
  { title }: FollowUp,
  { form, given, answer }: Stage,
): boolean {
  if (!checks.length || !answer?.followUps.some((each) => each.title === title)) return false;
  const answers = checks.map(({ name, options }) => [name, [present(options[0]).value]] as const);
  const then = stageOf(form, new Map([...answers, ...given])).answer;
  return !then?.followUps.some((each) => each.title === title);
}

function afterMisses(setup: Stage, spoiled: FirstRoll["part"][]): Stage | undefined {
  const rest = attempt(() => without(spoiled, present(setup.settled)));
  if (rest instanceof Refused) {
    return { ...setup, settled: undefined, answer: undefined, refusal: rest };
  }
  return rest ? answered(setup, rest) : undefined;
}

/** A follow-up goes by its title, so that a roll is never taken for that of another check. */
function freeKey({ title }: FollowUp, parent: string, { stages }: Chain): string {
  const words = title
    .toLowerCase()
    .replace(/'s\b/g, "")
    .match(/[\p{L}\p{N}]+/gu) ?? ["next"];
  const stem = parent ? `${parent}.${words.join("-")}` : words.join("-");
  let key = stem;
  for (let copy = 2; stages.some((stage) => stage.key === key); copy++) key = `${stem}-${copy}`;
  return key;
}

/** Those that have been played, and the one that is next. */
export function stagesInView({ stages }: Chain): Stage[] {
  const next = stages.find(isPending);
  return stages.filter((stage) => stage === next || !isPending(stage));
}

/** Whether there is something to do on the map. */
export function isDecided({ main, stages }: Chain): boolean {
  return main ? Boolean(main.answer) : !stages.some(isPending);
}
