"""Find tables with single spaces between their cells.

Rows are told from prose by their labels, and by how few of their cells are words. Each line in turn
is tried as a header, first over rows with numbers for labels and then over rows with names.
"""

from collections.abc import Iterator
from typing import Any

from playaid.core.table import SourceLine
from playaid.importer.find.blocks import could_be_row
from playaid.importer.find.dash_rows import without_rules
from playaid.importer.find.named_rows import end_of_named_rows, named_form
from playaid.importer.find.numbered_rows import end_of_numbered_rows, numbered_form, rows_ruled_out
from playaid.importer.find.pieces import FoundTable, Proposal, numbered
from playaid.importer.find.trial import SpacedForm, Trial, WordLine
from playaid.importer.inputs import InputFile
from playaid.importer.runs import Step, steps
from playaid.sources.readers.spaces import spaced_cells, words


def find(scan: InputFile, lines: list[SourceLine]) -> Iterator[Proposal]:
    worded = [
        WordLine(line, words(line.text) if could_be_row(line.text) else [])
        for line in without_rules(lines)
    ]
    start = 0
    while start < len(worded):
        trial = by_number = Trial.of(worded[start : end_of_numbered_rows(worded, start)])
        form = numbered_form(trial)
        if not form:
            trial = Trial.of(worded[start : end_of_named_rows(worded, start)])
            form = named_form(trial)
            yield from _headed_by_first_row(scan, worded[start + 1 : start + len(trial.lines)])
        if form:
            yield [_table(scan, trial, form)]
            start += len(trial.lines)
        else:
            # The last row of a run that made no table may still head the next.
            start += max(rows_ruled_out(by_number), len(trial.body), 1)


def _headed_by_first_row(scan: InputFile, rows: list[WordLine]) -> Iterator[Proposal]:
    """A header with numbers in it looks like one more named row, under the title.

    Fire at night
    Terrain 1 2 3        <- this line
    Woods 0 1 1
    """
    if rows:
        trial = Trial.of(rows)
        form = named_form(trial)
        if form and trial.numbers_in_header > 1 and min(steps(trial.numbers)) >= Step.SKIPS:
            yield [_table(scan, trial, form)]


def _table(scan: InputFile, trial: Trial, form: SpacedForm) -> FoundTable:
    keys: dict[str, Any] = {"form": "spaces", "width": form.width}
    if form.prose_last:
        keys["prose_last"] = True
    lines = trial.lines if form.has_header else trial.lines[1:]
    rows = numbered(spaced_cells(line, form.width, form.prose_last) for line in lines)
    return FoundTable(scan, keys, rows)
