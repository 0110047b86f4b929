"""A footnote's number run into a value or a label: `43` for 4 with note 3."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import inf
from statistics import median
from typing import NamedTuple

from playaid.check.suspects.suspicion import Suspicion
from playaid.core.message import Message
from playaid.frames.transcript import CellText, Edge, Transcript

_NUMBER = re.compile(r"(?P<lead>[+-]?|[A-Za-z]{1,3})(?P<digits>0|[1-9][0-9]{0,5})\**")  # +2, L12*
_WORD_AND_NOTE = re.compile(r"(.*[^\W\d]{2}[a-z]{2}|.*\))([1-9][0-9]?)")  # Marsh2, Ford (dry)12
_NOTE = re.compile(r"[1-9]|1[0-9]|20")

MIN_VALUES_TO_COMPARE = 5  # Fewer say nothing of what is usual.
MIN_ROW_TO_COMPARE = 4
LEAST_CEILING = 10  # A value must have a digit to spare.
FAR_OUT = 3  # Tukey's: this many times the spread of the middle half, above its top.
STEADY_STEP = 4  # A column may climb by this factor from one row to the next.


class FusedNote(NamedTuple):
    value: str
    note: str


class Numeral(NamedTuple):
    """A cell that is a number, or a code that ends in one."""

    result: CellText
    lead: str  # Its sign or its letters.
    value: int


def unfused(text: str, is_value: Callable[[str], bool]) -> FusedNote | None:
    """A value, and the footnote number that may have been run into its end."""
    for digits in (2, 1):
        value, note = text[:-digits], text[-digits:]
        if value and _NOTE.fullmatch(note) and is_value(value):
            return FusedNote(value, note)
    return None


def fused_notes(chart: Transcript) -> Iterator[Suspicion]:
    if not chart.spec.holds_rolls:
        figures = list(_figures(chart))
        yield from _in_numbers(chart, [each for each in figures if not each.lead.isalpha()])
        yield from _in_codes(chart, [each for each in figures if each.lead.isalpha()])
    yield from _in_labels(chart.rows)
    yield from _in_labels(chart.columns)


def _figures(chart: Transcript) -> Iterator[Numeral]:
    matches = {text: _NUMBER.fullmatch(text) for text in chart.counts}
    for result in chart.results:
        match = matches[result.raw]
        if match and not result.fault:
            yield Numeral(result, match["lead"], int(match["digits"]))


def _in_numbers(chart: Transcript, figures: Sequence[Numeral]) -> Iterator[Suspicion]:
    """A number is held to its column, or to the whole grid where the column is short.

    Clear    1
    Woods    2
    Swamp    43     <- 4, with note 3
    """
    columns: dict[int, list[int]] = defaultdict(list)
    rows: dict[int, list[int]] = defaultdict(list)
    for result, _, value in figures:
        columns[result.column].append(value)
        rows[result.row].append(value)
    everywhere = [value for column in chart.columns.positions for value in columns[column]]
    ceilings = {column: _ceiling(values) for column, values in columns.items()}
    if chart.spec.kind == "grid":
        short = [column for column in columns if len(columns[column]) < MIN_VALUES_TO_COMPARE]
        ceilings |= dict.fromkeys(short, _ceiling(everywhere))

    for result, _, value in figures:
        if value <= ceilings[result.column]:
            continue
        if not _climbs_to(value, columns[result.column]) and not _is_usual(value, rows[result.row]):
            yield from _if_it_splits(result, ceilings[result.column])


def _in_codes(chart: Transcript, figures: Sequence[Numeral]) -> Iterator[Suspicion]:
    """A code is held to the others with its letters: `L21` among L1 and L2, or `DE12` among DE."""
    groups: dict[str, list[Numeral]] = defaultdict(list)
    for figure in figures:
        groups[figure.lead].append(figure)
    for letters, group in groups.items():
        ceiling = _ceiling([figure.value for figure in group])
        for result, _, value in group:
            if len(group) == 1 and chart.counts[letters] and value >= LEAST_CEILING:
                yield Suspicion(result.address, _cause(result.raw, FusedNote(letters, str(value))))
            elif value > ceiling:
                yield from _if_it_splits(result, ceiling)


def _in_labels(edge: Edge) -> Iterator[Suspicion]:
    """`Marsh2`. Where most labels end in a number, as Turn1 and Turn2 do, it is part of a name."""
    suspicions = []
    for position, label in enumerate(edge.labels):
        match = _WORD_AND_NOTE.fullmatch(label.path[-1])
        if match:
            cause = _cause(match[0], FusedNote(match[1], match[2]))
            suspicions.append(Suspicion(edge.address(position), cause))
    if len(suspicions) * 2 <= len(edge.labels):
        yield from suspicions


def _ceiling(values: Sequence[int]) -> float:
    """Past this a value is far out, and at least double the usual top."""
    if len(values) < MIN_VALUES_TO_COMPARE:
        return inf
    ranked = sorted(values)
    low = ranked[len(ranked) // 4]
    high = ranked[(len(ranked) - 1) * 3 // 4]
    return max(high + FAR_OUT * (high - low), 2 * high, LEAST_CEILING)


def _climbs_to(value: int, column: list[int]) -> bool:
    """As 1 2 4 8 16 32 does to 32."""
    is_steady = column in (sorted(column), sorted(column, reverse=True))
    return is_steady and any(value / STEADY_STEP <= other < value for other in column)


def _is_usual(value: int, row: list[int]) -> bool:
    """Whether its whole row is about as large."""
    return len(row) >= MIN_ROW_TO_COMPARE and median(row) * 2 > value


def _if_it_splits(result: CellText, ceiling: float) -> Iterator[Suspicion]:
    def fits(value: str) -> bool:
        match = _NUMBER.fullmatch(value)
        return match is not None and int(match["digits"]) <= ceiling

    fused = unfused(result.raw.rstrip("*"), fits)
    if fused:
        yield Suspicion(result.address, _cause(result.raw, fused))


def _cause(text: str, fused: FusedNote) -> Message:
    return Message(
        "{text:quoted} may be {value:quoted} with note {note} run into it. "
        "If so, write {reading:quoted}",
        text=text,
        value=fused.value,
        note=fused.note,
        reading=f"{fused.value} ^{fused.note}",
    )
