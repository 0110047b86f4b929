// Walk a path: `clear,woods+stream,slope:2`. Commas part its steps; `+` joins what one holds.

import { type Fraction, ZERO } from "../core/fraction";
import { present, unique } from "../core/lists";
import { caseless, nameKey } from "../core/names";
import type { Facts, FormationChange, Mover, Terrain, WalkPath } from "../core/plan";
import { granted } from "../core/refusal";
import { find } from "../core/scale";
import { applies } from "../core/scope";
import { listing } from "../core/words";
import { forbid } from "./before_roll";
import { featureAt, filled, readHexes } from "./hexes";
import { type Conditions, type Feature, legOf, pathRefusal } from "./leg";
import { isGiven, record, type Situation, totalOf, type Values, workedHit } from "./situation";

/** How far a unit has got. `halt` is why it ends before the path does. */
type Journey = {
  column: number; // Its formation now.
  spent: Fraction;
  halt: string;
  leftBehind: Feature[]; // What the next hex pays for again.
  used: Feature[];
};

type PathStep = { text: string; number: number; isLast: boolean };

export function walkPath(step: WalkPath, situation: Situation): void {
  const { values } = situation;
  const unit = String(values.get(step.units.name)?.[0]);
  const column = find(step.units, unit).position;
  const mover = present(step.movers.get(column));
  situation.facts.set("called", caseless(unit).match(/[\p{L}\p{N}]+/gu) ?? []);
  const texts = filled(present(values.get("path")).map(String));
  if (!texts.length) throw pathRefusal("Name a terrain for each hex.", "missing-input");
  // Every name is read before any is paid for, so that a halt hides no slip further on.
  const named = texts.map((text) => namesIn(text, step, mover));

  const journey: Journey = { column, spent: ZERO, halt: "", leftBehind: [], used: [] };
  for (const [index, text] of texts.entries()) {
    const facts = factsWith(present(named[index]).titles, situation);
    for (const rule of step.forbidden) forbid(rule, facts);
    const at = { text, number: index + 1, isLast: index === texts.length - 1 };
    takeStep(at, journey, step, situation);
    if (journey.halt) break;
  }
  conclude(journey, mover, situation);

  const facts = factsWith(
    named.flatMap(({ titles }) => titles),
    situation,
  );
  situation.reminders.push(...step.reminders.filter(({ scope }) => applies(scope, facts)));
  for (const row of unique(named.flatMap(({ rows }) => rows))) {
    situation.reminders.push(...granted(step.prose[row]));
  }
}

function namesIn(text: string, step: WalkPath, mover: Mover) {
  const change = step.changes.get(nameKey(text));
  if (change) return { titles: [change.name], rows: [] };
  const rows = readHexes(text, step, mover).features.map(({ row }) => row);
  return { titles: rows.map((row) => granted(mover.terrains[row]).name), rows };
}

function factsWith(titles: string[], situation: Situation): Facts {
  return new Map(situation.facts).set("path", titles);
}

function takeStep(at: PathStep, journey: Journey, step: WalkPath, situation: Situation): void {
  const change = step.changes.get(nameKey(at.text));
  if (change?.first && at.number > 1) {
    throw pathRefusal(`${change.name} can only begin a move.`, "forbidden");
  }
  const mustStop = change
    ? changeFormation(change, journey, step, situation) && !at.isLast
    : enterHexes(at, journey, step, situation);
  if (mustStop)
    journey.halt = `Must stop after step ${at.number}, having spent ${journey.spent} MP`;
}

/** Gives whether the unit can go no further. */
function changeFormation(
  { name, rule, transitions, stop }: FormationChange,
  journey: Journey,
  step: WalkPath,
  situation: Situation,
): boolean {
  const transition = transitions.get(journey.column);
  if (!transition) {
    const unitOf = (column: number) => present(step.movers.get(column)).name;
    const others = listing([...transitions.keys()].map(unitOf), "or");
    const cause = `${name} is a change from ${others}, and this unit is ${unitOf(journey.column)}.`;
    throw pathRefusal(rule ? `${cause} (${rule})` : cause, "forbidden");
  }
  journey.column = transition.becomes;
  journey.spent = journey.spent.plus(transition.cost);
  record(situation, `${name} ${transition.cost}; total ${journey.spent}`, rule);
  return stop;
}

/** Gives whether the unit has to stop short of the path's end. */
function enterHexes(at: PathStep, journey: Journey, step: WalkPath, situation: Situation): boolean {
  const mover = present(step.movers.get(journey.column));
  const conditions = conditionsOf(situation.values);
  const { features, length } = readHexes(at.text, step, mover);
  const firstHex = legOf([...features, ...journey.leftBehind], conditions);
  if (firstHex.groundless && step.ground !== null) {
    const ground = featureAt("", step.ground, mover);
    features.unshift(ground);
    situation.remarks.push(`step ${at.number} names no ground, so ${ground.terrain.name} is taken`);
  } else if (firstHex.groundless) {
    situation.remarks.push(`step ${at.number} names no ground, so none is counted`);
  }

  const stops = firstHex.used.some(({ terrain }) => terrain.stop);
  const entered = stops ? 1 : length;
  const left = features.filter(({ terrain }) => terrain.leaving).map(leaving);
  const paid = features.map((each) => ({ ...each, times: entered }));
  if (entered > 1) paid.push(...left.map((each) => ({ ...each, times: entered - 1 })));
  const leg = legOf([...paid, ...journey.leftBehind], conditions);
  journey.leftBehind = left;
  journey.used.push(...leg.used);
  situation.spots.push(...leg.used.map(({ row }) => ({ row, column: journey.column })));

  if (!leg.cost) {
    record(situation, leg.working, situation.plan.rule);
    const verdict = leg.prohibited ? "Prohibited" : "Unknown";
    journey.halt = `${verdict} at step ${at.number}: ${leg.working}`;
    return false;
  }
  journey.spent = journey.spent.plus(leg.cost);
  record(situation, `${leg.working}; total ${journey.spent}`, situation.plan.rule);
  return stops && (entered < length || !at.isLast);
}

function conclude(journey: Journey, mover: Mover, situation: Situation): void {
  const allowance = isGiven(situation, "allowance")
    ? totalOf(situation, "allowance")
    : mover.allowance;
  const terrains = journey.used.map(({ terrain }) => terrain);
  const notes = unique(terrains.flatMap(({ hit }) => hit.notes));
  const inferred = terrains.filter(({ hit }) => hit.standing === "inferred");
  const standing = inferred.length ? "inferred" : "transcribed";
  situation.hit = workedHit(journey.halt || balance(journey.spent, allowance), notes, standing);
  if (inferred.length) {
    situation.remarks.push(`inferred: ${listing(unique(inferred.map(({ name }) => name)), "and")}`);
  }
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
