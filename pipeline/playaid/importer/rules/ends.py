"""Read what a note says of the values past an end of an axis.

Odds above 4-1 count as 4-1; below 1-2, as 1-2.       two clamps
At 5:1 or better the result is always DE.             an automatic result
No attack may be made at worse than 1:3.              a refusal

A refusal or a result is taken only if every word of its clause is known. So "Cavalry may not
attack below 1:2" stays a note, as does "Odds above 6:1 use that column with +1 to the roll".
"""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from playaid.core.beyond import as_odds
from playaid.importer.rules.clauses import sentences_in
from playaid.importer.rules.effects import plain_signs
from playaid.importer.rules.thresholds import VALUE, Edge, Threshold, thresholds_in
from playaid.importer.rules.words import word_set, words_of

EndRule = str | dict[str, Any]  # As the TOML has it.

_MAX_STRANGE_WORDS = 2  # In a clamp, whose value is named twice and so is hard to mistake.
_STEM_LENGTH = 6  # Enough to find "elimination" in "eliminated", and "defender" in "defending".

_PLAIN_WORDS = word_set("""
    a adjusted after all always an and any anything are as at attack attempted automatically be
    become being but by calculated can case chart column combat conducted considered count counted
    crt dice die differential down dr equal everything executed factor final fire for fought go if
    in initiated is it launched line made may modification modified modifier must net occur odds of
    on or point raised ratio read reduced resolve resolved respectively result roll rolled rounded
    row same shift shifted simply still strength table taken than that the them then they those to
    total treat treated up use used using value were when which while will with
""")
_DENIAL_WORDS = word_set("""
    allowed assault assaults attacker canceled cancelled cannot charge charges declared disallowed
    forbidden illegal impossible never no not permitted player possible prohibited unit units you
    push raise take voluntarily
""")
_AUTOMATIC_WORDS = word_set("""
    apply auto automatic cause causes do fail fails give gives has have mean means necessary
    need needed no not produce produces required rolling succeed succeeds without yield yields
""")
_MORE_THAN_A_CLAMP = word_set(
    "add bonus cannot each every extra minus never no not per plus receive subtract twice"
)

# What may stand before a code in brackets that the legend does not explain: "is eliminated (DE)".
_OUTCOMES = "attacker defender destroyed eliminated repulsed retreats routs surrenders victory wins"

_ASIDE = re.compile(r"(?i)^notes?: |\((?:see |rule |case )*\d+(?:\.\d+)+\)|\*\*")
_IS_QUALIFIED = re.compile(r"(?i)\b(?:unless|except|only|however|natural|unmodified)\b")
_REFUSES = re.compile(
    r"(?i)\b(?:not (?:be )?(?:allowed|permitted|possible|made|declared)|prohibited|forbidden"
    r"|illegal|disallowed|impossible|cancell?ed|no (?:attack|combat|fire|assault|charge)s?"
    r"|(?:not|cannot|never) (?:voluntarily )?(?:attack|fire|assault|charge|be made|be declared))\b"
)
_NAMES_SEVERAL = re.compile(r"(?i)\b(?:and|or|vs?|versus)\b|[&/,]")  # "Foot and Horse Combat"
_NEVER = re.compile(r"(?i)\b(?:not|cannot|never|no)\b")
_ALWAYS = re.compile(r"(?i)\b(?:always|auto\w*)\b")
_LAST_LABEL = re.compile(
    r"(?i)\b(?:last|first|highest|lowest|top|bottom|(?:right|left)[- ]?most|end|nearest|that|this)"
    r" (?:column|row|line)\b"
)
_A_VALUE = re.compile(rf"(?i)(?<![\w.]){VALUE}s?")
_NEW_CODE = re.compile(
    r"(?i:automatic(?:ally)?|always) (?:an? )?[\"“]?([A-Z][A-Za-z]?[A-Z\d]|[A-Z]\w)\b"
)
# A limit, as the threshold that it amounts to.
_LIMITS = (
    (
        re.compile(r"(?i)\bmust (?:be|have)(?: made at)?(?: odds of)? at least\b"),
        "cannot be made below",
    ),
    (re.compile(r"(?i)\bmin(?:imum|\.)? (?:attack )?odds(?: are| is| of|:)?"), "no attack below"),
    (
        re.compile(r"(?i)\bmax(?:imum|\.)? (odds|(?:modified )?(?:die )?roll)(?: are| is| of|:)?"),
        r"\1 cannot exceed",
    ),
    (
        re.compile(r"(?i)\bmin(?:imum|\.)? ((?:modified )?(?:die )?roll)(?: is| of|:)?"),
        r"\1 cannot be below",
    ),
)


class End(NamedTuple):
    role: str
    end: str  # below or above
    rule: EndRule
    printed: str


def ends_in(
    note: str, edges: Sequence[Edge], results: Mapping[str, str], title: str
) -> Iterator[End]:
    """`results` are those that the chart can give, each with its meaning.

    A word of the chart's `title` limits nothing: on the Overrun Table, every attack is an overrun.
    """
    if _NAMES_SEVERAL.search(title):
        title = ""
    for printed in sentences_in(_ASIDE.sub("", note).strip()):
        if _IS_QUALIFIED.search(printed):
            continue
        sentence = plain_signs(printed)
        for limit, threshold_words in _LIMITS:
            sentence = limit.sub(threshold_words, sentence)
        for threshold in thresholds_in(sentence, edges):
            if rule := _rule(threshold, printed, results, title):
                yield End(threshold.edge.role, threshold.end, rule, printed)


def speaks_of_odds_above(note: str, edge: Edge) -> bool:
    """Whether it may be a rule for odds past the last column, which are otherwise rounded down."""
    thresholds = thresholds_in(plain_signs(note), [edge]) if edge.is_odds else ()
    return any(each.end == "above" and each.start > edge.high for each in thresholds)


def _rule(
    threshold: Threshold, printed: str, results: Mapping[str, str], title: str
) -> EndRule | None:
    known = _PLAIN_WORDS | words_of(f"{threshold.edge.words} {title}")
    known |= {f"{word}s" for word in known}
    if _is_clamp(threshold, known, results):
        return "clamp"
    if threshold.start == threshold.edge.last(threshold.end):
        return None  # The table has a label for that value.
    if _is_refusal(threshold, known):
        return {"refuse": printed.strip().rstrip(".") + ".", **_from(threshold)}
    if result := _automatic_result(threshold.clause, known | _AUTOMATIC_WORDS, results):
        return {"result": result, **_from(threshold)}
    return None


def _from(threshold: Threshold) -> dict[str, Any]:
    if threshold.is_plain:
        return {}
    return {"from": as_odds(threshold.start) if threshold.edge.is_odds else int(threshold.start)}


def _is_clamp(threshold: Threshold, known: Set[str], results: Mapping[str, str]) -> bool:
    edge, clause = threshold.edge, threshold.clause
    last = edge.last(threshold.end)
    if abs(threshold.start - last) > abs(edge.after(last, threshold.end) - last):
        return False  # It says nothing of the values between.
    values = {edge.number(text.removesuffix("s")) for text in _A_VALUE.findall(clause)}
    strange = words_of(_LAST_LABEL.sub("", _A_VALUE.sub("", clause))) - known
    if not values and not _LAST_LABEL.search(clause):
        return _cannot_pass(threshold, strange)
    if _ALWAYS.search(clause) and str(last) in results:
        return False  # In "always a 6", that may be a result.
    if (values and last not in values) or not values <= {edge.low, edge.high}:
        return False
    names_a_result = strange & {code.lower() for code in results}
    return len(strange) <= _MAX_STRANGE_WORDS and not (
        strange & _MORE_THAN_A_CLAMP or names_a_result
    )


def _cannot_pass(threshold: Threshold, strange: Set[str]) -> bool:
    """ "The roll can never be above 6". Odds that "cannot be below 1:3" may be a refusal."""
    is_a_cap = threshold.edge.is_rolled or threshold.end == "above"
    is_denied = _NEVER.search(threshold.clause) and not _REFUSES.search(threshold.clause)
    return is_a_cap and bool(is_denied) and threshold.is_plain and strange <= _DENIAL_WORDS


def _is_refusal(threshold: Threshold, known: Set[str]) -> bool:
    is_plain = words_of(threshold.clause) <= known | _DENIAL_WORDS
    return is_plain and bool(_REFUSES.search(threshold.clause)) and not threshold.edge.is_rolled


def _automatic_result(clause: str, known: Set[str], results: Mapping[str, str]) -> str | None:
    """The one result that the clause names, by its code or in the words of its meaning."""
    if results and (new_code := _NEW_CODE.search(clause)):
        results = {new_code[1]: "", **results}
    clause = re.sub(r"^\W*A (?=[a-z])", "", clause)  # It is the article.
    for code in sorted(results, key=len, reverse=True):
        rest, count = re.subn(rf"(?<![\w*/-]){re.escape(code)}(?![\w*†/-])", " ", clause)
        its_words = results[code] or (_OUTCOMES if f"({code})" in clause else "")
        if count != 1 or not _stems(rest, known) <= _stems(its_words, known):
            continue
        could_be_a_roll = not any(map(str.isalpha, code)) and not _ALWAYS.search(clause)
        return (
            None
            if could_be_a_roll or re.search(r"(?i)\b(?:not|no) (?!roll|die|need)", rest)
            else code
        )
    return _result_by_meaning(clause, known - {"no", "not"}, results)


def _result_by_meaning(clause: str, known: Set[str], results: Mapping[str, str]) -> str | None:
    meanings = {code: meaning.partition(".")[0] for code, meaning in results.items()}
    for dash in {"-", "–", "—"} & meanings.keys():
        meanings[dash] = meanings[dash] or "no effect"
    said = _stems(clause, known)
    meant = [code for code, meaning in meanings.items() if said and said == _stems(meaning, known)]
    return meant[0] if len(meant) == 1 else None


def _stems(text: str, known: Set[str]) -> set[str]:
    return {word[:_STEM_LENGTH] for word in words_of(text) - known - {"unit", "units"}}
