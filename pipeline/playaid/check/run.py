"""Check games, and give every finding in one run."""

import multiprocessing
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path

from playaid.check.blame import Blame
from playaid.check.game import GameInspection, inspect_game
from playaid.check.names import collisions_between_games
from playaid.check.pool import for_each_game
from playaid.check.report import as_record
from playaid.core.errors import PlayaidError
from playaid.core.findings import Finding
from playaid.core.game import Game
from playaid.core.message import Message
from playaid.core.selection import WHOLE_GAME, Selection

MAX_FINDINGS_A_FILE = 200


def check_game(folder: Path) -> list[Finding]:
    """Bad data never raises. A game with no error is safe to publish."""
    return check_games([folder])


def check_games(folders: Sequence[Path]) -> list[Finding]:
    return check_selection(dict.fromkeys(folders, WHOLE_GAME))


def check_selection(selection: Selection) -> list[Finding]:
    return all_findings(inspect_selection(selection).values())


def inspect_selection(
    selection: Selection, passed: Collection[Path] = ()
) -> dict[Path, GameInspection]:
    """The games in `passed` are known to have no findings, so only their names are looked at."""
    tasks = [(folder, charts) for folder, charts in selection.items() if folder not in passed]
    inspected = iter(for_each_game(_inspect_task, tasks))
    inspections = {}
    for folder in selection:
        if folder in passed:
            inspections[folder] = GameInspection([], Blame(folder), _battles_of(folder))
        else:
            inspections[folder] = next(inspected)
    return with_collisions(inspections)


def _inspect_task(task: tuple[Path, frozenset[str]]) -> GameInspection:
    inspection = inspect_charts(*task)
    return in_words(inspection) if multiprocessing.parent_process() else inspection


def in_words(inspection: GameInspection) -> GameInspection:
    """With its findings' details written out, since a worker cannot send every kind of them."""
    findings = [
        finding._replace(cause=str(finding.cause), advice=tuple(map(str, finding.advice)))
        for finding in inspection.findings
    ]
    return inspection._replace(findings=findings)


def inspect_charts(folder: Path, charts: frozenset[str]) -> GameInspection:
    """What bears on these charts: their own faults, their game's, and any that stop their check."""
    game = inspect_game(folder, charts)
    if not charts:
        return game
    bearing = [finding for finding in game.findings if game.blame.bears_on(finding, charts)]
    return game._replace(findings=bearing)


def with_collisions(inspections: Mapping[Path, GameInspection]) -> dict[Path, GameInspection]:
    """Add the findings of names that clash. A game that was not inspected is never the one told."""
    battles = {folder: _battles_of(folder) for folder in _other_games(inspections)}
    battles |= {folder: game.battles for folder, game in inspections.items()}
    joined = dict(inspections)
    for finding in collisions_between_games(battles):
        folder = Path(finding.file).parent
        if folder in joined:
            joined[folder] = joined[folder]._replace(findings=[*joined[folder].findings, finding])
    return joined


def _other_games(folders: Collection[Path]) -> list[Path]:
    shelves = {folder.parent for folder in folders}
    games = {file.parent for shelf in shelves for file in shelf.glob("[!.]*/game.toml")}
    return sorted(games - set(folders))


def _battles_of(folder: Path) -> tuple[str, ...]:
    try:
        return tuple(Game(folder).battles)
    except PlayaidError:
        return ()


def all_findings(inspections: Iterable[GameInspection]) -> list[Finding]:
    """Each once, in the order of their files and lines."""
    distinct = {as_record(finding): finding for game in inspections for finding in game.findings}
    return _in_order(_capped(_in_order(distinct.values())))


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.file, finding.line))


def _capped(findings: list[Finding]) -> list[Finding]:
    """A file that is wrong throughout gets a count in place of its later findings."""
    groups: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[finding.file, finding.severity].append(finding)
    kept = []
    for group in groups.values():
        kept += group[:MAX_FINDINGS_A_FILE]
        rest = group[MAX_FINDINGS_A_FILE:]
        if rest:
            cause = Message("and {count:thousands} more from here on", count=len(rest))
            kept.append(Finding("more", rest[0].place, cause, severity=rest[0].severity))
    return kept
