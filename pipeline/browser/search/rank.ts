// Rank pages for a query. Punctuation is kept, since players look for 3*, -7, 3:1 and 12.9.

import { type Entry, fold, type Page } from "./index";

const WEIGHTS: Record<string, number> = {
  Rule: 12,
  Title: 10,
  "Also called": 9,
  Battle: 8,
  Row: 6,
  Column: 6,
  Legend: 6,
  Cell: 5,
  Form: 4,
};
const OTHER_WEIGHT = 2;
const WORD_BONUS = 100; // More than any weights, so pages with more of the words come first.
const OWN_GAME_BONUS = 3;
const SURENESS = { phrase: 2, word: 1, typo: 0.5 };
const MAX_QUERY_LENGTH = 80;
const MAX_HITS = 12;

/** `entry` is the best one that says more than the page's own title does. */
export type SearchHit = { page: Page; total: number; score: number; entry?: Entry };

/** The ways in which a text may hold a word. Whatever fits one also fits `loosest`. */
type Matcher = { loosest: RegExp; ways: { pattern: RegExp; worth: number }[] };

export function searchFor(query: string, pages: Page[], game: string): SearchHit[] {
  const phrase = fold(query).trim().slice(0, MAX_QUERY_LENGTH);
  const words = wordsOf(phrase);
  if (!words.length) return [];

  const hits = new Map<Page, SearchHit>();
  for (const term of new Set([...words, phrase])) {
    const isWord = words.includes(term);
    const matcher = matcherFor(term, isWord ? SURENESS.word : SURENESS.phrase, pages);
    for (const page of pages.filter(({ folded }) => matcher.loosest.test(folded))) {
      const start = page.share.folder === game ? OWN_GAME_BONUS : 0;
      const hit = hits.get(page) ?? { page, total: start, score: 0 };
      const { score, entry } = bestEntry(page, matcher);
      hit.total += score + (isWord ? WORD_BONUS : 0);
      const saysMore = entry?.kind !== "Title" && entry?.kind !== "Game";
      hits.set(page, saysMore && score > hit.score ? { ...hit, score, entry } : hit);
    }
  }
  return [...hits.values()].sort((first, second) => second.total - first.total).slice(0, MAX_HITS);
}

/** A hyphen parts two words, and stays in `-7` and `9-13`. */
function wordsOf(phrase: string): string[] {
  const spaced = phrase.replace(/([a-z])-(?=[a-z])/g, "$1 ");
  return spaced.split(/[\s,;()[\]]+/).filter(Boolean);
}

/** A word that no page has is taken for a slip of the finger. */
function matcherFor(term: string, sureness: number, pages: Page[]): Matcher {
  const asTyped = matcherOf(term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), sureness);
  const isPlainWord = /^[a-z]{3,20}$/.test(term);
  if (!isPlainWord || pages.some(({ folded }) => asTyped.loosest.test(folded))) return asTyped;
  return matcherOf(withTypo(term), SURENESS.typo);
}

function matcherOf(source: string, sureness: number): Matcher {
  const start = "(?:^|[^0-9a-z.])";
  const wholeText = new RegExp(`^${source}$`, "m");
  const wholeWord = new RegExp(`${start}${source}(?![0-9a-z*]|[./:][0-9])`, "m");
  const startOfWord = new RegExp(start + source, "m");
  const ways = [
    { pattern: wholeText, worth: 1.5 * sureness },
    { pattern: wholeWord, worth: sureness },
    { pattern: startOfWord, worth: 0.4 * sureness },
  ];
  return { loosest: startOfWord, ways };
}

/** A pattern for the word with one letter changed, added, dropped or swapped. */
function withTypo(word: string): string {
  const variants = [...word].flatMap((letter, index) => {
    const [before, after] = [word.slice(0, index), word.slice(index + 1)];
    const changedOrDropped = `${before}[a-z]?${after}`;
    const added = `${before}[a-z]${letter}${after}`;
    const swapped = before + after.slice(0, 1) + letter + after.slice(1);
    return [changedOrDropped, added, swapped];
  });
  return `(?:${variants.join("|")})`;
}

function bestEntry(page: Page, { loosest, ways }: Matcher): { score: number; entry?: Entry } {
  let best: { score: number; entry?: Entry } = { score: 0 };
  for (const entry of page.entries.filter(({ folded }) => loosest.test(folded))) {
    const worth = ways.find(({ pattern }) => pattern.test(entry.folded))?.worth ?? 0;
    const score = worth * (WEIGHTS[entry.kind] ?? OTHER_WEIGHT);
    if (score > best.score) best = { score, entry };
  }
  return best;
}
