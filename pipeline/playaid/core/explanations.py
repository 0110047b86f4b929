"""The words that go with a chart wherever it is shown: legend, marks, modifiers, notes, doubts."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from playaid.core.assumed import ASSUMED, Assumed, covering
from playaid.core.grid import Grid
from playaid.core.hit import ENTRY_TITLES
from playaid.core.keys import Keys
from playaid.core.plan.compiler.adjustments import strength_effect
from playaid.core.spec import Spec
from playaid.core.words import show, signed

_FLAGGED_IN_PLACE = ("legend", "procedure.modifiers", "procedure.shifts", "procedure.strengths")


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
    shifts: tuple[Explanation, ...]  # Those that a player ticks by name, or counts.
    strengths: tuple[Explanation, ...]  # The same: "defender x 2".
    assumed: tuple[Explanation, ...]  # The unconfirmed rules that no other list shows.

    def sections(self) -> list[tuple[str, tuple[Explanation, ...]]]:
        sections = {
            "Legend": self.legend,
            "Marks": self.marks,
            "Roll modifiers": self.modifiers,
            "Column shifts": self.shifts,
            "Strengths": self.strengths,
            "Notes": self.notes,
            "House rules (ours)": self.house_rules,
            "Doubts": self.doubts,
            "Assumed, until confirmed": self.assumed,
        }
        return [(title, items) for title, items in sections.items() if items]


def explanations(grid: Grid, with_caps: bool = True) -> Explanations:
    """A play aid gives the caps on shifts and modifiers in its steps, and so not as notes."""
    spec = grid.spec
    rulings = [f"{rule.gap} We {rule.ruling}." for rule in spec.house_rules.values()]
    return Explanations(
        legend=_legend(spec),
        marks=tuple(Explanation(mark.mark, mark.means) for mark in spec.legend.marks.values()),
        modifiers=_modifiers(spec),
        notes=tuple(Explanation("", text) for text in _notes(grid, with_caps)),
        house_rules=tuple(Explanation("", text) for text in rulings),
        doubts=_doubts(grid),
        shifts=tuple(_named(spec, "shifts", _shift_effect)),
        strengths=tuple(_named(spec, "strengths", strength_effect)),
        assumed=tuple(_other_assumptions(spec)),
    )


def _legend(spec: Spec) -> tuple[Explanation, ...]:
    legend = []
    for label, side in zip(spec.side_labels, spec.sides, strict=False):
        legend.append(Explanation(label.rstrip(":"), f"effect on the {side}"))
    for code in spec.legend.codes.values():
        if code.listed and code.in_cells and code.means:
            legend.append(
                Explanation(code.shown, _flagged(code.explanation, spec.assumed_code(code.code)))
            )
    return tuple(legend)


def _notes(grid: Grid, with_caps: bool) -> Iterator[str]:
    spec = grid.spec
    for note in spec.notes:
        is_ours = spec.has_scan and not note.lines
        yield f"Our note: {note.text}" if is_ours else note.text
    yield from _past_the_ends(grid)
    cap = grid.column_axis.spec.max_shift
    if with_caps and cap is not None:
        yield f"The net shift is at most {cap} columns, left or right."
    procedure = spec.keys.table("procedure")
    if with_caps and "max_modifier" in procedure:
        yield f"The net roll modifier is at most {procedure.whole('max_modifier')}."
    if not spec.has_scan:
        yield "Typed in: this chart has not been compared with a source."


def _past_the_ends(grid: Grid) -> Iterator[str]:
    """Those that no note states already."""
    noted = {note.lines for note in grid.spec.notes if note.lines}
    for axis in (grid.rows, grid.columns):
        for position, beyond in enumerate(axis.spec.beyond, len(axis.labels)):
            where = f"{axis.name.capitalize()} {axis.title(position, axis.first_battle)}"
            if beyond.keys.lines() in noted:
                continue
            if beyond.refusal:
                yield f"{where}: {beyond.refusal.cause}"
            else:
                always = f"{where}: the result is always {beyond.result}"
                yield f"{_flagged(always, axis.spec.assumed.get(beyond.end))}."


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
                modifiers.append(Explanation(signed(amount), _label(spec, "modifiers", entry)))
    return tuple(modifiers)


def _named(spec: Spec, kind: str, effect: Callable[[Keys], str]) -> Iterator[Explanation]:
    for entry in spec.keys.table("procedure").tables(kind, None):
        if "amount" in entry and ("name" in entry or "per" in entry):
            yield Explanation(effect(entry), _label(spec, kind, entry))


def _shift_effect(entry: Keys) -> str:
    return in_columns(entry.number("amount") or 0)


def in_columns(shift: Fraction | int) -> str:
    """Such as `2 left`."""
    if not shift:
        return "no shift"
    return f"{show(abs(Fraction(shift)))} {'right' if shift > 0 else 'left'}"


def _label(spec: Spec, kind: str, entry: Keys) -> str:
    name = entry.text("name", "")
    counted = spec.assumed.get(f"procedure.inputs.{entry.text('per', '')}")
    assumed = covering(spec.assumed, "procedure", kind, name) or counted
    return _flagged(entry.text("label", name), assumed)


def _flagged(text: str, assumed: Assumed | None) -> str:
    return f"{text} ({ASSUMED})" if assumed else text


def _other_assumptions(spec: Spec) -> Iterator[Explanation]:
    for assumed in spec.assumed.values():
        if not assumed.key.startswith(_FLAGGED_IN_PLACE):
            yield Explanation("", assumed.naming(assumed.why or assumed.key))


def _entries_with_amounts(term: Keys, procedure: Keys) -> list[Keys]:
    """The term itself, or else the choices of the input that it comes from."""
    if "amount" in term:
        return [term]
    asked = procedure.table("inputs").table(term.text("input", ""), short="label")
    choices = asked.table("choices")
    return [choices.table(name, short="label") for name in choices]
