// Turn what `playaid.publish.site.export.pool` wrote back into records, maps and fractions.

import { Fraction } from "./fraction";

type Encoded = {
  $?: number;
  $fraction?: string;
  $map?: [string | number, unknown][];
};

export function deserialize<Roots>(json: string): Roots {
  const { pool, roots } = JSON.parse(json) as { pool: unknown[]; roots: unknown };
  const records: unknown[] = [];
  // Each record refers only to those before it.
  for (const record of pool) records.push(decode(record, records));
  return decode(roots, records) as Roots;
}

function decode(value: unknown, records: unknown[]): unknown {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return decodeInPlace(value, records);
  const { $, $fraction, $map } = value as Encoded;
  if ($ !== undefined) return records[$];
  if ($map) return new Map($map.map(([key, each]) => [key, decode(each, records)]));
  if ($fraction) {
    const [top = "", bottom] = $fraction.split("/");
    return new Fraction(top, bottom);
  }
  return decodeInPlace(value, records);
}

/** A large chart has thousands of records, and copying each would delay its first answer. */
function decodeInPlace(parsed: object, records: unknown[]): object {
  const members = parsed as Record<string, unknown>;
  for (const name in members) {
    const member = members[name];
    if (typeof member === "object") members[name] = decode(member, records);
  }
  return parsed;
}
