// One chart beside its source, with its rules under it.

import { make, one } from "../page/dom";
import type { Chart, Position, Question } from "./data";
import { button, counted } from "./elements";
import { editFile } from "./file";
import { pieceGroups } from "./pieces";
import type { Session } from "./session";
import { SourcePanel } from "./source";
import { ChartTable } from "./table";

export class Desk {
  private name = "";
  private table: ChartTable | null = null;
  private source: SourcePanel | null = null;

  constructor(private readonly session: Session) {}

  draw(): void {
    const { chart } = this.session.state;
    if (!chart) {
      one("#desk").replaceChildren();
      return;
    }
    const kept: Position = (chart.name === this.name && this.table?.at) || [1, chart.labelColumns];
    const source = new SourcePanel(chart, this.session, (at) => this.table?.focus(at));
    const table = new ChartTable(chart, this.session, (spots) => source.light(spots));
    [this.name, this.table, this.source] = [chart.name, table, source];

    const unread = make("p", "", "This chart cannot be read yet. Its faults are among the doubts.");
    const host = { save: this.session.change.bind(this.session), light: source.light.bind(source) };
    one("#desk").replaceChildren(
      make(
        "section",
        "chart",
        make("h2", "", chart.title),
        chart.rows.length > 0 ? table.element : unread,
      ),
      source.element,
      make("section", "rules", ...pieceGroups(chart.pieces, host), this.tools(chart)),
    );
    table.choose(kept);
  }

  private tools(chart: Chart): HTMLElement {
    const assumed = this.session.state.questions.filter(
      (question) => question.chart === chart.name && question.weight === "assumption",
    );
    const tool = (words: string, name: string) =>
      button("", words, () => this.session.change({ do: name, chart: chart.name }));
    return make(
      "div",
      "row group",
      assumed.length > 0 &&
        tool(`Confirm ${counted(assumed.length, "assumption")}`, "confirm-assumed"),
      tool("Drop this chart", "drop"),
      button("", "Edit its TOML", () => editFile(this.session, `${chart.name}.toml`)),
    );
  }

  point(question: Question): void {
    if (question.chart !== this.name) return;
    if (question.at) this.table?.choose(question.at);
    else this.source?.light(question.spots);
  }

  tryIt(): void {
    this.source?.turnTo("Try it");
    this.source?.element.scrollIntoView({ block: "nearest" });
  }
}
