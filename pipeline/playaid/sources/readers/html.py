"""HTML tables as browsers read them: spans, entities, and tags that are never closed.

This builds on the standard library's parser, since the tree-building ones keep no line numbers.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html.parser import HTMLParser
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.sheet import MAX_CELLS, MAX_COLUMNS
from playaid.core.table import SourceCell, SourceTable
from playaid.sources.readers.markdown import raised
from playaid.sources.scan import Scan, SourceLine

MAX_TABLE_NESTING = 20

_BLOCKS = "p div br hr li ul ol dl dt h1 h2 h3 h4 h5 h6 pre section figcaption blockquote"
_UNSEEN = ("script", "style", "title", "template", "noscript", "nav")
_VOID = ("img", "br", "hr", "input", "meta", "link", "col", "wbr")


class TooLarge(Exception):
    """Its arguments are the index of a line, and the limit that was passed."""


class Passage(NamedTuple):
    """Text outside any cell. `tables_before` places it among tables that share its line."""

    text: str
    lines: tuple[int, ...]  # Indexes of the lines that were parsed.
    is_heading: bool
    tables_before: int


@dataclass
class _Cell:
    line: int
    across: int = 1
    down: int = 1
    parts: list[tuple[int, str]] = field(default_factory=list)


@dataclass
class Table:
    first: int  # The index of its first line, and of its last.
    last: int
    rows: SourceTable = field(default_factory=list)
    holds_tables: bool = False  # Then it lays out a page, and its own cells are only text.
    cells: list[list[_Cell]] = field(default_factory=list)
    open_cell: _Cell | None = None
    row_is_open: bool = False


class Page(NamedTuple):
    tables: list[Table]  # In the order that they open.
    passages: list[Passage]


def read(scan: Scan, keys: Keys) -> SourceTable:
    try:
        tables = parse(tuple(scan.lines(keys.lines(), keys))).tables
    except TooLarge as error:
        raise keys.error("lines", f"is past the limit of {error.args[1]}", "too-large") from None
    number = keys.whole("table", 1)
    if not 1 <= number <= len(tables):
        raise keys.error("lines", f"these lines open {len(tables)} tables", "citation")
    return tables[number - 1].rows


@lru_cache(maxsize=2)  # A page saved as one line is cited whole by each of its charts.
def parse(lines: tuple[SourceLine, ...]) -> Page:
    parser = _Parser(lines)
    # The parser asserts on an unknown <![ section, which browsers take for a comment.
    parser.feed("\n".join(line.text for line in lines).replace("<![", "<!-"))
    parser.close()
    while parser.open:
        parser.handle_endtag("table")
    parser.end_passage()
    return Page(parser.tables, parser.passages)


class _Parser(HTMLParser):
    def __init__(self, lines: Sequence[SourceLine]) -> None:
        super().__init__()
        self.lines = lines
        self.tables: list[Table] = []
        self.open: list[Table] = []
        self.passages: list[Passage] = []
        self.loose: list[tuple[int, str]] = []
        self.hidden: list[str] = []
        self.raised_from: int | None = None
        self.in_heading = False
        self.spanned = 0

    @property
    def line(self) -> int:
        return min(self.getpos()[0], len(self.lines)) - 1

    @property
    def parts(self) -> list[tuple[int, str]]:
        cell = self.open[-1].open_cell if self.open else None
        return cell.parts if cell else self.loose

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag in ("table", "tr", "td", "th"):
            if self.open or not self.hidden:
                self.hidden.clear()
                self._structure(tag, given)
        elif self.hidden:
            self.hidden += [tag] if tag == self.hidden[0] else []
        elif tag not in _VOID and (
            tag in _UNSEEN
            or re.search(r"display: ?none", given.get("style", ""))
            or "mw-editsection" in given.get("class", "")
        ):
            self.hidden.append(tag)
        elif tag == "sup":
            self.raised_from = len(self.parts)
        elif tag == "img" and self.parts is not self.loose:
            self.handle_data(given.get("alt", ""))
        elif tag == "dd":
            self.handle_data(" = ")
        elif tag == "caption" or tag in _BLOCKS.split():
            self._break()
            self.in_heading = bool(re.fullmatch(r"h\d|caption", tag))

    def _structure(self, tag: str, given: dict[str, str]) -> None:
        self.end_passage()
        self.raised_from = None
        if tag == "table":
            if self.open and not self.open[-1].open_cell:
                self.handle_endtag("table")
            if len(self.open) >= MAX_TABLE_NESTING:
                raise TooLarge(self.line, f"{MAX_TABLE_NESTING} tables inside each other")
            if self.open:
                self.open[-1].holds_tables = True
                self._spill(self.open[-1])
            self.tables.append(Table(self.line, self.line))
            self.open.append(self.tables[-1])
        elif self.open:
            table = self.open[-1]
            self._spill(table)
            if tag == "tr" or not table.row_is_open:
                table.cells.append([])
            table.row_is_open, table.open_cell = True, None
            if tag != "tr":
                spans = (_span(given.get(name, "")) for name in ("colspan", "rowspan"))
                table.open_cell = _Cell(self.line, next(spans) or 1, next(spans) or MAX_CELLS)
                table.cells[-1].append(table.open_cell)

    def handle_endtag(self, tag: str) -> None:
        if self.hidden and not (self.open and tag in ("table", "tr", "td", "th")):
            self.hidden = self.hidden[: -1 if tag == self.hidden[0] else None]
        elif tag == "sup" and self.raised_from is not None:
            text = "".join(text for _, text in self.parts[self.raised_from :])
            ordinal = text in ("st", "nd", "rd", "th")
            self.parts[self.raised_from :] = [(self.line, text if ordinal else raised(text))]
            self.raised_from = None
        elif tag in ("table", "tr", "td", "th") and self.open:
            self.hidden.clear()
            table = self.open[-1]
            table.open_cell, table.row_is_open = None, table.row_is_open and tag != "tr"
            self._spill(table)
            if tag == "table":
                self.end_passage()
                table.last = self.line
                table.rows = self._laid_out(self.open.pop())
        elif tag != "dt" and (tag == "caption" or tag in _BLOCKS.split()):
            self._break()

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.parts.extend(
                enumerate((f" {t}" if n else t for n, t in enumerate(data.split("\n"))), self.line)
            )

    def _break(self) -> None:
        if self.parts is self.loose:
            self.end_passage()
        else:
            self.parts.append((self.line, "\n"))

    def _spill(self, table: Table) -> None:
        """The cells of a table that lays out a page are passages."""
        for row in table.cells if table.holds_tables else ():
            for cell in row:
                for part in (*cell.parts, (0, "\n")):
                    self.end_passage() if part[1] == "\n" else self.loose.append(part)
                cell.parts.clear()
        if table.holds_tables:
            table.cells = [[]]

    def end_passage(self) -> None:
        if text := " ".join("".join(text for _, text in self.loose).split()):
            lines = tuple(dict.fromkeys(self._filled(self.loose)))
            # A caption stands inside its table, and belongs above it.
            inside = bool(self.open) and not self.open[-1].holds_tables
            self.passages.append(Passage(text, lines, self.in_heading, len(self.tables) - inside))
        self.loose.clear()
        self.in_heading = False

    def _filled(self, parts: list[tuple[int, str]]) -> list[int]:
        return [min(line, len(self.lines) - 1) for line, text in parts if text.strip()]

    def _laid_out(self, table: Table) -> SourceTable:
        """Rows of fields, with a spanning cell in each place that it covers."""
        grid: list[dict[int, SourceCell]] = [{} for _ in table.cells]
        for number, cells in enumerate(table.cells):
            column = 0
            for cell in cells:
                while column in grid[number]:
                    column += 1
                own = [
                    self.lines[n] for n in dict.fromkeys(self._filled(cell.parts) or [cell.line])
                ]
                text = "".join(text for _, text in cell.parts)
                value = own[0].cell(text)._replace(places=tuple(line.place for line in own))
                # A heading across the whole table is often given a span far wider than it is.
                across = cell.across if len(cells) > 1 or column else 1
                covered = grid[number : number + cell.down]
                self.spanned += across * len(covered)
                if column + across > MAX_COLUMNS:
                    raise TooLarge(cell.line, f"{MAX_COLUMNS} columns")
                if self.spanned > MAX_CELLS * 4:
                    raise TooLarge(cell.line, f"{MAX_CELLS * 4:,} cells in a page")
                for row in covered:
                    row.update(dict.fromkeys(range(column, column + across), value))
                column += across
        return [
            [row.get(index, SourceCell("")) for index in range(max(row) + 1)]
            for row in grid
            if any(value.text.strip() for value in row.values())
        ]


def _span(text: str) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", text)
    return int(digits[1]) if digits else 1
