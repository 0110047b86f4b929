// Rolls: the bands that hold them, and a pool of dice as a distribution.

import { exact, Fraction } from "./fraction";
import { present } from "./lists";
import type { Band, Distribution } from "./plan";

export const MAX_POOL = 100;

export function holds(band: Band, roll: Fraction | number): boolean {
  return band.some(({ low, high, strict_low, strict_high }) => {
    const isHighEnough = !low || exact(roll).compare(low) >= Number(strict_low);
    const isLowEnough = !high || high.compare(exact(roll)) >= Number(strict_high);
    return isHighEnough && isLowEnough;
  });
}

/** A handful of dice, each read by itself. Its roll is the number that hit. */
export function pool(each: Distribution, count: number, hits: (face: number) => boolean) {
  const die = present(each.dice[0]).map(({ shown }) => ({ shown, worth: Number(hits(shown)) }));
  const good = BigInt(die.filter(({ worth }) => worth).length);
  const bad = BigInt(die.length) - good;
  const throws = (good + bad) ** BigInt(count);
  const chances = new Map<number, Fraction>();
  let orders = 1n; // In how many orders that many hits can come.
  for (let scored = 0; scored <= count; scored++) {
    const ways = orders * good ** BigInt(scored) * bad ** BigInt(count - scored);
    if (ways) chances.set(scored, new Fraction(ways, throws));
    orders = (orders * BigInt(count - scored)) / BigInt(scored + 1);
  }
  return { ...each, dice: Array.from({ length: count }, () => die), chances };
}
