// Read one step of a path, such as `road+woods:4`, as the terrains that it pays for.

import { parseNumber } from "../core/fraction";
import { nameKey } from "../core/names";
import type { Blend, Ingredient, Mover, WalkPath } from "../core/plan";
import { granted } from "../core/refusal";
import { find } from "../core/scale";
import { type Feature, isNegated, pathRefusal } from "./leg";

/** A run of hexes that are all alike. */
export type Hexes = { features: Feature[]; length: number };

export function filled(texts: string[]): string[] {
  return texts.map((text) => text.trim()).filter(Boolean);
}

/** A count is of levels, on a terrain that costs by the level. On any other it is of hexes. */
export function readHexes(text: string, step: WalkPath, mover: Mover): Hexes {
  const parts = filled(text.split("+"));
  if (!parts.length) throw pathRefusal("Name a terrain for each hex.");
  const counts = new Set<number>();
  let features = parts.map((part) => {
    const [name = "", typedCount] = part.split(/:(.*)/);
    const count = typedCount === undefined ? null : readCount(name, typedCount);
    const row = step.extras.get(nameKey(name)) ?? find(step.terrains, name).position;
    const feature = featureAt(name, row, mover);
    if (feature.terrain.free_levels) return { ...feature, levels: count };
    if (count) counts.add(count);
    return feature;
  });
  if (counts.size > 1) throw pathRefusal(`“${text}” has two counts of hexes. Give it one.`);
  for (const blend of step.blends) features = blended(features, blend, mover);
  return { features, length: Math.max(1, ...counts) };
}

export function featureAt(typed: string, row: number, mover: Mover): Feature {
  return { typed, times: 1, levels: null, row, terrain: granted(mover.terrains[row]) };
}

function readCount(name: string, text: string): number {
  const count = parseNumber(text);
  if (!count?.isWhole || count.sign < 1) {
    throw pathRefusal(`The count of ${name} must be 1 or more.`, "too-small");
  }
  return count.decimal;
}

/** Woods and rough are Wooded Rough. But a trail that cancels its woods leaves the rough. */
function blended(features: Feature[], blend: Blend, mover: Mover): Feature[] {
  const named = blend.ingredients.map((ingredient) => naming(ingredient, features));
  const wholes = features.filter(({ row }) => row === blend.row);
  if (!wholes.length && !named.every((own) => own.length)) return features;
  const others = features.filter((each) => !wholes.includes(each) && !named.flat().includes(each));
  const found = wholes[0] ?? featureAt("", blend.row, mover);
  const whole = { ...found, typed: found.typed || found.terrain.name };

  const apart = blend.ingredients.map(({ name, row }) => {
    const feature = featureAt(name, row, mover);
    return { ...feature, terrain: { ...feature.terrain, name } };
  });
  if (!isNegated(whole, others) && apart.some((each) => isNegated(each, others))) {
    return [...others, ...apart];
  }
  const isNamedOnce = others.length === features.length - 1;
  return isNamedOnce ? features : [...others, whole];
}

/** Two ingredients may share a row, as in "Woods, Rough". The typed name tells them apart. */
function naming({ name, row, shares_row }: Ingredient, features: Feature[]): Feature[] {
  const onItsRow = features.filter((each) => each.row === row);
  return onItsRow.filter(({ typed }) => !shares_row || nameKey(typed) === nameKey(name));
}
