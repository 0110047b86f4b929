// On every page: light or dark, the chosen battle, and saving the site for use with no signal.

const { root, game } = document.currentScript.dataset;
const served = location.protocol.startsWith("http");
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Strings become text nodes, so a chart's words can never be taken for markup.
function make(tag, className, ...children) {
	const made = Object.assign(document.createElement(tag), { className });
	made.append(...children.flat().filter(Boolean));
	return made;
}

// A browser may refuse storage. A choice then lasts only as long as the page.
function stored(key, value) {
	try {
		if (value !== undefined) localStorage.setItem(`playaid ${key}`, value);
		return localStorage.getItem(`playaid ${key}`) ?? "";
	} catch {
		return value ?? "";
	}
}

const knownBattle = () => new URLSearchParams(location.search).get("battle") ?? stored(`${game} battle`);

function chooseBattle(battle) {
	stored(`${game} battle`, battle);
	showBattle(battle);
}

function showBattle(battle) {
	for (const each of all("[data-battles]")) {
		const { battles } = each.dataset;
		each.hidden = each.disabled = Boolean(battle && battles) && !battles.split(" ").includes(battle);
	}
}

document.documentElement.classList.replace("no-js", "js");
const colours = document.body.dataset;
colours.mdColorScheme = stored("scheme") || (matchMedia("(prefers-color-scheme: dark)").matches ? "slate" : "default");

addEventListener("DOMContentLoaded", () => {
	one("#dayNight").onclick = () => {
		colours.mdColorScheme = stored("scheme", colours.mdColorScheme === "slate" ? "default" : "slate");
	};
	const picker = one(".picker select");
	if (!picker) return one("[name=battle]") || showBattle(stored(`${game} battle`));
	picker.value = knownBattle();
	picker.selectedIndex = Math.max(picker.selectedIndex, 0);
	chooseBattle(picker.value);
	picker.onchange = () => {
		history.replaceState(null, "", location.pathname);
		chooseBattle(picker.value);
	};
});

addEventListener("load", async () => {
	if (!served || !navigator.serviceWorker) return;
	navigator.serviceWorker.register(`${root}sw.js`, { updateViaCache: "none" }).catch(() => {});
	const { active } = await navigator.serviceWorker.ready;
	if (game) active.postMessage(`${game}/`);
});
