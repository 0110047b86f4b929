"""Tell numbered steps, and a table of contents, from results that are numbered for a die.

Camp Rumours (d6)                        Combat sequence
1. A deserter has news.                  1. Add up the attackers
2. Nothing of note.                      2. Roll one die
3. Nothing of note.                      3. Apply the outcome
a chart                                  not one
"""

import re
from collections.abc import Sequence
from enum import Enum

from playaid.importer.find.pieces import FoundRow, FoundTable
from playaid.importer.infer.dice import stated_dice
from playaid.importer.looks import HALF, is_sentence, names_a_chart, share, speaks_of_dice
from playaid.importer.runs import COMMON_DICE, covered_dice

MIN_ENTRIES = 3  # Of a list that does not cover its dice.
MAX_WORDS_IN_STEP_TO_ROLL = 10

_SIGNS_OF_STEPS = ("", ".", ")")  # After any other sign, a number is hardly that of a step.
_SPEAKS_OF_STEPS = re.compile(
    r"(?i)\b(?:steps?|sequence|procedure|in (?:this )?order|as follows|phases|how to|using the"
    r"|\w*ablauf|reihenfolge|schritte|étapes|séquence|pasos|secuencia|sequenza|порядок)\b|手順"
)
_THROWS = re.compile(r"(?i)\b(?:rolls?|throws?|würfel\w*|lance[rz]?|tira[r]?|брос\w+)\b")
_ROLLS_AGAIN = re.compile(r"(?i)\b(?:again|twice|re-?roll|for each|on the \w+ table)\b")
_NAMES_A_PHASE = re.compile(r"(?i)(?:phase|segment|fase|фаза|フェイズ)\W*$")
_STEP_LABEL = re.compile(r"(?i)(?:step|phase|schritt|étape|paso|fase) \d+[.:]?")

LINES_ABOVE = 3  # How far above a list it may be said to be contents, or to be rolled for.
_MAX_COLUMNS_OF_CONTENTS = 3
_SPEAKS_OF_CONTENTS = re.compile(
    r"(?i)\b(?:contents|inhalt\w*|sommaire|[íi]ndice|содержание)\b|目次"
)
_PAGE_HEADING = re.compile(r"(?i)pages?|pg?\.?|seite|p[áa]gina|strona|стр\.?")
_CHAPTER = re.compile(r"\d{1,2}(?:\.\d{0,2})?")
_NAME_AND_PAGE = re.compile(r"(?:[\d.]+ )?[^\W\d]{2}\D+ (?P<page>\d{1,3})")


class Verdict(Enum):
    ROLLS = "rolls"
    EITHER = "rolls or steps"
    STEPS = "steps"


def rolls_or_steps(
    labels: Sequence[str], texts: Sequence[str], sign: str, introduction: str
) -> Verdict:
    """Of a list with a single number on each entry. `introduction` is the text above it."""
    if _SPEAKS_OF_STEPS.search(introduction):
        return Verdict.STEPS
    is_rolled_for = speaks_of_dice(introduction)
    is_set_as_rolls = sign not in _SIGNS_OF_STEPS and not _has_step_to_roll(texts)
    if is_rolled_for and is_set_as_rolls and len(labels) >= MIN_ENTRIES:
        return Verdict.ROLLS
    stated, covered = stated_dice(introduction), covered_dice(labels)
    has_entry_for_each_roll = stated is not None and len(stated.ways()) == len(labels)
    covers_common_dice = covered is not None and covered.name in COMMON_DICE
    if covers_common_dice and len(set(texts)) < len(texts):
        return Verdict.ROLLS  # No procedure takes the same step twice.
    is_introduced = is_rolled_for or names_a_chart(introduction)
    if not has_entry_for_each_roll and not (covers_common_dice and is_introduced):
        return Verdict.STEPS
    if not _has_step_to_roll(texts):
        return Verdict.ROLLS
    return Verdict.EITHER if has_entry_for_each_roll else Verdict.STEPS


def _has_step_to_roll(texts: Sequence[str]) -> bool:
    """Whether an entry does no more than throw the dice, which leaves the result to the next."""
    for text in texts[:-1]:
        if len(text.split()) > MAX_WORDS_IN_STEP_TO_ROLL or re.search(r"[.:;!] ", text):
            continue
        if _THROWS.search(text) and not _ROLLS_AGAIN.search(text):
            return True
    return False


def is_no_chart(table: FoundTable) -> bool:
    """Whether it only sets out steps or contents neatly.

    Step 1   Declare attacks          1   Introduction   2
    Step 2   Compute the odds         2   Components     3
    """
    rows = table.rows
    if rows[0].extent == 2 and all(_STEP_LABEL.fullmatch(row.label) for row in rows):
        return True
    above = " ".join(line.text for line in table.scan.lines[: table.first_line - 1][-LINES_ABOVE:])
    if _are_steps(rows, above) or _is_only_prose(table):
        return True
    if _PAGE_HEADING.fullmatch(rows[0].filled[-1]):
        return rows[0].extent <= _MAX_COLUMNS_OF_CONTENTS and _are_contents(rows[1:])
    is_said_to_be = bool(_SPEAKS_OF_CONTENTS.search(above))
    is_numbered = all(_CHAPTER.fullmatch(row.label) for row in rows) and not speaks_of_dice(above)
    return (is_said_to_be or is_numbered) and _are_contents(rows)


def _are_steps(rows: Sequence[FoundRow], above: str) -> bool:
    """Whether rows with no header count from 1, and they or the lines above speak of steps."""
    labels = [row.label.rstrip(".)") for row in rows]
    if labels != [str(number) for number in range(1, len(rows) + 1)] or speaks_of_dice(above):
        return False
    if any(row.extent != 2 for row in rows):
        return False
    texts = [row.at(1) for row in rows]
    are_phases = share(map(_NAMES_A_PHASE.search, texts)) > HALF
    return are_phases or bool(_SPEAKS_OF_STEPS.search(above)) or _has_step_to_roll(texts)


def _is_only_prose(table: FoundTable) -> bool:
    """Whether each label is half a sentence, which its row goes on with."""
    is_by_position = table.is_lined_up or table.keys.get("form") in ("cell-a-line", "tab-led")
    halves = (is_sentence(row.label) and row.at(1)[:1].islower() for row in table.rows)
    return is_by_position and share(halves) > HALF


def _are_contents(rows: Sequence[FoundRow]) -> bool:
    """Whether each row is a name and then a page, and the pages rise."""
    pages = []
    for row in rows:
        entry = _NAME_AND_PAGE.fullmatch(" ".join(filter(None, row.texts)))
        if not entry or row.extent > _MAX_COLUMNS_OF_CONTENTS:
            return False
        pages.append(int(entry["page"]))
    return len(pages) >= MIN_ENTRIES and pages == sorted(pages) and pages[0] < pages[-1]
