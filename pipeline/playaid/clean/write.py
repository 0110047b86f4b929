"""Write the derived CSVs, without ever losing an editor's work."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from playaid.clean.coverage import changed_scans
from playaid.clean.derive import Derived, derive
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.files import write_whole
from playaid.core.game import Game
from playaid.core.selection import Selection
from playaid.core.sheet import format_sheet, read_sheet
from playaid.core.spec import Spec

_EDITED = (
    "differs from its scans and corrections, so it was left alone. "
    "`playaid check` shows where; `playaid clean --force` overwrites it"
)


class Cleaned(NamedTuple):
    written: list[Path]
    unchanged: list[Path]
    problems: list[DataError]


def clean_games(selection: Selection, *, force: bool = False) -> Cleaned:
    """A fault in one game or chart does not stop the others."""
    cleaned = Cleaned([], [], [])
    for folder, charts in selection.items():
        try:
            _clean_game(Game(folder), charts, force, cleaned)
        except DataError as error:
            cleaned.problems.append(error)
    return cleaned


def _clean_game(game: Game, charts: frozenset[str], force: bool, cleaned: Cleaned) -> None:
    changed = list(changed_scans(game))
    cleaned.problems.extend(changed)
    corrections = game.corrections  # Read here, so that a fault in them is reported only once.
    if changed:
        return
    for name in game.chart_names:
        if charts and name not in charts:
            continue
        try:
            spec = Spec(game, name)
            if spec.has_scan:
                _clean_chart(spec, derive(spec, corrections.of(name)), force, cleaned)
        except DataError as error:
            cleaned.problems.append(error)


def _clean_chart(spec: Spec, derived: Derived, force: bool, cleaned: Cleaned) -> None:
    if derived.problems:
        cleaned.problems.extend(derived.problems)
        return
    path, wanted = spec.csv_path, derived.csv()
    if path.exists():
        present = _texts(path)
        # Without `force`, the same cells will do, however a spreadsheet has saved them.
        is_saved_alike = not force or path.read_bytes() == wanted.encode()
        if format_sheet(present) == wanted and is_saved_alike:
            cleaned.unchanged.append(path)
            return
        if not force and not _only_awaits_corrections(present, spec):
            raise DataError(path, 1, _EDITED, "edited")
    write_whole(path, wanted)
    cleaned.written.append(path)


def _texts(path: Path) -> list[list[str]]:
    try:
        sheet = read_sheet(path)
    except DataError:
        return []
    return [list(row.cells) for row in (sheet.header, *sheet.body)]


def _only_awaits_corrections(present: list[list[str]], spec: Spec) -> bool:
    """Whether each cell is as the scan gives it, before some correction or after: no edit."""
    widths = [len(row) for row in present]
    states = [state for state in _states(spec) if [len(row) for row in state.rows] == widths]
    for line, row in enumerate(present):
        for position, text in enumerate(row):
            if not any(_has_had(state, line, position, text) for state in states):
                return False
    return bool(states)


def _has_had(state: Derived, line: int, position: int, text: str) -> bool:
    return text in (state.rows[line][position].text, state.scanned.get((line, position)))


def _states(spec: Spec) -> Iterator[Derived]:
    """The chart with all the corrections of its lines, with none, and with all but each one."""
    entries = spec.game.corrections.of(spec.name)
    choices: list[tuple[Entry, ...]] = [entries]
    choices.append(tuple(entry for entry in entries if not entry.line))
    for index, entry in enumerate(entries):
        if entry.line:
            choices.append(entries[:index] + entries[index + 1 :])
    for chosen in choices:
        try:
            yield derive(spec, chosen)
        except DataError:
            continue  # Without that correction, the lines make no table.
