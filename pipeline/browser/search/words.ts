// Cut a text into the words that search compares. Players look for 3*, -7, 3:1 and 12.9, so
// punctuation stays inside a word, and only a sentence's is taken off its ends.

import { caseless, plainLetters } from "../core/names";

const BETWEEN_WORDS = /[\s,;()[\]{}·•、。]+|(?<letter>\p{L})-(?=\p{L})/gu;
const SENTENCE_PUNCTUATION = /^[.?!:¿¡…§]+|^#(?=\d)|[.?!:…]+$/g;
const PLAIN_WORD = /^[a-z0-9]+$/;
const MIN_STEM_LENGTH = 3;

/** Words that only hold a sentence together. */
export const SMALL_WORDS = new Set(
  "a an and are at by do does for how in into is it of on or the to vs what when with".split(" "),
);

/** English endings, each with what it stands for. The first that fits is taken off. */
const ENDINGS: [ending: RegExp, stem: string][] = [
  [/ies$/, "y"],
  [/men$/, "man"],
  [/(ss|us)$/, "$1"],
  [/([bdgmnpt])\1(ed|ing)s?$/, "$1"],
  [/(ed|ings?|es|e|s)$/, ""],
];

/** A text without case, accents and quotes. */
export function fold(text: string): string {
  const isAscii = !/[^ -~]/.test(text);
  if (isAscii) return text.toLowerCase().replace(/['"`]/g, "");
  return plainLetters(caseless(text.normalize("NFD")))
    .replace(/[\u0300-\u036f]|['`‘’"“”„«»]/g, "")
    .replace(/[−–]/g, "-")
    .replace(/[¼-¾⅐-⅞]/g, (fraction) => ` ${fraction.normalize("NFKD")}`)
    .replaceAll("⁄", "/")
    .replaceAll("×", "x");
}

/** `Rifle-Pit (20.41).` is `rifle`, `pit` and `20.41`. A hyphen stays in `-7` and `9-13`. */
export function wordsOf(text: string): string[] {
  return fold(text)
    .replace(BETWEEN_WORDS, "$<letter> ")
    .split(" ")
    .map((word) => word.replace(SENTENCE_PUNCTUATION, ""))
    .filter(Boolean);
}

/** `line/column` holds `line` and `column`. `1/2` is one number, and holds nothing. */
export function partsOf(word: string): string[] {
  if (PLAIN_WORD.test(word) || /\d\/\d/.test(word)) return [];
  const parts = word.split(/[/&=|_—]|\.{2,}|[?!]/).filter(Boolean);
  return parts.length > 1 ? parts : [];
}

/** `d/r` is `dr` and `hill*` is `hill`. Numbers stay apart: `3-1` is `3:1`, and never `31`. */
export function withoutPunctuation(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  const runs = word.match(/\d+(?:[^\p{L}\p{N}]\d+)*|[\p{L}\p{N}]/gu);
  if (!runs) return word;
  return runs.join("").replace(/[^\p{L}\p{N}]/gu, ":");
}

/** What `battery` shares with `batteries`, and `move` with `moving`. */
export function stemOf(word: string): string {
  for (const [ending, replacement] of ENDINGS) {
    const stem = word.replace(ending, replacement);
    if (ending.test(word) && stem.length >= MIN_STEM_LENGTH) return stem;
  }
  return word;
}

/** `Line of Sight` answers to `los` and `ls`. */
export function initialsOf(words: string[]): string[] {
  const spelled = words.filter((word) => /^\p{L}/u.test(word));
  const weighty = spelled.filter((word) => !SMALL_WORDS.has(word));
  if (weighty.length < 2) return [];
  return [spelled, weighty].map((each) => each.map((word) => word[0]).join(""));
}
