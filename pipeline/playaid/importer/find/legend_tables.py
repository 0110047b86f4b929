"""Tell a table that is only the legend of a chart, and turn it into lines of a legend.

Result  Meaning                        Legend
AE      Attacker eliminated     ->     AE = Attacker eliminated
D#      Defender loses # steps         D# = Defender loses # steps
"""

import re
from itertools import groupby
from typing import NamedTuple

from playaid.importer.find.pieces import FoundRow, FoundTable, Passage
from playaid.importer.find.wrapping import joined
from playaid.importer.looks import HALF, SIGNS, bare, is_dice_word, is_numeric, is_wordy, share

MAX_CHARTS_TO_LEGEND = 10  # How many tables back the chart of a legend may be.
MAX_CELLS_IN_ROW = 4  # Two entries side by side.
MAX_CODE_LENGTH = 8
MIN_CODE_SHARE = 0.8  # Of the entries, that start with something as short as a code.
MAX_VALUE_LENGTH = 12  # A longer cell is a meaning, even if it starts with a number.
MIN_MEANING_SHARE = 0.7  # Of the entries, that end in words.
MAX_HEADING_WORDS = 2
ROWS_SEARCHED = 200  # Of the chart, for the codes.

_CODE_HEADING = r"(?i)result|code|key|symbol|note"
_ONLY_A_LINK = re.compile(r"=?|\.{2,}|…+")


class LegendPair(NamedTuple):
    term: str  # As it is written, perhaps with a colon or an equals sign.
    meaning: str

    @property
    def code(self) -> str:
        return self.term.rstrip(":= ")


def is_legend_of(table: FoundTable, chart: FoundTable) -> bool:
    """Whether a table is codes, each beside some words, and the chart uses most of them."""
    if any(len(row.filled_columns) > MAX_CELLS_IN_ROW for row in table.rows):
        return False
    pairs = [pair for row in table.rows for pair in _pairs(row)]
    if not pairs or not _reads_as_legend(pairs):
        return False
    cells = cells_as_text(chart)
    entries = pairs[1:] or pairs  # The first may be a header.
    return share(_is_used(pair.code, cells) for pair in entries) >= HALF


def cells_as_text(chart: FoundTable) -> str:
    """Where to look for its codes."""
    return " ".join({text for row in chart.rows[1:ROWS_SEARCHED] for text in row.texts[1:]})


def as_legend(table: FoundTable) -> list[Passage]:
    entries: list[Passage] = []
    for row in table.rows:
        is_wrapped_meaning = not row.label and len(row.filled) == 1
        if is_wrapped_meaning and entries:
            entries[-1] = joined(entries[-1], Passage(table.scan, row.lines, row.filled[0]))
        for pair in _pairs(row):
            text = f"{pair.code or pair.term} = {pair.meaning}"
            if row is table.rows[0] and _is_header(pair):
                text = "Legend"
            entries.append(Passage(table.scan, row.lines, text, column=0))
    return entries


def _reads_as_legend(pairs: list[LegendPair]) -> bool:
    first, *codes = (pair.code for pair in pairs)
    is_chart_of_rolls = is_dice_word(first) and is_numeric(pairs[-1].code)
    if is_chart_of_rolls or share(len(code) <= MAX_CODE_LENGTH for code in codes) < MIN_CODE_SHARE:
        return False
    if share(_is_meaning(pair.meaning) for pair in pairs) < MIN_MEANING_SHARE:
        return False
    # Any chart has numbers in it, so a list of numbers must say that it is a legend.
    only_numbers = all(is_numeric(code) or code in SIGNS for code in codes)
    return not only_numbers or bool(re.match(_CODE_HEADING, first))


def _is_meaning(text: str) -> bool:
    return is_wordy(text) or len(text) > MAX_VALUE_LENGTH


def _is_header(pair: LegendPair) -> bool:
    return is_wordy(pair.term) and len(pair.meaning.split()) <= MAX_HEADING_WORDS


def _is_used(code: str, cells: str) -> bool:
    """`D#` and `Dn` are used wherever there is a D that is not inside a word."""
    stem = bare(code).rstrip("#n") or code
    return bool(re.search(rf"(?<![a-z]){re.escape(stem)}(?![a-z])", cells))


def _pairs(row: FoundRow) -> list[LegendPair]:
    """A row's entries. Three cells are a code, its name and its meaning."""
    texts = [text for text, _ in groupby(row.texts) if not _ONLY_A_LINK.fullmatch(text)]
    if len(texts) == 3:
        code, name, meaning = texts
        return [LegendPair(code, f"{name}: {meaning}")]
    return [LegendPair(*pair) for pair in zip(texts[::2], texts[1::2], strict=False)]
