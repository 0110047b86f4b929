"""Match names the way players type them."""

from collections.abc import Iterable, Mapping

from playaid.core.errors import PlayaidError
from playaid.core.words import listing, quoted


def name_key(name: str) -> str:
    """What is left of a name without case, accents, spaces and punctuation."""
    if not name.isascii():
        import unicodedata

        name = unicodedata.normalize("NFKD", name)
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()


def slug(name: str, joiner: str = "-") -> str:
    words = "".join(letter if letter.isalnum() else " " for letter in name.casefold())
    return joiner.join(words.split())


def nearest(name: str, known: Iterable[str], count: int = 3) -> list[str]:
    import difflib

    by_key = {name_key(each): each for each in reversed(list(known))}
    wanted = name_key(name)[:100]
    close = difflib.get_close_matches(wanted, by_key, count, 0.6)
    close += [key for key in by_key if len(wanted) > 2 and wanted in key and key not in close]
    return [by_key[key] for key in close[:count]]


def suggestion(name: str, known: Iterable[str], aliases: Mapping[str, str] | None = None) -> str:
    """A sentence that offers the nearest names, by their aliases too, or else all of them."""
    choices, aliases = list(dict.fromkeys(known)), aliases or {}
    if close := nearest(name, [*choices, *aliases], 12):
        meant = dict.fromkeys(each if each in choices else aliases[each] for each in close)
        return f"Did you mean {listing(map(quoted, list(meant)[:3]))}?"
    more = [f"one of {len(choices) - 30} more"] if len(choices) > 30 else []
    return f"Choose {listing(choices[:30] + more)}."


def unknown_name(
    what: str, name: str, known: Iterable[str], aliases: Mapping[str, str] | None = None
) -> PlayaidError:
    return PlayaidError(f"There is no {what} {quoted(name)}. {suggestion(name, known, aliases)}")
