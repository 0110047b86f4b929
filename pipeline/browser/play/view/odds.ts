// The odds of the choice that is on the screen, and of one that is pinned beside it.

import { unique } from "../../core/lists";
import { Refused } from "../../core/refusal";
import { withoutSide } from "../../interpreter/endings";
import { type Child, make } from "../../page/dom";
import { withoutRoll } from "../edits";
import { NO_ENTRY } from "../entries";
import {
  type Forecast,
  fightMeasures,
  forecast,
  headlines,
  type Measure,
  resultMeasures,
} from "../forecast";
import { cautionsOf, entered } from "../report";
import type { Move, Session } from "../session";
import { type Stage, stageOf } from "../stages";
import { capitalized, fieldName, inSentence, percent, plain } from "../words";
import { button, element } from "./patch";
import { position } from "./tray";

/** A choice, and its odds if it has any. */
type Prospect = { stage: Stage; found?: Forecast; why: string };
export type Prospects = { pinned?: Prospect; now: Prospect };

function prospectOf(session: Session, stage: Stage): Prospect {
  const { settled, refusal, form } = stage;
  if (!settled?.dice) return { stage, why: plain(form.plan, refusal?.message ?? "") };
  const found = forecast(settled, session.play.others);
  if (!(found instanceof Refused)) return { stage, found, why: "" };
  return { stage, why: `There are no odds, since some roll has no result: ${found.message}` };
}

export function prospects(session: Session): Prospects {
  const { setup } = session.chain;
  let stage = setup;
  if (setup.answer?.roll !== undefined)
    stage = stageOf(setup.form, withoutRoll(setup.form, setup.own));
  const { pinned } = session;
  return { pinned: pinned && prospectOf(session, pinned), now: prospectOf(session, stage) };
}

function measuresOf({ found }: Prospect): Measure[] {
  return found ? [...fightMeasures(found), ...resultMeasures(found)] : [];
}

/** "Mean loss: attacker 0.22, defender 0.39" names the measure once for both sides. */
function shortLabel({ name, label }: Measure, previous?: Measure): string {
  const [side = "", field] = name.split(".");
  if (!field || name.startsWith("result ")) return label;
  if (previous && withoutSide(previous.name) === field) return side;
  return `${capitalized(label.toLowerCase().replace(`${fieldName(side)} `, ""))}: ${side}`;
}

/** The line in the tray. With a pin it reads "0.33 → 0.50". */
export function figures({ pinned, now }: Prospects): HTMLElement {
  const { plan } = now.stage.form;
  const measures = now.found ? headlines(now.found, plan.fight) : [];
  const before = pinned ? measuresOf(pinned) : [];
  const items = measures.map((measure, index) => {
    const earlier = before.find(({ name }) => name === measure.name)?.shown;
    const change = earlier && earlier !== measure.shown && `${earlier} → `;
    const figure = make("b", "", measure.shown, measure.mayBeMore && "+");
    const label = shortLabel(measure, measures[index - 1]);
    return element("li", "", { "data-measure": measure.name }, `${label} `, change, figure);
  });

  const [flag] = plan.fight;
  const lacking = now.stage.form.controls.filter(
    ({ name, place }) => place === "for-follow-up" && !now.stage.given.has(name),
  );
  if (flag && now.found && lacking.length && !measures.some(({ name }) => name.endsWith(flag))) {
    const needed = inSentence(lacking[0]?.label ?? "");
    items.push(make("li", "", `${capitalized(fieldName(flag))}: needs ${needed}`));
  }
  return element("ul", "figures", { "aria-label": "Odds" }, ...items);
}

/** Once a choice is pinned, the next thing to do is to change an input. */
function pinKey(session: Session, { pinned, now }: Prospects, words: string, move: Move): Child {
  if (!pinned && !now.found) return "";
  if (pinned) return button("pin link", { onclick: () => session.pin(NO_ENTRY, "stay") }, "Unpin");
  return button("pin link", { onclick: () => session.pin(now.stage.own, move) }, words);
}

/** The keys beside the line of odds in the tray. */
export function oddsKeys(session: Session, odds: Prospects): Child[] {
  const onclick = () => session.draw("odds");
  const toCard = button("to-odds link", { onclick }, odds.pinned ? "Compare" : "Odds");
  return [odds.now.found && toCard, pinKey(session, odds, "Pin", "stay")];
}

function row(label: string, cells: Child[], isChosen = false): HTMLElement {
  const heading = element("th", "", { scope: "row" }, label);
  const boxes = cells.map((cell) => make("td", "", cell));
  return make("tr", isChosen ? "chosen" : "", heading, ...boxes);
}

function section(title: string, columns: number, rows: HTMLElement[]): Child {
  const heading = element("th", "", { colspan: columns + 1, scope: "rowgroup" }, title);
  return rows.length > 0 && make("tbody", "", make("tr", "section", heading), ...rows);
}

function measureRows(lists: Measure[][], absent: string, chosen = ""): HTMLElement[] {
  const labels = new Map(lists.flat().map(({ name, label }) => [name, label]));
  return [...labels].map(([name, label]) => {
    const cells = lists.map((list) => {
      const measure = list.find((each) => each.name === name);
      if (!measure) return list.length ? absent : "–";
      const style = measure.shown.endsWith("%") ? `--share:${measure.value.decimal}` : undefined;
      return element(
        "span",
        "share",
        { style, title: String(measure.value), "data-measure": measure.name },
        measure.shown,
        measure.mayBeMore && "+",
      );
    });
    return row(label, cells, label === chosen);
  });
}

function differences(compared: Prospect[]): HTMLElement[] {
  const inputs = compared.map(({ stage }) => new Map(entered(stage.form, stage.given)));
  const labels = unique(inputs.flatMap((own) => [...own.keys()]));
  const differing = labels.filter(
    (label) => unique(inputs.map((own) => own.get(label))).length > 1,
  );
  const rows = differing.map((label) =>
    row(
      label,
      inputs.map((own) => own.get(label) ?? "–"),
    ),
  );
  const positions = compared.map(({ stage }) => (stage.settled ? position(stage.settled) : "–"));
  return [...rows, row("Comes to", positions)];
}

function caveats({ stage, found, why }: Prospect): string[] {
  const fight = found?.fight;
  if (!fight) return why ? [why] : [];
  if (fight instanceof Refused) return [`The whole fight cannot be counted: ${fight.message}`];
  const leftOut = [...fight.leftOut].map(
    ([words, chance]) => `Not counted: ${words}. It comes up ${percent(chance)} of the time.`,
  );
  const unsure = found.unsure.map((standing) => `Some of these cells are ${standing}.`);
  const isOpenEnded = fightMeasures(found).some(({ mayBeMore }) => mayBeMore);
  if (isOpenEnded) leftOut.unshift("A + means at least: what is not counted may add to it.");
  return [...leftOut, ...unsure, ...cautionsOf(stage)];
}

export function oddsCard(session: Session, { pinned, now }: Prospects): Child {
  if (!pinned && !now.found && !(now.stage.settled && now.why)) return "";
  const compared = pinned ? [pinned, now] : [now];
  const lists = (measures: (found: Forecast) => Measure[]) =>
    compared.map(({ found }) => (found ? measures(found) : []));
  const names = ["Pinned", "Now"].map((name) => element("th", "", { scope: "col" }, name));
  const hasFirstRoll = session.chain.stages.some(({ isFirstRoll }) => isFirstRoll);
  const rolled = session.chain.main?.answer?.hit?.text;
  const table = make(
    "table",
    "odds-table",
    pinned && make("thead", "", make("tr", "", make("td", ""), ...names)),
    pinned && make("tbody", "", ...differences(compared)),
    section("The whole fight", compared.length, measureRows(lists(fightMeasures), "–")),
    section(
      hasFirstRoll ? "The table, if every first roll is on target" : "The table",
      compared.length,
      measureRows(lists(resultMeasures), "0%", rolled),
    ),
  );
  const notes = unique(compared.flatMap(caveats)).map((words) => make("li", "", words));
  const swap = pinned && button("link", { onclick: () => session.swapPin() }, "Use the pinned one");
  return element(
    "section",
    "play-card odds-card",
    { id: "chances", "data-key": "odds" },
    make(
      "div",
      "play-head",
      make("h2", "", "Odds"),
      swap,
      pinKey(session, { pinned, now }, "Pin to compare", "top"),
    ),
    compared.some(({ found }) => found) && table,
    make("ul", "lines", ...notes),
  );
}
