"""The rest of a chart's rules: inputs, reminders, house rules, and how terrain is read."""

from collections.abc import Iterator, Mapping
from typing import Any

from tomlkit import TOMLDocument

from playaid.core.house_rules import SETTINGS
from playaid.core.spec import Spec
from playaid.review.pieces.paths import put, value_at
from playaid.review.pieces.piece import Answers, Field, Piece, field_at
from playaid.review.pieces.procedure import assumed_key

OTHER = "Other rules"

_KINDS = {bool: "flag", int: "number", float: "number", str: "text"}


def others(spec: Spec) -> Iterator[Piece]:
    data, procedure = spec.keys.data, spec.keys.table("procedure")
    for name, keys in procedure.named_tables("inputs", None).items():
        summary = f"A player is asked: {keys.text('label', name)}"
        path = ("procedure", "inputs", name)
        fields = [field_at(data, (*path, "label"), "What a player reads")]
        if "rows_of" in keys:
            fields.append(field_at(data, (*path, "many"), "Several can apply", kind="flag"))
        yield Piece(OTHER, summary, path, fields, ".".join(path), is_removable=True)
    yield from _reminders(spec)
    for name, rule in spec.house_rules.items():
        own = ("house_rules", name)
        field = field_at(data, (*own, "default"), rule.gap, kind="choice", options=SETTINGS[name])
        yield Piece(OTHER, f"House rule: {rule.ruling}", own, [field], ".".join(own))
    if "max_modifier" in procedure:
        summary = f"The modifiers come to at most {procedure.data['max_modifier']}"
        yield _any_rule(spec, ("procedure", "max_modifier"), summary)
    if "path" in procedure:
        yield _any_rule(spec, ("procedure", "path"), "A path's cost is added up from this chart")


def _reminders(spec: Spec) -> Iterator[Piece]:
    for number, keys in enumerate(spec.keys.table("procedure").tables("reminders", None)):
        path = ("procedure", "reminders", number)
        fields = [
            field_at(spec.keys.data, (*path, "text"), "Its words", kind="prose", is_required=True),
            field_at(spec.keys.data, (*path, "refuses"), "It forbids the attack", kind="flag"),
        ]
        summary, key = f"Reminder: {keys.text('text', '')}", assumed_key("reminders", keys.data)
        yield Piece(OTHER, summary, path, fields, key, keys.lines(), is_removable=True)


def _any_rule(spec: Spec, path: tuple[str, ...], summary: str) -> Piece:
    """A form with a field for each plain value at this path, or just under it."""
    rule = value_at(spec.keys.data, path)
    paths = [(*path, key) for key in rule] if isinstance(rule, dict) else [path]
    values = {each: value_at(spec.keys.data, each) for each in paths if each[-1] != "lines"}
    fields = [
        _field(spec, each, _KINDS[type(value)])
        for each, value in values.items()
        if type(value) in _KINDS
    ]
    return Piece(OTHER, summary, path, fields, ".".join(path), is_removable=True)


def _field(spec: Spec, path: tuple[str, ...], kind: str) -> Field:
    return field_at(spec.keys.data, path, path[-1].replace("_", " ").capitalize(), kind=kind)


def readings(spec: Spec, texts: Mapping[str, list[str]]) -> Iterator[Piece]:
    """Each text in a terrain chart's columns, which `texts` lists, with what it does in play."""
    for label, keys in spec.columns.keys.named_tables("labels", None, "aliases").items():
        reads = {text: each.data for text, each in keys.named_tables("reads", None).items()}
        # The column's own fields, which are those that some rule takes from it.
        kinds = {name: _kind(value) for each in reads.values() for name, value in each.items()}
        for text in dict.fromkeys((*reads, *texts.get(label, ())) if reads else ()):
            path = ("columns", "labels", label, "reads", text)
            fields = [_field(spec, (*path, name), kind) for name, kind in kinds.items()]
            summary = f'"{text}" gives {_in_words(reads.get(text, {})) or "nothing"}'
            yield Piece(
                f"In play: {label}",
                summary,
                path,
                fields,
                is_new=text not in reads,
                writer=_write_reading,
            )


def _write_reading(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    """A text that does nothing is listed too, to show that it has not been missed."""
    put(document, piece.path, piece.parsed(answers))


def _kind(value: object) -> str:
    return "flag" if isinstance(value, bool) else "number"


def _in_words(fields: Mapping[str, Any]) -> str:
    parts = (name if value is True else f"{name} {value}" for name, value in fields.items())
    return ", ".join(parts).replace("_", " ")
