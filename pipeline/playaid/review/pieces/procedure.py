"""A chart's modifiers, shifts and multipliers."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from tomlkit import TOMLDocument

from playaid.core.keys import Keys
from playaid.core.names import slug
from playaid.core.numbers import parse_number
from playaid.core.spec import Spec
from playaid.core.words import signed
from playaid.review.pieces.paths import TomlPath, append, put, value_at
from playaid.review.pieces.piece import Answers, Field, Piece, as_answer, write_fields

MAX_WORDS_IN_NAME = 4

# For each list of amounts: its heading, what one is called, and what its amount is.
_AMOUNTS = {
    "modifiers": ("Die roll modifiers", "modifier", "Added to the roll, such as +1 or -2"),
    "shifts": ("Column shifts", "shift", "Columns: +1 is one right, -1 is one left"),
    "strengths": ("Changes to a strength", "multiplier", "By, such as 2 or 1/2"),
}
_HOW = {"times": "multiplied", "add": "raised", "becomes": "replaced"}


def amounts(spec: Spec, kind: str) -> Iterator[Piece]:
    group, noun, _ = _AMOUNTS[kind]
    for number, keys in enumerate(spec.keys.table("procedure").tables(kind, None)):
        path = ("procedure", kind, number)
        key = assumed_key(kind, keys.data)
        fields = _amount_fields(spec, kind, path, keys.data)
        summary = _summary(kind, keys)
        yield Piece(group, summary, path, fields, key, keys.lines(), True, writer=_write_amount)
    if spec.dice and (kind == "modifiers" or _strengths(spec)):
        blank = {"amount": None, "how": "times", "of": next(iter(_strengths(spec)), "")}
        listed = ("procedure", kind)
        fields = _amount_fields(spec, kind, listed, blank)
        yield Piece(group, f"Add a {noun}", listed, fields, is_new=True, writer=_add_amount)


def assumed_key(kind: str, member: Mapping[str, Any]) -> str:
    """One with no name is assumed along with the input that it depends on."""
    if "name" in member:
        return f"procedure.{kind}.{member['name']}"
    return next((f"procedure.inputs.{name}" for name in _inputs_of(member)), "")


def _amount_fields(spec: Spec, kind: str, path: TomlPath, own: Mapping[str, Any]) -> list[Field]:
    def field(key: str, label: str, usual: str = "", **more: Any) -> Field:
        return Field(key, label, as_answer(own.get(key, usual)), (*path, key), **more)

    fields = [field("label", "When it applies", kind="prose", is_required="input" not in own)]
    if kind == "strengths":
        options = {name: name.replace("_", " ") for name in _strengths(spec)}
        fields.append(field("of", "The strength", kind="choice", options=options))
        fields.append(field("how", "It is", "add", kind="choice", options=_HOW))
    if "amount" in own:  # Otherwise the player enters it, or another chart gives it.
        fields.append(field("amount", _AMOUNTS[kind][2], kind="number", is_required=True))
    if "most" in own:
        fields.append(field("most", "The most that it comes to", kind="number"))
    if "name" in own or not isinstance(path[-1], int):
        fields.append(field("group", "Its group, if only one of several can apply"))
    return fields


def _strengths(spec: Spec) -> list[str]:
    """The numbers that choose the column."""
    axis = spec.rows if spec.columns.dice else spec.columns
    declared = spec.keys.table("procedure").table("column")
    for key in ("value", "difference", "ratio"):
        if key in declared:
            return list(declared.texts(key))
    if axis.type == "names":
        return []
    return ["attacker", "defender"] if axis.type == "ratios" else [axis.name]


def _summary(kind: str, keys: Keys) -> str:
    label = keys.text("label", keys.text("name", keys.text("input", "")).capitalize())
    amount = parse_number(keys.data.get("amount"))
    if amount is None and "column" in keys:
        what = keys.text("field", "").replace("_", " ")
        return f'{label}: "{what}" from the column "{keys.text("column")}" of its chart'
    if amount is None:
        return f"{label}: from {keys.text('chart', 'what the player enters')}"
    effect = signed(amount)
    if kind == "shifts":
        effect = f"{abs(amount)} {'right' if amount > 0 else 'left'}"
    elif kind == "strengths":
        change = {"times": f"× {amount}", "becomes": f"is {amount}"}
        effect = f"{keys.text('of', '')} {change.get(keys.text('how', 'add'), effect)}"
    if "per" in keys:
        effect += " each"
    return f"{effect}: {label}"


def _write_amount(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    before = piece.parsed({field.name: field.value for field in piece.fields})
    after = piece.parsed(answers)
    write_fields(piece, document, answers)
    if any(before.get(key) != after.get(key) for key in ("amount", "how")):
        put(document, (*piece.path, "lines"), None)  # They say otherwise: it is the editor's now.


def _add_amount(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    taken = set()
    for kind in _AMOUNTS:
        taken |= {each.get("name") for each in value_at(document, ("procedure", kind)) or ()}
    stem = slug(" ".join(answers["label"].split()[:MAX_WORDS_IN_NAME])) or "choice"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    name = next(name for name in names if name not in taken)
    append(document, piece.path, {"name": name, **piece.parsed(answers)})
    for axis in ("rows", "columns") if piece.path[-1] == "modifiers" else ():
        if value_at(document, (axis, "dice")):
            put(document, (axis, "modified"), True)


def remove_with_dependants(document: TOMLDocument, path: TomlPath) -> None:
    """An input goes with the amounts that use it, and an amount with an input that only it uses."""
    inputs_used = _inputs_used(document)
    put(document, path, None)
    if path[:2] == ("procedure", "inputs"):
        for kind in (*_AMOUNTS, "reminders"):
            members = value_at(document, ("procedure", kind)) or []
            for number in reversed(range(len(members))):
                if path[2] in _inputs_of(members[number]):
                    put(document, ("procedure", kind, number), None)
    for name in inputs_used - _inputs_used(document):
        put(document, ("procedure", "inputs", name), None)


def _inputs_of(amount: Mapping[str, Any]) -> list[str]:
    named = [str(amount[key]) for key in ("input", "per") if key in amount]
    return [*named, *amount.get("only", ())]


def _inputs_used(document: TOMLDocument) -> set[str]:
    """The names that the procedure has anywhere but where it declares them."""
    procedure = document.unwrap().get("procedure", {})
    declared = set(procedure.pop("inputs", {}))
    return declared & set(_words(procedure))


def _words(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = [each for key, each in value.items() if key not in ("name", "label")]
    if isinstance(value, list):
        for each in value:
            yield from _words(each)
    elif isinstance(value, str):
        yield value
