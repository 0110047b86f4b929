// The keys for what the dice show. Each carries its result, so the column is always under the thumb.

import { present } from "../../core/lists";
import type { Distribution, Hit } from "../../core/plan";
import { attempt, Refused } from "../../core/refusal";
import { afterRoll, isPool } from "../../interpreter/run";
import { type Child, make } from "../../page/dom";
import { withoutRoll } from "../edits";
import { firstText, ROLL } from "../entries";
import type { Session } from "../session";
import { facesEntered, type Stage, stageOf } from "../stages";
import { isUnsure } from "../words";
import { button, element } from "./patch";

const MAX_KEYS = 120; // Dice with more rolls than this are typed in.
// A longer result would have to be clipped, and then might mislead.
const MAX_RESULT_ON_KEY = 16;
const MAX_WORD_ON_KEY = 8;
const SLASH_THAT_MAY_WRAP = "/\u200b";

/** Whether the dice can be rolled: a roll that was refused can be tapped again. */
export function isReady({ settled }: Stage): boolean {
  return Boolean(settled?.dice);
}

/** The result for each roll, as it is before any check that it calls for. */
function resultsByRoll(stage: Stage): Map<number, Hit> {
  const hasOutcome = stage.form.controls.some(
    ({ name, place }) => place === "after-roll" && stage.given.has(name) && stage.given.has(ROLL),
  );
  const { settled } = hasOutcome
    ? stageOf(stage.form, withoutRoll(stage.form, stage.given))
    : stage;
  const results = new Map<number, Hit>();
  for (const roll of settled?.dice?.chances.keys() ?? []) {
    const answer = attempt(() => afterRoll(present(settled), roll));
    if (!(answer instanceof Refused) && answer.hit) results.set(roll, answer.hit);
  }
  return results;
}

function fitsOnKey(text: string): boolean {
  const words = text.split(" ");
  return text.length <= MAX_RESULT_ON_KEY && words.every(({ length }) => length <= MAX_WORD_ON_KEY);
}

/** A tap may bring new dice under the thumb, which the second half of a double tap would roll. */
function firstTapOnly(act: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    if (detail < 2) act();
  };
}

function throwKey(session: Session, stage: Stage): HTMLElement {
  const onclick = firstTapOnly(() => session.throwDice(stage));
  return button("throw", { onclick }, "Roll for me");
}

function rollKeys(session: Session, stage: Stage, dice: Distribution): HTMLElement[] {
  const results = resultsByRoll(stage);
  // What a chart gives for every roll that it does not list would only crowd the others.
  const onKey = (text: string) => (text === stage.form.otherwise ? "" : text);
  const doFit = [...results.values()].every(({ text }) => fitsOnKey(onKey(text)));
  return [...dice.chances.keys()].map((roll) => {
    const { text = "", standing = "" } = results.get(roll) ?? {};
    const doubt = isUnsure(standing) ? standing : "";
    const spoken = doubt ? `${text} (${doubt})` : text;
    const attributes = {
      name: ROLL,
      value: roll,
      "aria-pressed": stage.answer?.roll === roll,
      "aria-label": text ? `Roll ${roll}: ${spoken}` : `Roll ${roll}`,
      onclick: firstTapOnly(() => session.roll(stage, String(roll))),
    };
    const tone = stage.form.tones.get(text);
    const result = doFit && make("span", doubt, onKey(text).replaceAll(" / ", SLASH_THAT_MAY_WRAP));
    return button(
      tone ? `die tone-${tone}` : "die",
      attributes,
      make("b", "", String(roll), doubt && make("small", "", " ?")),
      result,
    );
  });
}

function rollBox(session: Session, stage: Stage): HTMLElement {
  return element("input", "roll-box", {
    name: ROLL,
    value: firstText(stage.given, ROLL),
    inputmode: "numeric",
    placeholder: "Your roll",
    "aria-label": "Your roll",
    onchange: ({ target }: Event) => session.roll(stage, (target as HTMLInputElement).value.trim()),
  });
}

/** The dice of a pool are tapped in one by one. */
function poolKeys(session: Session, stage: Stage, die: Distribution): Child[] {
  const faces = facesEntered(stage);
  const count = stage.settled?.dice?.dice.length ?? 0;
  const [firstDie = []] = stage.settled?.dice?.dice ?? [];
  const doesHit = (face: string) =>
    firstDie.some(({ shown, worth }) => worth && `${shown}` === face);
  const slots = Array.from({ length: count }, (_, at) => {
    const face = faces[at] ?? "";
    return make("li", doesHit(face) ? "face hit" : "face", face);
  });
  const keys = [...die.chances.keys()].map((face) => {
    const attributes = {
      name: ROLL,
      value: face,
      disabled: faces.length >= count,
      onclick: () => session.roll(stage, [...faces, face].join(" ")),
    };
    return button(
      "die",
      attributes,
      make("b", "", `${face}`),
      make("span", "", doesHit(`${face}`) && "hit"),
    );
  });
  const undo = {
    disabled: !faces.length,
    onclick: () => session.roll(stage, faces.slice(0, -1).join(" ")),
  };
  const undoKey = button("link", undo, "Undo");
  return [
    count > 0 &&
      make("div", "faces", element("ol", "", { "aria-label": "Your dice" }, ...slots), undoKey),
    keyGrid([...keys, throwKey(session, stage)]),
  ];
}

function keyGrid(keys: HTMLElement[]): HTMLElement {
  const across = keys.length <= 7 ? keys.length : 6;
  const attributes = {
    role: "group",
    "aria-label": "What the dice show",
    style: `--across:${across}`,
  };
  return element("div", "dice", attributes, ...keys);
}

export function diceKeys(session: Session, stage: Stage): Child[] {
  const { plan } = stage.form;
  if (!plan.dice) return [];
  if (isPool(plan)) return poolKeys(session, stage, plan.dice);
  const hasKeys = plan.dice.chances.size <= MAX_KEYS;
  const keys = hasKeys ? rollKeys(session, stage, plan.dice) : [rollBox(session, stage)];
  return [keyGrid([...keys, throwKey(session, stage)])];
}
