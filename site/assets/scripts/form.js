// A procedure's form. Its state is the address, under the names that the command line uses.

const form = one("#resolve form");
const controls = (name) => all("[name]", form).filter((each) => name === undefined || each.name === name);
const isBox = (control) => ["radio", "checkbox"].includes(control.type);
const blankPart = one(".part")?.cloneNode(true);
let unread = [];

function readForm() {
	const given = {};
	for (const control of controls()) {
		if (control.closest("[hidden]") || (isBox(control) && !control.checked)) continue;
		// Some phones' number pads have a comma for the decimal point.
		const text = control.closest(".stepper") ? control.value.trim().replace(/,(?=\d\d?$)/, ".") : control.value;
		(given[control.name] ??= []).push(...(control.matches("textarea") ? text.split(",") : [text]));
	}
	return Object.fromEntries(Object.entries(given).filter(([, texts]) => texts.some(Boolean)));
}

function setParts(count) {
	while (all(".part").length < Math.min(count, 100)) all(".part").at(-1).after(blankPart.cloneNode(true));
	while (all(".part").length > Math.max(count, 1)) all(".part").at(-1).remove();
}

function choose(options, text) {
	const open = options.filter((each) => !each.closest("[hidden]"));
	const found =
		open.find((each) => each.value === text) ??
		open.find((each) => each.dataset.keys?.split(" ").includes(nameKey(text)));
	if (found) found[isBox(found) ? "checked" : "selected"] = true;
	return found;
}

// Gives what it could not set, so that a mistyped address is never answered as if it were right.
function fill(name, texts) {
	const [first] = controls(name);
	const many = procedure.inputs[name]?.many;
	if (!first || (texts.length > 1 && !many)) return texts;
	const options = first.options ?? controls(name);
	const whole = (text) => !many || [...options].some((each) => each.value === text);
	texts = first.type === "textarea" ? [texts.join()] : texts.flatMap((text) => (whole(text) ? text : text.split(",")));
	if (isBox(first)) {
		for (const each of options) each.checked = false;
		return texts.filter((text) => !choose(options, text));
	}
	if (first.closest(".part")) setParts(Math.max(all(".part").length, texts.length));
	return controls(name).flatMap((control, at) => {
		const text = texts[texts.length > 1 ? at : 0] ?? "";
		if (!control.options) control.value = text;
		else if (name === procedure.axis?.name && !choose([...control.options], text))
			control.add(new Option(text, text, false, true));
		return !control.options || choose([...control.options], text) ? [] : [text];
	});
}

function readAddress() {
	const asked = Object.create(null);
	for (const [key, text] of new URLSearchParams(location.search)) {
		const control = controls(key)[0] ?? controls().find(({ dataset }) => dataset.also?.split(" ").includes(key));
		if (control || !/^battle$|^utm_|clid$/.test(key)) (asked[control?.name ?? key] ??= []).push(text);
	}
	if (controls("battle").length) fill("battle", [knownBattle()]);
	// Twice, so that one weapon or range serves for every part that a later list adds.
	for (let pass = 0; pass < 2; pass++) {
		showBattle(readForm().battle?.[0]);
		unread = Object.entries(asked).flatMap(([name, texts]) =>
			fill(name, texts)
				.filter(Boolean)
				.map((text) => `${name}=${text}`),
		);
	}
	for (const fold of all("details", form))
		fold.open = !one("b", fold) && all("[name]", fold).some(({ name }) => name in asked);
}

function update() {
	const { battle, [procedure.axis?.name]: picked } = readForm();
	if (battle) chooseBattle(battle[0]);
	for (const each of all("option:checked:disabled", form)) each.parentNode.value = "";
	for (const each of all(".operand", form)) each.hidden = Boolean(picked);
	for (const each of all("summary b", form))
		each.textContent = all(":checked", each.closest("details"))
			.map((box) => box.parentNode.textContent)
			.join("; ");
	for (const each of all("[data-parts='-1']")) each.hidden = all(".part").length < 2;
	for (const each of controls()) each.removeAttribute("aria-invalid");
	try {
		if (unread.length)
			refuse(`This link has ${listing(unread, "and")}, which the form cannot take. Change any field to go on.`);
		showAnswer(resolve(readForm()));
	} catch (error) {
		showAnswer({ waiting: error.message });
		if (!(error instanceof Refusal)) throw error;
		for (const each of error.input ? controls(error.input) : []) {
			each.setAttribute("aria-invalid", true);
			each.closest("details")?.setAttribute("open", "");
		}
	}
}

function changed() {
	unread = [];
	update();
	const pairs = Object.entries(readForm())
		.filter(([name, texts]) => texts.join() !== procedure.inputs[name]?.default)
		.flatMap(([name, texts]) =>
			(controls(name)[0].matches("textarea") ? [texts.join()] : texts).map((text) => [name, text]),
		);
	one("#cell").hidden = true;
	history.replaceState(null, "", `?${new URLSearchParams(pairs)}#resolve`);
}

function nudge(box, by) {
	const { minimum, maximum } = procedure.inputs[box.name];
	let value = (Fraction.parse(box.value) ?? ZERO).plus(new Fraction(by));
	if (maximum && value.compare(exact(maximum)) > 0) value = exact(maximum);
	// Stepping below the least empties the box, which is how a thumb takes a value back.
	if (minimum && value.compare(exact(minimum)) < 0) value = by > 0 ? exact(minimum) : "";
	box.value = value;
	changed();
}

function throwDice() {
	const { faces, weights } = procedure.dice;
	const thrown = weights.map(() => faces[Math.floor(Math.random() * faces.length)]);
	fill("roll", [String(thrown.reduce((total, face, at) => total + face * weights[at], 0))]);
	changed();
	one("#answer").append(make("p", "aside", `Threw ${thrown.join(", ")}`));
}

form.oninput = changed;
form.onsubmit = (event) => event.preventDefault();
form.onkeydown = (event) => {
	const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
	if (!by || !event.target.matches(".stepper input")) return;
	event.preventDefault();
	nudge(event.target, by);
};
one("#resolve").onclick = ({ target }) => {
	const { step: by, parts } = target.dataset;
	if (by) nudge(one("input", target.parentNode), Number(by));
	if (target.id === "throw") throwDice();
	if (!parts && target.id !== "clear") return;
	const { battle } = readForm();
	setParts(parts ? all(".part").length + Number(parts) : 1);
	if (!parts) form.reset();
	if (battle) fill("battle", battle);
	changed();
};
readAddress();
update();
