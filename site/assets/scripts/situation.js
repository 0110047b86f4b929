// All that is settled before the dice: strengths, column, shifts and modifiers.

const { axis } = procedure;
const forBattle = (list, battle) => list.find(({ battles }) => !battles || battles.includes(battle));

// A scale holds the library's answer for every stretch of numbers.
function locate(scale, value, rounding = scale.rounding) {
	const holds = ([edge, closed]) => edge === null || value.compare(exact(edge)) < Number(closed);
	const answer = pool[scale.stretches.find(holds)[2]];
	if (answer.rounds && rounding !== "off" && !value.isWhole) {
		const whole = value.rounded(rounding);
		const found = locate(scale, whole);
		const remark = `${value} counts as ${whole} by house rule rounding=${rounding}`;
		return { ...found, remarks: [remark, ...(found.remarks ?? [])] };
	}
	if (answer.refused) refuse(answer.refused.replace("{}", value));
	return answer;
}

class Situation {
	steps = [];
	remarks = [];
	parts = [];

	constructor(given) {
		const { form, inputs } = procedure.column;
		const [picked] = given[axis.name] ?? [];
		const needsBattle = given.battle || axis.headings[0].battles;
		this.values = readInputs(given, picked ? [...inputs, axis.name, needsBattle ? "" : "battle"] : []);
		if (picked && form === "value" && inputs.length) this.values[inputs[0]] = [Fraction.parse(picked) ?? picked];
		this.facts = mapValues(this.values, fact);
		this.battle = this.values.battle?.[0];
		this.heading = forBattle(axis.headings, this.battle);
		if (!this.heading) refuse("This chart is not used at that battle.", "battle");
		this.position = picked || inputs.length ? this.findColumn(picked) : axis.positions[0];
		refuseForbidden(this.facts);
		this.shift();
		this.modifier = this.total(procedure.modifiers, "roll modifier").net;
	}

	get column() {
		return `${axis.noun} ${this.heading.titles[this.position]}`;
	}

	note(remarks = [], rule = procedure.rule) {
		this.remarks.push(...remarks);
		this.steps.push(...remarks.map((remark) => step(remark, rule)));
	}

	findColumn(picked) {
		const { scale, labels } = this.heading;
		const [value, working] = picked ? [scale && Fraction.parse(picked), `${axis.name} ${picked}`] : this.columnValue();
		const place = value ? locate(scale, value, this.values.rounding?.[0]) : labels[picked];
		if (place?.position === undefined) refuse(place?.refused ?? `There is no ${axis.name} “${picked}”.`, axis.name);
		this.position = place.position;
		this.steps.push(step(scale ? `${working}, ${this.column}` : this.column, procedure.rule));
		this.note(place.remarks);
		return place.position;
	}

	columnValue() {
		const { form, inputs } = procedure.column;
		if (form === "sum") return this.addParts();
		const [first, second] = inputs.map((name) => this.strength(name));
		if (form === "value") return [first, `${inputs[0]} ${first}`];
		if (form === "difference") return [first.minus(second), `${first} - ${second} = ${first.minus(second).signed}`];
		if (first.sign < 1 || second.sign < 1) refuse("Odds need a strength of more than 0 on each side.");
		return [first.times(new Fraction(second.bottom, second.top)), `${first} to ${second}`];
	}

	addParts() {
		const { inputs, unit } = procedure.column;
		const chart = forBattle(procedure.multipliers, this.battle);
		this.parts = this.values[inputs[0]].map((_, at) => {
			const [quantity, row, across] = inputs.map((name) => this.values[name][at]);
			if (!chart?.rows[row]) refuse(`This battle has no ${row}.`, inputs[1]);
			const { value, facts = {}, remarks, inferred } = locate(chart.rows[row], across);
			const name = `${row} at ${chart.across} ${across}`;
			const [product, working] = [
				quantity.times(exact(value)),
				`${quantity}${unit ? ` ${unit}` : ""} x ${exact(value)}`,
			];
			this.note([...(remarks ?? []), ...(inferred ? [`${name} is inferred`] : [])], chart.rule ?? "");
			this.steps.push(step(`${name}: ${working} = ${product}`, chart.rule));
			const values = Object.fromEntries(inputs.map((each) => [each, [this.values[each][at]]]));
			return { name, facts, product, working, values };
		});
		for (const name of unique(this.parts.flatMap((part) => Object.keys(part.facts)))) {
			const held = this.parts.map((part) => part.facts[name] ?? []);
			this.facts[name] = unique(held.flat());
			this.facts[`every_${name}`] = held[0].filter((value) => held.every((each) => each.includes(value)));
		}
		const total = sum(this.parts.map((part) => part.product));
		return [total, `${this.parts.map((part) => part.working).join(" + ")} = ${total}`];
	}

	strength(name) {
		let [strength, scaled] = [this.values[name][0], false];
		for (const term of procedure.strengths.filter(({ of }) => of === name)) {
			for (const { label, value, source } of this.amounts(term)) {
				const before = strength;
				strength = { times: before.times(value), becomes: value, add: before.plus(value) }[term.how];
				scaled ||= term.how === "times";
				const change = { times: `x ${value} =`, becomes: "becomes", add: `${value.sign < 0 ? "-" : "+"} ${value.size} =` };
				this.steps.push(step(`${label}${source}: ${name} ${before} ${change[term.how]} ${strength}`, term.rule));
			}
		}
		if (strength.sign < 0 && this.values[name][0].sign >= 0)
			this.note([`${name} falls below 0, which the chart does not provide for`], "");
		const [halving = "off"] = this.values.halving ?? [];
		if (!scaled || strength.isWhole || halving === "off") return strength;
		this.note([`${name} ${strength} counts as ${strength.rounded(halving)} by house rule halving=${halving}`], "");
		return strength.rounded(halving);
	}

	shift() {
		const { net, any } = this.total(procedure.shifts, "shift");
		if (!any) return;
		const { positions, cap = Infinity } = axis;
		const capped = new Fraction(Math.max(-cap, Math.min(cap, net.decimal)));
		if (capped.compare(net)) this.note([`net shift ${net.signed} capped at ${capped.signed}`]);
		const target = positions.indexOf(this.position) + capped.decimal;
		if (!(target in positions)) {
			if (this.values.off_table?.[0] !== "stop")
				refuse("The shift goes off the table, and the chart does not say what happens then.");
			this.note(["stopped at the end of the table by house rule off_table=stop"]);
		}
		this.position = positions[target] ?? positions.at(target < 0 ? 0 : -1);
		this.steps.push(step(`shifted to ${this.column}`, procedure.rule));
	}

	total(terms, noun) {
		const amounts = terms.flatMap((term) => [...this.amounts(term)]);
		for (const { label, source, value, rule } of amounts) {
			this.steps.push(step(`${noun.includes(label) ? "" : `${label}${source}: `}${noun} ${value.signed}`, rule));
		}
		const net = sum(amounts.map(({ value }) => value));
		if (!net.isWhole) refuse(`The ${noun} must be a whole number, not ${net}.`);
		return { net, any: amounts.some(({ value }) => value.sign) };
	}

	*amounts(term) {
		const given = term.input ? (this.values[term.input] ?? []) : [""];
		for (const each of new Map(given.map((value) => [String(value), value])).values()) {
			const facts = term.input ? { ...this.facts, [term.input]: fact([each]) } : this.facts;
			let { label, value, source = "" } = applies(term.scope, facts) ? this.amount(term, each, facts) : {};
			if (!value) continue;
			if (term.at_least && value.compare(exact(term.at_least)) < 0) {
				this.note([`${label}: ${value.signed} counts as ${exact(term.at_least).signed}`], term.rule ?? "");
				value = exact(term.at_least);
			}
			if (term.per) {
				const [count] = this.values[term.per] ?? [];
				if (!count) refuse(`${label} needs this: ${procedure.inputs[term.per].label}.`, term.per);
				source += `, ${value.signed} x ${count}`;
				value = value.times(count);
			}
			yield { label, value, source, rule: term.rule };
		}
	}

	amount(term, given, facts) {
		if (term.amount)
			return { label: [String(given), term.label].filter(Boolean).join(", "), value: exact(term.amount) };
		if (!term.choices && !term.scale) return { label: term.label ?? term.input, value: given.sign && given };
		const found = term.scale ? locate(term.scale, given) : term.choices[given];
		if (found.refused) refuse(found.refused, term.input);
		const { label, options, band, remarks = [], inferred } = found;
		let [value, source] = [applies(found.scope, facts) ? found.value : "0", band ? ` (${given} is in ${band})` : ""];
		this.note([...remarks, ...(inferred ? [`${label} is inferred`] : [])], term.rule ?? "");
		if (options) {
			const picked = (this.values[term.choose] ?? []).filter((each) => each in options);
			if (picked.length !== 1)
				refuse(`${label} leaves you a choice. Pick one under “${procedure.inputs[term.choose]?.label}”.`, term.choose);
			[value, source] = [options[picked[0]], ` (${term.choose} ${picked[0]})`];
		}
		return { label, value: value && exact(value), source };
	}
}
