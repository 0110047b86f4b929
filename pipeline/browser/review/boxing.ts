// Draw a box around a table that the import missed, and have it read.

import { make } from "../page/dom";
import type { Box, Sheet } from "./data";
import { form, key, labelled, openDialog, submitButton, withAttributes } from "./elements";
import { pictureAddress } from "./picture";
import type { Session } from "./session";

const WHOLE = 10_000; // A box's edges are in these parts of the picture's width and height.
const STEP = 100;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};

class BoxDrawer {
  readonly image = withAttributes(make("img", ""), { alt: "The page", draggable: "false" });
  private readonly frame = make("div", "box");
  readonly element = make("div", "boxable", this.image, this.frame);
  box: Box = [3000, 1000, 7000, 3000];

  constructor() {
    const about = { tabindex: 0, role: "application", "aria-label": "The box on the page" };
    withAttributes(this.element, about);
    this.element.addEventListener("pointerdown", (event) => this.drag(event));
    this.element.addEventListener("keydown", (event) => this.nudge(event));
    this.place(...this.box);
  }

  private place(...corners: Box): void {
    const [x, y, otherX, otherY] = corners.map((edge) =>
      Math.round(Math.min(Math.max(edge, 0), WHOLE)),
    ) as Box;
    this.box = [Math.min(x, otherX), Math.min(y, otherY), Math.max(x, otherX), Math.max(y, otherY)];
    const [left, top, right, bottom] = this.box;
    const insets = [top, WHOLE - right, WHOLE - bottom, left];
    this.frame.style.inset = insets.map((part) => `${(100 * part) / WHOLE}%`).join(" ");
  }

  private pointOf(event: PointerEvent): [number, number] {
    const { left, top, width, height } = this.image.getBoundingClientRect();
    return [(WHOLE * (event.clientX - left)) / width, (WHOLE * (event.clientY - top)) / height];
  }

  private drag(down: PointerEvent): void {
    const start = this.pointOf(down);
    this.element.setPointerCapture(down.pointerId);
    this.element.onpointermove = (move) => this.place(...start, ...this.pointOf(move));
    this.element.onlostpointercapture = () => {
      this.element.onpointermove = null;
    };
  }

  private nudge(event: KeyboardEvent): void {
    if (event.key === "Enter") this.element.closest("form")?.requestSubmit();
    const [x, y] = ARROWS[event.key] ?? [0, 0];
    if (!x && !y) return;
    event.preventDefault();
    const [left, top, right, bottom] = this.box;
    if (event.shiftKey) this.place(left, top, right + x, bottom + y);
    else this.place(left + x, top + y, right + x, bottom + y);
  }
}

export function boxTable(session: Session): void {
  const { sheets, chart } = session.state;
  const drawer = new BoxDrawer();
  const pages = make("select", "", ...sheets.map((sheet) => new Option(sheet.title)));
  const inView = chart?.lines.find((line) => line.isCited)?.area?.picture;
  pages.selectedIndex = Math.max(
    sheets.findIndex((sheet) => sheet.file === inView),
    0,
  );
  const chosen = () => sheets[pages.selectedIndex] as Sheet;
  const show = async () => {
    const sheet = chosen();
    const address = await pictureAddress(sheet.file, sheet.page);
    if (sheet === chosen()) drawer.image.src = address;
  };
  pages.addEventListener("change", show);
  show();

  const submit = submitButton("Read this box");
  const read = async () => {
    const [left, top, right, bottom] = drawer.box;
    const { file, page } = chosen();
    submit.textContent = "Reading…";
    const change = { do: "box", file, page, left, top, right, bottom };
    if (await session.change(change, "edit", "Reading the box…")) dialog.close();
    submit.textContent = "Read this box";
  };
  const hint = make(
    "p",
    "hint",
    "Drag a box around one table, with its title and its notes. ",
    make("span", "keys", key("← ↑ ↓ →"), " move it, and with ", key("Shift"), " they size it."),
  );
  const controls = make("div", "row", labelled("Page", pages), submit);
  const dialog = openDialog("Box a missed table", form("", read, controls, hint, drawer.element));
  drawer.element.focus({ preventScroll: true });
}
