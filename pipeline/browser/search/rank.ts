// Rank pages for a query: by how many of its words they have, then the open game's first and other
// battles' last, then by where the words stand.

import type { Entry, Index, Page } from "./index";
import { add, likelySureness, type Matches, matchesOf, matchesOfJoined } from "./match";
import { partsOf, SMALL_WORDS, wordsOf } from "./words";

const WEIGHTS: Record<string, number> = {
  Rule: 12,
  Title: 10,
  "Also called": 9,
  Battle: 8,
  Result: 7,
  Row: 6,
  Column: 6,
  Legend: 6,
  Cell: 5,
  Form: 4,
  Heading: 3,
};
const OTHER_WEIGHT = 2;
const WHOLE_TEXT_FACTOR = 1.5; // The query says all that the entry does.
const CHOSEN_BATTLE_BONUS = 1;
const MAX_QUERY_LENGTH = 80;

/** These tell where a page belongs, and not what is on it. */
const SETTING = new Set(["Game", "Used at"]);
const IN_TABLE = new Set(["Row", "Column", "Result"]);

/** The open game's folder, if any, and the battle that the player has chosen in each game. */
export type Player = { game: string; battleIn: (folder: string) => string };

export type SearchHit = {
  page: Page;
  entries: Entry[]; // What to show and where to go: one entry, or a row and a column, or none.
  wordsFound: number;
  isOwn: boolean;
  isOfOtherBattle: boolean;
  goesLast: boolean; // It is of another battle, which the query does not name.
  score: number;
};

type Scored = { entry: Entry; score: number; isLikely: boolean };

/** On one page: the best entry for each word of the query, and every entry's total. */
type Findings = { best: Map<number, Scored>; totals: Map<Entry, number> };

export function searchFor(query: string, index: Index, player: Player): SearchHit[] {
  const typed = queryWords(query, index);
  const matches = matchesByWord(typed, index, player.game);
  const hits = [...findingsByPage(matches)].map(([page, found]) => hitOf(page, found, player));
  return hits.sort(
    (first, second) =>
      second.wordsFound - first.wordsFound ||
      Number(first.goesLast) - Number(second.goesLast) ||
      Number(second.isOwn) - Number(first.isOwn) ||
      second.score - first.score,
  );
}

export function queryWords(query: string, index: Index): string[] {
  const odds = query.slice(0, MAX_QUERY_LENGTH).replace(/(\d) *(?:to|:) *(?=\d)/gi, "$1:");
  const withPoint = (number: string) => number.replace(",", ".");
  const numbers = odds.replace(/\d+,\d+/g, (number) =>
    index.terms.has(withPoint(number)) ? withPoint(number) : number,
  );
  const words = wordsOf(numbers).flatMap((word) => {
    const parts = index.terms.has(word) ? [] : partsOf(word);
    return parts.length ? parts : [word];
  });
  // A small word counts where it may be a code, or the start of a longer one: alone, or last.
  const last = words.length - 1;
  return words.filter((word, at) => at === last || !SMALL_WORDS.has(word));
}

function matchesByWord(words: string[], index: Index, folder: string): Matches[] {
  const matches = words.map((word) => matchesOf(word, index, folder));
  for (let at = 1; at < words.length; at++) {
    const [first = "", second = ""] = words.slice(at - 1);
    for (const [entry, sureness] of matchesOfJoined(first, second, index)) {
      for (const half of matches.slice(at - 1, at + 1)) add(half, [entry], sureness);
    }
  }
  return matches;
}

function findingsByPage(matches: Matches[]): Map<Page, Findings> {
  const pages = new Map<Page, Findings>();
  for (const [word, ofWord] of matches.entries()) {
    const likely = likelySureness(ofWord);
    for (const [entry, sureness] of ofWord) {
      const wordsHeld = matches.filter((each) => each.has(entry)).length;
      let score = sureness * (WEIGHTS[entry.kind] ?? OTHER_WEIGHT);
      if (wordsHeld >= entry.wordCount) score *= WHOLE_TEXT_FACTOR;

      const found = pages.get(entry.page) ?? { best: new Map(), totals: new Map() };
      pages.set(entry.page, found);
      found.totals.set(entry, (found.totals.get(entry) ?? 0) + score);
      if (score > (found.best.get(word)?.score ?? 0)) {
        found.best.set(word, { entry, score, isLikely: sureness >= likely });
      }
    }
  }
  return pages;
}

function hitOf(page: Page, { best, totals }: Findings, player: Player): SearchHit {
  const scored = [...best.values()];
  const battle = player.battleIn(page.share.folder);
  const isOfSomeBattles = Boolean(battle) && page.battles.length > 0;
  const isOfChosenBattle = isOfSomeBattles && page.battles.includes(battle);
  const isOfOtherBattle = isOfSomeBattles && !isOfChosenBattle;

  const namesItsBattle = [...totals].some(
    ([{ kind }, total]) => kind === "Used at" && total >= OTHER_WEIGHT,
  );

  // Words that stand together in one entry count twice.
  let score = [...totals.values()].reduce((most, total) => Math.max(most, total));
  for (const each of scored) score += each.score;
  if (isOfChosenBattle) score += CHOSEN_BATTLE_BONUS;

  const isSurelyHere = ({ entry, isLikely }: Scored) => isLikely && !SETTING.has(entry.kind);
  return {
    page,
    entries: entriesToShow(scored, totals),
    wordsFound: best.size,
    isOwn: page.share.folder === player.game && scored.some(isSurelyHere),
    isOfOtherBattle,
    goesLast: isOfOtherBattle && !namesItsBattle,
    score,
  };
}

/** A chart that was asked for by its name opens at its top, and a row with a column at their cell. */
function entriesToShow(scored: Scored[], totals: Map<Entry, number>): Entry[] {
  const totalOf = (entry: Entry) => totals.get(entry) ?? 0;
  const saysMore = ({ kind }: Entry) => kind !== "Title" && kind !== "Game";
  const entries = scored
    .map(({ entry }) => entry)
    .filter(saysMore)
    .sort((first, second) => totalOf(second) - totalOf(first));
  const row = entries.find(({ kind }) => kind === "Row");
  const column = entries.find(({ kind }) => kind === "Column");
  if (row && column) return [row, column];
  const inTable = entries.filter(({ kind, place }) => IN_TABLE.has(kind) && place);
  return [...inTable, ...entries].slice(0, 1);
}
