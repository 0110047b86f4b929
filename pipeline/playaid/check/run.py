"""Check games, and give every finding in one run."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from playaid.check.game import inspect_game
from playaid.check.names import collisions_between_games
from playaid.check.report import as_record
from playaid.core.findings import Finding
from playaid.core.message import Message

MAX_FINDINGS_A_FILE = 200


def check_game(folder: Path) -> list[Finding]:
    """Bad data never raises. A game with no error is safe to publish."""
    return check_games([folder])


def check_games(folders: Sequence[Path]) -> list[Finding]:
    findings = []
    battles = {}
    for folder in folders:
        game = inspect_game(folder)
        findings += game.findings
        battles[folder] = game.battles
    findings += collisions_between_games(battles)
    distinct = {as_record(finding): finding for finding in findings}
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
