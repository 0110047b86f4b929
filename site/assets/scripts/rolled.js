// A roll in a settled situation: its result, what comes next, and the odds.

function outcome(situation, roll) {
	const { modifier, position, facts: settled } = situation;
	const modified = new Fraction(roll).plus(modifier);
	const place = locate(procedure.results[position], modified);
	let result = pool[place.result];
	const rolled = `roll ${roll}${modifier.sign ? ` ${modifier.signed} = ${modified}` : ""}: ${result.text ?? ""}`;
	const changes = [];
	procedure.substitutions.forEach((scope, at) => {
		const change = applies(scope, settled) && result.becomes?.[at];
		if (!change) return;
		changes.push(...change.steps);
		result = pool[change.result];
	});
	const remarks = [...(place.remarks ?? []), ...(result.doubt ? [`the cell is ${result.doubt}`] : [])];
	const facts = { ...settled, ...result.facts };
	const sides = Object.entries(result.sides ?? {});
	return {
		...result,
		lit: [[place.row, place.column]],
		remarks: [...situation.remarks, ...remarks],
		steps: [...situation.steps, ...[rolled, ...remarks].map((text) => step(text, procedure.rule)), ...changes],
		next: [...new Map(followUps(situation, facts, sides).map((each) => [JSON.stringify(each), each])).values()],
		reminders: remindersFor(sides.length ? sides.map(([, own]) => ({ ...facts, ...own })) : [facts]),
	};
}

function followUps({ parts, values }, facts, sides) {
	// A part answers for itself: another firer's facts say nothing of this one.
	const shared = Object.fromEntries(
		Object.entries(facts).filter(([name]) => !parts.some((part) => name in part.facts)),
	);
	const ownValues = (side) =>
		Object.fromEntries(
			Object.entries(values).flatMap(([name, value]) =>
				name.startsWith(`${side}_`) ? [[name.slice(side.length + 1), value]] : [],
			),
		);
	return procedure.next.flatMap(({ title, each, scope, carry = {}, rule = "", chart = "", missing = false }) => {
		let cases = [[title, facts]];
		if (each) cases = parts.map((part) => [`${title} for ${part.name}`, { ...shared, ...part.facts }, part.values]);
		else if (sides.length)
			cases = sides.map(([side, own]) => [missing ? title : `${side}'s ${title}`, { ...facts, ...own }, ownValues(side)]);
		return cases
			.filter(([, seen]) => applies(scope, seen))
			.map(([title, seen, own]) => ({ title, rule, chart, missing, inputs: carried(carry, { ...values, ...own }, seen) }));
	});
}

// Fill each template from the inputs, or from a fact with one value. Drop what is not known.
function carried(templates, values, facts) {
	const known = (name) => values[name]?.join(",") ?? (facts[name]?.length === 1 ? facts[name][0] : null);
	return Object.fromEntries(
		Object.entries(templates).flatMap(([name, template]) => {
			const pieces = template.split(/\{(\w+)\}/).map((piece, at) => (at % 2 ? known(piece) : piece));
			return pieces.includes(null) ? [] : [[name, pieces.join("")]];
		}),
	);
}

function oddsOf(situation) {
	const { ways, throws } = procedure.dice;
	const rolls = ways.map(([roll, count]) => {
		const chance = new Fraction(count, throws);
		try {
			return { roll, chance, ...outcome(situation, roll) };
		} catch (error) {
			if (error instanceof Refusal) return { roll, chance, text: "off the chart", next: [] };
			throw error;
		}
	});
	const chances = (namesOf) =>
		unique(rolls.flatMap(namesOf)).map((name) => [
			name,
			sum(rolls.filter((each) => namesOf(each).includes(name)).map((each) => each.chance)),
		]);
	return {
		rolls,
		results: chances((each) => [each.text ?? ""]),
		then: chances((each) => each.next.map(({ title }) => title)),
	};
}

function resolve(given) {
	const situation = new Situation(given);
	const { steps, remarks, position, column } = situation;
	const odds = oddsOf(situation);
	const lit = [axis.noun === "row" ? [position] : [null, position]];
	if (!given.roll) return { odds, steps, remarks, lit, waiting: `Roll on ${column}.` };
	const { faces, ways, reach } = procedure.dice;
	const roll = given.roll[0] === "00" && faces.at(-1) === 100 ? 100 : Fraction.parse(given.roll[0])?.decimal;
	if (!ways.some(([each]) => each === roll)) refuse(`That is not a roll: ${reach}.`, "roll");
	return { ...outcome(situation, roll), odds };
}
