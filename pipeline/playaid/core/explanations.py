"""The words that go with a chart wherever it is shown: legend, marks, modifiers, notes, doubts."""

from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.hit import ENTRY_TITLES
from playaid.core.words import signed


class Explanation(NamedTuple):
    term: str
    text: str


class Explanations(NamedTuple):
    legend: tuple[Explanation, ...]
    marks: tuple[Explanation, ...]  # A note letter's term keeps its caret, as in "^a".
    modifiers: tuple[Explanation, ...]
    notes: tuple[Explanation, ...]
    house_rules: tuple[Explanation, ...]
    doubts: tuple[Explanation, ...]  # Inferences, open doubts, and oddities kept as printed.

    def sections(self) -> list[tuple[str, tuple[Explanation, ...]]]:
        titles = ("Legend", "Marks", "Roll modifiers", "Notes", "House rules (ours)", "Doubts")
        return [(title, items) for title, items in zip(titles, self, strict=True) if items]


def explanations(grid: Grid) -> Explanations:
    spec = grid.spec
    ours = "Our note: " if spec.has_scan else ""
    notes = [Explanation("", note.text if note.lines else ours + note.text) for note in spec.notes]
    if spec.columns.max_shift is not None or spec.rows.max_shift is not None:
        cap = grid.column_axis.spec.max_shift
        notes.append(Explanation("", f"The net shift is at most {cap} columns, left or right."))
    if not spec.has_scan:
        notes.append(Explanation("", "Typed in: this chart has not been compared with a source."))
    sides = zip(spec.side_labels, spec.sides, strict=False)
    return Explanations(
        (
            *(Explanation(label.rstrip(":"), f"effect on the {side}") for label, side in sides),
            *(
                Explanation(c.shown, c.explanation)
                for c in spec.legend.codes.values()
                if c.listed and c.in_cells and c.means
            ),
        ),
        tuple(Explanation(mark.mark, mark.means) for mark in spec.legend.marks.values()),
        _modifiers(grid),
        tuple(notes),
        tuple(
            Explanation("", f"{rule.gap} We {rule.ruling}.") for rule in spec.house_rules.values()
        ),
        tuple(
            dict.fromkeys(
                Explanation(ENTRY_TITLES[entry.kind], entry.reason)
                for entry in grid.entries
                if entry.kind != "correction"
            )
        ),
    )


def _modifiers(grid: Grid) -> tuple[Explanation, ...]:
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
                items.append(Explanation(signed(amount), entry.text("label", "")))
    return tuple(items)
