// Light up cells of the chart, and keep them in view with their headings.

import type { Spot } from "../interpreter/situation";
import { all, one, optional } from "./dom";

const GAP = 6; // Between what is scrolled to and whatever would cover it, in pixels.
const MAX_SPARE_WIDTH = 100; // Past the end of a table. A wider column is prose, and may be cut.

export const table = one<HTMLTableElement>("table.chart");
const scroller = one(".scroller");
const headings = one("thead", table);
const moreColumns = one(".more-columns");
const corner = one(".corner", table);

export function cellAt({ row, column }: Spot): HTMLElement | null {
  return optional(`#r${row}c${column}`);
}

export function mark(spots: readonly Spot[]): void {
  for (const each of all(".lit, .crossed", table)) each.classList.remove("lit", "crossed");
  for (const { row, column } of spots) {
    const inRow = `[data-row="${row}"] > `;
    const inColumn = `[data-column="${column}"]`;
    for (const each of all(`${inRow}*, ${inColumn}`, table)) each.classList.add("crossed");
    for (const each of all(inRow + inColumn, table)) each.classList.add("lit");
  }
}

/** Only the table scrolls, and only sideways, so that a form stays under the player's thumb. */
export function light(spots: readonly Spot[]): void {
  mark(spots);
  const first = optional(".lit", table) ?? optional("td.crossed", table);
  if (first) scrollSideways(first);
}

export function scrollSideways(cell: HTMLElement): void {
  const box = cell.getBoundingClientRect();
  const left = corner.getBoundingClientRect().right;
  const { right } = scroller.getBoundingClientRect();
  if (box.left >= left - 1 && box.right <= right) return;
  // Columns come to rest against the labels, so any other place would be moved again.
  const room = right - left;
  const fitting = columnStarts().filter(
    (start) => start <= box.left + 1 && box.right - start <= room - GAP,
  );
  scroller.scrollLeft += Math.min(box.left, ...fitting) - left;
}

/** Where a cell is drawn, with the line for its other side if it has two. */
export function boxOf(cell: HTMLElement): DOMRect {
  const { left, top, width } = cell.getBoundingClientRect();
  const label = one(`#r${cell.parentElement?.dataset.row}`);
  return new DOMRect(left, top, width, label.getBoundingClientRect().bottom - top);
}

/** The foot of the site's header, where that stays in view. */
export function ceiling(): number {
  const header = optional(".md-header");
  return header && getComputedStyle(header).position === "sticky" ? header.offsetHeight : 0;
}

/** Scroll no further than shows a cell or a row's label between the headings and `floor`. */
export function scrollBetween(cell: HTMLElement, floor: number): void {
  function distance(top: number, bottom: number): number {
    const box = boxOf(cell);
    // A cell that is taller than the room shows its top.
    return Math.min(box.top - top, Math.max(box.bottom - bottom, 0));
  }

  const frame = scroller.getBoundingClientRect();
  const underHeadings = headings.offsetHeight + 1;
  scroller.scrollTop += distance(frame.top + underHeadings, frame.top + scroller.clientHeight);
  scrollBy(0, distance(ceiling() + underHeadings, floor - GAP));
  pinHeadings();
}

/** For a link: as much of the table as can be seen. */
export function scrollToTable(): void {
  scroller.scrollTo(0, 0);
  const { top, bottom } = scroller.getBoundingClientRect();
  if (top < ceiling() || bottom > innerHeight) scrollBy(0, top - ceiling());
  pinHeadings();
}

export function focusOn(cell: HTMLElement): void {
  optional("[tabindex]", table)?.removeAttribute("tabindex");
  cell.tabIndex = 0;
  cell.focus({ preventScroll: true });
}

/**
 * A table that fits scrolls with the page, and the browser keeps its headings in view. A wide one
 * scrolls in a frame, whose top may itself be scrolled away: the headings then keep below that.
 */
function pinHeadings(): void {
  const fits = scroller.classList.contains("fits");
  const frameTop = fits ? 0 : scroller.getBoundingClientRect().top + scroller.clientTop;
  headings.style.top = `${Math.max(ceiling() - frameTop, 0)}px`;
}

/** How wide the table would be, if scrolling to its end were to leave no narrow column cut. */
function reach(): number {
  const { left, width } = table.getBoundingClientRect();
  const room = scroller.clientWidth - corner.getBoundingClientRect().width;
  const starts = columnStarts().map((start) => start - left);
  const spare = Math.min(...starts.filter((start) => start >= width - room)) + room - width;
  return spare <= MAX_SPARE_WIDTH ? width + spare : 0;
}

function columnStarts(): number[] {
  return all("th[data-column]", headings).map((each) => each.getBoundingClientRect().left);
}

/** A table whose frame ends just where a column does would seem to have no more. */
function shadeEdge(): void {
  const beyond = table.getBoundingClientRect().right - scroller.getBoundingClientRect().right;
  moreColumns.hidden = beyond < 2;
  moreColumns.style.setProperty("--height", `${scroller.offsetHeight}px`);
}

/** The table has no size while another view is shown, and another once the phone is turned. */
export function measureTable(): void {
  if (!table.offsetWidth) return;
  const fits = table.offsetWidth <= scroller.clientWidth + 1;
  scroller.classList.toggle("fits", fits);
  const sizes = {
    "--labels": corner.getBoundingClientRect().width,
    "--first-label": one("#r0").getBoundingClientRect().width,
    "--frame": scroller.clientWidth,
  };
  scroller.style.setProperty("--reach", `${fits ? 0 : reach()}px`);
  for (const [name, size] of Object.entries(sizes)) table.style.setProperty(name, `${size}px`);
  // Columns come to rest clear of the pinned labels: half hidden, KR2 would read as R2.
  scroller.style.scrollPaddingLeft = `${sizes["--labels"]}px`;
  pinHeadings();
  shadeEdge();
}

export function startTable(): void {
  one("#r0c0").tabIndex = 0;
  // On the next frame, since measuring may change the size that is being watched.
  const watcher = new ResizeObserver(() => requestAnimationFrame(measureTable));
  for (const each of [scroller, table]) watcher.observe(each);
  scroller.addEventListener("scroll", shadeEdge, { passive: true });
  addEventListener("scroll", pinHeadings, { passive: true });
}
