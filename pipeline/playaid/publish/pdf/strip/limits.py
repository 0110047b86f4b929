"""The lines under a step that give its limits, so that their chart need not be on the same side."""

from playaid.core.plan.amounts import Cap, Restriction
from playaid.core.plan.tables import Ceiling, CeilingChart
from playaid.core.words import show
from playaid.publish.pdf.strip.conditions import can_hold, qualified
from playaid.publish.pdf.strip.context import Item, Procedure, with_rule


def limit_items(restriction: Restriction | None, procedure: Procedure) -> list[Item]:
    """Such as `Cap` and `strength through each hexside (8.19): 8 in Clear; 4 in Woods`."""
    if restriction is None or restriction.unapplied:
        return []
    labels: dict[tuple[str, str, str], list[str]] = {}  # Equal limits share a line.
    for cap in restriction.caps:
        charts = charts_in_play(cap, procedure)
        if charts:
            figures = _figures_of(charts, procedure)
            labels.setdefault((figures, cap.rule, cap.at), []).append(_label(cap, procedure))
    return [
        Item("Cap", f"{with_rule(', or '.join(names), rule)}{_by_place(at, procedure)}: {figures}")
        for (figures, rule, at), names in labels.items()
    ]


def charts_in_play(cap: Cap, procedure: Procedure) -> list[CeilingChart]:
    if not can_hold(cap.scope, procedure):
        return []
    return [chart for chart in cap.charts if procedure.is_played(chart.battles)]


def _by_place(at: str, procedure: Procedure) -> str:
    """Whose terrain decides it. A label's aside, after a comma, is for the form."""
    return f", by the {procedure.label(at).partition(',')[0]}" if at else ""


def _label(cap: Cap, procedure: Procedure) -> str:
    """One limit among several is told from the others by its label."""
    if cap.at:
        return cap.label
    return qualified(cap.label, cap.scope, procedure)


def _figures_of(charts: list[CeilingChart], procedure: Procedure) -> str:
    if len(charts) > 1:
        return "see " + " or ".join(procedure.chart_title(chart.chart) for chart in charts)
    (chart,) = charts
    if not chart.ceilings:
        return ", ".join(map(_figure, chart.otherwise))
    places: dict[str, list[str]] = {}
    for ceiling in sorted(chart.ceilings.values(), key=lambda each: -(each.most or 0)):
        if ceiling.most is not None:
            places.setdefault(_figure(ceiling), []).append(ceiling.where)
    return "; ".join(f"{figure}\xa0in\xa0{', '.join(where)}" for figure, where in places.items())


def _figure(ceiling: Ceiling) -> str:
    figure = show(ceiling.most) if ceiling.most else "none"
    return f"{figure} (inferred)" if ceiling.inferred else figure
