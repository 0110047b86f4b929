// The doubts, one at a time.

import { type Child, make, one, optional } from "../page/dom";
import type { Change, Question, State } from "./data";
import { button, capitalised, counted, key, withAttributes } from "./elements";
import { editFile } from "./file";
import { isSameLine, lineNumber, lineText } from "./lines";
import { crop } from "./picture";
import { pieceForm, pieceGroups, pieceLine } from "./pieces";
import { focusReading, readingForm } from "./reading";
import { type Cause, type Session, say } from "./session";

const TAGS: Record<Question["weight"], string> = {
  layout: "layout",
  doubt: "doubt",
  fault: "fails the check",
  inference: "repaired on import",
  meaning: "not explained",
  assumption: "assumed",
};

const STILL_FAILS =
  "The check still fails here. Change this or the cell beside it, or change a rule of the chart.";

export class Questions {
  private number = 0;

  constructor(
    private readonly session: Session,
    private readonly turned: () => void,
    private readonly tryIt: () => void,
  ) {}

  get current(): Question | undefined {
    return this.session.state.questions[this.number];
  }

  /** Stay with the same doubt, but turn to one that an undo brings back or a change has caused. */
  follow(cause: Cause, before: State): boolean {
    const { questions } = this.session.state;
    const known = new Set(before.questions.map((question) => question.key));
    const same = questions.findIndex((each) => each.key === before.questions[this.number]?.key);
    const fresh = questions.findIndex(
      (each) => !known.has(each.key) && (cause === "undo" || each.weight === "fault"),
    );
    if (fresh >= 0) this.number = fresh;
    else if (same >= 0) this.number = same;
    else if (this.number >= questions.length) this.number = 0;
    return fresh >= 0;
  }

  /** To a chart's first, if it has one. */
  turnToChart(name: string): void {
    const first = this.session.state.questions.findIndex((question) => question.chart === name);
    if (first >= 0) this.number = first;
  }

  step(by: number): void {
    const count = this.session.state.questions.length;
    if (count === 0) return;
    this.number = (this.number + by + count) % count;
    this.turned();
  }

  draw(): void {
    const question = this.current;
    const card = one("#question");
    card.className = question ? question.weight : "done";
    card.replaceChildren(...(question ? this.card(question) : this.done()));
  }

  /** Lines of text can be quoted only once their chart has come. */
  drawEvidence(): void {
    const evidence = this.current && this.evidence(this.current);
    if (evidence && !optional("#question .evidence")) one("#question .body").prepend(evidence);
  }

  focus(): void {
    const card = one("#question");
    if (focusReading(card)) return;
    const first = card.querySelector<HTMLElement>(".actions button, .try");
    (
      first ?? card.querySelector<HTMLElement>(".answer :is(input, select, textarea, button)")
    )?.focus({ preventScroll: true });
  }

  private done(): HTMLElement[] {
    return [
      make("h2", "", "No doubts are left, and the check passes"),
      make(
        "p",
        "",
        "Read each chart against its source once more, then publish with ",
        make("code", "", "playaid build"),
        ".",
      ),
      button("main try", "Try this chart as a player", this.tryIt),
    ];
  }

  private card(question: Question): HTMLElement[] {
    const { questions, charts } = this.session.state;
    const title = charts.find((chart) => chart.name === question.chart)?.title;
    const where = title ? `${title}: ${question.where}` : capitalised(question.where);
    const left = make("p", "left", `${counted(questions.length, "doubt")} left`);
    const header = make(
      "header",
      "",
      make("h2", "", where, " ", make("span", "tag", TAGS[question.weight])),
      make(
        "div",
        "row",
        left,
        questions.length > 1 && button("", "Back", () => this.step(-1)),
        questions.length > 1 && button("", "Skip", () => this.step(1)),
      ),
    );
    const why = withAttributes(make("p", "why", question.why), { id: "why" });
    const answer = make("div", "answer", why, ...this.answers(question), keys(question));
    answer.querySelector(".actions")?.addEventListener("keydown", (event) => {
      const { key, ctrlKey, metaKey } = event as KeyboardEvent;
      if (key.toLowerCase() !== "c" || ctrlKey || metaKey) return;
      event.preventDefault();
      optional("summary", answer)?.click();
    });
    answer.querySelector("input, .actions button")?.setAttribute("aria-describedby", "why");
    return [header, make("div", "body", this.evidence(question), answer)];
  }

  private evidence(question: Question): Child {
    const picture = crop(question.spots, `The print at ${question.where}`);
    if (picture) return make("div", "evidence", picture);
    const known = this.session.state.chart?.lines ?? [];
    const lines = question.spots.flatMap((spot) => {
      const text = spot.text ?? known.find((line) => isSameLine(line, spot))?.text;
      return text ? [make("div", "line", lineNumber(spot), lineText(text, spot.span))] : [];
    });
    const about = { tabindex: 0, role: "group", "aria-label": "Its lines of the scan" };
    return lines.length > 0 && withAttributes(make("div", "evidence lines", ...lines), about);
  }

  private answers({ key, reading, pieces, actions, file, weight }: Question): Child[] {
    const save = async (change: Change) => {
      const isSaved = await this.session.change(change, "answer");
      if (isSaved && this.current?.key === key && weight === "fault") say(STILL_FAILS, true);
    };
    const words = {
      label: reading?.isLine ? "The line should read" : "It should read",
      submit: "Accept",
    };
    const buttons = actions.map(({ label, change }, number) => {
      const made = button(number === 0 && !reading ? "main" : "", label, () => save(change));
      made.addEventListener(
        "keydown",
        (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
      );
      return made;
    });
    if (file) buttons.push(button("", `Edit ${file}`, () => editFile(this.session, file)));
    const isGrouped = weight === "assumption" && new Set(pieces.map((each) => each.group)).size > 1;
    const isOpen = !reading && pieces.length === 1 && weight !== "assumption";
    const forms = pieces.map((piece) => (isOpen ? pieceForm : pieceLine)(piece, { save }));
    return [
      reading && readingForm(reading, words, (text) => save({ ...reading.change, text })),
      pieces.length > 0 && make("div", "", ...(isGrouped ? pieceGroups(pieces, { save }) : forms)),
      buttons.length > 0 && make("div", "row actions", ...buttons),
    ];
  }
}

function keys({ reading, weight }: Question): HTMLElement {
  const hasChoice = (reading?.candidates.length ?? 0) > 1;
  return make(
    "p",
    "hint keys",
    make("span", "", key("Enter"), " accepts"),
    reading && make("span", "", "typing corrects"),
    weight === "assumption" && make("span", "", key("C"), " changes"),
    hasChoice && make("span", "", key("↑ ↓"), " choose"),
    make("span", "", key("Page Down"), " skips"),
    make("span", "", key("Ctrl Z"), " undoes"),
  );
}
