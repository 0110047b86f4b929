"""Give a text under the last of several tables to the earlier ones that it speaks of.

COMBAT                     TERRAIN
Die   1:1   2:1            Woods   1L
1-6   AR    DR             Town    2L

AR = Attacker retreats                     <- of the combat table, whose code that is
Odds below 1:1 are not allowed.            <- and this, since the terrain has no odds
"""

import re
from collections.abc import Sequence

from playaid.core.bands import parse_ratio
from playaid.importer.find.legend_tables import MAX_CHARTS_TO_LEGEND, ROWS_SEARCHED, cells_as_text
from playaid.importer.find.pieces import FoundTable, Passage
from playaid.importer.rules.tables import may_be_rolled_on

# The letters of the code that a legend starts with: `AE = `, `D#: `, `Ar (or Dr) = `.
_OPENING_CODE = re.compile(
    r"(?:[-•*] )?\d?(?P<letters>[A-Z][A-Za-z]{0,2})[\d#]?(?:, |/| ?[=:] | [-–—] | \(|\t|  )"
)
_ODDS = re.compile(r"(?<![\w:.-])\d+(?:\.5)?[:-]\d+(?:\.5)?(?![\w:-])")
_HEADER_ROWS = 3


def place_under(tables: Sequence[FoundTable], text: Passage) -> None:
    """`tables` are those before the text, in their order."""
    last = tables[-1]
    earlier = [table for table in tables[-MAX_CHARTS_TO_LEGEND:-1] if table.scan is text.scan]
    opening = _OPENING_CODE.match(text.text)
    code = opening["letters"] if opening else ""
    sharing = [table for table in earlier if code and _lacks_meaning_of(table, code)]
    for table in sharing:
        table.elsewhere.append(text)
    if sharing and not _uses(last, code):
        return
    (_table_with_its_odds(earlier, last, text) or last).below.append(text)


def _lacks_meaning_of(table: FoundTable, code: str) -> bool:
    """A table with a legend of its own may mean something else by the same letters."""
    has_legend = any(_OPENING_CODE.match(text.text) for text in (*table.above, *table.below))
    return not has_legend and _uses(table, code) and may_be_rolled_on(table)


def _uses(table: FoundTable, code: str) -> bool:
    return code in re.findall(r"[A-Za-z]+", cells_as_text(table))


def _table_with_its_odds(
    earlier: Sequence[FoundTable], last: FoundTable, text: Passage
) -> FoundTable | None:
    """Unless the last table is rolled on itself, or the text is about one of its rows."""
    odds = set(filter(parse_ratio, _ODDS.findall(text.text)))
    if not odds or may_be_rolled_on(last):
        return None
    words = text.text.lower()
    if any(row.label and row.label.lower() in words for row in last.rows[1:ROWS_SEARCHED]):
        return None
    for table in reversed(earlier):
        headings = {heading for row in table.rows[:_HEADER_ROWS] for heading in row.texts[1:]}
        if odds & headings and may_be_rolled_on(table):
            return table
    return None
