// The game's fights, newest first, and the same as text for play by post.

import { type Child, make } from "../../page/dom";
import { isLogSaved, type LogEntry, readLog, writeLog } from "../memory";
import type { Session } from "../session";
import { button, element } from "./patch";
import { copyKey, textToCopy } from "./share";

const ENTRIES_AT_FIRST = 30;

function timeOf({ time }: LogEntry): string {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

function asText(entries: LogEntry[]): string {
  const blocks = entries.map((entry, index) => {
    const lines = [...entry.steps, ...entry.outcome.map((line) => `=> ${line}`)];
    const link = new URL(entry.address, location.href).href;
    return [`${index + 1}. ${entry.title} (${timeOf(entry)})`, ...lines, link].join("\n   ");
  });
  return blocks.join("\n\n");
}

function entryCard(session: Session, entry: LogEntry, number: number): HTMLElement {
  const onclick = () => {
    writeLog(readLog().filter(({ id }) => id !== entry.id));
    session.draw("stay");
  };
  const title = element("a", "", { href: entry.address }, `${number}. ${entry.title}`);
  const remove = button("link", { "aria-label": `Remove number ${number}`, onclick }, "Remove");
  return element(
    "li",
    "play-card entry-card",
    { "data-key": entry.id },
    make("div", "play-head", make("h3", "", title, make("small", "", timeOf(entry))), remove),
    make("ul", "outcome", ...entry.outcome.map((line) => make("li", "", line))),
    make("ul", "lines", ...entry.steps.map((line) => make("li", "", line))),
  );
}

/** It takes two taps, since it cannot be undone. */
function emptyKey(session: Session): HTMLElement {
  const isArmed = Boolean(session.scratch.get("empty the log"));
  const onclick = () => {
    if (isArmed) writeLog([]);
    session.setScratch("empty the log", isArmed ? "" : "armed");
  };
  return button("pick", { onclick }, isArmed ? "Tap again to empty it" : "Empty the log");
}

export function logView(session: Session): Child[] {
  const entries = readLog();
  const text = () => asText(readLog());
  const cards = entries.map((entry, index) => ({ entry, number: index + 1 })).reverse();
  const shown = session.scratch.get("whole log") ? cards : cards.slice(0, ENTRIES_AT_FIRST);
  const showAll = { onclick: () => session.setScratch("whole log", "yes") };
  let about = "This game's fights are kept on this device, and nowhere else.";
  if (!entries.length) about = "Nothing yet. Each fight that you roll in this game is kept here.";
  if (!isLogSaved())
    about = "This browser will not keep the log. Copy it before you leave the page.";
  return [
    make(
      "div",
      "play-card",
      make("h2", "", "Log"),
      make("p", "detail", about),
      entries.length > 0 &&
        make("div", "strip", copyKey(session, "log", "Copy as text", text), emptyKey(session)),
      textToCopy(session, "log", text),
    ),
    make("ul", "entries", ...shown.map(({ entry, number }) => entryCard(session, entry, number))),
    shown.length < cards.length && button("pick", showAll, "Show the earlier ones"),
  ];
}
