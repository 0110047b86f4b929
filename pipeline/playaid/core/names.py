"""Match names the way players type them, and suggest the nearest when none matches."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping

from playaid.core.errors import PlayaidError
from playaid.core.message import Message

MAX_NAMES_LISTED = 30
MAX_NAMES_SUGGESTED = 3
_MAX_COMPARED_LENGTH = 100  # difflib is quadratic in the length.
_MIN_LIKENESS = 0.6  # On difflib's scale of 0 to 1: parts a slip of the finger from another word.
_MIN_FRAGMENT_LENGTH = 3  # Anything shorter is inside too many names to point to one.

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans("łøđðħŧı", "loddhti") | str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"}
)


def name_key(name: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    name = unicodedata.normalize("NFKD", name)
    plain = name.casefold().translate(_PLAIN_LETTERS)
    return "".join(filter(str.isalnum, plain)) or name.strip()


def is_called(name: str, known: Iterable[str]) -> bool:
    """Whether a typed name is one of the known ones."""
    return name_key(name) in map(name_key, known)


def slug(name: str, joiner: str = "-") -> str:
    words = "".join(letter if letter.isalnum() else " " for letter in name.casefold())
    return joiner.join(words.split())


def nearest(name: str, known: Iterable[str], count: int = 3) -> list[str]:
    """The known names that are spelt like this one, and then those that hold it."""
    by_key = {name_key(each): each for each in reversed(list(known))}
    wanted = name_key(name)[:_MAX_COMPARED_LENGTH]
    close = difflib.get_close_matches(wanted, by_key, count, _MIN_LIKENESS)
    if len(wanted) >= _MIN_FRAGMENT_LENGTH:
        close += [key for key in by_key if wanted in key and key not in close]
    return [by_key[key] for key in close[:count]]


def suggestion(
    name: str, known: Iterable[str], aliases: Mapping[str, str] | None = None
) -> Message:
    """A sentence that offers the nearest names, by their aliases too, or else all of them."""
    choices = list(dict.fromkeys(known))
    meanings = {**(aliases or {}), **{choice: choice for choice in choices}}
    # Several aliases may lead to one name, so ask for more than will be shown.
    close = nearest(name, [*choices, *(aliases or {})], 4 * MAX_NAMES_SUGGESTED)
    if close:
        meant = tuple(dict.fromkeys(meanings[each] for each in close))
        return Message("Did you mean {names:quoted-or}?", names=meant[:MAX_NAMES_SUGGESTED])
    listed = choices[:MAX_NAMES_LISTED]
    if len(choices) > len(listed):
        listed.append(f"one of {len(choices) - len(listed)} more")
    return Message("Choose {names:or}.", names=tuple(listed))


def unknown_name(
    what: str, name: str, known: Iterable[str], aliases: Mapping[str, str] | None = None
) -> PlayaidError:
    advice = suggestion(name, known, aliases)
    cause = Message(
        "There is no {what} {name:quoted}. {advice}", what=what, name=name, advice=advice
    )
    return PlayaidError(cause, "unknown-name")
