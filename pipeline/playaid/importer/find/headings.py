"""Among the texts between two tables, find where those about the second begin."""

import re
from collections.abc import Sequence

from playaid.importer.find.pieces import FoundTable, Passage
from playaid.importer.looks import (
    CHART_TITLE,
    NO_TITLE,
    NUMBERED_TITLE,
    SHORT_LINE,
    names_a_chart,
    speaks_of_dice,
    title_strength,
)

# How many lines above a table its title may be. A real heading is plain from further off.
MAX_CAPTIONS = 5
MAX_LINES_UNDER_HEADING = 12

# A heading that belongs to the chart above it: "Legend:", "Die roll modifiers", "Results (7.4)".
KEY_HEADING = (
    r"(?i)(?:(?:\w+ ){0,2}(?:legend|key|(?:foot)?notes?|modifiers|drms?|abbreviations|codes)"
    r"|explanation[\w ]*|results?(?: explained)?)\b ?(?:\([^()]*\))?:?"
)


def title_start(texts: Sequence[Passage], table: FoundTable, before: FoundTable | None) -> int:
    """`before` is the last table, if that is in the same file.

    AE = Attacker eliminated
    [7.5] Retreats             <- here: a numbered heading may stand over a caption in capitals
    RETREAT TABLE
    Roll once for each unit.
    """
    strengths = _title_strengths(texts)
    # The nearest clear title is tried first, and only then the nearest short line.
    titles = [index for index in reversed(strengths) if strengths[index] >= CHART_TITLE]
    short_lines = [index for index in reversed(strengths) if strengths[index] == SHORT_LINE]
    for index in (*titles, *short_lines):
        between = texts[index + 1 :]
        is_clear = strengths[index] == NUMBERED_TITLE or names_a_chart(texts[index].text)
        if before and _heads_legend_of(before, between, is_clear, table):
            continue
        strength_above = strengths.get(index - 1, NO_TITLE)
        if strengths[index] >= CHART_TITLE:
            has_line_above = strengths[index] == CHART_TITLE and strength_above == NUMBERED_TITLE
        elif len(between) < 2:
            is_in_grid = texts[index].column is not None
            has_line_above = strength_above != NO_TITLE and (before is None or is_in_grid)
        else:
            continue
        return index - 1 if has_line_above else index
    return _start_of_instruction(texts, table)


def _start_of_instruction(texts: Sequence[Passage], table: FoundTable) -> int:
    """With no title, a sentence on its dice that stands right over a table is still the table's."""
    if texts and speaks_of_dice(texts[-1].text) and table.first_line - texts[-1].lines[-1] <= 2:
        return len(texts) - 1
    return len(texts)


def _title_strengths(texts: Sequence[Passage]) -> dict[int, int]:
    """For each of the last texts. "Legend" is a title only where the table comes right after it."""
    strengths = {}
    for index in range(max(len(texts) - MAX_LINES_UNDER_HEADING, 0), len(texts)):
        text = texts[index]
        is_near = index >= len(texts) - MAX_CAPTIONS
        is_key = index < len(texts) - 1 and re.fullmatch(KEY_HEADING, text.text)
        if (is_near or text.is_heading) and not is_key:
            strengths[index] = title_strength(text.text, text.is_heading)
    return strengths


def _heads_legend_of(
    before: FoundTable, between: Sequence[Passage], is_clear_title: bool, table: FoundTable
) -> bool:
    """Whether a title with some lines of a legend under it belongs to the table before.

    ## Outcomes                    ## Boarding
    W = The attacker wins.         Blank = nothing happens.
    yes, if that table has W       no
    """
    lines = [text.text for text in between if " = " in text.text and text.column is None]
    codes = {line.partition(" = ")[0] for line in lines}
    if not codes:
        return False
    used_before, used_after = (len(codes & _cells(each)) for each in (before, table))
    if used_before == used_after:
        return used_before > 0 and not is_clear_title
    return used_before > used_after


def _cells(table: FoundTable) -> set[str]:
    return {text for row in table.rows for text in row.texts[1:]}
