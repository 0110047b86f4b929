"""Read what a note says of the values past an end of an axis.

Odds above 4-1 count as 4-1; below 1-2, as 1-2.       two clamps
At 5:1 or better the result is always DE.             an automatic result
No attack may be made at worse than 1:3.              a refusal

A clause is taken only if every word of it is known. So "Cavalry may not attack below 1:2" and
"Odds above 6:1 use that column with +1 to the roll" stay as notes.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from playaid.core.bands import parse_band, parse_ratio
from playaid.core.beyond import as_odds, next_whole_odds
from playaid.importer.rules.clauses import sentences_in
from playaid.importer.rules.effects import plain_signs
from playaid.importer.rules.words import word_set

_VALUE = r"(?:\d+(?:\.\d)?\s?(?::|-|\sto\s|-to-|/)\s?\d+(?:\.\d)?|[+-]?\d+|zero|one)(?![\d%])"
_UP = r"more|greater|higher|better|larger|above|over|up"
_DOWN = r"less|fewer|lower|worse|smaller|below|under"
_THRESHOLD = re.compile(
    rf"""
      (?:\b(?P<way>(?:{_UP}|{_DOWN})(?:\ than)?|exceed(?:s|ing)?|in\ excess\ of)[ ]
        | (?P<sign>[<>])\ ?)
        (?:the\ |an?\ )?(?P<past>{_VALUE})
    | (?<![\w:])(?P<from>{_VALUE})(?:\ odds)?
        (?:\ (?:or|and)\ (?P<onward>{_UP}|{_DOWN})\b(?!\ than|\ [+-]?\d)|(?P<plus>\+))
    | (?P<bound>[≤≥]|[<>]=)\ ?(?P<at>{_VALUE})
    | \b(?P<bare>higher|greater|better|lower|worse)(?=\ (?:odds|rolls|results|totals|ratios)\b)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CLAUSE_BREAK = re.compile(r";|,? (?:and|but|while|or) |, ")
_ASIDE = re.compile(r"(?i)^notes?: |\((?:see |rule |case )*\d+(?:\.\d+)+\)")
_OF_THE_ROLL = re.compile(
    r"(?i)\b(?:roll|rolls|die|dice|dr|drs)\b(?<!no die)(?<!no roll)(?<!no die roll)(?<!a die roll)"
)
_OF_THE_COLUMNS = re.compile(r"(?i)\b(?:odds|columns?|differentials?|strengths?|factors|attacks)\b")
_REFUSES = re.compile(
    r"(?i)\b(?:not (?:be )?(?:allowed|permitted|possible|made|declared)|prohibited|forbidden"
    r"|illegal"
    r"|disallowed|impossible|cancell?ed|no (?:attack|combat|fire|assault|charge)s?"
    r"|(?:not|cannot|never) (?:attack|fire|assault|charge|be made|be declared))\b"
)
_NEVER_PASSES = re.compile(r"(?i)\b(?:not|cannot|never|no)\b")
_LAST_LABEL = re.compile(
    r"(?i)\b(?:(?:last|first|highest|lowest|top|bottom|(?:right|left)[- ]?most|end|nearest|that"
    r"|this)"
    r" (?:column|row|line))\b"
)
_CLAMP_WORDS = word_set("""
    a all an and any are as at attack attacks be become becomes but by can chart column columns
    combat combats conducted considered count counted counts crt dice die differential
    differentials dr drs equal equals factors final fire for fought go if in is it line made may
    modification modified adjusted modifiers must net odds of on or points ratio ratios read
    reduced raised rounded down up resolve resolved respectively result results roll rolled
    rolls row shifted shifts after simply still strength strengths table taken than that the
    them then they those to total totals treat treated use used uses using value values when
    while will with were being same always automatically anything everything
""")
_DENIAL_WORDS = word_set("""
    allowed assault assaults cancelled canceled cannot charge charges declared disallowed
    forbidden illegal impossible never no not permitted possible prohibited unit units player
    you attacker
""")
_AUTOMATIC_WORDS = word_set("""
    auto automatic cause causes give gives yield yields apply no needed required necessary
    without rolling not do
""")


class Edge(NamedTuple):
    """An axis of numbers or odds, with the values that are printed at its ends."""

    role: str
    is_odds: bool
    is_rolled: bool
    low: Fraction
    high: Fraction
    open_ends: tuple[str, ...]  # "7+" takes any value above, and needs no rule.
    words: str  # Its name and title.


class End(NamedTuple):
    role: str
    end: str  # below or above
    rule: str | dict[str, Any]  # As the TOML has it.
    printed: str


class _Threshold(NamedTuple):
    end: str
    value: str  # Empty in "higher odds".
    is_included: bool
    start: int
    stop: int


def edge_of(
    role: str, labels: Sequence[str], is_odds: bool, is_rolled: bool, words: str
) -> Edge | None:
    if is_odds:
        spans = [odds for odds in map(parse_ratio, labels) if odds]
    else:
        spans = [span for band in map(parse_band, labels) if band for span in band]
    numbers = [end for span in spans for end in (span.low, span.high) if end is not None]
    if not numbers:
        return None
    open_ends = []
    if not is_odds and any(span.low is None for span in spans):
        open_ends.append("below")
    if not is_odds and any(span.high is None for span in spans):
        open_ends.append("above")
    return Edge(role, is_odds, is_rolled, min(numbers), max(numbers), tuple(open_ends), words)


def ends_in(note: str, edges: Sequence[Edge], results: Mapping[str, str]) -> Iterator[End]:
    """`results` are those that the chart can give, each with its meaning."""
    for sentence in sentences_in(plain_signs(_ASIDE.sub("", note))):
        sentence = re.sub(
            r"(?<=\d)[–—](?=\d)|\*\*", lambda found: "" if "*" in found[0] else "-", sentence
        )
        thresholds = [_threshold(found) for found in _THRESHOLD.finditer(sentence)]
        clauses = _clauses(sentence, thresholds)
        for index, threshold in enumerate(thresholds):
            edge = _edge_meant(threshold, clauses[index], sentence, edges)
            if edge is None:
                continue
            words = _completed(index, clauses, thresholds, sentence)
            rule = _rule(threshold, words, edge, results)
            if rule == "refuse":
                rule = {"refuse": sentence.strip().rstrip(".") + ".", **_start(threshold, edge)}
            if rule and not _is_qualified(sentence):
                yield End(edge.role, threshold.end, rule, sentence.strip())


def _is_qualified(sentence: str) -> bool:
    """The exception may stand in a clause of its own."""
    return bool(re.search(r"(?i)\b(?:unless|except|only|however|natural|unmodified)\b", sentence))


def _threshold(found: re.Match[str]) -> _Threshold:
    way = found["way"] or found["sign"] or found["onward"] or found["bound"] or found["bare"] or "+"
    is_below = re.match(rf"(?i){_DOWN}|[<≤]", way)
    value = found["past"] or found["from"] or found["at"] or ""
    value = {"zero": "0", "one": "1"}.get(value.lower(), value)
    is_included = bool(found["from"] or found["at"])
    return _Threshold("below" if is_below else "above", value, is_included, *found.span())


def _clauses(sentence: str, thresholds: Sequence[_Threshold]) -> list[str]:
    """For each threshold, the words of its own clause, with … in its place."""
    cuts = [0]
    for threshold, following in pairwise(thresholds):
        breaks = list(_CLAUSE_BREAK.finditer(sentence, threshold.stop, following.start))
        surest = [found for found in breaks if found[0] == ";"] or breaks
        cuts.append(surest[-1].start() if surest else following.start)
    cuts.append(len(sentence))
    return [
        f"{sentence[start : each.start]}…{sentence[each.stop : stop]}"
        for each, start, stop in zip(thresholds, cuts, cuts[1:], strict=False)
    ]


def _completed(
    index: int, clauses: Sequence[str], thresholds: Sequence[_Threshold], sentence: str
) -> str:
    """A clause that is no more than its threshold has the words of the whole sentence.

    Rolls below 1 or above 6 count as 1 or 6.
    The roll can never be less than 1 or more than 6.
    """
    joined = len(thresholds) == 2 and re.fullmatch(
        r",? (?:or|and|nor) ", sentence[thresholds[0].stop : thresholds[1].start]
    )
    return " ".join(clauses) if joined else clauses[index]


def _number(text: str, edge: Edge) -> Fraction | None:
    if edge.is_odds:
        odds = parse_ratio(re.sub(r" ?(?:-to-| to |[:/-]) ?", ":", text))
        return odds.anchor if odds else None
    if span := re.fullmatch(
        r"(\d{1,6})-(\d{1,6})", text
    ):  # The label at an end stands for that end.
        ends = {Fraction(span[1]), Fraction(span[2])} & {edge.low, edge.high}
        return ends.pop() if len(ends) == 1 else None
    text = {"zero": "0", "one": "1"}.get(text.lower(), text)
    return Fraction(text) if re.fullmatch(r"[+-]?\d{1,6}", text) else None


def _edge_meant(
    threshold: _Threshold, clause: str, sentence: str, edges: Sequence[Edge]
) -> Edge | None:
    """The axis that the words name, or else the only one that has this value at or past its end."""
    fitting = [edge for edge in edges if _is_at_end(threshold, edge)]
    if any(edge.is_odds for edge in fitting) and threshold.value:
        return next(edge for edge in fitting if edge.is_odds)
    for words in (clause.partition("…")[0], clause, sentence):
        named = [edge for edge in edges if _is_named(edge, words)]
        if len(named) == 1 or (not named and _OF_THE_COLUMNS.search(words)):
            fitting = [edge for edge in fitting if edge in named]
            break
    exact = [edge for edge in fitting if _number(threshold.value, edge) == _last(threshold, edge)]
    fitting = exact or fitting
    return fitting[0] if len(fitting) == 1 else None


def _is_named(edge: Edge, text: str) -> bool:
    if edge.is_rolled:
        return bool(_OF_THE_ROLL.search(text))
    own_words = _words(edge.words) - {"of", "the", "to", "total", "final", "modified"}
    return bool(_OF_THE_COLUMNS.search(text) or own_words & _words(text))


def _last(threshold: _Threshold, edge: Edge) -> Fraction:
    return edge.high if threshold.end == "above" else edge.low


def _is_at_end(threshold: _Threshold, edge: Edge) -> bool:
    value = _number(threshold.value, edge)
    if threshold.end in edge.open_ends or (threshold.value and value is None):
        return False
    return value is None or (value >= edge.high if threshold.end == "above" else value <= edge.low)


def _first_value_past(threshold: _Threshold, edge: Edge) -> Fraction:
    """The nearest value for which the clause holds."""
    value = _number(threshold.value, edge)
    if value is not None and threshold.is_included:
        return value
    return _next(_last(threshold, edge) if value is None else value, threshold.end, edge)


def _next(value: Fraction, end: str, edge: Edge) -> Fraction:
    if not edge.is_odds:
        return value + 1 if end == "above" else value - 1
    return next_whole_odds(value) if end == "above" else 1 / next_whole_odds(1 / value)


def _start(threshold: _Threshold, edge: Edge) -> dict[str, Any]:
    if not threshold.is_included and _number(threshold.value, edge) in (
        None,
        _last(threshold, edge),
    ):
        return {}
    start = _first_value_past(threshold, edge)
    return {"from": as_odds(start) if edge.is_odds else int(start)}


def _rule(
    threshold: _Threshold, clause: str, edge: Edge, results: Mapping[str, str]
) -> str | dict[str, Any] | None:
    known = {*_CLAMP_WORDS, *_words(edge.words)}
    known |= {f"{word}s" for word in known}
    start, last = _first_value_past(threshold, edge), _last(threshold, edge)
    is_next = abs(start - last) <= abs(_next(last, threshold.end, edge) - last)
    values = {_number(text, edge) for text in re.findall(rf"(?i)(?<![\w.]){_VALUE}", clause)}
    words = _words(_LAST_LABEL.sub("", re.sub(rf"(?i)(?<![\w.]){_VALUE}", "", clause)))

    names_the_end = last in values or (not values and _LAST_LABEL.search(clause))
    is_about_result = re.search(r"(?i)\b(?:always|auto\w*)\b", clause) and str(last) in results
    if names_the_end and values <= {edge.low, edge.high} and words <= known and not is_about_result:
        return "clamp" if is_next else None
    if not values and words <= known | _DENIAL_WORDS:
        if _REFUSES.search(clause) and not edge.is_rolled:
            return "refuse" if start != last else None
        is_a_cap = edge.is_rolled or threshold.end == "above"
        if _NEVER_PASSES.search(clause) and is_a_cap and is_next and not threshold.is_included:
            return "clamp"
    result = _automatic_result(clause, known | _AUTOMATIC_WORDS, results)
    if result and start != last:
        return {"result": result, **_start(threshold, edge)}
    return None


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower().replace("'s", "").replace("’s", "")))


def _automatic_result(clause: str, known: set[str], results: Mapping[str, str]) -> str | None:
    """The one result that the clause names, by its code or in the words of its meaning."""
    for code in sorted(results, key=len, reverse=True):
        rest, count = re.subn(rf"(?<![\w*/-]){re.escape(code)}(?![\w*†/-])", " ", clause)
        is_article = code == "A" and clause.lstrip().startswith("A ")
        if count == 1 and not is_article and _stems(rest, known) <= _stems(results[code], known):
            is_a_number = code.isdigit() and not re.search(r"(?i)\b(?:always|auto\w*)\b", clause)
            return None if is_a_number or re.search(r"(?i)\bnot (?!roll)", rest) else code
    said = _stems(clause, known - {"no", "not"})
    meant = [
        code
        for code, meaning in results.items()
        if said and said == _stems(meaning.partition(".")[0], known - {"no", "not"})
    ]
    return meant[0] if len(meant) == 1 else None


def _stems(text: str, known: set[str]) -> set[str]:
    """Enough of each word to find "elimination" in "eliminated", and "defender" in "defending"."""
    return {word[:6] for word in _words(text) - known - {"unit", "units"}}
