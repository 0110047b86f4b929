"""Changes to a game as a whole: drop a chart or bring it back, and keep the record in step."""

import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

import tomlkit

from playaid.check.record.compare import changed_rules
from playaid.check.record.file import GAME, RECORD_FILE, AcceptedRules, format_record, read_record
from playaid.check.record.statements import statements
from playaid.core.corrections import read_corrections
from playaid.core.errors import DataError, PlayaidError
from playaid.core.game import Game
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.place import Place
from playaid.core.spec import Spec
from playaid.review.edit.comments import with_comments_kept
from playaid.review.edit.entries import CORRECTIONS, CorrectionsFile
from playaid.review.edit.finish import set_aside, used_by_no_other
from playaid.review.pieces.paths import put
from playaid.review.saving import DROPPED, WorkingCopy
from playaid.review.tables import lines_of_chart


def dropped_charts(folder: Path) -> dict[str, str]:
    """Each folder under `dropped/`, with the name of the chart in it."""
    files = sorted(folder.glob(f"{DROPPED}/*/*.toml"))
    return {file.parent.name: file.stem for file in files if file.name != CORRECTIONS}


def drop_chart(copy: WorkingCopy, name: str) -> None:
    """Its files and its entries wait in `dropped/NAME`, and its lines are set aside."""
    game = copy.game()
    numbered = chain([name], (f"{name}-{number}" for number in count(2)))
    kept = next(each for each in numbered if not (copy.folder / DROPPED / each).exists())
    corrections = CorrectionsFile.of_game(game)
    own = corrections.of(name)
    for entry in own:
        corrections.remove(entry)
    with suppress(DataError):  # If it does not load, `check` lists its lines as uncited.
        spec = Spec(game, name)
        set_aside(corrections, used_by_no_other(spec, lines_of_chart(spec)), _why_set_aside(kept))
    copy.write(CORRECTIONS, corrections.text())

    (copy.folder / DROPPED / kept).mkdir(parents=True)
    for file in (f"{name}.toml", f"{name}.csv"):
        if (copy.folder / file).exists():
            (copy.folder / file).rename(copy.folder / DROPPED / kept / file)
    if own:
        copy.write(f"{DROPPED}/{kept}/{CORRECTIONS}", "".join(entry.text for entry in own))
    _unlist(copy, name)


def _why_set_aside(name: str) -> str:
    return f"The import read these as a chart, {name}, which was dropped in review."


def _unlist(copy: WorkingCopy, name: str) -> None:
    before = copy.read("game.toml")
    document = tomlkit.parse(before)
    for number, section in reversed(list(enumerate(document.get("sections", [])))):
        if section.get("charts") in (name, [name]):
            put(document, ("sections", number), None)
        elif isinstance(section.get("charts"), list) and name in section["charts"]:
            section["charts"].remove(name)
    copy.write("game.toml", with_comments_kept(before, tomlkit.dumps(document)))


def restore_chart(copy: WorkingCopy, dropped: str) -> str:
    """Gives the chart's name."""
    name = dropped_charts(copy.folder).get(dropped)
    if name is None:
        raise PlayaidError("No such chart has been dropped.")
    if name in copy.game().chart_names:
        raise PlayaidError(Message("Drop the chart that is now called {name} first.", name=name))
    corrections = CorrectionsFile.of_game(copy.game())
    for entry in list(corrections.entries):
        if entry.kind == "set_aside" and entry.values["reason"] == _why_set_aside(dropped):
            corrections.remove(entry)
    kept = copy.folder / DROPPED / dropped
    if (kept / CORRECTIONS).exists():
        read_corrections(kept / CORRECTIONS)
    for entry in CorrectionsFile(copy.read(f"{DROPPED}/{dropped}/{CORRECTIONS}")).entries:
        corrections.add(entry)
    copy.write(CORRECTIONS, corrections.text())
    for file in (f"{name}.toml", f"{name}.csv"):
        if (kept / file).exists():
            (kept / file).rename(copy.folder / file)
    shutil.rmtree(kept)
    list_last(copy, [name])
    return name


def list_last(copy: WorkingCopy, names: Collection[str]) -> None:
    """In a game whose charts are all in one section, so that these do not start another."""
    document = tomlkit.parse(copy.read("game.toml"))
    sections = document.get("sections", [])
    if len(sections) == 1 and isinstance(sections[0].get("charts"), list):
        sections[0]["charts"].extend(name for name in names if name not in sections[0]["charts"])
        copy.write("game.toml", tomlkit.dumps(document))


def set_lines_aside(copy: WorkingCopy, places: set[Place]) -> None:
    corrections = CorrectionsFile.of_game(copy.game())
    set_aside(corrections, places, "No part of any chart, as the review found.")
    copy.write(CORRECTIONS, corrections.text())


def describe_game(copy: WorkingCopy, answers: Mapping[str, str]) -> None:
    before = copy.read("game.toml")
    document = tomlkit.parse(before)
    for key, answer in answers.items():
        put(document, (key,), answer or None)
    copy.write("game.toml", with_comments_kept(before, tomlkit.dumps(document)))
    copy.game()


def record_changes(copy: WorkingCopy, original: Path) -> None:
    """Accept each file that has just changed, unless an earlier change to it still waits."""
    try:
        record = read_record(copy.folder / RECORD_FILE)
    except DataError:
        return  # The game keeps none, or `check` says that it is damaged.
    before = dict(record)
    for file, change in copy.changes().items():
        name = file.removesuffix(".toml")
        if name == file or "/" in name or file == CORRECTIONS:
            continue
        if change.now is None:
            record.pop(name, None)
        elif change.was is None or _is_accepted(name, before, original):
            record[name] = statements(_keys(copy.folder, name))
    if format_record(record) != format_record(before):
        copy.write(RECORD_FILE, format_record(record))


def _is_accepted(name: str, record: AcceptedRules, folder: Path) -> bool:
    try:
        return not any(changed_rules(name, record.get(name), _keys(folder, name)))
    except DataError:
        return False


def _keys(folder: Path, name: str) -> Keys:
    game = Game(folder)
    return game.keys if name == GAME else Spec(game, name).keys
