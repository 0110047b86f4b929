// The cost of one step of a path, from the terrains that it holds.

import { Fraction, sum, ZERO } from "../core/fraction";
import { nameKey } from "../core/names";
import type { Terrain } from "../core/plan";
import { granted, Refused } from "../core/refusal";
import { listing } from "../core/words";

const ANY_GROUND = "hex"; // In a terrain's `negates`.

/** One terrain that a step names. It is paid `times` over: once for each hex of the step. */
export type Feature = {
  typed: string;
  times: number;
  levels: number | null;
  row: number;
  terrain: Terrain;
};

/** `byRoad` is null where each step's own terrains decide. */
export type Conditions = { byRoad: boolean | null; night: boolean };

export type Leg = {
  cost: Fraction | null; // Null, if it is prohibited or unknown.
  working: string;
  used: Feature[];
  prohibited?: boolean;
  groundless?: boolean; // It names only what is added to a hex's own cost.
};

/** What a bridge costs here, and the rows that it stands in for. */
type Bridging = { cost: Fraction; rows: number[] };

export function pathRefusal(cause: string, code = "incomplete-step"): Refused {
  return new Refused(cause, code, "path");
}

export function legOf(named: Feature[], conditions: Conditions): Leg {
  const byRoad = conditions.byRoad ?? named.some(({ terrain }) => terrain.road);
  const features = byRoad ? onRoad(named) : named.map(offRoad);

  const bridgings = new Map(features.map((each) => [each.row, bridging(each, features)]));
  const bridged = [...bridgings.values()].flatMap((each) => each?.rows ?? []);
  let used = features.filter((each) => !bridged.includes(each.row) && !isNegated(each, features));
  if (!used.length) used = features;
  const barred = used.find(({ terrain }) => terrain.prohibited)?.terrain;
  if (barred) {
    return { cost: null, working: `${barred.name} (${barred.hit.text})`, used, prohibited: true };
  }

  const paid = used.filter(({ terrain }) => !terrain.other_terrain);
  refuseTwoGrounds(paid);
  const entering: Fraction[] = [];
  const added: Fraction[] = [];
  const working: string[] = [];
  for (const each of paid) {
    const { name } = each.terrain;
    const cost = costOf(each, bridgings.get(each.row), byRoad, conditions.night);
    if (!cost) return { cost: null, working: each.terrain.unpriced, used };
    if (each.terrain.added) {
      added.push(cost);
      working.push(`${name} +${cost}`);
    } else {
      entering.push(cost);
      working.push(`${name} ${cost}`);
    }
  }
  if (!entering.length) refuseLoneOtherTerrain(used);

  const replaced = features.filter((each) => !used.includes(each));
  working.push(...replaced.map(({ terrain }) => `in place of ${terrain.name}`));
  if (entering.length > 1) working.push("the dearest terrain counts");
  const dearest = entering.sort((first, second) => second.compare(first))[0] ?? ZERO;
  const cost = dearest.plus(sum(added));
  return { cost, working: working.join(", "), used, groundless: !entering.length };
}

/** A terrain with a road cost of its own is paid in place of the road. */
function onRoad(features: Feature[]): Feature[] {
  const others = features.filter(({ terrain }) => !terrain.road);
  return others.some(({ terrain }) => terrain.costs.get("road_cost")?.sign) ? others : features;
}

function offRoad(feature: Feature): Feature {
  const instead = feature.terrain.off_road;
  return instead ? { ...feature, terrain: granted(instead) } : feature;
}

function bridging({ terrain }: Feature, features: Feature[]): Bridging | undefined {
  for (const { cost, rows } of terrain.crossings) {
    const crossed = features.filter((each) => rows.includes(each.terrain.name));
    if (crossed.length) return { cost, rows: crossed.map(({ row }) => row) };
  }
  if (terrain.crossings.length && !terrain.costs.get("cost")) {
    const options = terrain.crossings.flatMap(({ rows }) => rows.slice(0, 1));
    throw pathRefusal(`Add what the ${terrain.name} crosses: ${listing(options, "or")}.`);
  }
  return undefined;
}

/** Whether another terrain stands in for this one, as a road does for woods. */
export function isNegated(feature: Feature, features: Feature[]): boolean {
  const ownNames = [nameKey(feature.typed), nameKey(feature.terrain.name)];
  if (isGround(feature.terrain)) ownNames.push(ANY_GROUND);
  return features.some((other) => {
    const counts = !(other === feature || other.terrain.other_terrain || other.terrain.prohibited);
    return counts && other.terrain.negates.some((name) => ownNames.includes(name));
  });
}

function isGround(terrain: Terrain): boolean {
  return !(terrain.added || terrain.barrier || terrain.negates.length);
}

/** Woods and marsh together may well be a row of their own, which costs more than either. */
function refuseTwoGrounds(paid: Feature[]): void {
  const grounds = paid.filter(({ terrain }) => isGround(terrain)).map(({ typed }) => typed);
  if (grounds.length > 1) {
    throw pathRefusal(`A hex has one kind of ground, not ${listing(grounds, "and")}.`, "forbidden");
  }
}

function refuseLoneOtherTerrain(used: Feature[]): void {
  const lone = used.find(({ terrain }) => terrain.other_terrain);
  if (lone) {
    throw pathRefusal(`${lone.terrain.name} costs whatever else is in the hex. Add that too.`);
  }
}

function costOf(
  { terrain, times, levels, typed }: Feature,
  bridge: Bridging | undefined,
  byRoad: boolean,
  night: boolean,
): Fraction | null {
  let cost = bridge?.cost ?? terrain.costs.get("cost");
  if (night && terrain.costs.has("night_cost")) cost = terrain.costs.get("night_cost");
  if (byRoad && terrain.costs.has("road_cost")) cost = terrain.costs.get("road_cost");
  if (terrain.free_levels?.sign && levels === null) {
    throw pathRefusal(`${terrain.name} costs by the level: say how many, as in ${typed}:2.`);
  }
  if (!cost) return null;
  const charged = new Fraction(levels ?? 1).minus(terrain.free_levels ?? ZERO);
  return charged.sign > 0 ? cost.times(charged).times(new Fraction(times)) : ZERO;
}
