"""Rules that can never apply, and questions whose answer nothing reads."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from playaid.check.evidence.dossier import Dossier, declarations_of, listed
from playaid.check.outline import Declaration
from playaid.core.findings import Finding, Spot
from playaid.core.grid import Grid
from playaid.core.message import Message, Words
from playaid.core.numbers import parse_number
from playaid.core.plan.inputs import Input
from playaid.core.plan.interpreter.after_roll import CARRY_SLOT

NEVER_APPLIES = "never-applies"

_PROSE_KEYS = ("label", "title", "text", "aliases", "also", "from", "rows_of", "chart")


def _idle(declaration: Declaration, keys: tuple[str, ...], why: Words) -> Finding:
    cause = Message("this can never apply: {why}", why=why)
    advice = "Mend the name or the number that is wrong, or take the rule out."
    return Spot(declaration.place(*keys)).warning(NEVER_APPLIES, cause, advice)


def impossible_scopes(dossier: Dossier) -> Iterator[Finding]:
    """`only = { morale = 7 }` where morale is 1 to 6; `only = { pinned = true }` where none is."""
    for declaration in dossier.having("only"):
        inputs, only = dossier.inputs(declaration), declaration.data["only"]
        if _excepts_all_of_it(only, declaration.data.get("except", {})):
            yield _idle(declaration, ("except",), "all that it is only for is excepted")
        for name, values in only.items():
            if name in inputs:
                if outside := _out_of_bounds(inputs[name], values):
                    why = Message("{name} is never {values:or}", name=name, values=outside)
                    yield _idle(declaration, ("only", name), why)
            elif values is True and _is_only_ever_false(dossier, name):
                why = Message("nothing sets {name} to true", name=name)
                yield _idle(declaration, ("only", name), why)


def _excepts_all_of_it(only: Mapping[str, object], unless: Mapping[str, object]) -> bool:
    def texts(values: object) -> set[str]:
        return set(map(str, listed(values)))

    return bool(unless) and all(
        name in only and texts(only[name]) <= texts(values) for name, values in unless.items()
    )


def _out_of_bounds(asked: Input, values: object) -> tuple[Fraction, ...]:
    numbers = [number for number in map(parse_number, listed(values)) if number is not None]
    return tuple(number for number in numbers if not _within(asked, number, number))


def _within(asked: Input, low: Fraction | None, high: Fraction | None) -> bool:
    """Whether an input can have some value from `low` to `high`."""
    too_low = asked.minimum is not None and high is not None and high < asked.minimum
    too_high = asked.maximum is not None and low is not None and low > asked.maximum
    return not too_low and not too_high


def _is_only_ever_false(dossier: Dossier, field: str) -> bool:
    """In this chart if it has the field, and otherwise in any chart that does."""
    values = list(_values_set(dossier.grid, field))
    if not values:
        values = [value for grid in dossier.neighbours for value in _values_set(grid, field)]
    return bool(values) and not any(values)


def _values_set(grid: Grid, field: str) -> Iterator[object]:
    spec = grid.spec
    for declaration in declarations_of(grid):
        if field in declaration.data.get("sets", {}):
            yield declaration.data["sets"][field]
        elif (declaration.kind, declaration.name) == ("totals", field):
            yield True
    has_a_slot = any(field in dict(code.slots) for code in spec.legend.codes.values())
    if has_a_slot or spec.legend.defaults.get(field):
        yield True


def unreachable_columns(dossier: Dossier) -> Iterator[Finding]:
    """`rating` is at most 5, so nothing reaches the column for 6, on an axis with no shifts."""
    axis = dossier.grid.column_axis
    if axis.spec.type not in ("numbers", "bands") or axis.spec.shifts or axis.spec.scales:
        return
    for declaration in dossier.of_kind("inputs"):
        plan = dossier.plan(declaration)
        is_the_column = plan and plan.operands == (declaration.name,)
        if not plan or not is_the_column or dossier.of_kind("strengths"):
            continue
        asked = plan.inputs[declaration.name]
        for position, band in enumerate(axis.bands()):
            if band and not any(_within(asked, span.low, span.high) for span in band):
                template = "the limits of {name} shut out {label:quoted}"
                yield _idle(
                    declaration, (), Message(template, name=asked.name, label=axis.title(position))
                )
                break


def unread_inputs(dossier: Dossier) -> Iterator[Finding]:
    """The player ticks "enfiladed", and no modifier, scope or follow-up names that input."""
    for declaration in dossier.of_kind("inputs"):
        plan = dossier.plan(declaration)
        if (
            not plan
            or declaration.name in (*plan.operands, "battle")
            or "adds_to" in declaration.data
        ):
            continue
        procedure = declaration.trail[:-2]
        parts = [each for each in dossier.declarations if each.trail[: len(procedure)] == procedure]
        read = {name for part in parts for name in _names_read(part)}
        # A side's follow-up calls `attacker_rating` just `rating`.
        names = {declaration.name.removeprefix(f"{side}_") for side in dossier.spec.sides}
        if read.isdisjoint({declaration.name, *names}):
            why = Message("nothing reads the input {name:quoted}", name=declaration.name)
            yield _idle(declaration, (), why)


def _names_read(declaration: Declaration) -> Iterator[str]:
    for key, value in declaration.data.items():
        if key in _PROSE_KEYS:
            continue
        if isinstance(value, dict):
            yield from value if key != "carry" else ()
            value = list(value.values())
        for text in map(str, listed(value)):
            yield text
            yield from CARRY_SLOT.findall(text)


def unused_options(dossier: Dossier) -> Iterator[Finding]:
    """A cell offers { all = -2, some = -1 }, and the input that should `choose` has no `some`."""
    for declaration in dossier.having("choose"):
        data = declaration.data
        asked = dossier.inputs(declaration).get(str(data["choose"]))
        charts = [grid for grid in dossier.neighbours if grid.spec.name == data.get("chart")]
        if not asked or not charts or "field" not in data:
            continue
        offers = [
            each for each in _values_set(charts[0], data["field"]) if isinstance(each, Mapping)
        ]
        if not offers:
            why = Message("{field} leaves nothing to choose", field=data["field"])
            yield _idle(declaration, ("choose",), why)
        missing = {name for offer in offers for name in offer} - {each.id for each in asked.choices}
        if missing and (asked.choices or not any(map(parse_number, missing))):
            why = Message(
                "{name} is never {options:or}", name=asked.name, options=tuple(sorted(missing))
            )
            yield _idle(declaration, ("choose",), why)


def idle_replacements(dossier: Dossier) -> Iterator[Finding]:
    """`replace = { 44 = "3" }`, on a chart with no such result."""
    substitutions = dossier.having("replace")
    if not substitutions:
        return
    finder = dossier.spec.legend.finder
    results = {finder.split(each.text)[0] for cell in dossier.grid for each in cell.readings}
    results |= {str(new) for each in substitutions for new in each.data["replace"].values()}
    for declaration in substitutions:
        replaced = declaration.data["replace"]
        for old in replaced:
            # A run of numbers may go one past the cells, to say "this or more".
            continues_a_run = old.isdecimal() and str(int(old) - 1) in replaced
            if old not in results and not continues_a_run:
                why = Message("no cell has the result {old:quoted}", old=old)
                yield _idle(declaration, ("replace", old), why)


def useless_carries(dossier: Dossier) -> Iterator[Finding]:
    """A follow-up hands inputs to a chart that takes none, or a number to a choice of names."""
    for declaration in dossier.having("carry"):
        chart = declaration.data.get("chart")
        if chart not in [grid.spec.name for grid in dossier.neighbours]:
            continue
        target = dossier.charts.plan(chart)
        if target is None:
            yield _idle(declaration, ("chart",), Message("{chart} has no roll", chart=chart))
            continue
        for name, template in declaration.data["carry"].items():
            given = _input_in_slot(dossier, declaration, str(template))
            taken = target.inputs.get(name)
            if given and taken and not given.choices and _takes_only_words(taken):
                why = Message(
                    "{name} takes a name, and {given} is a number", name=name, given=given.name
                )
                yield _idle(declaration, ("carry", name), why)


def _input_in_slot(dossier: Dossier, declaration: Declaration, template: str) -> Input | None:
    """For a paired result, `{rating}` is a side's own, such as `attacker_rating`."""
    inputs = dossier.inputs(declaration)
    for slot in CARRY_SLOT.findall(template)[:1]:
        names = (slot, *(f"{side}_{slot}" for side in dossier.spec.sides))
        return next((inputs[name] for name in names if name in inputs), None)
    return None


def _takes_only_words(asked: Input) -> bool:
    names = [name for each in asked.choices for name in (each.id, each.label, *each.aliases)]
    return bool(names) and not any(letter.isdigit() for name in names for letter in name)


def lone_combinations(dossier: Dossier) -> Iterator[Finding]:
    """`combinations = { "Wooded Rough" = ["Rough"] }` has lost a part."""
    for declaration in dossier.having("combinations"):
        for whole, parts in declaration.data["combinations"].items():
            if len(listed(parts)) == 1:
                why = Message("{whole} is a combination of one thing", whole=whole)
                yield _idle(declaration, ("combinations", whole), why)
