// On every page: light or dark, the chosen battle, and saving the site for use with no signal.

import { one, optional } from "./page/dom";
import {
  chooseBattle,
  game,
  knownBattle,
  recall,
  remember,
  root,
  savedBattle,
  showBattle,
} from "./page/settings";

// The theme's names for its two schemes.
const DARK = "slate";
const LIGHT = "default";

function startColours(): void {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  document.body.dataset.mdColorScheme = recall("scheme") || (prefersDark ? DARK : LIGHT);
}

function switchColours(): void {
  const scheme = document.body.dataset.mdColorScheme === DARK ? LIGHT : DARK;
  document.body.dataset.mdColorScheme = scheme;
  remember("scheme", scheme);
}

function startBattlePicker(): void {
  const picker = optional<HTMLSelectElement>(".picker select");
  if (!picker) {
    const formAsksForIt = optional("[name=battle]");
    if (!formAsksForIt) showBattle(savedBattle());
    return;
  }
  picker.value = knownBattle();
  picker.selectedIndex = Math.max(picker.selectedIndex, 0);
  chooseBattle(picker.value);
  picker.onchange = () => {
    history.replaceState(null, "", location.pathname);
    chooseBattle(picker.value);
  };
}

async function saveForOffline(): Promise<void> {
  if (!location.protocol.startsWith("http") || !navigator.serviceWorker) return;
  navigator.serviceWorker.register(`${root}sw.js`, { updateViaCache: "none" }).catch(() => {});
  const { active } = await navigator.serviceWorker.ready;
  if (game) active?.postMessage(`${game}/`);
}

document.documentElement.classList.replace("no-js", "js");
startColours();
addEventListener("DOMContentLoaded", () => {
  one("#dayNight").onclick = switchColours;
  startBattlePicker();
});
addEventListener("load", saveForOffline);
