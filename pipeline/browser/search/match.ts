// Find the entries that a typed word may mean, each with how sure that is, from 0 to 1.

import type { Entry, Index, Term } from "./index";
import { isShortFor, isWithinSlips, slipsAllowed } from "./likeness";
import { SMALL_WORDS, stemOf, withoutPunctuation, wordsOf } from "./words";

export type Matches = Map<Entry, number>;

const SURENESS = {
  same: 1,
  otherEnding: 0.9,
  joined: 0.9,
  otherPunctuation: 0.6,
  start: 0.45,
  initials: 0.4,
  shortForm: 0.3,
  end: 0.3,
  slip: 0.25,
  twoSlips: 0.2,
  slipInStart: 0.15,
};

const MIN_HALF_LENGTH = 2;
const MIN_LENGTH_OF_AN_END = 4;
const MIN_LENGTH_FOR_A_SLIP_IN_A_PART = 5; // In the stem or the start of a word.
const MAX_WORDS_IN_A_LABEL = 5;
const WRITTEN_WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

// In a sentence, "can" is no short form of "cannon". In a label or a short cell, it may well be.
const MAY_BE_PRINTED_SHORT = new Set(["Row", "Column", "Heading", "Result", "Cell"]);

/** A slip is suspected only in a word that is not in `folder`, or with no folder, not on the site. */
export function matchesOf(word: string, index: Index, folder: string): Matches {
  const matches: Matches = new Map();
  addAsTyped(matches, word, index);
  addAsTwoWords(matches, word, index);
  const isKnown = [...matches.keys()].some(({ page }) => !folder || page.share.folder === folder);

  const bare = withoutPunctuation(word);
  if (!/^\p{L}+$/u.test(bare)) return matches; // A number or a code with a slip is another one.
  add(matches, index.byInitials.get(bare) ?? [], SURENESS.initials);
  addShortForms(matches, bare, index);
  if (!isKnown) addSlips(matches, bare, index);
  return matches;
}

/** How sure a match must be to be what was meant. A slip is, only if nothing surer was found. */
export function likelySureness(matches: Matches): number {
  let best = 0;
  for (const sureness of matches.values()) best = Math.max(best, sureness);
  return Math.min(best, SURENESS.shortForm);
}

/** For two typed words that a chart writes as one. */
export function matchesOfJoined(first: string, second: string, index: Index): Matches {
  const matches: Matches = new Map();
  if (!/\p{L}$/u.test(first)) return matches; // `1 2` is not 12.
  const stem = stemOf(withoutPunctuation(first + second));
  for (const term of index.terms.values()) {
    if (term.stem === stem) add(matches, term.entries, SURENESS.joined);
  }
  return matches;
}

export function add(matches: Matches, entries: Iterable<Entry>, sureness: number): void {
  for (const entry of entries) {
    if (sureness > (matches.get(entry) ?? 0)) matches.set(entry, sureness);
  }
}

function addAsTyped(matches: Matches, word: string, index: Index): void {
  const bare = withoutPunctuation(word);
  const stem = stemOf(bare);
  const hasLetters = /\p{L}/u.test(word);
  // The sign of -7 and the star of 3* are what is looked for, unless no chart has them.
  const mayDropPunctuation = hasLetters || !index.terms.has(word);
  const mayBeAnEnd = hasLetters && stem.length >= MIN_LENGTH_OF_AN_END; // As `hill` in "uphill".
  const mayBeInside = WRITTEN_WITHOUT_SPACES.test(word);

  function surenessOf(term: Term): number {
    if (term.text === word) return SURENESS.same;
    if (term.bare === bare && mayDropPunctuation) return SURENESS.otherPunctuation;
    if (term.stem === stem && hasLetters) return SURENESS.otherEnding;
    if (term.text.startsWith(word)) return SURENESS.start;
    if (mayBeAnEnd && term.stem.endsWith(stem)) return SURENESS.end;
    return mayBeInside && term.text.includes(word) ? SURENESS.start : 0;
  }

  for (const term of index.terms.values()) {
    const sureness = surenessOf(term);
    if (sureness) add(matches, term.entries, sureness);
  }
}

/** `hilltop` finds "Hill Top", where the two words stand side by side. */
function addAsTwoWords(matches: Matches, word: string, index: Index): void {
  for (let cut = MIN_HALF_LENGTH; cut <= word.length - MIN_HALF_LENGTH; cut++) {
    const first = word.slice(0, cut);
    const rest = stemOf(word.slice(cut));
    const holders = index.terms.get(first)?.entries ?? [];
    if (SMALL_WORDS.has(first)) continue;
    const hasBoth = ({ text, wordCount }: Entry) =>
      wordCount > 1 && ` ${wordsOf(text).join(" ")}`.includes(` ${first} ${rest}`);
    if (holders.length && startsAnyWord(rest, index)) {
      add(matches, holders.filter(hasBoth), SURENESS.joined);
    }
  }
}

function startsAnyWord(start: string, index: Index): boolean {
  for (const text of index.terms.keys()) {
    if (text.startsWith(start)) return true;
  }
  return false;
}

/** The short form may be the player's or the chart's. */
function addShortForms(matches: Matches, word: string, index: Index): void {
  const singular = word.replace(/s$/, "");
  const isLabel = ({ kind, wordCount }: Entry) =>
    MAY_BE_PRINTED_SHORT.has(kind) && wordCount <= MAX_WORDS_IN_A_LABEL;
  for (const { bare, entries } of index.terms.values()) {
    if (isShortFor(word, bare) || isShortFor(singular, bare)) {
      add(matches, entries, SURENESS.shortForm);
    } else if (isShortFor(bare, word) && !SMALL_WORDS.has(bare)) {
      add(matches, entries.filter(isLabel), SURENESS.shortForm);
    }
  }
}

function addSlips(matches: Matches, word: string, index: Index): void {
  const slips = slipsAllowed(word);
  const stem = stemOf(word);
  const isLong = word.length >= MIN_LENGTH_FOR_A_SLIP_IN_A_PART;

  function surenessOf(term: Term): number {
    if (slips && isWithinSlips(word, term.bare, 1)) return SURENESS.slip;
    if (isLong && slipsAllowed(stem) && isWithinSlips(stem, term.stem, 1)) return SURENESS.slip;
    if (slips > 1 && isWithinSlips(word, term.bare, slips)) return SURENESS.twoSlips;
    if (!isLong || word[0] !== term.bare[0]) return 0;
    const starts = [0, 1].map((dropped) => term.bare.slice(0, word.length + dropped));
    return starts.some((start) => isWithinSlips(word, start, 1)) ? SURENESS.slipInStart : 0;
  }

  for (const term of index.terms.values()) {
    const sureness = surenessOf(term);
    if (sureness) add(matches, term.entries, sureness);
  }
}
