"""A movement chart's `[procedure.path]`, and the inputs that it asks for."""

from fractions import Fraction
from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.procedure.declared import Reminder, procedure_keys, read_reminders
from playaid.core.procedure.inputs import YES_NO, Input, axis_choices

NUMBER_FIELDS = ("cost", "night_cost", "road_cost", "free_levels", "allowance")


class PathProcedure(NamedTuple):
    grid: Grid
    title: str
    inputs: dict[str, Input]
    open_ground: str  # The row that a road counts as when off_road is "open".
    crossings: dict[str, tuple[str, ...]]  # A cost field, and the rows whose crossing it prices.
    remind: tuple[str, ...]  # Columns of prose to print beside the answer.
    reminders: tuple[Reminder, ...]


def read_path_procedure(grid: Grid) -> PathProcedure:
    procedure = procedure_keys(grid).closed("title path reminders")
    keys = procedure.table("path", "road night open_ground crossings remind")
    columns, crossings = grid.columns, keys.table("crossings")
    _refuse_mistyped_fields(grid, [*NUMBER_FIELDS, *crossings])
    inputs = [
        Input(
            columns.name,
            columns.spec.title or "Unit",
            "choice",
            ("column", *columns.spec.also),
            required=True,
            choices=axis_choices(columns),
        ),
        Input(
            "path",
            "Path",
            "text",
            ("row", grid.rows.name),
            many=True,
            required=True,
            choices=axis_choices(grid.rows),
        ),
        *(
            Input(name, keys.text(name), "choice", also, choices=YES_NO)
            for name, also in (("road", ("march",)), ("night", ("rain",)))
            if name in keys
        ),
        Input("allowance", "Movement allowance", "number", minimum=Fraction(0)),
    ]
    return PathProcedure(
        grid,
        procedure.text("title", grid.spec.title),
        {each.name: each for each in inputs},
        keys.text("open_ground", ""),
        {field: crossings.texts(field) for field in crossings},
        keys.texts("remind"),
        read_reminders(procedure),
    )


def _refuse_mistyped_fields(grid: Grid, numbers: list[str]) -> None:
    chart = grid.spec.keys
    labels = (chart.table(axis).table("labels") for axis in ("rows", "columns"))
    for entries in (chart.table("legend"), chart.table("marks"), *labels):
        for name in entries:
            sets = entries.table(name, short="means").table("sets")
            sets.texts("negates")
            for field in numbers:
                sets.number(field)
