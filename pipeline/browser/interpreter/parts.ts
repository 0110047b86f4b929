// Part the inputs of an attack that is made by several arms, or from several hexes.

import { present } from "../core/lists";
import type { Input, Plan, Value } from "../core/plan";
import { Refused } from "../core/refusal";
import { readParts, reconciled } from "./inputs";
import type { Given, Values } from "./situation";

export function valuesByPart(plan: Plan, given: Given, shared: Values): Values[] {
  const listed = new Map<Input, Value[][]>();
  for (const [name, asked] of plan.inputs) {
    if (!asked.in_parts) continue;
    listed.set(asked, readParts({ ...asked, required: false }, given.get(name) ?? [""]));
  }
  if (!listed.size) return [];
  // The strength says how many parts there are. With the column picked outright there is one.
  const strengths = [...listed].filter(([{ name }]) => plan.operands.includes(name));
  const count = Math.max(1, ...strengths.map(([, parts]) => parts.length));
  for (const [{ label, name }, parts] of listed) {
    if (parts.length !== 1 && parts.length !== count) {
      throw new Refused(`${label}: give it once, or for each part.`, "uneven-lists", name);
    }
  }
  return Array.from({ length: count }, (_, index) => {
    const own = [...listed].map(([asked, parts]) => ({
      asked,
      values: present(parts[index % parts.length]),
    }));
    return withOwn(plan, shared, own);
  });
}

function withOwn(plan: Plan, shared: Values, own: { asked: Input; values: Value[] }[]): Values {
  const all = new Map(shared);
  for (const { asked, values } of own) all.set(asked.name, values);
  for (const { asked, values } of own) {
    const other = plan.inputs.get(asked.adds_to);
    if (other) all.set(other.name, reconciled(other, [...(all.get(other.name) ?? []), ...values]));
  }
  return all;
}
