// What a chart's page carries: the details of its cells, and its forms.

import { deserialize } from "../core/data";
import type { Hit } from "../core/plan";
import type { PlayForms } from "../play/forms";
import { one } from "./dom";

export type PictureCrop = { address: string; width: number; height: number };

export type ScanLine = { place: string; text: string; crop: PictureCrop | null };

/** From where to where a cell stands on a line. */
export type Span = [start: number, end: number];

export type CellDetails = {
  hit: Hit;
  origin: { words: string; lines: ScanLine[]; spans: (Span | null)[] };
  chance: { words: string };
};

export type ChartDetails = { rows: string[]; columns: string[]; cells: CellDetails[][] };

export function readPageData(): { details: ChartDetails; play: PlayForms } {
  return deserialize(one("#data").textContent);
}
