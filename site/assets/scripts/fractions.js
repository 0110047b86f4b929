// Exact fractions, read and written as the charts print them.

class Fraction {
	constructor(top, bottom = 1) {
		[top, bottom] = [BigInt(top), BigInt(bottom)];
		let [divisor, rest] = [top < 0 ? -top : top, bottom];
		while (rest) [divisor, rest] = [rest, divisor % rest];
		[this.top, this.bottom] = [top / divisor, bottom / divisor];
	}

	// Takes -3, 2.5, 1/2 and 2 1/2. Gives null for anything else.
	static parse(text) {
		const form = /^([+-]?)(?:(?:(\d{1,9}) )?(\d{1,9})\/([1-9]\d{0,8})|(\d{1,9})|(\d{0,9})\.(\d{1,18}))$/;
		const [found, sign, whole, top, bottom, plain, units, decimals] =
			text.trim().replace(/[−–]/, "-").match(form) ?? [];
		if (!found) return null;
		const size = decimals
			? new Fraction(units + decimals, 10n ** BigInt(decimals.length))
			: new Fraction(top ?? plain, bottom).plus(new Fraction(whole ?? 0));
		return sign === "-" ? ZERO.minus(size) : size;
	}

	plus(other) {
		return new Fraction(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
	}
	minus(other) {
		return this.plus(new Fraction(-other.top, other.bottom));
	}
	times(other) {
		return new Fraction(this.top * other.top, this.bottom * other.bottom);
	}
	compare(other) {
		return this.minus(other).sign;
	}
	get sign() {
		return Math.sign(Number(this.top));
	}
	get size() {
		return this.sign < 0 ? ZERO.minus(this) : this;
	}
	get isWhole() {
		return this.bottom === 1n;
	}
	get decimal() {
		return Number(this.top) / Number(this.bottom);
	}
	get signed() {
		return (this.sign > 0 ? "+" : "") + this;
	}

	// Down, up or to the nearest, where a half goes up.
	rounded(way) {
		if (way === "up") return ZERO.minus(ZERO.minus(this).rounded("down"));
		const { top, bottom } = way === "nearest" ? this.plus(new Fraction(1, 2)) : this;
		return new Fraction(top / bottom - (top % bottom < 0 ? 1n : 0n));
	}

	toString() {
		const { top, bottom } = this.size;
		const parts = [top / bottom, top % bottom && `${top % bottom}/${bottom}`];
		return (this.sign < 0 ? "-" : "") + (parts.filter(Boolean).join(" ") || "0");
	}
}

const ZERO = new Fraction(0);
const exact = (exported) => new Fraction(...String(exported).split("/"));
const sum = (values) => values.reduce((total, each) => total.plus(each), ZERO);
