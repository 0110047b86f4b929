"""A chart's table as a review sees it, and how entries and findings point into it."""

from collections.abc import Iterator, Sequence, Sized
from typing import Any

from playaid.clean.coverage import cited_lines
from playaid.clean.derive import Derived, derive
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.findings import Subject
from playaid.core.labels import read_labels
from playaid.core.place import Place
from playaid.core.sheet import read_sheet
from playaid.core.spec import Spec
from playaid.core.table import SourceCell, SourceTable
from playaid.importer.doubts import Position as Position

Texts = list[list[str]]


def table_of(spec: Spec) -> Derived:
    """What its scans and corrections give or, if it was typed in, what its CSV has."""
    if spec.has_scan:
        return derive(spec)
    texts = csv_texts(spec)
    width = len(texts[0])
    rows = [[SourceCell(text) for text in (row + [""] * width)[:width]] for row in texts]
    lines_in_row = len(spec.side_labels) or 1
    finder = spec.legend.finder
    labels = read_labels([row[0] for row in texts[1::lines_in_row]], spec.rows, finder, short=True)
    columns = read_labels(texts[0][spec.label_columns :], spec.columns, finder, short=False)
    row_names = [labels[index // lines_in_row].name for index in range(len(rows) - 1)]
    return Derived(rows, row_names, [label.name for label in columns], {}, [])


def csv_texts(spec: Spec) -> Texts:
    sheet = read_sheet(spec.csv_path)
    return [list(row.cells) for row in (sheet.header, *sheet.body)]


def texts_of(rows: SourceTable) -> Texts:
    return [[cell.text for cell in row] for row in rows]


def positions(rows: Sequence[Sized]) -> Iterator[Position]:
    for row, cells in enumerate(rows):
        for column in range(len(cells)):
            yield Position(row, column)


def differences(one: Texts, other: Texts) -> list[Position] | None:
    """None if they are not of one shape."""
    if list(map(len, one)) != list(map(len, other)):
        return None
    return [at for at in positions(one) if one[at.row][at.column] != other[at.row][at.column]]


def is_cell(spec: Spec, at: Position) -> bool:
    """As against a label."""
    return at.row > 0 and at.column >= spec.label_columns


def subject_at(spec: Spec, table: Derived, at: Position) -> Subject:
    subject = Subject()
    if at.row:
        subject = subject._replace(row=table.row_names[at.row - 1])
    if at.column >= spec.label_columns:
        subject = subject._replace(column=table.column_names[at.column - spec.label_columns])
    if spec.side_labels and is_cell(spec, at):
        subject = subject._replace(side=spec.sides[(at.row - 1) % len(spec.sides)])
    return subject


def position_of(spec: Spec, table: Derived, subject: Subject) -> Position | None:
    """Of a cell, or of the label if only a row or only a column is named."""
    if subject.row is None and subject.column is None:
        return None
    row = column = 0
    try:
        if subject.row is not None:
            row = table.row_names.index(subject.row) + 1
        if subject.column is not None:
            column = table.column_names.index(subject.column) + spec.label_columns
    except ValueError:
        return None
    if row and column and spec.side_labels and subject.side in spec.sides:
        row += spec.sides.index(subject.side)
    return Position(row, column)


def named_position(spec: Spec, table: Derived, entry: Entry) -> Position | None:
    """The one cell or label that an entry is about, if it is about just one."""
    if len(entry.rows) > 1 or len(entry.columns) > 1:
        return None
    if not entry.heading and not (entry.rows and entry.columns):
        return None
    subject = Subject(next(iter(entry.rows), None), next(iter(entry.columns), None), entry.side)
    return position_of(spec, table, subject)


def naming(subject: Subject) -> dict[str, Any]:
    """The keys by which an entry names a cell or a label. None is a key that is left out."""
    is_label = (subject.row is None) != (subject.column is None)
    return {
        "row": subject.row,
        "side": subject.side or None,
        "column": subject.column,
        "heading": is_label or None,
    }


def lines_of_chart(spec: Spec) -> set[Place]:
    """All that it cites, even if those lines make no table."""
    if not spec.has_scan:
        return set()
    try:
        return cited_lines(spec, derive(spec))
    except DataError:
        return cited_lines(spec, Derived([], [], [], {}, []))
