"""The characters that OCR and tired eyes take for one another, and the readings that follow.

>>> list(variants("Z0C", Likeness.CLOSE))
['ZOC']
>>> likely_reading("l-3", is_legal=lambda text: text[0].isdigit())
'1-3'
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from functools import cache
from itertools import islice, product


class Likeness(Enum):
    SAME = "A Cyrillic or Greek letter that is drawn just as a Latin one is."
    CLOSE = "Confused so often that legal text is worth a second look."
    LOOSE = "Worth trying once a text is known to be wrong."
    STROKE = "A stroke apart. Charts have real codes as close as these, so they count for least."


# The members of a group are taken for one another. A SAME group starts with its Latin letter.
LOOKALIKES: dict[Likeness, tuple[Sequence[str], ...]] = {
    Likeness.SAME: (
        *("AАΑ", "BВΒ", "CС", "EЕΕ", "HНΗ", "KКΚ", "MМΜ", "NΝ", "OОΟ", "PРΡ", "TТΤ", "XХΧ"),
        *("aа", "cс", "eе", "oо", "pр", "xх"),
    ),
    Likeness.CLOSE: ("l1I", "O0", "S5", ("rn", "m")),
    Likeness.LOOSE: (
        *("1lI|!Li", "0OoQ", "5Ss", "8B", "2Z", "6G", "—–-−_", ".,"),
        ("rn", "m"),
        ("cl", "d"),
    ),
    Likeness.STROKE: (
        *("EF", "RB", "RP", "RK", "DO", "D0", "XK", "ce"),
        *("rn", "rt", "A4", "CG", "MN", "HN", "T7"),
    ),
}

# Characters that many typefaces draw alike, or alike but for their size. The first stands for all.
_SHAPES = ("1lI|", "0Oo", "-–—−", "x×X", "'‘’", '"“”', "cC", "sS", "uU", "vV", "wW", "zZ")
_ONE_SHAPE = str.maketrans({other: shape[0] for shape in _SHAPES for other in shape[1:]})

_SPOILT_SIGNS = {**dict.fromkeys("-−–—", tuple("=~_¬—·•")), "+": tuple("t÷*#")}
_SPECKS = ".,'`‘’´\"“”:;|_~=¬·•°!"  # What dirt beside a result is read as.
_SPECKS_IN_FRONT = "%&@?«»"  # After a number, some of these are real.

# Past these, a search for a reading is slow and what it finds is chance.
MAX_TRIES = 600
MAX_AMBIGUOUS = 4  # Characters in one text that each have others of their shape.
MAX_LENGTH_FOR_TWO_SLIPS = 8


@cache
def alike(piece: str, likeness: Likeness) -> tuple[str, ...]:
    """What a character, or a pair such as `rn`, may be taken for."""
    others: list[str] = []
    for group in LOOKALIKES[likeness]:
        if piece in tuple(group):
            others += [other for other in group if other != piece]
    return tuple(others)


def variants(text: str, likeness: Likeness = Likeness.LOOSE) -> Iterator[str]:
    """The text with one look-alike exchanged, in each way that it can be."""
    for start, character in enumerate(text):
        pair = text[start : start + 2]
        for piece in dict.fromkeys((character, pair)):
            for other in alike(piece, likeness):
                yield text[:start] + other + text[start + len(piece) :]


def as_latin(text: str) -> str:
    """`DE` for a `DЕ` whose last letter is Cyrillic."""
    return _exchanged(text, Likeness.SAME, str.isascii)


def as_digits(text: str) -> str:
    """`10` for `lO`."""
    return _exchanged(text, Likeness.CLOSE, str.isdigit)


def _exchanged(text: str, likeness: Likeness, is_wanted: Callable[[str], bool]) -> str:
    characters = []
    for character in text:
        choices = (character, *alike(character, likeness))
        characters.append(next(filter(is_wanted, choices), character))
    return "".join(characters)


def likely_reading(
    text: str, is_legal: Callable[[str], bool], known: Sequence[str] = ()
) -> str | None:
    """The legal text that this one looks most like. One that is `known` from the chart is best."""
    one_slip = list(islice(variants(text), MAX_TRIES))
    for candidate in known:
        if candidate in one_slip:
            return candidate

    squeezed = {_squeezed(each) for each in (text, *one_slip)}
    for candidate in known:
        if _squeezed(candidate) in squeezed:
            return candidate

    candidates = one_slip
    if len(text) <= MAX_LENGTH_FOR_TWO_SLIPS:
        two_slips = (again for once in one_slip for again in variants(once) if again != text)
        candidates = [*one_slip, *islice(two_slips, MAX_TRIES)]
    return next(filter(is_legal, candidates), None)


def _squeezed(text: str) -> str:
    """Without case or spaces."""
    return "".join(text.casefold().split())


def _same_shape(character: str) -> str:
    """It, and the letters and figures that print may not tell from it."""
    shape = next((shape for shape in _SHAPES if character in shape and shape[0].isalnum()), "")
    return shape or character


def respellings(text: str) -> Iterator[str]:
    """The other texts that print could not be told from: `A1` and `AI`, for `Al`."""
    choices = [_same_shape(character) for character in text]
    if sum(len(each) > 1 for each in choices) <= MAX_AMBIGUOUS:
        for characters in product(*choices):
            if "".join(characters) != text:
                yield "".join(characters)


def skeleton(text: str) -> str:
    """What is left of a text without the differences that no reader of pictures can be sure of.

    >>> skeleton("D1 / Al") == skeleton("DI/A1")
    True
    """
    return "".join(text.split()).translate(_ONE_SHAPE)


def without_specks(text: str, results: Iterable[str]) -> Iterator[str]:
    """What a text with dirt on it may be. A sign that other results have is likeliest.

    >>> list(without_specks("~1", ["-2", "0"]))
    ['-1', '1']
    """
    # A dash that stands alone is no minus sign.
    signs = {other[0] for other in results if other and (len(other) == 1) == (len(text) == 1)}
    for sign, spoilt in _SPOILT_SIGNS.items():
        if sign in signs and text.startswith(spoilt) and text[0] != sign:
            yield sign + text[1:]
    if len(text) > 1 and text[0] in _SPECKS_IN_FRONT:
        yield text[1:]
    if "\\" in text:
        yield text.replace("\\", "/")
    for index, character in enumerate(text):
        is_decimal_point = character in ".," and text[index + 1 : index + 2].isdigit() and index > 0
        if character in _SPECKS and not is_decimal_point and len(text) > 1:
            yield text[:index] + text[index + 1 :]
