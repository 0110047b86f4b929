// Search that keeps punctuation, since 3*, -7, 3:1 and 12.9 are what players look for.

const WEIGHTS = { Rule: 12, Title: 10, "Also called": 9, Battle: 8, Row: 6, Column: 6, Legend: 6, Cell: 5, Form: 4 };
const shares = new Map();
const searchBox = one("#searchBox");
const hitList = one("#hitList");

const fold = (text) =>
	text
		.normalize("NFD")
		.toLowerCase()
		.replace(/[\u0300-\u036f'’"“”]/g, "")
		.replace(/[−–]/g, "-")
		.replace(/ß/g, "ss");
const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

// Each share of the index is a script that calls this.
function addToSearch(share) {
	for (const page of share.pages) {
		page.entries = Object.entries(page.texts).flatMap(([kind, texts]) => texts.map((text) => [kind].concat(text)));
		page.entries.push(["Game", share.names]);
		page.folded = fold(page.entries.map((entry) => entry[1]).join("\n"));
		page.share = share;
	}
	shares.set(share.folder, share);
}

// Patterns for a word, from the surest: a whole text, a whole word, the start of a word.
function patterns(source, sureness) {
	const start = "(?:^|[^0-9a-z.])";
	const ways = [
		[`^${source}$`, 1.5],
		[`${start}${source}(?![0-9a-z*]|[./:][0-9])`, 1],
		[start + source, 0.4],
	];
	return ways.map(([way, worth]) => [new RegExp(way, "m"), worth * sureness]);
}

// The word with one letter changed, added, dropped or swapped.
function withTypo(word) {
	const variants = [...word].flatMap((letter, at) => {
		const rest = word.slice(at + 1);
		const ends = [`[a-z]?${rest}`, `[a-z]${letter}${rest}`, rest.slice(0, 1) + letter + rest.slice(1)];
		return ends.map((end) => word.slice(0, at) + end);
	});
	return `(?:${variants.join("|")})`;
}

function bestEntry(page, ways) {
	let best = { score: 0 };
	page.folded.split("\n").forEach((text, at) => {
		if (!ways[2][0].test(text)) return;
		const entry = page.entries[at];
		const score = ways.find(([way]) => way.test(text))[1] * (WEIGHTS[entry[0]] ?? 2);
		if (score > best.score) best = { score, entry };
	});
	return best;
}

// Pages with more of the words come first; then those that have them in weightier places.
function searchFor(query) {
	const pages = [...shares.values()].flatMap((share) => share.pages);
	const phrase = fold(query).trim().slice(0, 80);
	const words = phrase
		.replace(/([a-z])-(?=[a-z])/g, "$1 ")
		.split(/[\s,;()[\]]+/)
		.filter(Boolean);
	const hits = new Map();
	for (const word of new Set(words.length ? [...words, phrase] : [])) {
		const having = (ways) => pages.filter((page) => ways[2][0].test(page.folded));
		let ways = patterns(escaped(word), words.includes(word) ? 1 : 2);
		if (/^[a-z]{3,20}$/.test(word) && !having(ways).length) ways = patterns(withTypo(word), 0.5);
		for (const page of having(ways)) {
			const hit = hits.get(page) ?? { page, total: page.share.folder === game ? 3 : 0, score: 0 };
			const best = bestEntry(page, ways);
			hit.total += best.score + (words.includes(word) ? 100 : 0);
			const adds = !["Title", "Game"].includes(best.entry?.[0]);
			hits.set(page, adds && best.score > hit.score ? { ...hit, ...best } : hit);
		}
	}
	return [...hits.values()].sort((a, b) => b.total - a.total).slice(0, 12);
}

function select(index) {
	all("a", hitList).forEach((option, at) => option.setAttribute("aria-selected", at === index));
	const chosen = hitList.children[index];
	searchBox.setAttribute("aria-activedescendant", chosen?.id ?? "");
	chosen?.scrollIntoView({ block: "nearest" });
}

function showHits(open = document.activeElement === searchBox && searchBox.value.trim() !== "") {
	const options = (open ? searchFor(searchBox.value) : []).map(({ page, entry: [kind, text, place = ""] = [] }, at) => {
		const option = make("a", "", make("b", "", page.title), " ", make("small", "", page.share.title));
		if (kind) option.append(make("span", "", `${kind}: ${text}`));
		option.setAttribute("role", "option");
		const href = `${root}${page.share.folder}/${page.address}${place}`;
		return Object.assign(option, { id: `hit-${at}`, tabIndex: -1, href });
	});
	hitList.replaceChildren(...options);
	hitList.hidden = !options.length;
	one(".found").hidden = !open;
	one(".found p").textContent = options.length ? "" : shares.has("manual") ? "Nothing found." : "Loading…";
	searchBox.setAttribute("aria-expanded", open);
	select(0);
}

// The index is fetched when first wanted, and this game's small share of it comes first.
function loadIndex() {
	for (const folder of game ? [game, "assets"] : ["assets"]) {
		const script = Object.assign(make("script", ""), { src: `${root}${folder}/index.js`, onload: () => showHits() });
		document.head.append(script);
	}
}

searchBox.addEventListener("focus", loadIndex, { once: true });
searchBox.oninput = searchBox.onfocus = () => showHits();
searchBox.onblur = hitList.onclick = () => setTimeout(() => showHits(false));
hitList.onmousedown = (event) => event.preventDefault();
searchBox.onkeydown = (event) => {
	const options = all("a", hitList);
	const at = options.indexOf(one("[aria-selected=true]", hitList));
	const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
	if (step) select((at + step + options.length) % options.length);
	else if (event.key === "Enter") options[at]?.click();
	else if (event.key === "Escape") showHits(false);
	else return;
	event.preventDefault();
};
addEventListener("keydown", (event) => {
	if (event.key !== "/" || event.target.matches("input, textarea")) return;
	event.preventDefault();
	searchBox.focus();
});
if (document.activeElement === searchBox) loadIndex();
