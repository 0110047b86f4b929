"""Compile a procedure's `limits`, looking up each one wherever it may be asked for."""

from collections.abc import Mapping
from fractions import Fraction

from playaid.core.grid import Grid
from playaid.core.hit import cell_hit
from playaid.core.keys import Keys
from playaid.core.name_index import matching
from playaid.core.numbers import parse_number
from playaid.core.plan.amounts import Cap, Restriction
from playaid.core.plan.compiler.entries import SCOPE_KEYS, Neighbours, label_position, neighbour
from playaid.core.plan.compiler.figures import known_field
from playaid.core.plan.compiler.inputs import named_input, number_input
from playaid.core.plan.compiler.terms import multiplier_name
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import EVERYWHERE, read_pattern, read_scope
from playaid.core.plan.tables import Ceiling, CeilingChart

_LIMIT_KEYS = (
    "label of per shared_by counts unapplied waived "
    f"most charts row field at otherwise barred {SCOPE_KEYS}"
)


def compile_limits(
    procedure: Keys,
    limited: Mapping[str, Input],
    inputs: Mapping[str, Input],
    neighbours: Neighbours,
) -> dict[str, Restriction]:
    """By the name of what is `limited`. The limits of one thing are one restriction."""
    restrictions: dict[str, Restriction] = {}
    for entry in procedure.tables("limits", _LIMIT_KEYS):
        name = number_input(entry, "of", entry.text("of"), limited).name
        per = multiplier_name(entry, inputs)
        counts = read_pattern(entry, "counts") or EVERYWHERE
        shared_by = entry.text("shared_by", "")
        summed = procedure.table("column").texts("sum")
        if not summed and ("counts" in entry or shared_by):
            raise entry.error(None, '"counts" and "shared_by" are for a sum. Here, use "only"')
        if shared_by and shared_by not in summed:
            raise entry.unknown("shared_by", "the sum has no input", shared_by, summed)
        own = Restriction(name, (), per, counts, entry.text("unapplied", ""), shared_by)
        first = restrictions.setdefault(name, own)
        if own != first._replace(caps=()):
            raise entry.error(
                None, "limits of one thing must agree in per, shared_by, counts and unapplied"
            )
        restrictions[name] = first._replace(caps=(*first.caps, _cap(entry, inputs, neighbours)))
    return restrictions


def depends_on_battle(restrictions: Mapping[str, Restriction]) -> bool:
    caps = [cap for restriction in restrictions.values() for cap in restriction.caps]
    return any(chart.battles for cap in caps for chart in cap.charts)


def _cap(keys: Keys, inputs: Mapping[str, Input], neighbours: Neighbours) -> Cap:
    if ("most" in keys) == ("charts" in keys):
        raise keys.error(None, 'a limit gives either its "most", or the "charts" that have it')
    at, rule = "", ""
    charts = [CeilingChart("", (), {}, (Ceiling(keys.number("most"), ""),))]
    if "charts" in keys:
        place = named_input(keys, "at", keys.text("at"), inputs)
        grids = [neighbour(keys, "charts", name, neighbours) for name in keys.texts("charts")]
        charts = [_ceiling_chart(keys, grid, place) for grid in grids]
        at, rule = place.name, grids[0].spec.rule if grids else ""
    waived = read_pattern(keys, "waived")
    return Cap(
        keys.text("label"), keys.text("rule", rule), read_scope(keys), at, tuple(charts), waived
    )


def _ceiling_chart(keys: Keys, grid: Grid, place: Input) -> CeilingChart:
    row = label_position(keys, "row", grid.rows, keys.text("row"))
    field = known_field(keys, "field", grid)
    barred = keys.text("barred", "prohibited")

    def ceiling(column: int, where: str) -> Ceiling:
        hit = cell_hit(grid, row, column)
        most = Fraction(0) if hit.fields.get(barred) else parse_number(hit.fields.get(field))
        return Ceiling(most, where, hit.standing == "inferred")

    ceilings = {}
    # Of several choices at once, some are no place, as a hexside is not.
    places = {name for rivals in place.exclusive for name in rivals}
    for choice in place.choices:
        columns = matching(grid.columns.names, choice.id)
        if len(columns) == 1:
            ceilings[choice.id] = ceiling(columns[0], choice.label)
        elif choice.id in places or not place.many:
            ceilings[choice.id] = Ceiling(None, choice.label)

    if usual := keys.text("otherwise", ""):
        otherwise = [ceiling(label_position(keys, "otherwise", grid.columns, usual), usual)]
    else:
        otherwise = [each for each in ceilings.values() if each.most is not None]
    # Of "Stacking: Winter" and "Stacking: Summer", the last words tell the two apart.
    title = grid.spec.title.rpartition(": ")[2]
    return CeilingChart(title, grid.spec.battles, ceilings, tuple(otherwise), grid.spec.name)
