"""Gather the lists of rules among the lines of a scan: a heading, and the entries under it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from playaid.importer.find.pieces import Passage
from playaid.importer.rules.effects import effects_in
from playaid.importer.rules.headings import NO_HEADING, Heading, heading_of
from playaid.importer.rules.run_in import run_in_list

MAX_ENTRY_LENGTH = 600  # Characters. A longer paragraph is the rulebook's prose.
MAX_ENTRIES = 100  # Of one list.

# A dash before a number is a bullet only where that is a shift: `- 2 left`, but not `- 2 Mud`.
_BULLET = re.compile(
    r"(?i)^\s*(?:[•·▪◦*] +|[-–] +(?!\d{1,2}\b(?! (?:col|left|right|shift)))|\(?"
    r"(?:\d{1,2}|[a-z])[.)] +)"
)
_EMPHASIS = re.compile(r"\*\*|__|</?[a-z]{1,6}>|`")
_STRAY_SIDE = re.compile(r" ((?:Attacker|Defender):)$")
_LEGEND_ENTRY = re.compile(r"(?P<code>\S{1,8}?)(?: ?[=:]| [-–—]) ")
_HAS_AN_AMOUNT = re.compile(r"(?:^|: )[+\-−–] ?\w|^\d{1,2}\s+\D|\D\s\(?\d{1,2}\)?$")


class Entry(NamedTuple):
    text: str  # Without a bullet or emphasis.
    passage: Passage

    @property
    def lines(self) -> tuple[int, ...]:
        return self.passage.lines


@dataclass(eq=False)
class RuleList:
    heading: Heading
    headed_by: list[Passage]  # Empty where the heading shares a line with an entry.
    entries: list[Entry] = field(default_factory=list)

    @property
    def passages(self) -> list[Passage]:
        return [*self.headed_by, *(entry.passage for entry in self.entries)]


def plain_entry(text: str) -> str:
    return _BULLET.sub("", _EMPHASIS.sub("", text)).strip()


def listed_passages(passages: Sequence[Passage]) -> set[Passage]:
    """Those that are in a list of rules, and so are no title."""
    return {passage for each in rule_lists(passages) for passage in each.passages}


def rule_lists(
    passages: Sequence[Passage], is_code: Callable[[str], bool] = lambda _: False
) -> list[RuleList]:
    """`is_code` knows the chart's results, of which `1R` or `-1` may be one."""
    gathering = _Gathering(is_code)
    for passage, following in zip(passages, [*passages[1:], None], strict=False):
        gathering.take(passage, following)
    return gathering.finished()


class _Gathering:
    def __init__(self, is_code: Callable[[str], bool]) -> None:
        self._is_code = is_code
        self._lists: list[RuleList] = []
        self._open: RuleList | None = None

    def finished(self) -> list[RuleList]:
        return [each for each in self._lists if each.entries]

    def take(self, passage: Passage, following: Passage | None) -> None:
        text = plain_entry(passage.text)
        above = self._open.heading if self._open else NO_HEADING
        if len(text) > MAX_ENTRY_LENGTH or (self._open and len(self._open.entries) >= MAX_ENTRIES):
            self._open = None
        elif heading := heading_of(text, above):
            self._start(heading, [passage])
        elif run_in := run_in_list(text, above):
            self._start(run_in.heading, [])
            for entry in run_in.entries:
                self._add(entry, passage)
        elif self._open and self._belongs(text, passage, following):
            self._add(text, passage)
        else:
            self._open = None

    def _start(self, heading: Heading, headed_by: list[Passage]) -> None:
        """A heading right under another is a part of it, and has what that one says."""
        if self._open and not self._open.entries:
            headed_by = [*self._open.headed_by, *headed_by]
            if heading.subject == "any":
                heading = heading._replace(subject=self._open.heading.subject)
        self._open = RuleList(heading, headed_by)
        self._lists.append(self._open)

    def _add(self, text: str, passage: Passage) -> None:
        """OCR may leave the heading of the next list at the end of a line."""
        assert self._open is not None
        stray = _STRAY_SIDE.search(text)
        self._open.entries.append(Entry(_STRAY_SIDE.sub("", text), passage))
        if stray and (heading := heading_of(stray[1], self._open.heading)):
            self._start(heading, [])

    def _is_next_line(self, passage: Passage) -> bool:
        assert self._open is not None
        return (
            passage.lines[0] - self._open.passages[-1].lines[-1] <= 1
            if self._open.passages
            else False
        )

    def _belongs(self, text: str, passage: Passage, following: Passage | None) -> bool:
        assert self._open is not None
        is_close = self._is_next_line(passage) or not self._open.entries
        leads_on = _STRAY_SIDE.sub("", text).endswith(":")
        if passage.is_heading or leads_on or self._defines_a_result(text, is_close):
            return False
        if is_close and self._open.heading.effect:
            return True
        if effects := effects_in(text):
            # After a gap, a sentence with an amount in the middle is no longer of the list.
            return is_close or effects[0].start == 0 or not text[effects[-1].end :].strip(".)")
        if _HAS_AN_AMOUNT.search(text):
            return is_close or passage.column is not None
        # A line that cannot be read, among others that can.
        if following is None or following.lines[0] - passage.lines[-1] > 1:
            return False
        return is_close and bool(effects_in(following.text))

    def _defines_a_result(self, text: str, is_close: bool) -> bool:
        """`1R = Engineers` is a shift right under its heading, though a cell may have `1R`."""
        entry = _LEGEND_ENTRY.match(text)
        if not entry or not self._is_code(entry["code"]):
            return False
        return not (is_close and effects_in(entry["code"]))
