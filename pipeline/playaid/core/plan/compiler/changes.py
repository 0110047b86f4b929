"""Compile the changes of formation that may be steps of a path.

[[procedure.path.changes]]
name = "Dismount"
chart = "formation-changes"      # Its cost is this chart's `cost`, at this row and column.
row = "Dismount"
column = "Cavalry"
becomes = { "mounted line" = "dismounted line" }
"""

from playaid.core.axis import Axis
from playaid.core.hit import cell_hit
from playaid.core.keys import Keys
from playaid.core.names import name_key
from playaid.core.numbers import parse_number
from playaid.core.plan.compiler.entries import Neighbours, label_position, neighbour, read_texts
from playaid.core.plan.tables import FormationChange, Transition

_CHANGE_KEYS = "name aliases chart row column becomes stop first lines"


def compile_changes(path: Keys, units: Axis, neighbours: Neighbours) -> dict[str, FormationChange]:
    """By each name that finds it. Entries with one name are one change, for different units."""
    by_name: dict[str, FormationChange] = {}
    names: dict[str, str] = {}
    for keys in path.tables("changes", _CHANGE_KEYS):
        change = _change(keys, units, neighbours)
        if earlier := by_name.get(change.name):
            change = change._replace(transitions={**earlier.transitions, **change.transitions})
        by_name[change.name] = change
        names |= dict.fromkeys(map(name_key, (change.name, *keys.texts("aliases"))), change.name)
    return {key: by_name[name] for key, name in names.items()}


def _change(keys: Keys, units: Axis, neighbours: Neighbours) -> FormationChange:
    chart = neighbour(keys, "chart", keys.text("chart"), neighbours)
    row = label_position(keys, "row", chart.rows, keys.text("row"))
    column = label_position(keys, "column", chart.columns, keys.text("column"))
    cost = parse_number(cell_hit(chart, row, column).fields.get("cost"))
    if cost is None:
        raise keys.error("row", 'that cell has no "cost"', "reference")
    transitions = {}
    for before, after in read_texts(keys, "becomes").items():
        start, end = (label_position(keys, "becomes", units, name) for name in (before, after))
        transitions[start] = Transition(cost, end)
    if not transitions:
        raise keys.error(None, 'give what each unit "becomes"')
    name, rule = keys.text("name"), chart.spec.rule
    return FormationChange(name, rule, transitions, keys.flag("stop"), keys.flag("first"))
