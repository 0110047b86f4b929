"""Make a line of a scan read otherwise, by the smallest correction that does it.

An entry quotes as much of its line as makes it unique, so changing one word can spoil the quotes
of the entries beside it. Those are quoted afresh.

    Die   l    2    l          was = "Die\\tl"   now = "Die\\t1"      <- context, and one change
"""

import re
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from playaid.clean.derive import Derived
from playaid.core.errors import DataError
from playaid.core.place import Place
from playaid.core.words import quoted
from playaid.review.edit.chart import CorrectedChart
from playaid.review.edit.entries import WrittenEntry
from playaid.review.tables import Position, differences, named_position, texts_of
from playaid.sources.scan import occurrences, read_scan

_WORD_OR_SEPARATOR = re.compile(r"[^\s,;|<>]+|.", re.DOTALL)


class Stretch(NamedTuple):
    """Part of a line, and what it becomes."""

    start: int
    was: str
    now: str

    @property
    def end(self) -> int:
        return self.start + len(self.was)

    def made_in(self, line: str) -> str:
        return line[: self.start] + self.now + line[self.end :]


def difference(was: str, now: str, start: int = 0) -> Stretch:
    """Without the whole words that both start with and end with. It is empty only if `was` is."""
    old, new = _WORD_OR_SEPARATOR.findall(was), _WORD_OR_SEPARATOR.findall(now)
    if old == new:
        return Stretch(start, was, now)
    head = min(_count_alike(old, new), max(len(old) - 1, 0))
    tail = _count_alike(old[head + 1 :][::-1], new[head:][::-1])
    before = "".join(old[:head])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    return Stretch(start + len(before), "".join(old), "".join(new))


def _count_alike(one: list[str], other: list[str]) -> int:
    """From their starts, up to the first that differ."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


class CorrectedLine:
    """A line of a scan, and where in it each of a chart's entries applies."""

    def __init__(self, chart: CorrectedChart, place: Place) -> None:
        self._chart = chart
        self._place = place
        lines = read_scan(chart.game, place.file).split("\n")
        if not 1 <= place.line <= len(lines):
            raise DataError(place.file, place.line, "there is no such line", "citation")
        self.scanned = self.text = lines[place.line - 1]
        # Each entry's own change, with its start as it is in the finished line.
        self._stretches: dict[WrittenEntry, Stretch] = {}
        for entry in self._entries():
            self._follow(entry)

    def _entries(self) -> list[WrittenEntry]:
        return [
            entry
            for entry in self._chart.written_entries()
            if entry.values.get("line") == self._place.line
            and self._chart.file_of(entry) == self._place.file
        ]

    def _follow(self, entry: WrittenEntry) -> None:
        was, now = entry.read().was, entry.read().now
        found = [] if was is None else occurrences(was, self.text)
        if was is None or len(found) != 1:
            return
        meant = entry.proposal if now is None else now
        stretch = difference(was, was if meant is None else meant, found[0].start())
        if now is not None:
            self._make(stretch)
        self._stretches[entry] = stretch

    def _make(self, change: Stretch) -> None:
        self.text = change.made_in(self.text)
        growth = len(change.now) - len(change.was)
        for entry, stretch in self._stretches.items():
            if stretch.start >= change.end:
                self._stretches[entry] = stretch._replace(start=stretch.start + growth)

    def proposed_by(self, entry: WrittenEntry) -> str | None:
        """The line as a doubt would have it."""
        stretch = self._stretches.get(entry)
        if stretch is None or entry.proposal is None:
            return None
        return stretch.made_in(self.text)

    def rewrite(self, wanted: str) -> WrittenEntry | None:
        """Gives the new correction, if one is needed. Those that it overrules are taken out."""
        if wanted == self.text:
            return None
        change = difference(self.text, wanted)
        for entry, stretch in list(self._stretches.items()):
            end = stretch.start + len(stretch.now)
            if "now" in entry.values and stretch.start < change.end and change.start <= end - 1:
                self._chart.corrections.remove(entry)
                del self._stretches[entry]
        without = self.requote()
        if without == wanted:
            return None
        change = difference(without, wanted)
        entry = WrittenEntry.of(
            "correction",
            chart=self._chart.name,
            file=self._place.file,
            line=self._place.line,
            was=change.was,
            now=change.now,
            reason=reason_for(change.was, change.now),
        )
        self._stretches[self._chart.corrections.add(entry)] = change
        self.requote()
        return entry

    def requote(self) -> str:
        """Make each entry fit the line as those before it now leave it. Gives the line."""
        line = self.scanned
        for entry in self._entries():
            if entry not in self._stretches:
                continue
            stretch = _nearest(self._stretches[entry], line)
            if stretch is None and "now" in entry.values:
                self._chart.corrections.remove(entry)
            elif stretch is None:
                entry.update(was=None)
                entry.propose(None)
            else:
                _quote(entry, stretch, line)
                if "now" in entry.values:
                    line = stretch.made_in(line)
        self.text = line
        return line


class Proposal(NamedTuple):
    at: Position
    text: str


def proposal_in_line(chart: CorrectedChart, entry: WrittenEntry) -> Proposal | None:
    """The one cell or label that the repair proposed for a line would change, if just one."""
    if not entry.read().line or entry.proposal is None or not chart.spec.has_scan:
        return None
    place = Place(chart.file_of(entry), entry.read().line)
    with suppress(DataError):
        before = texts_of(chart.table().rows)
        line = CorrectedLine(chart, place).proposed_by(entry)
        with chart.trial():
            if line is not None:
                CorrectedLine(chart, place).rewrite(line)
            after = texts_of(chart.table().rows)
        changed = differences(before, after) or []
        if len(changed) == 1:
            return Proposal(changed[0], after[changed[0].row][changed[0].column])
    return None


def doubted_position(chart: CorrectedChart, table: Derived, entry: WrittenEntry) -> Position | None:
    """A doubt that would rename a label is not filed under it, so its repair shows which it is."""
    proposal = proposal_in_line(chart, entry)
    return proposal.at if proposal else named_position(chart.spec, table, entry.read())


def reason_for(was: str, now: str) -> str:
    was, now = (quoted(" ".join(text.split())) for text in (was, now))
    if was == now:
        return "The printed chart has these cells in other columns than the scan has."
    return f"The printed chart has {now} where the scan has {was}."


def _nearest(stretch: Stretch, line: str) -> Stretch | None:
    starts = [found.start() for found in re.finditer(f"(?={re.escape(stretch.was)})", line)]
    if not starts:
        return None
    return stretch._replace(start=min(starts, key=lambda start: abs(start - stretch.start)))


def _quote(entry: WrittenEntry, stretch: Stretch, line: str) -> None:
    """An entry that still points at its stretch is left as it was written."""
    found = occurrences(str(entry.values["was"]), line)
    if len(found) == 1 and found[0].start() <= stretch.start and stretch.end <= found[0].end():
        return
    before = _WORD_OR_SEPARATOR.findall(line[: stretch.start])
    after = _WORD_OR_SEPARATOR.findall(line[stretch.end :])
    left = right = ""
    while (before or after) and not _is_only_at(left + stretch.was + right, line, before):
        if before:
            left = "".join(before[-2:]) + left
            del before[-2:]
        else:
            right += "".join(after[:2])
            del after[:2]
    entry.update(was=left + stretch.was + right)
    if "now" in entry.values:
        entry.update(now=left + stretch.now + right)
    else:
        entry.propose(left + stretch.now + right)


def _is_only_at(text: str, line: str, before: list[str]) -> bool:
    return [found.start() for found in occurrences(text, line)] == [sum(map(len, before))]
