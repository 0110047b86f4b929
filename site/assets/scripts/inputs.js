// Reading a procedure's inputs, and matching its rules to the facts.

const { procedure } = data;

// `input` names the control that would put it right.
class Refusal extends Error {}
function refuse(message, input) {
	throw Object.assign(new Refusal(message), { input });
}

const unique = (list) => [...new Set(list)];
const nameKey = (name) =>
	name
		.normalize("NFKD")
		.toLowerCase()
		.replace(/ß/g, "ss")
		.replace(/[^\p{L}\p{N}]/gu, "") || name.trim();
const step = (text, rule = "") => ({ text, rule });

function listing(names, last) {
	const others = names.slice(0, -1).join(names.join("").includes(",") ? "; " : ", ");
	return [others, names.at(-1)].filter(Boolean).join(` ${last} `);
}

function readValue(name, text) {
	const { label, type, choices, minimum, maximum } = procedure.inputs[name];
	const fail = (cause) => refuse(`${label}: ${text ? cause : "fill this in"}.`, name);
	if (type === "text") return text;
	if (choices) return choices.includes(text) ? text : fail(`there is no “${text}”`);
	const value = Fraction.parse(text) ?? fail(`“${text}” is not a number`);
	if (type === "whole" && !value.isWhole) fail("give a whole number");
	if (minimum && value.compare(exact(minimum)) < 0) fail(`the least is ${exact(minimum)}`);
	if (maximum && value.compare(exact(maximum)) > 0) fail(`the most is ${exact(maximum)}`);
	return value;
}

// `given` has a list of texts for each input. Those in `skipped` are neither read nor required.
function readInputs(given, skipped = []) {
	const values = {};
	const missing = [];
	for (const [name, input] of Object.entries(procedure.inputs)) {
		if (skipped.includes(name)) continue;
		const texts = given[name] ?? (input.many ? input.default?.split(",") : input.default && [input.default]);
		if (texts) values[name] = texts.map((text) => readValue(name, text));
		else if (input.required) missing.push(input.label.toLowerCase());
	}
	if (missing.length) refuse(`Fill in the ${listing(missing, "and")}.`);
	return values;
}

// A number other than 0 also counts as true.
const fact = (values) =>
	values.flatMap((value) => (value.sign ? ["true", String(value)] : value instanceof Fraction ? [] : [value]));
const mapValues = (object, change) =>
	Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

function applies({ only = {}, unless } = {}, facts) {
	const fits = (pattern) =>
		Object.entries(pattern).every(([name, wanted]) => facts[name]?.some((each) => wanted.includes(each)));
	return fits(only) && !(unless && fits(unless));
}

const remindersFor = (cases, refusing = false) =>
	procedure.reminders
		.filter(({ scope, refuses = false }) => refuses === refusing && cases.some((facts) => applies(scope, facts)))
		.map(({ text, rule }) => step(text, rule));

const refuseForbidden = (facts) => remindersFor([facts], true).map(({ text }) => refuse(text));
