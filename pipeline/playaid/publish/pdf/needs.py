"""Which other charts a procedure reads, and which of their columns."""

from collections.abc import Iterable, Iterator

from playaid.core.grid import Grid
from playaid.core.plan import steps
from playaid.core.plan.amounts import ByName, Sum, Term
from playaid.publish.pdf.strip.context import Procedure
from playaid.publish.pdf.strip.limits import charts_in_play
from playaid.publish.pdf.strip.steps import charts_of_changes

Columns = frozenset[int]
WHOLE: Columns = frozenset()  # No choice of columns: the whole chart.
Need = tuple[str, Columns]


def needs_of(procedure: Procedure) -> list[Need]:
    return [need for need in _reads(procedure) if need[0] != procedure.grid.spec.name]


def merged(needs: Iterable[Need]) -> dict[str, Columns]:
    """Each chart once, with every column that is needed of it."""
    charts: dict[str, Columns] = {}
    for name, columns in needs:
        if columns == WHOLE or charts.get(name) == WHOLE:
            charts[name] = WHOLE
        else:
            charts[name] = charts.get(name, columns) | columns
    return charts


def leads_to(procedure: Procedure) -> Iterator[tuple[str, bool]]:
    """Each chart that it calls for, and whether that is rolled before its own dice."""
    for step in (*procedure.plan.steps, *procedure.plan.after_roll):
        if isinstance(step, steps.CallFor) and step.chart:
            yield step.chart.partition("/")[2], bool(step.misses)


def _reads(procedure: Procedure) -> Iterator[Need]:
    for step in procedure.plan.steps:
        if isinstance(step, steps.FindColumn) and isinstance(step.measure, Sum):
            for source in procedure.plan.inputs[step.measure.row].rows_of:
                yield source.chart, WHOLE
        elif isinstance(step, steps.WalkPath):
            yield from ((name, WHOLE) for name in charts_of_changes(procedure))
        elif isinstance(step, steps.HoldToLimit):
            for cap in step.restriction.caps:
                charts = charts_in_play(cap, procedure)
                yield from ((chart.chart, WHOLE) for chart in charts if chart.chart)
    for term in procedure.terms:
        yield from _read_by(term, procedure)


def _read_by(term: Term, procedure: Procedure) -> Iterator[Need]:
    """A term with an amount of its own still needs the chart whose rows it depends on."""
    if term.chart:
        grid = procedure.charts.grid(term.chart)
        columns = _columns_of(term, grid)
        yield term.chart, columns and columns | frozenset(procedure.columns_on_topic(term.chart))
        return
    for name in procedure.charts_behind(term):
        yield name, frozenset(procedure.columns_on_topic(name))


def _columns_of(term: Term, grid: Grid) -> Columns:
    if not isinstance(term.source, ByName):
        return WHOLE
    if term.column:
        return frozenset([grid.columns.find(term.column, grid.columns.first_battle).position])
    having = [cell for cell in grid if any(term.field in each.fields for each in cell.readings)]
    return frozenset(cell.column for cell in having)
