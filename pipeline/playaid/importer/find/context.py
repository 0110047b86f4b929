"""Give each table the text that belongs to it: the title above, and the legend and notes below."""

import re
from collections.abc import Iterator
from itertools import groupby

from playaid.core.bands import parse_band
from playaid.importer.find.pieces import FoundTable, Passage, Piece
from playaid.importer.looks import (
    SIGNS,
    bare,
    is_dice_word,
    is_numeric,
    is_wordy,
    share,
    title_strength,
)

MAX_CAPTIONS = 5
# A heading that belongs to the chart above it.
KEY_HEADING = (
    r"(?i)(?:(?:\w+ ){0,2}(?:legend|key|(?:foot)?notes?|modifiers|drms?|abbreviations|codes)"
    r"|explanation[\w ]*|results?(?: explained)?)\b ?(?:\([^()]*\))?:?"
)


def with_context(pieces: list[Piece]) -> tuple[list[FoundTable], list[Passage]]:
    """The tables, each with its texts, and the texts that follow no table."""
    tables: list[FoundTable] = []
    stray: list[Passage] = []
    waiting: list[Passage] = []

    def settle(texts: list[Passage]) -> None:
        for text in texts:
            own = tables and (tables[-1].scan is text.scan or text.column is not None)
            (tables[-1].below if own else stray).append(text)

    for _, group in groupby(pieces, lambda piece: piece.scan):
        for piece in group:
            if isinstance(piece, Passage):
                waiting.append(piece)
            elif tables and _continues(piece, tables[-1]):
                tables[-1].rows = [*tables[-1].rows, *piece.rows]
                waiting = []  # A page's foot and head, which are listed as not used.
            elif owner := next((t for t in tables[::-1][:10] if _explains(piece, t)), None):
                settle(waiting)
                waiting = []
                owner.below += _as_legend(piece)
            else:
                cut = _title_start(waiting, tables[-1] if tables else None, piece)
                settle(waiting[:cut])
                piece.above, waiting = waiting[cut:], []
                tables.append(piece)
        settle(waiting)
        waiting = []
    for table in tables:
        table.is_alone = sum(other.scan is table.scan for other in tables) == 1
    return tables, stray


def _continues(table: FoundTable, before: FoundTable) -> bool:
    """Whether a table is the rest of the one before: the same header, and the next number."""
    if table.scan is not before.scan or table.keys != before.keys or table.span:
        return False
    last, first = (parse_band(bare(row.label)) for row in (before.rows[-1], table.rows[1]))
    if not last or not first or last[-1].high is None:
        return False
    return table.rows[0].texts == before.rows[0].texts and first[0].low == last[-1].high + 1


def _title_start(texts: list[Passage], before: FoundTable | None, table: FoundTable) -> int:
    """Where the texts about the next table begin."""
    first = max(len(texts) - MAX_CAPTIONS, 0)
    strengths = {
        index: 0 if re.fullmatch(KEY_HEADING, text.text) and index < len(texts) - 1 else strength
        for index, text in enumerate(texts[first:], first)
        if (strength := title_strength(text.text, text.is_heading))
    }
    opens_file = before is None or before.scan is not table.scan
    for index in sorted(strengths, key=lambda index: (min(strengths[index], 2), index))[::-1]:
        between = texts[index + 1 :]
        if not opens_file and any(" = " in t.text and t.column is None for t in between):
            continue
        if strengths[index] > 1:
            # A numbered heading may stand over a caption in capitals.
            return index - (strengths[index] == 2 and strengths.get(index - 1) == 3)
        if strengths[index] and len(between) < 2:
            stacked = strengths.get(index - 1) and (opens_file or texts[index].column is not None)
            return index - bool(stacked)
    return len(texts)


def _explains(table: FoundTable, chart: FoundTable) -> bool:
    """Whether a table is only the legend of a chart: its codes, each beside some words."""
    entries = [entry for row in table.rows for entry in _pairs(row.texts)]
    if not entries or any(len(list(filter(None, row.texts))) > 4 for row in table.rows):
        return False
    codes = [code.rstrip(":= ") for code, _ in entries]
    if (is_dice_word(codes[0]) and is_numeric(codes[-1])) or share(
        len(code) < 9 for code in codes[1:]
    ) < 0.8:
        return False
    if share(is_wordy(meaning) or len(meaning) > 12 for _, meaning in entries) < 0.7:
        return False
    cells = " ".join({text for row in chart.rows[1:200] for text in row.texts[1:]})
    used = [
        re.search(rf"(?<![a-z]){re.escape(bare(code).rstrip('#n') or code)}(?![a-z])", cells)
        for code in codes
    ]
    only_numbers = all(is_numeric(code) or code in SIGNS for code in codes[1:])
    named = bool(re.match(r"(?i)result|code|key|symbol|note", codes[0]))
    return share(used[1:] or used) >= 0.5 and (named or not only_numbers)


def _pairs(texts: list[str]) -> Iterator[tuple[str, str]]:
    filled = [text for text, _ in groupby(texts) if text and text != "="]
    if len(filled) == 3:
        filled[1:] = [f"{filled[1]}: {filled[2]}"]
    return zip(filled[::2], filled[1::2], strict=False)


def _as_legend(table: FoundTable) -> Iterator[Passage]:
    for row in table.rows:
        for code, meaning in _pairs(row.texts):
            is_header = row is table.rows[0] and is_wordy(code) and len(meaning.split()) < 3
            text = "Legend" if is_header else f"{code.rstrip(':= ') or code} = {meaning}"
            yield Passage(table.scan, row.lines, text, column=0)
