"""Every piece of a chart, and which of them each assumption is about."""

from contextlib import suppress

from playaid.core.assumed import Assumed
from playaid.core.errors import DataError
from playaid.core.keys import Keys
from playaid.core.spec import Spec
from playaid.review.pieces import layout, others, procedure, wording
from playaid.review.pieces.piece import Piece
from playaid.review.tables import table_of


def pieces_of(spec: Spec) -> list[Piece]:
    """In the order that the page shows them."""
    pieces = [layout.title(spec), layout.dice(spec)]
    pieces += [layout.axis(spec, "rows"), layout.axis(spec, "columns")]
    pieces += [*wording.meanings(spec, "legend"), *wording.meanings(spec, "marks")]
    pieces += [*layout.ends(spec, "rows"), *layout.ends(spec, "columns")]
    with suppress(DataError):  # `check` says what is wrong, and the file itself can be edited.
        for kind in ("modifiers", "shifts", "strengths"):
            pieces += procedure.amounts(spec, kind)
        pieces += others.others(spec)
        pieces += others.readings(spec, _texts_by_column(spec))
    pieces += wording.notes(spec)
    with suppress(DataError):
        pieces += layout.scans(spec)
    return pieces


def _texts_by_column(spec: Spec) -> dict[str, list[str]]:
    """Without their marks. Only a chart that `reads` its cells needs them."""
    if not any(label.reads for label in spec.columns.labels.values()):
        return {}
    table, finder = table_of(spec), spec.legend.finder
    return {
        name: [finder.split(row[column].text)[0] for row in table.rows[1:] if row[column].text]
        for column, name in enumerate(table.column_names, spec.label_columns)
    }


def covered_by(assumed: Assumed, pieces: list[Piece]) -> list[Piece]:
    """`legend` covers each code. A key that no piece has is shown with the piece that holds it."""
    own = [piece for piece in pieces if f"{piece.key}.".startswith(f"{assumed.key}.")]
    path = tuple(assumed.key.split("."))
    return own or [piece for piece in pieces if path in (field.path for field in piece.fields)]


def piece_at_line(spec: Spec, pieces: list[Piece], line: int) -> Piece | None:
    """The one that starts last, of those that start at or before this line of the TOML."""
    starts = {}
    for piece in pieces:
        keys = _holder(spec.keys, piece)
        if keys and not piece.is_new:
            last = piece.path[-1]
            starts[keys.line(last if isinstance(last, str) else None)] = piece
    before = [start for start in starts if start <= line]
    return starts[max(before)] if before else None


def _holder(keys: Keys, piece: Piece) -> Keys | None:
    """The table that has the piece's key; or the piece's own, if it is a member of a list."""
    steps = list(piece.path)
    while len(steps) > 1:
        name = str(steps.pop(0))
        if isinstance(steps[0], int):
            return keys.tables(name, None, "text")[steps[0]]
        keys = keys.table(name)
    return keys if steps and str(steps[0]) in keys else None
