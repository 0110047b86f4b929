// Hand some text to the player, by whatever way the browser allows.

import type { Child } from "../../page/dom";
import type { Session } from "../session";
import { button, element } from "./patch";

const COPIED = "copied";
const SHOW_COPIED_MS = 2500;

async function copy(session: Session, id: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    session.setScratch(id, COPIED);
    setTimeout(() => session.setScratch(id, ""), SHOW_COPIED_MS);
  } catch {
    session.setScratch(id, text); // With no clipboard, it is shown to be copied by hand.
  }
}

export function copyKey(session: Session, id: string, label: string, text: () => string) {
  const words = session.scratch.get(id) === COPIED ? "Copied" : label;
  return button("pick", { "data-key": id, onclick: () => copy(session, id, text()) }, words);
}

/** A phone has its own sheet for sharing. Elsewhere the link is copied. */
export function shareKey(session: Session, id: string, title: string, url: string): HTMLElement {
  const isPhone = matchMedia("(pointer: coarse)").matches;
  if (!isPhone || !navigator.canShare?.({ url }))
    return copyKey(session, id, "Copy link", () => url);
  const onclick = () =>
    navigator.share({ title, url }).catch(({ name }) => {
      const wasCancelled = name === "AbortError";
      if (!wasCancelled) copy(session, id, url);
    });
  return button("pick", { "data-key": id, onclick }, "Share link");
}

/** Only while it is still what the key would copy. */
export function textToCopy(session: Session, id: string, text: () => string): Child {
  const held = session.scratch.get(id);
  if (!held || held === COPIED || held !== text()) return "";
  const attributes = {
    readonly: true,
    rows: 4,
    "data-key": held,
    "aria-label": "Text to copy",
    onclick: ({ target }: Event) => (target as HTMLTextAreaElement).select(),
  };
  return element("textarea", "to-copy", attributes, held);
}
