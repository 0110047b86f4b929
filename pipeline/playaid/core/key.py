"""The words that go with a chart wherever it is shown: legend, marks, modifiers, notes, doubts."""

from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.hit import ENTRY_TITLES
from playaid.core.numbers import signed


class Item(NamedTuple):
    term: str
    text: str


class Key(NamedTuple):
    legend: tuple[Item, ...]
    marks: tuple[Item, ...]  # A note letter's term keeps its caret, as in "^a".
    modifiers: tuple[Item, ...]
    notes: tuple[Item, ...]
    house_rules: tuple[Item, ...]
    doubts: tuple[Item, ...]  # Inferences, open doubts, and oddities kept as printed.

    def sections(self) -> list[tuple[str, tuple[Item, ...]]]:
        titles = ("Legend", "Marks", "Roll modifiers", "Notes", "House rules (ours)", "Doubts")
        return [(title, items) for title, items in zip(titles, self, strict=True) if items]


def chart_key(grid: Grid) -> Key:
    spec = grid.spec
    ours = "Our note: " if spec.has_scan else ""
    notes = [Item("", note.text if note.lines else ours + note.text) for note in spec.notes]
    if spec.columns.max_shift is not None or spec.rows.max_shift is not None:
        cap = grid.column_axis.spec.max_shift
        notes.append(Item("", f"The net shift is at most {cap} columns, left or right."))
    if not spec.has_scan:
        notes.append(Item("", "Typed in: this chart has not been compared with a source."))
    sides = zip(spec.side_labels, spec.sides, strict=False)
    return Key(
        (
            *(Item(label.rstrip(":"), f"effect on the {side}") for label, side in sides),
            *(
                Item(c.shown, c.explanation)
                for c in spec.legend.codes.values()
                if c.listed and c.in_cells and c.means
            ),
        ),
        tuple(Item(mark.mark, mark.means) for mark in spec.legend.marks.values()),
        _modifiers(grid),
        tuple(notes),
        tuple(Item("", f"{rule.gap} We {rule.ruling}.") for rule in spec.house_rules.values()),
        tuple(
            dict.fromkeys(
                Item(ENTRY_TITLES[entry.kind], entry.reason)
                for entry in grid.entries
                if entry.kind != "correction"
            )
        ),
    )


def _modifiers(grid: Grid) -> tuple[Item, ...]:
    """The procedure's roll modifiers, so that they are written once and printed with the chart."""
    procedure = grid.spec.keys.table("procedure")
    items = []
    for term in procedure.tables("modifiers", None):
        entries = [term]
        if "amount" not in term:
            choices = (
                procedure.table("inputs")
                .table(term.text("input", ""), short="label")
                .table("choices")
            )
            entries = [choices.table(name, short="label") for name in choices]
        for entry in entries:
            if (amount := entry.number("amount")) is not None:
                items.append(Item(signed(amount), entry.text("label", "")))
    return tuple(items)
