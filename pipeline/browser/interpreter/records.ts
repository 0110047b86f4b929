// Resolve a chart of records, such as arrivals: choose the rows that fit every input.

import { present, unique } from "../core/lists";
import { matching, nameKey } from "../core/names";
import type { FindRecords, Hit, Records } from "../core/plan";
import { granted, Refused } from "../core/refusal";
import { find } from "../core/scale";
import { record, type Situation, type Values, workedHit } from "./situation";

export function findRecords({ records }: FindRecords, situation: Situation): void {
  const rows = fittingRows(records, situation.values);
  const notes = [];
  for (const row of rows) {
    const isOneColumn = records.columns.titles.length === 1;
    const hit = granted(isOneColumn ? records.cells[row]?.[0] : records.whole_rows[row]);
    const label = present(records.rows.titles[row]).replace(/ #\d+$/, "");
    record(situation, `${label}: ${inFull(hit)}`, situation.plan.rule);
    notes.push(...hit.notes);
  }
  situation.hit = workedHit(`${rows.length} found`, unique(notes));
  for (const name of situation.values.keys()) {
    if (name === records.rows.name) continue;
    situation.remarks.push(...granted(records.filters.get(name)).remarks);
  }
  situation.spots = rows.map((row) => ({ row }));
}

function fittingRows(records: Records, values: Values): number[] {
  if (!values.size) throw new Refused("Choose which rows you want.", "missing-input");
  let rows = records.rows.positions;
  for (const [name, [value]] of values) {
    const fitting = rowsWith(records, name, String(value));
    rows = rows.filter((row) => fitting.includes(row));
  }
  if (!rows.length) throw new Refused("No row fits all of those.", "no-rows");
  return rows;
}

function rowsWith(records: Records, name: string, text: string): number[] {
  const scale = records.rows;
  if (name !== scale.name)
    return granted(records.filters.get(name)).rows.get(recordKey(text)) ?? [];
  const found = scale.type === "names" ? matching(scale.names, text) : [find(scale, text).position];
  return found.flatMap((row) => present(records.namesakes[row]));
}

/** Hex 0006 is found by 6. */
function recordKey(text: string): string {
  return /^\d+$/.test(text) ? text.replace(/^0+/, "") : nameKey(text);
}

/** A record's text with its flags, and a word on it if it is not sure. */
function inFull({ text, flags, standing }: Hit): string {
  const line = [text, ...flags].join(", ");
  if (standing === "unknown") return `${line}  (the scan does not give this cell)`;
  if (standing === "inferred" && !text.includes("(inferred)")) return `${line}  (inferred)`;
  return line;
}
