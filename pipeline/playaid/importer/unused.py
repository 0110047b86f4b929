"""Find the text of a scan that no chart took in, so that none is dropped in silence."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from playaid.importer.draft import Draft
from playaid.importer.find.pieces import FoundTable, Passage, Piece
from playaid.importer.inputs import InputFile


class LeftOver(NamedTuple):
    passages: list[Passage]  # Runs of lines that have words, each with its first text.
    markup_lines: list[int]  # Lines that have only rules or tags.
    beside_tables: list[Passage]  # Text that shares its line with a table, so needs no entry.


class UnusedText:
    def __init__(self, pieces: Sequence[Piece], drafts: Sequence[Draft]) -> None:
        cited: set[Passage] = set()
        for draft in drafts:
            cited.update(draft.cited)
        self._uncited: list[Passage] = []
        self._table_rows: list[Passage] = []
        for piece in pieces:
            if isinstance(piece, FoundTable):
                for row in piece.rows:
                    self._table_rows.append(Passage(piece.scan, row.lines, " ".join(row.filled)))
            elif piece not in cited:
                self._uncited.append(piece)

    def left_over(self, scan: InputFile, used: set[int]) -> LeftOver:
        """What there is in a scan besides the lines that are `used`."""
        texts = self._text_by_line(scan)
        passages, markup_lines = [], []
        for run in _unused_runs(scan, used):
            with_words = [line for line in run if _has_words(texts.get(line, ""))]
            lines: tuple[int, ...] = ()
            if with_words:
                lines = tuple(range(with_words[0], with_words[-1] + 1))
                passages.append(Passage(scan, lines, texts[lines[0]]))
            markup_lines += sorted(set(run).difference(lines))
        beside_tables = [
            passage
            for passage in self._uncited
            if passage.scan is scan and used.issuperset(passage.lines) and _has_words(passage.text)
        ]
        return LeftOver(passages, markup_lines, beside_tables)

    def _text_by_line(self, scan: InputFile) -> dict[int, str]:
        """The first text that was read from each line, without its markup."""
        texts: dict[int, str] = {}
        for passage in (*self._uncited, *self._table_rows):
            if passage.scan is scan and passage.text:
                for line in passage.lines:
                    texts.setdefault(line, passage.text)
        return texts


def _unused_runs(scan: InputFile, used: set[int]) -> list[list[int]]:
    """The lines that are not used, in runs that a blank line does not break."""
    filled = [line.place.line for line in scan.lines if line.text.strip()]
    runs = groupby(filled, lambda line: line in used)
    return [list(lines) for is_used, lines in runs if not is_used]


def _has_words(text: str) -> bool:
    return bool(re.search(r"\w", text))
