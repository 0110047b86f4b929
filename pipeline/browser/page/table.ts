// Light up cells of the chart, and keep them in view.

import type { Spot } from "../interpreter/situation";
import { all, one, optional } from "./dom";

export const table = one<HTMLTableElement>("table.chart");
const scroller = one(".scroller");
const corner = one(".corner", table);

export function cellAt({ row, column }: Spot): HTMLElement | null {
  return optional(`#r${row}c${column}`);
}

export function light(spots: readonly Spot[]): void {
  for (const each of all(".lit, .crossed", table)) each.classList.remove("lit", "crossed");
  for (const { row, column } of spots) {
    const inRow = `[data-row="${row}"] > `;
    const inColumn = `[data-column="${column}"]`;
    for (const each of all(`${inRow}*, ${inColumn}`, table)) each.classList.add("crossed");
    for (const each of all(inRow + inColumn, table)) each.classList.add("lit");
  }
  const first = optional(".lit", table) ?? optional("td.crossed", table);
  if (first) scrollSideways(first);
}

/** Only the table scrolls, so that a form stays under the player's thumb. */
function scrollSideways(cell: HTMLElement): void {
  const box = cell.getBoundingClientRect();
  const left = corner.getBoundingClientRect().right;
  const { right } = scroller.getBoundingClientRect();
  if (box.left >= left && box.right <= right) return;
  const margin = Math.max(right - left - box.width, 0) / 2;
  scroller.scrollLeft += box.left - left - margin;
}

export function focusOn(cell: HTMLElement): void {
  optional("[tabindex]", table)?.removeAttribute("tabindex");
  cell.tabIndex = 0;
  cell.focus({ preventScroll: true });
  for (const each of [cell, scroller, cell]) each.scrollIntoView({ block: "nearest" });
}

export function startTable(): void {
  one("#r0c0").tabIndex = 0;
  // Columns come to rest clear of the pinned labels: half hidden, KR2 would read as R2.
  scroller.style.scrollPadding = `${table.tHead?.offsetHeight}px 0 0 ${corner.offsetWidth}px`;
}
