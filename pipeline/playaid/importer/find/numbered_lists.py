"""Gather lines that start with rising numbers into lists, each entry with its wrapped lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from playaid.core.table import SourceLine
from playaid.importer.looks import is_prose
from playaid.importer.runs import ENDS_OF_DICE, adjoins, band_of, in_full
from playaid.sources.readers.lists import ROLLS_LAST, ListEntry, indent, list_entry, list_rows

MAX_WRAPPED_LINES = 12  # Of one entry.
_ENDS_OF_A_SENTENCE = tuple('.!?)"”。')


@dataclass
class NumberedList:
    start: int  # The index of its first line.
    lines: list[SourceLine]
    entries: list[ListEntry]
    wrapped: list[int] = field(default_factory=list)  # Lines that only look like entries.

    @property
    def labels(self) -> list[str]:
        return [entry.rolls for entry in self.entries]

    @cached_property
    def texts(self) -> list[str]:
        """Of each entry, with its wrapped lines."""
        return [row[1].text for row in list_rows(self.lines, self.wrapped)]

    @property
    def has_wrapped_sentence(self) -> bool:
        pairs = pairwise(line.text.strip() for line in self.lines)
        return any(is_prose(above) and text[:1].islower() for above, text in pairs)

    @property
    def sign(self) -> str:
        return self.entries[0].sign


def numbered_lists(lines: Sequence[SourceLine]) -> Iterator[NumberedList]:
    """Those with two entries or more, or with one that is a case of an outline by itself."""
    entries = [list_entry(line.text) for line in lines]
    start = 0
    while start < len(lines):
        found = _list_from(start, lines, entries)
        if found and (len(found.entries) > 1 or _is_a_whole_case(found, lines)):
            yield found
            start += len(found.lines)
        else:
            start += 1


def _is_a_whole_case(found: NumberedList, lines: Sequence[SourceLine]) -> bool:
    """Whether its one entry holds every roll, and is no heading such as `1-6 guns`."""
    (entry,) = found.entries
    band = band_of(entry.rolls)
    below = lines[found.start + 1 : found.start + 2]
    is_heading = any(list_entry(line.text) for line in below) and not entry.sign
    if not band or not entry.text or is_heading:
        return False
    return any(band[0].low == low and band[0].high == high for low, high in ENDS_OF_DICE.values())


def _list_from(
    start: int, lines: Sequence[SourceLine], entries: Sequence[ListEntry | None]
) -> NumberedList | None:
    first = entries[start]
    if first is None:
        return None
    at = [start]
    own = [first]
    while (following := _next_entry(at[-1], own, lines, entries)) is not None:
        at.append(following[0])
        own.append(following[1])
    end = _end_of_last_entry(at, own[-1], lines)
    lookalikes = {index for index in range(start, end) if entries[index]}.difference(at)
    wrapped = [lines[index].place.line for index in sorted(lookalikes)]
    return NumberedList(start, list(lines[start:end]), own, wrapped)


def _next_entry(
    last: int,
    own: Sequence[ListEntry],
    lines: Sequence[SourceLine],
    entries: Sequence[ListEntry | None],
) -> tuple[int, ListEntry] | None:
    """The entry that takes up where the last left off or, failing that, any that is higher.

    1 A storm closes the pass for
    3 turns, unless there are        <- not this, since there is a 2
    2 guides.                        <- nor this, since another 2 is more like an entry
    2 Nothing happens.
    """
    unlike = higher = None
    for index in range(last + 1, min(last + 2 + MAX_WRAPPED_LINES, len(lines))):
        entry = entries[index]
        if entry is None:
            is_after_blank = not lines[index - 1].text.strip()
            if lines[index].text.strip() and (is_after_blank or _is_set_out(index, last, lines)):
                break
        elif not _are_of_one_sort(entry, own[0]):
            continue
        elif entry.sign != own[0].sign and _are_on_two_levels(lines[index], lines[last]):
            break
        elif _follows(entry, own):
            if _is_written_alike(entry, own[0]):
                return index, entry
            unlike = unlike or (index, entry)
        elif entry.sign == own[0].sign and _is_higher(entry, own[-1]):
            higher = higher or (index, entry)
        elif entry.sign or (not own[0].sign and not _is_higher(entry, own[0])):
            break  # The numbers start again.
    return unlike or higher


def _are_of_one_sort(entry: ListEntry, other: ListEntry) -> bool:
    """Whether both have their rolls before the text, or after it, or on a line above it."""
    are_alone = not entry.text, not other.text
    return are_alone[0] == are_alone[1] and (entry.sign == ROLLS_LAST) == (other.sign == ROLLS_LAST)


def _are_on_two_levels(line: SourceLine, other: SourceLine) -> bool:
    """Whether one is a numbered heading, and the other an entry under it.

    1. Light guns
       2-9: No effect
    """
    outer, inner = sorted((line.text, other.text), key=indent)
    entry = list_entry(inner)
    return bool(entry and entry.sign) and indent(inner) - indent(outer) > 1


def _is_set_out(index: int, entry: int, lines: Sequence[SourceLine]) -> bool:
    """Whether a line starts well left of an entry's number, as an outline's next heading does."""
    return indent(lines[index].text) + 1 < indent(lines[entry].text)


def _is_written_alike(entry: ListEntry, first: ListEntry) -> bool:
    return entry.sign == first.sign and not (entry.text[:1].islower() and first.text[:1].isupper())


def _follows(entry: ListEntry, own: Sequence[ListEntry]) -> bool:
    *_, last, label = in_full([own[0].rolls, own[-1].rolls, entry.rolls])
    lower, upper = band_of(last), band_of(label)
    return bool(lower and upper and adjoins(lower, upper))


def _is_higher(entry: ListEntry, other: ListEntry) -> bool:
    band, other_band = band_of(entry.rolls), band_of(other.rolls)
    return bool(band and other_band and band[0].anchor > other_band[0].anchor)


def _end_of_last_entry(at: Sequence[int], last: ListEntry, lines: Sequence[SourceLine]) -> int:
    """No next entry shows where it ends, so it runs on only while its sentence or indent does."""
    margin = indent(lines[at[-1]].text)
    are_sentences = len(at) > 1 and _ends_a_sentence(lines[at[1] - 1], lines[at[1] - 2])
    end = at[-1] + 1
    if not last.text:
        end = min(end + 1, len(lines))  # The text starts under its number.
    while end < min(len(lines), at[-1] + 1 + MAX_WRAPPED_LINES) and lines[end].text.strip():
        if _is_set_out(end, at[-1], lines):
            break
        is_unfinished = not _ends_a_sentence(lines[end - 1])
        starts_small = lines[end].text.lstrip()[0].islower() and " = " not in lines[end].text
        is_set_in = indent(lines[end].text) > margin + 1 and not list_entry(lines[end].text)
        if not is_set_in and not (is_unfinished and (are_sentences or starts_small)):
            break
        end += 1
    return end


def _ends_a_sentence(*lines: SourceLine) -> bool:
    """Of the first of these that is not blank."""
    texts = (line.text.rstrip() for line in lines)
    return next(filter(None, texts), "").endswith(_ENDS_OF_A_SENTENCE)
