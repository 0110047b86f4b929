"""Cut a paragraph in which a legend runs on from a note, or a footnote from a legend.

Results are step losses. R = retreat. E = eliminated. * The attacker loses one too.
^ a note                 ^ the legend                 ^ a footnote
"""

import re
from collections.abc import Iterator
from itertools import islice

from playaid.importer.find.pieces import Passage
from playaid.importer.infer.definitions import MAX_LEGEND_LENGTH, ChartWords, definitions_in
from playaid.importer.infer.footnotes import Definition, footnotes_in
from playaid.importer.looks import SIGNS, is_numeric

_MAX_PLACES_TRIED = 4  # For each cut. Every try reads the rest of the paragraph.

_BEFORE_A_CODE = re.compile(r"(?P<stop>[.:]) +(?=\S{1,12}?(?:[,:] | ?= ?| \(| or | [-–—] ))")
_BEFORE_A_SIGN = re.compile(rf"(?<=\.) +(?=[{SIGNS}]+ ?[^\W\d])")
# After "In a fort: DR = no effect", the code has that meaning only there.
_CONDITIONAL = re.compile(
    r"(?i)(?:^|\. )(?:if|when|unless|in|at|on|for|against|during|treat|except\w*)\b[^.]*$"
)


def cut_at_legend(passage: Passage, chart: ChartWords) -> Iterator[Passage]:
    if len(passage.text) > MAX_LEGEND_LENGTH:
        yield passage
        return
    start = _legend_start(passage.text, chart)
    if start is None:
        yield passage
        return
    end = _footnotes_start(passage.text, start, chart)
    for text in (passage.text[:start], passage.text[start:end], passage.text[end:]):
        if text:
            yield passage._replace(text=text.rstrip())


def _entries(text: str, chart: ChartWords) -> list[Definition]:
    return definitions_in(text, chart, may_close_with_note=False).entries


def _legend_start(text: str, chart: ChartWords) -> int | None:
    is_footnote = bool(footnotes_in(text, chart.marks))
    if not is_footnote and _entries(text, chart):
        return 0
    for gap in islice(_BEFORE_A_CODE.finditer(text), _MAX_PLACES_TRIED):
        is_after_colon = gap["stop"] == ":"
        if (is_footnote and is_after_colon) or _CONDITIONAL.search(text[: gap.start()]):
            continue
        rest = text[gap.end() :]
        if footnotes_in(rest, chart.marks):
            continue
        codes = [entry.code for entry in _entries(rest, chart)]
        # A number may as well be a roll: "Roll again. 1 = no effect".
        is_a_result = any(chart.uses(code) and not is_numeric(code) for code in codes)
        if is_a_result and (len(codes) > 1 or not is_after_colon):
            return gap.end()
    return None


def _footnotes_start(text: str, legend_start: int, chart: ChartWords) -> int:
    for gap in islice(_BEFORE_A_SIGN.finditer(text, legend_start), _MAX_PLACES_TRIED):
        if footnotes_in(text[gap.end() :], chart.marks):
            return gap.end()
    return len(text)
