"""Find the charts on one page, and read them."""

import re
from itertools import chain, takewhile
from typing import NamedTuple

from playaid.importer.looks import share
from playaid.importer.printed.body import find_rows
from playaid.importer.printed.cells import PageCharts, PrintedChart, cell_of
from playaid.importer.printed.context import paragraphs, take_notes, take_title
from playaid.importer.printed.header import find_header
from playaid.importer.printed.judge import Verdict, is_titled_as_no_chart, judge
from playaid.importer.printed.merged import with_merged_cells_shared
from playaid.importer.printed.patterns import apply_patterns
from playaid.importer.printed.trim import (
    abreast,
    is_legend_line,
    one_under_another,
    without_margins,
)
from playaid.paper.geometry import around
from playaid.paper.layout.boxed import boxed_lattice
from playaid.paper.layout.find import find_lattices
from playaid.paper.layout.lattice import Lattice, LatticeEntry, LatticeLine
from playaid.paper.layout.panels import PanelColumns, find_panels
from playaid.paper.layout.phrases import find_phrases
from playaid.paper.layout.surroundings import Surroundings, in_reading_order, lines_of_text
from playaid.paper.page import PageWord, Phrase, PrintedPage, Ruling, one_phrase

LEGIBLE_TEXT = 0.3  # With less confidence, a line of text is the strokes of a drawing.
SOME_WORDS = 0.15  # With more of its entries starting in small letters, a table has prose in it.
WRAPPED_LABEL = 1.9  # In sizes, from one line to the next.
_SOME_WORD = re.compile(r"[^\W\d]{2}|\d\.\d")


class _Candidate(NamedTuple):
    """Something that is set as a table."""

    chart: PrintedChart
    verdict: Verdict
    lines: list[list[Phrase]]  # What it was made of.


def charts_on(page: PrintedPage, is_boxed: bool = False) -> PageCharts:
    ruling = page.content.ruling
    phrases = find_phrases(page.content)
    panels = list(find_panels(phrases, page.content))
    in_panels = {phrase for panel in panels for column in panel for phrase in column}
    phrases = [phrase for phrase in phrases if phrase not in in_panels]
    tried = [_candidate(lattice, ruling) for lattice in _read_lattices(page, phrases)]
    candidates = list(filter(None, tried))
    if is_boxed and all(each.verdict is not Verdict.CHART for each in candidates):
        candidates = _whatever_is_boxed(page, phrases)
    charts = [each.chart for each in candidates if each.verdict is Verdict.CHART]
    has_illegible_table = any(each.verdict is Verdict.ILLEGIBLE for each in candidates)
    if not charts:
        return PageCharts([], [], has_illegible_table)

    lines = _read_text(page, _phrases_of_text(phrases, candidates))
    panel_lines = [_read_panel(page, panel) for panel in panels]
    text = Surroundings(lines, panel_lines, [chart.rect for chart in charts], ruling)
    for chart in charts:
        take_title(chart, text)
    charts = [chart for chart in charts if not is_titled_as_no_chart(chart)]
    take_notes(charts, text)
    for chart in charts:
        apply_patterns(chart, page)
    other_text = paragraphs(in_reading_order(text.free))
    return PageCharts(charts, other_text, has_illegible_table)


def _whatever_is_boxed(page: PrintedPage, phrases: list[Phrase]) -> list[_Candidate]:
    """The editor has said that it is a table, however little it looks like one."""
    lattice = boxed_lattice(phrases)
    if lattice is None:
        return []
    _read(page, [lattice])
    found = _candidate(lattice, page.content.ruling)
    return [found._replace(verdict=Verdict.CHART)] if found else []


def _phrases_of_text(phrases: list[Phrase], candidates: list[_Candidate]) -> list[Phrase]:
    """All that is in no chart. Each line of a list is one phrase, however wide its gaps."""
    text: list[Phrase] = []
    taken: set[PageWord] = set()
    for _, verdict, lines in candidates:
        if verdict is Verdict.LIST:
            text += map(one_phrase, lines)
        if verdict is not Verdict.OTHER:
            taken.update(word for line in lines for phrase in line for word in phrase.words)
    left = ([word for word in phrase.words if word not in taken] for phrase in phrases)
    return text + [Phrase(words) for words in left if words]


def _read_text(page: PrintedPage, phrases: list[Phrase]) -> list[Phrase]:
    lines = lines_of_text(phrases, page.content.ruling)
    page.read_text(lines)
    return list(filter(_is_text, lines))


def _read_panel(page: PrintedPage, panel: PanelColumns) -> list[Phrase]:
    """A column at a time, since their lines may be close enough to be taken for one."""
    lines = []
    for column in panel:
        lines += sorted(_read_text(page, column), key=lambda line: line.middle)
    return lines


def _is_text(line: Phrase) -> bool:
    return line.reading.confidence > LEGIBLE_TEXT and bool(_SOME_WORD.search(line.text))


def _read_lattices(page: PrintedPage, phrases: list[Phrase]) -> list[Lattice]:
    """Where the text shows a lattice to be several tables, each is laid out again by itself."""
    ruling = page.content.ruling
    grown = find_lattices(phrases, ruling)
    _read(page, grown)
    lattices: list[Lattice] = []
    for lattice in grown:
        parts = _parts(lattice)
        if len(parts) > 1:
            again = [
                each for part in parts for each in find_lattices(_phrases_in(part, phrases), ruling)
            ]
            _read(page, again)
            parts = [part for each in again for part in _parts(each)]
        lattices += parts
    return lattices


def _read(page: PrintedPage, lattices: list[Lattice]) -> None:
    page.read_cells([[entry.phrase for entry in lattice.entries()] for lattice in lattices])


def _parts(lattice: Lattice) -> list[Lattice]:
    parts = chain.from_iterable(map(one_under_another, abreast(lattice)))
    return [part for part in parts if len(part.columns) > 1]


def _phrases_in(lattice: Lattice, phrases: list[Phrase]) -> list[Phrase]:
    """As they were before its columns parted or joined them."""
    words = {word for entry in lattice.entries() for word in entry.phrase.words}
    return [phrase for phrase in phrases if phrase.words[0] in words]


def _candidate(whole: Lattice, ruling: Ruling) -> _Candidate | None:
    lattice = without_margins(whole)
    header = find_header(lattice)
    body = _without_notes(lattice.lines[header.height :])
    if not body:
        return None
    phrases = [entry.phrase for line in body for entry in line.entries]
    phrases += header.phrases + header.axis_title
    body = with_merged_cells_shared(body, lattice, header.label_column, ruling.across)
    chart = PrintedChart(
        header.rows,
        find_rows(lattice, body, header.label_column),
        header.label_column,
        around(phrase.rect for phrase in phrases),
        lattice.size,
    )
    if header.axis_title:
        chart.axis_title = cell_of(header.axis_title)
    verdict = judge(chart)
    if verdict is Verdict.LIST:
        return _Candidate(
            chart, verdict, [[each.phrase for each in line.entries] for line in whole.lines]
        )
    return _Candidate(chart, verdict, [phrases])


def _without_notes(body: list[LatticeLine]) -> list[LatticeLine]:
    """Notes may happen to fit the columns, or lie between two charts that have grown into one."""
    has_words = (
        share(map(_starts_small, (entry for line in body for entry in line.entries))) > SOME_WORDS
    )

    def is_row(line: LatticeLine) -> bool:
        small = sum(map(_starts_small, line.entries))
        is_prose = not has_words and small > max(len(line.entries) / 2, 2)
        return not (is_legend_line(line) and line.entries[0].first < 2) and not is_prose

    lines = body[:1] + list(takewhile(is_row, body[1:]))
    while (
        lines
        and len(lines[-1].entries) == 1
        and lines[-1].at(0)
        and not _ends_in_wrapped_label(lines)
    ):
        lines.pop()
    return lines


def _starts_small(entry: LatticeEntry) -> bool:
    return bool(re.match(r"[a-z]{2}", entry.phrase.text))


def _ends_in_wrapped_label(lines: list[LatticeLine]) -> bool:
    """Whether the last line is the wrapped end of a label, close under the rest of it."""
    if len(lines) < 2 or lines[-1].is_divided_off or lines[-1].entries[0].spans:
        return False
    is_close = lines[-1].middle - lines[-2].middle < WRAPPED_LABEL * lines[-1].size
    return is_close and sum(line.is_divided_off for line in lines) > 2
