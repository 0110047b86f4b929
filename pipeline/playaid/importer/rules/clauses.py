"""Cut a line into its rules. Each is one effect, and the words that say when it holds.

+1 air support, -1 mud; shift one column left in woods.      three rules
Fortress: -4; the defender's strength is tripled             two effects of one condition
+1 per leader (maximum +3)                                   one rule, which is counted
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from playaid.importer.rules.effects import (
    COUNT,
    SIDE,
    Effect,
    Kind,
    count_of,
    effects_in,
    plain_signs,
)
from playaid.importer.rules.headings import Heading

MAX_CONDITION_WORDS = 24

_SENTENCE_BREAK = re.compile(
    r"(?<=[\w)])(?<!\bvs)(?<!\b[A-Z])(?<!\b(?:[Cc]av|[Ii]nf|[Aa]rt|[Dd]ef|[Aa]tt|col|[Mm]ax|e\.g"
    r"|i\.e))\.\)? +(?=\(?[A-Z+\-\d×x])"
)
# From the surest break between two rules to the least sure.
_BREAKS = (r" *[;|•·] *", r"\t+| {2,}", r", (?:and |but |or )?", r" / ", r" (?:and|but) ")
_OWN_CAP = re.compile(
    rf"(?i)[,;]? ?\(?\b(?:(?:up )?to a )?(?:max(?:imum)?\.?|at most|up to|limit)(?: of|:)? "
    rf"[+-]?(?P<most>{COUNT})[LR]?\)?(?=\.?$|[;,.])|[,;]? ?\([+-]?(?P<first>\d) max(?:imum)?\.?\)"
)
_PER = re.compile(r"(?i)(?:\bper|\b(?:for )?(?:each|every))\b|^/(?=[^\W\d])")
# "+ Leader's combat bonus": the amount is a number that only the player knows.
_VARIABLE = re.compile(
    r"(?i)(?:(?P<name>[^:]{1,30}): )?(?P<sign>[+-] ?|(?:add|subtract) )"
    r"(?P<what>(?:the )?[^\W\d][^+;]*)"
)
_QUANTITY = re.compile(r"(?i)\b(?:ratings?|bonus|number|value|level|factor|modifier)\b")
# With one of these, the line is about an amount and does not give one.
_ABOUT_AN_AMOUNT = re.compile(
    r"(?i)\b(?:ignor\w+|instead|rather|never|cancel\w*|negat\w+|no longer|revers\w+|otherwise"
    r"|(?:not|cannot|n['’]t) (?:be|get|receive|apply|gain|add|use|count|take)\w*|max(?:imum)?"
    r"|min(?:imum)?|at most|capped|net|treated|counts? as|example|e\.g|additional(?! \w)|further"
    r"|if (?:also|both))\b"
)
_DENIED = re.compile(
    r"(?i)\b(?:no|not|without|than|of|above|below|over|under|up to|at least|is|are|exceeds?) "
    r"(?:the |an? )?$"
)
_HOW_TO_ROUND = re.compile(r"(?i)^ \(round(?:ed|ing)?(?: fractions)? (?:up|down)\)")
_LINKS = " \t:=,;.…-–—>→"
_LEADING_FILLER = re.compile(
    r"(?i)^(?:(?:and|but|then|apply|there is|modify the (?:die )?roll|by|an?|if|when"
    r"|whenever|for)\b ?)+"
)
_TRAILING_FILLER = re.compile(
    r"(?i)(?:[ ,]+(?:then|by|apply|gets?|gives?|receives?|grants?|confers?|causes?|suffers?|gains?"
    r"|ha(?:s|ve)|an?|is|are|and))+$"
)


class Clause(NamedTuple):
    text: str
    effect: Effect
    condition: str
    is_counted: bool = False  # The amount is for each of something.
    most: int | None = None  # The most that a counted amount comes to.


class Clauses(NamedTuple):
    read: list[Clause]
    is_whole: bool  # They leave out nothing of the line.


def sentences_in(text: str) -> list[str]:
    return _SENTENCE_BREAK.split(text)


def clauses_in(text: str, heading: Heading) -> Clauses:
    text = plain_signs(text)
    if not effects_in(text):
        clause = _without_printed_effect(text.strip(), heading)
        return Clauses([clause] if clause else [], bool(clause))
    read: list[Clause] = []
    is_whole = True
    for sentence in sentences_in(text):
        clauses = _of_sentence(sentence)
        read += clauses
        is_whole = is_whole and bool(clauses)
    return Clauses(read, is_whole)


def _without_printed_effect(text: str, heading: Heading) -> Clause | None:
    """The heading gives the amount or its sign, or else the player gives it."""
    if heading.effect:
        return _clause(text, heading.effect._replace(start=0, end=0))
    number = re.search(r"^\d{1,2}(?=:?\s+\D)|(?<=\D\s)\d{1,2}$|(?<=\w \()\d(?=\)$)", text)
    if heading.sign and number:
        amount = Fraction(heading.sign * int(number[0]))
        says_way = heading.subject == "shift" and not heading.is_in_favour
        kind: Kind = "shift" if says_way else "signed"
        return _clause(text, Effect(kind, amount, *number.span()))
    variable = _VARIABLE.fullmatch(text)
    if not variable or not heading.text or not _QUANTITY.search(variable["what"]):
        return None
    if _ABOUT_AN_AMOUNT.search(text) or re.search(r"(?i)\bhalf\b|\btwice\b|\d", text):
        return None
    amount = Fraction(1 if variable["sign"][0] in "+aA" else -1)
    condition = ": ".join(filter(None, (variable["name"], variable["what"].rstrip("."))))
    return Clause(text, Effect("signed", amount, 0, 0), condition, is_counted=True)


def _of_sentence(sentence: str) -> list[Clause]:
    """All of its rules or none, since one that cannot be read may qualify the others."""
    clauses: list[Clause] = []
    for piece in pieces_of(sentence.strip()):
        effects = effects_in(_OWN_CAP.sub("", piece))
        if len(effects) != 1:
            return []
        clause = _clause(piece, effects[0])
        if clause is None:
            return []
        clauses.append(clause)
    if any(clause.effect.kind == "shift" and not clause.effect.needs_heading for clause in clauses):
        # In "one column left for woods, and one right for armor", the first explains the second.
        clauses = [
            each._replace(effect=each.effect._replace(needs_heading=False)) for each in clauses
        ]
    conditions = [clause.condition for clause in clauses if clause.condition]
    if len(conditions) == len(clauses):
        return clauses
    kinds = {(clause.effect.kind, clause.effect.side) for clause in clauses}
    if (
        len(conditions) != 1
        or len(kinds) < len(clauses)
        or any(each.is_counted for each in clauses)
    ):
        return []
    return [clause._replace(condition=conditions[0]) for clause in clauses]


def pieces_of(text: str) -> Iterator[str]:
    """Cut between each effect and the next, at the surest break that is there."""
    masked = _OWN_CAP.sub(lambda cap: "\0" * len(cap[0]), text)
    effects = effects_in(masked)
    amounts_lead = bool(effects) and not _LEADING_FILLER.sub("", text[: effects[0].start]).strip(
        _LINKS
    )
    amounts_trail = bool(effects) and not text[effects[-1].end :].strip(_LINKS)
    start = 0
    for effect, following in pairwise(effects):
        between = masked[effect.end : following.start]
        gap = _break_in(between, amounts_lead, amounts_trail)
        if gap is None:
            continue
        yield text[start : effect.end + gap[0]]
        start = effect.end + gap[1]
    yield text[start:]


def _break_in(between: str, amounts_lead: bool, amounts_trail: bool) -> tuple[int, int] | None:
    """Words go with the amount before them in `+1 woods, hill, -1 mud`, and else with the next."""
    if between.count("(") != between.count(")") or not between:
        return None
    for pattern in _BREAKS:
        spans = [found.span() for found in re.finditer(pattern, between)]
        if spans and (amounts_lead or len(spans) == 1 or amounts_trail):
            return spans[-1] if amounts_lead else spans[0]
    if amounts_lead != amounts_trail and between.strip():  # +1 Air support -1 Mud
        at = len(between) if amounts_lead else 0
        return at, at
    return None


def _clause(piece: str, effect: Effect) -> Clause | None:
    cap = _OWN_CAP.search(piece)
    text = _OWN_CAP.sub("", piece)
    before, after = text[: effect.start], text[effect.end :]
    if _ABOUT_AN_AMOUNT.search(f"{before} {after}") or _is_denied(before, after):
        return None
    condition = _joined(before, _HOW_TO_ROUND.sub("", after))
    if len(condition.split()) > MAX_CONDITION_WORDS:
        return None
    per = _PER.search(after.strip()) or _PER.search(before)
    if per and re.match(r"(?i)(?:each|every) (?:side|player)", per.string[per.start() :]):
        per = None
    if per and re.match(
        rf"(?i) ?(?:full |complete )?(?:{COUNT}|\d+|ten)\b", per.string[per.end() :]
    ):
        return None  # "+1 per 3 guns" needs a division.
    if cap and not per:
        return None
    most = count_of(cap["most"] or cap["first"]) if cap else None
    if cap and abs(effect.amount) != 1 and not re.search(r"[+-]|\d[LR]", cap[0]):
        return None  # In "+2 per leader (max 4)", they may be leaders.
    return Clause(piece.strip(), effect, condition, bool(per), most)


def _is_denied(before: str, after: str) -> bool:
    """As in "no +1 for leaders", "not doubled in towns" and "a differential of +2"."""
    found = _DENIED.search(before)
    if not found:
        return False
    is_plain_statement = found[0].split()[0].lower() in ("is", "are") and not re.search(
        r"(?i)\b(?:if|when)\b", before
    )
    return not is_plain_statement


def _joined(before: str, after: str) -> str:
    """The words on each side of the effect, as one condition."""
    if before.rstrip().endswith(("(", "[")) and after.lstrip().startswith((")", "]")):
        before, after = before.rstrip()[:-1], after.lstrip()[1:]
    is_name = before.rstrip().endswith(":") or bool(re.fullmatch(rf"(?i)(?:the )?{SIDE} ", before))
    before = _TRAILING_FILLER.sub("", _LEADING_FILLER.sub("", before.strip(_LINKS))).strip(_LINKS)
    has_break = after.lstrip().startswith((";", ","))
    after = after.strip(_LINKS)
    if not before:
        return " ".join(_LEADING_FILLER.sub("", after).lstrip(":").split())
    link = "; " if has_break else ": " if is_name else " "
    return " ".join(link.join(filter(None, (before, after))).split())
