"""Sort the text that is printed with a table into its legend, its footnotes and its notes."""

import re
from collections.abc import Sequence
from itertools import pairwise

from playaid.importer.draft import Draft
from playaid.importer.find.context import KEY_HEADING
from playaid.importer.find.pieces import Passage
from playaid.importer.infer.definitions import MAX_LEGEND_LENGTH, ChartWords, definitions_in
from playaid.importer.infer.footnotes import Definition
from playaid.importer.infer.mixed_paragraphs import cut_at_legend
from playaid.importer.looks import NUMBERED_TITLE, SIGNS, title_strength
from playaid.importer.rules.effects import effects_in
from playaid.importer.rules.lists import rule_lists
from playaid.importer.rules.run_in import cut_at_headings

# Past these, the text is the rulebook and not the chart's own.
MAX_NOTES = 20
MAX_NOTES_IN_PICTURE = 60  # There, where a text stands has shown it to be the chart's.
MAX_NOTE_LENGTH = 1_500

_BULLET_OR_TAG = re.compile(r"^[-•] (?=\D)|</?[pib]>")


def read_printed_legend(
    draft: Draft, captions: Sequence[Passage], elsewhere: Sequence[Passage]
) -> None:
    """`elsewhere` is text that may have its legend: before any table, or under a later one."""
    chart = ChartWords(draft)
    is_in_section = True
    wholes = {part: each for each in draft.table.below for part in cut_at_headings(each)}
    listed = _take_rule_lists(draft, captions, list(wholes), chart)
    for passage in (*captions, *wholes):
        if passage in listed:
            continue
        if passage not in captions and _ends_section(passage):
            is_in_section = False
        for paragraph in cut_at_legend(passage, chart):
            if _take_paragraph(draft, paragraph, chart, is_in_section):
                draft.cited.append(passage)
    draft.cited = [wholes.get(passage, passage) for passage in draft.cited]

    for paragraph in elsewhere:
        if _take_definitions(draft, paragraph, chart, is_in_section=False):
            draft.cited.append(paragraph)


def _take_paragraph(
    draft: Draft, paragraph: Passage, chart: ChartWords, is_in_section: bool
) -> bool:
    if _take_definitions(draft, paragraph, chart, is_in_section):
        return True
    if not is_in_section or paragraph.scan is not draft.scan:
        return False
    return _only_heads_legend(paragraph) or _take_note(draft, paragraph)


def _lines_to_cite(draft: Draft, paragraph: Passage) -> tuple[int, ...]:
    """A note can cite only the chart's own scan."""
    return paragraph.lines if paragraph.scan is draft.scan else ()


def _is_legend_heading(paragraph: Passage) -> bool:
    return bool(re.fullmatch(KEY_HEADING, paragraph.text))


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
    entries, _ = definitions_in(passage.text[:MAX_LEGEND_LENGTH], chart, may_close_with_note=False)
    return any(chart.uses(entry.code) for entry in entries)


def _starts_section(passage: Passage) -> bool:
    return any(map(str.isalpha, passage.text)) and _ends_section(passage)


def _ends_section(paragraph: Passage) -> bool:
    """Whether another section starts here, or what follows is scraps with no words."""
    if _is_legend_heading(paragraph):
        return False
    text = paragraph.text
    is_heading = title_strength(text, paragraph.is_heading) == NUMBERED_TITLE
    return is_heading or not any(map(str.isalpha, text))


def _only_heads_legend(paragraph: Passage) -> bool:
    """`Key:` says nothing by itself. `Die roll modifiers:` explains the notes under it."""
    return _is_legend_heading(paragraph) and "modifier" not in paragraph.text.lower()


def _take_note(draft: Draft, paragraph: Passage) -> bool:
    """False if there is no room for it."""
    limit = MAX_NOTES_IN_PICTURE if draft.table.is_pictured else MAX_NOTES
    if len(draft.printed.notes) >= limit or len(paragraph.text) > MAX_NOTE_LENGTH:
        return False
    note = _BULLET_OR_TAG.sub("", " ".join(paragraph.text.split()))
    draft.printed.notes[note] = _lines_to_cite(draft, paragraph)
    return True


def _take_definitions(
    draft: Draft, paragraph: Passage, chart: ChartWords, is_in_section: bool
) -> bool:
    """False if it has none. Outside the chart's section, one must be of a code that it uses."""
    if len(paragraph.text) > MAX_LEGEND_LENGTH:
        return False
    lines = _lines_to_cite(draft, paragraph)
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
