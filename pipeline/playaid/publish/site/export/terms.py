"""What a procedure looks up on other charts: shifts, modifiers, strengths and multipliers."""

from fractions import Fraction
from functools import partial

from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.grid import Grid
from playaid.core.hit import Hit, row_hit
from playaid.core.lookup import lookup, past_limit
from playaid.core.numbers import parse_number
from playaid.core.procedure.declared import Procedure, Term
from playaid.core.procedure.facts import Scope
from playaid.publish.site.export.pool import Json, Pool, filled
from playaid.publish.site.export.results import export_facts
from playaid.publish.site.export.scales import answer_to, edges, scale


def export_scope(scope: Scope) -> Json:
    return filled(only=scope.only, unless=scope.unless)


def export_term(procedure: Procedure, term: Term, pool: Pool) -> Json:
    own = term._replace(chart=None, field="")._asdict() | {"scope": export_scope(term.scope)}
    asked, chart = procedure.inputs.get(term.input), term.chart
    if term.amount is not None or asked is None:
        return filled(**own)
    if chart is None:
        choices = {
            choice.id: filled(
                label=choice.label, value=choice.amount, scope=export_scope(choice.scope)
            )
            for choice in asked.choices
        }
        return filled(**own, choices=choices)
    if asked.choices:
        choices = {
            choice.id: answer_to(partial(_amount, term, chart, choice.id))
            for choice in asked.choices
        }
        return filled(**own, choices=choices)
    axis = chart.rows if len(chart.rows.positions) > 1 else chart.columns
    by_number = scale(
        pool,
        edges(axis),
        partial(_amount, term, chart),
        whole=asked.type == "whole",
        rounding=chart.spec.house_rules.get("rounding"),
    )
    return filled(**own, scale=by_number)


def export_multipliers(procedure: Procedure, pool: Pool) -> list[Json]:
    """For a sum: each chart that a battle may use, with a scale for each of its rows."""
    column = procedure.column
    _, rows, across = (procedure.inputs[name] for name in column.inputs)
    charts = []
    for chart in rows.rows_of:
        scales = {}
        for row in chart.rows.positions:
            name = chart.rows.title(row)
            limit = parse_number(row_hit(chart, row).fields.get(chart.columns.spec.limit))
            scales[name] = scale(
                pool,
                edges(chart.columns) | (set() if limit is None else {limit}),
                partial(_multiplier, chart, column.field, name),
                whole=across.type == "whole",
                rounding=chart.spec.house_rules.get("rounding"),
            )
        spec = chart.spec
        charts.append(
            filled(battles=spec.battles, rule=spec.rule, across=chart.columns.name, rows=scales)
        )
    return charts


def _looked_up(chart: Grid, rounding: str, **inputs: object) -> Hit:
    return lookup(
        chart, inputs | ({"rounding": rounding} if "rounding" in chart.spec.house_rules else {})
    )


def _known(hit: Hit, field: str, name: str) -> object:
    if hit.standing == "unknown" or field in hit.unknown:
        raise PlayaidError(f"{name}: the scan does not give this, so it is unknown.")
    return hit.fields.get(field)


def _amount(term: Term, chart: Grid, value: str | Fraction, rounding: str = "off") -> Json:
    named = isinstance(value, str)
    by_row = named or len(chart.rows.positions) > 1
    hit = _looked_up(chart, rounding, **{"row" if by_row else "column": value})
    label = term.label or (str(value) if named else term.input)
    found = _known(hit, term.field, label)

    def counted(amount: object) -> str | None:
        if isinstance(amount, int | Fraction) and (amount or not (by_row and term.of)):
            return str(Fraction(amount))
        return None

    return filled(
        label=label,
        value=counted(found),
        options=isinstance(found, Frozen) and {name: counted(found[name]) for name in found},
        band=not named and (hit.row if by_row else hit.column),
        remarks=hit.remarks,
        inferred=hit.standing == "inferred",
    )


def _multiplier(chart: Grid, field: str, row: str, value: Fraction, rounding: str) -> Json:
    hit = _looked_up(chart, rounding, row=row, column=value)
    if beyond := past_limit(chart, hit, value):
        raise PlayaidError(beyond)
    name = f"{hit.row} at {chart.columns.name} {{}}"
    found = _known(hit, field, name)
    if not isinstance(found, int | Fraction):
        raise PlayaidError(f"{name}: {hit.meaning or 'not allowed'}.")
    return filled(
        value=Fraction(found),
        facts=export_facts(hit.fields),
        remarks=hit.remarks,
        inferred=hit.standing == "inferred",
    )
