"""Find the rules of a game that are not as its record has them."""

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from playaid.check.noting import whole_file
from playaid.check.record.changes import RuleChange, rule_changes
from playaid.check.record.file import DAMAGED, GAME, RECORD_FILE, read_record
from playaid.check.record.statements import JOINER, Statement, statements
from playaid.check.record.wording import told
from playaid.core.errors import DataError
from playaid.core.findings import Finding, Spot
from playaid.core.game import Game
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.place import Place

CHANGED = "rule-changed"
MAX_CHANGES_A_CHART = 10  # More than this is a rewrite, and `accept` lists the rest.


def record_findings(game: Game, charts: Mapping[str, Keys]) -> list[Finding]:
    """`charts` has the TOML of each chart that loads. A game with no record has no findings."""
    path = game.folder / RECORD_FILE
    if not os.path.lexists(path):
        return []
    command = accept_command(game.folder)
    try:
        record = read_record(path)
    except DataError as error:
        return [_unreadable(error, command)]

    findings: list[Finding] = []
    for name, keys in {GAME: game.keys, **charts}.items():
        findings += _capped(list(changed_rules(name, record.get(name), keys)))
    for name in record.keys() - {GAME, *game.chart_names}:
        cause = Message("{chart}: this chart has gone", chart=name)
        findings.append(whole_file(path).error(CHANGED, cause))
    advice = Message("If that is meant, run: {command}", command=command)
    return [finding.advised(advice) for finding in findings]


def changed_rules(name: str, accepted: Sequence[Statement] | None, keys: Keys) -> Iterator[Finding]:
    """One finding for each rule of one TOML file that is new, has gone, or answers otherwise."""
    if accepted is None:
        cause = Message("{chart}: this chart is new", chart=name)
        yield whole_file(keys.path).error(CHANGED, cause)
        return
    for number, change in enumerate(rule_changes(accepted, statements(keys))):
        place = _place(change, keys.path) if number < MAX_CHANGES_A_CHART else None
        yield Spot(place or Place(str(keys.path), 1)).error(CHANGED, told(name, change))


def _place(change: RuleChange, file: Path) -> Place | None:
    """A rule that has gone has no line."""
    if not change.now or not change.now.declaration:
        return None
    if not change.was:
        return change.now.declaration.place()
    return change.now.declaration.place(*change.keys[0].split(JOINER))


def _capped(findings: list[Finding]) -> list[Finding]:
    rest = findings[MAX_CHANGES_A_CHART:]
    if not rest:
        return findings
    cause = Message("{count} more of this chart's rules have changed", count=len(rest))
    return [*findings[:MAX_CHANGES_A_CHART], rest[0]._replace(cause=cause)]


def _unreadable(error: DataError, command: str) -> Finding:
    if error.code != DAMAGED:
        return Finding.from_error(error)
    return Finding.from_error(error).advised(
        "Restore it, or take either side of the merge. `playaid check` then lists what differs.",
        Message("Or, to accept the rules as they now stand, run: {command}", command=command),
    )


def accept_command(folder: Path) -> str:
    words = ["playaid", "accept", folder.name]
    if folder.parent != Path("source_tables"):
        words += ["--tables", str(folder.parent)]
    return shlex.join(words)
