"""Tell a table that is only a list of modifiers or shifts, and turn it into the lines of one.

Condition      DRM     Shift          DRM:
Air support    +1               ->    Air support: +1
Woods                  1L             Shift:
                                      Woods: 1L
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from playaid.importer.find.passages import passage_of
from playaid.importer.find.pieces import FoundRow, FoundTable, Passage, Piece, lines_of
from playaid.importer.find.wrapping import paragraphs
from playaid.importer.looks import DASHES, RULE_NUMBER, bare, is_dice_word, is_numeric, share
from playaid.importer.rules.clauses import clauses_in
from playaid.importer.rules.effects import effects_in
from playaid.importer.rules.headings import NO_HEADING, heading_of
from playaid.importer.rules.lists import listed_passages, plain_entry, rule_lists

MAX_COLUMNS = 4  # Two lists side by side.
MAX_ROWS = 80
_MOSTLY = 0.6  # The share of a column that is amounts, or words, or of labels that are numbers.
_MAX_WORDS_BESIDE_AMOUNT = 3  # "+1 per leader" is still an amount.

_MARKED_UP = ("markdown", "html", "csv")
_HEADS_AMOUNTS = re.compile(
    r"(?i)mod\.?|die|roll|die roll|columns?|effects?|amount|value|then|change|apply|\+/-|"
)
_TERRAIN = re.compile(r"(?i)\bterrain\b|\bTEC\b")


class _Pair(NamedTuple):
    words: int
    amounts: int


def with_lists_as_text(pieces: Sequence[Piece]) -> list[Piece]:
    """Of one scan. With no table that is rolled on, a table of modifiers stays a chart."""
    if not any(isinstance(piece, FoundTable) and may_be_rolled_on(piece) for piece in pieces):
        return list(pieces)
    done: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, FoundTable):
            above = [each for each in done[-1:] if isinstance(each, Passage)]
            done += (
                _by_columns(piece)
                or _as_lines(piece, done)
                or as_rule_list(piece, above)
                or [piece]
            )
        else:
            done.append(piece)
    return done


def _by_columns(table: FoundTable) -> list[Passage]:
    """Whole lists side by side.

    Die roll modifiers:     Column shifts:
    +1 Air support          1L Woods
    """
    header = table.rows[0]
    if not all(heading_of(text) for text in header.filled) or _pairs(table.rows):
        return []
    passages = [
        Passage(table.scan, row.lines, row.at(column), column=0)
        for column in range(max(row.extent for row in table.rows))
        for row in table.rows
        if row.at(column)
    ]
    listed = listed_passages(passages)
    return passages if share(each in listed for each in passages) >= _MOSTLY else []


def _as_lines(table: FoundTable, before: Sequence[Piece]) -> list[Passage]:
    """The lines of a list may happen to line up, or to have a colon each, and pass for a table."""
    numbers = lines_of(table)
    if table.span or table.keys.get("form") in _MARKED_UP or len(numbers) > MAX_ROWS:
        return []
    lines = [passage_of(table.scan, table.own_part(number)) for number in numbers]
    lines = list(paragraphs([line for line in lines if line.text]))
    if not lines:
        return []  # It is all punctuation, such as ditto marks.
    above = list(takewhile(lambda piece: isinstance(piece, Passage), reversed(before[-MAX_ROWS:])))
    passages = [piece for piece in reversed(above) if isinstance(piece, Passage)]
    is_in_cells = "\t" in lines[0].text or "  " in lines[0].text
    if is_in_cells and _has_header(table.rows):
        return []
    for found in rule_lists([*passages, *lines]):
        entries = [entry for entry in found.entries if entry.passage in lines]
        read = share(clauses_in(entry.text, found.heading).read for entry in entries)
        if (
            found.passages[0].lines <= lines[0].lines <= found.passages[-1].lines
            and read >= _MOSTLY
        ):
            return [] if _holds_a_chart(table) else lines
    return []


def _has_header(rows: Sequence[FoundRow]) -> bool:
    return len(rows[0].filled) > 1 and not effects_in(" ".join(rows[0].filled))


def _holds_a_chart(table: FoundTable) -> bool:
    """A chart that follows a list with no gap has rows with no words in them."""
    return sum(not re.search(r"[^\W\d]{3}", " ".join(row.filled)) for row in table.rows) > 1


def without_rule_lists(tables: Sequence[FoundTable]) -> list[FoundTable]:
    """Of one page of a picture. A list goes with the last table before it that is rolled on."""
    rolled = list(filter(may_be_rolled_on, tables))
    charts = []
    for table in tables:
        passages = as_rule_list(table, table.above) if rolled else []
        if passages:
            earlier = [each for each in rolled if each.first_line < table.first_line]
            (earlier or rolled[:1])[-1].below += [*table.above, *passages, *table.below]
        else:
            charts.append(table)
    return charts


def may_be_rolled_on(table: FoundTable) -> bool:
    numbered_rows = share(is_numeric(row.label) for row in table.rows) >= _MOSTLY
    has_dice_word = any(is_dice_word(text) for row in table.rows[:2] for text in row.filled)
    return (numbered_rows or has_dice_word) and not _pairs(table.rows)


def as_rule_list(table: FoundTable, above: Sequence[Passage]) -> list[Passage]:
    """Nothing, unless its own headings or the line above it say that it is such a list."""
    pairs = _pairs(table.rows)
    if not pairs:
        return []
    first, *rest = table.rows
    has_header = not any(_is_amount(first.at(pair.amounts)) for pair in pairs)
    titles = [passage.text for passage in above] + (first.filled if has_header else [])
    if any(map(_TERRAIN.search, titles)) and not (above and heading_of(plain_entry(titles[0]))):
        return []  # It is a terrain chart, and is joined to the table as one.

    passages = []
    for pair in pairs:
        if has_header:
            heading = _heading(
                first, pair, len(pairs), bool(above and heading_of(plain_entry(titles[0])))
            )
            passages.append(Passage(table.scan, first.lines, heading, column=0))
        for row in rest if has_header else table.rows:
            passages += _entry(table, row, pair)
    listed = listed_passages([*above, *passages])
    return passages if share(each in listed for each in passages) >= _MOSTLY else []


def _heading(header: FoundRow, pair: _Pair, lists: int, has_title: bool) -> str:
    """The heading of the amounts, or else that of the words, where it says what they are."""
    texts = [bare(header.at(pair.amounts)), bare(header.at(pair.words))]
    for text in texts:
        if heading_of(text, NO_HEADING):
            return f"{text}:"
    if re.fullmatch(r"(?i)attacker|defender", texts[0]):
        return f"{texts[0]} modifiers:"
    if is_dice_word(texts[0]):
        return "Die roll modifiers:"
    if re.fullmatch(r"(?i)col(?:umn)?s?\.?", texts[0]):
        return "Column shifts:"
    is_plain = _HEADS_AMOUNTS.fullmatch(texts[0]) and (
        has_title or texts[0].lower().startswith("mod")
    )
    return "Modifiers:" if is_plain else texts[0]


def _entry(table: FoundTable, row: FoundRow, pair: _Pair) -> list[Passage]:
    words, amount = row.at(pair.words), _signed(table.rows, pair.amounts, row.at(pair.amounts))
    if not amount or amount in DASHES or amount == words:
        is_alone = len(row.filled) == 1 and words
        return [Passage(table.scan, row.lines, words, column=0)] if is_alone else []
    return [Passage(table.scan, row.lines, f"{words}: {amount}", column=0)]


def _pairs(rows: Sequence[FoundRow]) -> list[_Pair]:
    """Each column of amounts, with its column of words. None, if there is any other column."""
    width = max(row.extent for row in rows)
    if not 2 <= width <= MAX_COLUMNS or len(rows) > MAX_ROWS:
        return []
    amounts, words = [], []
    for column in range(width):
        texts = [_signed(rows, column, row.at(column)) for row in rows[1:] or rows]
        texts = [text for text in texts if text and text not in DASHES]
        if share(map(_is_amount, texts)) >= _MOSTLY:
            amounts.append(column)
        elif share(bool(re.search(r"[^\W\d]{3}", text)) for text in texts) >= _MOSTLY:
            words.append(column)
        elif texts and not all(re.fullmatch(rf"[(\[]?{RULE_NUMBER}[)\]]?", text) for text in texts):
            return []
    if len(words) == 1:
        return [_Pair(words[0], column) for column in amounts]
    if len(words) == len(amounts):
        return [_Pair(*columns) for columns in zip(words, amounts, strict=True)]
    return []


def _signed(rows: Sequence[FoundRow], column: int, text: str) -> str:
    """A spreadsheet drops the plus of a number. Under `DRM`, or among minuses, it had one."""
    if not re.fullmatch(r"[1-9]", text) or not heading_of(rows[0].at(column)):
        return text
    has_minuses = any(re.fullmatch(r"[-−–]\d", row.at(column)) for row in rows)
    is_of_the_roll = re.fullmatch(r"(?i)drms?|die roll modifiers?", rows[0].at(column))
    return f"+{text}" if has_minuses or is_of_the_roll else text


def _is_amount(text: str) -> bool:
    effects = effects_in(text)
    if not effects:
        return False
    rest = text[: effects[0].start] + " " + text[effects[-1].end :]
    return len(re.findall(r"\w+", rest)) <= _MAX_WORDS_BESIDE_AMOUNT
