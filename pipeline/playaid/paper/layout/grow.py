"""Grow a table from one of its rows, taking in line after line for as long as they fit."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median

from playaid.paper.geometry import Rect, around
from playaid.paper.layout.columns import fit, is_in_line, settled, with_new_columns
from playaid.paper.layout.lattice import ON_ONE_LINE, Lattice, LatticeLine, in_lines
from playaid.paper.layout.runs import HALF_A_LINE
from playaid.paper.page import DOUBLE_RULE, Phrase, Ruling

# All in sizes, and from the middle of one line to the middle of the next.
ANY_STEP = 4.2  # Lines may always be this far apart.
FIRST_STEP = 7  # Before the table's own spacing is known, and between ruled rows.
WRAPPED_STEP = 2.3
HEADING_STEP = 3.6
OVERHANG = 3  # How far a line that is no row may stick out beside the table.

LONGEST_STEP = 1.9  # As a multiple of the table's longest so far.
LEAST_SHARE_IN_LINE = 0.65
MAX_LINES_BETWEEN_ROWS = 8
MAX_SPANNING_LINES = 2
MAX_HEADING_LINES = 5
LEAST_RULES = 3
LEAST_CELLS_IN_COLUMN = 3
LARGER_PRINT = 1.3

UP, DOWN = -1, 1
CLOSING_RULE = 3.5  # In sizes: how far under a row its rule may be.


class GrowingTable:
    def __init__(
        self,
        seed: Sequence[Phrase],
        free: Sequence[Phrase],
        run_of: Mapping[Phrase, Sequence[Phrase]],
        ruling: Ruling,
    ) -> None:
        self._free = free
        self._run_of = run_of
        self._ruling = ruling
        self._columns = [phrase.rect for phrase in seed]
        self._size = median(phrase.size for phrase in seed)
        self._extent = around(self._columns)
        self._start = median(phrase.middle for phrase in seed)
        self._rows: list[list[Phrase]] = []  # The lines that are clearly rows.
        self.taken: list[Phrase] = []

    def grow(self, may_follow_rules: bool) -> Lattice | None:
        # The second time over, the columns are those of the whole table and not of one row.
        for _ in range(2):
            if self._rows:
                self._size = median(phrase.size for row in self._rows for phrase in row)
                if may_follow_rules:
                    self._widen_to_rules()
                self._add_columns_between_rows()
            self._rows, self.taken = [], []
            after = self._advance(DOWN)
            before = self._advance(UP)
            if len(self._rows) < 2:
                return None
        self._add_columns_between_rows()
        self.taken += self._wrapped_end(after) + self._headings(before)
        lines = [
            fit(line, self._columns) for line in in_lines(self.taken) if not self._is_dirt(line)
        ]
        for above, line in pairwise(lines):
            line.is_divided_off = bool(self._dividers(above.middle, line.middle))
            line.is_ruled_off = bool(self._dividers(above.middle, line.middle, only_rules=True))
        rect = around(phrase.rect for phrase in self.taken)
        rules = [rule for rule in self._ruling.down if rule.shared_height(rect) > 0]
        return Lattice(self._columns, lines, rules)

    def _widen_to_rules(self) -> None:
        """A table is as wide as the rules and bands between its rows."""
        middles = [phrase.middle for phrase in self.taken]
        lines = self._dividers(min(middles), max(middles))
        if len(lines) >= max(min(len(self._rows) // 2, LEAST_RULES), 1):
            left, right = median(line.left for line in lines), median(line.right for line in lines)
            ruled = self._extent._replace(left=left, right=right).grown(-self._size, 0)
            self._extent = around([self._extent, ruled])

    def _add_columns_between_rows(self) -> None:
        """A column whose cells are each level with no row, as a label between two lines is."""
        columns = with_new_columns(self._columns, self.taken, self._ruling.down)
        for column in columns:
            own = sum(
                phrase.rect.shared_width(column) > 0
                and phrase.rect.misalignment(column) < self._size / 2
                for phrase in self.taken
            )
            if column not in self._columns and own >= LEAST_CELLS_IN_COLUMN:
                self._columns = sorted([*self._columns, column])

    def _advance(self, direction: int) -> list[list[Phrase]]:
        """Take in rows, and what is between them. Gives the lines beyond the last row."""
        waiting: list[list[Phrase]] = []
        reached = self._start
        for line in self._lines_from_start(direction):
            if self._is_dirt(line):
                continue
            middle = _middle(line)
            if not self._can_step(reached, middle):
                break
            reached = middle
            # A label may be half way between two lines of its row's cells.
            is_half_a_line_on = (
                waiting and abs(_middle(waiting[-1]) - middle) < HALF_A_LINE * self._size
            )
            row = (
                sorted([*waiting[-1], *line], key=lambda each: each.rect)
                if is_half_a_line_on
                else line
            )
            is_after_prose = self._count_spanning(waiting) > 0
            if self._take_as_row(line, is_after_prose) or self._take_as_row(row, is_after_prose):
                self.taken += [phrase for each in (*waiting, line) for phrase in each]
                waiting = []
                continue
            waiting.append(line)
            if self._ends_table(waiting):
                break
        return waiting

    def _is_dirt(self, line: Sequence[Phrase]) -> bool:
        return all(phrase.is_mark for phrase in line) and len(line) < max(len(self._columns) - 1, 2)

    def _lines_from_start(self, direction: int) -> Iterator[list[Phrase]]:
        """The lines over or under the table, each as wide as the table is by then."""
        start = self._start - ON_ONE_LINE * self._size
        ahead = [phrase for phrase in self._free if (phrase.middle - start) * direction > 0]
        ahead.sort(key=lambda phrase: phrase.middle * direction)
        while True:
            extent = self._extent.grown(self._size / 2, 0)
            within = [phrase for phrase in ahead if phrase.rect.shared_width(extent) > 0]
            if not within:
                return
            near = [each for each in within if abs(each.middle - within[0].middle) < 2 * self._size]
            line = in_lines(near)[0 if direction == DOWN else -1]
            middle = _middle(line)
            bonded = {other for phrase in line for other in self._run_of.get(phrase, ())}
            line += [
                phrase
                for phrase in ahead
                if phrase in bonded
                and phrase not in within
                and abs(phrase.middle - middle) < self._size
            ]
            ahead = [
                phrase
                for phrase in ahead
                if phrase not in line and (phrase.middle - middle) * direction > 0
            ]
            yield sorted(line, key=lambda phrase: phrase.rect.left)

    def _can_step(self, start: float, end: float) -> bool:
        top, bottom = sorted((start, end))
        rules = self._dividers(top, bottom, only_rules=True)
        if (
            rules
            and max(rule.y for rule in rules) - min(rule.y for rule in rules)
            > DOUBLE_RULE * self._size
        ):
            return False  # One box ends, and another starts.
        step = bottom - top
        if len(self._rows) < 3 or self._dividers(top, bottom):
            return step < FIRST_STEP * self._size
        middles = [_middle(line) for line in in_lines(self.taken)]
        longest = max(below - above for above, below in pairwise([*middles, middles[-1]]))
        return step < max(ANY_STEP * self._size, LONGEST_STEP * longest)

    def _dividers(self, top: float, bottom: float, only_rules: bool = False) -> list[Rect]:
        """Those between two heights that go under most of the table, whole or in pieces."""
        lines = self._ruling.across if only_rules else self._ruling.dividers()
        extent = self._extent
        between = [
            line for line in lines if top < line.y < bottom and line.shared_width(extent) > 0
        ]
        return [
            line
            for line in between
            if extent.width / 2
            < sum(
                each.shared_width(extent)
                for each in between
                if abs(each.y - line.y) < self._size / 2
            )
        ]

    def _take_as_row(self, phrases: list[Phrase], is_after_prose: bool) -> bool:
        """A row has two cells or more, and most of what it has is in line with a column."""
        line = fit(phrases, self._columns)
        in_line = sum(is_in_line(entry, self._columns) for entry in line.entries)
        spanned = sum(entry.last - entry.first + 1 for entry in line.entries if entry.spans)
        columns = with_new_columns(self._columns, phrases, self._ruling.down)
        new = len(columns) - len(self._columns)
        if in_line < 2 or in_line < LEAST_SHARE_IN_LINE * len(line.entries):
            return False
        if spanned > in_line or (new > in_line and len(self._rows) > 2):
            return False
        if any(self._overhangs(entry.phrase) for entry in line.entries if entry.spans):
            return False
        if is_after_prose and in_line < LEAST_SHARE_IN_LINE * len(self._columns):
            return False
        self._rows.append(phrases)
        if new or len(self._rows) < 8 or len(self._rows) % 4 == 0:
            self._columns = settled(columns, [fit(row, columns) for row in self._rows])
        self._extent = around([self._extent, *(phrase.rect for phrase in phrases)])
        return True

    def _overhangs(self, phrase: Phrase) -> bool:
        room = self._extent.grown(OVERHANG * self._size, 0)
        return phrase.rect.left < room.left or phrase.rect.right > room.right

    def _count_spanning(self, lines: list[list[Phrase]]) -> int:
        return sum(any(entry.spans for entry in fit(line, self._columns).entries) for line in lines)

    def _ends_table(self, waiting: list[list[Phrase]]) -> bool:
        """Whether the lines since the last row are too much to be part of a table."""
        if len(waiting) > MAX_LINES_BETWEEN_ROWS:
            return True
        if self._count_spanning(waiting) > MAX_SPANNING_LINES:
            return True
        last = fit(waiting[-1], self._columns)
        if any(entry.spans and self._overhangs(entry.phrase) for entry in last.entries):
            return True
        is_wrapped_cell = last.at(0) is None and is_in_line(last.entries[0], self._columns)
        return last.size > LARGER_PRINT * self._size and not is_wrapped_cell

    def _wrapped_end(self, lines: list[list[Phrase]]) -> list[Phrase]:
        """Of the lines under the last row, those that are still the table's.

        6   Storm. No unit
            may move.           <- this line
        * Only in winter.
        """
        kept: list[Phrase] = []
        reached = max(phrase.middle for phrase in self.taken)
        for phrases in lines:
            line = fit(phrases, self._columns)
            is_in_columns = all(is_in_line(entry, self._columns) for entry in line.entries)
            is_divided = bool(self._dividers(reached, line.middle))
            is_close = line.middle - reached < WRAPPED_STEP * self._size and not is_divided
            is_ruled_in = self._is_ruled_in(line)
            is_wrapped = is_close and is_in_columns and (line.at(0) is None or is_ruled_in)
            is_merged_row = len(line.entries) > 1 and is_in_line(line.entries[0], self._columns)
            if not is_wrapped and not (is_ruled_in and is_divided and is_merged_row):
                break
            kept += phrases
            reached = line.middle
        return kept

    def _is_ruled_in(self, line: LatticeLine) -> bool:
        """Whether a rule closes the table just under a line, as one closes each row above it."""
        top = min(phrase.middle for phrase in self.taken)
        has_ruled_rows = len(self._dividers(top, line.middle)) > len(self._rows) / 3
        return has_ruled_rows and bool(
            self._dividers(line.middle, line.middle + CLOSING_RULE * self._size)
        )

    def _headings(self, lines: list[list[Phrase]]) -> list[Phrase]:
        """Of the lines over the first row, those that may head its columns."""
        kept: list[Phrase] = []
        reached = min(phrase.middle for phrase in self.taken)
        for phrases in lines[:MAX_HEADING_LINES]:
            is_far = reached - _middle(phrases) > HEADING_STEP * self._size
            if is_far or any(map(self._overhangs, phrases)):
                break
            kept += phrases
            reached = _middle(phrases)
        return kept


def _middle(line: Sequence[Phrase]) -> float:
    return median(phrase.middle for phrase in line)
