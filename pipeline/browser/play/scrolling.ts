// Keep what the player needs next in view, and clear of the dice at the foot of the window.

import { all, one, optional } from "../page/dom";
import { ceiling } from "../page/table";

const GAP = 8; // Between the edge of the window and what is scrolled to, in pixels.
const MAX_SHARE_OF_TRAY = 0.42;

/** Show as much of the fight as fits, down to what has unfolded, but always the last roll. */
export function scrollPast(key: string): void {
  const card = all("[data-stage]").find(({ dataset }) => dataset.stage === key);
  const isDone = card?.matches(".shrunk, :has(.skip):not(:has(.asks))");
  const next =
    optional("#resolve > .unfolds:not(.shrunk):has(.asks, .dice)") ?? optional("#summary");
  if (!card || !isDone || !next) return;
  const toNextsFoot = next.getBoundingClientRect().bottom - innerHeight + GAP;
  const toRoll = card.getBoundingClientRect().top - ceiling() - GAP;
  scrollBy({ top: Math.min(toNextsFoot, toRoll), behavior: "instant" });
}

export function scrollToStart(): void {
  const screen = one("#resolve");
  if (screen.getBoundingClientRect().top < 0) screen.scrollIntoView();
}

/**
 * The dice stay at the foot of the window while the inputs scroll, unless they would take too much
 * of it. Whatever is scrolled to must then stop short of them.
 */
export function placeTrays(): void {
  for (const card of all("[data-stage]:not(.shrunk)")) {
    const tray = one(".tray", card);
    const stays = tray.offsetHeight <= innerHeight * MAX_SHARE_OF_TRAY;
    tray.classList.toggle("stays", stays);
    card.style.setProperty("--tray", `${stays ? tray.offsetHeight : 0}px`);
  }
  for (const legs of all(".legs")) {
    const current = optional("[aria-current=true]", legs);
    if (current) legs.scrollTop = current.offsetTop;
  }
}

/**
 * The chip that completes a form opens the dice. They push up the inputs that they would cover, or
 * a player could roll and never see the terrain. A stepper is left still, as it is tapped again.
 */
export function makeRoomForDice({ target }: Event): void {
  const chip = (target as Element).closest("button[name]");
  const card = chip?.closest<HTMLElement>("[data-stage]");
  if (!chip || !card || optional(".die", card)) return;
  const heightBefore = optional(".tray.stays", card)?.offsetHeight ?? 0;
  const roomAbove = chip.getBoundingClientRect().top - ceiling() - GAP;
  requestAnimationFrame(() => {
    const [tray, asks] = [optional(".tray.stays:has(.die)", card), optional(".asks", card)];
    if (!tray || !asks || tray.offsetLeft > asks.offsetLeft) return; // The dice may be at the side.
    const covered = asks.getBoundingClientRect().bottom - tray.getBoundingClientRect().top;
    const push = Math.min(tray.offsetHeight - heightBefore, covered, roomAbove);
    if (push > 0) scrollBy({ top: push, behavior: "instant" });
  });
}
