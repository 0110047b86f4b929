// A path, tapped in step by step: `Clear, Woods+Stream, Slope:2`.

import { nameKey } from "../../core/names";
import type { Terrain, WalkPath } from "../../core/plan";
import { attempt, Refused } from "../../core/refusal";
import { find } from "../../core/scale";
import { signed } from "../../core/words";
import { make } from "../../page/dom";
import { firstText } from "../entries";
import { stepOf } from "../forms";
import { isUnsure } from "../words";
import { badges, chipGrid } from "./chips";
import { type Field, labelled } from "./field";
import { button } from "./patch";

/** A hex begins a step. An extra, such as a hexside, is part of one. A change is one by itself. */
type KeyKind = "hex" | "extra" | "change";

const HEADINGS: Record<KeyKind, string> = {
  hex: "Tap each hex entered, in turn",
  extra: "Then whatever else is in it, or is crossed to enter it",
  change: "Change formation",
};

function walkOf({ stage }: Field): WalkPath {
  return stepOf(stage.form.plan, "WalkPath") as WalkPath;
}

/** As each kind of unit meets it; or as the chosen one does, with `unit`. */
function terrainsCalled(walk: WalkPath, name: string, unit = ""): Terrain[] {
  const found = attempt(() => {
    const row = walk.extras.get(nameKey(name)) ?? find(walk.terrains, name).position;
    const columns = unit ? [find(walk.units, unit).position] : [...walk.movers.keys()];
    return columns.map((column) => walk.movers.get(column)?.terrains[row]);
  });
  return found instanceof Refused ? [] : found.filter((each) => each?.kind === "Terrain");
}

/** Whether it leaves the hex's own terrain still to be named. */
function isExtra({ added, barrier, crossings, other_terrain }: Terrain): boolean {
  return added || barrier || other_terrain || crossings.length > 0;
}

/** What stands in for the ground is a hex, as a road is. What stands in for a river is not. */
function kindOf(walk: WalkPath, name: string): KeyKind {
  if (walk.changes.has(nameKey(name))) return "change";
  const terrains = terrainsCalled(walk, name);
  const replaced = terrains.flatMap(({ negates }) => negates);
  const isGround = (other: string) => !terrainsCalled(walk, other).some(isExtra);
  if (terrains.some(({ road }) => road) || replaced.some(isGround)) return "hex";
  return replaced.length || terrains.some(isExtra) ? "extra" : "hex";
}

function namesIn(step: string): string[] {
  return step.split("+").map((part) => part.replace(/:.*/, "").trim());
}

function unitOf(field: Field): string {
  return firstText(field.stage.given, walkOf(field).units.name);
}

function lacksHex(field: Field, step: string): boolean {
  const walk = walkOf(field);
  const isNoHex = (name: string) =>
    kindOf(walk, name) === "extra" || terrainsCalled(walk, name, unitOf(field)).every(isExtra);
  return namesIn(step).every(isNoHex);
}

/** The step that the keys add to or follow: the last, unless the player has tapped another. */
function currentStep({ session, id, texts }: Field): number {
  const tapped = Number.parseInt(session.scratch.get(`${id} step`) ?? "", 10);
  return tapped < texts.length ? tapped : texts.length - 1;
}

function isJoining({ session, id }: Field): boolean {
  return Boolean(session.scratch.get(`${id} join`));
}

function setSteps(field: Field, steps: string[], current: number): void {
  field.session.scratch.delete(`${field.id} join`);
  field.session.scratch.set(`${field.id} step`, current < steps.length - 1 ? String(current) : "");
  field.set(steps);
}

function joinsStep(field: Field, step: string, name: string): boolean {
  const walk = walkOf(field);
  const kind = kindOf(walk, name);
  if (kind === "change" || kindOf(walk, step) === "change") return false;
  if (namesIn(step).includes(name)) return false;
  return isJoining(field) || kind === "extra" || lacksHex(field, step);
}

function addKey(field: Field, name: string): void {
  const steps = [...field.texts];
  const at = currentStep(field);
  const step = steps[at];
  const costsByLevel = terrainsCalled(walkOf(field), name).some((each) => each.free_levels?.sign);
  const added = costsByLevel ? `${name}:1` : name;
  if (step !== undefined && joinsStep(field, step, name)) {
    steps[at] = `${step}+${added}`;
    setSteps(field, steps, at);
  } else {
    steps.splice(at + 1, 0, added);
    setSteps(field, steps, at + 1);
  }
}

/** `Slope` becomes `Slope:2`: two levels, or on any other terrain two hexes. */
function countOneMore(field: Field): void {
  const at = currentStep(field);
  const oneMore = (step: string) =>
    step.replace(/(?::(\d+))?$/, (_, count = 1) => `:${Number(count) + 1}`);
  const steps = field.texts.map((step, index) => (index === at ? oneMore(step) : step));
  setSteps(field, steps, at);
}

function undo(field: Field): void {
  const steps = [...field.texts];
  const at = currentStep(field);
  const shorter = (steps[at] ?? "").replace(/(^|\+)[^+]*$/, "");
  if (shorter) steps[at] = shorter;
  else steps.splice(at, 1);
  setSteps(field, steps, shorter ? at : Math.max(at - 1, 0));
}

/** Nothing, where a road, levels or a change of formation may have made it untrue. */
function costWords(field: Field, { costs, added, prohibited, free_levels }: Terrain): string {
  const hasChanged = field.texts.some((step) => kindOf(walkOf(field), step) === "change");
  const atNight = firstText(field.stage.given, "night") === "yes" && costs.has("night_cost");
  if (hasChanged || free_levels?.sign || costs.has("road_cost")) return "";
  if (prohibited) return "no";
  const cost = costs.get(atNight ? "night_cost" : "cost");
  if (!cost?.sign) return "";
  return added ? signed(cost) : String(cost);
}

function terrainKey(field: Field, name: string): HTMLElement {
  const unit = unitOf(field);
  const [terrain] = unit ? terrainsCalled(walkOf(field), name, unit) : [];
  const standing = terrain?.hit.standing ?? "";
  const isOffRoad = terrain?.off_road && firstText(field.stage.given, "road") === "no";
  const words = terrain && !isOffRoad ? costWords(field, terrain) : "";
  const effect = { words, doubt: isUnsure(standing) ? standing : "", matters: true };
  const attributes = { name: field.control.name, value: name, onclick: () => addKey(field, name) };
  return button("pick", attributes, name, ...badges(effect));
}

export function pathField(field: Field): HTMLElement {
  const groups = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const own = field.options.filter(({ value }) => kindOf(walkOf(field), value) === kind);
    const names = own.map(({ value }) => value);
    const keys = chipGrid(names, ...names.map((name) => terrainKey(field, name)));
    return own.length ? [make("p", "ask-hint", heading), keys] : [];
  });
  return labelled(field, "", ...groups);
}

/** The steps whose ground has not been named, where the chart has none to take for it. */
export function stepsWithoutGround(field: Field): number[] {
  const walk = walkOf(field);
  const isOnlyAdded = (name: string) => terrainsCalled(walk, name).some(({ added }) => added);
  if (walk.ground !== null) return [];
  return field.texts.flatMap((step, index) =>
    namesIn(step).every(isOnlyAdded) ? [index + 1] : [],
  );
}

/** The path so far, and the keys that change it. They stay beside its cost. */
export function pathSoFar(field: Field): HTMLElement {
  const { session, id, texts } = field;
  const at = currentStep(field);
  const steps = texts.map((step, index) => {
    const attributes = {
      "aria-current": index === at,
      onclick: () => session.setScratch(`${id} step`, String(index)),
    };
    const words = step.replaceAll("+", " + ").replace(/:(\d+)/g, " ×$1");
    return button("leg", attributes, make("small", "", `${index + 1} `), words);
  });
  const isTerrain = at >= 0 && kindOf(walkOf(field), texts[at] ?? "") !== "change";
  const join = {
    disabled: !isTerrain,
    "aria-pressed": isJoining(field),
    onclick: () => session.setScratch(`${id} join`, isJoining(field) ? "" : "yes"),
  };
  return make(
    "div",
    "path",
    make("div", "legs", ...steps),
    make(
      "div",
      "strip",
      button("pick", join, "+ Same hex"),
      button("pick", { disabled: !isTerrain, onclick: () => countOneMore(field) }, "One more"),
      button("pick", { disabled: at < 0, onclick: () => undo(field) }, "Undo"),
    ),
  );
}
