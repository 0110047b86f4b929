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
  if (Array.isArray(value)) return value.map((each) => decode(each, records));
  const { $, $fraction, $map } = value as Encoded;
  if ($ !== undefined) return records[$];
  if ($map) return new Map($map.map(([key, each]) => [key, decode(each, records)]));
  if ($fraction) {
    const [top = "", bottom] = $fraction.split("/");
    return new Fraction(top, bottom);
  }
  const fields = Object.entries(value).map(([name, each]) => [name, decode(each, records)]);
  return Object.fromEntries(fields);
}
