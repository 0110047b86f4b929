"""Compile shifts, modifiers and changes of strength, looking up what they need on other charts."""

from collections.abc import Mapping
from fractions import Fraction

from playaid.core.grid import Grid
from playaid.core.hit import Hit
from playaid.core.keys import Keys
from playaid.core.lookup import Lookup, past_limit, row_limit
from playaid.core.message import Message
from playaid.core.plan.compiler.entries import SCOPE_KEYS, Neighbours, neighbour
from playaid.core.plan.compiler.inputs import named_input
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import field_facts, read_scope
from playaid.core.plan.steps import ByName, ByNumber, Entered, Fixed, Term
from playaid.core.plan.tables import Figure, FigureTable, Limit, MultiplierChart
from playaid.core.question import Inputs
from playaid.core.refusal import attempt
from playaid.core.scale import Landing

TERM_KEYS = f"label amount input chart field choose per at_least of how {SCOPE_KEYS}"


def compile_term(keys: Keys, inputs: Mapping[str, Input], neighbours: Neighbours) -> Term:
    name = _input_name(keys, "input", inputs)
    choose = _input_name(keys, "choose", inputs)
    per = _input_name(keys, "per", inputs)
    if not name and ("amount" not in keys or "chart" in keys):
        raise keys.error(None, 'give an "amount", or the "input" that it comes from')
    if per and inputs[per].type == "choice":
        raise keys.error("per", Message("{name} must be a number", name=per))

    rule = ""
    source: Fixed | Entered | ByName | ByNumber = Entered()
    if "chart" in keys:
        chart = neighbour(keys, "chart", keys.text("chart"), neighbours)
        rule = chart.spec.rule
        source = _looked_up(chart, _field_name(keys, chart), inputs[name], choose)
    amount = keys.number("amount")
    if amount is not None:
        source = Fixed(amount)

    return Term(
        label=keys.text("label", "" if name else None),
        rule=keys.text("rule", rule),
        scope=read_scope(keys),
        input=name,
        source=source,
        per=per,
        at_least=keys.number("at_least"),
        how=keys.choice("how", ("add", "times", "becomes"), "add"),
    )


def _input_name(keys: Keys, key: str, inputs: Mapping[str, Input]) -> str:
    name = keys.text(key, "")
    return name and named_input(keys, key, name, inputs).name


def _field_name(keys: Keys, chart: Grid) -> str:
    field, known = keys.text("field"), chart.spec.legend.defaults
    if field not in known:
        raise keys.unknown("field", "no code sets", field, known)
    return field


def _looked_up(chart: Grid, field: str, asked: Input, choose: str) -> ByName | ByNumber:
    lookup = Lookup(chart)
    if asked.type == "choice":
        names = [choice.id for choice in asked.choices]
        figures = {name: attempt(_figure, lookup, field, {"row": name}) for name in names}
        return ByName(figures, choose)
    along_rows = len(chart.rows.positions) > 1
    table = _figure_table(lookup, field, "row" if along_rows else "column", {})
    return ByNumber(table, along_rows, choose)


def compile_multipliers(chart: Grid, field: str) -> MultiplierChart:
    lookup = Lookup(chart)
    names = (*chart.rows.names.labels, *chart.spec.rows.unlisted)
    rows = {name: _figure_table(lookup, field, "column", {"row": name}) for name in names}
    return MultiplierChart(chart.spec.battles, chart.spec.rule, rows)


def _figure_table(lookup: Lookup, field: str, role: str, others: Inputs) -> FigureTable:
    """A figure for each row, or each column, with the other inputs held still."""
    axis = lookup.grid.rows if role == "row" else lookup.grid.columns
    figures = tuple(
        attempt(_figure, lookup, field, {**others, role: Landing(position)})
        for position in range(len(axis.labels))
    )
    return FigureTable(axis.scale(), lookup.vocabulary.default_rules, figures)


def _figure(lookup: Lookup, field: str, inputs: Inputs) -> Figure:
    hit = lookup.ask(inputs)
    held = hit.fields.get(field)
    options = None
    if isinstance(held, Mapping):
        options = {name: _as_amount(value) for name, value in held.items()}
    return Figure(
        row=hit.row,
        column=hit.column,
        amount=_as_amount(held),
        options=options,
        standing="unknown" if field in hit.unknown else hit.standing,
        meaning=hit.meaning,
        facts=field_facts(hit.fields),
        limit=_limit(lookup.grid, hit) if "column" in inputs else None,
    )


def _as_amount(value: object) -> Fraction | None:
    return Fraction(value) if isinstance(value, int | Fraction) else None


def _limit(chart: Grid, hit: Hit) -> Limit | None:
    most = row_limit(chart.columns, hit)
    return None if most is None else Limit(most, past_limit(chart.columns, hit))
