"""A chart's title and rule number, and the titles of its axes, from the lines above it."""

import re

from playaid.importer.draft import Draft
from playaid.importer.find.pieces import Passage
from playaid.importer.looks import RULE_NUMBER, is_dice_word, is_numeric, share, title_strength

# What an axis measures, from the word that a player is likeliest to call it by.
MEASURES = [
    "differential",
    "difference",
    "odds",
    "ratio",
    "firepower",
    "range",
    "strength",
    "rating",
    "factors",
    "points",
    "distance",
    "morale",
    "value",
]

_OF_DICE = r"(?i)(?:die|dice|roll\w*|modified|adjusted|final|result|total|\d?d\d+)\b|\W"
_ANY_CHART = r"(?i)(?:result|effect|outcome|cost|value)s?$"
_SMALL_WORDS = [
    "a",
    "an",
    "and",
    "at",
    "by",
    "for",
    "in",
    "of",
    "on",
    "or",
    "per",
    "the",
    "to",
    "vs",
]


def read_titles(draft: Draft) -> list[Passage]:
    """Set the titles, and give back the lines above the table that are something else."""
    heads_numbers = any(share(map(is_numeric, row.filled)) > 0.5 for row in draft.table.rows[:2])
    left = []
    for text in draft.table.above:
        strength = title_strength(text.text, text.is_heading)
        first, *others = re.split(r"\t|\s{2,}", text.text)
        over_cells = bool(text.column) or bool(others) or draft.titled
        measures = bool(measure(text.text)) and heads_numbers and not text.text.startswith("(")
        if repeated := re.fullmatch(r"(\w+) (.*) \1", text.text):
            first, others = repeated[1], [repeated[2]]  # The corner is printed at both ends.
        if strength and others and is_dice_word(first) and len(first.split()) < 3:
            draft.row_title, draft.column_title = first, others[0]
        elif strength == 1 and is_dice_word(text.text) and not re.sub(_OF_DICE, "", text.text):
            if text.column == 0 and len(text.text.split()) == 1:
                draft.row_title = text.text
            else:
                draft.column_title = text.text
        elif strength in (1, 2) and over_cells and (measures or (text.column and strength == 1)):
            draft.column_title = first
        elif strength and not draft.titled:
            draft.title, draft.rule = _title_and_rule(" ".join((first, *others)))
            draft.titled = True
            if strength == 1 and measures and text.column is not None:
                draft.column_title = draft.title
        elif strength > 1 and not draft.rule:
            draft.title, draft.rule = _title_and_rule(first)
        elif strength == 1 and text is draft.table.above[-1] and _could_head_columns(text.text):
            draft.column_title = first
        else:
            left.append(text)
            continue
        draft.cited.append(text)
    if not draft.titled:
        header = draft.table.rows[0].filled
        name = draft.scan.name
        if not draft.table.is_alone and not is_numeric(header[-1]):
            name = (
                header[-1]
                if len(header) == 2 and not re.match(_ANY_CHART, header[-1])
                else f"{name} {header[0]}"
            )
        words = " ".join(re.split(r"[-_\s]+", name)).strip()
        draft.title = words[:1].upper() + words[1:] or "Chart"
    return left


def _could_head_columns(text: str) -> bool:
    return not re.search(r"\d|[.:]$", text) and text.split()[-1][0].isupper()


def measure(title: str) -> str:
    words = re.findall(r"[a-z]+", title.lower())
    return next((word for word in MEASURES if word in words), "")


def _title_and_rule(text: str) -> tuple[str, str]:
    rule = ""
    for pattern in (
        rf"^[\[(]?({RULE_NUMBER})[\])]?[.:]?\s+(?:[-–—]\s+)?",
        r"^\[(\d{1,3})\]\s*",
        rf"\s*[\[(](?:(?i:see|rule|section) |§ ?)?({RULE_NUMBER})[\])]$",
    ):
        if found := re.search(pattern, text):
            text, rule = text[: found.start()] + text[found.end() :], found[1]
            break
    title = text.strip(" :")
    if title.isupper() and len(title) > 4:
        title = re.sub(r"(?<![\d'’])[^\W\d_]+(?:['’]S\b)?", _cased, title)
    return title[:1].upper() + title[1:], rule


def _cased(word: re.Match[str]) -> str:
    """A word of a title in capitals. One with no vowel is an abbreviation, such as CRT."""
    if word[0].lower() in _SMALL_WORDS and len(word[0]) > 1:
        return word[0].lower()
    keeps = re.fullmatch(r"[B-DF-HJ-NP-TV-XZ]+|[IVX]+|LOS|ZOC|TEC|AFV", word[0])
    return word[0] if keeps else word[0].capitalize()
