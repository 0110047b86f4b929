"""Compile a procedure's shifts and roll modifiers, with the inputs by which they are given."""

from fractions import Fraction

from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.plan.amounts import Entered, Term
from playaid.core.plan.compiler.entries import SCOPE_KEYS, Neighbours
from playaid.core.plan.compiler.terms import (
    TICKED_KEYS,
    compile_terms,
    multiplier_name,
    strength_entries,
)
from playaid.core.plan.inputs import Choice, Input
from playaid.core.plan.scope import EVERYWHERE, Scope, read_scope
from playaid.core.plan.steps import ModifyRoll
from playaid.core.words import show, signed

_TICKED_LABELS = {"shifts": "Column shifts that apply", "modifiers": "Roll modifiers that apply"}


def compile_adjustments(
    procedure: Keys, key: str, inputs: dict[str, Input], neighbours: Neighbours
) -> tuple[Term, ...]:
    """The `shifts` or the `modifiers`. Those with a `name` are ticked, under that same key."""
    entries = procedure.tables(key, TICKED_KEYS)
    ticked = [entry for entry in entries if "name" in entry]
    strengths = []
    if key == "modifiers":
        strengths = [entry for entry in strength_entries(procedure) if "name" in entry]
    if (ticked or strengths) and key in inputs:
        cause = Message(
            "an entry with a name is chosen by {key}=, which is an input already", key=key
        )
        raise (ticked or strengths)[0].error("name", cause)
    if ticked or strengths:
        inputs[key] = _with_strengths(_ticked_input(key, ticked), strengths)
    terms = []
    for entry in entries:
        if "name" in entry:
            only = Scope({key: (entry.text("name"),)}, {})
            per = multiplier_name(entry, inputs)
            terms.append(Term("", entry.text("rule", ""), only, key, Entered(), per))
        else:
            terms += compile_terms(entry, inputs, neighbours)
    return tuple(terms)


def compile_modify_roll(
    procedure: Keys, inputs: dict[str, Input], neighbours: Neighbours, takes_any: bool
) -> ModifyRoll:
    """With `takes_any`, the player may also give a modifier as a number."""
    terms = compile_adjustments(procedure, "modifiers", inputs, neighbours)
    if takes_any and "modifier" not in inputs:
        label = "Other roll modifier" if terms else "Roll modifier"
        inputs["modifier"] = Input("modifier", label, also=("drm",))
        terms += (entered_term("modifier"),)
    most = procedure.whole("max_modifier") if "max_modifier" in procedure else None
    return ModifyRoll(terms, most)


def entered_term(name: str) -> Term:
    return Term(label=name, rule="", scope=EVERYWHERE, input=name, source=Entered())


def strength_effect(entry: Keys) -> str:
    """Such as `defender x 2`."""
    amount, how = _named_amount(entry), entry.text("how", "add")
    changes = {"times": f"x {show(amount)}", "becomes": f"becomes {show(amount)}"}
    return f"{entry.text('of')} {changes.get(how, signed(amount))}"


def _named_amount(entry: Keys) -> Fraction:
    amount = entry.number("amount")
    if amount is None:
        raise entry.error(None, 'an entry with a "name" needs its "amount"')
    return amount


def _with_strengths(asked: Input, entries: list[Keys]) -> Input:
    """A named change of strength is ticked among the modifiers, and may share a name with one."""
    if not entries:
        return asked
    choices = {choice.id: choice for choice in asked.choices}
    for entry in entries:
        entry.closed(f"name label aliases amount per of how {SCOPE_KEYS}")
        name = entry.text("name")
        choice = choices.get(name, Choice(name, entry.text("label", name), entry.texts("aliases")))
        effects = filter(None, (choice.effect, strength_effect(entry)))
        choices[name] = choice._replace(effect=", ".join(effects))
    return asked._replace(label="Modifiers that apply", choices=tuple(choices.values()))


def _ticked_input(key: str, entries: list[Keys]) -> Input:
    choices: dict[str, Choice] = {}
    groups: dict[str, tuple[str, ...]] = {}
    for entry in entries:
        entry.closed(f"name label aliases amount group per {SCOPE_KEYS}")
        name, amount = entry.text("name"), _named_amount(entry)
        if name in choices:
            raise entry.error("name", Message("{name:quoted} is there twice", name=name))
        label = entry.text("label", name)
        choices[name] = Choice(name, label, entry.texts("aliases"), amount, read_scope(entry))
        if group := entry.text("group", ""):
            groups[group] = (*groups.get(group, ()), name)
    return Input(
        key,
        _TICKED_LABELS[key],
        "choice",
        many=True,
        choices=tuple(choices.values()),
        exclusive=tuple(groups.values()),
    )
