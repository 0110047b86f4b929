// The whole play screen, from the top: the inputs, each roll in the order of play, and the summary.

import { present } from "../../core/lists";
import { type Child, make } from "../../page/dom";
import { root } from "../../page/settings";
import { MAIN } from "../address";
import { stepOf } from "../forms";
import { enteredLine, titleOf } from "../report";
import type { Session } from "../session";
import { isDecided, isSkipped, outcomesAsked, type Stage, stagesInView } from "../stages";
import { capitalized } from "../words";
import { chip } from "./chips";
import { fieldOf, type Panel } from "./field";
import { battleButton, controlOf, inputsOf } from "./inputs";
import { figures, oddsCard, oddsKeys, type Prospects, prospects } from "./odds";
import { button, element } from "./patch";
import { changeKey, isShrunk, playedRow, recap } from "./played";
import { recordsCard } from "./records";
import { chartNotesCard, notesOf, summaryCard, workingCard } from "./summary";
import { tray } from "./tray";

function panelOf(session: Session, stage: Stage): Panel {
  return { session, stage, change: (entry) => session.changeInputs(stage, entry) };
}

function formTabs(session: Session): Child {
  const { forms } = session.play;
  const tabs = forms.map((form, index) => {
    const attributes = {
      "data-procedure": form.plan.name,
      onclick: () => session.chooseForm(index),
    };
    return chip(attributes, form === session.fight.form, form.plan.title);
  });
  return forms.length > 1 && make("div", "strip forms", ...tabs);
}

function setupHead(panel: Panel, opening: Stage): HTMLElement {
  const { session, stage } = panel;
  const reset = button("reset link", { id: "clear", onclick: () => session.startOver() }, "Reset");
  const title = make("h2", "", stage.form.heading);
  return make("div", "play-head", title, battleButton(panel), reset, changeKey(session, opening));
}

function titleWithRule(stage: Stage): Child[] {
  const rule = stage.calledBy?.rule;
  return [titleOf(stage), " ", rule && make("small", "tag", rule)];
}

function followUpHead({ session, stage }: Panel): Child[] {
  const { rule, note, missing } = present(stage.calledBy);
  const onclick = () => (isSkipped(stage) ? session.roll(stage, "") : session.skip(stage));
  const skip = button("skip link", { onclick }, isSkipped(stage) ? "Roll after all" : "Skip");
  const title = make("h2", "", ...titleWithRule(stage));
  const carried = enteredLine(stage.form, stage.carried);
  return [
    make("div", "play-head", title, skip, changeKey(session, stage)),
    note && make("p", "detail", `${capitalized(note)}.`),
    missing && make("p", "caution", `Rule ${rule} is not in the scans: see the rulebook.`),
    carried && make("p", "detail carried", carried),
  ];
}

/** Before the roll, since they may change the player's mind. After it, they are in the summary. */
function warnings(stage: Stage): Child {
  const items = stage.answer ? [] : notesOf(stage).map((note) => make("li", "", note));
  return items.length > 0 && make("ul", "lines notes", ...items);
}

/** A check that the page cannot roll: the player says how it went. */
function outcomeCard(session: Session, stage: Stage): Child {
  const panel: Panel = { session, stage, change: (entry) => session.giveOutcome(stage, entry) };
  const fields = outcomesAsked(stage).map((control) => fieldOf(panel, control));
  if (!fields.length) return "";
  return element(
    "section",
    "play-card unfolds",
    { "data-key": `outcome of ${stage.key}` },
    make("h2", "", "This result calls for a check"),
    make("p", "detail", "Make it as the rulebook says, and tap how it went."),
    make("div", "asks", ...fields.map(controlOf)),
  );
}

function stageCard(key: string, className: string, ...children: Child[]): HTMLElement {
  return element(
    "section",
    `play-card ${className}`,
    { "data-key": key, "data-stage": key },
    ...children,
  );
}

function laterCard(session: Session, stage: Stage): HTMLElement {
  const panel = panelOf(session, stage);
  if (stage.key === MAIN) {
    const hasMissed = session.chain.missed.length > 0;
    const title = hasMissed ? "The table, without what missed" : "The table";
    if (isShrunk(session, stage))
      return stageCard(MAIN, "unfolds shrunk", playedRow(session, stage, [title]));
    const head = make("div", "play-head", make("h2", "", title), changeKey(session, stage));
    return stageCard(MAIN, "unfolds", head, tray(panel));
  }
  if (isShrunk(session, stage)) {
    const row = playedRow(session, stage, titleWithRule(stage));
    return stageCard(stage.key, "unfolds shrunk", row, recap(stage));
  }
  const inputs = !isSkipped(stage) && inputsOf(panel);
  return stageCard(
    stage.key,
    "unfolds",
    ...followUpHead(panel),
    inputs,
    warnings(stage),
    tray(panel),
  );
}

function shortcuts({ play, fight }: Session): HTMLElement {
  const others = [...play.shortcuts].filter(([chart]) => chart !== fight.form.plan.chart);
  const links = others.map(([, { title, address }]) =>
    element("a", "pick", { href: address }, title),
  );
  const help = element("a", "pick", { href: `${root}manual/playing.html` }, "Help");
  return element("nav", "shortcuts picks", { "aria-label": "More to play" }, ...links, help);
}

/** What it needs is asked as the chart's own inputs, so that the odds count it. */
function firstRoll(setup: Panel, first: Panel): HTMLElement {
  const sources = [...(first.stage.askedAbove?.values() ?? [])];
  const controls = setup.stage.form.controls.filter(
    ({ name, place }) => sources.includes(name) && place === "more",
  );
  const fields = controls.map((control) => controlOf(fieldOf(setup, control)));
  return make(
    "div",
    "first-roll",
    ...followUpHead(first),
    make("div", "asks", ...fields),
    inputsOf(first),
  );
}

/** A first roll shares this card, so that the odds stay in view while the inputs change. */
function setupCard(session: Session, opening: Stage, odds?: Prospects): HTMLElement {
  const setup = panelOf(session, session.chain.setup);
  const panel = panelOf(session, opening);
  const attributes = { "data-key": "setup", "data-stage": opening.key };
  if (isShrunk(session, opening)) {
    const row = playedRow(session, opening, titleWithRule(opening));
    return element("section", "play-card setup shrunk", attributes, row, recap(setup.stage));
  }
  const liveOdds = opening.answer ? undefined : odds;
  return element(
    "section",
    "play-card setup",
    attributes,
    formTabs(session),
    setupHead(setup, opening),
    inputsOf(setup, [...(opening.askedAbove?.values() ?? [])]),
    warnings(setup.stage),
    opening.isFirstRoll && firstRoll(setup, panel),
    tray(panel, liveOdds && figures(liveOdds), liveOdds && oddsKeys(session, liveOdds)),
  );
}

export function screen(session: Session): Child[] {
  const { chain } = session;
  const { plan } = chain.setup.form;
  const [opening = chain.setup, ...later] = stagesInView(chain);
  const odds = plan.dice ? prospects(session) : undefined;
  const records = stepOf(plan, "FindRecords")?.records;
  return [
    setupCard(session, opening, odds),
    outcomeCard(session, opening),
    ...later.flatMap((stage) => [laterCard(session, stage), outcomeCard(session, stage)]),
    records && chain.setup.answer && recordsCard(records, chain.setup.answer),
    !records && isDecided(chain) && summaryCard(session),
    odds && oddsCard(session, odds),
    !records && workingCard(session),
    chartNotesCard(session),
    shortcuts(session),
  ];
}
