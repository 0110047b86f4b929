// A procedure's form: what each control does, and running the plan after any change.

import { Fraction, parseNumber, ZERO } from "../core/fraction";
import { present } from "../core/lists";
import type { Face, Plan } from "../core/plan";
import { attempt, Refused } from "../core/refusal";
import { listing } from "../core/words";
import { odds } from "../interpreter/odds";
import { needsTarget } from "../interpreter/pool";
import { isPool, resolve, settle } from "../interpreter/run";
import { readAddress, writeAddress } from "./address";
import { showAnswer, showAside, showRefusal } from "./answer";
import {
  allControls,
  controlsNamed,
  fill,
  formElement,
  keepBlankPart,
  partCount,
  readForm,
  setPartCount,
} from "./controls";
import { all, one } from "./dom";
import { editPath } from "./path_keys";
import { chooseBattle } from "./settings";

const ARROW_STEPS = new Map([
  ["ArrowUp", 1],
  ["ArrowDown", -1],
]);

export function startForm(plan: Plan): void {
  const form = formElement();
  keepBlankPart();
  form.oninput = () => changed(plan);
  form.onsubmit = (event) => event.preventDefault();
  form.onkeydown = (event) => {
    const box = event.target as HTMLInputElement;
    const step = ARROW_STEPS.get(event.key);
    if (!step || !box.matches(".stepper input")) return;
    event.preventDefault();
    nudge(plan, box, step);
    changed(plan);
  };
  one("#resolve").onclick = ({ target }) => {
    if (target instanceof HTMLButtonElement) press(plan, target);
  };

  const unread = readAddress(plan);
  tidy(plan);
  if (unread.length) {
    const cause = `This link has ${listing(unread, "and")}, which the form cannot take.`;
    showRefusal(`${cause} Change any field to go on.`);
  } else {
    answer(plan);
  }
}

function press(plan: Plan, button: HTMLButtonElement): void {
  if (button.id === "throw") {
    throwDice(plan);
    return;
  }
  const { step, parts, edit } = button.dataset;
  if (step) nudge(plan, one("input", present(button.parentElement)), Number(step));
  if (parts) setPartCount(partCount() + Number(parts));
  if (edit) {
    const box = one<HTMLTextAreaElement>("[name=path]");
    box.value = editPath(box.value, edit, button.value);
  }
  if (button.id === "clear") clear(plan);
  changed(plan);
}

function nudge(plan: Plan, box: HTMLInputElement, step: number): void {
  const { minimum, maximum } = present(plan.inputs.get(box.name));
  const value = (parseNumber(box.value) ?? ZERO).plus(new Fraction(step));
  if (maximum && value.compare(maximum) > 0) {
    box.value = String(maximum);
  } else if (minimum && value.compare(minimum) < 0) {
    // Stepping below the least empties the box, which is how a thumb takes a value back.
    box.value = step > 0 ? String(minimum) : "";
  } else {
    box.value = String(value);
  }
}

/** The battle stays, since it is the same all game. */
function clear(plan: Plan): void {
  const battle = readForm().get("battle");
  setPartCount(1);
  formElement().reset();
  if (battle) fill(plan, "battle", battle);
}

function throwDice(plan: Plan): void {
  const dice = attempt(() => diceToThrow(plan));
  if (dice instanceof Refused) {
    showProblem(dice);
    return;
  }
  const faces = dice.map((die) => present(die[Math.floor(Math.random() * die.length)]));
  const shown = faces.map((face) => face.shown);
  const total = faces.reduce((sum, { worth }) => sum + worth, 0);
  fill(plan, "roll", [isPool(plan) ? shown.join(" ") : String(total)]);
  changed(plan);
  showAside(`Threw ${shown.join(", ")}`);
}

/** How many are in a pool depends on the rest of the form. */
function diceToThrow(plan: Plan): Face[][] {
  if (!isPool(plan)) return present(plan.dice).dice;
  const settled = settle(plan, readForm());
  if (!settled.dice) throw needsTarget(settled);
  return settled.dice.dice;
}

function changed(plan: Plan): void {
  tidy(plan);
  answer(plan);
  one("#cell").hidden = true;
  writeAddress(plan);
}

/** Make the form's own parts agree with what has been chosen. */
function tidy(plan: Plan): void {
  const form = formElement();
  const given = readForm();
  const [battle] = given.get("battle") ?? [];
  if (battle) chooseBattle(battle);
  for (const select of all<HTMLSelectElement>("select", form)) {
    const isOfAnotherBattle = select.selectedOptions[0]?.disabled;
    if (isOfAnotherBattle) select.value = "";
  }
  for (const each of all(".operand", form)) each.hidden = given.has(plan.column_axis);
  for (const each of all("[data-parts='-1']", form)) each.hidden = partCount() < 2;
  for (const summary of all("summary b", form)) {
    const ticked = all(":checked", present(summary.closest("details")));
    summary.textContent = ticked.map((box) => box.parentElement?.textContent).join("; ");
  }
  for (const each of allControls()) each.removeAttribute("aria-invalid");
}

function answer(plan: Plan): void {
  const refusal = attempt(() => {
    const settled = settle(plan, readForm());
    showAnswer(resolve(settled), settled.dice && attempt(() => odds(settled)));
  });
  if (refusal instanceof Refused) showProblem(refusal);
}

function showProblem(refusal: Refused): void {
  showRefusal(refusal.message);
  for (const control of controlsNamed(refusal.input)) {
    control.setAttribute("aria-invalid", "true");
    control.closest("details")?.setAttribute("open", "");
  }
}
