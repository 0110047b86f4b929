// The home page's filter, which forgives what search does.

import { all, one, optional } from "../page/dom";
import { Index } from "./index";
import { queryWords, searchFor } from "./rank";

const MIN_GAMES_TO_FILTER = 9; // Fewer are quicker to scroll through.

export function startGameFilter(): void {
  const filter = optional(".filter");
  const cards = all(".cards > .card");
  if (!filter || cards.length < MIN_GAMES_TO_FILTER) return;
  const box = one<HTMLInputElement>("input", filter);
  const index = new Index();

  function cardsFor(query: string): HTMLElement[] {
    if (!query.trim()) return cards;
    if (!index.folders.size) addCards(index, cards);
    const wanted = queryWords(query, index).length;
    const hits = searchFor(query, index, { game: "", battleIn: () => "" });
    const whole = hits.filter(({ wordsFound }) => wordsFound === wanted);
    return whole.flatMap(({ page }) => cards[Number(page.share.folder)] ?? []);
  }

  function show(): void {
    const shown = cardsFor(box.value);
    for (const card of cards) card.hidden = !shown.includes(card);
    one(".cards").prepend(...shown);
    const some = shown === cards ? "" : `${shown.length} of `;
    const count = shown.length ? `${some}${cards.length} games` : "No game has that name.";
    one("[role=status]", one(".filter")).textContent = count;
  }

  // The words are kept with this visit, so that Back from a game finds the list as it was.
  box.value = history.state?.filter ?? "";
  box.oninput = () => {
    history.replaceState({ filter: box.value }, "");
    show();
  };
  box.onkeydown = ({ key }) => {
    if (key === "Enter" && box.value.trim()) optional(".card:not([hidden]) h2 a")?.click();
  };
  filter.hidden = false;
  show();
}

function addCards(index: Index, cards: HTMLElement[]): void {
  for (const [position, card] of cards.entries()) {
    const title = one("h2", card).textContent;
    const texts = {
      Title: [title],
      "Also called": (card.dataset.names ?? "").split("\n"),
      Note: [card.dataset.about ?? ""],
    };
    const pages = [{ address: "", title, texts }];
    index.add({ folder: String(position), title, names: "", pages });
  }
}
