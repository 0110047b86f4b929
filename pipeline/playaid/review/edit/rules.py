"""Confirm, change, add or remove a piece of a chart's TOML. Any of these settles its assumption."""

from collections.abc import Collection

from playaid.core.assumed import ASSUMED, rule_at
from playaid.core.errors import DataError, PlayaidError
from playaid.core.findings import ERROR, Finding
from playaid.core.spans import spans
from playaid.review.edit.chart import ChartEdit
from playaid.review.pieces.layout import LAYOUT
from playaid.review.pieces.listing import covered_by, pieces_of
from playaid.review.pieces.paths import append, put
from playaid.review.pieces.piece import Piece
from playaid.review.pieces.procedure import remove_with_dependants
from playaid.review.pieces.wording import remove_code, unexplained
from playaid.review.request import MALFORMED, Request


def write_piece(edit: ChartEdit, request: Request) -> None:
    piece = _piece(edit, request)
    given = request.part("answers")
    answers = {field.name: field.value for field in piece.fields}
    for name in answers:
        if name in given and given.text(name) != answers[name]:
            answers[name] = " ".join(given.text(name).split())
    piece.write(edit.document, answers)
    edit.moves_cells = piece.group == LAYOUT
    _settle(edit, piece)
    _write_if_sound(edit)


def remove_piece(edit: ChartEdit, request: Request) -> None:
    piece = _piece(edit, request)
    if not piece.is_removable:
        raise PlayaidError("A chart cannot do without that.", MALFORMED)
    if piece.path[0] == "legend":
        remove_code(edit.document, str(piece.path[1]))
    else:
        remove_with_dependants(edit.document, piece.path)
    if piece.key not in edit.spec.assumed:  # Otherwise that goes only once all of its rule has.
        _settle(edit, piece)
    _write_if_sound(edit)


def confirm_assumed(edit: ChartEdit, request: Request) -> None:
    """One assumption, or else all that the chart has."""
    keys = [request.text("key")] if "key" in request else list(edit.spec.assumed)
    forget_assumptions(edit, keys)
    edit.write_toml()


def keep_unused_mark(edit: ChartEdit, request: Request) -> None:
    """The printed chart explains a mark that it never uses."""
    unused = edit.spec.keys.table("check").texts("unused")
    put(edit.document, ("check", "unused"), [*unused, request.text("mark")])
    _write_if_sound(edit)


def _piece(edit: ChartEdit, request: Request) -> Piece:
    for piece in (*pieces_of(edit.spec), unexplained(edit.spec)):
        if piece and piece.id == request.text("piece"):
            return piece
    raise PlayaidError("The chart has no such part.", MALFORMED)


def _settle(edit: ChartEdit, piece: Piece) -> None:
    """An assumption about several pieces becomes one for each of the others."""
    pieces = pieces_of(edit.spec)
    for assumed in edit.spec.assumed.values():
        covered = covered_by(assumed, pieces)
        if piece.id not in (each.id for each in covered):
            continue
        forget_assumptions(edit, [assumed.key])
        for other in covered:
            if other.id != piece.id and other.key not in edit.spec.assumed:
                lines = spans(other.lines or assumed.lines)
                entry = {"key": other.key, "lines": lines, "why": assumed.why}
                append(edit.document, (ASSUMED,), {key: entry[key] for key in entry if entry[key]})


def forget_assumptions(edit: ChartEdit, keys: Collection[str] = ()) -> None:
    """These, and any whose rule has gone."""
    data = edit.document.unwrap()
    for number, entry in reversed(list(enumerate(data.get(ASSUMED, [])))):
        if entry["key"] in keys or rule_at(data, entry["key"]) is None:
            put(edit.document, (ASSUMED, number), None)


def _write_if_sound(edit: ChartEdit) -> None:
    """Refuse a change that is an error in itself. A cell that no longer fits is mended next."""
    file = f"{edit.name}.toml"
    before = edit.copy.read(file)
    forget_assumptions(edit)
    edit.write_toml()
    errors = [] if edit.moves_cells else _errors_in_toml(edit)
    if not errors:
        return
    edit.copy.write(file, before)
    known = [error.cause for error in _errors_in_toml(edit)]
    edit.write_toml()
    for error in errors:
        if error.cause not in known:
            raise DataError(error.file, error.line, error.cause, error.code)


def _errors_in_toml(edit: ChartEdit) -> list[Finding]:
    own = [each for each in edit.findings() if each.file == str(edit.spec.keys.path)]
    return [each for each in own if each.severity == ERROR]
