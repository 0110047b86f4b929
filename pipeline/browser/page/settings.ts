// Where this page is, and what the player has chosen on this device.

import { all, one, optional } from "./dom";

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

/** What `playaid.publish.site.offline` says of a game's page, at its foot. */
export function stamp(page: ParentNode = document): DOMStringMap {
  return optional("#stamp", page)?.dataset ?? {};
}

/** A battle may have been renamed since it was chosen, or since a link was made. */
function ifKnown(battle: string | null): string {
  return battle && stamp().battleIds?.split(" ").includes(battle) ? battle : "";
}

export function savedBattle(): string {
  return ifKnown(recall(`${game} battle`));
}

export function linkedBattle(): string {
  return ifKnown(new URLSearchParams(location.search).get("battle"));
}

/** On a game's own page, that is the battle that the page is showing. */
export function battleIn(folder: string): string {
  if (folder === game) return linkedBattle() || savedBattle();
  return recall(`${folder} battle`);
}

export function chooseBattleIn(folder: string, battle: string): void {
  remember(`${folder} battle`, battle);
}

export function chooseBattle(battle: string): void {
  chooseBattleIn(game, battle);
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
