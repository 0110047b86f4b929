"""The lines under a step: each shift, roll modifier or change of strength that the plan has."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from playaid.core.plan.amounts import ByName, Entered, Fixed, Term
from playaid.core.plan.inputs import Choice, Input
from playaid.core.plan.scope import EVERYWHERE, Scope
from playaid.core.refusal import Refusal
from playaid.core.words import listing, show, signed
from playaid.publish.pdf.strip.conditions import can_hold, qualified, stems
from playaid.publish.pdf.strip.context import FROM_A_CHART, Item, Procedure, flagged, with_rule

_ENTERED = {"add": "+", "times": "×", "becomes": "="}
_ANY_OTHER = ("shift", "modifier")  # Inputs for whatever the chart does not list.
_MOST_CASES = 8  # A strip with more of one chart's cases than this is no longer short.
_MOST_ROWS = 5
_NO_CHANGE = {"add": 0, "times": 1}
_UNSURE = ("inferred", "unknown")

Wording = Callable[[Fraction], str]


def in_columns(shift: Fraction) -> str:
    return _moved(shift, "left", "right")


def in_rows(shift: Fraction) -> str:
    return _moved(shift, "up", "down")


def _moved(shift: Fraction, back: str, forward: str) -> str:
    if not shift:
        return "0"
    return f"{show(abs(shift))}\xa0{forward if shift > 0 else back}"


def items_of(terms: Sequence[Term], procedure: Procedure, wording: Wording = signed) -> list[Item]:
    terms = [term for term in terms if can_hold(term.scope, procedure)]
    items: list[Item] = []
    for term in terms:
        if chart := _chart_that_says_it(term, procedure):
            items.append(Item(FROM_A_CHART, procedure.chart_title(chart)))
        elif isinstance(term.source, Fixed):
            items.append(_fixed(term, term.source.amount, procedure, wording))
        elif isinstance(term.source, Entered):
            items += _entered(term, procedure, wording)
        else:
            items += _few_rows(term, procedure, wording) or [_looked_up(term, terms, procedure)]
    return list(dict.fromkeys(items))


def takes_any_other(terms: Sequence[Term]) -> bool:
    return any(term.input in _ANY_OTHER for term in terms)


def _chart_that_says_it(term: Term, procedure: Procedure) -> str:
    """A long list of cases that depend on one chart's rows is left to that chart's own words.

    Terrain | Combat
    Swamp   | Attacker halved, in or out.      <- two terms
    """
    if term.chart:
        return ""
    for name in procedure.charts_behind(term):
        cases = [each for each in procedure.terms if name in procedure.charts_behind(each)]
        if len(cases) > _MOST_CASES and procedure.columns_on_topic(name):
            return name
    return ""


def _amount(term: Term, amount: Fraction, wording: Wording) -> str:
    if term.how == "add":
        return wording(amount)
    if any(letter.isdigit() for letter in term.label):  # Such as "1 die for every 2 SP".
        return "•"
    return _ENTERED[term.how] + show(amount)


def _fixed(term: Term, amount: Fraction, procedure: Procedure, wording: Wording) -> Item:
    """A change of strength that is ticked by name has that name in its scope."""
    scope, is_assumed = term.scope, _has_assumed_input(term, procedure)
    for choice in _ticked(procedure.plan.inputs.get("modifiers"), scope):
        if choice.label == term.label:
            scope, is_assumed = _without(scope, "modifiers"), choice.assumed
    text = qualified(term.label, _without(scope, term.per), procedure)
    text = _each(text or procedure.label(term.input), term, procedure)
    return Item(_amount(term, amount, wording), flagged(_cited(text, term, procedure), is_assumed))


def _entered(term: Term, procedure: Procedure, wording: Wording) -> Iterator[Item]:
    """A line for each choice that has an amount, or else one for a number that the player knows."""
    asked = procedure.plan.inputs.get(term.input)
    scope = _without(term.scope, term.input, term.per)
    if asked is None or not asked.choices:
        if term.input not in _ANY_OTHER:
            text = qualified(term.label or procedure.label(term.input), scope, procedure)
            text = flagged(_each(text, term, procedure), _has_assumed_input(term, procedure))
            yield Item(_ENTERED[term.how], text)
        return
    for choice in _ticked(asked, term.scope) or asked.choices:
        in_battle = procedure.is_played(choice.battles) and can_hold(choice.scope, procedure)
        if choice.amount is not None and in_battle:
            text = qualified(qualified(choice.label, choice.scope, procedure), scope, procedure)
            text = flagged(_each(text, term, procedure), choice.assumed or asked.assumed)
            yield Item(_amount(term, choice.amount, wording), text)


def _few_rows(term: Term, procedure: Procedure, wording: Wording) -> list[Item]:
    """Where only a few rows of another chart have an effect, and it is sure, they are listed.

    1 left  Woods, Rough
    2 left  Fort
    """
    is_plain = term.input and not term.per and term.at_least is None and term.scope == EVERYWHERE
    is_own = term.chart == procedure.grid.spec.name
    if not isinstance(term.source, ByName) or not is_plain or is_own:
        return []
    rows: dict[Fraction, list[str]] = {}
    for name, figure in term.source.figures.items():
        if isinstance(figure, Refusal) or figure.options or figure.standing in _UNSURE:
            return []
        if figure.amount is not None and figure.amount != _NO_CHANGE.get(term.how):
            rows.setdefault(figure.amount, []).append(name)
    if sum(map(len, rows.values())) > _MOST_ROWS or _has_footnotes(term, procedure):
        return []
    is_assumed = _has_assumed_input(term, procedure)
    return [
        Item(_amount(term, amount, wording), flagged(listing(names), is_assumed))
        for amount, names in rows.items()
    ]


def _has_footnotes(term: Term, procedure: Procedure) -> bool:
    """A mark may qualify an effect, and only the chart itself shows that."""
    return bool(procedure.charts.grid(term.chart).spec.legend.marks)


def _looked_up(term: Term, terms: Sequence[Term], procedure: Procedure) -> Item:
    """It names the chart. Several terms that read one chart are its cases, and share the line."""
    text = procedure.chart_title(term.chart)
    if sum(other.chart == term.chart for other in terms) == 1:
        scope = _without(term.scope, term.input, term.per)
        if term.input in scope.unless:  # Those rows of the chart speak for themselves.
            scope = scope._replace(unless={})
        text = qualified(text, scope, procedure)
    return Item(FROM_A_CHART, flagged(text, _has_assumed_input(term, procedure)))


def _has_assumed_input(term: Term, procedure: Procedure) -> bool:
    inputs = procedure.plan.inputs
    return any(inputs[name].assumed for name in (term.input, term.per) if name in inputs)


def _ticked(asked: Input | None, scope: Scope) -> list[Choice]:
    if asked is None:
        return []
    return [choice for choice in asked.choices if choice.id in scope.only.get(asked.name, ())]


def _without(scope: Scope, *names: str) -> Scope:
    only = {name: values for name, values in scope.only.items() if name not in names}
    return scope._replace(only=only)


def _each(text: str, term: Term, procedure: Procedure) -> str:
    """For an amount that is multiplied by a count, up to any most that it may come to."""
    if term.most is not None:
        return f"{_each(text, term._replace(most=None), procedure)}, up to {show(term.most)} in all"
    if not term.per or stems(text) & {"each", "ever", "per"}:
        return text
    counted = procedure.label(term.per)
    if not counted.split()[0].endswith("s"):  # It does not begin with what is counted.
        return f"{text}, for each ({counted})"
    if stems(text) <= stems(counted):
        return f"for each of the {counted}"
    return f"{text}, for each of the {counted}"


def _cited(text: str, term: Term, procedure: Procedure) -> str:
    if term.rule == procedure.plan.rule:
        return text
    return with_rule(text, term.rule)
