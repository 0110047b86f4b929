// Match names the way players type them.

import type { NameIndex } from "./plan";
import { Refused } from "./refusal";

// "pistol" finds "Pistols", but a code such as "S" is no plural.
const MIN_SINGULAR_LENGTH = 4;

// Letters that Unicode does not split into a plain letter and an accent.
const PLAIN_LETTERS: Record<string, string> = {
  ...{ ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ŧ: "t", ı: "i" },
  ...{ æ: "ae", œ: "oe", þ: "th" },
};

export function caseless(text: string): string {
  return text.toLowerCase().replace(/ß/g, "ss").replace(/ς/g, "σ");
}

export function plainLetters(lowerCase: string): string {
  return [...lowerCase].map((letter) => PLAIN_LETTERS[letter] ?? letter).join("");
}

/** What is left of a name without case, accents, spaces and punctuation. */
export function nameKey(name: string): string {
  const plain = plainLetters(caseless(name.normalize("NFKD")));
  return plain.replace(/[^\p{L}\p{N}]/gu, "") || name.trim();
}

/** The labels that answer to a name, by the surest way in which any does. */
export function matching(index: NameIndex, name: string): number[] {
  const wanted = name.trim();
  const found = index.exact.get(wanted) ?? index.caseless.get(caseless(wanted));
  if (found) return found;
  let key = nameKey(wanted);
  if (!index.by_key.has(key) && key.length >= MIN_SINGULAR_LENGTH) key += "s";
  return index.by_key.get(key) ?? [];
}

export function onlyNamed(index: NameIndex, name: string): number {
  const [position, ...others] = matching(index, name);
  if (position !== undefined && !others.length) return position;
  const code = others.length ? "ambiguous-name" : "unknown-name";
  throw new Refused(`“${name}” is not the name of one ${index.axis}.`, code);
}
