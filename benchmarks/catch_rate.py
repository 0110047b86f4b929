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
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pandera.pandas as pa

from benchmarks.catch_rate_faults import CLASSES, Chart, Fault, FaultClass
from playaid.check.chart import Inspection, conclude, inspect_chart, open_chart
from playaid.check.findings import Finding
from playaid.check.game import game_words
from playaid.check.run import check_games
from playaid.clean.derive import derive
from playaid.core.corrections import Corrections
from playaid.core.game import Game, game_folders
from playaid.core.game_charts import GameCharts
from playaid.core.sheet import format_sheet, parse_sheet
from playaid.core.spec import Spec

SCAN, NO_SCAN, UNDECLARED = "scan", "no scan", "undeclared"
BATCH = 200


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


def trials(chart: Chart, shelf: GameCharts, mode: str, faults: Sequence[Fault]) -> Iterator[Trial]:
    spec = chart.grid.spec
    derived = derive(spec) if mode == SCAN else None
    if mode != SCAN:
        spec = without_scan(spec, declared=mode == NO_SCAN)
    words = game_words([grid.spec for grid in shelf.grids()])

    def inspected(fault: Fault) -> Inspection:
        opened = open_chart(spec, parse_sheet(format_sheet(fault.lines), spec.csv_path), derived)
        own = [opened.table.grid] if opened.table else []
        return inspect_chart(opened, GameCharts(shelf.game, *shelf.grids(), *own), words)

    waiting = iter(faults)
    while batch := list(islice(waiting, BATCH)):
        for fault, findings in zip(batch, conclude(list(map(inspected, batch))), strict=True):
            right = sum(_points_at(chart, fault, finding) for finding in findings)
            yield Trial(fault, findings, right > 0, len(findings) - right if right else 0)


def _points_at(chart: Chart, fault: Fault, finding: Finding) -> bool:
    """A changed label is known by its line, or in the header by its old or its new name."""
    row, column = (name and name.partition(" #")[0] for name in (finding.row, finding.column))
    rows = [(chart.name(line, 0)[0] or "").partition(" #")[0] or None for line in fault.rows]
    columns = [chart.name(0, index)[1] for index in fault.columns]
    if fault.rows == (0,):
        label = chart.grid.spec.legend.finder.split(fault.lines[0][fault.columns[0]])[0]
        return row is None and column in (*columns, label, label.replace("* |", " |"))
    if fault.columns == (0,):
        return column is None and finding.line == chart.grid.sheet.body[fault.rows[0] - 1].line
    return (not rows or row in rows) and (not columns or column in columns)


def plain_pandera(chart: Chart, faults: Sequence[Fault]) -> int:
    """How many faults fail the obvious schema: every cell is a result that the chart has."""
    legal = {text for line in chart.lines[1:] for text in line[chart.labels :]}
    cells = [
        (number, text)
        for number, fault in enumerate(faults)
        for line in fault.lines[1:]
        # pandas fills out a short line.
        for text in (line + [""] * len(fault.lines[0]))[chart.labels : len(fault.lines[0])]
    ]
    frame = pd.DataFrame(cells, columns=["fault", "text"]).set_index("fault")
    try:
        pa.DataFrameSchema({"text": pa.Column(str, pa.Check.isin(legal))}).validate(
            frame, lazy=True
        )
    except pa.errors.SchemaErrors as errors:
        return int(errors.failure_cases["index"].nunique())
    return 0


def measure(
    folders: Sequence[Path], kind: FaultClass, seed: int, sample: int = 0, misses: bool = False
) -> Counter[tuple[str, str]]:
    """Counts by mode: faults `tried`, `noticed`, `placed`, told in `one` finding, and `strays`."""
    counts: Counter[tuple[str, str]] = Counter()
    for shelf in (GameCharts(Game(folder)) for folder in folders):
        for chart in map(Chart, shelf.grids()):
            spec = chart.grid.spec
            chance = random.Random(f"{seed} {spec.id} {kind.title}")
            faults = [fault for fault in kind.faults(chart, chance) if fault.lines != chart.lines]
            faults = chance.sample(faults, sample) if 0 < sample < len(faults) else faults
            modes = [SCAN] * spec.has_scan
            if faults and (chart.grid.dice_axis or not kind.whole_lines):
                modes += [NO_SCAN, UNDECLARED]
                counts[NO_SCAN, "plain"] += plain_pandera(chart, faults)
            for mode in modes:
                for trial in trials(chart, shelf, mode, faults):
                    counts[mode, "tried"] += 1
                    counts[mode, "noticed"] += bool(trial.findings)
                    counts[mode, "placed"] += trial.placed
                    counts[mode, "one"] += len(trial.findings) == 1
                    counts[mode, "strays"] += trial.strays
                    told_once = len(trial.findings) == 1 or mode != SCAN
                    if misses and mode != UNDECLARED and not (trial.placed and told_once):
                        print(_describe(chart, mode, trial))
    return counts


def _describe(chart: Chart, mode: str, trial: Trial) -> str:
    fault = trial.fault
    place = chart.name(next(iter(fault.rows), 0), next(iter(fault.columns), 0))
    one_cell = len(fault.rows) == len(fault.columns) == 1
    text = repr(fault.lines[fault.rows[0]][fault.columns[0]]) if one_cell else ""
    told = [finding.message.partition("\n")[0] for finding in trial.findings]
    return f"{mode}: {chart.grid.spec.id} {place} {text}: {told or 'missed'}"


def false_alarms(folders: Sequence[Path]) -> dict[str, int]:
    """Findings on the charts as they are."""
    alarms = {SCAN: len(check_games(folders)), NO_SCAN: 0, UNDECLARED: 0}
    for shelf in (GameCharts(Game(folder)) for folder in folders):
        for chart in map(Chart, shelf.grids()):
            for mode in (NO_SCAN, UNDECLARED):
                (trial,) = trials(chart, shelf, mode, [Fault(chart.lines, (), ())])
                alarms[mode] += len(trial.findings)
    return alarms


def _share(counts: Counter[tuple[str, str]], mode: str, what: str) -> str:
    """Rounded down, so that only every fault makes 100%."""
    tried = counts[mode, "tried"]
    return f"{counts[mode, what] * 1000 // tried / 10:g}%" if tried else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tables")
    parser.add_argument("--sample", type=int, default=0, help="faults a chart and class (all)")
    parser.add_argument("--misses", action="store_true", help="print each fault that is missed")
    args = parser.parse_args()
    folders = game_folders(args.tables)
    titles = (
        *("Fault", "Tried", "Scan: caught", "Scan: one finding", "Tried with no scan"),
        *("No scan: caught", "No scan: noticed", "Undeclared: caught", "Plain pandera"),
    )
    print(f"| {' | '.join(titles)} |\n|---|{'--:|' * (len(titles) - 1)}")
    total: Counter[tuple[str, str]] = Counter()
    for kind in CLASSES:
        counts = measure(folders, kind, args.seed, args.sample, args.misses)
        total += counts
        cells = (
            *(kind.title, f"{counts[SCAN, 'tried']:,}"),
            *(_share(counts, SCAN, what) for what in ("placed", "one")),
            f"{counts[NO_SCAN, 'tried']:,}",
            *(_share(counts, NO_SCAN, what) for what in ("placed", "noticed")),
            _share(counts, UNDECLARED, "placed"),
            _share(counts, NO_SCAN, "plain"),
        )
        print(f"| {' | '.join(cells)} |", flush=True)
    print()
    for mode, count in false_alarms(folders).items():
        print(
            f"{mode}: {count} false alarms on the sound charts; {total[mode, 'strays']} findings "
            f"beside the right one in {total[mode, 'tried']:,} faults"
        )


if __name__ == "__main__":
    main()
