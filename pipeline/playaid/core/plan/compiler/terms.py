"""Compile an amount: a shift, a modifier, a change of strength or a part of a total."""

from collections.abc import Collection, Mapping

from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.plan.amounts import ByName, ByNumber, Entered, Fixed, Restriction, Strength, Term
from playaid.core.plan.compiler.entries import SCOPE_KEYS, Neighbours, neighbour
from playaid.core.plan.compiler.figures import looked_up
from playaid.core.plan.compiler.inputs import named_input, number_input
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import Scope, read_scope

TERM_KEYS = (
    f"label amount input chart row column by field choose per at_least most of how {SCOPE_KEYS}"
)
TICKED_KEYS = f"name aliases group {TERM_KEYS}"


def compile_terms(keys: Keys, inputs: Mapping[str, Input], neighbours: Neighbours) -> list[Term]:
    """One term; or with `by`, one for each column that the player may choose."""
    column = keys.text("column", "")
    if "by" not in keys:
        return [_term(keys, inputs, neighbours, column)]
    chooser = named_input(keys, "by", keys.text("by"), inputs)
    if chooser.many and keys.text("of", "") not in inputs:
        template = "{name} may have several values, so it cannot choose a column"
        raise keys.error("by", Message(template, name=chooser.name))
    if not chooser.choices or not (chooser.required or chooser.default):
        cause = Message("{name} must have choices, and a default or required", name=chooser.name)
        raise keys.error("by", cause)
    terms = [_term(keys, inputs, neighbours, choice.id) for choice in chooser.choices]
    return [
        term._replace(scope=_also_only(term.scope, chooser.name, choice.id))
        for term, choice in zip(terms, chooser.choices, strict=True)
    ]


def _also_only(scope: Scope, name: str, value: str) -> Scope:
    allowed = tuple(each for each in scope.only.get(name, (value,)) if each == value)
    return scope._replace(only={**scope.only, name: allowed})


def compile_strength(
    procedure: Keys,
    name: str,
    inputs: Mapping[str, Input],
    restrictions: Mapping[str, Restriction],
    neighbours: Neighbours,
) -> Strength:
    terms: list[Term] = []
    for entry in strength_entries(procedure):
        if entry.text("of") == name:
            terms += [_if_ticked(entry, term) for term in compile_terms(entry, inputs, neighbours)]
    return Strength(name, name, tuple(terms), restrictions.get(name), inputs[name].in_parts)


def strength_entries(procedure: Keys) -> list[Keys]:
    return procedure.tables("strengths", TICKED_KEYS)


def _if_ticked(entry: Keys, term: Term) -> Term:
    """A change of strength that has a `name` is one of the choices of `modifiers=`."""
    if "name" not in entry:
        return term
    return term._replace(scope=_also_only(term.scope, "modifiers", entry.text("name")))


def refuse_other_strengths(procedure: Keys, names: Collection[str]) -> None:
    for entry in strength_entries(procedure):
        entry.choice("of", names)


def _term(keys: Keys, inputs: Mapping[str, Input], neighbours: Neighbours, column: str) -> Term:
    name = _input_name(keys, "input", inputs)
    choose = _input_name(keys, "choose", inputs)
    per = multiplier_name(keys, inputs)
    row = keys.text("row", "")
    if not name and not row and ("amount" not in keys or "chart" in keys):
        raise keys.error(None, 'give an "amount", or the "input" that it comes from')
    if (row or column) and "chart" not in keys:
        raise keys.error(None, 'give the "chart" that has this row or column')
    if row and name:
        raise keys.error("row", 'give either the "row", or the "input" that chooses it')

    rule = ""
    source: Fixed | Entered | ByName | ByNumber = Entered()
    if "chart" in keys:
        chart = neighbour(keys, "chart", keys.text("chart"), neighbours)
        rule = chart.spec.rule
        source = looked_up(keys, chart, inputs.get(name), column, choose)
    amount = keys.number("amount")
    if amount is not None:
        source = Fixed(amount)

    return Term(
        label=keys.text("label", "" if name else row or keys.text("name", "") or None),
        rule=keys.text("rule", rule),
        scope=read_scope(keys),
        input=name,
        source=source,
        per=per,
        at_least=keys.number("at_least"),
        how=keys.choice("how", ("add", "times", "becomes"), "add"),
        most=keys.number("most"),
        chart=keys.text("chart", ""),
        column=column,
        field=keys.text("field", ""),
    )


def _input_name(keys: Keys, key: str, inputs: Mapping[str, Input]) -> str:
    name = keys.text(key, "")
    return name and named_input(keys, key, name, inputs).name


def multiplier_name(keys: Keys, inputs: Mapping[str, Input]) -> str:
    name = keys.text("per", "")
    return name and number_input(keys, "per", name, inputs).name
