"""Every way in which a game's charts depart from their scans, with the scan's line beside each."""

from collections.abc import Iterator
from typing import NamedTuple

from playaid.clean.derive import chart_scan_file
from playaid.core.corrections import Entry
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.place import Place
from playaid.core.spans import spans
from playaid.core.spec import Spec
from playaid.publish.site.cautions import what_is_missing
from playaid.publish.site.links import chart_place, entry_positions, page_address
from playaid.publish.site.provenance import Provenance, ScanLine
from playaid.publish.site.scan_lines import BREAK, TAB
from playaid.sources.scan import scan_file

# What each kind of entry is called, alone and together, and what it is.
_KINDS = {
    "correction": ("Correction", "Corrections", "Faults whose mend the scans prove."),
    "inference": ("Inference", "Inferences", "Likely readings, marked wherever they show."),
    "unknown": (
        "Unknown",
        "Unknowns",
        "What the scans do not give. Nothing is guessed in its place.",
    ),
    "doubt": ("Open doubt", "Open doubts", "What looks wrong, where we cannot tell what is right."),
    "assumed": (
        "Assumed",
        "Assumed rules",
        "Rules that were read from the text around a chart, and that nobody has confirmed yet.",
    ),
    "as_printed": (
        "Kept as printed",
        "Kept as printed",
        "Oddities that we take to be the chart's own.",
    ),
    "house_rule": (
        "House rule",
        "House rules",
        "Our rulings on gaps in a chart. A form can switch each one.",
    ),
    "typed": ("", "Typed in", "Charts that have no scan, and so are not compared with a source."),
    "set_aside": ("", "Lines set aside", "Lines of a scan that no chart uses."),
}
_ALWAYS_LISTED = ("correction", "inference", "unknown", "house_rule", "set_aside")


class Item(NamedTuple):
    chart: str  # Its name.
    address: str
    place: str
    reason: str
    lines: list[ScanLine]
    change: tuple[str, str] | None = None


class Part(NamedTuple):
    id: str
    noun: str
    title: str
    about: str
    entries: list[Item]

    def of(self, spec: Spec) -> list[Item]:
        return [item for item in self.entries if item.chart == spec.name]


class ChartSource(NamedTuple):
    spec: Spec
    read_from: str


def chart_sources(shelf: GameCharts) -> list[ChartSource]:
    return [ChartSource(grid.spec, _read_from(grid)) for grid in shelf.grids()]


def _read_from(grid: Grid) -> str:
    spec = grid.spec
    if not spec.has_scan:
        return "Typed in, and not compared with a source."
    cited = []
    for keys in spec.keys.tables("scan", None):
        noun = "line" if len(keys.lines()) == 1 else "lines"
        cited.append(f"{noun} {spans(keys.lines())} of {scan_file(spec.game, keys)}")
    sentence = f"Read from {', and '.join(cited)}."
    if not grid.entries:
        return f"{sentence} Nothing in it was corrected or inferred."
    return sentence


def source_parts(shelf: GameCharts, provenance: Provenance) -> list[Part]:
    items: dict[str, list[Item]] = {kind: [] for kind in _KINDS}
    for grid in shelf.grids():
        for entry in grid.entries:
            items[entry.kind].append(_entry(grid, entry, provenance))
        items["unknown"] += _unknowns(grid, provenance)
        items["assumed"] += _assumed_rules(grid, provenance)
        items["house_rule"] += _house_rules(grid, provenance)
        if not grid.spec.has_scan:
            items["typed"].append(_item(grid, [], [], "", []))
    for aside in shelf.game.corrections.set_aside:
        file = scan_file(shelf.game, aside.keys)
        lines = provenance.lines((Place(file, line) for line in aside.lines), with_crops=False)
        items["set_aside"].append(Item("", "", "", aside.reason, lines))
    return [
        Part(kind.replace("_", "-"), *words, items[kind])
        for kind, words in _KINDS.items()
        if items[kind] or kind in _ALWAYS_LISTED
    ]


def _item(
    grid: Grid, rows: list[int], columns: list[int], reason: str, lines: list[ScanLine]
) -> Item:
    place = chart_place(grid, rows, columns)
    address = page_address(grid.spec.name) + (place.anchor or "#table")
    return Item(grid.spec.name, address, place.words, reason, lines)


def _entry(grid: Grid, entry: Entry, provenance: Provenance) -> Item:
    rows, columns = entry_positions(grid, entry)
    numbers = [line for line in (entry.line, *entry.join, *entry.ditto) if line]
    if numbers and grid.spec.has_scan:
        file = scan_file(grid.spec.game, entry.keys, chart_scan_file(grid.spec))
        sources = [Place(file, line) for line in numbers]
    elif entry.heading:
        sources = provenance.sources(grid, rows, [-1]) + provenance.sources(grid, [-1], columns)
    else:
        sources = provenance.sources(
            grid, rows or range(len(grid.rows.labels)), columns or range(len(grid.columns.labels))
        )
    item = _item(grid, rows, columns, entry.reason, provenance.lines(sources))
    if entry.was is None or entry.now is None:
        return item
    was, now = (text.replace("\t", TAB).replace("\n", BREAK) for text in (entry.was, entry.now))
    return item._replace(change=(was, now))


def _unknowns(grid: Grid, provenance: Provenance) -> Iterator[Item]:
    for cell in grid:
        if missing := what_is_missing(grid, cell.row, cell.column):
            # A cell that the scan lacks has no line of its own: the nearest is its row's label.
            lines = provenance.cell_lines(grid, cell.row, cell.column) or provenance.cell_lines(
                grid, cell.row, -1
            )
            yield _item(grid, [cell.row], [cell.column], missing, lines)


def _assumed_rules(grid: Grid, provenance: Provenance) -> Iterator[Item]:
    for assumed in grid.spec.assumed.values():
        places = []
        if grid.spec.has_scan:
            places = [Place(chart_scan_file(grid.spec), line) for line in assumed.lines]
        reason = assumed.why or assumed.key
        lines = provenance.lines(places, with_crops=False)
        yield _item(grid, [], [], reason[:1].upper() + reason[1:], lines)


def _house_rules(grid: Grid, provenance: Provenance) -> Iterator[Item]:
    """A house rule fills a gap, so the lines beside it are the labels that leave the gap."""
    axis = grid.column_axis
    rows, columns = ((-1,), axis.positions) if axis is grid.columns else (axis.positions, (-1,))
    for rule in grid.spec.house_rules.values():
        lines = provenance.lines(provenance.sources(grid, rows, columns))
        yield _item(grid, [], [], f"{rule.gap} We {rule.ruling}.", lines)
