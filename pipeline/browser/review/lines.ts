// Lines of a scan as text, with a cell's own stretch marked.

import { make } from "../page/dom";
import type { Spot } from "./data";

const MAX_SHOWN = 400; // Characters. A web page may be all on one line.

export function lineText(text: string, span?: [number, number] | null): HTMLElement {
  const letters = [...text]; // The server counts whole characters.
  const [start, end] = span ?? [0, 0];
  const first = letters.length > MAX_SHOWN ? Math.max(start - MAX_SHOWN / 2, 0) : 0;
  const last = Math.max(first + MAX_SHOWN, end);
  const part = (from: number, to: number) => letters.slice(from, to).join("");
  return make(
    "span",
    "line-text",
    first > 0 && "…",
    part(first, start),
    span && make("mark", "", part(start, end)),
    part(Math.max(end, first), last),
    last < letters.length && "…",
  );
}

export function lineNumber(spot: Spot): HTMLElement {
  return make("span", "line-number", String(spot.line));
}

export function isSameLine(one: Spot, other: Spot): boolean {
  return one.file === other.file && one.line === other.line;
}
