"""The words under a chart: its legend, its marks and its notes."""

from collections.abc import Iterator
from typing import Any

import tomlkit
from tomlkit import TOMLDocument

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.spec import Spec
from playaid.importer.infer.legend import UNEXPLAINED
from playaid.review.pieces.paths import TomlPath, put, value_at
from playaid.review.pieces.piece import Answers, Field, Piece, write_fields

# For each table of meanings: its heading, and what one of its keys is called.
_TABLES = {"legend": ("Legend", "code"), "marks": ("Marks", "mark")}
_NOTES = "Notes"


def meanings(spec: Spec, table: str) -> Iterator[Piece]:
    group, noun = _TABLES[table]
    for code, keys in spec.keys.named_tables(table, None, "means").items():
        means = keys.text("means", "")
        summary = f"{code} = {means}"
        key = f"{table}.{code}"
        if means == code:
            key = ""  # Nothing is assumed of it.
            summary = "A number explains itself" if "{" in code else f"{code} explains itself"
        path = (table, code)
        fields = [
            Field("means", "Meaning", means, _words_path(spec.keys.data, path, "means"), "prose"),
            Field("code", noun.capitalize(), code, is_required=True),
        ]
        yield Piece(group, summary, path, fields, key, keys.lines(), True, writer=_write_meaning)
    yield new_meaning(table)


def new_meaning(table: str, code: str = "") -> Piece:
    group, noun = _TABLES[table]
    fields = [
        Field("code", noun.capitalize(), code, is_required=True),
        Field("means", "Meaning", "", is_required=True),
    ]
    return Piece(group, f"Add a {noun}", (table,), fields, is_new=True, writer=_add_meaning)


def _words_path(data: Any, path: TomlPath, key: str) -> TomlPath:
    """A meaning or a note is a bare text, or a table that has it under a key."""
    return (*path, key) if isinstance(value_at(data, path), dict) else path


def _write_meaning(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    table, code = piece.path
    put(document, piece.fields[0].path, answers["means"])
    if answers["means"] != piece.fields[0].value and piece.fields[0].value == code:
        put(document, (table, code, "listed"), None)  # It no longer explains itself.
    if answers["code"] == code:
        return
    _refuse_twin(document, (table, answers["code"]))
    put(document, (table, answers["code"]), value_at(document, piece.path).unwrap())
    put(document, piece.path, None)
    if table == "legend":
        _replace_in_sequences(document, str(code), [answers["code"]])


def remove_code(document: TOMLDocument, code: str) -> None:
    put(document, ("legend", code), None)
    _replace_in_sequences(document, code, [])


def _replace_in_sequences(document: TOMLDocument, code: str, by: list[str]) -> None:
    """A code such as `/A1` lists those that it may come `after`."""
    for other in list(document.get("legend", ())):
        follows = value_at(document, ("legend", other, "after"))
        if isinstance(follows, list) and code in follows:
            kept = [str(each) for each in follows if each != code]
            put(document, ("legend", other, "after"), kept + by or None)


def _add_meaning(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    path = (*piece.path, answers["code"])
    _refuse_twin(document, path)
    put(document, path, answers["means"])


def _refuse_twin(document: TOMLDocument, path: TomlPath) -> None:
    if value_at(document, path) is not None:
        raise PlayaidError(Message("The chart explains {code:quoted} already.", code=path[-1]))


def unexplained(spec: Spec) -> Piece | None:
    """One form for all the codes and marks that `import` found no meaning for."""
    fields = []
    for table in _TABLES:
        for code, keys in spec.keys.named_tables(table, None, "means").items():
            if keys.text("means", "") == UNEXPLAINED:
                path = _words_path(spec.keys.data, (table, code), "means")
                fields.append(Field(f"{table}.{code}", code, "", path))
    if not fields:
        return None
    return Piece("Unexplained", "Their meanings", (), fields, is_new=True, writer=_explain)


def _explain(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    """A code that is given no meaning stands for itself, as a number or a percentage does."""
    for field in piece.fields:
        table, code = field.path[:2]
        if answers[field.name]:
            put(document, field.path, answers[field.name])
        elif table == "marks":
            put(document, field.path, "The chart does not explain this mark.")
        elif len(field.path) == 2:
            put(document, field.path, {"means": code, "listed": False})
        else:
            put(document, field.path, code)
            put(document, (table, code, "listed"), False)


def notes(spec: Spec) -> Iterator[Piece]:
    for number, note in enumerate(spec.notes):
        path = ("notes", number)
        words = _words_path(spec.keys.data, path, "text")
        fields = [Field("text", "Note", note.text, words, "prose", is_required=True)]
        yield Piece(_NOTES, note.text, path, fields, "", note.lines, True, writer=write_fields)
    fields = [Field("text", "Note", "", kind="prose", is_required=True)]
    yield Piece(_NOTES, "Add a note", ("notes",), fields, is_new=True, writer=_add_note)


def _add_note(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    if "notes" not in document:
        document["notes"] = tomlkit.array().multiline(True)
    listed = value_at(document, piece.path)
    is_of_tables = isinstance(listed, tomlkit.items.AoT)
    listed.append({"text": answers["text"]} if is_of_tables else answers["text"])
