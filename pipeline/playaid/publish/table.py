"""One renderer for a chart's HTML, shared by the site and the PDFs."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from playaid.core.axis import Axis
from playaid.core.explanations import explanations
from playaid.core.grid import Grid
from playaid.core.labels import Label
from playaid.core.marks import Piece

_TIMES = re.compile(r"(game[- ])?turn|time|hour|day|date", re.IGNORECASE)
PHRASE = 54  # The most characters in a cell that may be centred among figures.
# Where a cell goes on to another case, as in "1 night: 2", "1, or 1/2 by road" or "0 day 2 night".
_NEXT_CASE = re.compile(
    r"^(.*?(?= [^\W\d]\S*: )|.*?,(?= .{12})|\d+ [^\W\d]{3,}(?= \d+ [^\W\d]{3,}$)) "
)


class Options(NamedTuple):
    battle: str | None = None  # Show only this battle's scale of a stacked heading.
    chances: bool = True  # Put each roll's chance in the margin.
    true_minus: bool = False
    tick_boxes: bool = False  # For the rows of a schedule, such as a list of arrivals.
    prose: Callable[[str], Markup] = escape  # How the text of a legend or note becomes HTML.
    anchors: bool = False  # Give ids such as r2c5, r2 and c5 to cells and labels.


class Box(NamedTuple):
    """One `th` or `td`."""

    classes: tuple[str, ...]
    pieces: Sequence[Piece]
    start: int  # The first of the table's columns that it covers.
    scope: str = ""  # What a heading heads. A cell has none.
    columns: int = 1
    rows: int = 1
    column: int | None = None  # Its position on the chart's axis.
    anchor: str = ""
    typeset: Markup | None = None  # Shown in place of the pieces, once a PDF has broken its lines.


class Line(NamedTuple):
    boxes: Sequence[Box]
    classes: tuple[str, ...] = ()
    row: int | None = None


class RowView(NamedTuple):
    group: Line | None
    lines: Sequence[Line]  # One, or one a side.


class TableView(NamedTuple):
    title: str
    classes: tuple[str, ...]
    header: Sequence[Line]
    rows: Sequence[RowView]
    widths: Sequence[str] = ()  # A CSS length for each column, where they are fixed.

    def groups(self) -> list[list[Line]]:
        """The lines of the body, with a group's label once at the head of its rows."""
        return [
            [*([group] if group else []), *(line for row in rows for line in row.lines)]
            for group, rows in groupby(self.rows, lambda row: row.group)
        ]


@cache
def templates(package: str = "playaid.publish") -> Environment:
    """The Jinja templates in a package's `templates` folder. Everything is escaped."""
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render_view(view: TableView, options: Options = Options()) -> Markup:
    template = templates().get_template("table.html")
    return Markup(template.render(view=view, anchors=options.anchors, text=_typesetter(options)))


def render_key(grid: Grid, options: Options = Options()) -> Markup:
    """The legend, marks, modifiers, notes, house rules and doubts."""
    html = (
        templates()
        .get_template("key.html")
        .render(
            key=explanations(grid),
            standings={cell.standing for cell in grid},
            text=_typesetter(options),
            prose=lambda words: options.prose(_typesetter(options)(words)),
        )
    )
    return Markup(html)


def true_minus(text: str) -> str:
    """A hyphen that signs a number becomes a minus. One in a range or a code stays."""
    return re.sub(r"(?<![\w%'\")*])-(?=\d)|^-(?= \d)|(?<=\+/)-", "−", text, flags=re.MULTILINE)


def by_case(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
    """Start a line at each case of a short cell, so that no cost is read with the wrong one."""
    if sum(len(piece.text) for piece in pieces) > PHRASE:
        return tuple(pieces)
    return tuple(piece._replace(text=_NEXT_CASE.sub("\\1\n", piece.text, 1)) for piece in pieces)


def percent(chance: Fraction) -> str:
    """To the nearest whole number, but never calling a roll impossible or certain when it isn't."""
    whole = int(chance * 100 + Fraction(1, 2))
    if chance and not whole:
        return "<1%"
    if whole == 100 and chance < 1:
        return ">99%"
    return f"{whole}%" if chance else ""


def _typesetter(options: Options) -> Callable[[str], str]:
    return true_minus if options.true_minus else str


def table_view(
    grid: Grid, options: Options = Options(), columns: Sequence[int] | None = None
) -> TableView:
    """The chart's labels and all of its columns, or only those given."""
    spec, pieces = grid.spec, grid.spec.legend.finder.pieces
    columns = range(len(grid.columns.labels)) if columns is None else columns
    header = _header(grid, options, columns)
    margins = _margins(grid, options)
    depth, end = len(header), spec.label_columns + len(columns)
    header[0] = [
        Box(("corner",), pieces(grid.corner), 0, "col", spec.label_columns, depth),
        *header[0],
        *(
            Box((margin,), [Piece(title)], start, "col", rows=depth)
            for start, (margin, title) in enumerate(margins.items(), end)
        ),
    ]
    paths = _row_paths(grid.rows, options)
    rows = [_row(grid, row, columns, list(margins), path) for row, path in enumerate(paths)]
    if options.chances and grid.dice_axis is grid.columns:
        rows.append(RowView(rows[-1].group if rows else None, [_column_chances(grid, columns)]))
    classes = (
        "chart",
        f"kind-{spec.kind}",
        *_flags(paired=spec.side_labels, rolled=grid.dice_axis),
    )
    return TableView(spec.title, classes, [Line(boxes) for boxes in header], rows)


def _flags(**flags: object) -> tuple[str, ...]:
    return tuple(name.replace("_", "-") for name, holds in flags.items() if holds)


def _margins(grid: Grid, options: Options) -> dict[str, str]:
    """The class and heading of each column that is added on the right."""
    margins = {}
    if options.chances and grid.dice_axis is grid.rows:
        margins["chance"] = _chance_title(grid.rows)
    by_time = any(_TIMES.fullmatch(name) for name in (grid.corner, grid.rows.name))
    if options.tick_boxes and by_time and not grid.spec.dice:
        margins["tick"] = "Done"
    return margins


def _chance_title(axis: Axis) -> str:
    return "Unmodified chance" if axis.spec.modified else "Chance"


def _is_inferred(grid: Grid, axis: Axis, position: int) -> bool:
    return any(e.kind == "inference" for e in grid.heading_entries(axis, axis.labels[position]))


def _is_prose(grid: Grid, column: int) -> bool:
    return (grid.columns.labels[column].spec.cells or grid.spec.cells) == "text"


def _path(axis: Axis, label: Label, options: Options) -> list[str]:
    if axis.spec.scales and options.battle and not label.is_field:
        return [label.path[axis.level(options.battle)]]
    return label.raw_path


def _row_paths(axis: Axis, options: Options) -> list[list[str]]:
    """A row with no group would seem to belong to the one above, so then each names its own."""
    paths = [_path(axis, label, options) for label in axis.labels]
    grouped = [len(path) > 1 for path in paths]
    if axis.spec.scales:
        return [[" / ".join(path)] for path in paths]
    return paths if grouped == sorted(grouped) else [[": ".join(path)] for path in paths]


def _header(grid: Grid, options: Options, columns: Sequence[int]) -> list[list[Box]]:
    """The lines of the header. A label with no group reaches down through them all."""
    axis, pieces = grid.columns, grid.spec.legend.finder.pieces
    paths: list[Sequence[str]] = []
    for label in (axis.labels[column] for column in columns):
        path = _path(axis, label, options)
        paths.append([axis.spec.title, *path] if axis.spec.title and not label.is_field else path)
    depth = max(map(len, paths))
    lines: list[list[Box]] = [[] for _ in range(depth)]
    for level, line in enumerate(lines):
        # A label is its own run; columns that share a group down to this level make one.
        runs = groupby(
            range(len(paths)),
            key=lambda index: (
                tuple(paths[index][: level + 1]) if level < len(paths[index]) - 1 else index
            ),
        )
        for _, run in runs:
            first, *others = run
            own, column, start = paths[first], columns[first], grid.spec.label_columns + first
            if level < len(own) - 1:
                line.append(Box(("group",), pieces(own[level]), start, "colgroup", 1 + len(others)))
            elif level == len(own) - 1:
                inferred, prose = _is_inferred(grid, axis, column), _is_prose(grid, column)
                classes = ("label", *_flags(inferred=inferred, prose=prose))
                shown = pieces(own[level])
                line.append(
                    Box(classes, shown, start, "col", 1, depth - level, column, f"c{column}")
                )
    return lines


def _row(
    grid: Grid, row: int, columns: Sequence[int], margins: Sequence[str], path: Sequence[str]
) -> RowView:
    spec, pieces = grid.spec, grid.spec.legend.finder.pieces
    *groups, leaf = path
    sides, end = len(spec.side_labels) or 1, spec.label_columns + len(columns)
    lines = []
    for side in range(sides):
        boxes = [
            _cell(grid, row, column, side, start)
            for start, column in enumerate(columns, spec.label_columns)
        ]
        if spec.side_labels:
            boxes.insert(0, Box(("side",), [Piece(spec.side_labels[side].rstrip(":"))], 1, "row"))
        if side == 0:
            classes = ("label", *_flags(inferred=_is_inferred(grid, grid.rows, row)))
            boxes.insert(0, Box(classes, pieces(leaf), 0, "row", rows=sides, anchor=f"r{row}"))
            for start, margin in enumerate(margins, end):
                text = percent(grid.chance(grid.rows.bands()[row])) if margin == "chance" else "☐"
                boxes.append(Box((margin,), [Piece(text)], start, rows=sides))
        lines.append(Line(boxes, ("even" if row % 2 else "odd", *_flags(later_side=side)), row))
    if not groups:
        return RowView(None, lines)
    label = Box((), pieces(": ".join(groups)), 0, "rowgroup", end + len(margins))
    return RowView(Line([label], ("group",)), lines)


def _cell(grid: Grid, row: int, column: int, side: int, start: int) -> Box:
    cell = grid.cell(row, column)
    tone = "" if grid.spec.separator else cell.readings[side].tone
    return Box(
        (
            cell.standing,
            *([f"tone-{tone}"] if tone else []),
            *_flags(prose=_is_prose(grid, column)),
        ),
        grid.spec.legend.finder.pieces(cell.raws[side]),
        start,
        column=column,
        anchor="" if side else f"r{row}c{column}",
    )


def _column_chances(grid: Grid, columns: Sequence[int]) -> Line:
    labels, bands = grid.spec.label_columns, grid.columns.bands()
    chances = (
        Box(("chance",), [Piece(percent(grid.chance(bands[column])))], start)
        for start, column in enumerate(columns, labels)
    )
    title = Box(("chance",), [Piece(_chance_title(grid.columns))], 0, "row", labels)
    return Line([title, *chances], ("chances",))
