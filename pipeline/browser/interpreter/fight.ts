// The odds of a whole fight: every way through its chain of rolls.
//
//     a first roll, which may spoil the attack -> the table's roll -> each follow-up, and theirs
//
// Whatever cannot be counted is named, with the chance that it comes up.

import { present } from "../core/lists";
import type { CallFor } from "../core/plan";
import { applies } from "../core/scope";
import { calls } from "./after_roll";
import {
  type Ending,
  type FightOdds,
  followedBy,
  inTurn,
  MISSED,
  NOTHING_YET,
  Reporter,
} from "./endings";
import { everyRoll, type FindPlan, FollowUps, type Rolls } from "./outcomes";
import { settle } from "./run";
import type { FollowUp, Situation } from "./situation";
import { certain, mixed, Tally } from "./tally";

const MAX_FOLLOW_UP_DEPTH = 4; // A chart may call for itself: "roll again".
const MAX_FIRST_ROLLS = 8; // Each doubles the work.
const MAX_FINAL_STATES = 5000;

/** `part` is the part of the sum that it may spoil. Null, for the whole attack. */
export type FirstRoll = { step: CallFor; part: number | null; followUp: FollowUp };

export function firstRolls(settled: Situation): FirstRoll[] {
  const steps = settled.plan.after_roll.filter((step) => step.kind === "CallFor");
  return steps
    .filter(({ misses }) => misses)
    .flatMap((step) =>
      calls(step, settled).map(([number, followUp]) => ({
        step,
        part: step.each ? number : null,
        followUp,
      })),
    );
}

export function hasMissed({ step }: FirstRoll, answer: Situation): boolean {
  return applies(present(step.misses), present(answer.result).facts);
}

/** The attack that the other parts of the sum make by themselves. Null, if none is left. */
export function without(spoiled: FirstRoll["part"][], settled: Situation): Situation | null {
  if (!spoiled.length) return settled;
  const kept = settled.parts.filter((_, number) => !spoiled.includes(number));
  if (spoiled.includes(null) || !kept.length) return null;
  const given = new Map(settled.given);
  for (const name of settled.plan.operands) {
    const own = kept.map((part) => String(part.given.get(name)));
    given.set(name, own);
  }
  return settle(settled.plan, given);
}

export function wholeFight(settled: Situation, findPlan: FindPlan): FightOdds {
  const chain = new ChainOfRolls(settled, new FollowUps(findPlan));
  return chain.reporter.fight(chain.fromFirstRoll(0, NOTHING_YET, []));
}

class ChainOfRolls {
  readonly reporter: Reporter;
  private readonly firsts: FirstRoll[];
  private readonly endings = new Map<string, Tally<Ending>>();

  constructor(
    private readonly settled: Situation,
    private readonly followUps: FollowUps,
  ) {
    this.reporter = new Reporter(settled.plan);
    this.firsts = firstRolls(settled);
  }

  /** The rest of the fight, where the earlier first rolls have spoiled these parts. */
  fromFirstRoll(number: number, soFar: Ending, spoiled: FirstRoll["part"][]): Tally<Ending> {
    const first = this.firsts[number];
    if (!first) {
      const attack = without(spoiled, this.settled);
      if (!attack) return certain(soFar);
      return this.after(everyRoll(attack), soFar, attack.plan.title, "", 0);
    }
    const fork = this.hitOrMiss(first);
    const branches = [...fork].map(([ending, ways]): [bigint, Tally<Ending>] => {
      const nowSpoiled = ending.flags.includes(MISSED) ? [...spoiled, first.part] : spoiled;
      return [ways, this.fromFirstRoll(number + 1, followedBy(soFar, ending), nowSpoiled)];
    });
    return mixed(fork.throws, branches);
  }

  private hitOrMiss(first: FirstRoll): Tally<Ending> {
    const { followUp } = first;
    const rolls = this.followUps.rolls(followUp);
    if (this.firsts.length > MAX_FIRST_ROLLS) {
      return uncounted(followUp, `there are more than ${MAX_FIRST_ROLLS} such rolls`);
    }
    if (!rolls.answers.length) return uncounted(followUp, rolls.whyNone);
    this.reporter.flags.add(MISSED);
    const miss: Ending = { ...NOTHING_YET, results: [[followUp.title, MISSED]], flags: [MISSED] };
    const hit: Ending = { ...NOTHING_YET, results: [[followUp.title, "on target"]] };
    const fork = new Tally<Ending>(rolls.throws);
    for (const [answer, ways] of rolls.answers) {
      fork.add(hasMissed(first, answer) ? miss : hit, ways);
    }
    return fork;
  }

  private after(rolls: Rolls, soFar: Ending, title: string, side: string, depth: number) {
    const branches = rolls.answers.map(([answer, ways]): [bigint, Tally<Ending>] => {
      const own = this.reporter.ending(present(answer.result), title, side, depth > 0);
      return [ways, this.withFollowUps(followedBy(soFar, own), answer, side, depth)];
    });
    return mixed(rolls.throws, branches);
  }

  private withFollowUps(ending: Ending, answer: Situation, side: string, depth: number) {
    let soFar = certain(ending);
    for (const called of answer.followUps) {
      if (!depth && this.firsts.some(({ step }) => step.chart === called.chart)) continue;
      const followUp = { ...called, side: called.side || side };
      let later = this.followUp(followUp, depth + 1);
      if (soFar.size * later.size > MAX_FINAL_STATES) {
        const most = MAX_FINAL_STATES.toLocaleString("en");
        later = uncounted(followUp, `there would be over ${most} endings`);
      }
      soFar = inTurn(soFar, later);
    }
    return soFar;
  }

  private followUp(followUp: FollowUp, depth: number): Tally<Ending> {
    const key = JSON.stringify([followUp, depth]);
    const endings = this.endings.get(key) ?? this.workThrough(followUp, depth);
    this.endings.set(key, endings);
    return endings;
  }

  private workThrough(followUp: FollowUp, depth: number): Tally<Ending> {
    if (depth > MAX_FOLLOW_UP_DEPTH) {
      return uncounted(followUp, `the chain is cut after ${MAX_FOLLOW_UP_DEPTH} follow-ups`);
    }
    const rolls = this.followUps.rolls(followUp);
    if (!rolls.answers.length) return uncounted(followUp, rolls.whyNone);
    return this.after(rolls, NOTHING_YET, followUp.title, followUp.side, depth);
  }
}

function uncounted({ title, rule }: FollowUp, why: string): Tally<Ending> {
  const name = rule ? `${title} (${rule})` : title;
  return certain({ ...NOTHING_YET, uncounted: [`${name}: ${why}`] });
}
