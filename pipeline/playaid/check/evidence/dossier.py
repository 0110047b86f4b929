"""Gather what one chart declares, and all that the game says of each declaration."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from playaid.check.outline import FREE_TABLES, Declaration, outline
from playaid.clean.derive import chart_scan_file
from playaid.core.errors import DataError
from playaid.core.findings import Finding, Spot
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.message import Message, Words
from playaid.core.plan.inputs import Input
from playaid.core.plan.steps import Plan
from playaid.sources.scan import PROSE, read_scan

CONTRADICTED = "contradicted"

_OWN_WORDS = {
    "label": "its label",
    "title": "its title",
    "text": "its text",
    "means": "its meaning",
    "flag": "its flag",
}
_OWN_NAMES = {"legend": "its code", "labels": "its label"}


class Testimony(NamedTuple):
    source: Words  # Such as "its label", or "ocr/card.txt:12".
    text: str


class Dossier:
    def __init__(self, grid: Grid, charts: GameCharts) -> None:
        self.grid = grid
        self.spec = grid.spec
        self.charts = charts
        self.declarations = declarations_of(grid)

    def of_kind(self, *kinds: str) -> list[Declaration]:
        return [each for each in self.declarations if each.kind in kinds]

    def having(self, key: str) -> list[Declaration]:
        return [each for each in self.declarations if key in each.data]

    def beside(self, declaration: Declaration) -> list[Declaration]:
        """The other members of its table or list."""
        members = self.of_kind(declaration.kind)
        same_parent = [each for each in members if each.trail[:-1] == declaration.trail[:-1]]
        return [each for each in same_parent if each is not declaration]

    def own_words(self, declaration: Declaration) -> Iterator[Testimony]:
        if declaration.kind in _OWN_NAMES:
            yield Testimony(_OWN_NAMES[declaration.kind], declaration.name)
        for key, source in _OWN_WORDS.items():
            if key in declaration.data:
                yield Testimony(source, str(declaration.data[key]))

    def testimony(self, declaration: Declaration) -> Iterator[Testimony]:
        """Its own words, and then the lines that it cites, taken together."""
        yield from self.own_words(declaration)
        if cited := self.citation(declaration):
            yield cited

    def own_row(self, declaration: Declaration) -> Iterator[Testimony]:
        """For a row's label: each cell of that row that is prose."""
        if declaration.trail[:2] != ("rows", "labels"):
            return
        grid = self.grid
        for label, (line, *_) in zip(grid.rows.labels, grid.lines, strict=True):
            cells = line.cells[self.spec.label_columns :]
            for column, text in zip(grid.columns.labels, cells, strict=True):
                if label.path[-1] == declaration.name and column.spec.cells == "text":
                    yield Testimony("its row", text)

    def citation(self, declaration: Declaration) -> Testimony | None:
        """None unless every cited line can be read, since the answer may be in one that cannot."""
        span = str(declaration.data.get("lines", ""))
        texts = list(self.cited_lines(declaration).values())
        if not texts or None in texts:
            return None
        source = Message("{file}:{span}", file=chart_scan_file(self.spec), span=span)
        return Testimony(source, "\n".join(filter(None, texts)))

    def cited_lines(self, declaration: Declaration) -> dict[int, str | None]:
        numbers = self.spec.keys.line_span(str(declaration.data.get("lines", "")), None)
        return {number: self._line(number) for number in numbers}

    def around_the_table(self) -> Iterator[Testimony]:
        """The lines that the chart's first scan `cites`: its title, and what is printed by it."""
        for scan in self.spec.keys.tables("scan", None)[:1]:
            for number in scan.lines("cites"):
                if text := self._line(number):
                    file = chart_scan_file(self.spec)
                    yield Testimony(Message("{file}:{line}", file=file, line=number), text)

    def notes(self) -> Iterator[Testimony]:
        for note in self.spec.notes:
            yield Testimony("a note", note.text)

    def _line(self, number: int) -> str | None:
        """None for prose that the scan leaves out, and for a line that is known to be misread."""
        if number > len(self._scan_lines) or any(each.line == number for each in self.grid.entries):
            return None
        text = self._scan_lines[number - 1]
        return None if PROSE in text else text

    @cached_property
    def _scan_lines(self) -> list[str]:
        if not self.spec.has_scan:
            return []
        return read_scan(self.spec.game, chart_scan_file(self.spec)).split("\n")

    def plan(self, declaration: Declaration) -> Plan | None:
        """The plan of the procedure that a declaration is a part of."""
        for plan in self.charts.plans(self.spec.name):
            own_table = ("procedures", plan.name) if plan.name else ("procedure",)
            if declaration.trail[: len(own_table)] == own_table:
                return plan
        return None

    def inputs(self, declaration: Declaration) -> Mapping[str, Input]:
        plan = self.plan(declaration)
        return plan.inputs if plan else {}

    @cached_property
    def elsewhere(self) -> list[Declaration]:
        """The declarations of the game's other charts."""
        others = [grid for grid in self.neighbours if grid.spec.name != self.spec.name]
        return [declaration for grid in others for declaration in declarations_of(grid)]

    @cached_property
    def neighbours(self) -> list[Grid]:
        """Every chart of the game that loads, and this one too."""
        grids = []
        for name in self.spec.game.chart_names:
            with suppress(DataError):  # That chart has its own finding.
                grids.append(self.charts.grid(name))
        return grids


# Each chart is asked for by every chart of its game, however many those are.
_outlined: WeakKeyDictionary[Grid, list[Declaration]] = WeakKeyDictionary()


def declarations_of(grid: Grid) -> list[Declaration]:
    if grid not in _outlined:
        _outlined[grid] = _declarations(grid)
    return _outlined[grid]


def _declarations(grid: Grid) -> list[Declaration]:
    """A procedure never reads the keys of another kind, so those may hold anything at all."""
    declarations = []
    for each in outline(grid.spec.keys):
        misshapen = [key for key in FREE_TABLES if not isinstance(each.data.get(key), dict)]
        data = {key: value for key, value in each.data.items() if key not in misshapen}
        declarations.append(each._replace(data=data))
    return declarations


def listed(value: object) -> list[object]:
    """TOML lets one value stand for a list of one."""
    return value if isinstance(value, list) else [value]


def contradiction(
    declaration: Declaration, keys: tuple[str, ...], claim: Words, witness: Testimony
) -> Finding:
    """`claim` is what the TOML has under `keys`, such as "the amount is +1"."""
    template = "{claim}, but {source} says {text:quoted}"
    text = " ".join(witness.text.split())
    cause = Message(template, claim=claim, source=witness.source, text=text)
    advice = "Look at the printed chart, and mend whichever is wrong."
    return Spot(declaration.place(*keys)).warning(CONTRADICTED, cause, advice)
