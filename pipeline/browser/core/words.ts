// Write numbers and lists as playaid prints them.

import { exact, type Fraction } from "./fraction";

/** `+3`, `0` or `-1/2`. */
export function signed(value: Fraction | number): string {
  return exact(value).sign > 0 ? `+${value}` : String(value);
}

/** `a, b or c`. Semicolons part the names where one holds a comma. */
export function listing(names: readonly string[], last: "and" | "or"): string {
  if (names.length < 2) return names[0] ?? "nothing";
  const separator = names.some((name) => name.includes(",")) ? "; " : ", ";
  return `${names.slice(0, -1).join(separator)} ${last} ${names.at(-1)}`;
}
