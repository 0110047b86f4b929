"""Find the amounts in a text: `+1 to the die roll`, `shift two columns left`, `x2`, `halved`."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from playaid.importer.looks import TEXTS_REMEMBERED

Kind = Literal[
    "roll",  # +1 to the die roll
    "shift",  # 1L. To the right is positive.
    "raise",  # One column up. Toward the greater values is positive.
    "favour",  # One column in the defender's favour. The attacker's favour is positive.
    "columns",  # +1 column, which says neither left nor right.
    "times",  # doubled
    "strength",  # +2 strength points
    "signed",  # +1, which a heading has to explain.
    "other",  # +1 MP, losses doubled: an amount of something that no table is read by.
]
SHIFT_KINDS = ("shift", "raise", "favour", "columns")
ATTACKER, DEFENDER = "attacker", "defender"


class Effect(NamedTuple):
    kind: Kind
    amount: Fraction
    start: int
    end: int
    side: str = ""  # Whose strength it changes, where its own words say.
    needs_heading: bool = False  # `2 left` may be two rounds left.
    names_strength: bool = False


NUMBER_WORDS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_FACTORS = {
    **dict.fromkeys(("double", "doubled", "doubles", "twice"), Fraction(2)),
    **dict.fromkeys(("triple", "tripled", "triples", "treble", "trebled"), Fraction(3)),
    **dict.fromkeys(("quadruple", "quadrupled"), Fraction(4)),
    **dict.fromkeys(("halve", "halved", "halves", "half", "½"), Fraction(1, 2)),
    **dict.fromkeys(("quartered", "¼"), Fraction(1, 4)),
    "⅓": Fraction(1, 3),
    "⅔": Fraction(2, 3),
    "¾": Fraction(3, 4),
    "1½": Fraction(3, 2),
}

COUNT = r"(?:\d{1,2}|one|two|three|four|five|six)"
SIDE = r"(?:attack(?:er|ing)?|defen(?:der|ding|d|[cs]e|sive)|att|atk|def|firer|firing)"
_SIDES = rf"{SIDE}(?:s|['’]s|s['’]|\.)?"
_ROLL = (
    r"(?:(?:(?:combat|modified|attack|fire) )?(?:(?:die|dice)[- ]?)?rolls?(?: modifiers?)?"
    r"|die|dice|drms?|(?-i:DR|dr)|\d?d\d+(?: roll)?)\b"
)
_STRENGTH = (
    r"(?:(?:(?:combat|fire|total) )?(?:strengths?(?: points?)?|factors?|firepower|value)|sps?)\b"
)
_OTHER = (
    r"(?:mps?|mf|movement|move|vps?|victory|steps?|loss(?:es)?|hits?|casualt\w+|damage|hex(?:es)?"
    r"|costs?|results?|retreats?|turns?|cards?|points?|dice|rows?)\b"
)
_COLUMNS = r"(?:(?:odds |crt )?(?:col(?:umn)?s?\b\.?(?: shifts?)?|shifts?\b|levels?\b))"
_SHIFT_VERB = (
    r"(?:(?:(?:the )?(?:odds|column|attack|combat)s? )?(?:(?:is|are) )?"
    r"(?:(?:column )?shift(?:s|ed)?(?: of)?|moves?d?)"
    r"(?: (?:the )?(?:odds|column|attack|combat)s?)?)"
)
_WAY = r"(?P<way>left\b|right\b|(?-i:[LR])(?![a-z'’])|[←→])"
_START = r"(?<![\w:/.,+-])(?<!\d )"  # Not the end of `3-4`, `1:2`, `1/2`, `7.4` or `1 -2`.
_AFTER_LEADERS = r"(?:(?<![\w/,+-])(?<!\d[:.])(?<!\d )|(?<=--))"  # But `Woods....-1` is an amount.
_END = r"(?![\w%]|[:/.,-]\d|/[+-])"
_FACTOR = r"(?P<factor>1?½|[¼¾⅓⅔]|\d/\d|\d(?:\.\d{1,2})?)"
_IS_A_CONDITION = r"(?! or (?:more|less|better|worse|higher|lower|greater|fewer)\b| to [+-]\d)"

_CONDITION_IN_CAPITALS = re.compile(
    r" (?!Die |Dice |To |From )[A-Z][a-z]+\b(?!:| (?i:if|for|when|per|shifts?|strength)\b)"
)
_TO_SOMETHING_ELSE = re.compile(
    rf"(?i) (?:to|from) (?!(?:the )?(?:{SIDE}s?\b(?!['’])|hit\b))(?<!\d from )(?=\w)"
)


def plain_signs(text: str) -> str:
    """With each dash that is a minus as `-`. The text keeps its length."""
    return re.sub(r"[−﹣－]|[–—‒](?=\d)", "-", text).replace("＋", "+")


def count_of(text: str) -> int:
    return NUMBER_WORDS.get(text.lower()) or int(text)


def side_of(text: str) -> str:
    """The one side that a text names, if it names only one."""
    words = re.findall(rf"(?i)\b{SIDE}s?\b", text)
    sides = {DEFENDER if word.lower().startswith("def") else ATTACKER for word in words}
    return sides.pop() if len(sides) == 1 else ""


def _shift(found: re.Match[str]) -> Effect:
    is_left = found["way"][0] in "lL←"
    amount = Fraction(count_of(found["count"] or "1")) * (-1 if is_left else 1)
    sign = found.groupdict().get("sign")
    if sign == "-" and not is_left:
        return Effect("other", amount, *found.span())
    is_plain = len(found["way"]) == 1 or re.search(r"(?i)col|shift", found[0])
    return Effect("shift", amount, *found.span(), needs_heading=not is_plain)


def _favour(found: re.Match[str]) -> Effect:
    sign = 1 if side_of(found["whose"]) == ATTACKER else -1
    return Effect("favour", Fraction(sign * count_of(found["count"])), *found.span())


def _raise(found: re.Match[str]) -> Effect:
    is_down = re.match(r"(?i)down|lower|reduce|decrease|worse", found["way"])
    amount = Fraction(count_of(found["count"])) * (-1 if is_down else 1)
    return Effect("raise", amount, *found.span())


def _opens_a_condition(found: re.Match[str], number: str) -> bool:
    """In `+1 Column formation` and `x2 Point blank`, the next word is no unit of the amount."""
    is_first = not any(map(str.isalnum, found.string[: found.start(number)].lstrip("x")))
    return is_first and bool(_CONDITION_IN_CAPITALS.match(found.string, found.end(number)))


def _added(found: re.Match[str]) -> Effect:
    """`+1`, `subtract two`, and what the words after it say that it is added to."""
    is_less = re.match(r"(?i)-|sub|ded|minus|red|dec", found["sign"])
    amount = Fraction(count_of(found["count"])) * (-1 if is_less else 1)
    if _opens_a_condition(found, "count"):
        return Effect("signed", amount, found.start(), found.end("count"))
    named = found.groupdict()
    kinds: dict[str, Kind] = {"roll": "roll", "columns": "columns", "strength": "strength"}
    kind: Kind = next((kinds[name] for name in kinds if named.get(name)), "signed")
    side = side_of(named.get("whose") or "")
    is_to_something = _TO_SOMETHING_ELSE.match(found.string, found.end()) and kind == "signed"
    if named.get("other") or is_to_something:
        kind = "other"
    return Effect(kind, amount, *found.span(), side=side, names_strength=kind == "strength")


def _times(found: re.Match[str]) -> Effect:
    text = found["factor"].lower()
    named = found.groupdict()
    if text not in _FACTORS and text.endswith("/0"):
        return Effect("other", Fraction(0), *found.span())
    amount = _FACTORS.get(text) or Fraction(text)
    if named.get("divides") and amount:
        amount = 1 / amount
    if _opens_a_condition(found, "factor"):
        return Effect("times", amount, found.start(), found.end("factor"))
    subject = f"{named.get('before') or ''} {named.get('after') or ''}"
    if not amount or re.search(
        rf"(?i)\b(?:{_OTHER}|{_ROLL})", re.sub(f"(?i){_STRENGTH}", "", subject)
    ):
        return Effect("other", amount, *found.span())
    names_strength = bool(re.search(rf"(?i)\b{_STRENGTH}", subject))
    side = side_of(named.get("before") or "") or side_of(named.get("after") or "")
    return Effect("times", amount, *found.span(), side=side, names_strength=names_strength)


_UNITS = r"(?:units?|forces?|stacks?)"
_THING = rf"(?:{_STRENGTH}|{_OTHER}|{_ROLL})"
# "the defender's strength is", "attacking units are", "losses are"
_SUBJECT = (
    rf"(?P<before>\b(?:(?:the|all) )?(?:{_SIDES}(?: {_UNITS}['’]?s?)?(?: {_SIDES})?(?: {_THING})?"
    rf"|{_THING})"
    r":? (?:(?:is|are) )?)?"
)
_OBJECT = (
    rf"(?P<after> (?:(?:to|on) )?(?:(?:the|its|their|all) )?(?:{_SIDES} )?"
    rf"(?:{_THING}|defen[cs]e\b))"
)
_WHAT = (
    rf"(?:(?P<columns>{_COLUMNS})|(?P<roll>{_ROLL})|(?P<strength>{_STRENGTH}|defen[cs]e\b)"
    rf"|(?P<other>{_OTHER}))"
)
_TO_WHAT = (
    rf"(?: (?:(?:to|from|on) )?(?:(?:the|its|his|their|your|all) )?(?P<whose>{_SIDES} )?{_WHAT})?"
)

# The first pattern to take a stretch of the text has it.
_PATTERNS: tuple[tuple[str, Callable[[re.Match[str]], Effect]], ...] = (
    (  # shift one column in the defender's favour
        rf"(?:\b{_SHIFT_VERB} )?(?:by )?\b(?P<count>{COUNT}|a)[- ](?:{_COLUMNS} )?"
        rf"in (?P<whose>(?:the )?{_SIDES} favou?r|favou?r of (?:the )?{_SIDES})",
        _favour,
    ),
    (  # 1L; shift 2 columns to the right
        rf"(?:\b{_SHIFT_VERB}:? )?(?:by )?{_AFTER_LEADERS}(?P<sign>[+-])?"
        rf"(?P<count>{COUNT}|a(?= col| shift))"
        rf"[- ]?(?:{_COLUMNS} ?)?(?:to (?:the )?)?{_WAY}(?! flank| wing)(?: {_COLUMNS})?",
        _shift,
    ),
    (  # L1; shift left by two columns
        rf"(?:\b{_SHIFT_VERB}:? )?(?:to the )?(?<!\w){_WAY} ?(?:shift )?(?:by |of )?"
        rf"(?P<count>{COUNT}){_END}(?: {_COLUMNS})?",
        _shift,
    ),
    (  # one column down
        rf"(?:\b{_SHIFT_VERB} )?(?:by )?\b(?P<count>{COUNT}) {_COLUMNS} "
        rf"(?P<way>up|down|higher|lower)\b",
        _raise,
    ),
    (  # shift down one column; reduce the odds by one column
        rf"\b(?:{_SHIFT_VERB} )?(?P<way>up|down|(?:lower|raise|reduce|increase|decrease)d?)"
        rf"(?: the odds| odds)? (?:by )?(?P<count>{COUNT}) {_COLUMNS}",
        _raise,
    ),
    (  # DRM +1; defender's strength +2
        rf"(?:\b(?:the )?(?P<whose>{_SIDES} )|(?<![a-z] )\b|\b(?=drm|die|dice))(?:the )?{_WHAT}"
        rf"(?: of| is|:)? (?P<sign>[+-])(?P<count>\d{{1,2}}){_END}"
        rf"(?= ?(?:$|[.;,:)]|(?:if|when|for|per|in|at|against|vs)\b))",
        _added,
    ),
    (  # +1; -2 to the die roll
        rf"(?:\badd )?(?:{_AFTER_LEADERS}|(?<=[a-z]{{3}})(?=\+\d$))"
        rf"(?P<sign>[+-]|\+ |(?<=[:=( ] )- |(?<=\t)- |^- (?=\d$))(?P<count>\d{{1,2}}){_END}"
        rf"{_IS_A_CONDITION}{_TO_WHAT}",
        _added,
    ),
    (  # subtract one from the roll
        rf"\b(?P<sign>adds?|subtracts?|deducts?|plus|minus) (?P<count>{COUNT}){_END}"
        rf"(?: \([+-]?\d\))?{_TO_WHAT}",
        _added,
    ),
    (  # reduce the roll by 1
        rf"\b(?P<sign>increases?|reduces?|decreases?) (?:the )?(?P<whose>{_SIDES} )?{_WHAT}"
        rf" by (?P<count>{COUNT}){_END}",
        _added,
    ),
    (  # the roll is reduced by 1
        rf"\b(?:the )?(?P<whose>{_SIDES} )?{_WHAT} (?:is|are) (?P<sign>increased|reduced|decreased)"
        rf" by (?P<count>{COUNT}){_END}",
        _added,
    ),
    (  # defender x2
        rf"{_SUBJECT}(?:(?<![\w])(?:[x×]|multiplied by)|(?P<divides>÷|\bdivided by)) ?{_FACTOR}"
        rf"{_END}{_OBJECT}?",
        _times,
    ),
    (rf"{_SUBJECT}{_START}{_FACTOR} ?[x×](?!\w| ?\d){_OBJECT}?", _times),  # 2x
    (  # double the defender
        rf"\b(?P<factor>double|triple|treble|halve)s?(?P<after> (?:the )?{_SIDES}(?: {_UNITS})?"
        rf"(?: {_THING})?)(?!\w)",
        _times,
    ),
    (  # the attacker is halved
        rf"{_SUBJECT}\b(?P<factor>doubled|tripled|trebled|quadrupled|halved|quartered)\b{_OBJECT}?",
        _times,
    ),
    (  # attacks at half strength. In `-1 Half strength`, it is a condition.
        rf"(?<!\0 )(?<!\0: ){_SUBJECT}(?:at )?(?<!lost )(?<!than )(?<!below )(?<!under )\b"
        rf"(?P<factor>doubles?|triples?|halves?|half)"
        rf"{_OBJECT}(?!:? *\0)",
        _times,
    ),
)
_MAY_HAVE_AN_AMOUNT = re.compile(
    rf"(?i)[\d½¼¾⅓⅔]|\b(?:{COUNT}|a (?:col|shift))|doubl|tr[ie][pb]l|quad|quart|hal[fv]"
)
_READERS = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _PATTERNS]


@lru_cache(TEXTS_REMEMBERED)
def effects_in(text: str) -> tuple[Effect, ...]:
    """In the order in which they stand."""
    if not _MAY_HAVE_AN_AMOUNT.search(text):
        return ()
    text = plain_signs(text)
    effects: list[Effect] = []
    for pattern, read in _READERS:
        for found in pattern.finditer(text):
            effects.append(read(found))
        for effect in effects:
            text = text[: effect.start] + "\0" * (effect.end - effect.start) + text[effect.end :]
    return tuple(sorted(effects, key=lambda effect: effect.start))
