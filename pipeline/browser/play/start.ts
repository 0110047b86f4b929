// Put the play screen in the page, and keep it, the table and the address in step.

import { all, make, one, optional } from "../page/dom";
import { savedBattle, showBattle } from "../page/settings";
import { ceiling, light } from "../page/table";
import { firstText } from "./entries";
import type { PlayForms } from "./forms";
import { type Move, Session } from "./session";
import { logView } from "./view/log";
import { patchChildren } from "./view/patch";
import { screen } from "./view/screen";

const GAP = 8; // Between the edge of the window and what is scrolled to, in pixels.
const MAX_SHARE_OF_TRAY = 0.42;

type View = "play" | "table" | "log";

/** A link to a cell, the key or the like is a link to the table. */
function viewInAddress(): View {
  if (["", "#resolve"].includes(location.hash)) return "play";
  return location.hash === "#log" ? "log" : "table";
}

function showView(): void {
  const view = viewInAddress();
  one(".page").dataset.view = view;
  for (const tab of all(".views a")) {
    tab.setAttribute("aria-current", String(tab.dataset.view === view));
  }
}

/** The control that had the focus may be gone, as a key of a pad that has closed is. */
function keepingFocus(change: () => void): void {
  const holders = [];
  for (let at = document.activeElement; at?.closest("#resolve, #log"); at = at.parentElement) {
    holders.push(at);
  }
  change();
  const [focused] = holders;
  if (!focused || (focused.isConnected && !focused.matches(":disabled"))) return;
  const heirs = holders
    .filter(({ isConnected }) => isConnected)
    .map((holder) => optional("[aria-expanded], button:enabled", holder));
  heirs.find(Boolean)?.focus({ preventScroll: true });
}

/** Show as much of the fight as fits, down to what has unfolded, but always the last roll. */
function scrollPast(key: string): void {
  const card = all("[data-stage]").find(({ dataset }) => dataset.stage === key);
  const isDone = card?.matches(".shrunk, :has(.skip):not(:has(.asks))");
  const next =
    optional("#resolve > .unfolds:not(.shrunk):has(.asks, .dice)") ?? optional("#summary");
  if (!card || !isDone || !next) return;
  const toNextsFoot = next.getBoundingClientRect().bottom - innerHeight + GAP;
  const toRoll = card.getBoundingClientRect().top - ceiling() - GAP;
  scrollBy({ top: Math.min(toNextsFoot, toRoll), behavior: "instant" });
}

function scrollToStart(): void {
  const screen = one("#resolve");
  if (screen.getBoundingClientRect().top < 0) screen.scrollIntoView();
}

/**
 * The dice stay at the foot of the window while the inputs scroll, unless they would take too much
 * of it. Whatever is scrolled to must then stop short of them.
 */
function placeTrays(): void {
  for (const card of all("[data-stage]:not(.shrunk)")) {
    const tray = one(".tray", card);
    const stays = tray.offsetHeight <= innerHeight * MAX_SHARE_OF_TRAY;
    tray.classList.toggle("stays", stays);
    card.style.setProperty("--tray", `${stays ? tray.offsetHeight : 0}px`);
  }
  for (const legs of all(".legs")) {
    const current = optional("[aria-current=true]", legs);
    if (current) legs.scrollTop = current.offsetTop;
  }
}

export function startPlay(play: PlayForms): void {
  const status = make("p", "spoken");
  status.setAttribute("role", "status");
  one("#resolve").before(status);

  function draw(move: Move): void {
    showView();
    keepingFocus(() => {
      patchChildren(one("#resolve"), screen(session));
      patchChildren(one("#log"), viewInAddress() === "log" ? logView(session) : []);
    });
    placeTrays();
    const { main, setup } = session.chain;
    showBattle(firstText(setup.given, "battle") || savedBattle());
    if (viewInAddress() !== "table" || optional("#cell")?.hidden) {
      light((main?.answer ?? main?.settled)?.spots ?? []);
    }
    const spoken = all("#resolve .readout p, #resolve .to-roll").map((line) => line.textContent);
    if (status.textContent !== spoken.join(". ")) status.textContent = spoken.join(". ");
    if (move === "top") scrollToStart();
    else if (move === "odds") one("#chances").scrollIntoView({ block: "nearest" });
    else if (move !== "stay") scrollPast(move.past);
  }

  const session = new Session(play, (move) => {
    if (viewInAddress() === "play") one("#cell").hidden = true;
    draw(move);
  });

  function followAddress(): void {
    session.readAddress();
    draw("stay");
  }

  // A tab keeps the fight, and its place in the log, and leaves the top of the page in view.
  for (const tab of all<HTMLAnchorElement>(".views a, .dock a[href='#resolve']")) {
    tab.onclick = (event) => {
      event.preventDefault();
      if (tab.hash !== location.hash) history.pushState(history.state, "", tab.hash);
      one("#cell").hidden = true;
      draw("stay");
      one(".views").scrollIntoView({ block: "nearest" });
    };
  }
  addEventListener("resize", placeTrays);
  addEventListener("popstate", followAddress);
  addEventListener("hashchange", () => {
    if (viewInAddress() === "table")
      optional(`[id="${CSS.escape(location.hash.slice(1))}"]:not(td, th)`)?.scrollIntoView();
  });
  // The log may have grown in another tab, or while this page was put away.
  addEventListener("storage", () => draw("stay"));
  addEventListener("pageshow", ({ persisted }) => persisted && draw("stay"));
  draw("stay");
}
