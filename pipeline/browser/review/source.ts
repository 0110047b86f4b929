// What stands beside the chart: its picture, its lines, or its page of the site.

import { all, make, one } from "../page/dom";
import type { Box, Chart, Line, Position, Spot } from "./data";
import { button, withAttributes } from "./elements";
import { isSameLine, lineNumber, lineText } from "./lines";
import { areasOf, around, light, pointIn, view } from "./picture";
import { focusReading, readingForm } from "./reading";
import type { Session } from "./session";

const GAME = one<HTMLMetaElement>('meta[name="playaid-game"]').content;
const MARGIN = 40; // Pixels of the page around the chart.
const REACH = 25; // Pixels from a cell, within which a click chooses it.

type Tab = "Picture" | "Lines" | "Try it";

let preferred: Tab = "Picture";

export class SourcePanel {
  readonly element = withAttributes(make("section", "source"), { "aria-label": "Its source" });
  private body = make("div", "source-body");
  private spots: Spot[] = [];
  private tab: Tab = "Lines";
  private inView = "";

  constructor(
    private readonly chart: Chart,
    private readonly session: Session,
    private readonly choose: (at: Position) => void,
  ) {
    const tabs: Tab[] = ["Try it"];
    if (chart.lines.length > 0) tabs.unshift("Lines");
    if (areasOf(chart.lines).length > 0) tabs.unshift("Picture");
    const buttons = tabs.map((tab) =>
      withAttributes(
        button("tab", tab, () => this.turnTo(tab)),
        { "data-focus": tab },
      ),
    );
    this.element.append(make("div", "tabs", ...buttons), this.body);
    this.open(tabs.includes(preferred) ? preferred : (tabs[0] ?? "Try it"));
  }

  turnTo(tab: Tab): void {
    preferred = tab;
    this.open(tab);
  }

  private open(tab: Tab): void {
    this.tab = tab;
    this.inView = "";
    for (const each of all(".tab", this.element)) {
      each.setAttribute("aria-pressed", String(each.textContent === tab));
    }
    if (tab === "Try it") this.body.replaceChildren(...this.site());
    if (tab === "Lines") this.body.replaceChildren(this.lines());
    this.light(this.spots);
  }

  light(spots: Spot[]): void {
    this.spots = spots;
    if (this.tab === "Picture") this.lightPicture();
    if (this.tab === "Lines") this.lightLines();
  }

  /** The chart's own part of the page, widened if need be to take in what is lit. */
  private lightPicture(): void {
    const lit = areasOf(this.spots);
    const own = this.chart.lines.flatMap((line) => (line.isCited && line.area) || []);
    const on = lit[0] ?? own[0];
    if (!on) return;
    const box = around([...lit, ...own.filter((area) => area.picture === on.picture)]);
    if (`${on.picture} ${box}` !== this.inView) {
      const [left, top, right, bottom] = box;
      const shown: Box = [left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN];
      const frame = view(on, shown, `${this.chart.title}, as printed`);
      frame.addEventListener("click", (event) =>
        this.chooseNear(pointIn(frame, event), on.picture),
      );
      this.body.replaceChildren(frame);
      this.inView = `${on.picture} ${box}`;
    }
    light(one<SVGSVGElement>("svg", this.body), lit);
  }

  private chooseNear({ x, y }: DOMPoint, picture: string): void {
    let [nearest, least]: [Position | null, number] = [null, REACH];
    for (const [row, cells] of this.chart.rows.entries()) {
      for (const [column, cell] of cells.entries()) {
        const areas = areasOf(cell.spots);
        if (areas[0]?.picture !== picture) continue;
        const [left, top, right, bottom] = around(areas);
        const distance = Math.hypot(
          Math.max(left - x, x - right, 0),
          Math.max(top - y, y - bottom, 0),
        );
        if (distance < least) [nearest, least] = [[row, column], distance];
      }
    }
    if (nearest) this.choose(nearest);
  }

  private lines(): HTMLElement {
    const list = make("div", "lines");
    let file = "";
    for (const line of this.chart.lines) {
      if (line.file !== file)
        list.append(make("p", "hint", `${line.file}. Choose a line of the table to correct it.`));
      file = line.file;
      const shown = line.isInTable
        ? button("", null, () => this.amend(line, shown))
        : make("div", "");
      shown.className = line.isCited ? "line" : "line uncited";
      list.append(shown);
    }
    return withAttributes(list, { tabindex: 0, role: "group", "aria-label": "Lines of the scan" });
  }

  private lightLines(): void {
    const list = one(".lines", this.body);
    const shown = all(".line", list);
    this.chart.lines.forEach((line, number) => {
      const spot = this.spots.find((each) => isSameLine(each, line));
      shown[number]?.replaceChildren(lineNumber(line), lineText(line.text, spot?.span));
      shown[number]?.classList.toggle("lit", spot !== undefined);
    });
    const first =
      list.querySelector<HTMLElement>("mark") ?? list.querySelector<HTMLElement>(".lit");
    if (first) scrollWithin(list, first);
  }

  private amend(line: Line, shown: HTMLElement): void {
    const change = { do: "line", chart: this.chart.name, file: line.file, line: line.line };
    const reading = { ...line, change, present: line.text, candidates: [line.text], isLine: true };
    const words = { label: `Line ${line.line}`, submit: "Save" };
    const editor = readingForm(reading, words, (text) => this.session.change({ ...change, text }));
    editor.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      shown.focus();
      editor.remove();
    });
    this.body.querySelector("form")?.remove();
    this.body.prepend(editor);
    this.light([line]);
    focusReading(editor);
  }

  private site(): HTMLElement[] {
    const page = `site/${encodeURIComponent(GAME)}/${encodeURIComponent(this.chart.name)}.html`;
    const title = `${this.chart.title}, as a player sees it`;
    const link = withAttributes(make("a", "", "Open it in a tab of its own"), {
      href: page,
      target: "_blank",
    });
    return [withAttributes(make("iframe", ""), { src: page, title }), make("p", "hint", link)];
  }
}

/** `scrollIntoView` would move the whole page too. */
function scrollWithin(list: HTMLElement, target: HTMLElement): void {
  const [outer, inner] = [list.getBoundingClientRect(), target.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - outer.height / 2;
  }
  if (inner.left < outer.left || (inner.right > outer.right && inner.width < outer.width)) {
    list.scrollLeft += inner.left - outer.left - outer.width / 2;
  }
}
