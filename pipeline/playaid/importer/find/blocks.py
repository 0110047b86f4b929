"""Gather the neighbouring lines that have wide gaps into blocks, each of which may be a table."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from playaid.core.table import SourceLine
from playaid.importer.find.dash_rows import is_drawn_rule
from playaid.importer.find.pieces import usual
from playaid.importer.looks import CHART_TITLE, SHORT_LINE, is_numeric, title_strength
from playaid.sources.readers.spaces import chunks, is_value

MAX_LINE_LENGTH = 2_000
MARGIN = 6  # Text that is indented by less than this is in the first column.
MAX_LEGEND_CODE_LENGTH = 5  # A longer text at the start of a line is a row's label.

# "AE = ...", "* Doubled ..." or "DR: Defender ...".
_LEGEND_LINE = r"\s*(?:\S{1,8}\s*=\s|[*†‡]+\s*[A-Za-z]|\w{1,4}:\s+[A-Z]?[a-z]{2,} )"
_LATEX_ROW_END = "\\\\"


def could_be_row(text: str) -> bool:
    if len(text) > MAX_LINE_LENGTH or _LATEX_ROW_END in text:
        return False
    return not re.match(_LEGEND_LINE, text)


def blocks(lines: list[SourceLine]) -> Iterator[list[SourceLine]]:
    """Neighbouring lines with wide gaps, and the wrapped text and headings among them."""
    block: list[SourceLine] = []
    after_blank = False
    for index, (line, following) in enumerate(zip_longest(lines, lines[1:])):
        if is_drawn_rule(lines, index):
            after_blank = after_blank or not line.text.strip()
            continue
        is_row = _chunk_count(line) > 1
        if is_row:
            belongs = not after_blank or _goes_on_after_blank(line, block)
        else:
            belongs = not after_blank and _is_text_among_rows(line, block, following)
        if block and not belongs:
            yield _without_ends(block)
            block = []
        if is_row or belongs:
            block.append(line)
        after_blank = False
    if block:
        yield _without_ends(block)


def _chunk_count(line: SourceLine) -> int:
    return len(chunks(line.text)) if could_be_row(line.text) else 0


def _is_text_among_rows(
    line: SourceLine, block: list[SourceLine], following: SourceLine | None
) -> bool:
    if not block or _chunk_count(line) != 1:
        return False
    if is_numeric(line.text.strip()) and following and _is_wrapped_text(following, line):
        return (
            _chunk_count(block[-1]) == _chunk_count(following) == 1
        )  # A label, between two lines.
    return _is_wrapped_text(line, block[-1]) or _heads_group(line, block[-1], following)


def _is_wrapped_text(line: SourceLine, above: SourceLine) -> bool:
    """Whether a line of one chunk is indented past the label above it.

    Woods     2     Defender is
                    doubled          <- this line
    """
    first, *others = chunks(above.text)
    indent = len(line.text) - len(line.text.lstrip())
    if not others and indent == first.start() > 0:
        return True  # The line above is wrapped text too.
    label_end = first.end() if first.start() < MARGIN else 0
    return indent > label_end


def _heads_group(line: SourceLine, above: SourceLine, following: SourceLine | None) -> bool:
    """Whether a line of one chunk is a heading between two like rows, and no table's title.

    Woods     2     Doubled
    Hexsides                         <- this line
    Creek     +1    None
    """
    if following is None or not _chunk_count(following) == _chunk_count(above) > 2:
        return False
    return title_strength(line.text.strip()) in (SHORT_LINE, CHART_TITLE)


def _goes_on_after_blank(line: SourceLine, block: list[SourceLine]) -> bool:
    """Whether a row is like the one above the blank line, as in double-spaced OCR."""
    if not block:
        return False
    above = block[-1]
    difference = abs(_chunk_count(line) - _chunk_count(above))
    if len(block) == 1:
        return difference <= 1  # The header may lack its corner.
    return difference == 0 and _kind_of_row(line) == _kind_of_row(above)


def _kind_of_row(line: SourceLine) -> tuple[bool, bool]:
    """Whether its label is a number, and whether it has any value."""
    texts = [chunk[0] for chunk in chunks(line.text)]
    return is_numeric(texts[0]), any(map(is_value, texts))


def _without_ends(block: list[SourceLine]) -> list[SourceLine]:
    """Less the captions over a wide table, and the legend under it.

    7.4   Combat Results             <- this line
    Die   1:1   2:1   3:1
    1     AE    AR    DR
    AE    Attacker eliminated        <- and this
    """
    if usual(len(chunks(line.text)) for line in block) <= 2:
        return block
    while _is_pair_at_margin(block[0]):
        block = block[1:]
    while _is_pair_at_margin(block[-1]) and _explains_a_code(block[-1]):
        block = block[:-1]
    return block


def _is_pair_at_margin(line: SourceLine) -> bool:
    parts = chunks(line.text)
    return len(parts) == 2 and parts[0].start() < MARGIN


def _explains_a_code(pair: SourceLine) -> bool:
    code, meaning = (chunk[0] for chunk in chunks(pair.text))
    return len(code) <= MAX_LEGEND_CODE_LENGTH and not is_numeric(code) and not is_value(meaning)
