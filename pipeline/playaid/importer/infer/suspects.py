"""Tell a result that the printed legend only leaves out from one that OCR has misread.

1    AE   DR   DE
2    DR   DE   DE
3    DE   DF   DE      DF is rare, is not in the legend, and is one stroke from DE
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from playaid.check.damage import guess_damage
from playaid.core.message import Message
from playaid.importer.doubts import Doubt, Position
from playaid.importer.draft import Draft
from playaid.importer.infer.codes import (
    NUMBER_CODES,
    PLAIN_RESULTS,
    PrintedCodes,
    is_damaged,
    is_joined,
    is_number,
    takes_number,
)
from playaid.importer.repairs import doubt_at
from playaid.sources.lookalikes import (
    Likeness,
    alike,
    as_latin,
    likely_reading,
    without_specks,
)

RARE = 2  # A result that is there no more often than this may be a slip of the OCR.

# How many times as common as a result its likely reading has to be.
_COMMONER_IF_UNDER_SUSPICION = 2
_COMMONER_OTHERWISE = 3
_COMMONER_THAN_REPEATED_SLIP = 4  # For a result that is not rare.

_FEW_COMPOUND_RESULTS = 3  # With more, the chart combines its codes freely.

_SPEAKS_OF_A_NUMBER = re.compile(r"number|#|\bmany\b")


class Suspects:
    """Judges each result of a chart against the others, and against the printed legend."""

    def __init__(self, counts: Counter[str], codes: PrintedCodes, notes: Sequence[str]) -> None:
        self._counts = counts
        self._codes = codes
        self._words_in_notes = set(" ".join(notes).split())
        self._numbers = sum(count for result, count in counts.items() if is_number(result))

        # A legend that explains half the cells is meant to explain them all. One line is a remark.
        lettered = [result for result in counts.elements() if re.search(r"[^\W\d]", result)]
        explained = sum(map(codes.explains, lettered))
        has_legend = len(codes.literal) + len(codes.before_number) + len(codes.around_number) > 1
        self._has_full_legend = has_legend and bool(lettered) and explained >= len(lettered) / 2

        compound = sum(len(self._codes_of(result)) > 1 for result in counts)
        self._combines_freely = compound > _FEW_COMPOUND_RESULTS
        self._code_counts: Counter[str] = Counter()
        self._pair_counts: Counter[tuple[str, str]] = Counter()
        for result in counts.elements():
            self._code_counts.update(self._codes_of(result))
            self._pair_counts.update(_pairs(self._codes_of(result)))

        # Each suspect, and what it is likely to be.
        self._readings: dict[str, str | None] = {}
        for result in counts:
            self._judge(result)

    def __contains__(self, result: str) -> bool:
        return result in self._readings

    def doubt(self, draft: Draft, position: Position, result: str) -> Doubt:
        """The doubt on a cell that has a suspect, which may be one half of it."""
        likely = self._readings[result]
        damage = guess_damage(result, lambda text: "/" in text)
        if damage:
            likely = next(iter(damage.originals), None)
            reason = Message("{cause:sentence}", cause=damage.cause)
        else:
            reason = self._why_suspect(result, likely)
        now = likely and _with_result_replaced(draft.text(position), result, likely)
        return doubt_at(draft, position, "suspect-code", reason, now)

    def _why_suspect(self, result: str, likely: str | None) -> Message:
        if not likely:
            template = "{text:quoted} is a suspect: it is rare, and the legend does not have it."
            return Message(template, text=result)
        template = "{text:quoted} is a suspect: it looks like {likely:quoted}, which is "
        count = self._counts[likely]
        if count > 1:
            return Message(
                template + "there {count} times.", text=result, likely=likely, count=count
            )
        return Message(template + "a result.", text=result, likely=likely)

    def _codes_of(self, result: str) -> list[str]:
        return self._codes.cut(result) or [result]

    def _judge(self, result: str) -> None:
        is_novel = self._is_novel(result)
        is_unlisted = (
            is_novel
            and self._has_full_legend
            and result not in PLAIN_RESULTS
            and not self._is_expected_number(result)
        )
        likely = None
        if is_novel or not self._codes.reads(result):
            likely = self._likely_reading(result, is_unlisted)
        if likely and self._is_too_common_to_be_slip(result, likely):
            likely = None
        if likely or is_unlisted or is_damaged(result):
            self._readings[result] = likely

    def _is_novel(self, result: str) -> bool:
        """Whether it has a rare code that the scan does not define, or a rare pair of codes."""
        codes = self._codes_of(result)
        if is_joined(codes) and all(map(self._codes.meaning, codes)):
            return False
        rare_codes = [
            code
            for code in codes
            if not self._codes.defines(code) and self._code_counts[code] <= RARE
        ]
        if self._combines_freely or result in self._words_in_notes:
            return not all(map(self._codes.meaning, rare_codes))
        return bool(rare_codes) or any(self._pair_counts[pair] <= RARE for pair in _pairs(codes))

    def _is_expected_number(self, result: str) -> bool:
        """Whether it is a number among numbers, or a code whose meaning calls for its number."""
        codes = self._codes.cut(result) or []
        if len(codes) != 1 or not takes_number(codes[0]):
            return False
        if codes[0] in NUMBER_CODES:
            return self._numbers > min(RARE, self._counts.total() / 2)
        return bool(_SPEAKS_OF_A_NUMBER.search(self._codes.meaning(codes[0])))

    def _is_too_common_to_be_slip(self, result: str, likely: str) -> bool:
        count = self._counts[result]
        if count <= RARE or (self._has_full_legend and likely in self._codes.literal):
            return False
        return self._counts[likely] < count * _COMMONER_THAN_REPEATED_SLIP

    def _likely_reading(self, result: str, is_unlisted: bool) -> str | None:
        if is_number(result) and self._is_expected_number(result):
            return None
        latin = as_latin(result)
        if latin != result and (latin in self._counts or latin in self._codes.literal):
            return latin

        cleaned = self._without_speck(result)
        if cleaned:
            return cleaned

        def is_legal(reading: str) -> bool:
            if is_number(reading) and self._is_stray_among_numbers(result):
                return True
            return is_unlisted and reading in self._counts and self._codes.reads(reading)

        known = self._better_known_than(result, is_unlisted)
        lookalike = likely_reading(result, is_legal, known)
        if lookalike:
            return lookalike
        return self._one_letter_away(result, known, is_unlisted)

    def _without_speck(self, result: str) -> str | None:
        """`-2` for `=2`, or `DR` for `DR'`: another result, or a number among numbers."""
        if result in PLAIN_RESULTS or self._codes.defines(result):
            return None
        for reading in without_specks(result, self._counts):
            is_one_of_numbers = is_number(reading) and self._is_stray_among_numbers(result)
            is_known = all(half in self._counts for half in reading.split("/"))
            if is_one_of_numbers or is_known or reading in (*self._counts, *self._codes.literal):
                return reading
        return None

    def _is_stray_among_numbers(self, result: str) -> bool:
        are_mostly_numbers = self._numbers > self._counts.total() / 2
        return are_mostly_numbers and self._counts[result] <= RARE and result not in PLAIN_RESULTS

    def _better_known_than(self, result: str, is_unlisted: bool) -> list[str]:
        """The results that are well commoner, the commonest first, and then the legend's codes."""
        times = _COMMONER_OTHERWISE
        if is_unlisted or re.search(r"\d", result):
            times = _COMMONER_IF_UNDER_SUSPICION
        enough = self._counts[result] * times
        common = [other for other, count in self._counts.most_common() if count >= enough]
        return [
            other for other in dict.fromkeys((*common, *self._codes.literal)) if other != result
        ]

    def _one_letter_away(self, result: str, known: Sequence[str], is_unlisted: bool) -> str | None:
        """`DE` for `DF`, which is a stroke away. Or, for want of that, the only near code."""
        other_letters = set("".join(other for other in self._counts if other != result))
        near = []
        for other in known:
            change = _only_change(result, other)
            if change is None:
                continue
            odd, usual = change
            is_odd_in_chart = len(result) > 1 and odd not in other_letters
            if usual in alike(odd, Likeness.STROKE) and (is_unlisted or is_odd_in_chart):
                return other
            near.append(other)
        if is_unlisted and len(result) > 1 and len(near) == 1:
            return near[0]
        return None


def _pairs(codes: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each code and the next. `2D` is no rare pair where `1D` is common."""
    return pairwise("{value}" if code.isdecimal() else code for code in codes)


def _only_change(text: str, other: str) -> tuple[str, str] | None:
    """The letter of each, where they differ in just one."""
    if len(text) != len(other):
        return None
    changes = [(ours, theirs) for ours, theirs in zip(text, other, strict=True) if ours != theirs]
    if len(changes) != 1:
        return None
    return changes[0]


def _with_result_replaced(cell: str, result: str, likely: str) -> str:
    """Keeps the cell's marks, and the other half of a pair."""
    whole_result = rf"(?<![^/\s]){re.escape(result)}(?!\w)"
    return re.sub(whole_result, lambda _: likely, cell, count=1)
