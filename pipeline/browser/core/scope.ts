// What is true of a situation, and the `only` and `except` lists that are matched against it.

import { unique } from "./lists";
import type { Facts, Scope, Value } from "./plan";

export function applies({ only, unless }: Scope, facts: Facts): boolean {
  if (unless.size && fits(unless, facts)) return false;
  return fits(only, facts);
}

/** The names that are still to be given for it to apply. Null, if it cannot. */
export function undecidedBy({ only, unless }: Scope, facts: Facts): string[] | null {
  const unknown = [...only.keys()].filter((name) => !facts.has(name));
  const known = new Map([...only].filter(([name]) => !unknown.includes(name)));
  return applies({ only: known, unless }, facts) ? unknown : null;
}

function fits(pattern: Facts, facts: Facts): boolean {
  return [...pattern].every(([name, wanted]) =>
    facts.get(name)?.some((held) => wanted.includes(held)),
  );
}

/** A number other than 0 also counts as true. 0 is no fact at all. */
export function fact(values: readonly Value[]): string[] {
  const texts = values.flatMap((value) => {
    if (typeof value === "string") return value ? [value] : [];
    return value.sign ? ["true", String(value)] : [];
  });
  return unique(texts);
}

export function factsOf(values: ReadonlyMap<string, readonly Value[]>): Map<string, string[]> {
  return new Map([...values].map(([name, own]) => [name, fact(own)]));
}
