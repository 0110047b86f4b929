"""Read the notes that set a limit on all the modifiers or all the shifts, and those on rounding."""

import re
from collections.abc import Sequence, Set

from playaid.importer.rules.effects import COUNT, count_of, plain_signs
from playaid.importer.rules.proposed import Adjustment
from playaid.importer.rules.words import word_set

UNSAID_ROUNDING = "The chart does not say how to round a halved strength."

_LIMIT = (
    r"max(?:imum)?\b\.?|at most|capped|limited|limit|(?:not?|never|cannot)\b.{0,25}?"
    r"(?:exceed|more than|greater than|beyond)"
)
_AMOUNT = re.compile(
    rf"(?i)(?P<sign>\+/-|\+ or -|±|[+-])? ?\b(?P<size>{COUNT})(?P<way>[LR]\b)?(?![\d:.]\d)"
)
_KNOWN = word_set("""
    a all and any applied apply are at attack be beyond but by can cannot capped column columns
    combat combined cumulative dice die direction drm drms either exceed final greater in is
    left limit limited max maximum may modified modifier modifiers more most must net never no
    not odds of or per right roll shift shifted shifts than the to total up way allowed each
""")
_WAYS = {"+": 1, "R": 1, "right": 1, "-": -1, "L": -1, "left": -1}
_OFF_TABLE = re.compile(
    r"(?i)\bshift\w*\b.*\b(?:off|past|beyond) (?:the |either )?(?:(?:end|edge)s? of the )?"
    r"(?:table|chart|end|edge)"
)
_STOPS = re.compile(
    r"(?i)\b(?:ignored?|lost|stops?|(?:last|end|nearest) column|cannot|never|may not)\b"
)
_ROUNDING = re.compile(
    r"(?i)\bround(?:ed|ing)?(?: (?:all |any )?(?:fractions|halves))? (up|down)\b|\b(drop) "
    r"(?:all |any )?fractions"
)


def cap_in(sentence: str, adjustments: Sequence[Adjustment]) -> tuple[str, int] | None:
    """`modifiers` or `shifts`, and the most that they add up to, which holds either way."""
    text = plain_signs(sentence)
    amounts = list(_AMOUNT.finditer(text))
    sizes = {count_of(found["size"]) for found in amounts}
    words = set(re.findall(r"[a-z]+", _AMOUNT.sub(" ", text).lower()))
    if not re.search(f"(?i){_LIMIT}", text) or len(sizes) != 1 or not words <= _KNOWN:
        return None
    of_shifts = bool(re.search(r"(?i)shift|column", text))
    if of_shifts == bool(re.search(r"(?i)modifier|drm|modified by", text)):
        return None
    if _counts_modifiers(amounts, text):
        return None
    kind = "shifts" if of_shifts else "modifiers"
    (most,) = sizes
    ways = _ways(amounts, words)
    if len(ways) == 1 and _can_pass(most, -ways.pop(), kind, adjustments):
        return None  # It limits one way only, and a cap would limit the other too.
    return kind, most


def _counts_modifiers(amounts: Sequence[re.Match[str]], text: str) -> bool:
    """As "No more than two modifiers" does, which is no limit on their sum."""
    first = amounts[0]
    return not first["sign"] and bool(
        re.match(r"(?i) (?:\w+ ){0,2}(?:modifiers|drms)\b", text[first.end() :])
    )


def _ways(amounts: Sequence[re.Match[str]], words: Set[str]) -> set[int]:
    """1 if it speaks of plus or right, and -1 if of minus or left."""
    said = {*words, *(found["sign"] or found["way"] for found in amounts)}
    return {way for sign, way in _WAYS.items() if sign in said}


def _can_pass(most: int, way: int, kind: str, adjustments: Sequence[Adjustment]) -> bool:
    that_way = [
        each for each in adjustments if each.change.list == kind and each.change.amount * way > 0
    ]
    return (
        any(each.is_counted for each in that_way)
        or sum(abs(each.change.amount) for each in that_way) > most
    )


def stops_shifts(sentence: str) -> bool:
    """As "Shifts past the end of the table are ignored" does."""
    is_refused = re.search(r"(?i)\b(?:attack|no effect|automatic\w*|cancel\w*)\b", sentence)
    return bool(_OFF_TABLE.search(sentence) and _STOPS.search(sentence)) and not is_refused


def rounding_in(sentence: str) -> str:
    """`up` or `down`, where it says how a strength is rounded. Odds have their own rounding."""
    found = _ROUNDING.search(sentence)
    if not found or re.search(r"(?i)\b(?:odds|ratios?|loss(?:es)?|favou?r)\b", sentence):
        return ""
    return (found[1] or "down").lower()
