"""Tables that must take another shape before they have labels down the side and across the top."""

from dataclasses import replace
from itertools import groupby

from playaid.clean.shape import sideways
from playaid.core.table import SourceTable
from playaid.importer.find.pieces import FoundTable, Passage, lines_of, numbered
from playaid.importer.looks import is_numeric, is_wordy
from playaid.importer.runs import are_a_run, covered_dice
from playaid.sources.readers.lists import pivoted


def reshaped(table: FoundTable) -> FoundTable:
    """Any other table stays as it is."""
    is_whole = len(table.all_rows) in (0, len(table.rows)) and not table.rows[0].columns
    is_cut_by_width = "width" in table.keys and "gap" not in table.keys
    if not is_whole or is_cut_by_width or table.header_height is not None:
        return table
    cells = [row.cells for row in table.rows]
    if _is_rolls_over_results(table):
        return _with_rows(table, "sideways", sideways(cells), header_height=0)
    if _is_an_outline(table):
        read = pivoted(cells)
        outline = _with_rows(table, "pivot", read.rows, header_height=1)
        if is_wordy(read.measure):
            outline.axis_title = Passage(table.scan, outline.span[:1], read.measure)
        return outline
    return table


def _is_rolls_over_results(table: FoundTable) -> bool:
    """With no label for either line.

    1-2    3-5     6
    Calm   Fresh   Gale
    """
    if len(table.rows) != 2 or table.rows[0].extent != table.rows[1].extent:
        return False
    return covered_dice(table.rows[0].texts) is not None


def _is_an_outline(table: FoundTable) -> bool:
    """Whether each case has a few rows of its own, which share out the dice.

    Strength   Roll   Result
    1-5        1-4    none
               5-6    1
    6+         1-6    1
    """
    body = table.rows if is_numeric(table.rows[0].at(1)) else table.rows[1:]
    if any(row.extent != 3 for row in body) or not body[0].label:
        return False
    cases: list[str] = []
    for row in body:
        cases.append(row.label or cases[-1])
    runs = groupby(zip(cases, body, strict=True), lambda pair: pair[0])
    rolls = [[row.at(1) for _, row in run] for _, run in runs]
    if not 1 < len(rolls) == len(set(cases)) or not any(map(covered_dice, rolls)):
        return False
    return all(len(own) == 1 or are_a_run(own) for own in rolls)


def _with_rows(table: FoundTable, key: str, cells: SourceTable, header_height: int) -> FoundTable:
    keys = {**table.keys, key: True}
    if "width" in keys:
        keys["width"] = len(cells[0])
    rows = numbered(cells)
    span = lines_of(table)
    return replace(
        table, keys=keys, rows=rows, all_rows=rows, span=span, header_height=header_height
    )
