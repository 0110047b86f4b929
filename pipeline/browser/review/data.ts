// What the server says of a game. It mirrors `playaid.review.view`.

/** Sent back as it came, with whatever the editor has typed. */
export type Change = { do: string } & Record<string, unknown>;

/** Left, top, right and bottom, in a picture's pixels. */
export type Box = [number, number, number, number];

export interface Area {
  picture: string;
  size: [number, number];
  box: Box;
}

/** A place in a scan, and in the picture that the scan was read from. */
export interface Spot {
  file: string;
  line: number;
  area: Area | null;
  span?: [number, number] | null; // In characters of the line.
  text?: string; // Of the whole line.
}

export interface Line extends Spot {
  text: string;
  isTabbed: boolean;
  isInTable: boolean;
  isCited: boolean;
}

export interface Cell {
  text: string;
  name: string;
  standing: string;
  spots: Spot[];
}

export interface Field {
  name: string;
  label: string;
  value: string;
  kind: "text" | "prose" | "number" | "list" | "flag" | "choice";
  options: [string, string][];
  onlyIf: string[]; // A field's name, and the answers for which this is asked too.
}

export interface Piece {
  id: string;
  group: string;
  summary: string;
  fields: Field[];
  change: Change;
  removal: Change | null;
  isNew: boolean;
  isAssumed: boolean;
  spots: Spot[];
}

export interface Chart {
  name: string;
  title: string;
  labelColumns: number;
  rows: Cell[][];
  pieces: Piece[];
  lines: Line[];
}

export interface Reading {
  change: Change;
  present: string;
  candidates: string[];
  isLine: boolean;
  isTabbed: boolean;
}

export type Position = [row: number, column: number];

export interface Question {
  key: string;
  weight: "layout" | "doubt" | "fault" | "inference" | "meaning" | "assumption";
  chart: string;
  where: string;
  why: string;
  at: Position | null;
  spots: Spot[];
  reading: Reading | null;
  pieces: Piece[];
  actions: { label: string; change: Change }[];
  file: string;
}

export interface Sheet {
  file: string;
  page: number;
  title: string;
}

export interface State {
  version: string;
  title: string;
  about: Piece | null;
  charts: { name: string; title: string; left: number }[];
  dropped: string[];
  sheets: Sheet[];
  errors: number;
  warnings: number;
  questions: Question[];
  canUndo: boolean;
  chart: Chart | null;
}
