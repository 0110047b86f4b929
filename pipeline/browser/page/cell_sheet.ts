// The sheet that tells of one cell, chosen by touch, keyboard or link.

import { present } from "../core/lists";
import type { ChartDetails, PictureCrop, ScanLine, Span } from "./data";
import { type Child, make, one, optional } from "./dom";
import { floorOverSheet, placeSheet, sheet } from "./sheet_place";
import {
  boxOf,
  cellAt,
  focusOn,
  mark,
  measureTable,
  scrollBetween,
  scrollSideways,
  scrollToTable,
  table,
} from "./table";

type CellPlace = { row: number; column: number };

const MAX_LARGE_TEXT_LENGTH = 24; // A longer text is prose, and is not set as a result is.
const MAX_CONTEXT_LENGTH = 100; // Of a scan's line, on each side of the cell.

const MOVES = new Map<string, CellPlace>([
  ["ArrowUp", { row: -1, column: 0 }],
  ["ArrowDown", { row: 1, column: 0 }],
  ["ArrowLeft", { row: 0, column: -1 }],
  ["ArrowRight", { row: 0, column: 1 }],
  ["Enter", { row: 0, column: 0 }],
  [" ", { row: 0, column: 0 }],
]);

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

/** The line with the cell marked on it. The span counts characters as Python does. */
function marked(text: string, span?: Span | null): Child[] {
  if (!span) return [text];
  const letters = [...text];
  const [start, end] = span;
  const from = Math.max(start - MAX_CONTEXT_LENGTH, 0);
  const to = end + MAX_CONTEXT_LENGTH;
  return [
    from > 0 && "… ",
    letters.slice(from, start).join(""),
    make("mark", "", letters.slice(start, end).join("")),
    letters.slice(end, to).join(""),
    to < letters.length && " …",
  ];
}

function scanLine({ place, text, crop }: ScanLine, span?: Span | null): HTMLElement {
  const line = make("samp", "", ...marked(text, span));
  return make("p", "scan", crop && picture(crop), make("b", "", place), " ", line);
}

function paragraphs(details: ChartDetails, { row, column }: CellPlace): HTMLElement[] {
  const { hit, origin, chance } = present(details.cells[row]?.[column]);
  const style = hit.text.length > MAX_LARGE_TEXT_LENGTH ? "" : "result";
  const notes = [...hit.notes, chance.words].filter(Boolean);
  const meaning = hit.meaning !== hit.text && hit.meaning;
  const standing = make("p", hit.standing, make("b", "", origin.words));
  // A warning must not be below the fold of a small sheet.
  const isUnsure = hit.standing === "inferred" || hit.standing === "unknown";
  const told = notes.map((note) => make("p", "", note));
  return [
    make("p", "aside", `${details.rows[row]} · ${details.columns[column]}`),
    make("p", "", make("b", style, hit.text), " ", meaning),
    ...(isUnsure ? [standing, ...told] : [...told, standing]),
    ...origin.lines.map((line, at) => scanLine(line, origin.spans[at])),
  ];
}

/** The state is the play screen's, which keeps its place in the log there. */
function setHash(hash: string): void {
  try {
    history.replaceState(history.state, "", location.pathname + location.search + hash);
  } catch {
    // Safari refuses after many changes in a few seconds, as from an arrow key held down.
  }
}

/** Nothing scrolls: a cell that was tapped stays under the finger. */
function tell(details: ChartDetails, place: CellPlace): void {
  const cell = cellAt(place);
  if (!cell) return;
  const told = one("div", sheet);
  told.replaceChildren(...paragraphs(details, place));
  link.href = `#${cell.id}`;
  link.text = "Copy link";
  placeSheet(boxOf(cell));
  sheet.hidden = false;
  told.scrollTop = 0;
  setHash(`#${cell.id}`);
  mark([place]);
  focusOn(cell);
}

function goTo(details: ChartDetails, place: CellPlace): void {
  const cell = cellAt(place);
  if (!cell) return;
  sheet.hidden = false; // The page is longer with it, so the last rows can come above it.
  scrollSideways(cell);
  scrollBetween(cell, floorOverSheet());
  tell(details, place);
}

/** `#r3c6` is a cell, `#r3` a row and `#c6` a column. */
function followLink(details: ChartDetails): void {
  sheet.hidden = true;
  const [, row, column] = location.hash.match(/^#(?:r(\d+))?(?:c(\d+))?$/) ?? [];
  const target = (row || column) && optional(location.hash);
  if (!target) return;
  measureTable();
  scrollToTable();
  if (row && column) {
    goTo(details, { row: Number(row), column: Number(column) });
  } else if (row) {
    mark([{ row: Number(row) }]);
    scrollBetween(target, floorOverSheet());
  } else {
    mark([{ column: Number(column) }]);
    scrollSideways(target);
  }
}

function close(): void {
  if (sheet.hidden) return;
  sheet.hidden = true;
  setHash(optional(".plays") ? "#table" : ""); // With no hash, such a page opens on its form.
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
    goTo(details, { row: start.row + move.row, column: start.column + move.column });
  };
  link.onclick = (event) => {
    event.preventDefault();
    copyLink();
  };
  one("button", sheet).onclick = close;
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close();
  });
  for (const event of ["hashchange", "load"]) {
    addEventListener(event, () => {
      followLink(details);
      // WebKit scrolls to a link's target only now, and leaves it under the headings.
      requestAnimationFrame(() => setTimeout(() => followLink(details)));
    });
  }
  // A phone that is turned has its cells elsewhere. Its bars come and go without a change of width.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (width !== innerWidth && !sheet.hidden) followLink(details);
    width = innerWidth;
  });
}
