"""Check one game's folder: its files, its scans and each of its charts."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from playaid.check.chart import Inspection, Opened, derive_problems, inspect_chart, open_chart
from playaid.check.findings import Finding, Spot, from_error, noting
from playaid.check.names import bad_name, same_but_for_case
from playaid.check.references import dangling, see_also
from playaid.check.suspects.characters import count_words
from playaid.clean.coverage import changed_scans, cited_lines, unaccounted_lines
from playaid.clean.derive import derive
from playaid.core.corrections import Corrections
from playaid.core.errors import DataError
from playaid.core.game import RESERVED_NAMES, Game
from playaid.core.game_charts import GameCharts
from playaid.core.place import Place
from playaid.core.sheet import read_sheet
from playaid.core.spec import Spec
from playaid.core.words import quoted


class GameInspection(NamedTuple):
    findings: list[Finding]
    charts: list[Inspection]
    battles: tuple[str, ...]


def inspect_game(folder: Path) -> GameInspection:
    findings = list(bad_name("game", folder.name, folder / "game.toml"))
    with noting(findings, folder):
        if not (folder / "game.toml").exists():
            cause = 'is missing. A game needs one, with at least format = 1 and title = "..."'
            raise DataError(folder / "game.toml", 1, cause, "missing-file")
        game = Game(folder)
        findings += _file_faults(game)
        return GameInspection(findings, _inspect_charts(game, findings), tuple(game.battles))
    return GameInspection(findings, [], ())


def _file_faults(game: Game) -> Iterator[Finding]:
    folder, charts = game.folder, game.chart_names
    for file in sorted(os.listdir(folder)):
        name, suffix = os.path.splitext(file)
        # A spreadsheet keeps a lock file, such as ~$fire.csv, beside one that is open.
        if suffix.lower() == ".csv" and name not in charts and file[0] not in ".~":
            cause = f"has no {name}.toml beside it to say what it is. `playaid import` writes one"
            if name in RESERVED_NAMES:
                cause = f"a chart cannot be called {quoted(name)}. Rename it"
            yield Spot(str(folder / file), 1).finding("missing-file", cause)
    if not charts and not any(folder.glob("*.csv")):
        yield Spot(str(folder / "game.toml"), 1).finding("empty", "this game has no charts")
    named = [(name, folder / f"{name}.toml") for name in charts]
    yield from (finding for name, file in named for finding in bad_name("chart", name, file))
    yield from same_but_for_case(named)
    yield from same_but_for_case([(battle, folder / "game.toml") for battle in game.battles])
    for section in game.keys.tables("sections", None):
        for name in section.texts("charts"):
            if name not in charts and not (folder / f"{name}.csv").exists():
                yield from_error(dangling(section, "charts", "there is no chart", name, charts))


def _inspect_charts(game: Game, findings: list[Finding]) -> list[Inspection]:
    trusted = _scans_are_trusted(game, findings)
    complete = trusted and not any(finding.code == "missing-file" for finding in findings)
    cited: set[Place] = set()
    opened: list[Opened] = []
    for name in game.chart_names:
        accounted = False
        with noting(findings, game.folder / f"{name}.toml"):
            spec = Spec(game, name)
            findings += map(from_error, see_also(spec))
            derived = None
            with noting(findings, spec.keys.path):
                if spec.has_scan and trusted:
                    derived = derive(spec)
                    findings += derive_problems(derived)
                    cited |= cited_lines(spec, derived)
                accounted = True
            if not spec.csv_path.exists():
                advice = "`playaid clean` writes it" if spec.has_scan else "Add it"
                cause = f"there is no {spec.csv_path.name} beside this file. {advice}"
                raise DataError(spec.keys.path, 1, cause, "missing-file")
            opened.append(open_chart(spec, read_sheet(spec.csv_path), derived))
        complete = complete and accounted
    if complete:  # Otherwise the lines of the chart that failed would all be reported too.
        with noting(findings, game.folder):
            findings += map(from_error, unaccounted_lines(game, cited))
    tables = [each.table for each in opened if each.table]
    shelf = GameCharts(game, *(table.grid for table in tables))
    words = game_words([table.spec for table in tables])
    return [inspect_chart(each, shelf, words) for each in opened]


def game_words(specs: list[Spec]) -> Counter[str]:
    return count_words("\n".join(_prose(spec.keys.data) for spec in specs))


def _prose(value: object) -> str:
    """The values of a TOML file. Its keys are left out, as they repeat the CSV's own text."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return "\n".join(map(_prose, value))
    return value if isinstance(value, str) else ""


def _scans_are_trusted(game: Game, findings: list[Finding]) -> bool:
    """A CSV is not compared with a scan that has changed, or without its corrections."""
    faults = list(changed_scans(game))
    try:
        entries = game.corrections.entries
    except DataError as error:
        game.corrections, entries = Corrections(), ()
        faults.append(error)
    findings += map(from_error, faults)
    for entry in entries:
        known = game.chart_names
        if entry.chart not in known and not (game.folder / f"{entry.chart}.csv").exists():
            fault = dangling(entry.keys, "chart", "there is no chart", entry.chart, known)
            findings.append(from_error(fault))
    return not faults
