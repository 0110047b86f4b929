"""Find tables that are drawn with bars: Markdown's, and boxes in text."""

import re
from collections.abc import Iterator
from typing import Any

from playaid.core.message import Message
from playaid.core.table import SourceLine
from playaid.importer.find.carve import carve
from playaid.importer.find.dash_rows import without_rules
from playaid.importer.find.pieces import FoundTable, Piece, numbered
from playaid.importer.find.stretches import blank_lines, stretches
from playaid.importer.inputs import InputFile
from playaid.importer.looks import HALF, is_sentence, share
from playaid.sources.readers import markdown

# What tells the rule of a table from the dashes under a heading.
_JOINT = r"[|+─-╿]"


def find(scan: InputFile, lines: list[SourceLine]) -> Iterator[Piece]:
    for stretch in stretches(lines, _is_row_or_rule, headings=False):
        written = without_rules(stretch)
        shown = list(map(markdown.as_shown, written))
        keys: dict[str, Any] = {"form": "markdown"}
        if shown != written:
            keys["as_shown"] = True
        rows = numbered(map(markdown.cells, shown), blank_lines(stretch))
        is_prose = share(is_sentence(row.label) for row in rows) >= HALF
        if len(rows) > 1 and not is_prose:
            table = FoundTable(scan, keys, rows)
            if stretch[0].text.startswith("{|") or stretch[-1].text.startswith("|}"):
                table.doubt = Message(
                    "This is a wiki's markup. Save the page itself, and import that."
                )
            yield from carve(table)


def _is_row_or_rule(text: str) -> bool:
    """In a line with tabs, a bar is only part of a cell."""
    if markdown.is_rule(text):
        return bool(re.search(_JOINT, text))
    return bool(re.search(markdown.BAR, text)) and "\t" not in text.strip()
