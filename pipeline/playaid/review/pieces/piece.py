"""A part of a TOML file as a form: what to ask, and how to write the answers back."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from tomlkit import TOMLDocument

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.numbers import parse_number
from playaid.review.pieces.paths import TomlPath, put, value_at

YES = "yes"  # The answer of a flag that is set.
LIST_JOINER = ";"

Answers = Mapping[str, str]  # By each field's name.
FieldKind = Literal["text", "prose", "number", "list", "flag", "choice"]


class Field(NamedTuple):
    name: str
    label: str
    value: str
    path: TomlPath = ()  # Where its answer goes, unless its piece writes that another way.
    kind: FieldKind = "text"
    options: Mapping[str, str] = {}  # A choice's words for each value; or a text's suggestions.
    is_required: bool = False
    only_if: tuple[str, ...] = ()  # A field's name, and the answers for which this is asked too.

    def parsed(self, answer: str) -> Any:
        """As TOML should have it. None stands for no key."""
        if not answer:
            return None
        if self.kind == "flag":
            return True
        if self.kind == "list":
            return [each.strip() for each in answer.split(LIST_JOINER)]
        if self.kind == "number":
            return _number(answer)
        return answer


def _number(answer: str) -> int | str:
    answer = re.sub("[−–]", "-", answer).replace(" ", "").removeprefix("+")
    number = parse_number(answer)
    if number is None:
        template = "{answer:quoted} is not a number such as 2, -1 or 1/2."
        raise PlayaidError(Message(template, answer=answer))
    return int(number) if number.denominator == 1 else str(number)


def field_at(data: Mapping[str, Any], path: TomlPath, label: str, **more: Any) -> Field:
    """The field of one key, named after it."""
    return Field(str(path[-1]), label, as_answer(value_at(data, path)), path, **more)


def as_answer(value: object) -> str:
    if value is None or value is False:
        return ""
    if value is True:
        return YES
    if isinstance(value, list):
        return f"{LIST_JOINER} ".join(map(str, value))
    return str(value)


@dataclass
class Piece:
    group: str  # The heading that it stands under.
    summary: str
    path: TomlPath
    fields: list[Field]
    key: str = ""  # What `[[assumed]]` calls it.
    lines: tuple[int, ...] = ()  # Of the chart's first scan.
    is_removable: bool = False
    is_new: bool = False  # A blank form, which adds a piece.
    writer: Callable[["Piece", TOMLDocument, Answers], None] | None = None

    @property
    def id(self) -> str:
        return "/".join(map(str, (self.group, *self.path))) + ("+" if self.is_new else "")

    def write(self, document: TOMLDocument, answers: Answers) -> None:
        for field in self.fields:
            is_asked = not field.only_if or answers[field.only_if[0]] in field.only_if[1:]
            if field.is_required and is_asked and not answers[field.name]:
                raise PlayaidError(Message("Fill in {label:quoted}.", label=field.label))
            if field.kind == "choice" and answers[field.name] not in {field.value, *field.options}:
                raise PlayaidError(Message("{label}: choose from the list.", label=field.label))
        if self.changed(answers) or self.is_new:
            (self.writer or write_fields)(self, document, answers)

    def changed(self, answers: Answers) -> list[Field]:
        return [field for field in self.fields if answers[field.name] != field.value]

    def parsed(self, answers: Answers) -> dict[str, Any]:
        """The answers that were given, as the keys of a table."""
        return {
            field.name: field.parsed(answers[field.name])
            for field in self.fields
            if answers[field.name]
        }


def write_fields(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    """Keys are set before any is taken out, so that their table is never empty in between."""
    for field in sorted(piece.changed(answers), key=lambda field: not answers[field.name]):
        if field.path:
            put(document, field.path, field.parsed(answers[field.name]))
