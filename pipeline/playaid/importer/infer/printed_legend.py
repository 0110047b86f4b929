"""Sort the text that is printed with a table into its legend, its footnotes and its notes."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from playaid.importer.draft import Draft
from playaid.importer.find.context import KEY_HEADING
from playaid.importer.find.pieces import Passage
from playaid.importer.infer.definitions import ChartWords, definitions_in
from playaid.importer.infer.footnotes import Definition
from playaid.importer.looks import NUMBERED_TITLE, SIGNS, title_strength
from playaid.importer.rules.effects import effects_in
from playaid.importer.rules.lists import rule_lists
from playaid.importer.rules.run_in import cut_at_headings

# Past these, the text is the rulebook and not the chart's own.
MAX_NOTES = 20
MAX_NOTES_IN_PICTURE = 60  # There, where a text stands has shown it to be the chart's.
MAX_NOTE_LENGTH = 1_500
_MAX_LEGEND_LENGTH = 4_500

# A word in small letters, unless it is a code that is about to be defined.
_MID_SENTENCE = re.compile(r"\(?[a-z]{2,}\b(?! ?[=:])")
_UNFINISHED = re.compile(r"[a-z] (?:than|at|as|of|the|to|or|and|is|are|above|below)$")
_BULLET_OR_TAG = re.compile(r"^[-•] (?=\D)|</?[pib]>")


class _Paragraph(NamedTuple):
    passages: list[Passage]

    @property
    def text(self) -> str:
        return " ".join(passage.text for passage in self.passages)

    @property
    def is_legend_heading(self) -> bool:
        return bool(re.fullmatch(KEY_HEADING, self.text))

    def lines_in_scan_of(self, draft: Draft) -> tuple[int, ...]:
        """A note can cite only the chart's own scan."""
        lines: list[int] = []
        for passage in self.passages:
            if passage.scan is draft.scan:
                lines += passage.lines
        return tuple(lines)


def read_printed_legend(
    draft: Draft, captions: Sequence[Passage], preamble: Sequence[Passage]
) -> None:
    """`preamble` is text before the first table of the file, where a legend may also stand."""
    chart = ChartWords(draft)
    is_in_section = True
    wholes = {part: each for each in draft.table.below for part in cut_at_headings(each)}
    listed = _take_rule_lists(draft, captions, list(wholes), chart)
    for paragraph in _paragraphs([each for each in (*captions, *wholes) if each not in listed]):
        first = paragraph.passages[0]
        if first not in captions and _ends_section(paragraph):
            is_in_section = False
        is_taken = _take_definitions(draft, paragraph, chart, is_in_section)
        if not is_taken and is_in_section and first.scan is draft.scan:
            is_taken = _only_heads_legend(paragraph) or _take_note(draft, paragraph)
        if is_taken:
            draft.cited += paragraph.passages
    draft.cited = [wholes.get(passage, passage) for passage in draft.cited]

    for paragraph in _paragraphs(preamble):
        if _take_definitions(draft, paragraph, chart, is_in_section=False):
            draft.cited += paragraph.passages


def _take_rule_lists(
    draft: Draft, captions: Sequence[Passage], below: Sequence[Passage], chart: ChartWords
) -> set[Passage]:
    """Set the lists of modifiers aside for `rules`, up to where another section starts."""
    below = [passage for passage in below if passage.scan is draft.scan]
    lists = rule_lists(below, chart.uses)
    listed = {passage for each in lists for passage in each.passages}
    others = [
        each
        for each, following in pairwise(below)
        if each not in listed and _starts_section(each) and not _defines_a_code(following, chart)
    ]
    if others:
        lists = [each for each in lists if each.passages[0].lines < others[0].lines]
    draft.printed.lists = [*rule_lists(captions, chart.uses), *lists]
    taken = [passage for each in draft.printed.lists for passage in each.passages]
    draft.cited += taken
    return set(taken)


def _defines_a_code(passage: Passage, chart: ChartWords) -> bool:
    """A heading over the chart's own legend starts no other section."""
    entries, _ = definitions_in(passage.text[:_MAX_LEGEND_LENGTH], chart, may_close_with_note=False)
    return any(chart.uses(entry.code) for entry in entries)


def _starts_section(passage: Passage) -> bool:
    return any(map(str.isalpha, passage.text)) and _ends_section(_Paragraph([passage]))


def _paragraphs(passages: Sequence[Passage]) -> list[_Paragraph]:
    paragraphs: list[_Paragraph] = []
    for passage in passages:
        if paragraphs and _runs_on(passage, paragraphs[-1].passages[-1]):
            paragraphs[-1].passages.append(passage)
        else:
            paragraphs.append(_Paragraph([passage]))
    return paragraphs


def _runs_on(passage: Passage, above: Passage) -> bool:
    """Whether a line goes on with the sentence above it.

    EX = Exchange. The attacker loses
    as many points as the defender.      <- this line
    """
    is_next_line = passage.lines[0] == above.lines[-1] + 1 and passage.column is None
    goes_on = _MID_SENTENCE.match(passage.text) or _UNFINISHED.search(above.text)
    return is_next_line and not above.text.endswith(".") and bool(goes_on)


def _ends_section(paragraph: _Paragraph) -> bool:
    """Whether another section starts here, or what follows is scraps with no words."""
    if paragraph.is_legend_heading:
        return False
    text = paragraph.text
    is_heading = title_strength(text, paragraph.passages[0].is_heading) == NUMBERED_TITLE
    return is_heading or not any(map(str.isalpha, text))


def _only_heads_legend(paragraph: _Paragraph) -> bool:
    """`Key:` says nothing by itself. `Die roll modifiers:` explains the notes under it."""
    return paragraph.is_legend_heading and "modifier" not in paragraph.text.lower()


def _take_note(draft: Draft, paragraph: _Paragraph) -> bool:
    """False if there is no room for it."""
    limit = MAX_NOTES_IN_PICTURE if draft.table.is_pictured else MAX_NOTES
    if len(draft.printed.notes) >= limit or len(paragraph.text) > MAX_NOTE_LENGTH:
        return False
    note = _BULLET_OR_TAG.sub("", " ".join(paragraph.text.split()))
    draft.printed.notes[note] = paragraph.lines_in_scan_of(draft)
    return True


def _take_definitions(
    draft: Draft, paragraph: _Paragraph, chart: ChartWords, is_in_section: bool
) -> bool:
    """False if it has none. Outside the chart's section, one must be of a code that it uses."""
    if len(paragraph.text) > _MAX_LEGEND_LENGTH:
        return False
    lines = paragraph.lines_in_scan_of(draft)
    entries, closing_note = definitions_in(paragraph.text, chart, may_close_with_note=bool(lines))
    if entries and all(_is_a_rule(entry, chart) for entry in entries):
        return False
    if closing_note:
        draft.printed.notes[closing_note] = lines
    if not is_in_section and not any(chart.uses(entry.code) for entry in entries):
        return False
    for code, printed_meaning in entries:
        if chart.is_side(code):
            continue
        meaning = " ".join(printed_meaning.split()).rstrip(";,")
        first_meaning = _define(draft, Definition(code, meaning), chart)
        draft.printed.code_lines.setdefault(code, lines)
        if first_meaning != meaning and is_in_section:
            draft.printed.notes[f"{code}: {meaning}"] = lines
    return bool(entries)


def _is_a_rule(definition: Definition, chart: ChartWords) -> bool:
    """Whether it only looks like the meaning of a result.

    1L = Defender in woods      a shift, if no cell is like it
    7:1+ = DE                   an automatic result
    """
    code, meaning = definition
    if meaning.rstrip(".") in chart.words and not chart.uses(code):
        return any(map(str.isdigit, code))
    return bool(effects_in(code)) and not any(map(effects_in, chart.words))


def _define(draft: Draft, definition: Definition, chart: ChartWords) -> str:
    """Enter it as a code or as a mark. Gives the meaning that stands, which is the first given."""
    code, meaning = definition
    if code not in chart.words:
        if f"^{code}" in chart.marks:
            return draft.printed.marks.setdefault(f"^{code}", meaning)
        if code in chart.marks or code.startswith("^") or not code.strip(SIGNS):
            return draft.printed.marks.setdefault(code, meaning)
    return draft.printed.codes.setdefault(code, meaning)
