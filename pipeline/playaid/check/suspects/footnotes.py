"""A footnote's number run into a value or a label: `43` for 4 with note 3."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

from playaid.check.findings import Spot
from playaid.check.suspects.readings import unfused
from playaid.check.table import Result, Table
from playaid.core.words import quoted

_NUMBER = re.compile(r"([+-]?|[A-Za-z]{1,3})(0|[1-9][0-9]{0,5})\**")
_WORD_AND_NOTE = re.compile(r"(.*[^\W\d]{2}[a-z]{2}|.*\))([1-9][0-9]?)")
_ENOUGH_TO_COMPARE = 5

Numbered = list[tuple[Result, int]]


def fused_notes(table: Table) -> Iterator[tuple[Spot, str]]:
    shapes = {text: match for text in table.counts if (match := _NUMBER.fullmatch(text))}
    if any(len(match[2]) > 1 for match in shapes.values()) and table.spec.cells != "rolls":
        numbers: Numbered = []
        codes: dict[str, Numbered] = defaultdict(list)
        for result in table.results:
            if (match := shapes.get(result.raw)) and not result.fault:
                (codes[match[1]] if match[1].isalpha() else numbers).append((result, int(match[2])))
        for result, parts in (*_in_numbers(table, numbers), *_in_codes(table, codes)):
            if parts:
                yield table.at(result), _doubt(result.raw, *parts)
    for axis in (table.rows, table.columns):
        ends = [_WORD_AND_NOTE.fullmatch(label.path[-1]) for label in axis.labels]
        numbered = [(position, match) for position, match in enumerate(ends) if match]
        # Where most labels end in a number, as Turn1 and Turn2 do, it is part of the name.
        for position, match in numbered if len(numbered) * 2 <= len(ends) else ():
            yield table.label_spot(axis, position), _doubt(match[0], match[1], match[2])


def _doubt(text: str, value: str, note: str) -> str:
    return (
        f"{quoted(text)} may be {quoted(value)} with note {note} run into it. "
        f"If so, write {quoted(f'{value} ^{note}')}"
    )


def _in_numbers(table: Table, numbers: Numbered) -> Iterator[tuple[Result, tuple[str, str] | None]]:
    """A number is held to its column, or to the whole grid where the column is short."""
    columns: dict[int, list[int]] = defaultdict(list)
    rows: dict[int, list[int]] = defaultdict(list)
    for result, value in numbers:
        columns[result.column].append(value)
        rows[result.row].append(value)
    everywhere = [value for at in table.columns.positions for value in columns.get(at, ())]
    ceilings = {
        column: _ceiling(
            everywhere if len(own) < _ENOUGH_TO_COMPARE and table.spec.kind == "grid" else own
        )
        for column, own in columns.items()
    }
    for result, value in numbers:
        ceiling = ceilings[result.column]
        if value > ceiling and not _is_in_keeping(value, columns[result.column], rows[result.row]):
            yield result, _parts(result.raw, ceiling)


def _in_codes(
    table: Table, codes: dict[str, Numbered]
) -> Iterator[tuple[Result, tuple[str, str] | None]]:
    """A code such as L2 is held to the others with its letters."""
    for letters, group in codes.items():
        ceiling = _ceiling([value for _, value in group])
        for result, value in group:
            if len(group) == 1 and table.counts[letters] and value > 9:
                yield result, (letters, str(value))
            elif value > ceiling:
                yield result, _parts(result.raw, ceiling)


def _ceiling(values: Sequence[int]) -> float:
    """Past this a value is far out, by Tukey's rule, and has a digit to spare."""
    if len(values) < _ENOUGH_TO_COMPARE:
        return float("inf")
    ranked = sorted(values)
    low, high = ranked[len(ranked) // 4], ranked[(len(ranked) - 1) * 3 // 4]
    return max(high + 3 * (high - low), 2 * high, 10)


def _is_in_keeping(value: int, column: list[int], row: list[int]) -> bool:
    """Whether its column climbs steadily up to it, or its whole row is as large."""
    steady = column in (sorted(column), sorted(column, reverse=True))
    if steady and any(value > each >= value / 4 for each in column):
        return True
    return len(row) > 3 and median(row) * 2 > value


def _parts(text: str, ceiling: float) -> tuple[str, str] | None:
    def fits(value: str) -> bool:
        match = _NUMBER.fullmatch(value)
        return match is not None and int(match[2]) <= ceiling

    return unfused(text.rstrip("*"), fits)
