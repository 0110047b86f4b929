// Where this page is, and what the player has chosen on this device.

import { all, one } from "./dom";

export const { root = "", game = "" } = one("script[data-root]").dataset;

// A browser may refuse storage. A choice then lasts only as long as the page.
export function recall(key: string): string {
  try {
    return localStorage.getItem(`playaid ${key}`) ?? "";
  } catch {
    return "";
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`playaid ${key}`, value);
  } catch {}
}

export function savedBattle(): string {
  return recall(`${game} battle`);
}

export function knownBattle(): string {
  return new URLSearchParams(location.search).get("battle") ?? savedBattle();
}

export function chooseBattle(battle: string): void {
  remember(`${game} battle`, battle);
  showBattle(battle);
}

/** Hide whatever belongs to other battles alone. */
export function showBattle(battle: string): void {
  for (const each of all("[data-battles]")) {
    const { battles } = each.dataset;
    const isElsewhere = Boolean(battle && battles && !battles.split(" ").includes(battle));
    each.hidden = isElsewhere;
    if (each instanceof HTMLOptionElement) each.disabled = isElsewhere;
  }
}
