// The cost of a path: commas part hexes, + joins what one holds.

const refusePath = (message) => refuse(message, "path");

function feature(text, unit) {
	const [typed, count] = text.split(":").map((part) => part.trim());
	const row = procedure.terrains[nameKey(typed)];
	if (!Number.isInteger(row)) refusePath(`“${typed}” is not the name of one terrain.`);
	if (count !== undefined && !/^[1-9]\d{0,8}$/.test(count)) refusePath(`The count of ${typed} must be 1 or more.`);
	const found = pool[unit.features[row]];
	return { ...found, label: found.name, typed, row, times: Number(count) };
}

// A bridge costs by what it crosses: that cost, and the rows that it stands in for.
function crossing({ name, crossings, costs }, features) {
	if (!crossings) return null;
	for (const [cost, names] of crossings) {
		const rows = features.filter((each) => names.includes(each.name)).map((each) => each.row);
		if (rows.length) return { cost, rows };
	}
	const options = crossings.map(([, names]) => names[0]);
	if (!costs.cost) refusePath(`Add what the ${name} crosses to its hex: ${listing(options, "or")}.`);
}

const isGround = (each) => !(each.added || each.barrier || each.negates);

function negates(own, other) {
	if (own === other || !own.negates || own.other_terrain || own.prohibited) return false;
	return [isGround(other) && "hex", nameKey(other.typed), nameKey(other.name)].some((name) => own.negates.includes(name));
}

function costOf(each, night, byRoad) {
	const { costs, free_levels: free = 0, times } = each;
	let cost = each.crosses?.cost ?? costs.cost;
	if (night && "night_cost" in costs) cost = costs.night_cost;
	if (byRoad && "road_cost" in costs) cost = costs.road_cost;
	if (free && !times) refusePath(`${each.name} costs by the level: say how many, as in ${each.typed}:2.`);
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
	const paid = used.filter((each) => !each.other_terrain);
	if (paid.filter(isGround)[1]) refusePath("A hex has one kind of ground.");
	for (const each of paid) {
		const cost = costOf(each, values.night?.[0] === "yes", byRoad);
		if (!cost) return { used, working: `the scan does not give the cost of ${each.name}` };
		(each.added ? added : entering).push(cost);
		working.push(`${each.name} ${each.added ? "+" : ""}${cost}`);
	}
	const alone = !entering.length && used.find((each) => each.other_terrain);
	if (alone) refusePath(`${alone.name} costs whatever else is in the hex. Add that too.`);
	working.push(...features.filter((each) => !used.includes(each)).map((each) => `in place of ${each.name}`));
	if (entering[1]) working.push("the dearest terrain counts");
	const dearest = entering.sort((a, b) => b.compare(a)).slice(0, 1);
	return { used, cost: sum([...dearest, ...added]), working: working.join(", "), groundless: !entering[0] };
}

function resolve(given) {
	const values = readInputs(given);
	const unit = procedure.units[values[procedure.unit][0]];
	const limit = values.allowance?.[0] ?? (unit.allowance === undefined ? null : exact(unit.allowance));
	const filled = (texts) => texts.filter((text) => text.trim());
	const hexes = filled(values.path).map((hex) => filled(hex.split("+")).map((text) => feature(text, unit)));
	if (!hexes.length || hexes.some((hex) => !hex.length)) refusePath("Name a terrain for each hex.");
	const [steps, used, remarks] = [[], [], []];
	const factsOf = (features) => ({ ...mapValues(values, fact), path: features.map((each) => each.label) });
	let [total, text] = [ZERO, ""];
	for (const [at, features] of hexes.entries()) {
		refuseForbidden(factsOf(features));
		const left = hexes[at - 1]?.flatMap((each) => (each.leaving ? { ...each, name: `leaving ${each.name}` } : []));
		const { cost, working, prohibited, groundless, used: own } = leg(features.concat(left ?? []), values);
		if (groundless) remarks.push(`step ${at + 1} names no ground, so none is counted`);
		used.push(...own);
		total = total.plus(cost ?? ZERO);
		steps.push(step(cost ? `${working}; total ${total}` : working, procedure.rule));
		if (!cost) text = `${prohibited ? "Prohibited" : "Unknown"} at step ${at + 1}: ${working}`;
		else if (hexes[at + 1] && own.some((each) => each.stop))
			text = `Must stop after step ${at + 1}, having spent ${total} MP`;
		if (text) break;
	}
	const spare = limit?.minus(total);
	text ||= `${total} MP${limit ? ` of ${limit}, ${spare.size} ${spare.sign < 0 ? "too many" : "left"}` : ""}`;
	const inferred = unique(used.filter((each) => each.inferred).map((each) => each.name));
	if (inferred[0]) remarks.push(`inferred: ${listing(inferred, "and")}`);
	const rows = new Map(hexes.flat().map((each) => [each.row, each.label]));
	const prose = [...rows].flatMap(([row, label]) => procedure.prose[row].map((words) => step(`${label}: ${words}`)));
	return {
		text,
		steps,
		remarks,
		notes: unique(used.flatMap((each) => each.notes ?? [])),
		reminders: [...remindersFor([factsOf(hexes.flat())]), ...prose],
		lit: used.map(({ row }) => [row, unit.column]),
	};
}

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
