"""Read a player's inputs, however they were typed, as the values that a plan asks for."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from typing import TypeVar

from playaid.core.errors import PlayaidError
from playaid.core.game import Battle
from playaid.core.message import Message
from playaid.core.name_index import matching, unlisted_name
from playaid.core.names import is_called, slug, unknown_name
from playaid.core.numbers import number, parse_number, whole_number
from playaid.core.plan.inputs import MAX_VALUES, Input, RowSource, Value
from playaid.core.plan.steps import Plan
from playaid.core.plan.tables import MultiplierChart
from playaid.core.question import Question, needs
from playaid.core.scale import find

ByBattle = TypeVar("ByBattle", RowSource, MultiplierChart)

_NOTHING = ("", "-", "none")  # In a list of parts, for one that has no value.
_TICKED = ("modifiers", "shifts")
_DENIALS = {"no", "non", "not", "without"}
_REACH_OF_A_DENIAL = 3  # In words: "not in a town".


def read_values(plan: Plan, question: Question) -> dict[str, tuple[Value, ...]]:
    """Of an input that is given in parts, every part's values together."""
    given = question.given
    skipped = _replaced_by_column(plan, question)
    battle = plan.vocabulary.battles.get(question.battle or "")

    values, missing = {}, []
    for name, asked in plan.inputs.items():
        if name in skipped:
            continue
        text = given.get(name, asked.default or None)
        if name in _TICKED and text is not None:
            _refuse_counted(plan, asked, text)
        if text is not None and asked.in_parts:
            values[name] = tuple(chain.from_iterable(read_parts(asked, text, battle)))
        elif text is not None:
            values[name] = read_input(asked, text, battle)
        if asked.required and not values.get(name):
            missing.append(name)
    if missing:
        raise needs(plan.chart, missing)
    return values


def _refuse_counted(plan: Plan, ticked: Input, given: object) -> None:
    """`modifiers=leader`, where the chart has "+1 per leader"."""
    numbers = [name for name, asked in plan.inputs.items() if asked.type == "whole"]
    for text in map(str, _as_list(ticked, given)):
        name = next((name for name in numbers if is_called(text, [name])), None)
        if name and not _choice(ticked, text) and not _described_by(ticked, text):
            cause = Message("{name} is counted, and not ticked. Give {name}=NUMBER.", name=name)
            raise PlayaidError(cause, "unknown-name")


def read_parts(asked: Input, given: object, battle: Battle | None) -> list[tuple[Value, ...]]:
    """`bridge+slope,none` is two parts. The first has two values, and the second has none."""
    listed: Sequence[object] = [given]
    if isinstance(given, list | tuple):
        listed = given
    elif isinstance(given, str) and not _is_one_name(asked, given):
        listed = given.split(",")
    _refuse_too_many(asked, listed)

    one_part = asked._replace(many=asked.joined)
    parts = []
    for each in listed:
        if each is None or (str(each).strip() in _NOTHING and not _choice(asked, str(each))):
            each = asked.default or []
        parts.append(read_input(one_part, each, battle))
    return parts


def _replaced_by_column(plan: Plan, question: Question) -> set[str]:
    """The inputs that are not wanted, since the column has been given outright."""
    if "column" not in question.given:
        return set()
    for name in plan.operands:
        if name in question.given and name != "column":
            template = "Give either {axis}= or {name}=, not both."
            raise PlayaidError(Message(template, axis=plan.column_axis, name=name), "given-twice")
    if question.battle is None:
        return {*plan.operands, "battle"}
    return set(plan.operands)


def read_input(asked: Input, given: object, battle: Battle | None = None) -> tuple[Value, ...]:
    listed = _as_list(asked, given)
    if len(listed) > 1 and not asked.many:
        raise PlayaidError(Message("{name} takes one value.", name=asked.name), "too-many")
    _refuse_too_many(asked, listed)
    if asked.type == "choice" and asked.rows_of:
        return reconciled(asked, [_row_name(asked, str(each), battle) for each in listed])
    if asked.type == "choice":
        return reconciled(asked, [_required_choice(asked, str(each)) for each in listed])
    if asked.type == "text":
        return tuple(map(str, listed))
    return tuple(_number(asked, each) for each in listed)


def _refuse_too_many(asked: Input, listed: Sequence[object]) -> None:
    if len(listed) > MAX_VALUES:
        cause = Message("{name} takes at most {most} values.", name=asked.name, most=MAX_VALUES)
        raise PlayaidError(cause, "too-many")


def reconciled(asked: Input, chosen: Sequence[Value]) -> tuple[Value, ...]:
    """Join the choices that together make another, and refuse those that cannot go together."""
    for whole, parts in asked.combinations:
        if whole in chosen or all(part in chosen for part in parts):
            chosen = [whole, *(each for each in chosen if each != whole and each not in parts)]
    for rivals in asked.exclusive:
        both = tuple(each for each in rivals if each in chosen)
        if len(both) > 1:
            template = "{name} cannot be {both:quoted-and} at once."
            raise PlayaidError(Message(template, name=asked.name, both=both), "forbidden")
    return tuple(chosen)


def _is_one_name(asked: Input, text: str) -> bool:
    """The comma may be part of a name, as in "Ford, Bridge"."""
    punctuated = [choice.id for choice in asked.choices if "," in choice.id or "+" in choice.id]
    return is_called(text, punctuated)


def _as_list(asked: Input, given: object) -> Sequence[object]:
    """A list as it is, or text cut at its commas: `woods,stream`."""
    if isinstance(given, list | tuple):
        return given
    if not asked.many or not isinstance(given, str):
        return [given]
    if ("," in given or "+" in given) and _is_one_name(asked, given):
        return [given]
    if asked.rows_of or asked.joined:
        given = given.replace("+", ",")
    return [part.strip() for part in given.split(",") if part.strip()]


def _number(asked: Input, given: object) -> Fraction:
    if asked.type == "number":
        value = number(asked.name, given)
    else:
        value = Fraction(whole_number(asked.name, given))
    if asked.minimum is not None and value < asked.minimum:
        template = "{name} must be at least {least}, not {value}."
        cause = Message(template, name=asked.name, least=asked.minimum, value=value)
        raise PlayaidError(cause, "too-small")
    if asked.maximum is not None and value > asked.maximum:
        template = "{name} must be at most {most}, not {value}."
        cause = Message(template, name=asked.name, most=asked.maximum, value=value)
        raise PlayaidError(cause, "too-large")
    return value


def _choice(asked: Input, text: str) -> str | None:
    if any(choice.id == text for choice in asked.choices):
        return text
    for choice in asked.choices:
        if is_called(text, (choice.id, choice.label, *choice.aliases)):
            return choice.id
    return None


def _required_choice(asked: Input, text: str) -> str:
    chosen = _choice(asked, text)
    if chosen is not None:
        return chosen
    options = _described_by(asked, text) if asked.name in _TICKED else ()
    if len(options) > 1:
        template = "In {name}, {text:quoted} could be {options:or}."
        cause = Message(template, name=asked.name, text=text, options=options)
        raise PlayaidError(cause, "ambiguous-name")
    if not options:
        raise unknown_name(asked.name, text, [choice.id for choice in asked.choices])
    return options[0]


def _described_by(asked: Input, text: str) -> tuple[str, ...]:
    """The choices whose label has every typed word: `woods` for "Defender in woods".

    But `entrenched` is no name for "Defender not entrenched".
    """
    typed = set(slug(text).split("-"))
    found = []
    for choice in asked.choices:
        words = slug(f"{choice.id} {choice.label}").split("-")
        denials = {
            word
            for at, word in enumerate(words)
            if word in _DENIALS and typed.intersection(words[at + 1 : at + 1 + _REACH_OF_A_DENIAL])
        }
        if denials <= typed <= set(words):
            found.append(choice.id)
    return tuple(found)


def _row_name(asked: Input, text: str, battle: Battle | None) -> str:
    rows = for_battle(asked.rows_of, asked.name, battle.id if battle else None).rows
    if unlisted := unlisted_name(rows.names, text):
        return unlisted
    is_known = any(matching(source.rows.names, text) for source in asked.rows_of)
    if battle and is_known and not matching(rows.names, text):
        template = "{battle} has no {name} {text:quoted}. It has {rows:and}."
        cause = Message(template, battle=battle.title, name=asked.name, text=text, rows=rows.titles)
        raise PlayaidError(cause, "unknown-name")
    row = rows.titles[find(rows, text).position]
    offered = tuple(choice.id for choice in asked.choices)
    if row not in offered:
        template = "{name} cannot be {row}. Choose {offered:or}."
        raise PlayaidError(
            Message(template, name=asked.name, row=row, offered=offered), "unknown-name"
        )
    return row


def for_battle(charts: Sequence[ByBattle], name: str, battle: str | None) -> ByBattle:
    """The first of an input's charts that the battle uses."""
    for chart in charts:
        if not chart.battles or battle in chart.battles:
            return chart
    battles = tuple(each for chart in charts for each in chart.battles)
    template = "The {name} depends on the battle. Give battle= {battles:or}."
    raise PlayaidError(Message(template, name=name, battles=battles), "missing-input")


def column_as_value(asked: Input, given: object, title: str) -> Value:
    """A column that was given outright, as the value of the one input that would decide it."""
    if asked.type == "choice":
        return _choice(asked, title) or _choice(asked, str(given)) or title
    value = parse_number(given)
    return str(given) if value is None else value
