"""Arrange a game's charts by what a player does, so that no procedure turns the sheet over.

A side is a procedure's chart and every chart that it reads, which are kept on one page:

    +-----------------------------+
    | Fire: its steps, its table  |      If they do not fit, a chart gives up the columns that the
    | Range         | Terrain:    |      procedure does not read. It is then printed whole on a
    | Density       | one column  |      later side that has room, or else by itself.
    +-----------------------------+
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.publish.pdf.needs import WHOLE, Columns, leads_to, merged, needs_of
from playaid.publish.pdf.strip.context import Procedure

_MOST_COMPANIONS = 3  # No page holds more procedures than these and their lead.


class Copy(NamedTuple):
    """One printing of a chart."""

    grid: Grid
    columns: Columns = WHOLE  # With any, it is an extract.
    is_repeat: bool = False  # The chart, with its own steps, is elsewhere too.
    has_chances: bool = True  # No step reads that column, so it is the first to go.


Side = Sequence[Copy]
# The same copies in an order that one page holds, or None if no page does.
Fitter = Callable[[Side], Side | None]


class SideMaker:
    """For the sections of one game. Charts are known by their names."""

    def __init__(
        self,
        sections: Sequence[Sequence[Grid]],
        procedures: Callable[[Grid], Sequence[Procedure]],
        fitted: Fitter,
    ) -> None:
        self._sections = [[grid.spec.name for grid in section] for section in sections]
        self._grids = {grid.spec.name: grid for section in sections for grid in section}
        self._procedures = {name: procedures(grid) for name, grid in self._grids.items()}
        self._needs = {name: self._needs_of(name) for name in self._grids}
        self._fitted = fitted
        self._placed: set[str] = set()  # Those that some side has whole.

    def sides(self) -> list[list[Side]]:
        """For each section, its sides in order. A chart that belongs to none is one by itself."""
        made = [self._sides_of(section) for section in self._sections]
        arranged = []
        for section, sides in zip(self._sections, made, strict=True):
            own = []
            for name in section:
                if name in sides:
                    own.append(sides[name])
                elif name not in self._placed:
                    own.append([Copy(self._grids[name])])
            arranged.append(own)
        return arranged

    def _needs_of(self, name: str) -> dict[str, Columns]:
        needs = merged(need for each in self._procedures[name] for need in needs_of(each))
        return {chart: columns for chart, columns in needs.items() if chart in self._grids}

    def _sides_of(self, section: Sequence[str]) -> dict[str, Side]:
        """By the chart that leads each. The procedure that reads most has the first choice."""
        sides = {}
        for lead in sorted(section, key=lambda name: -len(self._needs[name])):
            if lead in self._placed or not self._needs[lead]:
                continue
            side = next(filter(None, map(self._fitted, self._ways(lead, section))), None)
            if side:
                sides[lead] = side
                self._placed |= {copy.grid.spec.name for copy in side if not copy.is_repeat}
        return sides

    def _ways(self, lead: str, section: Sequence[str]) -> Iterator[Side]:
        """From the most generous side to the barest."""
        companions = [name for name in section if self._goes_with(name, lead)]
        tried = []
        for owners in _ever_fewer(lead, companions[:_MOST_COMPANIONS]):
            needs = merged(need for owner in owners for need in self._needs[owner].items())
            names = [lead, *(name for name in self._grids if name in {*owners, *needs} - {lead})]
            for cut in (self._uncut, self._bare):
                side = [
                    Copy(self._grids[name]) if name in owners else cut(name, needs[name])
                    for name in names
                ]
                barer = [copy._replace(has_chances=False) for copy in side]
                for way in (side, barer):
                    if way not in tried:
                        tried.append(way)
                        yield way

    def _goes_with(self, name: str, lead: str) -> bool:
        """A procedure that is rolled first, leads into this one, or reads the same chart."""
        if name == lead or name in self._placed:
            return False
        calls = [call for procedure in self._procedures[lead] for call in leads_to(procedure)]
        called = [chart for each in self._procedures[name] for chart, _ in leads_to(each)]
        shares_a_chart = not self._needs[name].keys().isdisjoint(self._needs[lead])
        return (name, True) in calls or lead in called or shares_a_chart

    def _uncut(self, name: str, columns: Columns) -> Copy:
        """A chart that has a side, or will lead one, is repeated only as far as it is needed."""
        if name in self._placed or self._needs[name]:
            return self._extract(name, columns)
        return Copy(self._grids[name])

    def _bare(self, name: str, columns: Columns) -> Copy:
        if 0 < len(columns) < len(self._grids[name].columns.labels):
            return self._extract(name, columns)
        return self._uncut(name, columns)

    def _extract(self, name: str, columns: Columns) -> Copy:
        grid = self._grids[name]
        if len(columns) == len(grid.columns.labels):
            columns = WHOLE
        return Copy(grid, columns, is_repeat=True)


def _ever_fewer(lead: str, companions: Sequence[str]) -> Iterator[list[str]]:
    for count in reversed(range(len(companions) + 1)):
        for chosen in combinations(companions, count):
            yield [lead, *chosen]
