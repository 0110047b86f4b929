"""Tables drawn with bars: Markdown's, with or without a rule line, and boxes drawn in text.

    | Die | 1:1 | 2:1 |          │ Die │ 1:1 │
    |-----|-----|-----|          ├─────┼─────┤
    | 1   | AE  | 1*  |          │ 1   │ AE  │

A Markdown library will not do here: it needs the rule line, drops the cells of a row that is
longer than the header, and takes the asterisks of `2*3*` for emphasis.
"""

import re

from playaid.core.keys import Keys
from playaid.core.table import SourceLine, SourceRow, SourceTable
from playaid.sources.readers.inline import plain, with_level_fractions
from playaid.sources.scan import Scan

# Between two cells. `\|` is a bar inside a cell.
BAR = r"(?<!\\)[|│┃║]"
# Anything but what rules and boxes are drawn with.
_CONTENT = r"[^\s|:+=_\-─-╿]"
# The `>` before a table in a block quote. In `> 6 | DE` it is part of the label.
_QUOTE_SIGNS = r"^(?: *>)+ *(?=\||$)"


def read(scan: Scan, keys: Keys) -> SourceTable:
    lines = cited_rows(scan, keys)
    if keys.flag("as_shown"):
        lines = list(map(as_shown, lines))
    return [cells(line) for line in lines]


def as_shown(line: SourceLine) -> SourceLine:
    return line._replace(text=with_level_fractions(line.text))


def is_rule(text: str) -> bool:
    """Whether a line is blank, or only draws the table."""
    return not re.search(_CONTENT, _unquoted(text))


def cited_rows(scan: Scan, keys: Keys) -> list[SourceLine]:
    """The cited lines but for rules. Those in `dash_rows` only look like rules."""
    dash_rows = keys.lines("dash_rows")
    lines = scan.cited(keys)
    return [line for line in lines if not is_rule(line.text) or line.place.line in dash_rows]


def cells(line: SourceLine) -> SourceRow:
    texts = re.split(BAR, _unquoted(line.text).strip())
    opens_with_bar = len(texts) > 1 and not texts[0]
    if opens_with_bar:
        # Only then is a last bar the table's edge, and not the start of a blank cell.
        if not texts[-1]:
            texts.pop()
        texts.pop(0)
    return [line.cell(text)._replace(text=plain(text)) for text in texts]


def _unquoted(text: str) -> str:
    return re.sub(_QUOTE_SIGNS, "", text)
