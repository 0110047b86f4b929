// The page of `playaid review`: draw each new state, and keep the keyboard where it was.

import { all, make, one, optional } from "../page/dom";
import { boxTable } from "./boxing";
import type { State } from "./data";
import { Desk } from "./desk";
import { button, counted, withAttributes } from "./elements";
import { forgetPictures } from "./picture";
import { pieceLine } from "./pieces";
import { Questions } from "./questions";
import { ask, type Cause, Session, say } from "./session";

class Page {
  private readonly session: Session;
  private readonly desk: Desk;
  private readonly questions: Questions;

  constructor(state: State) {
    this.session = new Session(state, (cause, before) => this.take(cause, before));
    this.desk = new Desk(this.session);
    this.questions = new Questions(
      this.session,
      () => this.turnToQuestion(),
      () => this.desk.tryIt(),
    );
    one("#undo").addEventListener("click", () => this.undo());
    document.addEventListener("keydown", (event) => this.press(event));
    // The editor may be back from changing a file by hand.
    window.addEventListener("focus", () => this.session.load());
    this.draw();
    this.turnToQuestion();
  }

  private take(cause: Cause, before: State): void {
    const { state } = this.session;
    if (state.sheets.length !== before.sheets.length) forgetPictures();
    const focused = document.activeElement;
    const wasAnswering = !!focused?.closest("#question");
    const mark = focused?.closest(".piece")?.querySelector("summary") ?? focused;
    const isFresh = this.questions.follow(cause, before);
    this.draw();
    if (cause === "answer" || (isFresh && cause !== "load")) {
      this.turnToQuestion();
    } else if (wasAnswering) {
      if (this.questions.current) this.desk.point(this.questions.current);
      this.questions.focus();
    } else if (mark instanceof HTMLElement) {
      refocus(mark);
    }
  }

  /** Show the doubt's chart too, with its place lit. */
  private turnToQuestion(): void {
    const question = this.questions.current;
    const { charts, chart } = this.session.state;
    this.questions.draw();
    this.questions.focus();
    one("#question").scrollIntoView({ block: "nearest" });
    if (!question) return;
    this.desk.point(question);
    const isOfAnother =
      question.chart !== chart?.name && charts.some((each) => each.name === question.chart);
    if (isOfAnother) this.session.load(question.chart, () => this.drawAroundQuestion());
  }

  /** The editor may be typing an answer already, so the doubt itself is left alone. */
  private drawAroundQuestion(): void {
    this.drawCharts();
    this.desk.draw();
    this.questions.drawEvidence();
    if (this.questions.current) this.desk.point(this.questions.current);
  }

  private draw(): void {
    const { title, errors, warnings, canUndo } = this.session.state;
    document.title = `Review ${title}`;
    one("#game").textContent = title;
    const verdict = one("#verdict");
    verdict.className = errors > 0 ? "fails" : "passes";
    verdict.textContent = errors > 0 ? `Check: ${counted(errors, "error")}` : "Check passes";
    if (errors === 0 && warnings > 0) verdict.append(`, with ${counted(warnings, "warning")}`);
    one<HTMLButtonElement>("#undo").disabled = !canUndo;
    this.questions.draw();
    this.drawCharts();
    this.desk.draw();
    this.drawExtras();
  }

  private drawCharts(): void {
    const { charts, chart, sheets } = this.session.state;
    const tabs = charts.map(({ name, title, left }) => {
      const tab = button("tab", title, () => {
        this.questions.turnToChart(name);
        this.session.load(name);
      });
      if (left > 0)
        tab.append(" ", make("span", "count", String(left), make("span", "unseen", " left")));
      const current = String(name === chart?.name);
      return withAttributes(tab, { "aria-current": current, "data-focus": `chart ${name}` });
    });
    if (sheets.length > 0)
      tabs.push(button("", "Box a missed table", () => boxTable(this.session)));
    one("#charts").replaceChildren(...tabs);
  }

  private drawExtras(): void {
    const { about, dropped } = this.session.state;
    const save = this.session.change.bind(this.session);
    const back = dropped.map((chart) =>
      button("", `Bring back ${chart}`, () => save({ do: "restore", chart })),
    );
    const parts = [
      about && pieceLine(about, { save }),
      back.length > 0 && make("div", "row", ...back),
    ];
    one("#extras").replaceChildren(make("div", "group", make("h2", "", "The game"), ...parts));
  }

  private undo(): void {
    if (this.session.state.canUndo) this.session.change({ do: "undo" }, "undo");
  }

  private press(event: KeyboardEvent): void {
    if (optional("dialog[open]")) return;
    const { target } = event;
    const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    const isTyping = isBox && target.value !== target.defaultValue && target.type !== "checkbox";
    const isUndo =
      (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
    const step = { PageDown: 1, PageUp: -1 }[event.key];
    if (isUndo && !isTyping) {
      event.preventDefault();
      this.undo();
    } else if (step && target instanceof Element && target.closest("#question")) {
      event.preventDefault();
      this.questions.step(step);
    }
  }
}

/** Its successor or, if it has gone, the last of its group. */
function refocus(was: HTMLElement): void {
  if (was.isConnected) return;
  const marked = all("#charts [data-focus], #desk [data-focus], #extras [data-focus]");
  const same = marked.find((each) => each.dataset.focus === was.dataset.focus);
  const ofGroup = marked.filter(
    (each) => was.dataset.group && each.dataset.group === was.dataset.group,
  );
  (same ?? ofGroup.at(-1) ?? optional('#charts [aria-current="true"]'))?.focus({
    preventScroll: !!same,
  });
}

ask<State>("state").then(
  (state) => new Page(state),
  (error: Error) => say(error.message, true),
);
