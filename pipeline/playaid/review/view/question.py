"""One thing that the editor is asked, with the ways to settle it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from playaid.core.place import Place
from playaid.review.tables import Position
from playaid.review.view.chart import ChartView
from playaid.review.view.source import Data


class Weight(IntEnum):
    """Questions come in this order."""

    LAYOUT = 0  # Its answer may do away with others.
    DOUBT = 1
    FAULT = 2  # `check` fails on it.
    INFERENCE = 3
    MEANING = 4
    ASSUMPTION = 5


@dataclass
class Question:
    weight: Weight
    chart: str  # Empty, if it is about the game.
    where: str
    why: str
    at: Position | None = None
    spots: list[Data] = field(default_factory=list)
    # A text to accept or correct: the change that takes it, and its candidates, the best first.
    reading: Data | None = None
    pieces: list[Data] = field(default_factory=list)  # Forms that would settle it.
    actions: list[Data] = field(default_factory=list)  # Buttons that would.
    file: str = ""  # A TOML file to open whole, where nothing else is offered.

    def offer(self, label: str, do: str, **more: Any) -> None:
        change = {"do": do, "chart": self.chart or None, **more}
        self.actions.append({"label": label, "change": change})

    def ask_text(self, chart: ChartView, at: Position, candidates: Iterable[str]) -> None:
        """The text that it has comes last, unless it is among the candidates."""
        self.at = at
        self.where = chart.name_at(at)
        self.spots = chart.spots_at(at)
        self.reading = {
            "change": {"do": "text", "chart": chart.name, "row": at.row, "column": at.column},
            "present": chart.text_at(at),
            "candidates": list(dict.fromkeys((*candidates, chart.text_at(at)))),
            "isLine": False,
            "isTabbed": False,
        }

    def ask_line(self, chart: ChartView, place: Place, candidates: Iterable[str] = ()) -> None:
        line = chart.line(place)
        self.where = f"line {place.line} of {place.file}"
        self.spots = [line]
        self.reading = {
            "change": {"do": "line", "chart": chart.name, "file": place.file, "line": place.line},
            "present": line["text"],
            "candidates": list(dict.fromkeys((*candidates, line["text"]))),
            "isLine": True,
            "isTabbed": line["isTabbed"],
        }

    def described(self) -> Data:
        return vars(self) | {
            "weight": self.weight.name.lower(),
            # The same after any other change, so that the page can keep its place.
            "key": "\n".join((self.chart, str(self.at or self.where), self.why)),
        }
