"""HTML tables as browsers read them. turbohtml builds the tree, and this lays out its cells.

    <tr><th rowspan=2>Die<th colspan=2>Odds          Die   Odds  Odds
    <tr><th>1:1<th>2:1                        ->     Die   1:1   2:1

A table with another table in it only lays out a page, so its cells are read as text.

A scan that is cited `as_shown`, as `import` cites it, also follows a browser in what is hidden, in
the order of head, body and foot, and in raised fractions. Without that key the rows are taken as
they are written, so that a stored game goes on deriving the CSV that it has.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from itertools import chain
from typing import NamedTuple

from turbohtml import E, Element, parse_fragment

from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.sheet import MAX_CELLS, MAX_COLUMNS, past_limit
from playaid.core.table import SourceCell, SourceLine, SourceTable, cell_over
from playaid.sources.readers.html_rows import RowGroup, children, rows_as_shown, rows_as_written
from playaid.sources.readers.html_text import (
    LineBreak,
    TextRun,
    attribute,
    end_line,
    filled_lines,
    is_invisible,
    shown,
    start_line,
)
from playaid.sources.scan import Scan

MAX_TABLE_NESTING = 20
MAX_PAGE_CELLS = MAX_CELLS * 4


class PageTooLarge(Exception):
    def __init__(self, line: int, cause: Message) -> None:
        super().__init__(line, cause)
        self.line = line
        self.cause = cause


class HtmlTable(NamedTuple):
    first_line: int
    last_line: int
    rows: SourceTable  # Empty, if it only lays out the page.
    hidden: tuple[SourceLine, ...] = ()  # Where it has rows or cells that are left out.


class HtmlText(NamedTuple):
    """A paragraph, heading or caption."""

    text: str
    lines: tuple[int, ...]
    is_heading: bool


def read(scan: Scan, keys: Keys) -> SourceTable:
    as_shown = keys.flag("as_shown")
    styles = style_sheets("\n".join(scan.scanned)) if as_shown else ""
    try:
        blocks = parse(tuple(scan.cited(keys)), as_shown, styles)
    except PageTooLarge as error:
        raise keys.error("lines", error.cause, "too-large") from None
    tables = [block for block in blocks if isinstance(block, HtmlTable)]
    number = keys.whole("table", 1)
    if not 1 <= number <= len(tables):
        cause = Message("these lines open {count} tables", count=len(tables))
        raise keys.error("lines", cause, "citation")
    return tables[number - 1].rows


@lru_cache(maxsize=2)  # A page saved as one line is cited whole by each of its charts.
def parse(
    lines: tuple[SourceLine, ...], as_shown: bool, styles: str = ""
) -> list[HtmlTable | HtmlText]:
    """The tables and texts of some lines, in reading order. A caption comes before its table."""
    if not lines:
        return []
    # As a fragment, since cited lines are seldom a whole page.
    root = parse_fragment("\n".join(line.text for line in lines), source_locations=True)
    root.append(E.style(styles))
    try:
        return list(_PageReader(lines, as_shown).blocks(root, depth=0))
    except (RecursionError, ValueError):
        cause = Message("has a style sheet that is too intricate to follow")
        raise PageTooLarge(lines[0].place.line, cause) from None


@lru_cache(maxsize=2)
def style_sheets(page: str) -> str:
    """A page's own, which are seldom among the lines that a chart cites."""
    if not re.search("(?i)<style", page):
        return ""
    return "\n".join(style.text for style in parse_fragment(page).select("style"))


class _PageReader:
    def __init__(self, lines: tuple[SourceLine, ...], as_shown: bool) -> None:
        self.lines = lines
        self.as_shown = as_shown
        self.cell_count = 0

    def blocks(self, element: Element, depth: int) -> Iterator[HtmlTable | HtmlText]:
        """The texts and tables in an element that is inside `depth` tables."""
        runs: list[TextRun] = []
        is_heading = element.tag == "caption"
        for part in shown(element, element.tag in ("td", "th"), self.as_shown):
            if isinstance(part, TextRun):
                runs.append(part)
                continue
            if isinstance(part, LineBreak):
                yield from self._text(runs, is_heading)
                is_heading = part.starts_heading
            else:
                opens_at = start_line(part)
                yield from self._text([run for run in runs if run.line <= opens_at], is_heading)
                yield from self._strays([run for run in runs if run.line > opens_at], part)
                yield from self._table(part, depth + 1)
                is_heading = False
            runs = []
        yield from self._text(runs, is_heading)

    def _text(self, runs: list[TextRun], is_heading: bool) -> Iterator[HtmlText]:
        text = " ".join("".join(run.text for run in runs).split())
        if text:
            numbers = dict.fromkeys(self._number(index) for index in filled_lines(runs))
            yield HtmlText(text, tuple(numbers), is_heading)

    def _strays(self, runs: list[TextRun], table: Element) -> Iterator[HtmlText]:
        """Text between a table's rows. The parser moves it above them, so its line is looked for.

        <tr><td>6<td>DE</tr>
        DE = Defender eliminated      <- this line
        </table>
        """
        indexes = range(start_line(table), self._last_index(table) + 1)
        for run in runs:
            text = run.text.strip()
            if text:
                found = (index for index in indexes if self._starts_with(index, text))
                index = next(found, indexes[-1])
                indexes = range(index, indexes.stop)
                yield from self._text([TextRun(index, text)], is_heading=False)

    def _starts_with(self, index: int, text: str) -> bool:
        return unescape(self._line(index).text).lstrip().startswith(text)

    def _table(self, table: Element, depth: int) -> Iterator[HtmlTable | HtmlText]:
        first_line = self._number(start_line(table))
        if depth > MAX_TABLE_NESTING:
            cause = past_limit(MAX_TABLE_NESTING, "tables inside each other")
            raise PageTooLarge(first_line, cause)
        last_line = self._number(self._last_index(table))
        for caption in children(table, "caption"):
            yield from self.blocks(caption, depth)
        if table.find("table"):
            yield HtmlTable(first_line, last_line, [])
            for row in chain.from_iterable(rows_as_written(table).groups):
                for cell in row:
                    yield from self.blocks(cell, depth)
            return
        groups, hidden = rows_as_shown(table) if self.as_shown else rows_as_written(table)
        rows = [row for group in groups for row in self._laid_out(group)]
        hidden_at = [self._line(start_line(each)) for each in hidden if each.text.strip()]
        yield HtmlTable(first_line, last_line, rows, tuple(dict.fromkeys(hidden_at)))

    def _last_index(self, table: Element) -> int:
        """A table that is never closed runs to the next table, or to the end."""
        closed_at = end_line(table)
        if closed_at is not None:
            return closed_at
        for node in table.following:
            if isinstance(node, Element) and node.tag == "table":
                return start_line(node)
        return len(self.lines) - 1

    def _laid_out(self, rows: RowGroup) -> SourceTable:
        """The rows that hold any text, with a spanning cell in each place that it covers."""
        grid: list[dict[int, SourceCell]] = [{} for _ in rows]
        for number, row in enumerate(rows):
            column = 0
            for element in row:
                while column in grid[number]:
                    column += 1
                across = _span(element, "colspan") or 1
                if len(row) == 1 and column == 0:
                    across = 1  # A heading across the table often has a span far wider than it.
                down = _span(element, "rowspan") or len(rows)  # 0 is to the group's end.
                covered_rows = grid[number : number + down]
                self._count(element, column + across, across * len(covered_rows))
                cell = self._cell(element)
                for covered in covered_rows:
                    covered.update(dict.fromkeys(range(column, column + across), cell))
                column += across
        table = []
        for cells in grid:
            if any(cell.text.strip() for cell in cells.values()):
                table.append([cells.get(index, SourceCell("")) for index in range(max(cells) + 1)])
        return table

    def _cell(self, element: Element) -> SourceCell:
        if self.as_shown and is_invisible(element):
            return cell_over([self._line(start_line(element))], "")
        runs = []
        for part in shown(element, in_cell=True, as_shown=self.as_shown):
            runs.append(part if isinstance(part, TextRun) else TextRun(0, "\n"))
        indexes = filled_lines(runs) or [start_line(element)]
        lines = list(dict.fromkeys(self._line(index) for index in indexes))
        return cell_over(lines, "".join(run.text for run in runs))

    def _count(self, element: Element, width: int, cell_count: int) -> None:
        """Refuse a span before it is filled in."""
        self.cell_count += cell_count
        line = self._number(start_line(element))
        if width > MAX_COLUMNS:
            raise PageTooLarge(line, past_limit(MAX_COLUMNS, "columns"))
        if self.cell_count > MAX_PAGE_CELLS:
            raise PageTooLarge(line, past_limit(MAX_PAGE_CELLS, "cells in a page"))

    def _line(self, index: int) -> SourceLine:
        # An entity for a line feed is counted as a line, which may run past the last.
        return self.lines[min(index, len(self.lines) - 1)]

    def _number(self, index: int) -> int:
        return self._line(index).place.line


def _span(cell: Element, name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", attribute(cell, name))
    return int(digits[1]) if digits else 1
