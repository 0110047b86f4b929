"""Give each table the text that belongs to it: the title above, and the legend and notes below."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from playaid.core.bands import parse_band
from playaid.importer.find.legend_tables import as_legend, is_legend_of
from playaid.importer.find.pieces import FoundTable, Passage, Piece
from playaid.importer.looks import (
    CHART_TITLE,
    NO_TITLE,
    NUMBERED_TITLE,
    SHORT_LINE,
    bare,
    title_strength,
)

MAX_CAPTIONS = 5  # How many lines above a table may be about it.
MAX_CHARTS_TO_LEGEND = 10  # How many tables back the chart of a legend may be.

# A heading that belongs to the chart above it: "Legend:", "Die roll modifiers", "Results (7.4)".
KEY_HEADING = (
    r"(?i)(?:(?:\w+ ){0,2}(?:legend|key|(?:foot)?notes?|modifiers|drms?|abbreviations|codes)"
    r"|explanation[\w ]*|results?(?: explained)?)\b ?(?:\([^()]*\))?:?"
)


class TablesInContext(NamedTuple):
    tables: list[FoundTable]  # Each with its texts above and below.
    stray: list[Passage]  # The texts that follow no table.


def with_context(pieces: list[Piece]) -> TablesInContext:
    found = TablesInContext([], [])
    for _, pieces_of_scan in groupby(pieces, lambda piece: piece.scan):
        texts: list[Passage] = []
        for piece in pieces_of_scan:
            if isinstance(piece, Passage):
                texts.append(piece)
            else:
                _add_table(found, piece, texts)
                texts = []
        _add_below(found, texts)
    tables_in_scan = Counter(table.scan for table in found.tables)
    for table in found.tables:
        table.is_alone = tables_in_scan[table.scan] == 1
    return found


def _add_table(found: TablesInContext, table: FoundTable, texts: list[Passage]) -> None:
    """Take in a table and the texts since the last: as more of that, as a legend, or as new."""
    before = found.tables[-1] if found.tables else None
    if before and _continues(table, before):
        # The texts are a page's foot and head, which are listed as not used.
        before.rows = [*before.rows, *table.rows]
        return
    for chart in reversed(found.tables[-MAX_CHARTS_TO_LEGEND:]):
        if is_legend_of(table, chart):
            _add_below(found, texts)
            chart.below += as_legend(table)
            return
    opens_file = before is None or before.scan is not table.scan
    start = _title_start(texts, opens_file)
    _add_below(found, texts[:start])
    table.above = texts[start:]
    found.tables.append(table)


def _add_below(found: TablesInContext, texts: list[Passage]) -> None:
    """Texts go to the last table if they are in its file, or in a grid: the next sheet, say."""
    for text in texts:
        if found.tables and (found.tables[-1].scan is text.scan or text.column is not None):
            found.tables[-1].below.append(text)
        else:
            found.stray.append(text)


def _continues(table: FoundTable, before: FoundTable) -> bool:
    """Whether a table is the rest of the one before: the same header, and the next number.

    Die  1:1  2:1
    3    EX   DR
            - 12 -
    Die  1:1  2:1
    4    DR   DE
    """
    if table.scan is not before.scan or table.keys != before.keys or table.span:
        return False
    last = parse_band(bare(before.rows[-1].label))
    first = parse_band(bare(table.rows[1].label))
    if not last or not first or last[-1].high is None:
        return False
    return table.rows[0].texts == before.rows[0].texts and first[0].low == last[-1].high + 1


def _title_start(texts: list[Passage], opens_file: bool) -> int:
    """Where the texts about the next table begin.

    AE = Attacker eliminated
    [7.5] Retreats             <- here: a numbered heading may stand over a caption in capitals
    RETREAT TABLE
    Roll once for each unit.
    """
    strengths = _title_strengths(texts)
    # The nearest clear title is tried first, and only then the nearest short line.
    titles = [index for index in reversed(strengths) if strengths[index] >= CHART_TITLE]
    short_lines = [index for index in reversed(strengths) if strengths[index] == SHORT_LINE]
    for index in (*titles, *short_lines):
        between = texts[index + 1 :]
        if not opens_file and any(map(_is_legend_line, between)):
            continue  # It heads the legend of the table before.
        strength_above = strengths.get(index - 1, NO_TITLE)
        if strengths[index] >= CHART_TITLE:
            has_line_above = strengths[index] == CHART_TITLE and strength_above == NUMBERED_TITLE
        elif len(between) < 2:
            is_in_grid = texts[index].column is not None
            has_line_above = strength_above != NO_TITLE and (opens_file or is_in_grid)
        else:
            continue
        return index - 1 if has_line_above else index
    return len(texts)


def _title_strengths(texts: list[Passage]) -> dict[int, int]:
    """For each of the last texts. "Legend" is a title only where the table comes right after it."""
    strengths = {}
    for index in range(max(len(texts) - MAX_CAPTIONS, 0), len(texts)):
        text = texts[index]
        if index == len(texts) - 1 or not re.fullmatch(KEY_HEADING, text.text):
            strengths[index] = title_strength(text.text, text.is_heading)
    return strengths


def _is_legend_line(text: Passage) -> bool:
    return " = " in text.text and text.column is None
