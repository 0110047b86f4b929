"""Inject faults into every chart, one at a time, and count those that `playaid check` catches.

    python -m benchmarks.catch_rate [--seed N] [--tables DIR] [--sample N] [--misses]

Each fault goes through the functions that `playaid check` calls, as CSV text. It is tried against
the scans, then with the scans taken away, then with each chart's `[check]` and `span` gone too.
"""

import argparse
import copy
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pandera.pandas as pa

from benchmarks.catch_rate_faults import CLASSES, Chart, Fault, FaultClass
from playaid.check.chart import check_chart, open_chart
from playaid.check.game import game_words
from playaid.check.run import check_games
from playaid.clean.derive import derive
from playaid.core.corrections import Corrections
from playaid.core.findings import Finding
from playaid.core.game import Game, game_folders
from playaid.core.game_charts import GameCharts
from playaid.core.sheet import format_sheet, parse_sheet
from playaid.core.spec import Spec

SCAN, NO_SCAN, UNDECLARED = "scan", "no scan", "undeclared"

TITLES = (
    *("Fault", "Tried", "Scan: caught", "Scan: one finding", "Tried with no scan"),
    *("No scan: caught", "No scan: noticed", "Undeclared: caught", "Plain pandera"),
)

Counts = Counter[tuple[str, str]]  # By mode, and by what is counted.


class Trial(NamedTuple):
    fault: Fault
    findings: list[Finding]
    placed: bool  # Some finding points at the fault.
    strays: int  # Findings that point elsewhere, where another is at the fault.


def without_scan(spec: Spec, declared: bool) -> Spec:
    """The chart as if it had been typed in: no scan, and so no corrections."""
    game = copy.copy(spec.game)
    game.corrections = Corrections()
    typed = Spec(game, spec.name)
    typed.has_scan, typed.restated = False, {}
    if not declared:
        data = typed.keys.data.items()
        typed.keys.data = {key: value for key, value in data if key not in ("check", "examples")}
        typed.rows, typed.columns = typed.rows._replace(span=()), typed.columns._replace(span=())
    return typed


def trials(chart: Chart, charts: GameCharts, mode: str, faults: Sequence[Fault]) -> Iterator[Trial]:
    spec = chart.grid.spec
    derived = None
    if mode == SCAN:
        derived = derive(spec)
    else:
        spec = without_scan(spec, declared=mode == NO_SCAN)
    words = game_words(grid.spec for grid in charts.grids())

    for fault in faults:
        opened = open_chart(spec, parse_sheet(format_sheet(fault.lines), spec.csv_path), derived)
        grids = list(charts.grids())
        if opened.sound:
            grids.append(opened.sound.grid)
        findings = check_chart(opened, GameCharts(charts.game, *grids), words)
        right = sum(_points_at(chart, fault, finding) for finding in findings)
        if right:
            yield Trial(fault, findings, placed=True, strays=len(findings) - right)
        else:
            yield Trial(fault, findings, placed=False, strays=0)


def _points_at(chart: Chart, fault: Fault, finding: Finding) -> bool:
    """A changed label is known by its line, or in the header by its old or its new name."""
    row, column = _unnumbered(finding.row), _unnumbered(finding.column)
    rows = [_unnumbered(chart.name(line, 0)[0]) or None for line in fault.rows]
    columns = [chart.name(0, index)[1] for index in fault.columns]
    if fault.rows == (0,):
        label, _ = chart.grid.spec.legend.finder.split(fault.lines[0][fault.columns[0]])
        return row is None and column in (*columns, label, label.replace("* |", " |"))
    if fault.columns == (0,):
        return column is None and finding.line == chart.grid.sheet.body[fault.rows[0] - 1].line
    return (not rows or row in rows) and (not columns or column in columns)


def _unnumbered(name: str | None) -> str | None:
    """`3 PM` for `3 PM #2`."""
    return name and name.partition(" #")[0]


def plain_pandera(chart: Chart, faults: Sequence[Fault]) -> int:
    """How many faults fail the obvious schema: every cell is a result that the chart has."""
    legal = {text for line in chart.lines[1:] for text in line[chart.labels :]}
    cells = []
    for number, fault in enumerate(faults):
        width = len(fault.lines[0])
        for line in fault.lines[1:]:
            filled_out = line + [""] * width  # As pandas fills out a short line.
            cells += [(number, text) for text in filled_out[chart.labels : width]]
    frame = pd.DataFrame(cells, columns=["fault", "text"]).set_index("fault")
    schema = pa.DataFrameSchema({"text": pa.Column(str, pa.Check.isin(legal))})
    try:
        schema.validate(frame, lazy=True)
    except pa.errors.SchemaErrors as errors:
        return int(errors.failure_cases["index"].nunique())
    return 0


def _every_chart(folders: Sequence[Path]) -> Iterator[tuple[Chart, GameCharts]]:
    for folder in folders:
        charts = GameCharts(Game(folder))
        for grid in charts.grids():
            yield Chart(grid), charts


def _faults(chart: Chart, kind: FaultClass, seed: int, sample: int) -> list[Fault]:
    chance = random.Random(f"{seed} {chart.grid.spec.id} {kind.title}")
    faults = [fault for fault in kind.faults(chart, chance) if fault.lines != chart.lines]
    if 0 < sample < len(faults):
        return chance.sample(faults, sample)
    return faults


def measure(
    folders: Sequence[Path], kind: FaultClass, seed: int, sample: int = 0, misses: bool = False
) -> Counts:
    """Counts by mode: faults `tried`, `noticed`, `placed`, told in `one` finding, and `strays`."""
    counts: Counts = Counter()
    for chart, charts in _every_chart(folders):
        faults = _faults(chart, kind, seed, sample)
        modes = []
        if chart.grid.spec.has_scan:
            modes.append(SCAN)
        if faults and (chart.grid.dice_axis or not kind.whole_lines):
            modes += [NO_SCAN, UNDECLARED]
            counts[NO_SCAN, "plain"] += plain_pandera(chart, faults)
        for mode in modes:
            for trial in trials(chart, charts, mode, faults):
                _count(counts, mode, trial)
                if misses and _is_a_miss(mode, trial):
                    print(_describe(chart, mode, trial))
    return counts


def _count(counts: Counts, mode: str, trial: Trial) -> None:
    counts[mode, "tried"] += 1
    counts[mode, "noticed"] += bool(trial.findings)
    counts[mode, "placed"] += trial.placed
    counts[mode, "one"] += len(trial.findings) == 1
    counts[mode, "strays"] += trial.strays


def _is_a_miss(mode: str, trial: Trial) -> bool:
    if mode == SCAN:
        return not trial.placed or len(trial.findings) != 1
    return mode == NO_SCAN and not trial.placed


def _describe(chart: Chart, mode: str, trial: Trial) -> str:
    fault = trial.fault
    place = chart.name(next(iter(fault.rows), 0), next(iter(fault.columns), 0))
    text = ""
    if len(fault.rows) == len(fault.columns) == 1:
        text = repr(fault.lines[fault.rows[0]][fault.columns[0]])
    told = [str(finding.headline) for finding in trial.findings]
    return f"{mode}: {chart.grid.spec.id} {place} {text}: {told or 'missed'}"


def false_alarms(folders: Sequence[Path]) -> dict[str, int]:
    """Findings on the charts as they are."""
    alarms = {SCAN: len(check_games(folders)), NO_SCAN: 0, UNDECLARED: 0}
    for chart, charts in _every_chart(folders):
        for mode in (NO_SCAN, UNDECLARED):
            (trial,) = trials(chart, charts, mode, [Fault(chart.lines, (), ())])
            alarms[mode] += len(trial.findings)
    return alarms


def _share(counts: Counts, mode: str, what: str) -> str:
    """Rounded down, so that only every fault makes 100%."""
    tried = counts[mode, "tried"]
    return f"{counts[mode, what] * 1000 // tried / 10:g}%" if tried else "-"


def _table_row(kind: FaultClass, counts: Counts) -> list[str]:
    return [
        kind.title,
        f"{counts[SCAN, 'tried']:,}",
        _share(counts, SCAN, "placed"),
        _share(counts, SCAN, "one"),
        f"{counts[NO_SCAN, 'tried']:,}",
        _share(counts, NO_SCAN, "placed"),
        _share(counts, NO_SCAN, "noticed"),
        _share(counts, UNDECLARED, "placed"),
        _share(counts, NO_SCAN, "plain"),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables")
    parser.add_argument("--sample", type=int, default=0, help="faults a chart and class (all)")
    parser.add_argument("--misses", action="store_true", help="print each fault that is missed")
    args = parser.parse_args()
    folders = game_folders(args.tables)
    print(f"| {' | '.join(TITLES)} |\n|---|{'--:|' * (len(TITLES) - 1)}")
    total: Counts = Counter()
    for kind in CLASSES:
        counts = measure(folders, kind, args.seed, args.sample, args.misses)
        total += counts
        print(f"| {' | '.join(_table_row(kind, counts))} |", flush=True)
    print()
    for mode, count in false_alarms(folders).items():
        print(
            f"{mode}: {count} false alarms on the sound charts; {total[mode, 'strays']} findings "
            f"beside the right one in {total[mode, 'tried']:,} faults"
        )


if __name__ == "__main__":
    main()
