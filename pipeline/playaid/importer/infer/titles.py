"""A chart's title and rule number, and the titles of its axes, from the lines above it.

[7.6] COMBAT RESULTS TABLE    the title and the rule
(Attacker rolls)              a caption, which is read with the notes
Die      Combat odds          the titles of the rows and of the columns
         1:1   2:1   3:1
"""

import re
from typing import NamedTuple

from playaid.importer.draft import Draft
from playaid.importer.find.pieces import FoundTable, Passage
from playaid.importer.looks import (
    LETTERED_RULE,
    NO_TITLE,
    NUMBERED_TITLE,
    RULE_NUMBER,
    SHORT_LINE,
    is_dice_word,
    is_numeric,
    names_a_chart,
    share,
    title_strength,
)
from playaid.importer.rules.lists import listed_passages

# What an axis measures, from the word that a player is likeliest to call it by.
_MEASURES = (
    *("differential", "difference", "odds", "ratio", "firepower", "range", "strength"),
    *("rating", "factors", "points", "distance", "morale", "value"),
)
# What else labels from 1 to 6 may count, so that they are no rolls.
_COUNTED = re.compile(
    r"(?i)\b(?:turn|round|phase|step|level|rank|class|grade|tier|size|number|no|day|week|month|hour"
    r"|hex|hexe|inche|area|zone|unit|men|gun|ship|player|card|hit|losse|speed|height|elevation|cost"
    r"|quality|skill|factor|[smvaf]p|age|year|chapter|page|rule|scenario|id"
    r"|runde|zug|stufe|stärke|tour|niveau|turno|nivel|livello|tura|poziom|ход|уровень)s?\b|ターン"
)

_HEADER_OF_NUMBERS = 0.5  # Above this share of numbers, the columns measure something.
_MAX_WORDS_IN_CORNER = 2

_WIDE_GAP = re.compile(r"\t|\s{2,}")
_SAME_WORD_AT_BOTH_ENDS = re.compile(r"(\w+) (.*) \1")  # Die Combat odds Die
_WORDS_OF_A_ROLL = re.compile(
    r"(?i)(?:die|dice|roll\w*|modified|adjusted|final|result|total|one|two|three|\d?d\d+)\b|\W"
)
_HEADING_OF_ANY_CHART = re.compile(r"(?i)(?:result|effect|outcome|cost|value)s?$")

_BEFORE_A_RULE = r"(?:[\[(]|§ ?|(?i:rule|section|appendix|annex) )?"
_RULE_NUMBERS = (
    re.compile(rf"^{_BEFORE_A_RULE}({RULE_NUMBER})[\])]?[.:]?\s+(?:[-–—]\s+)?"),  # 7.6 - Combat
    re.compile(r"^\[(\d{1,3})\]\s*"),  # [7] Combat
    re.compile(r"^(\d{1,2})\. "),
    re.compile(r"^§ ?(\d{1,3})\s+"),
    re.compile(rf"^({LETTERED_RULE})[.:]?\s+"),
    re.compile(rf"\s*[\[(](?:(?i:see|rule|section) |§ ?)?({RULE_NUMBER})[\])]$"),  # (see 7.6)
)

_LONGEST_ABBREVIATION = 4  # A longer title in capitals is words, and gets small letters.
_WORD = re.compile(r"(?<![\d'’])[^\W\d_]+(?:['’]S\b)?")
_SMALL_WORDS = ("an", "and", "at", "by", "for", "in", "of", "on", "or", "per", "the", "to", "vs")
# No vowel, as in CRT; a Roman numeral; or an abbreviation that every wargamer knows.
_STAYS_IN_CAPITALS = re.compile(r"[B-DF-HJ-NP-TV-XZ]+|[IVX]+|LOS|ZOC|TEC|AFV")


class _LineAbove(NamedTuple):
    passage: Passage
    strength: int
    first: str  # Its text up to the first wide gap.
    others: list[str]  # Its texts after that.
    is_over_numbers: bool
    names_a_measure: bool  # Such as `Fire strength`, over columns of numbers.


def read_titles(draft: Draft) -> list[Passage]:
    """Set the titles, and give back the lines above the table that are something else."""
    captions = []
    listed = listed_passages(draft.table.above)
    for passage in draft.table.above:
        if passage not in listed and _take_as_title(draft, _line_above(draft.table, passage)):
            draft.cited.append(passage)
        else:
            captions.append(passage)
    if draft.table.axis_title:
        draft.column_title = draft.table.axis_title.text
        draft.cited.append(draft.table.axis_title)
    if not draft.has_printed_title:
        draft.title = _made_up_title(draft.table)
    return captions


def measure(title: str) -> str:
    """The word of a title that says what an axis measures, if there is one."""
    words = re.findall(r"[a-z]+", title.lower())
    return next((word for word in _MEASURES if word in words), "")


def counts_something(title: str) -> bool:
    """Whether the title of an axis says that its numbers are other than rolls."""
    return bool(measure(title) or _COUNTED.search(title))


def _line_above(table: FoundTable, passage: Passage) -> _LineAbove:
    text = passage.text
    first, *others = _WIDE_GAP.split(text)
    two_corners = _SAME_WORD_AT_BOTH_ENDS.fullmatch(text)
    if two_corners:
        first, *others = map(str.strip, two_corners.groups())
    is_over_numbers = any(
        share(map(is_numeric, row.filled)) > _HEADER_OF_NUMBERS for row in table.rows[:2]
    )
    names_a_measure = bool(measure(text)) and is_over_numbers and not text.startswith("(")
    strength = title_strength(text, passage.is_heading)
    return _LineAbove(passage, strength, first, others, is_over_numbers, names_a_measure)


def _take_as_title(draft: Draft, line: _LineAbove) -> bool:
    """Give a line to the first title that it suits. False if it suits none."""
    if line.strength == NO_TITLE:
        return False
    passage = line.passage
    is_plain = line.strength == SHORT_LINE
    if _names_both_axes(line):
        draft.row_title = line.first
        draft.column_title = line.others[0] or draft.column_title
    elif is_plain and _only_speaks_of_dice(passage.text):
        if passage.column == 0 and len(passage.text.split()) == 1:
            draft.row_title = passage.text
        else:
            draft.column_title = passage.text
    elif _stands_over_columns(draft, line):
        draft.column_title = next(filter(measure, (line.first, *line.others)), line.first)
    elif not draft.has_printed_title:
        whole = " ".join((line.first, *line.others))
        draft.title, draft.rule = _title_and_rule(whole, draft.scan.text)
        draft.has_printed_title = True
        if is_plain and line.names_a_measure and passage.column is not None:
            draft.column_title = draft.title
    elif not is_plain and not draft.rule:
        # A title that is nearer to the table replaces that of the page.
        draft.title, draft.rule = _title_and_rule(line.first, draft.scan.text)
    elif is_plain and passage is draft.table.above[-1] and _could_head_columns(passage.text):
        draft.column_title = line.first
    else:
        return False
    return True


def _names_both_axes(line: _LineAbove) -> bool:
    """As `Die roll      Combat odds` does, or `Troop grade      Die roll`."""
    is_short = len(line.first.split()) <= _MAX_WORDS_IN_CORNER
    if not line.others or not is_short or names_a_chart(line.first):
        return False
    has_dice_across = line.is_over_numbers and _only_speaks_of_dice(line.others[0])
    return is_dice_word(line.first) or has_dice_across


def _only_speaks_of_dice(text: str) -> bool:
    """As `Modified die roll (2d6)` does."""
    return is_dice_word(text) and not _WORDS_OF_A_ROLL.sub("", text)


def _stands_over_columns(draft: Draft, line: _LineAbove) -> bool:
    """Whether a line names the columns: it is set in from the left, or says what they measure.

    Fire Table
    Fire strength              <- this line, since the chart has its title
    Die     1-2    3-5    6+
    """
    if line.strength == NUMBERED_TITLE:
        return False
    is_set_in = bool(line.passage.column)
    if is_set_in and line.strength == SHORT_LINE:
        return True
    return line.names_a_measure and (is_set_in or bool(line.others) or draft.has_printed_title)


def _could_head_columns(text: str) -> bool:
    """Whether it is a name such as `Target Type`, with no number and no closing stop."""
    return not re.search(r"\d|[.:]$", text) and text.split()[-1][0].isupper()


def _made_up_title(table: FoundTable) -> str:
    """The file's name. Where the file has several tables, a heading tells them apart."""
    headings = table.rows[0].filled
    if table.is_alone or is_numeric(headings[-1]) or is_numeric(headings[0]):
        name = table.scan.name
    elif len(headings) == 2 and not _HEADING_OF_ANY_CHART.match(headings[1]):
        name = headings[1]  # Of `Die | Weather`.
    else:
        name = f"{table.scan.name} {headings[0]}"
    words = re.sub(r"[-_\s]+", " ", name).strip()
    return _with_capital(words) or "Chart"


def _title_and_rule(text: str, scan: str) -> tuple[str, str]:
    """`Combat Results` and `7.6`, of `[7.6] COMBAT RESULTS:`."""
    rule = ""
    for pattern in _RULE_NUMBERS:
        found = pattern.search(text)
        if found:
            rule = found[1]
            text = text[: found.start()] + text[found.end() :]
            break
    title = text.strip(" :")
    if title.isupper() and len(title) > _LONGEST_ABBREVIATION:
        title = _WORD.sub(lambda word: _in_title_case(word[0], scan), title)
    return _with_capital(title), rule


def _in_title_case(word: str, scan: str) -> str:
    if word.lower() in _SMALL_WORDS:
        return word.lower()
    if _STAYS_IN_CAPITALS.fullmatch(word) or _is_abbreviation(word, scan):
        return word
    return word.capitalize()


def _is_abbreviation(word: str, scan: str) -> bool:
    """Whether the scan has it in capitals after a small word, and never has it in small letters."""
    if len(word) > _LONGEST_ABBREVIATION:
        return False
    if re.search(rf"\b(?:{word.lower()}|{word.capitalize()})\b", scan):
        return False
    return bool(re.search(rf"[a-z] {word}s?\b", scan))


def _with_capital(text: str) -> str:
    return text[:1].upper() + text[1:]
