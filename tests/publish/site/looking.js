// Look a page over as a player would. Each check gives a list of faults, in any browser.

window.$ = (selector) => document.querySelector(selector);
window.$$ = (selector) => [...document.querySelectorAll(selector)];

window.drawn = async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
};

/** What a finger would land on is what the eye sees there. */
window.shows = (element) => {
  const [{ left, top, width, height }] = [...element.getClientRects(), new DOMRect()];
  const [x, y] = [left + Math.min(width / 2, 30), top + Math.min(height / 2, 15)];
  return [y - 3, y + 3].every((each) => element.contains(document.elementFromPoint(x, each)));
};

window.faultsOfWidth = () => {
  const { scrollWidth, clientWidth } = document.documentElement;
  return scrollWidth > clientWidth ? [`${scrollWidth} px wide in ${clientWidth}`] : [];
};

/** However a table is scrolled, a cell in view has its headings in view, and none overprints. */
window.faultsOfHeadings = async () => {
  const faults = [];
  const frame = $(".scroller");
  await drawn();
  const top = frame.getBoundingClientRect().top + scrollY;
  for (const [down, inside, across] of [
    [0, 0, 70],
    [90, 0, 170],
    [160, 120, 9999],
  ]) {
    scrollTo(0, top + down);
    frame.scrollTo(across, inside);
    await drawn();
    const cells = $$("td[id]").filter(shows);
    if (!cells.length) faults.push(`no cell shows at ${down}`);
    for (const cell of cells) {
      const heading = $(`#c${cell.dataset.column}`);
      const label = $(`#r${cell.parentElement.dataset.row}`).getBoundingClientRect();
      if (!shows(heading) || label.left < -1) faults.push(`${cell.id} at ${down}`);
    }
    const corner = $(".corner").getBoundingClientRect();
    for (let y = Math.max(corner.top, 0) + 4; y < corner.bottom - 4; y += 6) {
      const over = document.elementFromPoint(corner.right - 6, y);
      if (over.closest("table") && !over.closest(".corner")) faults.push(over.outerHTML);
    }
  }
  return faults;
};

/** A tapped cell stays where it is and in view, and the sheet shows its place and its buttons. */
window.faultsOfTaps = async () => {
  await drawn();
  const faults = [];
  const cells = $$("td[id]").filter(shows);
  for (const cell of [...cells.filter((_, count) => count % 5 === 0), cells.at(-1)]) {
    const before = JSON.stringify(cell.getBoundingClientRect());
    cell.click();
    if (JSON.stringify(cell.getBoundingClientRect()) !== before) faults.push(`${cell.id} moved`);
    if (!shows(cell)) faults.push(`${cell.id} is covered`);
    if (!$$("#cell .chip, #cell .aside").every(shows)) faults.push(`${cell.id}: the sheet is cut`);
  }
  return faults;
};

/** Each control, scrolled to as the Tab key would, is not under anything. */
window.faultsOfCover = () => {
  const controls = $$(":is(.page, .foot, .md-header) :is(a, button, select, input, summary)");
  const isOpen = (control) => control.matches("summary") || !control.closest("details:not([open])");
  const faults = [];
  for (const control of controls.filter((each) => each.offsetWidth && isOpen(each))) {
    if (control.closest("#resolve, #log")) continue; // The play screen has a walk of its own.
    control.scrollIntoView({ block: "nearest" });
    if (!shows(control)) faults.push(control.outerHTML.slice(0, 100));
  }
  return faults;
};
