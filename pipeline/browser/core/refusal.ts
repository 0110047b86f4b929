// Why there is no answer.

import type { Fraction } from "./fraction";
import { present } from "./lists";
import type { Refusal } from "./plan";

export class Refused extends Error {
  /** `code` is the library's for the same refusal. `input` is the one that would put it right. */
  constructor(
    message: string,
    readonly code: string,
    readonly input = "",
  ) {
    super(message);
  }
}

/** The error for a prepared refusal, with the number that was not known when it was prepared. */
export function errorOf({ cause, code }: Refusal, value?: Fraction): Refused {
  if (typeof cause === "string") return new Refused(cause, code);
  const words = cause.map((piece, index) => (index % 2 ? inStyle(present(value), piece) : piece));
  return new Refused(words.join(""), code);
}

function inStyle(value: Fraction, style: string): string {
  return style === "odds" ? `${value.top}:${value.bottom}` : String(value);
}

/** What the compiler prepared, or else its refusal, thrown. */
export function granted<Answer extends object>(prepared: Answer | Refusal | undefined): Answer {
  const found = present(prepared);
  if ("kind" in found && found.kind === "Refusal") throw errorOf(found as Refusal);
  return found as Answer;
}

/** A refusal as a value, for a caller that has something else to show. */
export function attempt<Answer>(work: () => Answer): Answer | Refused {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refused) return error;
    throw error;
  }
}
