// Walk a path: `clear,woods+stream,slope:2`. Commas part its steps; `+` joins what one holds.

import { type Fraction, parseNumber, ZERO } from "../core/fraction";
import { present, unique } from "../core/lists";
import type { Facts, Mover, Terrain, WalkPath } from "../core/plan";
import { granted } from "../core/refusal";
import { find } from "../core/scale";
import { applies } from "../core/scope";
import { listing } from "../core/words";
import { forbid } from "./before_roll";
import { asNumber } from "./inputs";
import { type Conditions, type Feature, legOf, pathRefusal } from "./leg";
import { record, type Situation, type Values, workedHit } from "./situation";

/** How far a unit has got. `halt` is why it ends before the path does. */
type Journey = { spent: Fraction; halt: string; used: Feature[] };

export function walkPath(step: WalkPath, situation: Situation): void {
  const { values } = situation;
  const column = find(step.units, present(values.get(step.units.name)?.[0])).position;
  const mover = present(step.movers.get(column));
  const texts = filled(present(values.get("path")).map(String));
  if (!texts.length) throw pathRefusal("Name a terrain for each hex.", "missing-input");
  const path = texts.map((text) => featuresOf(text, step, mover));
  const [given] = values.get("allowance") ?? [];
  const allowance = given ? asNumber("allowance", given) : mover.allowance;
  const journey = walk(path, step, situation);

  const terrains = journey.used.map(({ terrain }) => terrain);
  const notes = unique(terrains.flatMap(({ hit }) => hit.notes));
  situation.hit = workedHit(journey.halt || balance(journey.spent, allowance), notes);
  situation.spots = journey.used.map(({ row }) => ({ row, column }));
  const inferred = terrains.filter(({ hit }) => hit.standing === "inferred");
  if (inferred.length) {
    situation.remarks.push(`inferred: ${listing(unique(inferred.map(({ name }) => name)), "and")}`);
  }

  const facts = factsWith(path.flat(), step, situation);
  situation.reminders.push(...step.reminders.filter(({ scope }) => applies(scope, facts)));
  for (const row of unique(path.flat().map((feature) => feature.row))) {
    situation.reminders.push(...granted(step.prose[row]));
  }
}

function filled(texts: string[]): string[] {
  return texts.map((text) => text.trim()).filter(Boolean);
}

function featuresOf(text: string, step: WalkPath, mover: Mover): Feature[] {
  const parts = filled(text.split("+"));
  if (!parts.length) throw pathRefusal("Name a terrain for each hex.");
  return parts.map((part) => {
    const [typed = "", count] = part.split(/:(.*)/);
    const times = count === undefined ? null : readCount(typed, count);
    const row = find(step.terrains, typed).position;
    return { typed, times, row, terrain: granted(mover.terrains[row]) };
  });
}

function readCount(name: string, text: string): number {
  const count = parseNumber(text);
  if (!count?.isWhole || count.sign < 1) {
    throw pathRefusal(`The count of ${name} must be 1 or more.`, "too-small");
  }
  return count.decimal;
}

function factsWith(features: Feature[], step: WalkPath, situation: Situation): Facts {
  const names = features.map(({ row }) => present(step.terrains.titles[row]));
  return new Map(situation.facts).set("path", names);
}

function walk(path: Feature[][], step: WalkPath, situation: Situation): Journey {
  const journey: Journey = { spent: ZERO, halt: "", used: [] };
  const conditions = conditionsOf(situation.values);
  const { rule } = situation.plan;
  let leftBehind: Feature[] = [];
  for (const [index, features] of path.entries()) {
    const count = index + 1;
    for (const each of step.forbidden) forbid(each, factsWith(features, step, situation));
    const leg = legOf([...features, ...leftBehind], conditions);
    leftBehind = features.filter(({ terrain }) => terrain.leaving).map(leaving);
    journey.used.push(...leg.used);
    if (leg.groundless) situation.remarks.push(`step ${count} names no ground, so none is counted`);

    if (!leg.cost) {
      record(situation, leg.working, rule);
      const verdict = leg.prohibited ? "Prohibited" : "Unknown";
      journey.halt = `${verdict} at step ${count}: ${leg.working}`;
      break;
    }
    journey.spent = journey.spent.plus(leg.cost);
    record(situation, `${leg.working}; total ${journey.spent}`, rule);
    if (count < path.length && leg.used.some(({ terrain }) => terrain.stop)) {
      journey.halt = `Must stop after step ${count}, having spent ${journey.spent} MP`;
      break;
    }
  }
  return journey;
}

function conditionsOf(values: Values): Conditions {
  const [road] = values.get("road") ?? [];
  return { byRoad: road ? road === "yes" : null, night: values.get("night")?.[0] === "yes" };
}

/** A terrain that is paid for again by the next step. */
function leaving(feature: Feature): Feature {
  const renamed = (terrain: Terrain) => ({ ...terrain, name: `leaving ${terrain.name}` });
  const terrain = renamed(feature.terrain);
  if (terrain.off_road?.kind === "Terrain") terrain.off_road = renamed(terrain.off_road);
  return { ...feature, terrain };
}

/** Such as `7 MP of 8, 1 left`. */
function balance(spent: Fraction, allowance: Fraction | null): string {
  if (!allowance) return `${spent} MP`;
  const spare = allowance.minus(spent);
  return `${spent} MP of ${allowance}, ${spare.size} ${spare.sign < 0 ? "too many" : "left"}`;
}
