"""The ends of a table and its cap on shifts, against the notes that state them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from playaid.check.evidence import prose
from playaid.check.evidence.dossier import Dossier, Testimony, contradiction
from playaid.check.outline import Declaration
from playaid.core.axis import Axis
from playaid.core.bands import Band, parse_ratio
from playaid.core.findings import Finding
from playaid.core.message import Message
from playaid.core.numbers import parse_number

_DOWNWARD = ("below", "under", "less", "lower", "worse")
_UPWARD = ("above", "over", "more", "greater", "higher", "better")
_VALUE = r"[+-]?\d{1,6}(?:[:-]\d{1,6})?"
_CLAMP = re.compile(
    rf"\b(?P<way>{'|'.join(_DOWNWARD + _UPWARD)})(?: than)? (?P<past>{_VALUE})"
    rf"(?: (?:is|are))?(?: treated| counts?| resolved)? as (?P<taken>{_VALUE})",
    re.IGNORECASE,
)
_CAP = re.compile(r"\b(?:max(?:imum)?|at most|no more than|limited to|capped at)\b", re.IGNORECASE)
_ALL_SHIFTS = re.compile(
    r"\b(?:net|total|max(?:imum)?) (?:column )?shifts?\b|\bshifts?\b.*\bin all\b", re.IGNORECASE
)


class TableEnd(NamedTuple):
    """The lowest or the highest label of an axis."""

    key: str  # "below" or "above"
    label: str
    is_open: bool  # As "7 or less" is.
    bounds: set[Fraction]
    next_bounds: set[Fraction]  # Of the label beside it.


def wrong_clamps(dossier: Dossier) -> Iterator[Finding]:
    """ "A differential above +18 counts as +18", where the last column is +16, or refuses."""
    for declaration in dossier.of_kind("rows", "columns"):
        axis = dossier.grid.rows if declaration.kind == "rows" else dossier.grid.columns
        if axis.spec.type == "names" or axis.spec.scales:
            continue
        for note in dossier.notes():
            for sentence in prose.sentences(note.text):
                yield from _against_sentence(declaration, axis, note._replace(text=sentence))


def _against_sentence(declaration: Declaration, axis: Axis, note: Testimony) -> Iterator[Finding]:
    names = " ".join((axis.name, *axis.spec.also))
    if not prose.stems(names) & prose.stems(note.text):
        return
    for clamp in _CLAMP.finditer(note.text):
        end = _end(axis, "below" if clamp["way"].lower() in _DOWNWARD else "above")
        past, taken = _value(axis, clamp["past"]), _value(axis, clamp["taken"])
        if end is None or past is None or taken is None:
            continue
        setting = declaration.data.get(end.key)
        is_at_the_end = taken in end.bounds and past in end.bounds | end.next_bounds
        if is_at_the_end and _refuses(axis, end, setting):
            claim = Message(
                "{axis} {end} {label} is refused", axis=axis.name, end=end.key, label=end.label
            )
            yield contradiction(declaration, (end.key,), claim, note)
        elif not is_at_the_end and setting == "clamp":
            claim = Message("the table stops at {label}", label=end.label)
            yield contradiction(declaration, (end.key,), claim, note)


def _refuses(axis: Axis, end: TableEnd, setting: object) -> bool:
    """With no setting, an open label and the best odds take any value, and so do plain dice."""
    if setting is not None:
        return setting == "refuse"
    is_best_odds = axis.spec.type == "ratios" and end.key == "above"
    return not (end.is_open or is_best_odds or axis.spec.dice)


def _value(axis: Axis, text: str) -> Fraction | None:
    if axis.spec.type != "ratios":
        return parse_number(text)
    odds = parse_ratio(text)
    return odds.anchor if odds else None


def _end(axis: Axis, key: str) -> TableEnd | None:
    numbered = [(band, axis.title(at)) for at, band in enumerate(axis.bands()) if _bounds(band)]
    numbered.sort(
        key=lambda pair: sum(_bounds(pair[0])) / len(_bounds(pair[0])), reverse=key == "above"
    )
    if len(numbered) < 2:
        return None
    (band, label), (next_band, _) = numbered[:2]
    is_open = any(span.low is None or span.high is None for span in band)
    return TableEnd(key, label, is_open, _bounds(band), _bounds(next_band))


def _bounds(band: Band) -> set[Fraction]:
    return {bound for span in band for bound in (span.low, span.high) if bound is not None}


def wrong_shift_caps(dossier: Dossier) -> Iterator[Finding]:
    """`max_shift = 3`, by the note "The net shift is at most four columns." """
    for declaration in dossier.having("max_shift"):
        cap = declaration.data["max_shift"]
        for witness in (*dossier.notes(), *dossier.around_the_table()):
            for sentence in prose.sentences(witness.text):
                stated = prose.numbers(sentence)
                is_a_cap = _CAP.search(sentence) and _ALL_SHIFTS.search(sentence)
                if is_a_cap and stated and cap not in stated:
                    claim = Message("shifts stop at {cap}", cap=cap)
                    said = witness._replace(text=sentence)
                    yield contradiction(declaration, ("max_shift",), claim, said)
