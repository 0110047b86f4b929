// Choosing a cell, by touch, keyboard or link.

const data = JSON.parse(one("#data").textContent);
const { pool } = data;
const table = one("table.chart");
const scroller = table.parentNode;
const corner = one(".corner", table);
const sheet = one("#cell");
const cellAt = (row, column) => one(`#r${row}c${column}`);
const placeOf = (cell) => [Number(cell.parentNode.dataset.row), Number(cell.dataset.column)];

// Each place is [row, column]. With one of them left out, it is a whole column or row.
function light(places) {
	for (const each of all(".lit, .crossed", table)) each.classList.remove("lit", "crossed");
	for (const [row, column] of places) {
		const [inRow, inColumn] = [`[data-row="${row}"] > `, `[data-column="${column}"]`];
		for (const each of all(`${inRow}*, ${inColumn}`, table)) each.classList.add("crossed");
		for (const each of all(inRow + inColumn, table)) each.classList.add("lit");
	}
	// Only the table scrolls, so that a form stays under the player's thumb.
	const shown = one(".lit", table) ?? one("td.crossed", table);
	if (!shown) return;
	const [box, view] = [shown, scroller].map((each) => each.getBoundingClientRect());
	const left = corner.getBoundingClientRect().right;
	if (box.left < left || box.right > view.right)
		scroller.scrollLeft += box.left - left - Math.max(view.right - left - box.width, 0) / 2;
}

function focusOn(cell) {
	one("[tabindex]", table)?.removeAttribute("tabindex");
	cell.tabIndex = 0;
	cell.focus({ preventScroll: true });
	for (const each of [cell, scroller, cell]) each.scrollIntoView({ block: "nearest" });
}

function tell(row, column) {
	const [said, origin, chance] = data.cells[row][column].map((at) => pool[at]);
	const lines = (origin.lines ?? []).map((at) =>
		make("p", "scan", make("b", "", pool[at][0]), " ", make("samp", "", pool[at][1])),
	);
	sheet.firstElementChild.replaceChildren(
		make("p", "aside", `${data.rows[row]} · ${data.columns[column]}`),
		make("p", "", make("b", said.text?.length > 24 ? "" : "result", said.text), " ", said.meaning),
		...[...(said.notes ?? []), chance].filter(Boolean).map((note) => make("p", "", note)),
		make("p", origin.standing, make("b", "", origin.words)),
		...lines,
	);
	Object.assign(one("a", sheet), { href: `#r${row}c${column}`, text: "Copy link" });
	sheet.hidden = false;
	history.replaceState(null, "", `#r${row}c${column}`);
	light([[row, column]]);
	focusOn(cellAt(row, column));
}

function followLink() {
	const [place, row, column] = location.hash.match(/^#(?:r(\d+))?(?:c(\d+))?$/) ?? [];
	sheet.hidden = true;
	if (cellAt(row, column)) tell(row, column);
	else if (place) light([[row, column]]);
}

function closeSheet() {
	if (sheet.hidden) return;
	sheet.hidden = true;
	history.replaceState(null, "", location.pathname + location.search);
	one("[tabindex]", table).focus({ preventScroll: true });
}

table.onclick = ({ target }) => {
	const cell = target.closest("td[data-column]");
	if (cell) tell(...placeOf(cell));
};
table.onkeydown = (event) => {
	const moves = { Up: [-1, 0], Down: [1, 0], Left: [0, -1], Right: [0, 1], Enter: [0, 0], " ": [0, 0] };
	const move = moves[event.key.replace("Arrow", "")];
	if (!move || event.altKey || event.metaKey) return;
	event.preventDefault();
	const place = placeOf(event.target).map((at, axis) => at + move[axis]);
	if (cellAt(...place)) tell(...place);
};
one("a", sheet).onclick = ({ target }) =>
	navigator.clipboard?.writeText(target.href).then(() => (target.text = "Copied"), () => {});
one("button", sheet).onclick = closeSheet;
addEventListener("keydown", ({ key }) => key === "Escape" && closeSheet());
addEventListener("hashchange", followLink);
addEventListener("load", followLink);
cellAt(0, 0).tabIndex = 0;
// Columns come to rest clear of the pinned labels: half hidden, KR2 would read as R2.
scroller.style.scrollPadding = `${table.tHead.offsetHeight}px 0 0 ${corner.offsetWidth}px`;
