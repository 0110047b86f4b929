// What the device keeps of a game: the last choices, and the log of fights.
//
// Storage may be refused, full or filled with something else. So whatever is read is checked, and
// whatever is written is also kept for as long as the page is open.

import { unique } from "../core/lists";
import { game, recall, remember } from "../page/settings";

const MAX_LAST_CHOICES = 4;
export const MAX_LOG_ENTRIES = 500;

export type LogEntry = {
  id: string;
  time: number;
  title: string;
  steps: string[];
  outcome: string[];
  address: string; // From the game's folder.
};

const unsaved = new Map<string, string>();

function readList(name: string): unknown[] {
  try {
    const found: unknown = JSON.parse(unsaved.get(name) ?? recall(`${game} ${name}`));
    return Array.isArray(found) ? found : [];
  } catch {
    return [];
  }
}

function writeList(name: string, items: unknown[]): void {
  const text = JSON.stringify(items);
  remember(`${game} ${name}`, text);
  if (recall(`${game} ${name}`) === text) unsaved.delete(name);
  else unsaved.set(name, text);
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

/** The latest is first. */
export function lastChoices(input: string): string[] {
  return readList(`last ${input}`).filter(isText);
}

export function noteChoice(input: string, value: string): void {
  writeList(`last ${input}`, unique([value, ...lastChoices(input)]).slice(0, MAX_LAST_CHOICES));
}

function isLogEntry(value: unknown): value is LogEntry {
  const { id, time, title, steps, outcome, address } = (value ?? {}) as Partial<LogEntry>;
  const areLines = [steps, outcome].every((lines) => Array.isArray(lines) && lines.every(isText));
  const isPage = isText(address) && /^[^:/]+\.html\?/.test(address);
  return areLines && isPage && isText(id) && isText(title) && typeof time === "number";
}

/** The oldest is first. */
export function readLog(): LogEntry[] {
  return readList("log").filter(isLogEntry);
}

export function writeLog(entries: LogEntry[]): void {
  writeList("log", entries.slice(-MAX_LOG_ENTRIES));
}

export function isLogSaved(): boolean {
  return !unsaved.has("log");
}

/** A fight that goes on, or is corrected, keeps its place and its time. */
export function logFight(entry: LogEntry): void {
  const entries = readLog();
  const earlier = entries.find(({ id }) => id === entry.id);
  if (earlier) Object.assign(earlier, entry, { time: earlier.time });
  else entries.push(entry);
  writeLog(entries);
}
