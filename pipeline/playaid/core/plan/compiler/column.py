"""Compile what decides a roll table's column: as declared, or as its labels imply."""

from collections.abc import Mapping
from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.plan.compiler.entries import Neighbours
from playaid.core.plan.compiler.inputs import axis_choices, named_input
from playaid.core.plan.compiler.terms import TERM_KEYS, compile_multipliers, compile_term
from playaid.core.plan.inputs import Input
from playaid.core.plan.steps import (
    Alone,
    Difference,
    FindColumn,
    Measure,
    Ratio,
    Strength,
    Sum,
    Term,
)
from playaid.core.refusal import attempt

# How many inputs each form takes. A sum's are the quantity, the row and the place across.
_OPERAND_COUNTS = {"value": 1, "difference": 2, "ratio": 2, "sum": 3}


class ColumnForm(NamedTuple):
    name: str
    operands: tuple[str, ...]
    inputs: dict[str, Input]  # The procedure's, with the operands among them.


def column_form(grid: Grid, procedure: Keys, inputs: Mapping[str, Input]) -> ColumnForm:
    if "column" in procedure:
        return _declared_form(_column_keys(procedure), dict(inputs))
    return _implied_form(grid, dict(inputs))


def _column_keys(procedure: Keys) -> Keys:
    return procedure.table("column", " ".join((*_OPERAND_COUNTS, "field", "unit")))


def _declared_form(keys: Keys, inputs: dict[str, Input]) -> ColumnForm:
    forms = [form for form in _OPERAND_COUNTS if form in keys]
    if len(forms) != 1:
        raise keys.error(None, "give one of value, difference, ratio or sum")
    form = forms[0]
    operands, count = keys.texts(form), _OPERAND_COUNTS[form]
    if len(operands) != count:
        template = "{form} takes {count} of the procedure's inputs"
        raise keys.error(form, Message(template, form=form, count=count))
    for index, name in enumerate(operands):
        operand = named_input(keys, form, name, inputs)
        is_row = form == "sum" and index == 1
        if is_row and not operand.rows_of:
            raise keys.error(form, Message("{name} must have rows_of", name=name))
        if not is_row and operand.type == "choice":
            raise keys.error(form, Message("{name} must be a number", name=name))
        inputs[name] = operand._replace(required=True)
    return ColumnForm(form, operands, inputs)


def _implied_form(grid: Grid, inputs: dict[str, Input]) -> ColumnForm:
    axis = grid.column_axis
    if axis.spec.type == "ratios":
        sides = ("attacker", "defender")
        for side in sides:
            label = f"{side.capitalize()}'s strength"
            inputs.setdefault(side, Input(side, label, "number", required=True))
        return ColumnForm("ratio", sides, inputs)
    if len(axis.positions) == 1:
        return ColumnForm("value", (), inputs)
    column = Input(axis.name, axis.spec.title or axis.name.capitalize(), "number", required=True)
    if axis.spec.type == "names":
        column = column._replace(type="choice", choices=axis_choices(axis))
    # The column comes first on the form, wherever the TOML has it.
    return ColumnForm("value", (axis.name,), {axis.name: column} | inputs)


def compile_find_column(
    grid: Grid, procedure: Keys, form: ColumnForm, neighbours: Neighbours
) -> FindColumn:
    axis = grid.column_axis
    scales = {"": attempt(axis.scale, None)}
    if axis.spec.scales:
        scales |= {battle: attempt(axis.scale, battle) for battle in grid.spec.game.battles}
    noun = "column" if axis is grid.columns else "row"
    return FindColumn(noun, scales, _measure(procedure, form, neighbours))


def _measure(procedure: Keys, form: ColumnForm, neighbours: Neighbours) -> Measure | None:
    strengths = _strengths(procedure, form, neighbours)
    if form.name == "sum":
        return _sum(_column_keys(procedure), form, neighbours)
    if form.name == "difference":
        return Difference(*strengths)
    if form.name == "ratio":
        return Ratio(*strengths)
    return Alone(*strengths) if strengths else None


def _strengths(procedure: Keys, form: ColumnForm, neighbours: Neighbours) -> list[Strength]:
    names = () if form.name == "sum" else form.operands
    terms: dict[str, list[Term]] = {name: [] for name in names}
    for entry in procedure.tables("strengths", TERM_KEYS):
        term = compile_term(entry, form.inputs, neighbours)
        terms[entry.choice("of", names)].append(term)
    return [Strength(name, tuple(terms[name])) for name in names]


def _sum(keys: Keys, form: ColumnForm, neighbours: Neighbours) -> Sum:
    quantity, row, across = form.operands
    charts = [neighbours.grid(source.chart) for source in form.inputs[row].rows_of]
    multipliers = tuple(compile_multipliers(chart, keys.text("field")) for chart in charts)
    return Sum(quantity, row, across, keys.text("unit", ""), multipliers)
