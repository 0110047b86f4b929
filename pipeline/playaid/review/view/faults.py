"""Make a question of each finding of `check`, with whatever would mend it."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path

from playaid.check.record.compare import CHANGED
from playaid.check.record.file import DAMAGED
from playaid.core.errors import DataError
from playaid.core.findings import ERROR, Finding
from playaid.core.message import Message
from playaid.core.place import Place
from playaid.review.edit.entries import CORRECTIONS, CorrectionsFile
from playaid.review.pieces.listing import piece_at_line
from playaid.review.pieces.wording import new_meaning
from playaid.review.tables import Position, csv_texts, is_cell, position_of, texts_of
from playaid.review.view.chart import ChartView
from playaid.review.view.doubts import ask_layout
from playaid.review.view.question import Question, Weight
from playaid.review.view.source import Sources

# These only repeat an entry of corrections.toml, which is asked about for itself.
_OF_OPEN_DOUBTS = ("open-doubt", "open-layout")
_OF_AN_EDITED_CSV = (
    *("scan-differs", "spreadsheet", "ragged"),
    *(f"{fault}-{axis}" for axis in ("row", "column") for fault in ("missing", "doubled", "extra")),
    *(f"{fault}-{axis}" for axis in ("row", "column") for fault in ("moved", "slipped")),
)
_SAID_OF_A_FILE = ("is", "has", "cannot", "ends")
_OF_AN_AXIS = ("label", "gap", "overlap", "order", "unreachable", "span", "doubled")


class Faults:
    def __init__(
        self,
        folder: Path,
        charts: Mapping[str, ChartView],
        corrections: CorrectionsFile,
        sources: Sources | None,
    ) -> None:
        self._folder = folder
        self._charts = charts
        self._corrections = corrections
        self._sources = sources

    def questions(self, findings: Iterable[Finding]) -> Iterator[Question]:
        for finding in findings:
            if finding.code not in _OF_OPEN_DOUBTS:
                yield self._question(finding)

    def _question(self, finding: Finding) -> Question:
        file = Path(os.path.relpath(finding.file, self._folder))
        weight = Weight.FAULT if finding.severity == ERROR else Weight.DOUBT
        question = Question(weight, "", f"line {finding.line} of {file}", _sentence(finding))
        is_a_charts = len(file.parts) == 1 and (self._folder / f"{file.stem}.csv").exists()
        if is_a_charts or file.stem in self._charts:
            question.chart = file.stem
        chart = self._charts.get(question.chart)
        if finding.code == CHANGED:
            question.offer("That change is meant", "accept")
        elif finding.code == DAMAGED:
            question.offer("Accept the rules as they now stand", "accept")
        elif file.name == CORRECTIONS:
            self._about_an_entry(question, finding)
        elif len(file.parts) > 1:
            self._about_a_line(question, finding, Place(file.as_posix(), finding.line))
        elif chart and file.suffix == ".csv":
            _about_the_table(question, finding, chart)
        elif chart:
            _about_a_rule(question, finding, chart)
        if finding.code == "empty":
            question.where = "the game"
            question.why += " Box a table, bring a chart back, or import one."
        elif not (question.reading or question.pieces) and file.suffix == ".toml":
            question.file = file.name
        return question

    def _about_an_entry(self, question: Question, finding: Finding) -> None:
        entries = self._corrections.entries
        before = [number for number, each in enumerate(entries) if each.line <= finding.line]
        if before:
            question.offer("Take that entry out", "remove-entry", settles=before[-1])

    def _about_a_line(self, question: Question, finding: Finding, place: Place) -> None:
        if finding.code == "uncited" and self._sources:
            last = finding.details["last"]
            lines = [Place(place.file, line) for line in range(place.line, last + 1)]
            question.why = "No chart uses these lines of the scan."
            question.spots = [
                self._sources.spot(line) | {"text": self._sources.text(line)} for line in lines
            ]
            question.offer(
                "Set them aside", "set-aside", file=place.file, line=place.line, last=last
            )
        for chart in self._charts.values():
            is_meant = finding.details.get("chart", chart.name) == chart.name
            if is_meant and finding.code != "checksum" and chart.line(place)["isInTable"]:
                question.chart = chart.name
                question.ask_line(chart, place)


def _sentence(finding: Finding) -> str:
    words = str(finding.cause)
    first = words.partition(" ")[0]
    if first in _SAID_OF_A_FILE:
        words = f"This file {words}"
    elif first.isalpha():  # As against the name of a file or a chart.
        words = words[0].upper() + words[1:]
    return words if words.endswith((".", "?")) else f"{words}."


def _about_the_table(question: Question, finding: Finding, chart: ChartView) -> None:
    at = chart.derived and position_of(chart.spec, chart.derived, finding.subject)
    if at:
        readings = [_put_in(chart.text_at(at), *each) for each in _readings(finding.cause)]
        question.ask_text(chart, at, readings)
    if finding.code in _OF_AN_EDITED_CSV and _is_edited(chart):
        typed = _typed_in_csv(chart, at) if at else None
        if at and typed is not None:
            question.ask_text(chart, at, [chart.text_at(at), typed])
        question.offer("Make the whole CSV match the scan", "restore-csv")
    elif finding.code == "illegal-code" and at:
        question.pieces.append(chart.piece(new_meaning("legend", chart.text_at(at))))
    elif finding.code == "undefined-mark":
        mark = str(next(_details(finding.cause, "mark"), ""))
        question.where, question.reading = f"the mark {mark}", None
        question.why = "The chart does not say what it means. Give that, or correct its cell below."
        question.pieces.append(chart.piece(new_meaning("marks", mark)))
    elif finding.code in _OF_AN_AXIS and not (at and is_cell(chart.spec, at)):
        role = "columns" if finding.row is None else "rows"
        about = (role,), (role, "dice"), ("rows", "dice"), (role, "below"), (role, "above")
        question.pieces += [chart.piece(piece) for piece in chart.pieces if piece.path in about]
    elif not at:
        ask_layout(question, chart)
        question.weight = Weight.FAULT if finding.severity == ERROR else Weight.DOUBT


def _is_edited(chart: ChartView) -> bool:
    with suppress(DataError):
        return not chart.derived or csv_texts(chart.spec) != texts_of(chart.derived.rows)
    return True


def _typed_in_csv(chart: ChartView, at: Position) -> str | None:
    with suppress(DataError, IndexError):
        return csv_texts(chart.spec)[at.row][at.column]
    return None


def _readings(cause: object) -> Iterator[tuple[str, str]]:
    """Each word that a finding suspects, or nothing for the whole text, and what it may be."""
    word = str(next(chain(_details(cause, "word"), _details(cause, "text")), ""))
    for reading in _details(cause, "reading"):
        yield word, str(reading)
    for readings in _details(cause, "readings"):
        if isinstance(readings, tuple):
            yield from (("", str(reading)) for reading in readings)


def _details(cause: object, name: str) -> Iterator[object]:
    """Those of this name, however deep in a message."""
    if isinstance(cause, Message):
        for key, detail in cause.details.items():
            if key == name:
                yield detail
            yield from _details(detail, name)


def _put_in(text: str, word: str, reading: str) -> str:
    return text.replace(word, reading, 1) if word and word in text else reading


def _about_a_rule(question: Question, finding: Finding, chart: ChartView) -> None:
    if finding.code == "missing-file" and chart.spec.has_scan:
        question.offer("Write it from the scan", "restore-csv")
        return
    if finding.code == "unread-cell":
        unread = [
            each for each in chart.pieces if each.path[3:] == ("reads", finding.details["text"])
        ]
        question.where = "what a cell does in play"
        question.pieces += [chart.piece(piece) for piece in unread if piece.is_new]
        return
    with suppress(DataError):
        piece = piece_at_line(chart.spec, chart.pieces, finding.line)
        if piece:
            question.where = piece.group.lower()
            question.pieces.append(chart.piece(piece))
            question.spots = question.pieces[0]["spots"]
            if finding.code == "unused-mark":
                question.offer("No cell has it in print", "keep-mark", mark=piece.path[-1])
    question.file = f"{chart.name}.toml"
