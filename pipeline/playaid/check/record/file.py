"""Read and write `accepted-rules.txt`. It is TOML inside, under a name that no chart can have."""

import re
import tomllib
from pathlib import Path
from typing import TypeGuard

import tomlkit

from playaid.check.record.statements import Statement, Terms
from playaid.core.errors import DataError
from playaid.core.files import read_text
from playaid.core.message import Message, Words

RECORD_FILE = "accepted-rules.txt"
FORMAT = 1
GAME = "game"  # What `game.toml` is recorded as. No chart may have this name.
DAMAGED = "record-damaged"

# The statements of each TOML file, by the file's name.
AcceptedRules = dict[str, list[Statement]]

_PREAMBLE = f"""\
# What this game's rules answer, as last accepted. `playaid check` fails where they now differ.
# `playaid accept` writes this file. Commit it, and do not edit it.
format = {FORMAT}
"""
_CONFLICT = re.compile(r"^(<{7}|={7}|>{7})( |$)", re.MULTILINE)


def format_record(record: AcceptedRules) -> str:
    """In sorted order, so that the same rules give the same bytes."""
    blocks = [_PREAMBLE]
    for name, stated in sorted(record.items()):
        owner = f"rules.{_key(name)}"
        blocks.append(f"\n[{owner}]\n")
        entries = sorted((each.heading, tomlkit.dumps(each.terms)) for each in stated)
        blocks += [f"[[{owner}.{_key(heading)}]]\n{terms}" for heading, terms in entries]
    return "\n".join(blocks)


def _key(name: str) -> str:
    return tomlkit.key(name).as_string()


def read_record(path: Path) -> AcceptedRules:
    try:
        text = read_text(path)
    except DataError as error:
        raise _damaged(path, error.place.line, Message("it {why}", why=error.cause)) from None
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        raise _damaged(path, line, "it holds a merge conflict")
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _damaged(path, 1, str(error)) from None
    version, files = data.get("format"), data.get("rules")
    if type(version) is int and version > FORMAT:
        template = "format {found} is not one that this playaid reads ({known}): upgrade playaid"
        raise DataError(path, 1, Message(template, found=version, known=FORMAT), "format")
    if version != FORMAT or not isinstance(files, dict):
        raise _damaged(path, 1, "it has lost its format or its rules")
    return {name: _statements(path, name, headings) for name, headings in files.items()}


def _statements(path: Path, name: str, headings: object) -> list[Statement]:
    if not isinstance(headings, dict) or not all(map(_is_list_of_terms, headings.values())):
        raise _damaged(path, 1, Message("the part on {name:quoted} has been edited", name=name))
    return [Statement(heading, terms) for heading, listed in headings.items() for terms in listed]


def _is_list_of_terms(value: object) -> TypeGuard[list[Terms]]:
    return isinstance(value, list) and all(isinstance(member, dict) for member in value)


def _damaged(path: Path, line: int, why: Words) -> DataError:
    cause = Message("this record of the rules cannot be read: {why}", why=why)
    return DataError(path, line, cause, DAMAGED)
