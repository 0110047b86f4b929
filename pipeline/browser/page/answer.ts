// Show an answer, its working and its odds.

import type { Step } from "../core/plan";
import { Refused } from "../core/refusal";
import type { Chances, Odds } from "../interpreter/odds";
import { describe, type FollowUp, type Situation } from "../interpreter/situation";
import { all, type Child, make, one } from "./dom";
import { light } from "./table";

const MAX_FRACTION_LENGTH = 13; // The chances of a large pool run to scores of digits.

export function showRefusal(cause: string): void {
  showHeadline("waiting", cause);
  one("#working").replaceChildren();
  showResultsOnRolls(null);
  light([]);
}

/** `odds` is null where there are no dice, and a refusal where some roll has no result. */
export function showAnswer(situation: Situation, odds: Odds | Refused | null): void {
  const { hit, remarks, plan } = situation;
  if (hit) showHeadline("", make("b", `result ${hit.standing}`, hit.text), " ", hit.meaning);
  else showHeadline("waiting", invitation(situation));
  if (remarks.length) showAside(remarks.join("; "));

  const notes = (hit?.notes ?? []).map((text) => ({ text, rule: "" }));
  const listsRows = plan.steps.some(({ kind }) => kind === "FindRecords");
  const sections = [
    ...situation.followUps.flatMap(followUpLink),
    ...titled(listsRows ? "Rows" : "Working", stepList("ol", situation.working)),
    ...titled("Notes", stepList("ul", [...situation.reminders, ...notes])),
    ...oddsSections(odds, hit?.text),
  ];
  one("#working").replaceChildren(make("div", "", ...sections));
  showResultsOnRolls(odds instanceof Refused ? null : odds);
  light(situation.spots);
}

function invitation({ column, target, dice }: Situation): string {
  if (target) return `Roll ${dice?.name}, needing ${target.text}.`;
  return column ? `Roll on ${describe(column)}.` : `Roll ${dice?.name}.`;
}

export function showAside(text: string): void {
  one("#answer").append(make("p", "aside", text));
}

function showHeadline(style: string, ...parts: Child[]): void {
  const answer = one("#answer");
  answer.className = style;
  answer.replaceChildren(make("p", "", ...parts));
}

/** Each roll's button shows its result, so the column is in view while the table is not. */
function showResultsOnRolls(odds: Odds | null): void {
  for (const button of all(".rolls label")) {
    const roll = Number(one<HTMLInputElement>("input", button).value);
    one("small", button).textContent = odds?.byRoll.get(roll) ?? "";
  }
}

function titled(title: string, list: HTMLElement): HTMLElement[] {
  return list.children.length ? [make("h3", "", title), list] : [];
}

function citation(rule: string): Child {
  return rule && make("small", "", ` (${rule})`);
}

function stepList(tag: "ol" | "ul", steps: Step[]): HTMLElement {
  return make(tag, "", ...steps.map(({ text, rule }) => make("li", "", text, citation(rule))));
}

function followUpLink({ title, rule, chart, inputs, missing, note }: FollowUp): HTMLElement[] {
  const sentences = [note && `${note.slice(0, 1).toUpperCase()}${note.slice(1)}.`];
  if (missing) sentences.push(`Rule ${rule} is not in the scans: see the rulebook.`);
  const aside = sentences.filter(Boolean).join(" ");
  if (!chart) {
    const rest = [!missing && citation(rule), aside && `. ${aside}`];
    return [make("p", "", make("b", "", `Next: ${title}`), ...rest)];
  }
  const link = make("a", "chip strong", `Next: ${title} →`);
  const page = encodeURIComponent(chart.slice(chart.indexOf("/") + 1));
  link.href = `${page}.html?${new URLSearchParams(inputs)}#resolve`;
  return aside ? [link, make("p", "aside", aside)] : [link];
}

function oddsSections(odds: Odds | Refused | null, rolled?: string): HTMLElement[] {
  if (!odds) return [];
  if (odds instanceof Refused) {
    if (odds.code === "missing-input") return [make("p", "aside", odds.message)];
    const reason = `There are none, since some roll has no result: ${odds.message}`;
    return [make("h3", "", "Odds"), make("p", "aside", reason)];
  }
  return [
    ...titled("Odds", bars(odds.results, rolled)),
    ...titled("Chance of a next check", bars(odds.followUps)),
  ];
}

function bars(chances: Chances, chosen?: string): HTMLElement {
  const likeliestFirst = [...chances].sort(([, first], [, second]) => second.compare(first));
  const rows = likeliestFirst.map(([text, chance]) => {
    const percent = `${(chance.decimal * 100).toFixed(1)}%`;
    const exactly = String(chance).length <= MAX_FRACTION_LENGTH && make("small", "", `${chance} `);
    const figures = make("span", "", exactly, percent);
    const row = make("li", text === chosen ? "chosen" : "", make("span", "", text), figures);
    row.style.setProperty("--share", percent);
    return row;
  });
  return make("ul", "odds", ...rows);
}
