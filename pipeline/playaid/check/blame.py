"""Say which charts each of a game's findings bears on, so that the others can go ahead.

fire.csv:5           fire, whose file it is
corrections.toml:9   fire, if it was found while fire was read
ocr/scan.txt:40      the charts on either side of a line that nothing cites
game.toml:2          every chart: none can be vouched for
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from playaid.core.findings import ERROR, Finding
from playaid.core.place import Place
from playaid.core.selection import chart_of_file


class Blame:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._charts: dict[tuple[str, Place], frozenset[str]] = {}
        # For each chart, those whose faults stopped its procedure from being checked.
        self.stopped_by: dict[str, set[str]] = defaultdict(set)

    def charts_of(self, finding: Finding) -> frozenset[str] | None:
        """None if it bears on the whole game, and no names if it can make no chart wrong."""
        path = Path(finding.file)
        if path.parent == self._folder and chart_of_file(path):
            return frozenset([chart_of_file(path)])
        return self._charts.get((finding.code, finding.place))

    def bears_on(self, finding: Finding, charts: Collection[str]) -> bool:
        blamed = self.charts_of(finding)
        if blamed is None:
            return True
        needed = set(charts).union(*(self.stopped_by.get(chart, ()) for chart in charts))
        return not blamed.isdisjoint(needed)

    def on_no_chart(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self._charts[finding.code, finding.place] = frozenset()

    def found_in_reading(self, chart: str, findings: Iterable[Finding]) -> None:
        """Several charts may be read from one faulty line."""
        for finding in findings:
            key = finding.code, finding.place
            self._charts[key] = self._charts.get(key, frozenset()) | {chart}

    def found_in_checking(self, chart: str, findings: Iterable[Finding]) -> None:
        """A procedure opens other charts, and so meets faults that are already theirs."""
        for finding in findings:
            blamed = self.charts_of(finding)
            if blamed is None:
                self.found_in_reading(chart, [finding])
            elif chart not in blamed and finding.severity == ERROR:
                self.stopped_by[chart] |= blamed

    def on_charts_beside(self, finding: Finding, citations: Mapping[str, set[Place]]) -> None:
        """A line of a scan that nothing cites may be a lost row or note of a chart next to it."""
        citing: dict[int, set[str]] = defaultdict(set)
        for chart, places in citations.items():
            for place in places:
                if self._folder / place.file == Path(finding.file):
                    citing[place.line].add(chart)
        above = max((line for line in citing if line < finding.line), default=0)
        below = min((line for line in citing if line >= finding.line), default=0)
        self._charts[finding.code, finding.place] = frozenset(citing[above] | citing[below])
