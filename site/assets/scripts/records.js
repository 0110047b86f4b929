// Resolving a chart of records is finding the rows that fit every choice.

function resolve(given) {
	const found = Object.entries(readInputs(given)).map(([name, [value]]) => procedure.finds[name][value]);
	if (!found.length) refuse("Choose which rows you want.");
	const rows = found.reduce((kept, each) => kept.filter((row) => each.includes(row)));
	if (!rows.length) refuse("No row fits all of those.");
	const lines = rows.map((row) => procedure.lines[row]);
	return {
		text: `${rows.length} found`,
		steps: lines.map(({ text }) => step(text, procedure.rule)),
		notes: unique(lines.flatMap(({ notes = [] }) => notes)),
		lit: rows.map((row) => [row]),
	};
}
