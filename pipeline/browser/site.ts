// On every page: light or dark, the chosen battle, and saving the site for use with no signal.

import { startOffline } from "./offline/updating";
import { startBattle } from "./page/battle";
import { one } from "./page/dom";
import { recall, remember } from "./page/settings";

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

document.documentElement.classList.replace("no-js", "js");
startColours();
addEventListener("DOMContentLoaded", () => {
  one("#dayNight").onclick = switchColours;
  startBattle();
});
addEventListener("load", startOffline);
