// Put the play screen in the page, and keep it, the table and the address in step.

import { all, make, one, optional } from "../page/dom";
import { savedBattle, showBattle } from "../page/settings";
import { light } from "../page/table";
import { firstText } from "./entries";
import type { PlayForms } from "./forms";
import { makeRoomForDice, placeTrays, scrollPast, scrollToStart } from "./scrolling";
import { type Move, Session } from "./session";
import { logView } from "./view/log";
import { patchChildren } from "./view/patch";
import { screen } from "./view/screen";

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
  one("#resolve").addEventListener("click", makeRoomForDice, { capture: true });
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
