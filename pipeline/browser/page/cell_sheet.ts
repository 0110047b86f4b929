// The sheet that tells of one cell, chosen by touch, keyboard or link.

import { present } from "../core/lists";
import type { ChartDetails, PictureCrop } from "./data";
import { make, one } from "./dom";
import { cellAt, focusOn, light, table } from "./table";

type CellPlace = { row: number; column: number };

const MAX_LARGE_TEXT_LENGTH = 24; // A longer text is prose, and is not set as a result is.

const MOVES = new Map<string, CellPlace>([
  ["ArrowUp", { row: -1, column: 0 }],
  ["ArrowDown", { row: 1, column: 0 }],
  ["ArrowLeft", { row: 0, column: -1 }],
  ["ArrowRight", { row: 0, column: 1 }],
  ["Enter", { row: 0, column: 0 }],
  [" ", { row: 0, column: 0 }],
]);

const sheet = one("#cell");
const link = one<HTMLAnchorElement>("a", sheet);

function placeOf(target: EventTarget | null): CellPlace | null {
  const cell = (target as Element).closest<HTMLElement>("td[data-column]");
  if (!cell) return null;
  return { row: Number(cell.parentElement?.dataset.row), column: Number(cell.dataset.column) };
}

function picture({ address, width, height }: PictureCrop): HTMLElement {
  const alt = "The print that this was read from";
  return Object.assign(make("img", "crop"), { src: address, width, height, alt });
}

function paragraphs(details: ChartDetails, { row, column }: CellPlace): HTMLElement[] {
  const { hit, origin, chance } = present(details.cells[row]?.[column]);
  const style = hit.text.length > MAX_LARGE_TEXT_LENGTH ? "" : "result";
  const notes = [...hit.notes, chance.words].filter(Boolean);
  return [
    make("p", "aside", `${details.rows[row]} · ${details.columns[column]}`),
    make("p", "", make("b", style, hit.text), " ", hit.meaning),
    ...notes.map((note) => make("p", "", note)),
    make("p", hit.standing, make("b", "", origin.words)),
    ...origin.lines.map(({ place, text, crop }) =>
      make("p", "scan", crop && picture(crop), make("b", "", place), " ", make("samp", "", text)),
    ),
  ];
}

function tell(details: ChartDetails, place: CellPlace): void {
  const cell = cellAt(place);
  if (!cell) return;
  sheet.firstElementChild?.replaceChildren(...paragraphs(details, place));
  link.href = `#${cell.id}`;
  link.text = "Copy link";
  sheet.hidden = false;
  history.replaceState(null, "", `#${cell.id}`);
  light([place]);
  focusOn(cell);
}

/** `#r3c6` is a cell, `#r3` a row and `#c6` a column. */
function followLink(details: ChartDetails): void {
  sheet.hidden = true;
  const [, row, column] = location.hash.match(/^#(?:r(\d+))?(?:c(\d+))?$/) ?? [];
  if (row && column) tell(details, { row: Number(row), column: Number(column) });
  else if (row) light([{ row: Number(row) }]);
  else if (column) light([{ column: Number(column) }]);
}

function close(): void {
  if (sheet.hidden) return;
  sheet.hidden = true;
  history.replaceState(null, "", location.pathname + location.search);
  one("[tabindex]", table).focus({ preventScroll: true });
}

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(link.href);
    link.text = "Copied";
  } catch {
    // With no clipboard, the address bar still has the link.
  }
}

export function startCellSheet(details: ChartDetails): void {
  table.onclick = ({ target }) => {
    const place = placeOf(target);
    if (place) tell(details, place);
  };
  table.onkeydown = (event) => {
    const move = MOVES.get(event.key);
    const start = placeOf(event.target);
    if (!move || !start || event.altKey || event.metaKey) return;
    event.preventDefault();
    tell(details, { row: start.row + move.row, column: start.column + move.column });
  };
  link.onclick = copyLink;
  one("button", sheet).onclick = close;
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close();
  });
  addEventListener("hashchange", () => followLink(details));
  addEventListener("load", () => followLink(details));
}
