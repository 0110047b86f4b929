"""Lists packed into one row, under a row of headings. `→` is a tab.

    Terrain                                         → Hexsides
    <p>Woods: Inf 1 MP; Art & Cav 2 MP</p> <p>...   → <p>Creek: +1 MP</p> <p>...

Each paragraph becomes a row, with a label such as `Terrain | Woods`.
"""

import re

from playaid.core.keys import Keys
from playaid.core.labels import GROUP_JOINER
from playaid.core.table import SourceCell, SourceLine, SourceRow, SourceTable
from playaid.sources.scan import PROSE, Scan

WHOLE_TEXT = "Effect"  # The one column of a chart that names no subjects.


def read(scan: Scan, keys: Keys) -> SourceTable:
    lines = [line for line in scan.cited(keys) if line.text.strip()]
    subjects = keys.table("subjects")
    if not lines:
        return []
    return unpacked(lines, {word: subjects.text(word) for word in subjects})


def unpacked(lines: list[SourceLine], subjects: dict[str, str]) -> SourceTable:
    """The first line heads the lists. `subjects` names the column for each word, such as Inf."""
    head, *packed_lines = lines
    columns = list(subjects.values()) or [WHOLE_TEXT]
    table = [[SourceCell(text, (head.place,)) for text in ("", *columns)]]
    for line in packed_lines:
        for heading, packed in zip(head.text.split("\t"), line.text.split("\t"), strict=False):
            for paragraph in packed.split("<p>")[1:]:
                text = paragraph.partition("</p>")[0]
                table.append(_row(line, heading, text, list(subjects)))
    return table


def _row(line: SourceLine, heading: str, paragraph: str, subjects: list[str]) -> SourceRow:
    name, _, effects = paragraph.partition(":")
    label = line.cell(heading + GROUP_JOINER + name)
    if not subjects:
        return [label, line.cell(effects)]
    return [label, *map(line.cell, _by_subject(effects, subjects))]


def _by_subject(text: str, subjects: list[str]) -> list[str]:
    """Give each clause to the subjects that it opens with, or to all where it names none."""
    said: dict[str, list[str]] = {subject: [] for subject in subjects}
    for clause in re.split(r"[;,]", text.replace(PROSE, "")):
        words = clause.split()
        named = []
        while words and words[0] in (*subjects, "&"):
            named.append(words.pop(0))
        for subject in subjects:
            if subject in named or not named:
                said[subject] += words
    return [" ".join(words) for words in said.values()]
