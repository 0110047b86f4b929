// The odds of a choice before its dice are rolled, of the table and of the whole fight.

import type { Fraction } from "../core/fraction";
import { unique } from "../core/lists";
import { attempt, Refused } from "../core/refusal";
import { type FightOdds, MISSED, withoutSide } from "../interpreter/endings";
import { wholeFight } from "../interpreter/fight";
import { type Chances, odds } from "../interpreter/odds";
import { everyRoll } from "../interpreter/outcomes";
import type { Situation } from "../interpreter/situation";
import type { PlayForms } from "./forms";
import { planFinder } from "./stages";
import { capitalized, fieldName, isUnsure, mean, percent } from "./words";

const MAX_HEADLINES = 4;
const MAX_LETTERS_OF_CODE = 2; // The number in `D2` may be called just `d`, which says nothing.
const MAX_HEADLINE_LENGTH = 24; // Longer results are sentences, and would crowd out the dice.

/** `unsure` has the standing of any cell that may come up and is not known for certain. */
export type Forecast = { results: Chances; fight: FightOdds | Refused; unsure: string[] };

/** One figure of the odds, such as the mean loss. */
export type Measure = {
  name: string;
  label: string;
  value: Fraction;
  shown: string;
  mayBeMore?: boolean; // Something that was not counted could add to it.
};

export function forecast(settled: Situation, others: PlayForms["others"]): Forecast | Refused {
  return attempt(() => {
    const standings = everyRoll(settled).answers.map(([{ hit }]) => hit?.standing ?? "");
    return {
      results: odds(settled).results,
      fight: attempt(() => wholeFight(settled, planFinder(others))),
      unsure: unique(standings.filter(isUnsure)),
    };
  });
}

function chanceOf(name: string, label: string, value: Fraction): Measure {
  return { name, label, value, shown: percent(value) };
}

function means({ fight }: Forecast): Measure[] {
  if (fight instanceof Refused) return [];
  return [...fight.expected].map(([name, value]) => ({
    name,
    label: `Mean ${fieldName(name)}`,
    value,
    shown: mean(value),
  }));
}

function flags({ fight }: Forecast): Measure[] {
  if (fight instanceof Refused) return [];
  return [...fight.chances].map(([name, chance]) => ({
    ...chanceOf(name, capitalized(fieldName(name)), chance),
    mayBeMore: fight.leftOut.size > 0 && name !== MISSED && chance.decimal < 1,
  }));
}

export function fightMeasures(found: Forecast): Measure[] {
  return [...means(found), ...flags(found)];
}

export function resultMeasures({ results }: Forecast): Measure[] {
  const likeliestFirst = [...results].sort(([, first], [, second]) => second.compare(first));
  return likeliestFirst.map(([text, chance]) => chanceOf(`result ${text}`, text, chance));
}

/**
 * The few figures that stay in view: the mean loss, or else the first mean; and the first chance
 * that the procedure lists. A chart that lists neither has its likeliest results instead.
 */
export function headlines(found: Forecast, listed: string[]): Measure[] {
  const named = (name: string | undefined, among: Measure[]) =>
    among.filter((measure) => withoutSide(measure.name) === name);
  const allMeans = means(found).map(({ name }) => withoutSide(name));
  const meanNames = allMeans.filter(({ length }) => length > MAX_LETTERS_OF_CODE);
  const chosen = [
    ...named(meanNames.find((name) => name.includes("loss")) ?? meanNames[0], means(found)),
    ...named(listed[0], flags(found)),
    ...named(MISSED, flags(found)),
  ];
  if (chosen.length) return chosen.slice(0, MAX_HEADLINES);
  const likeliest = resultMeasures(found).slice(0, MAX_HEADLINES);
  return likeliest.every(({ label }) => label.length <= MAX_HEADLINE_LENGTH) ? likeliest : [];
}
