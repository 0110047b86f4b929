// What each act of the player makes of a fight. A roll is used once: whatever comes before it
// cannot change without taking it back.

import type { Given } from "../interpreter/situation";
import { type Fight, MAIN, PINNED, pairsOf } from "./address";
import {
  NO_ENTRY,
  ROLL,
  SKIPPED,
  THROWN,
  withFirstPartOnly,
  withoutNames,
  withTexts,
} from "./entries";
import { type Form, stepOf } from "./forms";
import type { Chain, Stage } from "./stages";

/** The roll, and all that is entered because of it. */
function namesOfRoll({ controls }: Form): string[] {
  const outcomes = controls.filter(({ place }) => place === "after-roll");
  return [ROLL, THROWN, SKIPPED, ...outcomes.map(({ name }) => name)];
}

export function withoutRoll(form: Form, given: Given): Given {
  return withoutNames(given, namesOfRoll(form));
}

export function wasRolled({ own }: Stage): boolean {
  return own.has(ROLL) || own.has(SKIPPED);
}

export function withEntry(fight: Fight, key: string, entry: Given): Fight {
  if (key === MAIN) return { ...fight, main: entry, unread: [] };
  const later = new Map(fight.later);
  if (entry.size) later.set(key, pairsOf(entry));
  else later.delete(key);
  return { ...fight, later };
}

function withSteps(fight: Fight, isKept: (key: string) => boolean): Fight {
  const later = [...fight.later].filter(([key]) => key === PINNED || isKept(key));
  return { ...fight, later: new Map(later) };
}

/** Forget whatever was entered because of this stage's roll. */
function withoutSequel(fight: Fight, chain: Chain, stage: Stage): Fight {
  if (stage.key !== MAIN && !stage.isFirstRoll) {
    return withSteps(fight, (key) => !key.startsWith(`${stage.key}.`));
  }
  const isOfFirstRoll = (key: string) =>
    chain.stages.some((each) => each.isFirstRoll && each.key === key);
  const main = withoutRoll(fight.form, fight.main);
  return withSteps({ ...fight, main }, isOfFirstRoll);
}

/** The stages whose rolls are taken back if this one's inputs change. */
export function rolledSince(chain: Chain, stage: Stage): Stage[] {
  const own = stage.key === MAIN ? [...chain.stages, chain.setup] : [stage];
  return own.filter(wasRolled);
}

export function withInputs(fight: Fight, chain: Chain, stage: Stage, entry: Given): Fight {
  if (!rolledSince(chain, stage).length) return withEntry(fight, stage.key, entry);
  let earlier = withoutSequel(fight, chain, stage);
  if (stage.key === MAIN) earlier = withSteps(earlier, () => false);
  return withEntry(earlier, stage.key, withoutRoll(stage.form, entry));
}

/** The inputs as they are now, with the rolls that were made before they were corrected. */
export function withRollsOf(before: Fight, rolled: Stage, corrected: Given): Fight {
  const names = namesOfRoll(rolled.form);
  const roll = [...rolled.own].filter(([name]) => names.includes(name));
  return withEntry(before, rolled.key, new Map([...corrected, ...roll]));
}

/** `roll` holds the roll, and the dice that were thrown for it; or else the mark of a skip. */
export function withRoll(fight: Fight, chain: Chain, stage: Stage, roll: Given): Fight {
  if (!wasRolled(stage)) return withEntry(fight, stage.key, new Map([...stage.own, ...roll]));
  const entry = new Map([...withoutRoll(stage.form, stage.own), ...roll]);
  return withEntry(withoutSequel(fight, chain, stage), stage.key, entry);
}

/** The battle and the house rules are the same all game. */
function lastsAllGame({ plan }: Form, name: string): boolean {
  return name === "battle" || plan.vocabulary.house_rules.includes(name);
}

function keeping(fight: Fight, isKept: (name: string) => boolean): Fight {
  const main = new Map([...fight.main].filter(([name]) => isKept(name)));
  return { form: fight.form, main, later: new Map(), unread: [] };
}

export function startedOver(fight: Fight): Fight {
  return keeping(fight, (name) => lastsAllGame(fight.form, name));
}

/** Who attacks is likely to stay. The target, its terrain and the like are not, and would mislead. */
export function nextFight(fight: Fight): Fight {
  const { form } = fight;
  const { inputs, dice } = form.plan;
  if (stepOf(form.plan, "WalkPath"))
    return withEntry(fight, MAIN, withTexts(fight.main, "path", []));
  if (!dice) return startedOver(fight);

  const next = keeping(fight, (name) => lastsAllGame(form, name) || !!inputs.get(name)?.required);
  return { ...next, main: withFirstPartOnly(form, next.main) };
}

export function withPin(fight: Fight, pinned: Given = NO_ENTRY): Fight {
  return withEntry(fight, PINNED, withoutRoll(fight.form, pinned));
}
