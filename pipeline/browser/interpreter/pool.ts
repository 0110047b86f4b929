// The steps of a roll against a target: one that succeeds or fails, or a pool of dice.

import { holds, MAX_POOL, pool } from "../core/dice";
import { Fraction } from "../core/fraction";
import { present } from "../core/lists";
import type { BuildPool, CountHits, EnterTarget, Landing, TakeTarget } from "../core/plan";
import { granted, Refused } from "../core/refusal";
import { find } from "../core/scale";
import { factsOf } from "../core/scope";
import { signed } from "../core/words";
import { announce, modifiedRoll } from "./after_roll";
import { naturalRoll } from "./inputs";
import { strengthOf } from "./measure";
import { isGiven, record, remark, type Situation, totalOf, workedHit } from "./situation";

export function takeTarget(step: TakeTarget, situation: Situation): void {
  const { rule } = situation.plan;
  const column = present(situation.column).position;
  let row: Landing = { position: present(step.rows.positions[0]), remarks: [] };
  if (step.input)
    row = find(step.rows, present(situation.values.get(step.input)?.[0]), situation.rules);
  const target = granted(step.targets[row.position]?.[column]);
  situation.target = target;
  situation.spots = [{ row: row.position, column }];
  record(situation, `${step.rows.titles[row.position]} needs ${target.text}`, rule);
  remark(situation, row.remarks, rule);
  if (target.success?.hit.standing === "inferred")
    remark(situation, ["the cell is inferred"], rule);
}

export function enterTarget({ input, printed, way }: EnterTarget, situation: Situation): void {
  const needed = isGiven(situation, input) ? totalOf(situation, input) : printed;
  if (!needed) return;
  const span = { low: null, high: null, strict_low: false, strict_high: false };
  if (way === "at-least") {
    situation.target = { text: `${needed} or more`, rolls: [{ ...span, low: needed }] };
  } else {
    situation.target = { text: `${needed} or less`, rolls: [{ ...span, high: needed }] };
  }
}

export function judgeRoll(situation: Situation): void {
  const { rolls, success, failure } = present(situation.target);
  announce(present(holds(rolls, modifiedRoll(situation)) ? success : failure), situation);
}

export function buildPool(step: BuildPool, situation: Situation): void {
  const { target, modifier, plan } = situation;
  const worked = strengthOf(step.dice, situation);
  if (!worked.isWhole) {
    throw new Refused(`The number of dice must be a whole number, not ${worked}.`, "not-whole");
  }
  const count = Math.max(worked.decimal, 0);
  if (count > MAX_POOL) {
    const cause = `That comes to ${count} dice, which is past the limit of ${MAX_POOL} in a pool.`;
    throw new Refused(cause, "too-large");
  }

  let text = count === 1 ? "1 die" : `${count} dice`;
  if (modifier) text += ` at ${signed(modifier)}`;
  if (target) text += `, needing ${target.text}`;
  record(situation, text, plan.rule);
  situation.hit = workedHit(text, []);
  situation.dice = null;
  if (target) {
    situation.dice = pool(present(plan.dice), count, (face) =>
      holds(target.rolls, face + modifier),
    );
  }
}

/** A pool's dice cannot be read without the number that they need. */
export function needsTarget({ plan }: Situation): Refused {
  const name = plan.steps.find((step) => step.kind === "EnterTarget")?.input ?? "";
  const label = plan.inputs.get(name)?.label.toLowerCase();
  return new Refused(`Fill in the ${label}.`, "missing-input", name);
}

/** What each die of a pool shows, as in `6 3 5`. */
export function readFaces(situation: Situation, text: string): number[] {
  if (!situation.dice) throw needsTarget(situation);
  const listed = text.match(/[^\s,]+/g) ?? [];
  const count = situation.dice.dice.length;
  if (listed.length !== count) {
    const cause = `The pool has ${count} dice: give what each one shows, not ${listed.length}.`;
    throw new Refused(cause, "not-a-roll", "roll");
  }
  return listed.map((face) => naturalRoll(present(situation.plan.dice), face));
}

export function countHits({ one, many }: CountHits, situation: Situation): void {
  const { roll, faces, modifier, dice } = situation;
  if (roll === undefined) return; // With no number to hit, the answer is the pool.
  const hit = workedHit(`${roll} ${roll === 1 ? one : many}`, []);
  const fields = Object.entries({ hits: roll, modifier, dice_count: present(dice).dice.length });
  const facts = factsOf(new Map(fields.map(([name, value]) => [name, [new Fraction(value)]])));
  situation.result = {
    kind: "Result",
    hit,
    facts,
    sides: new Map(),
    becomes: new Map(),
    row: null,
    fields: new Map([["hits", roll]]),
    unknown_fields: [],
  };
  situation.hit = hit;
  const line = faces?.length ? `roll ${faces.join(", ")}: ${hit.text}` : hit.text;
  record(situation, line, situation.plan.rule);
}
