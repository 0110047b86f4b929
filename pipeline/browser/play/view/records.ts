// The rows of a list that fit the player's choices, each as a card of its own.

import { present } from "../../core/lists";
import type { Hit, Records, Refusal } from "../../core/plan";
import type { Situation } from "../../interpreter/situation";
import { type Child, make } from "../../page/dom";
import { capitalized, isUnsure } from "../words";
import { element } from "./patch";

function entry(title: string, cell: Hit | Refusal | undefined): Child[] {
  if (cell?.kind !== "Hit" || !cell.text) return [];
  const doubt = isUnsure(cell.standing) && make("span", "doubt", cell.standing);
  return [make("dt", "", capitalized(title)), make("dd", "", cell.text, doubt)];
}

function record({ rows, columns, cells }: Records, row: number): HTMLElement {
  const title = present(rows.titles[row]).replace(/ #\d+$/, "");
  const entries = columns.titles.flatMap((name, column) => entry(name, cells[row]?.[column]));
  return make("li", "record", make("b", "", title), make("dl", "", ...entries));
}

export function recordsCard(records: Records, { spots, hit }: Situation): HTMLElement {
  const found = spots.map(({ row }) => record(records, present(row)));
  const notes = (hit?.notes ?? []).map((note) => make("li", "", note));
  return element(
    "section",
    "play-card",
    { id: "records", "data-key": "records" },
    make("ul", "records", ...found),
    make("ul", "lines", ...notes),
  );
}
