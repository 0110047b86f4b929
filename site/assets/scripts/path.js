// The cost of a path, from each terrain's exported costs: commas part hexes, + joins what one holds.

function feature(text, unit) {
	const [typed, count] = text.split(":").map((part) => part.trim());
	const row = procedure.terrains[nameKey(typed)];
	if (!Number.isInteger(row)) throw new Refusal(`“${typed}” is not the name of one terrain.`, "path");
	if (count !== undefined && !/^[1-9]\d{0,8}$/.test(count))
		throw new Refusal(`The count of ${typed} must be 1 or more.`, "path");
	const found = pool[unit.features[row]];
	return { ...found, label: found.name, typed, row, times: Number(count) };
}

// A bridge costs by what it crosses: that cost, and the rows that it stands in for.
function crossing({ name, crossings }, features) {
	if (!crossings) return null;
	for (const [cost, names] of crossings) {
		const rows = features.filter((each) => names.includes(each.name)).map((each) => each.row);
		if (rows.length) return { cost, rows };
	}
	throw new Refusal(
		`Add what the ${name} crosses to its hex: ${listing(
			crossings.map(([, names]) => names[0]),
			"or",
		)}.`,
		"path",
	);
}

function negates(own, other) {
	if (own === other || !own.negates || own.other_terrain || own.prohibited) return false;
	const inHex = !(other.added || other.barrier || other.negates);
	return [inHex && "hex", nameKey(other.typed), nameKey(other.name)].some((name) => own.negates.includes(name));
}

function costOf(each, night, byRoad) {
	const { costs, free_levels: free = 0, times } = each;
	let cost = each.crosses?.cost ?? costs.cost;
	if (night && "night_cost" in costs) cost = costs.night_cost;
	if (byRoad && "road_cost" in costs) cost = costs.road_cost;
	if (free && !times)
		throw new Refusal(`${each.name} costs by the level: say how many, as in ${each.typed}:2.`, "path");
	return cost && exact(cost).times(new Fraction(Math.max((times || 1) - free, 0)));
}

// One hex. It has no cost if it is prohibited or unknown.
function leg(features, values) {
	const byRoad = values.road ? values.road[0] === "yes" : features.some((each) => each.road);
	if (byRoad && features.some((each) => each.road_cost && !each.road)) features = features.filter((each) => !each.road);
	features = features.map((each) => ({ ...each, ...(byRoad ? {} : each.off_road) }));
	for (const each of features) each.crosses = crossing(each, features);
	const crossed = features.flatMap((each) => each.crosses?.rows ?? []);
	let used = features.filter((each) => !crossed.includes(each.row) && !features.some((other) => negates(other, each)));
	if (!used.length) used = features;
	const barred = used.find((each) => each.prohibited);
	if (barred) return { used, prohibited: true, working: `${barred.name} (${barred.text})` };
	const [entering, added, working] = [[], [], []];
	for (const each of used.filter((each) => !each.other_terrain)) {
		const cost = costOf(each, values.night?.[0] === "yes", byRoad);
		if (!cost) return { used, working: `the scan does not give the cost of ${each.name}` };
		(each.added ? added : entering).push(cost);
		working.push(`${each.name} ${each.added ? "+" : ""}${cost}`);
	}
	const alone = !entering.length && used.find((each) => each.other_terrain);
	if (alone)
		throw new Refusal(`${alone.name} costs this unit whatever else is in the hex. Add that to the same hex.`, "path");
	working.push(...features.filter((each) => !used.includes(each)).map((each) => `in place of ${each.name}`));
	if (entering.length !== 1) working.push(entering.length ? "the dearest terrain counts" : "with no hex's own cost");
	const dearest = entering.sort((a, b) => b.compare(a)).slice(0, 1);
	return { used, cost: sum([...dearest, ...added]), working: working.join(", ") };
}

function resolve(given) {
	const values = readInputs(given);
	const unit = procedure.units[values[procedure.unit][0]];
	const limit = values.allowance?.[0] ?? (unit.allowance === undefined ? null : exact(unit.allowance));
	const hexes = values.path
		.filter((hex) => hex.trim())
		.map((hex) =>
			hex
				.split("+")
				.filter((text) => text.trim())
				.map((text) => feature(text, unit)),
		);
	if (!hexes.length || hexes.some((hex) => !hex.length)) throw new Refusal("Name a terrain for each hex.", "path");
	const [steps, used] = [[], []];
	let [total, text] = [ZERO, ""];
	for (const [at, features] of hexes.entries()) {
		const { cost, working, prohibited, used: own } = leg(features, values);
		used.push(...own);
		total = total.plus(cost ?? ZERO);
		steps.push(step(cost ? `${working}; total ${total}` : working, procedure.rule));
		if (!cost) text = `${prohibited ? "Prohibited" : "Unknown"} at step ${at + 1}: ${working}`;
		else if (hexes[at + 1] && own.some((each) => each.stop))
			text = `Must stop after step ${at + 1}, having spent ${total} MP`;
		if (text) break;
	}
	text ||=
		`${total} MP` +
		(limit ? ` of ${limit}, ${limit.minus(total).size} ${total.compare(limit) > 0 ? "too many" : "left"}` : "");
	const inferred = unique(used.filter((each) => each.inferred).map((each) => each.name));
	const rows = new Map(hexes.flat().map((each) => [each.row, each.label]));
	const prose = [...rows].flatMap(([row, label]) => procedure.prose[row].map((words) => step(`${label}: ${words}`)));
	return {
		text,
		steps,
		remarks: inferred.length ? [`inferred: ${listing(inferred, "and")}`] : [],
		notes: unique(used.flatMap((each) => each.notes ?? [])),
		reminders: [...remindersFor([{ ...mapValues(values, fact), path: [...rows.values()] }]), ...prose],
		lit: used.map(({ row }) => [row, unit.column]),
	};
}

// The keys under the path edit its text.
const PATH_EDITS = {
	add: (path, name) => path + (/(^|[+,]\s*)$/.test(path) ? "" : ", ") + name,
	join: (path) => path.replace(/([^+,\s])\s*$/, "$1+"),
	level: (path) => path.replace(/([^+,:\s])(?::(\d+))?$/, (_, end, count = 0) => `${end}:${Number(count) + 1}`),
	undo: (path) => path.replace(/(^|[+,])[^+,]*$/, ""),
};

for (const key of all("[data-edit]")) {
	key.onclick = () => {
		const box = one("[name=path]");
		box.value = PATH_EDITS[key.dataset.edit](box.value, key.value);
		box.dispatchEvent(new Event("input", { bubbles: true }));
	};
}
