"""Compile what decides a roll table's column: as declared, or as its labels imply."""

from collections.abc import Mapping
from typing import NamedTuple

from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.plan.amounts import (
    Alone,
    Difference,
    Measure,
    Ratio,
    Restriction,
    Sum,
    strengths_of,
)
from playaid.core.plan.compiler.entries import Neighbours
from playaid.core.plan.compiler.figures import compile_multipliers
from playaid.core.plan.compiler.inputs import axis_choices, named_input, number_input
from playaid.core.plan.compiler.terms import compile_strength
from playaid.core.plan.inputs import Input
from playaid.core.plan.steps import FindColumn
from playaid.core.refusal import attempt

# How many inputs each form takes. A sum's are the quantity, the row and the place across.
_OPERAND_COUNTS = {"value": 1, "difference": 2, "ratio": 2, "sum": 3}


class ColumnForm(NamedTuple):
    name: str
    operands: tuple[str, ...]
    inputs: dict[str, Input]  # The procedure's, with the operands among them.

    @property
    def strengths(self) -> tuple[str, ...]:
        """The operands that other amounts may change."""
        return () if self.name == "sum" else self.operands


def column_form(grid: Grid, procedure: Keys, inputs: Mapping[str, Input]) -> ColumnForm:
    if "column" in procedure:
        return _declared_form(_column_keys(procedure), dict(inputs))
    return _implied_form(grid, dict(inputs))


def _column_keys(procedure: Keys) -> Keys:
    return procedure.table("column", " ".join((*_OPERAND_COUNTS, "field", "unit", "parts")))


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
        is_row = form == "sum" and index == 1
        find_input = named_input if is_row else number_input
        operand = find_input(keys, form, name, inputs)
        if is_row and not operand.rows_of:
            raise keys.error(form, Message("{name} must have rows_of", name=name))
        inputs[name] = operand._replace(required=True)
    _mark_parts(keys, form, operands, inputs)
    return ColumnForm(form, operands, inputs)


def _mark_parts(keys: Keys, form: str, operands: tuple[str, ...], inputs: dict[str, Input]) -> None:
    """`parts` lists the inputs that are given for each part of the first operand."""
    names = keys.texts("parts")
    if names and (form == "sum" or set(names) & set(operands) != {operands[0]}):
        template = '"parts" lists {first}, and other inputs of its parts. A sum has parts already'
        raise keys.error("parts", Message(template, first=operands[0]))
    for name in names:
        asked = named_input(keys, "parts", name, inputs)
        inputs[name] = asked._replace(in_parts=True, joined=asked.many, many=True)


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
    grid: Grid,
    procedure: Keys,
    form: ColumnForm,
    restrictions: Mapping[str, Restriction],
    neighbours: Neighbours,
) -> FindColumn:
    axis = grid.column_axis
    scales = {"": attempt(axis.scale, None)}
    if axis.spec.scales:
        scales |= {battle: attempt(axis.scale, battle) for battle in grid.spec.game.battles}
    noun = "column" if axis is grid.columns else "row"
    measure = _measure(procedure, form, restrictions, neighbours)
    names = {name for restriction in restrictions.values() for name in _limit_inputs(restriction)}
    for strength in strengths_of(measure):
        names |= {name for term in strength.terms for name in (term.input, term.per)}
    return FindColumn(noun, scales, measure, tuple(name for name in form.inputs if name in names))


def _limit_inputs(restriction: Restriction) -> set[str]:
    return {restriction.per, *(cap.at for cap in restriction.caps)}


def _measure(
    procedure: Keys,
    form: ColumnForm,
    restrictions: Mapping[str, Restriction],
    neighbours: Neighbours,
) -> Measure | None:
    if form.name == "sum":
        return _sum(_column_keys(procedure), form, restrictions, neighbours)
    strengths = [
        compile_strength(procedure, name, form.inputs, restrictions, neighbours)
        for name in form.operands
    ]
    if form.name == "difference":
        return Difference(*strengths)
    if form.name == "ratio":
        return Ratio(*strengths)
    return Alone(*strengths) if strengths else None


def _sum(
    keys: Keys, form: ColumnForm, restrictions: Mapping[str, Restriction], neighbours: Neighbours
) -> Sum:
    quantity, row, across = form.operands
    charts = [neighbours.grid(source.chart) for source in form.inputs[row].rows_of]
    multipliers = tuple(compile_multipliers(chart, keys.text("field")) for chart in charts)
    return Sum(
        quantity, row, across, keys.text("unit", ""), multipliers, restrictions.get(quantity)
    )
