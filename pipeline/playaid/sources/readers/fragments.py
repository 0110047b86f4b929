"""A chart shredded into a fragment a line, put together by citing the lines of each cell.

    rows = ["146", ["307", "205-209", "257, 201:2, 259", "unknown", "115; 117"]]

A row is a line of tabbed cells, or a list of cells. In a cell, `201:2` is the second tabbed piece
of that line, and a semicolon starts a new line.
"""

from playaid.core.codes import UNKNOWN
from playaid.core.keys import Keys
from playaid.core.table import SourceCell, SourceTable, joined
from playaid.core.words import quoted
from playaid.sources.scan import Scan


def read(scan: Scan, keys: Keys) -> SourceTable:
    rows = []
    for row in keys.tables("rows", None, "cells"):
        cites = row.texts("cells")
        if isinstance(row.data["cells"], list):
            rows.append([_cell(scan, cite, row) for cite in cites])
        else:
            pieces = (
                piece
                for line in scan.lines(row.lines("cells"), row)
                for piece in line.tabbed_cells()
            )
            rows.append([piece for piece in pieces if piece.text.strip()])
    return rows


def _cell(scan: Scan, cite: str, keys: Keys) -> SourceCell:
    if cite in (UNKNOWN, ""):
        return SourceCell(cite)
    return joined(
        (
            joined(field for span in part.split(",") for field in _fields(scan, span, keys))
            for part in cite.split(";")
        ),
        "\n",
    )


def _fields(scan: Scan, cite: str, keys: Keys) -> list[SourceCell]:
    span, _, piece = cite.partition(":")
    lines = scan.lines(keys.line_span(span, None), keys)
    if not piece:
        return [line.cell(line.text) for line in lines]
    pieces = {str(n): f for line in lines for n, f in enumerate(line.tabbed_cells(), 1)}
    if piece.strip() not in pieces:
        raise keys.error(None, f"the scan has no piece {quoted(cite.strip())}", "citation")
    return [pieces[piece.strip()]]
