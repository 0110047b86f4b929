"""Find the phrases such as `above 4-1` and `7 or more` in a sentence, and the axis of each."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from playaid.core.bands import parse_band, parse_ratio
from playaid.core.beyond import next_whole_odds
from playaid.importer.rules.words import words_of

VALUE = (
    r"(?:\d{1,6}(?:\.\d)?\s?(?::|-|\sto\s|-to-|/)\s?\d{1,6}(?:\.\d)?|[+-]?\d{1,6}|zero|one)"
    r"(?![\d%])"
)

_UP = r"more|greater|higher|better|larger|above|over|up"
_DOWN = r"less|fewer|lower|worse|smaller|below|under"
_PAST = rf"(?:{_UP}|{_DOWN})(?:\ than)? | exceed(?:s|ing)? | in\ excess\ of | beyond | past"
_THRESHOLD = re.compile(
    rf"""
      (?: \b(?P<way>{_PAST})[ ] | (?P<sign>[<>])[ ]? ) (?:the[ ]|an?[ ])? (?P<past>{VALUE})
    | (?<![\w:]) (?P<from>{VALUE}) (?:[ ]odds)?
        (?: [ ](?:or|and)[ ] (?P<onward>{_UP}|{_DOWN})\b (?![ ]than|[ ][+-]?\d) | (?P<plus>\+) )
    | (?P<bound>[≤≥]|[<>]=|\bat[ ]least) [ ]? (?P<at>{VALUE})
    | \b(?P<bare>higher|greater|better|lower|worse) (?=[ ](?:odds|rolls|results|totals|ratios)\b)
    | (?: (?<=anything[ ]) | (?<=odds[ ]are[ ]) ) (?P<alone>{_UP}|{_DOWN})\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CLAUSE_BREAK = re.compile(r";|,? (?:and|but|while|or) |, ")
_OF_THE_ROLL = re.compile(
    r"(?i)(?<!no )(?<!no die )(?<!without a )\b(?:rolls?|die|dice|drs?)\b|^(?:modified )?results\b"
)
_OF_THE_COLUMNS = re.compile(
    r"(?i)\b(?:odds|columns?|differentials?|strengths?|factors|attacks|fire)\b"
)
_SPELT = {"zero": "0", "one": "1"}


class Edge(NamedTuple):
    """An axis of numbers or odds, with the values that are printed at its ends."""

    role: str
    is_odds: bool
    is_rolled: bool
    low: Fraction
    high: Fraction
    open_ends: tuple[str, ...]  # "7+" takes any value above, and needs no rule.
    words: str  # Its name and title.

    def last(self, end: str) -> Fraction:
        return self.high if end == "above" else self.low

    def after(self, value: Fraction, end: str) -> Fraction:
        """The next whole number or whole odds toward that end."""
        if not self.is_odds:
            return value + 1 if end == "above" else value - 1
        return next_whole_odds(value) if end == "above" else 1 / next_whole_odds(1 / value)

    def number(self, text: str) -> Fraction | None:
        """A range such as `10-14`, which is the label at an end, stands for that end."""
        if self.is_odds:
            odds = parse_ratio(re.sub(r" ?(?:-to-| to |[:/-]) ?", ":", text))
            return odds.anchor if odds and odds.anchor else None
        if span := re.fullmatch(r"(\d+)-(\d+)", text):
            ends = {Fraction(span[1]), Fraction(span[2])} & {self.low, self.high}
            return ends.pop() if len(ends) == 1 else None
        text = _SPELT.get(text.lower(), text)
        return Fraction(text) if re.fullmatch(r"[+-]?\d+", text) else None


class Threshold(NamedTuple):
    """A clause about the values past one end of one axis."""

    edge: Edge
    end: str  # below or above
    start: Fraction  # The nearest value for which it holds.
    is_plain: bool  # It is said of all that is past the last label, and names no other value.
    clause: str  # With … in place of the threshold.


class _Phrase(NamedTuple):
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
    if not numbers or (is_odds and min(numbers) <= 0):
        return None
    open_ends = []
    if not is_odds and any(span.low is None for span in spans):
        open_ends.append("below")
    if not is_odds and any(span.high is None for span in spans):
        open_ends.append("above")
    return Edge(role, is_odds, is_rolled, min(numbers), max(numbers), tuple(open_ends), words)


def thresholds_in(sentence: str, edges: Sequence[Edge]) -> Iterator[Threshold]:
    """Those that lie at or past an end of the table."""
    phrases = [_phrase(found) for found in _THRESHOLD.finditer(sentence)]
    clauses = _clauses(sentence, phrases)
    is_one_clause = _share_their_words(sentence, phrases)
    for phrase, clause in zip(phrases, clauses, strict=True):
        edge = _edge_meant(phrase, clause, sentence, edges)
        if edge is None:
            continue
        last = edge.last(phrase.end)
        value = edge.number(phrase.value) if phrase.value else last
        assert value is not None
        start = value if phrase.is_included else edge.after(value, phrase.end)
        is_plain = value == last and not phrase.is_included
        yield Threshold(
            edge, phrase.end, start, is_plain, " ".join(clauses) if is_one_clause else clause
        )


def _phrase(found: re.Match[str]) -> _Phrase:
    ways = found.group("way", "sign", "onward", "bound", "bare", "alone", "plus")
    way = next(filter(None, ways))
    end = "below" if re.match(rf"(?i){_DOWN}|[<≤]", way) else "above"
    value = found["past"] or found["from"] or found["at"] or ""
    return _Phrase(end, value, bool(found["from"] or found["at"]), *found.span())


def _clauses(sentence: str, phrases: Sequence[_Phrase]) -> list[str]:
    cuts = [0]
    for phrase, following in pairwise(phrases):
        breaks = list(_CLAUSE_BREAK.finditer(sentence, phrase.stop, following.start))
        surest = [found for found in breaks if found[0] == ";"] or breaks
        cuts.append(surest[-1].start() if surest else following.start)
    cuts.append(len(sentence))
    return [
        f"{sentence[start : phrase.start]}…{sentence[phrase.stop : stop]}"
        for phrase, (start, stop) in zip(phrases, pairwise(cuts), strict=False)
    ]


def _share_their_words(sentence: str, phrases: Sequence[_Phrase]) -> bool:
    """
    Rolls below 1 or above 6 count as 1 or 6.
    The roll can never be less than 1 or more than 6.
    """
    if len(phrases) != 2:
        return False
    return bool(re.fullmatch(r",? (?:or|and|nor) ", sentence[phrases[0].stop : phrases[1].start]))


def _edge_meant(phrase: _Phrase, clause: str, sentence: str, edges: Sequence[Edge]) -> Edge | None:
    """The axis that the words name, or else the only one that has this value at or past its end."""
    fitting = [edge for edge in edges if _is_at_end(phrase, edge)]
    of_odds = [edge for edge in fitting if edge.is_odds]
    if of_odds and (phrase.value or re.search(r"\d:\d", clause)):
        return of_odds[0]
    for words in (clause.partition("…")[0], clause, sentence):
        named = [edge for edge in edges if _is_named(edge, words)]
        if len(named) == 1 or (not named and _OF_THE_COLUMNS.search(words)):
            fitting = [edge for edge in fitting if edge in named]
            break
    exact = [edge for edge in fitting if edge.number(phrase.value) == edge.last(phrase.end)]
    fitting = exact or fitting
    return fitting[0] if len(fitting) == 1 else None


def _is_named(edge: Edge, text: str) -> bool:
    if edge.is_rolled:
        return bool(_OF_THE_ROLL.search(text))
    own_words = words_of(edge.words) - {"of", "the", "to", "total", "final", "modified"}
    return bool(_OF_THE_COLUMNS.search(text) or own_words & words_of(text))


def _is_at_end(phrase: _Phrase, edge: Edge) -> bool:
    if phrase.end in edge.open_ends:
        return False
    value = edge.number(phrase.value)
    if value is None:
        return not phrase.value
    return value >= edge.high if phrase.end == "above" else value <= edge.low
