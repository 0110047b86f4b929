// Showing an answer.

const withRule = ({ text, rule }) => [text, rule && make("small", "", ` (${rule})`)];
const titled = (title, list) => (list.children.length ? [make("h3", "", title), list] : []);
const items = (tag, steps) => make(tag, "", ...steps.map((each) => make("li", "", withRule(each))));

function followUp({ title, rule, chart, inputs, missing }) {
	const where = missing ? `. Rule ${rule} is not in the scans: see the rulebook.` : withRule({ rule });
	if (!chart) return make("p", "", make("b", "", `Next: ${title}`), where);
	const link = make("a", "chip strong", `Next: ${title} →`);
	return Object.assign(link, { href: `${encodeURIComponent(chart)}.html?${new URLSearchParams(inputs)}#resolve` });
}

function bars(chances, chosen) {
	const rows = [...chances]
		.sort(([, a], [, b]) => b.compare(a))
		.map(([text, chance]) => {
			const percent = `${(chance.decimal * 100).toFixed(1)}%`;
			const figures = make("span", "", make("small", "", `${chance} `), percent);
			const row = make("li", text === chosen ? "chosen" : "", make("span", "", text), figures);
			row.style.setProperty("--share", percent);
			return row;
		});
	return make("ul", "odds", rows);
}

function showAnswer({ text, waiting, meaning, doubt, odds, ...lists }) {
	const { lit = [], steps = [], remarks = [], next = [], reminders = [], notes = [] } = lists;
	const answer = one("#answer");
	answer.className = waiting ? "waiting" : "";
	answer.replaceChildren(make("p", "", waiting ?? [make("b", `result ${doubt ?? ""}`, text), " ", meaning]));
	if (remarks.length) answer.append(make("p", "aside", remarks.join("; ")));
	one("#working").replaceChildren(
		make(
			"div",
			"",
			next.map(followUp),
			titled(procedure.kind === "records" ? "Rows" : "Working", items("ol", steps)),
			titled("Notes", items("ul", [...reminders, ...notes.map((note) => step(note))])),
			odds && titled("Odds", bars(odds.results, text)),
			odds && titled("Chance of a next check", bars(odds.then)),
		),
	);
	// Each roll's button shows its result, so the column is in view while the table is not.
	all(".rolls small").forEach((each, at) => (each.textContent = odds?.rolls[at].text ?? ""));
	light(lit);
}
