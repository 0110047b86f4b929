// Find an input's place on a prepared axis, and shift along it.

import { exact, type Fraction, parseNumber } from "./fraction";
import { present, unique } from "./lists";
import { caseless, matching, onlyNamed } from "./names";
import type { End, Landing, NumberLine, Rules, Scale, Value } from "./plan";
import { errorOf, Refused } from "./refusal";
import { signed } from "./words";

const NO_RULES: Rules = new Map();

/** How an answer names a house rule that decided it. */
export function credit(name: string, rules: Rules): string {
  return `house rule ${name}=${rules.get(name)}`;
}

/** Place a name, a label or a number. */
export function find(scale: Scale, value: Value, rules = NO_RULES): Landing {
  if (scale.type === "names") {
    return { position: onlyNamed(scale.names, String(value)), remarks: [] };
  }
  if (typeof value !== "string") return locate(scale.line, value, rules);

  const number = parseNumber(value);
  if (number) return locate(scale.line, number, rules);
  const position = labelled(scale, value);
  if (position !== undefined) return { position, remarks: [] };
  const odds = scale.type === "ratios" && parseOdds(value);
  if (odds) return locate(scale.line, odds, rules);
  throw new Refused(`“${value}” is neither a number nor a label.`, "unknown-name", scale.name);
}

/** The label that a text repeats, as printed or by another name. */
function labelled(scale: Scale, text: string): number | undefined {
  const position = scale.spellings.get(caseless(text).replace(/\s/g, ""));
  if (position !== undefined || !/\p{L}/u.test(text)) return position;
  return matching(scale.names, text)[0];
}

function parseOdds(text: string): Fraction | null {
  const [attacker, defender, ...rest] = text.split(/[:-]| to /).map(parseNumber);
  if (!attacker?.sign || !defender?.sign || rest.length) return null;
  return attacker.over(defender);
}

export function locate(line: NumberLine, value: Fraction, rules = NO_RULES): Landing {
  if (!value.isWhole && line.no_fractions) throw errorOf(line.no_fractions, value);

  const comparisons = line.edges.map((edge) => exact(edge).compare(value));
  const edgesBelow = comparisons.filter((comparison) => comparison < 0).length;
  const isOnEdge = comparisons.includes(0);
  const stretch = present(line.stretches[2 * edgesBelow + Number(isOnEdge)]);
  if (stretch.kind !== "Gap") return stretch;

  const rounding = rules.get("rounding");
  if (value.isWhole || !stretch.may_round || !rounding) throw errorOf(stretch.refusal, value);
  const whole = value.rounded(rounding);
  const { position, remarks } = locate(line, whole);
  const remark = `${value} counts as ${whole} by ${credit("rounding", rules)}`;
  return { position, remarks: [remark, ...remarks] };
}

function positionOf(end: End): number[] {
  return end && end.kind !== "Refusal" ? [end.position] : [];
}

/** Move right (or down) by `net`, as printed, within the cap on the net shift. */
export function shift(scale: Scale, start: number, net: number, rules: Rules): Landing {
  const remarks = [];
  let amount = net;
  if (scale.max_shift !== null && Math.abs(net) > scale.max_shift) {
    amount = Math.sign(net) * scale.max_shift;
    remarks.push(`net shift ${signed(net)} capped at ${signed(amount)}${scale.cap_mark}`);
  }
  const title = scale.titles[start];
  const [before, after] = scale.ends;
  const track = unique([...positionOf(before), ...scale.positions, ...positionOf(after)]);
  if (!track.includes(start)) {
    throw new Refused(`There is no shifting from “${title}”.`, "no-shifting");
  }

  const target = track.indexOf(start) + amount;
  const position = track[target];
  if (position !== undefined && scale.positions.includes(position)) return { position, remarks };

  const end = target <= 0 ? before : after;
  if (end?.kind === "Refusal") throw errorOf(end);
  if (end) return { position: end.position, remarks: [...remarks, ...end.remarks] };

  if (!rules.has("off_table")) {
    const cause = `A shift of ${signed(amount)} from ${title} goes off the table`;
    throw new Refused(`${cause}, and the chart does not say what happens then.`, "off-table");
  }
  remarks.push(`stopped at the end of the table by ${credit("off_table", rules)}`);
  return { position: present(scale.positions.at(target < 0 ? 0 : -1)), remarks };
}
