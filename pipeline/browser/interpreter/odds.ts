// Exact odds, by resolving every roll that the dice can give.

import { type Fraction, ZERO } from "../core/fraction";
import { present } from "../core/lists";
import { needsTarget } from "./pool";
import { afterRoll } from "./run";
import type { Situation } from "./situation";

export type Chances = Map<string, Fraction>;

export type Odds = {
  results: Chances;
  followUps: Chances; // Of being called for, by title.
  byRoll: Map<number, string>;
};

/** Refused if any roll is: the odds of the others alone would mislead. */
export function odds(settled: Situation): Odds {
  const found: Odds = { results: new Map(), followUps: new Map(), byRoll: new Map() };
  if (!settled.dice) throw needsTarget(settled);
  for (const [roll, chance] of settled.dice.chances) {
    const outcome = afterRoll(settled, roll);
    const { text } = present(outcome.hit);
    found.byRoll.set(roll, text);
    add(found.results, text, chance);
    for (const { title } of outcome.followUps) add(found.followUps, title, chance);
  }
  return found;
}

function add(chances: Chances, name: string, chance: Fraction): void {
  chances.set(name, chance.plus(chances.get(name) ?? ZERO));
}
