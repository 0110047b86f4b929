// Keep a page's lists, and the picker on a game's page, on the same battle.

import { one, optional } from "./dom";
import { battleIn, chooseBattle, game, linkedBattle, savedBattle, showBattle } from "./settings";

export function startBattle(): void {
  if (optional(".plays")) return; // The play screen shows the battle of its fight.
  const picker = optional<HTMLSelectElement>(".picker select");

  function show(): void {
    // A link's battle is taken up by a player who has none, but never replaces theirs.
    if (picker && linkedBattle() && !savedBattle()) chooseBattle(linkedBattle());
    const battle = battleIn(game);
    showBattle(battle);
    if (!picker) return;
    picker.value = battle;
    one(".linked").hidden = !savedBattle() || battle === savedBattle();
  }

  function choose(battle: string): void {
    history.replaceState(null, "", location.pathname + location.hash);
    chooseBattle(battle);
    one(".linked").hidden = true;
  }

  if (picker) {
    picker.onchange = () => choose(picker.value);
    one(".linked button").onclick = () => choose(picker.value);
  }
  // The choice may have changed on a later page, or in another tab.
  for (const event of ["pageshow", "storage"]) addEventListener(event, show);
  show();
}
