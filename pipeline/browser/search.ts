// The search box in every page's header.

import { all, make, one } from "./page/dom";
import { battleIn, chooseBattleIn, game, root } from "./page/settings";
import { startGameFilter } from "./search/games";
import { Index } from "./search/index";
import { loadIndex, type Progress } from "./search/load";
import { type SearchHit, searchFor } from "./search/rank";

const MAX_HITS = 12;

const WHY_NONE: Record<Progress, string> = {
  loading: "Loading…",
  whole: "Nothing found.",
  failed: "Search could not be loaded. Try again when you have a signal.",
};

const box = one<HTMLInputElement>("#searchBox");
const list = one("#hitList");
const index = new Index();
let progress: Progress | undefined;

function onFocus(): void {
  if (!progress || progress === "failed") {
    progress = "loading";
    loadIndex(index, (reached) => {
      progress = reached;
      refresh();
    });
  }
  refresh();
}

function refresh(): void {
  if (document.activeElement !== box || !box.value.trim()) {
    close();
    return;
  }
  const battles = new Map([...index.folders].map((folder) => [folder, battleIn(folder)]));
  const player = { game, battleIn: (folder: string) => battles.get(folder) ?? "" };
  const hits = searchFor(box.value, index, player).slice(0, MAX_HITS);
  show(hits, true, hits.length ? "" : WHY_NONE[progress ?? "loading"]);
}

function close(): void {
  show([], false, "");
}

function show(hits: SearchHit[], isOpen: boolean, status: string): void {
  list.replaceChildren(...hits.map(optionFor));
  list.hidden = !hits.length;
  one(".found").hidden = !isOpen;
  one(".found p").textContent = status;
  box.setAttribute("aria-expanded", String(isOpen));
  select(0);
}

function optionFor({ page, entries, isOfOtherBattle }: SearchHit, position: number): HTMLElement {
  const { folder, title } = page.share;
  const setting = isOfOtherBattle ? `${title} · not for your battle` : title;
  const option = make("a", "", make("b", "", page.title), " ", make("small", "", setting));
  const found = entries.map(({ kind, text }) => `${kind}: ${text}`);
  if (found.length) option.append(make("span", "", found.join(" · ")));
  option.setAttribute("role", "option");
  option.id = `hit-${position}`;
  option.tabIndex = -1;

  // A row's `#r3` and a column's `#c6` make their cell's `#r3c6`.
  const [place = "", column = ""] = entries.map((entry) => entry.place);
  option.href = `${root}${folder}/${page.address}${place}${column.slice(1)}`;
  const battle = new URL(option.href).searchParams.get("battle");
  if (battle && entries[0]?.kind === "Battle")
    option.onclick = () => chooseBattleIn(folder, battle);
  return option;
}

function select(position: number): void {
  const options = all("a", list);
  const chosen = options[position];
  for (const option of options) option.setAttribute("aria-selected", String(option === chosen));
  box.setAttribute("aria-activedescendant", chosen?.id ?? "");
  chosen?.scrollIntoView({ block: "nearest" });
}

function onKeyInBox(event: KeyboardEvent): void {
  const options = all("a", list);
  const at = options.findIndex((option) => option.getAttribute("aria-selected") === "true");
  if (event.key === "ArrowDown") select((at + 1) % options.length);
  else if (event.key === "ArrowUp") select((at + options.length - 1) % options.length);
  else if (event.key === "Enter") options[at]?.click();
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
}

function focusOnSlash(event: KeyboardEvent): void {
  if (event.key !== "/" || (event.target as Element).matches("input, textarea")) return;
  event.preventDefault();
  box.focus();
}

addEventListener("keydown", focusOnSlash);
box.onfocus = onFocus;
box.oninput = refresh;
box.onkeydown = onKeyInBox;
// After the click has been followed, and with the box keeping the focus until then.
box.onblur = list.onclick = () => setTimeout(close);
list.onmousedown = (event) => event.preventDefault();
if (document.activeElement === box) onFocus();
startGameFilter();
