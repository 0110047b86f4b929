"""Look up, ahead of time, every figure that an amount may need from another chart."""

from collections.abc import Mapping
from fractions import Fraction

from playaid.core.grid import Grid
from playaid.core.hit import Hit
from playaid.core.keys import Keys
from playaid.core.lookup import Lookup, past_limit, row_limit
from playaid.core.message import Message
from playaid.core.plan.amounts import ByName, ByNumber
from playaid.core.plan.compiler.entries import label_position
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import field_facts
from playaid.core.plan.tables import Figure, FigureTable, Limit, MultiplierChart
from playaid.core.question import Inputs
from playaid.core.refusal import attempt
from playaid.core.scale import Landing


def known_field(keys: Keys, key: str, chart: Grid, default: str | None = None) -> str:
    field = keys.text(key, default)
    labels = (*chart.rows.labels, *chart.columns.labels)
    known = [*chart.spec.legend.defaults, *(name for label in labels for name in label.spec.sets)]
    known += [name for label in labels for sets in label.spec.reads.values() for name in sets]
    if key in keys and field not in known:
        raise keys.unknown(key, "no code sets", field, known)
    return field


def looked_up(
    keys: Keys, chart: Grid, asked: Input | None, column: str, choose: str
) -> ByName | ByNumber:
    lookup, field = Lookup(chart), known_field(keys, "field", chart)
    if asked and asked.type != "choice" and len(chart.rows.positions) == 1:
        return ByNumber(_figure_table(lookup, field, "column", {}), False, choose)
    place = _in_column(keys, chart, field, column)
    if asked is None:
        row = Landing(label_position(keys, "row", chart.rows, keys.text("row")))
        return ByName({"": attempt(_figure, lookup, field, {**place, "row": row})}, choose)
    if asked.type != "choice":
        return ByNumber(_figure_table(lookup, field, "row", place), True, choose)
    names = [choice.id for choice in asked.choices]
    figures = {name: attempt(_figure, lookup, field, {**place, "row": name}) for name in names}
    return ByName(figures, choose)


def _in_column(keys: Keys, chart: Grid, field: str, column: str) -> Inputs:
    """The column to read. A grid of several must say which, unless only one has the field."""
    if column:
        key = "by" if "by" in keys else "column"
        return {"column": Landing(label_position(keys, key, chart.columns, column))}
    if chart.spec.kind != "grid" or len(chart.columns.positions) == 1:
        return {}
    having = {cell.column for cell in chart if any(field in each.fields for each in cell.readings)}
    having.intersection_update(chart.columns.positions)
    if len(having) > 1:
        cause = Message(
            '{chart} has {field} in {columns:quoted-and}. Give the "column" to read, '
            'or the input that chooses it "by"',
            chart=chart.spec.name,
            field=field,
            columns=tuple(chart.columns.labels[each].name for each in sorted(having)),
        )
        raise keys.error("chart", cause, "reference")
    return {"column": Landing(having.pop())} if having else {}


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
        standing=_standing(lookup.grid, hit, field),
        meaning=hit.meaning,
        facts=field_facts(hit.fields),
        limit=_limit(lookup.grid, hit) if "column" in inputs else None,
    )


def _standing(chart: Grid, hit: Hit, field: str) -> str:
    """The cell's own, or `unread` if its column has no entry for it in `reads`."""
    if field in hit.unknown or hit.standing == "unknown":
        return "unknown"
    columns = [
        at
        for at, label in enumerate(chart.columns.labels)
        if label.spec.reads and label.name == hit.column
    ]
    if columns and chart.is_unread(chart.rows.names.labels.index(hit.row), columns[0]):
        return "unread"
    return hit.standing


def _as_amount(value: object) -> Fraction | None:
    return Fraction(value) if isinstance(value, int | Fraction) else None


def _limit(chart: Grid, hit: Hit) -> Limit | None:
    most = row_limit(chart.columns, hit)
    return None if most is None else Limit(most, past_limit(chart.columns, hit))
