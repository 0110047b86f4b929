"""Compile a chart of records, such as arrivals: resolving it is choosing its rows."""

from collections.abc import Iterable

from playaid.core.grid import Grid
from playaid.core.lookup import input_names
from playaid.core.plan.compiler.entries import procedure_keys
from playaid.core.plan.inputs import Choice, Input
from playaid.core.plan.steps import FindRecords, Plan
from playaid.core.question import vocabulary
from playaid.core.records import prepare_records
from playaid.core.refusal import granted


def compile_records(grid: Grid) -> Plan:
    """It offers the row's label and each name under `[find]`, and takes what a lookup takes."""
    spec, records = grid.spec, prepare_records(grid)
    labels = [label.path[-1] for label in grid.rows.labels]
    inputs = {spec.rows.name: _one_of(spec.rows.name, labels)}
    for name in spec.find:
        inputs[name] = _one_of(name, sorted(granted(records.filters[name]).texts))
    return Plan(
        chart=spec.id,
        title=procedure_keys(grid).closed("title").text("title", spec.title),
        rule=spec.rule,
        vocabulary=vocabulary(spec, input_names(grid)),
        inputs=inputs,
        steps=(FindRecords(records),),
    )


def _one_of(name: str, texts: Iterable[str]) -> Input:
    choices = tuple(Choice(text, text) for text in dict.fromkeys(texts))
    return Input(name, name.capitalize(), "choice", choices=choices)
