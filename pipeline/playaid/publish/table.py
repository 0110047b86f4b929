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
from playaid.core.grid import Grid
from playaid.core.key import chart_key
from playaid.core.marks import Piece


class Options(NamedTuple):
    battle: str | None = None  # Show only this battle's scale of a stacked heading.
    chances: bool = True  # Put each roll's chance in the margin.
    true_minus: bool = False
    tick_boxes: bool = False  # For the rows of a chart that has a procedure and no dice.
    prose: Callable[[str], Markup] = escape  # How the text of a legend or note becomes HTML.


class Heading(NamedTuple):
    pieces: list[Piece]
    columns: int = 1
    rows: int = 1
    position: int | None = None  # None for a group.
    inferred: bool = False
    prose: bool = False


class CellView(NamedTuple):
    pieces: list[Piece]
    column: int
    standing: str
    tone: str
    prose: bool


class LineView(NamedTuple):
    side: str
    cells: list[CellView]


class RowView(NamedTuple):
    group: list[Piece]  # Empty outside any group.
    opens_group: bool
    label: Heading
    chance: Fraction | None
    lines: list[LineView]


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


def render_table(grid: Grid, options: Options = Options()) -> Markup:
    across = grid.dice_axis is grid.columns and options.chances
    html = (
        templates()
        .get_template("table.html")
        .render(
            grid=grid,
            spec=grid.spec,
            options=options,
            corner=grid.spec.legend.finder.pieces(grid.corner),
            header=_header(grid, options),
            rows=_rows(grid, options),
            row_chances=grid.dice_axis is grid.rows and options.chances,
            column_chances=[grid.chance(band) for band in grid.columns.bands()] if across else [],
            text=_typesetter(options),
        )
    )
    return Markup(html)


def render_key(grid: Grid, options: Options = Options()) -> Markup:
    """The legend, marks, modifiers, notes, house rules and doubts."""
    html = (
        templates()
        .get_template("key.html")
        .render(
            key=chart_key(grid),
            standings={cell.standing for cell in grid},
            text=_typesetter(options),
            prose=lambda words: options.prose(_typesetter(options)(words)),
        )
    )
    return Markup(html)


def _typesetter(options: Options) -> Callable[[str], str]:
    if options.true_minus:
        return lambda text: re.sub(r"(?<![\w%'\")])-(?=\d)", "−", text)
    return str


def _is_inferred(grid: Grid, axis: Axis, position: int) -> bool:
    return any(e.kind == "inference" for e in grid.heading_entries(axis, axis.labels[position]))


def _is_prose(grid: Grid, column: int) -> bool:
    return (grid.columns.labels[column].spec.cells or grid.spec.cells) == "text"


def _header(grid: Grid, options: Options) -> list[list[Heading]]:
    """The lines of the header. A label with no group reaches down through them all."""
    axis, pieces = grid.columns, grid.spec.legend.finder.pieces
    paths: list[Sequence[str]] = [label.raw_path for label in axis.labels]
    if axis.spec.scales and options.battle:
        paths = [[label.path[axis.level(options.battle)]] for label in axis.labels]
    if axis.spec.title:
        paths = [
            path if label.is_field else [axis.spec.title, *path]
            for path, label in zip(paths, axis.labels, strict=True)
        ]
    depth = max(map(len, paths))
    lines: list[list[Heading]] = [[] for _ in range(depth)]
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
            path = paths[first]
            if level < len(path) - 1:
                line.append(Heading(pieces(path[level]), 1 + len(others)))
            elif level == len(path) - 1:
                inferred = _is_inferred(grid, axis, first)
                line.append(
                    Heading(
                        pieces(path[level]),
                        1,
                        depth - level,
                        first,
                        inferred,
                        _is_prose(grid, first),
                    )
                )
    return lines


def _rows(grid: Grid, options: Options) -> list[RowView]:
    spec, pieces = grid.spec, grid.spec.legend.finder.pieces
    rows: list[RowView] = []
    for row, label in enumerate(grid.rows.labels):
        *groups, leaf = label.raw_path
        group = pieces(": ".join(groups)) if groups else []
        cells = [grid.cell(row, column) for column in range(len(grid.columns.labels))]
        lines = [
            LineView(
                side,
                [
                    CellView(
                        pieces(cell.raws[index]),
                        cell.column,
                        cell.standing,
                        "" if spec.separator else cell.readings[index].tone,
                        _is_prose(grid, cell.column),
                    )
                    for cell in cells
                ],
            )
            for index, side in enumerate(spec.side_labels or ("",))
        ]
        rows.append(
            RowView(
                group,
                not rows or group != rows[-1].group,
                Heading(pieces(leaf), 1, len(lines), row, _is_inferred(grid, grid.rows, row)),
                grid.chance(grid.rows.bands()[row]) if grid.rows.spec.dice else None,
                lines,
            )
        )
    return rows
