"""Write the derived CSVs, without ever losing an editor's work."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from playaid.clean.coverage import changed_scans
from playaid.clean.derive import Derived, derive
from playaid.core.errors import DataError
from playaid.core.files import write_whole
from playaid.core.game import Game
from playaid.core.sheet import format_sheet, read_sheet
from playaid.core.spec import Spec


class Outcome(NamedTuple):
    written: list[Path]
    unchanged: list[Path]
    problems: list[DataError]


def clean_games(folders: list[Path], *, force: bool = False) -> Outcome:
    outcome = Outcome([], [], [])
    for folder in folders:
        try:
            game = Game(folder)
            changed = list(changed_scans(game))
            outcome.problems.extend(changed)
            names = game.chart_names if game.corrections and not changed else []
        except DataError as error:
            outcome.problems.append(error)
            continue
        for name in names:
            try:
                outcome.problems.extend(_clean_chart(Spec(game, name), force, outcome))
            except DataError as error:
                outcome.problems.append(error)
    return outcome


def _clean_chart(spec: Spec, force: bool, outcome: Outcome) -> Iterator[DataError]:
    if not spec.has_scan:
        return
    derived, path = derive(spec), spec.csv_path
    if derived.problems:
        yield from derived.problems
        return
    wanted = derived.csv()
    if path.exists():
        present = _cells(path)
        if format_sheet(present) == wanted and (not force or path.read_bytes() == wanted.encode()):
            outcome.unchanged.append(path)
            return
        if not force and not _only_awaits_corrections(present, spec):
            cause = (
                "differs from its scans and corrections, so it was left alone. "
                "`playaid check` shows where; `playaid clean --force` overwrites it"
            )
            yield DataError(path, 1, cause, "edited")
            return
    write_whole(path, wanted)
    outcome.written.append(path)


def _cells(path: Path) -> list[list[str]]:
    try:
        sheet = read_sheet(path)
    except DataError:
        return []
    return [list(row.cells) for row in (sheet.header, *sheet.body)]


def _only_awaits_corrections(present: list[list[str]], spec: Spec) -> bool:
    """Whether each cell is as the scan gives it, before some correction or after: no edit."""
    entries = spec.game.corrections.of(spec.name)
    unmended = tuple(entry for entry in entries if not entry.line)
    all_but_one = [entries[:i] + entries[i + 1 :] for i, e in enumerate(entries) if e.line]
    states: list[Derived] = []
    for some in (entries, unmended, *all_but_one):
        with suppress(DataError):
            states.append(derive(spec, some))
    states = [each for each in states if list(map(len, each.rows)) == list(map(len, present))]
    return bool(states) and all(
        any(
            text in (each.rows[line][index].text, each.scanned.get((line, index)))
            for each in states
        )
        for line, row in enumerate(present)
        for index, text in enumerate(row)
    )
