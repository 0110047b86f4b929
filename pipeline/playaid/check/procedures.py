"""A procedure's names: a rule whose `only` can never match would be dropped in silence."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from playaid.check.references import dangling
from playaid.core.errors import DataError, PlayaidError
from playaid.core.explanations import explanations
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.hit import field_name
from playaid.core.keys import Keys
from playaid.core.legend import IllegalCell
from playaid.core.names import name_key
from playaid.core.numbers import parse_number
from playaid.core.procedure.declared import Procedure, procedure_keys
from playaid.core.procedure.facts import TRUE, read_scope
from playaid.core.procedure.inputs import Input
from playaid.core.procedure.path import PathProcedure
from playaid.core.procedure.situation import input_names

NUMBER = "a number"
ANYTHING = "anything"
# For each name that a scope may use, the values that it can have.
Possible = dict[str, set[str]]


def procedure_faults(grid: Grid, shelf: GameCharts) -> Iterator[DataError]:
    procedure = shelf.procedure(grid.spec.name)
    explanations(grid)
    if isinstance(procedure, PathProcedure):
        yield from _path_faults(procedure)
    elif isinstance(procedure, Procedure) and "procedure" in grid.spec.keys:
        yield from _rolled_faults(procedure, shelf)


def _rolled_faults(procedure: Procedure, shelf: GameCharts) -> Iterator[DataError]:
    grid, column = procedure.grid, procedure.column
    keys, before = procedure_keys(grid), _input_values(procedure.inputs)
    for chart in procedure.inputs[column.inputs[1]].rows_of if column.form == "sum" else ():
        fields = _field_values(chart)
        if column.field not in fields:
            what = f"{chart.spec.name} has no field"
            yield dangling(keys.table("column"), "field", what, column.field, list(fields))
        before = _merged(before, fields, {f"every_{name}": each for name, each in fields.items()})
    after = _merged(before, _field_values(grid))
    for name in keys.table("inputs"):
        entry = keys.table("inputs").table(name, short="label")
        yield from _bad_default(procedure.inputs[name], entry)
        for choice in entry.table("choices"):
            yield from _unmatchable(entry.table("choices").table(choice, short="label"), before)
    for kind in ("strengths", "shifts", "modifiers", "substitutions", "reminders", "next"):
        for entry in keys.tables(kind, None, "text"):
            sees_result = kind in ("reminders", "next") and not entry.flag("refuses")
            yield from _unmatchable(entry, after if sees_result else before)
            if kind in ("shifts", "modifiers") and (entry.number("amount") or 0) % 1:
                yield entry.error("amount", f"{kind} are whole numbers")
    for entry in keys.tables("substitutions", None):
        yield from _bad_replacements(grid, entry.table("replace"))
    for entry in keys.tables("next", None):
        yield from _bad_carries(entry, after, procedure, shelf)


def _merged(*possibles: Possible) -> Possible:
    merged: Possible = {}
    for name, values in (item for possible in possibles for item in possible.items()):
        merged[name] = merged.get(name, set()) | values
    return merged


def _input_values(inputs: Mapping[str, Input]) -> Possible:
    return {
        name: {choice.id for choice in each.choices} or {NUMBER, TRUE}
        for name, each in inputs.items()
    }


def _set_values(grid: Grid) -> Iterable[tuple[str, object]]:
    spec = grid.spec
    yield from spec.legend.defaults.items()
    for owners in (spec.legend.codes, spec.legend.marks, spec.rows.labels, spec.columns.labels):
        yield from (item for owner in owners.values() for item in owner.sets.items())
    for code in spec.legend.codes.values():
        yield from ((name, () if kind == "name" else 1) for name, kind in code.slots)


def _field_values(grid: Grid) -> Possible:
    possible: Possible = {}
    for name, value in _set_values(grid):
        values = possible.setdefault(name, set())
        if isinstance(value, str):
            values.add(ANYTHING if "{" in value else value)
        elif isinstance(value, int | Fraction):
            values |= {TRUE} if isinstance(value, bool) else {TRUE, NUMBER}
    for index, label in enumerate(grid.columns.labels):
        if label.is_field:
            possible[field_name(grid, index)] = {ANYTHING}
    return possible


def _unmatchable(entry: Keys, possible: Possible) -> Iterator[DataError]:
    for key, pattern in zip(("only", "except"), read_scope(entry), strict=True):
        for name, values in pattern.items():
            if name not in possible:
                what = "this can never match: here there is no input or field"
                yield dangling(entry, key, what, name, list(possible))
                continue
            known = possible[name]
            for value in values:
                counts = NUMBER in known and parse_number(value)
                if not (value in known or ANYTHING in known or counts):
                    what = f"this can never match: {name} is never"
                    yield dangling(entry, key, what, value, sorted(known))


def _bad_default(asked: Input, entry: Keys) -> Iterator[DataError]:
    try:
        if asked.default and not any(chart.spec.battles for chart in asked.rows_of):
            asked.read(asked.default, None)
    except PlayaidError as error:
        yield entry.error("default", f"the default is refused: {error}", "reference")


def _bad_replacements(grid: Grid, replace: Keys) -> Iterator[DataError]:
    for old in replace:
        try:
            for text in (old, replace.text(old)):
                grid.spec.legend.read(text, derived=True)
        except IllegalCell as error:
            yield replace.error(old, str(error), "reference")


def _bad_carries(
    entry: Keys, possible: Possible, procedure: Procedure, shelf: GameCharts
) -> Iterator[DataError]:
    sides, carry = procedure.grid.spec.sides, entry.table("carry")
    known = [name.removeprefix(f"{side}_") for name in possible for side in sides] + [*possible]
    try:
        target = shelf.procedure(entry.text("chart")) if "chart" in entry else None
    except DataError:
        target = None  # That chart has its own finding.
    if entry.flag("each") and procedure.column.form != "sum":
        yield entry.error("each", '"each" needs a column that is a sum', "reference")
    for name in carry:
        template = carry.text(name)
        slots = re.findall(r"\{(\w+)\}", template)
        for slot in set(slots) - set(known):
            yield dangling(entry, "carry", "there is no input or field", slot, known)
        if not isinstance(target, Procedure):
            continue
        if name_key(name) not in map(name_key, input_names(target)):
            what = f"{target.grid.spec.name} has no input"
            yield dangling(entry, "carry", what, name, list(target.inputs))
        elif name in target.inputs and not target.inputs[name].rows_of:
            yield from _refused_carries(entry, name, target, _filled(template, slots, possible))


def _filled(template: str, slots: list[str], possible: Possible) -> list[str]:
    """Each text that a template can become, where that is a short list."""
    values = possible.get(slots[0], {ANYTHING}) if len(slots) == 1 else {ANYTHING}
    if not slots or values & {ANYTHING, NUMBER, TRUE}:
        return [] if slots else [template]
    return [template.replace(f"{{{slots[0]}}}", value) for value in sorted(values)]


def _refused_carries(
    entry: Keys, name: str, target: Procedure, texts: list[str]
) -> Iterator[DataError]:
    """A fault only if every value is refused, since `only` may rule out the others."""
    axis, refusals = target.grid.column_axis, []
    for text in texts:
        try:
            if name == axis.name and axis.spec.type == "names":
                axis.find(text)
            else:
                target.inputs[name].read(text, None)
        except PlayaidError as error:
            refusals.append(error)
    if texts and len(refusals) == len(texts):
        cause = f"{target.grid.spec.name} refuses this {name}: {refusals[0]}"
        yield entry.error("carry", cause, "reference")


def _path_faults(procedure: PathProcedure) -> Iterator[DataError]:
    grid, keys = procedure.grid, procedure_keys(procedure.grid)
    path, rows = keys.table("path"), [label.name for label in grid.rows.labels]
    for entry in keys.tables("reminders", None, "text"):
        yield from _unmatchable(entry, _input_values(procedure.inputs))
    values = list(_set_values(grid))
    needs_ground = ("off_road", "open") in values or procedure.open_ground
    for key, axis, names in (
        ("open_ground", grid.rows, [procedure.open_ground] if needs_ground else []),
        ("remind", grid.columns, procedure.remind),
    ):
        for name in names:
            try:
                axis.find(name)
            except PlayaidError as error:
                yield path.error(key, f"{key}: {error}", "reference")
    for field, crossed in procedure.crossings.items():
        if field not in dict(values) or not crossed:
            yield dangling(path, "crossings", "no row is priced by", field, list(dict(values)))
        for name in set(crossed) - set(rows):
            yield dangling(path, "crossings", "there is no row", name, rows)
    for name, value in values:
        if name == "negates":
            yield from _bad_negations(grid, value)


def _bad_negations(grid: Grid, names: object) -> Iterator[DataError]:
    keys = grid.spec.rows.keys
    if not isinstance(names, tuple) or not all(isinstance(name, str) for name in names):
        yield keys.error("negates", '"negates" must be a list of rows')
        return
    for name in names:
        try:
            if name != "hex":
                grid.rows.named(name)
        except PlayaidError as error:
            yield keys.error("labels", f"negates: {error}", "reference")
