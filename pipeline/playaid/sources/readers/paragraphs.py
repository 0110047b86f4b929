"""Lists packed into one row: `<p>Woods: Inf 1 MP; Art & Cav 2 MP</p> <p>...</p>`."""

import re

from playaid.core.keys import Keys
from playaid.core.labels import GROUP_JOINER
from playaid.core.table import SourceCell, SourceTable
from playaid.sources.scan import PROSE, Scan, SourceLine

WHOLE_TEXT = "Effect"  # The one column of a chart that names no subjects.


def read(scan: Scan, keys: Keys) -> SourceTable:
    """The first line heads the lists. `subjects` names the column for each word, such as Inf."""
    lines = [line for line in scan.lines(keys.lines(), keys) if line.text.strip()]
    table = keys.table("subjects")
    return unpacked(lines, {word: table.text(word) for word in table}) if lines else []


def unpacked(lines: list[SourceLine], subjects: dict[str, str]) -> SourceTable:
    headings = lines[0].text.split("\t")
    rows = [
        [SourceCell(text, (lines[0].place,)) for text in ("", *(subjects.values() or [WHOLE_TEXT]))]
    ]
    for line in lines[1:]:
        for heading, packed in zip(headings, line.text.split("\t"), strict=False):
            for paragraph in packed.split("<p>")[1:]:
                name, _, rest = paragraph.partition("</p>")[0].partition(":")
                label = line.cell(f"{heading}{GROUP_JOINER}{name}")
                cells = _cells(line, rest, list(subjects)) if subjects else [line.cell(rest)]
                rows.append([label, *cells])
    return rows


def _cells(line: SourceLine, text: str, subjects: list[str]) -> list[SourceCell]:
    """Give each clause to the subjects that it opens with, or to all where it names none."""
    cells = dict.fromkeys(subjects, "")
    for clause in re.split(r"[;,]", text.replace(PROSE, "")):
        words = clause.split()
        named = []
        while words and words[0] in (*subjects, "&"):
            named.append(words.pop(0))
        for subject in subjects:
            if words and (subject in named or not named):
                cells[subject] = " ".join(filter(None, (cells[subject], *words)))
    return [line.cell(cell) for cell in cells.values()]
