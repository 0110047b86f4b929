"""Work out what a shift, a modifier or a change of strength comes to in a situation."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, assert_never

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.numbers import number
from playaid.core.plan.amounts import ByName, ByNumber, Entered, Fixed, Term
from playaid.core.plan.inputs import Value
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.scope import Facts, fact
from playaid.core.plan.tables import Figure, FigureTable
from playaid.core.refusal import granted
from playaid.core.scale import find
from playaid.core.words import show, signed


class Amount(NamedTuple):
    label: str
    value: Fraction
    how_found: str = ""  # Printed after the label, as in "density (12 is in 11-14)".


class FoundFigure(NamedTuple):
    figure: Figure
    remarks: tuple[str, ...] = ()


def amounts(term: Term, situation: Situation, of_strength: bool = False) -> Iterator[Amount]:
    """One amount for each of the input's values to which the term applies."""
    values = situation.values.get(term.input, ()) if term.input else ("",)
    for value in dict.fromkeys(values):
        facts = situation.facts | {term.input: fact([value])}
        if not term.scope.applies(facts):
            continue
        amount = _amount(term, value, facts, situation)
        if amount is None or (of_strength and _is_blank_row(term, amount)):
            continue
        yield _per_unit(term, _at_least(term, amount, situation), situation)


def _amount(term: Term, value: Value, facts: Facts, situation: Situation) -> Amount | None:
    source = term.source
    match source:
        case Fixed():
            label = ", ".join(filter(None, (str(value), term.label)))
            return Amount(label, source.amount)
        case Entered():
            return _entered(term, value, facts, situation)
        case ByName():
            if value not in source.figures:
                return None
            found = FoundFigure(granted(source.figures[str(value)]))
            return _figure_amount(term, source, found, term.label or str(value), "", situation)
        case ByNumber():
            found = look_up(source.table, value)
            band = found.figure.row if source.along_rows else found.figure.column
            how_found = f" ({shown(value)} is in {band})"
            return _figure_amount(
                term, source, found, term.label or term.input, how_found, situation
            )
        case _:
            assert_never(source)


def shown(value: Value) -> str:
    return value if isinstance(value, str) else show(value)


def _entered(term: Term, value: Value, facts: Facts, situation: Situation) -> Amount | None:
    asked = situation.plan.inputs.get(term.input)  # A total is not among them.
    if asked is None or asked.type != "choice":
        entered = number(term.input, value)
        return Amount(term.label or term.input, entered) if entered else None
    choice = next((each for each in asked.choices if each.id == value), None)
    if choice is None:
        return None
    if not choice.scope.applies(facts):
        return Amount(choice.label, Fraction(0))
    return None if choice.amount is None else Amount(choice.label, choice.amount)


def look_up(table: FigureTable, value: Value) -> FoundFigure:
    landing = find(table.scale, value, table.rules)
    figure = granted(table.figures[landing.position])
    if figure.limit and isinstance(value, Fraction) and value > figure.limit.most:
        raise figure.limit.refusal.error(value=value)
    return FoundFigure(figure, landing.remarks)


def vouch_for(found: FoundFigure, name: str, rule: str, situation: Situation) -> None:
    """Refuse a figure that the scan does not give, and say so of one that is inferred."""
    if found.figure.standing == "unknown":
        cause = Message("{name}: the scan does not give this, so it is unknown.", name=name)
        raise PlayaidError(cause, "unknown-cell")
    situation.remark(found.remarks, rule)
    unread = f"{name}: nothing is applied for it, since its cell has changed"
    if found.figure.standing == "unread" and unread not in situation.remarks:
        situation.remark([unread], rule)
    if found.figure.standing == "inferred":
        situation.rests_on_inference = True
        if f"{name} is inferred" not in situation.remarks:
            situation.remark([f"{name} is inferred"], rule)


def _figure_amount(
    term: Term,
    source: ByName | ByNumber,
    found: FoundFigure,
    label: str,
    how_found: str,
    situation: Situation,
) -> Amount | None:
    vouch_for(found, label, term.rule, situation)
    amount, options = found.figure.amount, found.figure.options
    if options is not None:
        option = _chosen_option(list(options), source.choose, label, situation)
        amount, how_found = options[option], f" ({source.choose} {option})"
    return None if amount is None else Amount(label, amount, how_found)


def _chosen_option(options: list[str], choose: str, label: str, situation: Situation) -> str:
    picked = [str(each) for each in situation.values.get(choose, ()) if each in options]
    if len(picked) == 1:
        return picked[0]
    choices = situation.plan.inputs[choose].choices if choose else ()
    labels = {choice.id: choice.label for choice in choices}
    offers = tuple(f"{choose}={option} ({labels.get(option, option)})" for option in options)
    cause = Message("{label} leaves you a choice. Give {offers:or}.", label=label, offers=offers)
    raise PlayaidError(cause, "missing-input")


def _is_blank_row(term: Term, amount: Amount) -> bool:
    """A 0 in a row, such as a terrain's, is a row that says nothing of this strength."""
    source = term.source
    is_from_row = isinstance(source, ByName) or (isinstance(source, ByNumber) and source.along_rows)
    return is_from_row and amount.value == 0


def _at_least(term: Term, amount: Amount, situation: Situation) -> Amount:
    if term.at_least is None or amount.value >= term.at_least:
        return amount
    remark = f"{amount.label}: {signed(amount.value)} counts as {signed(term.at_least)}"
    situation.remark([remark], term.rule)
    return amount._replace(value=term.at_least)


def _per_unit(term: Term, amount: Amount, situation: Situation) -> Amount:
    if not term.per:
        return amount
    if not situation.values.get(term.per):
        asked = situation.plan.inputs[term.per]
        template = "{label} needs {name}= ({asked})."
        cause = Message(template, label=amount.label, name=asked.name, asked=asked.label)
        raise PlayaidError(cause, "missing-input")
    count = situation.total_of(term.per)
    how_found = f"{amount.how_found}, {signed(amount.value)} x {show(count)}"
    value = amount.value * count
    if term.most is not None and abs(value) > term.most:
        capped = term.most if value > 0 else -term.most
        situation.remark([f"{amount.label}: {signed(value)} capped at {signed(capped)}"], term.rule)
        value = capped
    return Amount(amount.label, value, how_found)
