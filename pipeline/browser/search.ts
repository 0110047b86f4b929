// The search box in every page's header.

import { all, make, one } from "./page/dom";
import { game, root } from "./page/settings";
import { type Page, pagesOf, type Share } from "./search/index";
import { type SearchHit, searchFor } from "./search/rank";

const box = one<HTMLInputElement>("#searchBox");
const list = one("#hitList");
const pagesByFolder = new Map<string, Page[]>();

/** The index is fetched when first wanted, and this game's small share of it comes first. */
function loadIndex(): void {
  for (const folder of game ? [game, "assets"] : ["assets"]) {
    const script = document.createElement("script");
    script.src = `${root}${folder}/index.js`;
    script.onload = refresh;
    document.head.append(script);
  }
}

function addShare(event: Event): void {
  const share = (event as CustomEvent<Share>).detail;
  pagesByFolder.set(share.folder, pagesOf(share));
}

function refresh(): void {
  if (document.activeElement !== box || !box.value.trim()) {
    close();
    return;
  }
  const hits = searchFor(box.value, [...pagesByFolder.values()].flat(), game);
  const isWhole = pagesByFolder.has("manual"); // Its share is the last.
  const whyNone = isWhole ? "Nothing found." : "Loading…";
  show(hits, true, hits.length ? "" : whyNone);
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

function optionFor({ page, entry }: SearchHit, index: number): HTMLElement {
  const option = make("a", "", make("b", "", page.title), " ", make("small", "", page.share.title));
  if (entry) option.append(make("span", "", `${entry.kind}: ${entry.text}`));
  option.setAttribute("role", "option");
  option.id = `hit-${index}`;
  option.tabIndex = -1;
  option.href = `${root}${page.share.folder}/${page.address}${entry?.place ?? ""}`;
  return option;
}

function select(index: number): void {
  const options = all("a", list);
  const chosen = options[index];
  for (const option of options) option.setAttribute("aria-selected", String(option === chosen));
  box.setAttribute("aria-activedescendant", chosen?.id ?? "");
  chosen?.scrollIntoView({ block: "nearest" });
}

function onKeyInBox(event: KeyboardEvent): void {
  const options = all("a", list);
  const index = options.findIndex((option) => option.getAttribute("aria-selected") === "true");
  if (event.key === "ArrowDown") select((index + 1) % options.length);
  else if (event.key === "ArrowUp") select((index + options.length - 1) % options.length);
  else if (event.key === "Enter") options[index]?.click();
  else if (event.key === "Escape") close();
  else return;
  event.preventDefault();
}

function focusOnSlash(event: KeyboardEvent): void {
  if (event.key !== "/" || (event.target as Element).matches("input, textarea")) return;
  event.preventDefault();
  box.focus();
}

addEventListener("playaid-search-share", addShare);
addEventListener("keydown", focusOnSlash);
box.oninput = box.onfocus = refresh;
box.onkeydown = onKeyInBox;
// After the click has been followed, and with the box keeping the focus until then.
box.onblur = list.onclick = () => setTimeout(close);
list.onmousedown = (event) => event.preventDefault();
if (document.activeElement === box) loadIndex();
else box.addEventListener("focus", loadIndex, { once: true });
