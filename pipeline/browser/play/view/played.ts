// A stage that has been rolled shrinks to a few lines, so that the whole fight fits on one screen.

import { present } from "../../core/lists";
import { type Child, make } from "../../page/dom";
import { wasRolled } from "../edits";
import { entered, titleOf } from "../report";
import type { Session } from "../session";
import { facesEntered, type Stage } from "../stages";
import { button, element } from "./patch";
import { readoutOf } from "./tray";

function isPlayed(stage: Stage): boolean {
  return wasRolled(stage) && Boolean(stage.answer);
}

export function isShrunk(session: Session, stage: Stage): boolean {
  return isPlayed(stage) && !session.reopened.has(stage.key);
}

export function changeKey(session: Session, stage: Stage): Child {
  if (!isPlayed(stage)) return "";
  const isOpen = !isShrunk(session, stage);
  const words = isOpen ? "Done" : "Change";
  const attributes = {
    "aria-expanded": isOpen,
    "aria-label": `${words}: ${titleOf(stage)}`,
    onclick: () => session.reopen(stage, !isOpen),
  };
  return button("change link", attributes, words);
}

/** What was entered, to be checked at a glance. What was carried is in an earlier stage's. */
export function recap({ form, own }: Stage): Child {
  const items = entered(form, own).map(([label, value]) =>
    make("li", "", `${label} `, make("b", "", value)),
  );
  return items.length > 0 && make("ul", "recap", ...items);
}

/** A pool's dice are too many for the face, so they have a line of their own. */
export function playedRow(session: Session, stage: Stage, title: Child[]): HTMLElement {
  const { roll, faces } = present(stage.answer);
  const label = { role: "img", "aria-label": `Rolled ${roll}` };
  return make(
    "div",
    "played",
    !faces && element("span", "rolled", label, String(roll)),
    make(
      "div",
      "played-words",
      make("h2", "", ...title),
      faces && make("p", "detail", `Dice: ${facesEntered(stage).join(" ")}`),
      readoutOf({ session, stage }),
    ),
    changeKey(session, stage),
  );
}
