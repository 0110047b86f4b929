// The tray under a stage's inputs: what they come to, and the dice. It stays in view as they change.

import { present } from "../../core/lists";
import type { Plan } from "../../core/plan";
import { listing, signed } from "../../core/words";
import { needsTarget } from "../../interpreter/pool";
import { isPool } from "../../interpreter/run";
import type { Column, Situation } from "../../interpreter/situation";
import { type Child, make } from "../../page/dom";
import { MAIN } from "../address";
import { firstText, ROLL } from "../entries";
import { stepOf } from "../forms";
import { cautionsOf, meaningOf, thrownFaces } from "../report";
import type { Session } from "../session";
import { isSkipped, type Stage } from "../stages";
import { capitalized, inSentence, plain, uncapitalized } from "../words";
import { diceKeys, isReady } from "./dice";
import { fieldOf, type Panel } from "./field";
import { button, element } from "./patch";
import { pathSoFar, stepsWithoutGround } from "./path";

const MAX_MEANING_LENGTH = 80; // A longer one is left to the summary, just below.
const MAX_LARGE_RESULT_LENGTH = 14; // A longer one is a sentence, and is set as one.

/** "Column 9-13"; but "Rating 3" and "Union", where the player has named it outright. */
function columnWords(column: Column, plan: Plan): string {
  const { type, name, titles } = column.scale;
  const title = present(titles[column.position]).replaceAll(" | ", ": ");
  if (type === "names") return title;
  const isShifted = stepOf(plan, "ShiftColumn")?.terms.length;
  return `${plan.inputs.has(name) && !isShifted ? name : column.noun} ${title}`;
}

/** Such as "Column 9-13, roll +1". */
export function position({ column, target, modifier, hit, dice, plan }: Situation): string {
  if (hit) return hit.text;
  const words = [];
  if (column && column.scale.positions.length > 1) words.push(columnWords(column, plan));
  if (target) words.push(`needs ${target.text}`);
  if (modifier) words.push(`roll ${signed(modifier)}`);
  return capitalized(words.join(", ")) || `Roll ${(dice ?? plan.dice)?.name}`;
}

function request({ missing }: Stage): string {
  const names = missing.map(({ label }) => inSentence(label));
  return `Still to choose: ${listing(names, "and")}`;
}

/** With no row that fits, a list says what its chart says. That is an answer, and no fault. */
function refusalLine({ form, refusal, own }: Stage): HTMLElement {
  const isList = stepOf(form.plan, "FindRecords");
  if (isList && ["no-rows", "unknown-name"].includes(refusal?.code ?? "")) {
    return make("p", "verdict", make("b", "result long", form.otherwise || "Nothing fits"));
  }
  const isRequest =
    refusal?.code === "missing-input" || (!own.size && refusal?.code !== "bad-link");
  const words = plain(form.plan, refusal?.message ?? "");
  return make("p", isRequest ? "request" : "refusal", capitalized(words));
}

function answerLine(stage: Stage, isAtLeast: boolean): Child[] {
  const { hit, roll } = stage.answer ?? {};
  if (!hit) return [];
  const isList = stepOf(stage.form.plan, "FindRecords");
  const size = isList || hit.text.length > MAX_LARGE_RESULT_LENGTH ? "long" : "";
  const result = make("b", `result ${size} ${hit.standing}`, hit.text);
  const faces = thrownFaces(stage);
  const isWordy = Boolean(size) || hit.meaning.length > MAX_MEANING_LENGTH;
  const isInSummary = roll !== undefined && isWordy;
  const details = [];
  if (stage.settled?.dice && roll !== undefined) details.push(position(stage.settled));
  if (faces.length) details.push(`threw ${faces.join(", ")}`);
  return [
    make(
      "p",
      "verdict",
      isAtLeast && "At least ",
      result,
      " ",
      !isInSummary && make("span", "", meaningOf(hit)),
    ),
    details.length > 0 && make("p", "detail", details.join(" · ")),
  ];
}

function readout(stage: Stage, isAtLeast: boolean): Child[] {
  const { settled, refusal, answer, form } = stage;
  if (isSkipped(stage)) return [make("p", "request", "Not rolled")];
  if (refusal) return [refusalLine(stage)];
  if (answer) return answerLine(stage, isAtLeast);
  if (!settled) return [make("p", "request", request(stage))];
  const lacksTarget = isPool(form.plan) && !settled.dice;
  const style = lacksTarget ? "result" : "position";
  return [
    make("p", "verdict", make("b", style, position(settled))),
    lacksTarget && make("p", "request", needsTarget(settled).message),
  ];
}

function orderOfRolls({ chain }: Session, { form }: Stage): string {
  const table = position(present(chain.setup.settled));
  return `${form.plan.title} first, then ${uncapitalized(table)}`;
}

function keepKey(session: Session, stage: Stage): Child {
  const earlier = session.takenBack?.stage;
  const isOwn = earlier?.key === stage.key || (earlier?.key === MAIN && stage.isFirstRoll);
  if (!earlier || !isOwn || !isReady(stage)) return "";
  const roll = firstText(earlier.own, ROLL);
  const words = roll && !stage.isFirstRoll ? `Keep roll ${roll}` : "Keep the rolls";
  return button("keep link", { onclick: () => session.keepRolls() }, words);
}

/** `groundless` are the steps of a path that have still to be told their hex. */
export function readoutOf(
  { session, stage }: Pick<Panel, "session" | "stage">,
  groundless: number[] = [],
): HTMLElement {
  const cautions = cautionsOf(stage).map((words) => make("p", "caution", words));
  if (groundless.length) {
    const steps = listing(groundless.map(String), "and");
    cautions.unshift(make("p", "refusal", `Tap the hex that step ${steps} enters.`));
  }

  return element(
    "div",
    "readout",
    { id: stage.key === MAIN ? "answer" : undefined },
    stage.isFirstRoll && !stage.answer && make("p", "detail", orderOfRolls(session, stage)),
    ...readout(stage, groundless.length > 0),
    ...cautions,
  );
}

/** `figures` are the odds, and `actions` are keys to go beside them. */
export function tray(panel: Panel, figures: Child = "", actions: Child[] = []): HTMLElement {
  const { session, stage } = panel;
  const pathControl = stage.form.controls.find(({ style }) => style === "path");
  const path = pathControl && fieldOf(panel, pathControl);
  const words = readoutOf(panel, path && stage.answer ? stepsWithoutGround(path) : []);
  const keep = keepKey(session, stage);
  // Dice that cannot be rolled yet would only hide the inputs that they wait for.
  const hasDice = !isSkipped(stage) && isReady(stage);
  return make(
    "div",
    "tray",
    make("div", "tray-head", make("div", "tray-keys", ...(keep ? [keep] : actions)), words),
    hasDice && figures,
    path && pathSoFar(path),
    ...(hasDice ? diceKeys(session, stage) : []),
  );
}
