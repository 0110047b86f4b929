"""Every change that the page may ask for, by the name that it sends as `do`."""

from collections.abc import Callable
from pathlib import Path

from playaid.check.record.accept import accept
from playaid.clean.coverage import changed_scans
from playaid.clean.write import clean_games
from playaid.core.errors import PlayaidError
from playaid.core.place import Place
from playaid.core.spec import Spec
from playaid.review.edit import game, rules, shape
from playaid.review.edit.cells import confirm_inference, set_text
from playaid.review.edit.chart import ChartEdit
from playaid.review.edit.entries import CORRECTIONS, CorrectionsFile, WrittenEntry
from playaid.review.edit.finish import finish
from playaid.review.edit.lines import CorrectedLine
from playaid.review.edit.terrain import read_terrain_again
from playaid.review.request import MALFORMED, Request
from playaid.review.saving import WorkingCopy
from playaid.review.tables import Position, texts_of
from playaid.sources.scan import read_scan

MAX_FILE_TEXT = 500_000  # Characters of a TOML file that is edited whole.
ABOUT_THE_GAME = ("title", "credit", "about")


def make_change(copy: WorkingCopy, original: Path, request: Request) -> str | None:
    """Gives the chart that the page should turn to, if that is another."""
    name = request.text("do")
    turn_to = None
    if name in _OF_A_CHART:
        _refuse_changed_scan(copy)
        edit = ChartEdit(copy, _chart(copy, request))
        doubt = _entry(edit.corrections, request) if "settles" in request else None
        _OF_A_CHART[name](edit, request)
        if doubt and doubt.is_doubt:
            edit.corrections.remove(doubt)
        finish(edit)
        if edit.before and texts_of(edit.before.rows) != texts_of(edit.table().rows):
            read_terrain_again(copy, original, edit.name)
    elif name in _OF_THE_GAME:
        turn_to = _OF_THE_GAME[name](copy, request)
    else:
        raise PlayaidError("There is no such change.", MALFORMED)
    game.record_changes(copy, original)
    return turn_to


def _refuse_changed_scan(copy: WorkingCopy) -> None:
    """A CSV must not be derived from it. A picture that has changed does no such harm."""
    for fault in changed_scans(copy.game()):
        if Path(fault.file).name != "game.toml":
            raise fault


def _chart(copy: WorkingCopy, request: Request) -> str:
    if request.text("chart") not in copy.game().chart_names:
        raise PlayaidError("The game has no such chart.", MALFORMED)
    return request.text("chart")


def _entry(corrections: CorrectionsFile, request: Request) -> WrittenEntry:
    return corrections.numbered(request.position("settles", corrections.count_as_read))


def _position(edit: ChartEdit, request: Request) -> Position:
    rows = edit.table().rows
    return Position(request.position("row", len(rows)), request.position("column", len(rows[0])))


def _place(copy: WorkingCopy, request: Request, key: str = "line") -> Place:
    file = request.text("file")
    if file not in copy.game().checksums:
        raise PlayaidError("The game has no such scan.", MALFORMED)
    if not 1 <= request.whole(key) <= read_scan(copy.game(), file).count("\n") + 1:
        raise PlayaidError("The scan has no such line.", MALFORMED)
    return Place(file, request.whole(key))


def _label(request: Request) -> str:
    if label := " ".join(request.text("text").split()):
        return label
    raise PlayaidError("Type its label first.")


def _rewrite_line(edit: ChartEdit, request: Request) -> None:
    if not edit.spec.has_scan:
        raise PlayaidError("This chart was typed in, and has no scan.", MALFORMED)
    CorrectedLine(edit, _place(edit.copy, request)).rewrite(request.text("text"))


def _confirm_entry(edit: ChartEdit, request: Request) -> None:
    """A doubt goes, as it does with any change that `settles` it. An inference becomes certain."""
    entry = _entry(edit.corrections, request)
    if entry.kind == "inference":
        confirm_inference(edit, entry)


def _reject_entry(edit: ChartEdit, request: Request) -> None:
    entry = _entry(edit.corrections, request)
    line = None
    if entry.read().line and edit.spec.has_scan and "now" in entry.values:
        line = CorrectedLine(edit, Place(edit.file_of(entry), entry.read().line))
    edit.corrections.remove(entry)
    if line:
        line.requote()


def _restore_csv(edit: ChartEdit, request: Request) -> None:
    edit.overwrites_csv = True


_OF_A_CHART: dict[str, Callable[[ChartEdit, Request], None]] = {
    "text": lambda edit, request: set_text(edit, _position(edit, request), request.text("text")),
    "line": _rewrite_line,
    "confirm-entry": _confirm_entry,
    "reject-entry": _reject_entry,
    "restore-csv": _restore_csv,
    "piece": rules.write_piece,
    "remove-piece": rules.remove_piece,
    "keep-mark": rules.keep_unused_mark,
    "confirm-assumed": rules.confirm_assumed,
    "remove-row": lambda edit, request: shape.remove_row(edit, _position(edit, request).row),
    "remove-column": lambda edit, request: shape.remove_column(
        edit, _position(edit, request).column
    ),
    "add-row": lambda edit, request: shape.add_row(
        edit, _position(edit, request).row, _label(request)
    ),
    "add-column": lambda edit, request: shape.add_column(
        edit, _position(edit, request).column, _label(request)
    ),
}


def _remove_entry(copy: WorkingCopy, request: Request) -> None:
    """One that no longer fits, and whose chart may have gone or may not load."""
    corrections = CorrectionsFile.of_game(copy.game())
    corrections.remove(_entry(corrections, request))
    copy.write(CORRECTIONS, corrections.text())


def _set_aside(copy: WorkingCopy, request: Request) -> None:
    first, last = _place(copy, request), _place(copy, request, "last")
    lines = range(first.line, last.line + 1)
    game.set_lines_aside(copy, {Place(first.file, line) for line in lines})


def _describe_game(copy: WorkingCopy, request: Request) -> None:
    given = request.part("answers")
    answers = {key: " ".join(given.text(key).split()) for key in ABOUT_THE_GAME if key in given}
    game.describe_game(copy, answers)


def _accept_rules(copy: WorkingCopy, request: Request) -> None:
    accept(copy.game(), [_chart(copy, request)] if "chart" in request else [])


def _rewrite_file(copy: WorkingCopy, request: Request) -> None:
    """For what no form covers. The file must load, and the CSVs follow it."""
    file = request.text("file")
    if file not in {path.name for path in copy.folder.glob("*.toml")}:
        raise PlayaidError("The game has no such file.", MALFORMED)
    copy.write(file, request.text("text", MAX_FILE_TEXT))
    if file == CORRECTIONS:
        _ = copy.game().corrections
    elif file.removesuffix(".toml") in copy.game().chart_names:
        Spec(copy.game(), file.removesuffix(".toml"))
    clean_games({copy.folder: frozenset()})


def _read_box(copy: WorkingCopy, request: Request) -> str:
    # Imported late, so that a review does not wait for the readers of pictures.
    from playaid.review.edit.boxing import read_box

    return read_box(copy, request)


_OF_THE_GAME: dict[str, Callable[[WorkingCopy, Request], str | None]] = {
    "drop": lambda copy, request: game.drop_chart(copy, _chart(copy, request)),
    "restore": lambda copy, request: game.restore_chart(copy, request.text("chart")),
    "box": _read_box,
    "remove-entry": _remove_entry,
    "set-aside": _set_aside,
    "describe": _describe_game,
    "accept": _accept_rules,
    "file": _rewrite_file,
}
