"""Give each chart of a page its title, the title of its columns, and its notes."""

import re
from collections.abc import Sequence

from playaid.importer.find.context import KEY_HEADING
from playaid.importer.looks import (
    CHART_TITLE,
    RULE_NUMBER,
    SIGNS,
    is_dice_word,
    names_a_chart,
    title_strength,
)
from playaid.importer.printed.cells import PrintedCell, PrintedChart, cell_of
from playaid.importer.rules.effects import effects_in
from playaid.importer.rules.headings import heading_of
from playaid.paper.geometry import around
from playaid.paper.layout.surroundings import Surroundings, in_reading_order
from playaid.paper.page import Phrase

NEXT_LINE = 2.1  # In sizes: the furthest that one line of a title is from the next.
SAME_PRINT = 0.15  # The share by which the sizes of its lines may differ.
WIDEST_GAP_IN_TITLE = 4  # In sizes, as are the next three.
SET_IN = 2
NEXT_LINE_OF_PROSE = 2.4
DEEPEST_INDENT = 3
LARGER, FAR_LARGER = 1.1, 1.15  # Than the chart's own print.

_HAS_RULE = re.compile(rf"^[(\[]?{RULE_NUMBER}[)\]]? |[(\[](?:\w+ )?{RULE_NUMBER}[)\]]$")
_ONLY_RULE = re.compile(rf"[(\[]?(?:\w+ )?{RULE_NUMBER}[)\]]?")
_HEADS_MODIFIERS = re.compile(
    r"(?i)(?:\S+ ){0,3}(?:modifiers|modifications|drms?|shifts)\b ?(?:\(.*\))?:?"
)
_NAMED_ITEM = re.compile(r"[A-Z][\w ]{1,20}: ?[-+−–]")  # River: -4
_LOOSE_SPACE = re.compile(r"(?:(?<=\([-+−])|(?<=: [-+−])|(?<=^[-+−])) (?=\d\b)| (?=[:,.](?: |$))")
_ENDS_IN_A_CODE = re.compile(r"[.;] \S{1,12}? ?[:=]$")  # … Unit eliminated. DR:
# A sign or a bullet; `a)` or `1.`; a raised letter and its note; or a code and `=`.
_STARTS_ITEM = re.compile(
    rf"[-+−–•×{SIGNS}] ?\S|x ?\d|\(?\w{{1,2}}[.)] |[b-h] [A-Z\d]|a [A-Z]"
    r"|\S{1,12}(?: \(.{1,12}\))? ?= "
)


def take_title(chart: PrintedChart, text: Surroundings) -> None:
    """
    CHARTS AND TABLES             the page's, and left alone
    [7.6] COMBAT RESULTS          the title, on two lines
    TABLE
    Round odds down.              a caption
    +1 at night   -1 in rain      a panel, whose columns are notes
            Combat odds           the title of the columns
    """
    panel = text.panel_over(chart.rect, chart.size)
    if panel and _is_set_as_a_title(panel[0], chart):
        panel = []  # It is only the title, with some remark beside it.
    chart.notes += paragraphs(panel)
    text.claim(panel)
    with_panel = around([chart.rect, *(line.rect for line in panel)])
    blocks = _blocks(text.above(with_panel, chart.size))
    cells = [cell_of(block) for block in blocks]
    start = _title_index(blocks, cells, chart)
    if start is not None:
        chart.title = cells[start]
    first = len(blocks) - 1 if start is None else start
    for index in range(max(first, 0), len(blocks)):
        cell = cells[index]
        if cell is chart.title:
            pass
        elif chart.title and _ONLY_RULE.fullmatch(cell.text):
            chart.title = cell_of(blocks[first] + blocks[index])
        elif cell is cells[-1] and not chart.axis_title and _heads_columns(cell, chart):
            chart.axis_title = cell
        elif start is None:
            continue
        else:
            chart.captions.append(cell)
        text.claim(blocks[index])


def _is_set_as_a_title(line: Phrase, chart: PrintedChart) -> bool:
    return title_strength(line.text) >= CHART_TITLE or line.size > FAR_LARGER * chart.size


def _blocks(lines: Sequence[Phrase]) -> list[list[Phrase]]:
    """The lines, with those together that are one title or sentence."""
    blocks: list[list[Phrase]] = []
    for line in lines:
        if blocks and _goes_on(blocks[-1][-1], line):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _goes_on(above: Phrase, line: Phrase) -> bool:
    if abs(above.middle - line.middle) < line.size / 2:
        return line.rect.left - above.rect.right < WIDEST_GAP_IN_TITLE * line.size
    is_next = (
        line.middle - above.middle < NEXT_LINE * line.size
        and line.rect.shared_width(above.rect) > 0
    )
    is_same_print = abs(above.size - line.size) < SAME_PRINT * line.size
    if not is_next or not is_same_print or above.text.endswith((".", ":")):
        return False
    if line.text[:1].islower():
        return True
    is_whole_title = names_a_chart(above.text) or bool(_HAS_RULE.match(line.text))
    is_same_case = above.text.isupper() == line.text.isupper()
    return (
        is_same_case and not is_whole_title and (above.text.isupper() or len(line.text.split()) < 3)
    )


def _title_index(
    blocks: Sequence[list[Phrase]], cells: Sequence[PrintedCell], chart: PrintedChart
) -> int | None:
    """The nearest line that says it is a title. Or else the largest that could be one."""
    able = [
        index
        for index, cell in enumerate(cells)
        if title_strength(cell.text) and not _ONLY_RULE.fullmatch(cell.text)
    ]
    for index in reversed(able):
        if names_a_chart(cells[index].text) or _HAS_RULE.search(cells[index].text):
            return index
    able = [
        index
        for index in able
        if index >= len(cells) - 2 or blocks[index][0].size > FAR_LARGER * chart.size
    ]
    if len(able) > 1 and not chart.axis_title and _heads_columns(cells[able[-1]], chart):
        able.pop()
    able = [
        index
        for index in able
        if not is_dice_word(cells[index].text) or len(cells[index].text) > 12
    ]
    larger = [index for index in able if blocks[index][0].size > LARGER * chart.size]
    return max(larger or able, default=None)


def _heads_columns(cell: PrintedCell, chart: PrintedChart) -> bool:
    """Whether a line is a short one, set in from the labels to stand over the cells."""
    if not cell.rect or not title_strength(cell.text) or not chart.header:
        return False
    headings = [each.rect for each in chart.header[-1][1:] if each.rect]
    is_set_in = cell.rect.left > chart.rect.left + SET_IN * chart.size
    return len(headings) > 1 and is_set_in and cell.rect.shared_width(around(headings)) > 0


def take_notes(charts: Sequence[PrintedChart], text: Surroundings) -> None:
    """What is under a chart is its own first, and only then may be beside another."""
    for find in (text.below, text.beside):
        for chart in charts:
            lines = find(chart.rect, chart.size)
            chart.notes += paragraphs(lines)
            text.claim(lines)
    for heading in in_reading_order(text.free):
        if heading in text.free and _HEADS_MODIFIERS.fullmatch(heading.text):
            _take_modifiers(heading, charts, text)


def _take_modifiers(heading: Phrase, charts: Sequence[PrintedChart], text: Surroundings) -> None:
    """A list of modifiers goes with the last chart above it, however far down the page it is."""
    above = [chart for chart in charts if chart.rect.bottom < heading.middle]
    over = [chart for chart in above if chart.rect.shared_width(heading.rect) > 0]
    if over or len(charts) == 1:
        chart = max(over or charts, key=lambda chart: chart.rect.bottom)
        under = text.below(heading.rect, chart.size)
        if under and _HEADS_MODIFIERS.fullmatch(under[0].text):
            under = []  # It stands over several lists, each with a heading of its own.
        lines = [heading, *under]
        chart.notes += paragraphs(lines)
        text.claim(lines)


def paragraphs(lines: Sequence[Phrase]) -> list[PrintedCell]:
    groups: list[list[Phrase]] = []
    for line in lines:
        if groups and _is_wrapped(groups[-1], line, lines):
            groups[-1].append(line)
        else:
            groups.append([line])
    cells = [cell_of(group) for group in groups]
    for cell in cells:
        cell.text = _LOOSE_SPACE.sub("", cell.text)
    return [cell for cell in cells if any(map(str.isalnum, cell.text))]


def _starts_a_rule(paragraph: Sequence[Phrase], line: Phrase) -> bool:
    """Whether a line is the heading of a list of rules, or its first entry, or its next.

    DE = Defender eliminated
    Column shifts                 <- each of these lines
    1L Defender in woods
    Engineers: 1R
    """
    above = " ".join(each.text for each in paragraph)
    if heading_of(line.text) or heading_of(above):
        return True
    return bool(effects_in(above) and effects_in(line.text))


def _is_wrapped(paragraph: Sequence[Phrase], line: Phrase, lines: Sequence[Phrase]) -> bool:
    """Whether a line goes on from the one above, which had no room for its first word."""
    above = paragraph[-1]
    is_next = 0 < line.middle - above.middle < NEXT_LINE_OF_PROSE * max(line.size, above.size)
    if (
        not is_next
        or line.rect.shared_width(above.rect) <= 0
        or re.fullmatch(KEY_HEADING, above.text)
    ):
        return False
    if _ENDS_IN_A_CODE.search(above.text) and not heading_of(above.text.rpartition(" ")[2]):
        return True
    if _STARTS_ITEM.match(line.text) or all(
        _NAMED_ITEM.match(each.text) for each in (paragraph[0], line)
    ):
        return False
    if line.text[:1].islower():
        return True
    if _starts_a_rule(paragraph, line):
        return False
    margin = max(
        each.rect.right
        for each in lines
        if abs(each.rect.left - above.rect.left) < DEEPEST_INDENT * line.size
    )
    had_no_room = above.rect.right + line.words[0].rect.width + line.size > margin
    is_hanging = line.rect.left - paragraph[0].rect.left > line.size / 2
    has_stopped = above.text.endswith((".", ":", ")"))
    is_entry = bool(re.match(r"\w+ ?: ", line.text)) and len(paragraph) == 1
    return had_no_room and (is_hanging or not (has_stopped or is_entry) or len(paragraph) > 1)
