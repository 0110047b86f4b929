// Put the sheet that tells of a cell where it leaves that cell in view, so the table need not move.

import { one } from "./dom";
import { ceiling } from "./table";

const GAP = 8;
const MIN_HEIGHT = 170; // Shows the cell's place, its meaning and the buttons.
const MAX_SHARE_OF_HEIGHT = 0.45;
const MAX_WIDTH = 360;
const MIN_WIDTH = 200;

export const sheet = one("#cell");

/** A phone on its side has width to spare and no height. The styles have the same test. */
function isLow(): boolean {
  return matchMedia("(max-height: 500px) and (orientation: landscape)").matches;
}

/** How far down the window a cell may be, for the sheet to have its full size. */
export function floorOverSheet(): number {
  return isLow() ? innerHeight : innerHeight * (1 - MAX_SHARE_OF_HEIGHT) - GAP;
}

export function placeSheet(cell: DOMRect): void {
  if (isLow()) placeBeside(cell);
  else placeAboveOrBelow(cell);
}

function placeBeside({ left, right }: DOMRect): void {
  const [toLeft, toRight] = [left - GAP, innerWidth - right - GAP];
  const isRight = toRight >= Math.min(toLeft, MIN_WIDTH); // The rows' labels are on the left.
  const room = isRight ? toRight : toLeft;
  setPlace(isRight ? "right" : "left", Math.max(Math.min(room, MAX_WIDTH), MIN_WIDTH));
}

function placeAboveOrBelow({ top, bottom }: DOMRect): void {
  const [above, below] = [top - ceiling() - GAP, innerHeight - bottom - GAP];
  const isBelow = below >= Math.min(above, MIN_HEIGHT); // The columns' headings are above.
  const room = Math.min(isBelow ? below : above, innerHeight * MAX_SHARE_OF_HEIGHT);
  setPlace(isBelow ? "bottom" : "top", Math.max(room, MIN_HEIGHT));
}

function setPlace(edge: string, room: number): void {
  sheet.dataset.edge = edge;
  sheet.style.setProperty("--room", `${room}px`);
  sheet.style.setProperty("--ceiling", `${ceiling()}px`);
}
