"""Read the heading of a list of rules, which says what its bare amounts are.

Die roll modifiers (not cumulative):      of the roll, and only one at a time
Defender's modifiers                      the same, and each is the defender's
Shift one column left if:                 the amount of every line under it
Subtract from the roll:                   the sign of every line under it
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Literal, NamedTuple

from playaid.importer.rules.effects import ATTACKER, SIDE, Effect, effects_in, side_of

Subject = Literal["roll", "shift", "strength", "any", "other"]

MAX_HEADING_WORDS = 9
_MISREAD_LIKENESS = 0.8  # Of "Strenath" to "strength".

# What a table's columns may measure. "Strength modifiers" change that, and not the roll.
_MEASURES = ("strength", "strengths", "rating", "firepower", "factor", "factors", "differential")

_NOUN = re.compile(
    r"(?i)\b(?:modifiers?|modifications?|mods|drms?|drm['’]s|adjustments?|shifts?|multipliers?"
    r"|bonus(?:es)?|penalties)\b"
)
_VERB = re.compile(r"(?i)\b(?:is|are|may|must|can|cannot|never|not|no|see|ignore)\b")
_INTRODUCES = re.compile(r"(?i)\b(?:following|follows|these|below|apply|applies)\b")
_ASIDE = re.compile(r"\([^()]*\)|\[[^][]*\]|^[A-Z]?\d+(?:\.\d+)*\.? ")
_OF_THE_ROLL = re.compile(r"(?i)\b(?:die|dice|rolls?|drms?|dr|\d?d\d+)\b")
_OF_COLUMNS = re.compile(r"(?i)\b(?:shifts?|columns?|odds)\b")
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)\b(?:move\w*|mps?|costs?|victory|vps?|loss(?:es)?|damage|results?|income|stacking)\b"
)
_GIVES_SIGN = re.compile(
    r"(?i)(?P<verb>add|subtract|deduct)(?: the following| these)?"
    r"(?: (?:to|from) (?:the )?(?:die |dice )?(?:roll|die|dice))?(?: if| for| when)?"
)
_AMOUNT_OF_EACH = re.compile(r"\(([^()]{1,24}) each\)")  # Favourable shifts (1R each):
_WAY = re.compile(r"(?i)\b(?:left|right)\b")
_LEADS_ON = re.compile(
    r"(?i)(?:\W|\b(?:if|when|for|each|any|of|the|following|these|that|apply|applies|is|are"
    r"|true)\b)*"
)
_ONLY_A_SIDE = re.compile(r"(?i)(?:for (?:the )?)?(?:attack|defend)(?:er|ing)(?:['’]?s)?(?: only)?")
_ONLY_A_WAY = re.compile(
    rf"(?i)(?:to the )?(?P<way>left|right)|(?:in favou?r of|favou?ring) (?:the )?{SIDE}"
    rf"|in (?:the )?{SIDE}['’]s favou?r"
)
ONE_AT_A_TIME = re.compile(
    r"(?i)\bno[nt][- ]?cumulative|\b(?:only|just) (?:the )?"
    r"(?:one|single|best|most|highest|largest)\b"
    r"|\b(?:use|apply|choose|pick) (?:one|the (?:single|best|most|highest|largest))\b|\bone only\b"
)


class Heading(NamedTuple):
    text: str = ""
    subject: Subject = "any"
    side: str = ""
    sign: int = 0  # Of the numbers under it that have none.
    effect: Effect | None = None  # Of the lines under it that have none.
    measure: str = ""  # Such as "rating", where it modifies that.
    is_exclusive: bool = False
    is_in_favour: bool = False  # Of its side, as "Defender's bonuses" are.


NO_HEADING = Heading()


def heading_of(text: str, above: Heading = NO_HEADING) -> Heading | None:
    """`above` is the heading in force, under which this one may only name a side."""
    title = " ".join(_ASIDE.sub(" ", text).strip(" \t*_#:.-–—").split())
    if re.match(r"[+\-−] ?[^\W\d]", text):
        return None  # + Leader combat bonus
    ends_in_colon = text.rstrip(" *_").endswith(":")
    if above.text and _ONLY_A_SIDE.fullmatch(title):
        return above._replace(side=side_of(title))
    if above.subject == "shift" and (way := _ONLY_A_WAY.fullmatch(title)):
        return _with_way(above, way)
    if effects := effects_in(title):
        return _with_own_amount(text, title, effects, above) if ends_in_colon else None
    for_each = _AMOUNT_OF_EACH.search(text)
    if for_each and ends_in_colon and len(effects := effects_in(for_each[1])) == 1:
        return Heading(text, above.subject, effect=effects[0])
    if signing := _GIVES_SIGN.fullmatch(title):
        subject = "roll" if _OF_THE_ROLL.search(title) else above.subject
        return Heading(text, subject, sign=1 if signing["verb"].lower() == "add" else -1)
    if not _names_a_list(title, ends_in_colon):
        return None
    measure = _measure(title)
    subject = _subject(title, measure)
    ways = {way.lower() for way in _WAY.findall(title)}
    sign = 0
    if subject == "shift" and len(ways) == 1:
        sign = 1 if "right" in ways else -1
    side = _whose(title)
    is_in_favour = bool(side and re.search(r"(?i)favou?r|bonus", title)) and not sign
    if subject == "shift" and is_in_favour:
        sign = 1 if side == ATTACKER else -1
    is_exclusive = bool(ONE_AT_A_TIME.search(text))
    return Heading(text, subject, side, sign, None, measure, is_exclusive, is_in_favour)


def _with_way(above: Heading, way: re.Match[str]) -> Heading:
    """Under "Column shifts", "To the left:" or "In favour of the attacker:" gives the sign."""
    if way["way"]:
        sign = 1 if way["way"].lower() == "right" else -1
        return above._replace(side="", sign=sign, is_in_favour=False)
    side = side_of(way[0])
    return above._replace(side=side, sign=1 if side == ATTACKER else -1, is_in_favour=True)


def _with_own_amount(
    text: str, title: str, effects: Sequence[Effect], above: Heading
) -> Heading | None:
    effect = effects[0]
    if len(effects) > 1 or not _LEADS_ON.fullmatch(title[: effect.start] + title[effect.end :]):
        return None
    return Heading(text, above.subject, above.side, effect=effect)


def _names_a_list(title: str, ends_in_colon: bool) -> bool:
    """As "Column shifts" and "Apply these modifiers:" do. "No shifts are allowed" is a rule."""
    modifies = re.match(r"(?i)(?:modify|adjust)\b", title)
    if not (_NOUN.search(title) or modifies) or "=" in title or ":" in title:
        return False
    if ends_in_colon and _INTRODUCES.search(title):
        return len(title.split()) <= 2 * MAX_HEADING_WORDS
    return len(title.split()) <= MAX_HEADING_WORDS and not _VERB.search(title)


def _measure(title: str) -> str:
    for word in re.findall(r"[a-z]+", title.lower()):
        if close := get_close_matches(word, _MEASURES, 1, _MISREAD_LIKENESS):
            return str(close[0]).removesuffix("s")
    return ""


def _subject(title: str, measure: str) -> Subject:
    of_roll, of_columns = _OF_THE_ROLL.search(title), _OF_COLUMNS.search(title)
    if of_roll and not of_columns:
        return "roll"
    if of_columns and (of_roll or re.search(r"(?i)modifiers? (?:and|&)|(?:and|&) modifier", title)):
        return "any"
    if of_columns:
        return "shift"
    if _OF_SOMETHING_ELSE.search(re.sub(r"(?i)combat results?", "", title)):
        return "other"
    if measure or re.search(r"(?i)multipl", title):
        return "strength"
    return "any"


def _whose(title: str) -> str:
    """In "Attack modifiers" and "Firing modifiers", the word is for the roll and not for a side."""
    return side_of(re.sub(r"(?i)\b(?:firing|attack(?! (?:strength|factor|multipl)))\b", "", title))
