// The end of a fight: what to do on the map, the working, and on to the next.

import { unique } from "../../core/lists";
import type { Plan } from "../../core/plan";
import { listing } from "../../core/words";
import type { FollowUp } from "../../interpreter/situation";
import { type Child, make } from "../../page/dom";
import { addressOf } from "../address";
import { stepOf } from "../forms";
import {
  errandOf,
  notesForPlayer,
  type Order,
  ordersOf,
  outcomeLines,
  skipped,
  stepLines,
  stillToRoll,
  titleOf,
} from "../report";
import type { Session } from "../session";
import type { Stage } from "../stages";
import { capitalized, cited } from "../words";
import { button, element } from "./patch";
import { copyKey, shareKey, textToCopy } from "./share";

const MAX_LARGE_ORDER_LENGTH = 80;

function nextWords(plan: Plan): string {
  if (stepOf(plan, "WalkPath")) return "Next move";
  if (!plan.dice) return "Next";
  const measure = stepOf(plan, "FindColumn")?.measure?.kind;
  if (measure === "Sum") return "Next shot";
  return measure === "Difference" || measure === "Ratio" ? "Next fight" : "Next roll";
}

function orderLine({ source, words, tone, footnotes, cautions }: Order): HTMLElement {
  return make(
    "li",
    tone ? `order tone-${tone}` : "order",
    source && make("small", "", source),
    make("b", words.length > MAX_LARGE_ORDER_LENGTH ? "long" : "", words),
    ...footnotes.map((footnote) => make("p", "", footnote)),
    ...cautions.map((caution) => make("span", "caution", caution)),
  );
}

/** What follows an answer with no roll is a fight of its own, on its own page. */
function errandLine(session: Session, followUp: FollowUp): HTMLElement {
  const page = session.play.shortcuts.get(followUp.chart)?.address;
  if (!page) return make("li", "order errand", make("small", "", "Also"), errandOf(followUp));
  const href = `${page}?${new URLSearchParams(followUp.inputs)}#resolve`;
  return make("li", "onward", element("a", "pick", { href }, `${capitalized(followUp.title)} →`));
}

export function notesOf({ form, answer, settled }: Stage): string[] {
  const reminders = (answer ?? settled)?.reminders ?? [];
  return reminders.map((step) => cited(form.plan, step));
}

function lines(className: string, texts: string[]): Child {
  const items = unique(texts).map((text) => make("li", "", text));
  return items.length > 0 && make("ul", `lines ${className}`, ...items);
}

export function summaryCard(session: Session): HTMLElement {
  const { chain, fight } = session;
  const { plan } = fight.form;
  const url = () => new URL(addressOf(fight), location.href).href;
  const text = () => [plan.title, ...stepLines(chain), ...outcomeLines(chain), url()].join("\n");
  const toRoll = stillToRoll(chain);
  const notRolled = skipped(chain);
  const logKey = button(
    "pick",
    { disabled: session.isLogged, onclick: () => session.addToLog() },
    session.isLogged ? "In the log" : "Add to log",
  );
  const heading = toRoll.length ? "On the map, so far" : "On the map";
  return element(
    "section",
    "play-card summary",
    { id: "summary", "data-key": "summary" },
    Boolean(plan.dice) && make("h2", "", heading),
    make(
      "ul",
      "orders",
      ...(plan.dice ? ordersOf(chain).map(orderLine) : []),
      ...chain.unrolled.map((followUp) => errandLine(session, followUp)),
    ),
    notRolled.length > 0 && make("p", "detail", `Not rolled: ${listing(notRolled, "and")}.`),
    toRoll.length > 0 && make("p", "to-roll", `Still to roll: ${listing(toRoll, "and")}.`),
    lines("notes", chain.stages.filter(({ answer }) => answer).flatMap(notesOf)),
    button("next", { id: "next", onclick: () => session.next() }, nextWords(plan)),
    make(
      "div",
      "strip",
      shareKey(session, "link", plan.title, url()),
      copyKey(session, "text", "Copy as text", text),
      !plan.dice && logKey,
    ),
    textToCopy(session, "link", url),
    textToCopy(session, "text", text),
  );
}

export function chartNotesCard({ play }: Session): Child {
  const attributes = { id: "chart-notes", "data-key": "notes" };
  const heading = make("h2", "", "The chart's notes");
  return (
    play.notes.length > 0 &&
    element("section", "play-card", attributes, heading, lines("", play.notes))
  );
}

export function workingCard({ chain }: Session): Child {
  const stages = chain.stages.filter(({ settled }) => settled);
  const blocks = stages.flatMap((stage) => {
    const { working = [], hit } = stage.answer ?? stage.settled ?? {};
    if (!working.length || (stage.calledBy && !stage.answer)) return [];
    const steps = working.map((step) => make("li", "", cited(stage.form.plan, step)));
    const asides = (hit?.notes ?? []).filter((note) => !notesForPlayer(stage).includes(note));
    return [
      stage.calledBy && make("h3", "", titleOf(stage)),
      make("ol", "lines", ...steps),
      lines("", asides),
    ];
  });
  const attributes = { id: "working", "data-key": "working" };
  return (
    blocks.length > 0 &&
    element("section", "play-card", attributes, make("h2", "", "Working"), ...blocks)
  );
}
