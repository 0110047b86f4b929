"""What the record says of each rule: one spelling, however the TOML was laid out.

    choices.pit = { amount = "-0.5", only = { unit = ["horse"] }, lines = "7" }

is stated, under "procedure > inputs > cover > choices > pit", as

    amount = "-1/2"
    "only > unit" = "horse"

Stored records are compared with what this module gives. A change to what it gives for a key that
exists already needs a new `FORMAT` in `file.py`, with the old one still read.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from playaid.check.outline import CHART, Declaration, outline
from playaid.check.record.precedence import goes_after
from playaid.core.keys import Keys
from playaid.core.numbers import parse_number

JOINER = " > "
AFTER = "goes after"

Stated = bool | int | str | list["Stated"]
Terms = dict[str, Stated]

# What a key means when it is left out, so that writing it out changes nothing.
USUAL: Terms = {
    **dict.fromkeys(("each", "many", "missing", "modified", "refuses", "required"), False),
    **dict.fromkeys(("first", "in_cells", "listed"), True),
    **dict.fromkeys(("below", "between"), "refuse"),
    "how": "add",
    "kind": "grid",
    "stop": False,
    "succeeds": "exactly",
}
# Citations, checks, and the words that a page is headed or found by.
_NO_ANSWER = {"lines", "span"}
_NO_ANSWER_AT_THE_TOP = {"about", "aliases", "credit", "format", "see_also", "title"}
_NO_ANSWER_AT_THE_TOP |= {"private_pictures"}
_AXES = ("rows", "columns")

_NUMBERS = {"amount", "at_least", "maximum", "minimum", "most"}
# The values of these are handed to the player as they are, so 1 is not "1" nor a list of one.
_VERBATIM = {"defaults", "sets"}
# Any other list is taken to have an order that matters.
_UNORDERED = {
    *("only", "except", "counts", "waived", "misses", "add", "count", "fight", "parts", "rows"),
    *("after", "aliases", "also", "battles", "codes", "combinations", "crossings", "fields"),
    *("find", "labels", "on", "shift_only", "spellings", "unlisted"),
}
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")


class Statement(NamedTuple):
    heading: str  # The members of a list share one.
    terms: Terms
    declaration: Declaration | None = None  # None, once it is in a record.


def statements(keys: Keys) -> list[Statement]:
    declarations = outline(keys)
    stated = []
    for declaration in declarations:
        terms = dict(sorted(_terms(declaration, declarations)))
        says_nothing = not terms and declaration.kind in (CHART, *_AXES, "labels")
        if not says_nothing:
            names = [step for step in declaration.trail if isinstance(step, str)]
            stated.append(Statement(JOINER.join(names) or CHART, terms, declaration))
    return stated


def _terms(declaration: Declaration, others: Sequence[Declaration]) -> Iterator[tuple[str, Stated]]:
    for key, value in declaration.data.items():
        if value in ([], "") or _alters_no_answer(declaration, key):
            continue
        for name, stated in _flattened((key,), value):
            if repr(stated) != repr(USUAL.get(name)):
                yield name, stated
    if earlier := goes_after(declaration, others):
        yield AFTER, [*sorted(earlier)]


def _alters_no_answer(declaration: Declaration, key: str) -> bool:
    if declaration.kind == CHART and key in _NO_ANSWER_AT_THE_TOP:
        return True
    return key in _NO_ANSWER or (declaration.kind in _AXES and key == "title")


def _flattened(keys: tuple[str, ...], value: Any) -> Iterator[tuple[str, Stated]]:
    if isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _flattened((*keys, key), inner)
    else:
        yield JOINER.join(keys), _stated(keys, value)


def _stated(keys: tuple[str, ...], value: Any) -> Stated:
    if isinstance(value, list):
        members = [_stated(keys, member) for member in value]
        if keys[0] in _UNORDERED or keys[-1] == "negates":
            members.sort(key=repr)
        if len(members) == 1 and keys[0] not in _VERBATIM:
            return members[0]
        return members
    if isinstance(value, bool) or (keys[0] in _VERBATIM and isinstance(value, int | str)):
        return value
    text = _as_text(keys[0], value)
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else text


def _as_text(key: str, value: object) -> str:
    number = parse_number(value)
    if number is not None and (key in _NUMBERS or isinstance(value, float)):
        return str(number)
    text = " ".join(str(value).split())
    if key == "dice":
        return re.sub(r"^1?d", "1d", text.lower())
    return text
