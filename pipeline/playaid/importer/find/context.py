"""Give each table the text that belongs to it: the title above, and the legend and notes below."""

import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from playaid.core.bands import parse_band
from playaid.importer.find.headings import KEY_HEADING as KEY_HEADING
from playaid.importer.find.headings import title_start
from playaid.importer.find.legend_tables import MAX_CHARTS_TO_LEGEND, as_legend, is_legend_of
from playaid.importer.find.page_foot import place_under
from playaid.importer.find.pieces import FoundTable, Passage, Piece, lines_of
from playaid.importer.looks import (
    bare,
    title_strength,
)
from playaid.importer.rules.lists import listed_passages

_CAPTION = re.compile(r"(?i)(?:table|tabelle|tableau|tabla|figure|fig\.) [A-Z]?\d")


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
                _add_table(found, piece, _without_caption(found, texts, piece))
                texts = []
        _add_below(found, _without_caption(found, texts))
    tables_in_scan = Counter(table.scan for table in found.tables)
    for table in found.tables:
        table.is_alone = tables_in_scan[table.scan] == 1
    return found


def _without_caption(
    found: TablesInContext, texts: list[Passage], following: FoundTable | None = None
) -> list[Passage]:
    """A table with no title above it may have one below, if that is nearer to it than to the next.

    4-6   S   -
    Table 1. Morale          <- this line
    """
    if not texts or not found.tables or not _CAPTION.match(texts[0].text):
        return texts
    table, caption = found.tables[-1], texts[0]
    is_titled = any(title_strength(text.text, text.is_heading) for text in table.above)
    if is_titled or caption.scan is not table.scan or caption.is_heading:
        return texts
    lines_from_table = caption.lines[0] - lines_of(table)[-1]
    if following and following.first_line - caption.lines[-1] <= lines_from_table:
        return texts
    table.above.append(caption)
    return texts[1:]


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
    if table.caption:
        texts = [*texts, table.caption]
    start = _own_text_start(texts, table, None if opens_file else before)
    _add_below(found, texts[:start])
    table.above = texts[start:]
    found.tables.append(table)


def _own_text_start(texts: list[Passage], table: FoundTable, before: FoundTable | None) -> int:
    """A list of modifiers is no title, and may stand between a title and its table."""
    listed = listed_passages(texts)
    places = [index for index, text in enumerate(texts) if text not in listed]
    start = title_start([texts[index] for index in places], table, before)
    return places[start] if start < len(places) else len(texts)


def _add_below(found: TablesInContext, texts: list[Passage]) -> None:
    """Texts go to the last table if they are in its file, or in a grid: the next sheet, say."""
    for text in texts:
        if found.tables and (found.tables[-1].scan is text.scan or text.column is not None):
            place_under(found.tables, text)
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
