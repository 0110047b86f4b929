"""A game as it now stands: its charts, what `check` finds, and the questions that are left."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from playaid.core.errors import DataError, PlayaidError
from playaid.core.files import read_text
from playaid.core.findings import ERROR, Finding
from playaid.core.game import Game
from playaid.core.spec import Spec
from playaid.review.edit.entries import CorrectionsFile
from playaid.review.edit.game import dropped_charts
from playaid.review.pictures import sheets_of
from playaid.review.pieces.piece import Piece, field_at
from playaid.review.saving import is_inside
from playaid.review.view.chart import ChartView, described_piece
from playaid.review.view.doubts import import_questions
from playaid.review.view.faults import Faults
from playaid.review.view.question import Question, Weight
from playaid.review.view.source import Data, Sources


class GameView:
    """Bad files never raise: whatever does not load is left out, and its fault is a question."""

    def __init__(self, folder: Path, findings: list[Finding]) -> None:
        self._folder = folder
        self._findings = findings
        self.game: Game | None = None
        self._charts: dict[str, ChartView] = {}
        corrections, sources = CorrectionsFile(""), None
        with suppress(DataError):
            self.game = Game(folder)
            sources = Sources(self.game)
            corrections = CorrectionsFile.of_game(self.game)
        if self.game and sources:
            for name in self.game.chart_names:
                with suppress(DataError):
                    self._charts[name] = ChartView(Spec(self.game, name), corrections, sources)

        faults = Faults(folder, self._charts, corrections, sources).questions(self._findings)
        left = [
            each
            for chart in self._charts.values()
            for each in import_questions(chart, self._charts)
        ]
        self.questions = self._in_order(_merged([*left, *faults]))

    def _in_order(self, questions: list[Question]) -> list[Question]:
        """What may be misread comes first, a chart at a time, and then the rules."""
        order = {name: number for number, name in enumerate(self._charts)}
        return sorted(
            questions,
            key=lambda each: (each.weight > Weight.FAULT, order.get(each.chart, -1), each.weight),
        )

    def described(self) -> Data:
        left = Counter(question.chart for question in self.questions)
        names = self.game.chart_names if self.game else []
        errors = sum(finding.severity == ERROR for finding in self._findings)
        return {
            "title": self.game.title if self.game else self._folder.name,
            "about": self.game and _about(self.game),
            "charts": [{"name": n, "title": self._title(n), "left": left[n]} for n in names],
            "dropped": list(dropped_charts(self._folder)),
            "sheets": [each._asdict() for each in sheets_of(self.game)] if self.game else [],
            "errors": errors,
            "warnings": len(self._findings) - errors,
            "questions": [question.described() for question in self.questions],
        }

    def _title(self, name: str) -> str:
        return self._charts[name].spec.title if name in self._charts else name

    def chart(self, name: str) -> Data | None:
        """The named chart, or else that of the first question, or else the first."""
        names = self.game.chart_names if self.game else []
        asked_about = [question.chart for question in self.questions]
        name = next((each for each in (name, *asked_about, *names) if each in names), "")
        if not name:
            return None
        described = {"labelColumns": 1, "rows": [], "pieces": [], "lines": []}
        if name in self._charts:
            described = self._charts[name].described()
        return {"name": name, "title": self._title(name), **described}

    def toml(self, file: str) -> str:
        path = self._folder / file
        if path not in self._folder.glob("*.toml") or not is_inside(self._folder, file):
            raise PlayaidError("The game has no such file.", "unknown-name")
        return read_text(path)


def _merged(questions: list[Question]) -> list[Question]:
    """One answer settles all that is asked about one cell or one line, or in the same words."""
    first_at: dict[tuple[str, ...], Question] = {}
    for question in questions:
        reading = question.reading
        about = (
            question.chart,
            question.where,
            "" if reading else f"{question.why}{question.actions}",
        )
        first = first_at.setdefault(about, question)
        if first is question or not reading or not first.reading:
            continue
        if first.weight == Weight.INFERENCE:
            first.weight = question.weight
        if question.why not in first.why:
            first.why += f" {question.why}"
        candidates = (*first.reading["candidates"], *reading["candidates"])
        if question.weight == Weight.FAULT and candidates[0] == reading["present"]:
            candidates = (reading["candidates"][0], *candidates)  # As it is, it would not pass.
        first.reading["candidates"] = list(dict.fromkeys(candidates))
        first.pieces += question.pieces
        first.actions += question.actions
    return list(first_at.values())


def _about(game: Game) -> Data:
    data = game.keys.data
    fields = [
        field_at(data, ("title",), "The game's title"),
        field_at(data, ("credit",), "Whose charts these are"),
        field_at(data, ("about",), "One line about it"),
    ]
    piece = Piece("Game", f"Title and credit: {game.title}", (), fields)
    return described_piece(piece, {"do": "describe"})
