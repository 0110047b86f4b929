// Exact fractions, read and written as the charts print them.

const MIXED = /^(?:(\d{1,9}) )?(\d{1,9})\/([1-9]\d{0,8})$/;
const WHOLE = /^\d{1,9}$/;
const DECIMAL = /^(\d{0,9})\.(\d{1,18})$/;

export function greatestDivisor(first: bigint, second: bigint): bigint {
  return second ? greatestDivisor(second, first % second) : first;
}

export class Fraction {
  readonly top: bigint;
  readonly bottom: bigint; // Always more than 0.

  constructor(top: bigint | number | string, bottom: bigint | number | string = 1) {
    const [above, below] = [BigInt(top), BigInt(bottom)];
    const divisor = greatestDivisor(above < 0 ? -above : above, below);
    this.top = above / divisor;
    this.bottom = below / divisor;
  }

  plus(other: Fraction): Fraction {
    const top = this.top * other.bottom + other.top * this.bottom;
    return new Fraction(top, this.bottom * other.bottom);
  }

  minus(other: Fraction): Fraction {
    return this.plus(other.negated);
  }

  times(other: Fraction): Fraction {
    return new Fraction(this.top * other.top, this.bottom * other.bottom);
  }

  /** `other` must be more than 0. */
  over(other: Fraction): Fraction {
    return new Fraction(this.top * other.bottom, this.bottom * other.top);
  }

  /** Less than 0 if this is the smaller, as `sort` wants it. */
  compare(other: Fraction): number {
    return this.minus(other).sign;
  }

  get negated(): Fraction {
    return new Fraction(-this.top, this.bottom);
  }

  get sign(): number {
    return Math.sign(Number(this.top));
  }

  get size(): Fraction {
    return this.sign < 0 ? this.negated : this;
  }

  get isWhole(): boolean {
    return this.bottom === 1n;
  }

  get decimal(): number {
    return Number(this.top) / Number(this.bottom);
  }

  /** Round `down`, `up` or to the `nearest` whole number, where a half goes up. */
  rounded(way: string): Fraction {
    if (way === "up") return this.negated.rounded("down").negated;
    if (way === "nearest") return this.plus(new Fraction(1, 2)).rounded("down");
    const towardsZero = this.top / this.bottom;
    return new Fraction(this.sign < 0 && !this.isWhole ? towardsZero - 1n : towardsZero);
  }

  /** `3`, `1/2` or `2 1/2`. */
  toString(): string {
    if (this.sign < 0) return `-${this.negated}`;
    if (this.isWhole) return String(this.top);
    const whole = this.top / this.bottom;
    const part = `${this.top % this.bottom}/${this.bottom}`;
    return whole ? `${whole} ${part}` : part;
  }
}

export const ZERO = new Fraction(0);

export function exact(value: Fraction | number): Fraction {
  return typeof value === "number" ? new Fraction(value) : value;
}

export function sum(values: readonly Fraction[]): Fraction {
  return values.reduce((total, each) => total.plus(each), ZERO);
}

/** Takes `-3`, `2.5`, `1/2` and `2 1/2`. Gives null for anything else. */
export function parseNumber(typed: string): Fraction | null {
  const text = typed.trim().replace(/[−–‑‒]/g, "-");
  const size = parseSize(text.replace(/^[+-]/, ""));
  return size && text.startsWith("-") ? size.negated : size;
}

function parseSize(text: string): Fraction | null {
  if (WHOLE.test(text)) return new Fraction(text);
  const [, whole = 0, top, bottom] = text.match(MIXED) ?? [];
  if (top) return new Fraction(top, bottom).plus(new Fraction(whole));
  const [, units, decimals] = text.match(DECIMAL) ?? [];
  if (decimals) return new Fraction(`${units}${decimals}`, 10n ** BigInt(decimals.length));
  return null;
}
