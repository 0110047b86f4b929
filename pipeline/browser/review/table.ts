// The chart as a grid: the arrows choose a cell, and typing corrects it.

import { make, optional } from "../page/dom";
import type { Chart, Position, Spot } from "./data";
import { button, capitalised, exactInput, key, labelled, withAttributes } from "./elements";
import { crop } from "./picture";
import { focusReading, readingForm } from "./reading";
import type { Session } from "./session";

const SHORT_TEXT = 10; // Characters. A range or a code is never broken at its dash.
const STEPS: Record<string, Position> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

export class ChartTable {
  readonly element = make("div", "");
  at: Position = [0, 0];
  private readonly table = make("table", "");
  private readonly editor = make("div", "cell-editor");

  constructor(
    private readonly chart: Chart,
    private readonly session: Session,
    private readonly light: (spots: Spot[]) => void,
  ) {
    const doubted = session.state.questions.filter((each) => each.chart === chart.name);
    const doubts = new Set(doubted.map((question) => String(question.at)));
    chart.rows.forEach((cells, row) => {
      const line = this.table.insertRow();
      cells.forEach((cell, column) => {
        const isLabel = row === 0 || column < chart.labelColumns;
        const standing = doubts.has(String([row, column])) ? "doubted" : cell.standing;
        const made = make(isLabel ? "th" : "td", standing, cell.text);
        const unseen = [cell.text ? "" : "blank", standing].filter(Boolean).join(", ");
        if (unseen) made.append(make("span", "unseen", ` (${unseen})`));
        if (isLabel) made.scope = row === 0 ? "col" : "row";
        made.classList.toggle("short", cell.text.length <= SHORT_TEXT);
        made.tabIndex = -1;
        made.addEventListener("focus", () => this.choose([row, column]));
        made.addEventListener("dblclick", () => focusReading(this.editor));
        line.append(made);
      });
    });
    withAttributes(this.table, { role: "grid", "aria-label": chart.title });
    this.table.addEventListener("keydown", (event) => this.press(event));
    this.editor.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.focus();
    });
    const hint = make(
      "p",
      "hint keys",
      key("← ↑ ↓ →"),
      " choose a cell. Type to correct it, or ",
      key("Enter"),
      " to amend it.",
    );
    this.element.append(make("div", "scroller", this.table), hint, this.editor);
  }

  private cellAt([row, column]: Position): HTMLElement | undefined {
    return this.table.rows[row]?.cells[column];
  }

  /** The nearest cell that there is. */
  choose([row, column]: Position): void {
    const within = (index: number, count: number) => Math.max(Math.min(index, count - 1), 0);
    const cells = this.chart.rows[within(row, this.chart.rows.length)] ?? [];
    const left = this.cellAt(this.at);
    left?.removeAttribute("aria-selected");
    left?.removeAttribute("data-focus");
    left?.setAttribute("tabindex", "-1");
    this.at = [within(row, this.chart.rows.length), within(column, cells.length)];
    const [chosen, cell] = [this.cellAt(this.at), cells[this.at[1]]];
    if (!chosen || !cell) return;
    withAttributes(chosen, { "aria-selected": "true", tabindex: 0, "data-focus": "cell" });
    this.light(cell.spots);

    const change = { do: "text", chart: this.chart.name, row: this.at[0], column: this.at[1] };
    const reading = {
      change,
      present: cell.text,
      candidates: [cell.text],
      isLine: false,
      isTabbed: false,
    };
    const words = { label: capitalised(cell.name), submit: "Save" };
    const editor = readingForm(reading, words, (text) => {
      this.focus();
      this.session.change({ ...change, text });
    });
    const picture = crop(cell.spots, `The print at ${cell.name}`);
    this.editor.replaceChildren(make("div", "", picture, editor), this.shapeTools());
  }

  focus(at = this.at): void {
    this.choose(at);
    this.cellAt(this.at)?.focus();
  }

  private press(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (isShortcut) return;
    if (step) {
      event.preventDefault();
      this.focus([this.at[0] + step[0], this.at[1] + step[1]]);
    } else if (event.key === "Enter" || event.key === "F2") {
      event.preventDefault();
      focusReading(this.editor);
    } else if ([...event.key].length === 1 || ["Backspace", "Delete"].includes(event.key)) {
      focusReading(this.editor); // The key itself then lands in the box.
    }
  }

  private shapeTools(): HTMLElement {
    const [row, column] = this.at;
    const label = exactInput("");
    const tool = (words: string, name: string) =>
      button("", words, () => {
        if (name.startsWith("add") && !label.value.trim()) label.focus();
        else this.focus();
        this.session.change({ do: name, chart: this.chart.name, row, column, text: label.value });
      });
    const tools = make(
      "details",
      "piece",
      make("summary", "", "Add or remove a row or a column"),
      make(
        "div",
        "row",
        labelled("The new label", label),
        tool("Add a row below", "add-row"),
        tool("Add a column after", "add-column"),
      ),
      make(
        "div",
        "row",
        tool("Remove this row", "remove-row"),
        tool("Remove this column", "remove-column"),
      ),
    );
    tools.open = optional<HTMLDetailsElement>("details", this.editor)?.open ?? false;
    return tools;
  }
}
