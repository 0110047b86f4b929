"""Resolving a chart of records, such as arrivals, is choosing its rows."""

from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.hit import row_hit
from playaid.core.lookup import Inputs, held_texts, lookup
from playaid.core.procedure.answers import Resolution, Step
from playaid.core.procedure.declared import procedure_keys
from playaid.core.procedure.inputs import Choice, Input


class RecordsProcedure(NamedTuple):
    grid: Grid
    title: str
    inputs: dict[str, Input]


def read_records_procedure(grid: Grid) -> RecordsProcedure:
    """It asks for the row's label and for each name under `[find]`."""
    spec = grid.spec
    records = [row_hit(grid, row) for row in grid.rows.positions]
    options = {spec.rows.name: [label.path[-1] for label in grid.rows.labels]}
    for name in spec.find:
        options[name] = sorted(
            {text for record in records for text in held_texts(grid, record, name)}
        )
    inputs = {
        name: Input(
            name,
            name.capitalize(),
            "choice",
            choices=tuple(Choice(t, t) for t in dict.fromkeys(texts)),
        )
        for name, texts in options.items()
    }
    return RecordsProcedure(
        grid, procedure_keys(grid).closed("title").text("title", spec.title), inputs
    )


def resolve_records(procedure: RecordsProcedure, inputs: Inputs) -> Resolution:
    hit, rule = lookup(procedure.grid, inputs), procedure.grid.spec.rule
    steps = tuple(
        Step(f"{each.row.partition(' #')[0]}: {each}", rule) for each in hit.matches or (hit,)
    )
    return Resolution(hit, "\n".join(step.text for step in steps), steps)
