"""Compile every result of a roll table, and what each substitution would make of it."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Literal, NamedTuple

from playaid.core.answers import Step
from playaid.core.dice import Dice
from playaid.core.grid import Grid
from playaid.core.hit import Hit, cell_hit
from playaid.core.inverted import inverted_hit, row_holding
from playaid.core.keys import Keys
from playaid.core.legend import IllegalCell, Reading
from playaid.core.plan.compiler.entries import SCOPE_KEYS, procedure_keys, read_texts
from playaid.core.plan.scope import Scope, field_facts, read_scope
from playaid.core.plan.steps import ReadResult
from playaid.core.plan.tables import Change, Result
from playaid.core.refusal import Refusal, attempt
from playaid.core.stretches import line_of_numbers, line_of_rolls

Readings = tuple[Reading, ...]


class Substitution(NamedTuple):
    label: str
    rule: str
    scope: Scope
    replace: Mapping[str, str]


def read_substitutions(procedure: Keys) -> list[Substitution]:
    return [
        Substitution(
            each.text("label"), each.text("rule", ""), read_scope(each), read_texts(each, "replace")
        )
        for each in procedure.tables("substitutions", f"label replace {SCOPE_KEYS}")
    ]


def compile_results(grid: Grid, dice: Dice, substitutions: Sequence[Substitution]) -> ReadResult:
    rolled = grid.dice_axis
    if rolled is None:
        return _inverted_results(grid, dice)
    rolls_are_in: Literal["rows", "columns"] = "rows" if rolled is grid.rows else "columns"
    results = {}
    for settled in grid.column_axis.answering_positions:
        line = []
        for roll in range(len(rolled.labels) + len(rolled.spec.beyond)):
            row, column = (roll, settled) if rolled is grid.rows else (settled, roll)
            line.append(attempt(_CellResults(grid, row, column, substitutions).printed))
        results[settled] = tuple(line)
    return ReadResult(rolls_are_in, rolled.scale().line, results)


def _inverted_results(grid: Grid, dice: Dice) -> ReadResult:
    rolls = _modified_rolls(grid, dice) if grid.spec.modified else list(dice.ways())
    results = {}
    for column in grid.columns.answering_positions:
        results[column] = tuple(attempt(_inverted_result, grid, column, roll) for roll in rolls)
    line = line_of_numbers(rolls) if grid.spec.modified else line_of_rolls(dice)
    return ReadResult("cells", line, results)


def _modified_rolls(grid: Grid, dice: Dice) -> list[int]:
    """Every whole number at which some column's answer may change."""
    numbers = set(dice.ways())
    for row, column in product(grid.rows.positions, grid.columns.positions):
        for span in grid.rolls(row, column):
            ends = [math.floor(end) for end in (span.low, span.high) if end is not None]
            numbers.update(end + step for end in ends for step in (-1, 0, 1))
    return sorted(numbers)


def _inverted_result(grid: Grid, column: int, roll: int) -> Result:
    result = _result(grid, inverted_hit(grid, column, roll), {})
    if grid.columns.beyond_at(column):
        return result
    return result._replace(row=row_holding(grid, column, roll))


def _result(grid: Grid, hit: Hit, becomes: Mapping[int, Change | Refusal]) -> Result:
    sides = [side for side in grid.spec.sides if side in hit.fields]
    side_facts = {side: field_facts(hit.fields[side].fields) for side in sides}
    return Result(hit, field_facts(hit.fields), side_facts, becomes)


class _CellResults:
    """One cell as printed, and as each run of substitutions leaves it."""

    def __init__(
        self, grid: Grid, row: int, column: int, substitutions: Sequence[Substitution]
    ) -> None:
        self.grid = grid
        self.row = row
        self.column = column
        self.substitutions = substitutions
        # Several runs may come to the same result, and each would branch again.
        self._changed: dict[tuple[Readings, int], Result] = {}

    def printed(self) -> Result:
        readings = self.grid.readings_at(self.row, self.column)
        hit = cell_hit(self.grid, self.row, self.column)
        return _result(self.grid, hit, self._changes(readings, 0))

    def _changes(self, readings: Readings, first: int) -> dict[int, Change | Refusal]:
        changes = {}
        for number in range(first, len(self.substitutions)):
            change = attempt(self._change, readings, number)
            if change is not None:
                changes[number] = change
        return changes

    def _change(self, readings: Readings, number: int) -> Change | None:
        substitution = self.substitutions[number]
        changed, working = list(readings), []
        for side, old in enumerate(readings):
            if new := self._replacement(old, substitution):
                changed[side] = new
                text = f"{substitution.label}: {old.text} becomes {new.text}"
                working.append(Step(text, substitution.rule))
        if not working:
            return None
        return Change(self._changed_result(tuple(changed), number), tuple(working))

    def _changed_result(self, readings: Readings, number: int) -> Result:
        if (readings, number) not in self._changed:
            hit = cell_hit(self.grid, self.row, self.column, readings)
            later_changes = self._changes(readings, number + 1)
            self._changed[readings, number] = _result(self.grid, hit, later_changes)
        return self._changed[readings, number]

    def _replacement(self, old: Reading, substitution: Substitution) -> Reading | None:
        """A substitution names a result without its marks, and the marks stay: 2* becomes 1*."""
        legend = self.grid.spec.legend
        bare, _ = legend.finder.split(old.text)
        if bare not in substitution.replace:
            return None
        signs = old.text.removeprefix(bare) if old.text.startswith(bare) else ""
        notes = "".join(f" {mark}" for mark in old.marks if mark.startswith("^"))
        try:
            return legend.read(substitution.replace[bare] + signs + notes, derived=True)
        except IllegalCell as error:
            keys = procedure_keys(self.grid)
            raise keys.error("substitutions", error.cause, error.code) from None
