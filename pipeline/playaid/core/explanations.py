"""The words that go with a chart wherever it is shown: legend, marks, modifiers, notes, doubts."""

from collections.abc import Iterator
from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.hit import ENTRY_TITLES
from playaid.core.keys import Keys
from playaid.core.spec import Spec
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
    rulings = [f"{rule.gap} We {rule.ruling}." for rule in spec.house_rules.values()]
    return Explanations(
        legend=_legend(spec),
        marks=tuple(Explanation(mark.mark, mark.means) for mark in spec.legend.marks.values()),
        modifiers=_modifiers(spec),
        notes=tuple(Explanation("", text) for text in _notes(grid)),
        house_rules=tuple(Explanation("", text) for text in rulings),
        doubts=_doubts(grid),
    )


def _legend(spec: Spec) -> tuple[Explanation, ...]:
    legend = []
    for label, side in zip(spec.side_labels, spec.sides, strict=False):
        legend.append(Explanation(label.rstrip(":"), f"effect on the {side}"))
    for code in spec.legend.codes.values():
        if code.listed and code.in_cells and code.means:
            legend.append(Explanation(code.shown, code.explanation))
    return tuple(legend)


def _notes(grid: Grid) -> Iterator[str]:
    spec = grid.spec
    for note in spec.notes:
        is_ours = spec.has_scan and not note.lines
        yield f"Our note: {note.text}" if is_ours else note.text
    yield from _past_the_ends(grid)
    cap = grid.column_axis.spec.max_shift
    if cap is not None:
        yield f"The net shift is at most {cap} columns, left or right."
    procedure = spec.keys.table("procedure")
    if "max_modifier" in procedure:
        yield f"The net roll modifier is at most {procedure.whole('max_modifier')}."
    if not spec.has_scan:
        yield "Typed in: this chart has not been compared with a source."


def _past_the_ends(grid: Grid) -> Iterator[str]:
    for axis in (grid.rows, grid.columns):
        for position, beyond in enumerate(axis.spec.beyond, len(axis.labels)):
            where = f"{axis.name.capitalize()} {axis.title(position, axis.first_battle)}"
            if beyond.refusal:
                yield f"{where}: {beyond.refusal.cause}"
            else:
                yield f"{where}: the result is always {beyond.result}."


def _doubts(grid: Grid) -> tuple[Explanation, ...]:
    entries = [entry for entry in grid.entries if entry.kind != "correction"]
    doubts = [Explanation(ENTRY_TITLES[entry.kind], entry.reason) for entry in entries]
    return tuple(dict.fromkeys(doubts))


def _modifiers(spec: Spec) -> tuple[Explanation, ...]:
    """The procedure's roll modifiers, so that they are written once and printed with the chart."""
    procedure = spec.keys.table("procedure")
    modifiers = []
    for term in procedure.tables("modifiers", None):
        for entry in _entries_with_amounts(term, procedure):
            amount = entry.number("amount")
            if amount is not None:
                modifiers.append(Explanation(signed(amount), entry.text("label", "")))
    return tuple(modifiers)


def _entries_with_amounts(term: Keys, procedure: Keys) -> list[Keys]:
    """The term itself, or else the choices of the input that it comes from."""
    if "amount" in term:
        return [term]
    asked = procedure.table("inputs").table(term.text("input", ""), short="label")
    choices = asked.table("choices")
    return [choices.table(name, short="label") for name in choices]
