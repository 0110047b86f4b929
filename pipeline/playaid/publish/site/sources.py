"""Every way in which a game's charts depart from their scans, with the scan's line beside each."""

from collections.abc import Iterator
from typing import NamedTuple

from playaid.clean.derive import chart_scan_file
from playaid.core.corrections import Entry
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.place import Place
from playaid.core.words import listing
from playaid.publish.site.links import anchor, page_address, shown_name
from playaid.publish.site.provenance import TAB, Provenance, ScanLine
from playaid.sources.scan import scan_file

_KINDS = {
    "correction": ("Corrections", "Faults whose mend the scans prove."),
    "inference": ("Inferences", "Likely readings, marked wherever they show."),
    "unknown": ("Unknowns", "What the scans do not give. Nothing is guessed in its place."),
    "doubt": ("Open doubts", "What looks wrong, where we cannot tell what is right."),
    "as_printed": ("Kept as printed", "Oddities that we take to be the chart's own."),
    "house_rule": ("House rules", "Our rulings on gaps in a chart. A form can switch each one."),
    "typed": ("Typed in", "Charts that have no scan, and so are not compared with a source."),
    "set_aside": ("Lines set aside", "Lines of a scan that no chart uses."),
}
_ALWAYS_LISTED = ("correction", "inference", "unknown", "house_rule", "set_aside")


class Item(NamedTuple):
    chart: str  # Its title.
    address: str
    place: str
    reason: str
    lines: list[ScanLine]
    change: tuple[str, str] | None = None


class Part(NamedTuple):
    id: str
    title: str
    about: str
    entries: list[Item]


def source_parts(shelf: GameCharts, provenance: Provenance) -> list[Part]:
    items: dict[str, list[Item]] = {kind: [] for kind in _KINDS}
    for grid in shelf.grids():
        for entry in grid.entries:
            items[entry.kind].append(_entry(grid, entry, provenance))
        items["unknown"] += _unknowns(grid, provenance)
        items["house_rule"] += _house_rules(grid, provenance)
        if not grid.spec.has_scan:
            items["typed"].append(Item(grid.spec.title, page_address(grid.spec.name), "", "", []))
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
    places = [
        f"{noun}{'s' * (len(found) > 1)} "
        + listing(dict.fromkeys(shown_name(axis.labels[at].name) for at in found), "and")
        for noun, axis, found in (("row", grid.rows, rows), ("column", grid.columns, columns))
        if found
    ]
    row, column = (found[0] if len(found) == 1 else None for found in (rows, columns))
    address = page_address(grid.spec.name) + anchor(row, column).removesuffix("#")
    return Item(grid.spec.title, address, " · ".join(places), reason, lines)


def _entry(grid: Grid, entry: Entry, provenance: Provenance) -> Item:
    rows, columns = (
        [position for position, label in enumerate(axis.labels) if label.name in names]
        for axis, names in ((grid.rows, entry.rows), (grid.columns, entry.columns))
    )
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
    was, now = (text.replace("\t", TAB).replace("\n", " ↵ ") for text in (entry.was, entry.now))
    return item._replace(change=(was, now))


def _unknowns(grid: Grid, provenance: Provenance) -> Iterator[Item]:
    for cell in grid:
        fields = [name.replace("_", " ") for each in cell.readings for name in each.unknown]
        if cell.standing == "unknown" or fields:
            missing = f"its {listing(fields, 'or')}" if fields else "this cell"
            # A cell that the scan lacks has no line of its own: the nearest is its row's label.
            lines = provenance.cell_lines(grid, cell.row, cell.column) or provenance.cell_lines(
                grid, cell.row, -1
            )
            yield _item(
                grid, [cell.row], [cell.column], f"The scan does not give {missing}.", lines
            )


def _house_rules(grid: Grid, provenance: Provenance) -> Iterator[Item]:
    """A house rule fills a gap, so the lines beside it are the labels that leave the gap."""
    axis = grid.column_axis
    rows, columns = ((-1,), axis.positions) if axis is grid.columns else (axis.positions, (-1,))
    for rule in grid.spec.house_rules.values():
        lines = provenance.lines(provenance.sources(grid, rows, columns))
        item = _item(grid, [], [], f"{rule.gap} We {rule.ruling}.", lines)
        yield item._replace(place=f"{rule.name}={rule.setting}")
