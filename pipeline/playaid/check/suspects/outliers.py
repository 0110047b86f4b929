"""A cell far off its neighbours. Only where both axes are in order do they say anything of it."""

import re
from collections.abc import Iterator
from statistics import median

from playaid.check.findings import Spot
from playaid.check.table import Table
from playaid.core.words import quoted

Place = tuple[int, int]
Outlier = tuple[Place, str, str]  # With what its neighbours hold, and a likelier reading.


def outliers(table: Table) -> Iterator[tuple[Spot, str]]:
    if table.spec.cells == "rolls" or "names" in (table.rows.spec.type, table.columns.spec.type):
        return
    for side in range(len(table.spec.side_labels) or 1):
        texts = {
            (result.row, result.column): result.raw
            for result in table.results
            if result.side == side and not result.fault
            if not table.columns.labels[result.column].is_field
        }
        for place, others, reading in (*_far_numbers(texts), *_lone_codes(texts)):
            cause = f"{quoted(texts[place])} is far off its neighbours ({others})"
            yield table.spot(*place, side), f"{cause}. Should it be {quoted(reading)}?"


def _around(row: int, column: int) -> list[Place]:
    """Above, below, left and right."""
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def _far_numbers(texts: dict[Place, str]) -> Iterator[Outlier]:
    """It lies between its neighbours neither way, and misses by several of the usual steps."""
    numeric = {text for text in set(texts.values()) if re.fullmatch(r"[+-]?[0-9]{1,6}", text)}
    values = {place: int(text) for place, text in texts.items() if text in numeric}
    if len(values) * 2 < len(texts):
        return
    margins = []
    for down, right in ((1, 0), (0, 1)):
        nexts = ((value, values.get((r + down, c + right))) for (r, c), value in values.items())
        steps = [abs(value - other) for value, other in nexts if other is not None]
        margins.append(max(2, 3 * median(steps or [0])))
    for place, value in values.items():
        around = [values.get(each) for each in _around(*place)]
        misses = [
            (max(min(first, second) - value, value - max(first, second)) / margin, first, second)
            for first, second, margin in zip(around[::2], around[1::2], margins, strict=True)
            if first is not None and second is not None
        ]
        if misses and min(misses)[0] > 0 and max(misses)[0] > 1:
            others = ", ".join(str(each) for each in around if each is not None)
            yield place, others, str(sum(max(misses)[1:]) // 2)


def _lone_codes(texts: dict[Place, str]) -> Iterator[Outlier]:
    """In a chart whose results lie in broad fields, one result alone inside another's field."""
    alike = [
        text == texts[other]
        for (row, column), text in texts.items()
        for other in ((row + 1, column), (row, column + 1))
        if other in texts
    ]
    if sum(alike) * 2 < len(alike):
        return
    for (row, column), text in texts.items():
        beside = [texts[place] for place in _around(row, column) if place in texts]
        if len(beside) > 2 and len(set(beside)) == 1 and text not in beside:
            corners = ((row + down, column + right) for down in (-1, 1) for right in (-1, 1))
            if text not in map(texts.get, corners):
                yield (row, column), f"all {quoted(beside[0])}", beside[0]
