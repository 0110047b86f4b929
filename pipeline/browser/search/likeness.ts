// Whether what was typed may stand for a word of a chart. No word of any game is known here.

const MIN_LENGTH_FOR_A_SLIP = 4;
const MIN_LENGTH_FOR_TWO_SLIPS = 7;
const MIN_SHORT_FORM_LENGTH = 3;
const MIN_LETTERS_SAVED = 2; // With fewer, it is a slip and no short form.

/**
 * Whether one word is a way to write another in fewer letters.
 *
 *     capt     captain        its start
 *     combo    combination    its start, and an ending of speech
 *     dept     department     its start and its last letter
 *     bldg     building       some of its consonants, in order
 */
export function isShortFor(short: string, long: string): boolean {
  if (short.length < MIN_SHORT_FORM_LENGTH || short[0] !== long[0]) return false;
  if (long.length - short.length < MIN_LETTERS_SAVED) return false;
  if (long.startsWith(short)) return true;
  const start = short.slice(0, -1);
  const last = short.slice(-1);
  const endsInConsonant = !"aeiou".includes(last);
  if (start.length >= MIN_SHORT_FORM_LENGTH && long.startsWith(start)) {
    if ("oy".includes(last) || (endsInConsonant && long.endsWith(last))) return true;
  }
  const middle = short.slice(1, -1);
  if (/[aeiou]/.test(middle)) return false;
  const endsWell = endsInConsonant || long.endsWith(last);
  return endsWell && hasInOrder(long, short);
}

function hasInOrder(word: string, letters: string): boolean {
  let from = 0;
  for (const letter of letters) {
    from = word.indexOf(letter, from) + 1;
    if (!from) return false;
  }
  return true;
}

/** How many slips of the finger a word of this length may hide and still be told. */
export function slipsAllowed(typed: string): number {
  if (typed.length >= MIN_LENGTH_FOR_TWO_SLIPS) return 2;
  return typed.length >= MIN_LENGTH_FOR_A_SLIP ? 1 : 0;
}

/** A slip is a letter changed, added or dropped, or two neighbours swapped. */
export function isWithinSlips(typed: string, word: string, slips: number): boolean {
  function restIsWithin(inTyped: number, inWord: number, left: number): boolean {
    const lengthsDifferBy = Math.abs(typed.length - inTyped - (word.length - inWord));
    if (lengthsDifferBy > left) return false;
    if (inTyped >= typed.length || inWord >= word.length) return true;
    if (typed[inTyped] === word[inWord]) return restIsWithin(inTyped + 1, inWord + 1, left);
    if (!left) return false;
    const areSwapped = typed[inTyped] === word[inWord + 1] && typed[inTyped + 1] === word[inWord];
    return (
      restIsWithin(inTyped + 1, inWord + 1, left - 1) ||
      restIsWithin(inTyped + 1, inWord, left - 1) ||
      restIsWithin(inTyped, inWord + 1, left - 1) ||
      (areSwapped && restIsWithin(inTyped + 2, inWord + 2, left - 1))
    );
  }
  return restIsWithin(0, 0, slips);
}
