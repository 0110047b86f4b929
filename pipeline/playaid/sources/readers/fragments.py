"""A chart shredded into a fragment a line, put together by citing the lines of each cell.

    rows = ["146", ["307", "205-209", "257, 201:2, 259", "unknown", "115; 117"]]

A row is a line of tabbed cells, or a list of cells. In a cell, `201:2` is the second tabbed piece
of that line, and a semicolon starts a new line.
"""

from playaid.core.codes import UNKNOWN
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.table import SourceCell, SourceRow, SourceTable, joined
from playaid.sources.scan import Scan


def read(scan: Scan, keys: Keys) -> SourceTable:
    table = []
    for row in keys.tables("rows", None, "cells"):
        citations = row.texts("cells")
        if isinstance(row.data["cells"], list):
            table.append([_cited_cell(scan, citation, row) for citation in citations])
        else:
            table.append(_tabbed_row(scan, row))
    return table


def _tabbed_row(scan: Scan, keys: Keys) -> SourceRow:
    row: SourceRow = []
    for line in scan.lines(keys.lines("cells"), keys):
        row += [cell for cell in line.tabbed_cells() if cell.text.strip()]
    return row


def _cited_cell(scan: Scan, citation: str, keys: Keys) -> SourceCell:
    if citation in (UNKNOWN, ""):
        return SourceCell(citation)
    cell_lines = []
    for line_citation in citation.split(";"):
        fragments = []
        for span in line_citation.split(","):
            fragments += _fragments(scan, span, keys)
        cell_lines.append(joined(fragments))
    return joined(cell_lines, "\n")


def _fragments(scan: Scan, citation: str, keys: Keys) -> list[SourceCell]:
    """The lines of `205-209`, or the one piece of `201:2`."""
    span, _, wanted = citation.partition(":")
    lines = scan.lines(keys.line_span(span, None), keys)
    if not wanted:
        return [line.cell(line.text) for line in lines]
    pieces = {}
    for line in lines:
        for number, piece in enumerate(line.tabbed_cells(), 1):
            pieces[str(number)] = piece
    if wanted.strip() not in pieces:
        cause = Message("the scan has no piece {citation:quoted}", citation=citation.strip())
        raise keys.error(None, cause, "citation")
    return [pieces[wanted.strip()]]
