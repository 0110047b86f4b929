"""Find an input's place on a prepared axis, and shift along it.

A `Scale` is plain data. Lookups and plans use these same functions, and the site's `scale.ts`
mirrors them. `stretches.py` works out the stretches.
"""

from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from playaid.core.bands import Band, parse_band, parse_ratio
from playaid.core.dice import Dice
from playaid.core.errors import PlayaidError
from playaid.core.house_rules import NO_RULES, Rules, credit
from playaid.core.message import Message
from playaid.core.name_index import NameIndex, matching, only_named
from playaid.core.names import MAX_NAMES_LISTED
from playaid.core.numbers import MAX_NUMBER, Number, number, parse_number, rounded
from playaid.core.refusal import Refusal, granted
from playaid.core.words import show, signed


class Landing(NamedTuple):
    """The label that an input comes to."""

    position: int
    # Whatever decided it besides the labels: a clamp, a cap, a house rule.
    remarks: tuple[str, ...] = ()


class Gap(NamedTuple):
    """Numbers that have no label. The refusal is given the number as its `value`."""

    refusal: Refusal
    may_round: bool = False  # The house rule on rounding may carry a fraction out of it.


class NumberLine(NamedTuple):
    """Every number, cut into stretches that each have one answer.

    edges             1          4
    stretches    0    1    2     3    4        below 1, 1 itself, between, 4 itself, above 4
    """

    edges: tuple[Number, ...]  # Whole ones are ints, which compare many times faster.
    stretches: tuple[Landing | Gap, ...]
    no_fractions: Refusal | None = None  # Dice give only whole numbers.


# What the chart says of a shift past an end. It lands on the last label, which is a clamp; or on
# a position of its own, which is an automatic result; or it is refused; or the chart does not say.
End = Landing | Refusal | None


class Scale(NamedTuple):
    """An axis as one battle reads it."""

    name: str
    type: str  # names, numbers, bands or ratios
    titles: tuple[str, ...]
    positions: tuple[int, ...]  # The labels that are places on the axis, and not fields.
    max_shift: int | None
    cap_mark: str  # What to say after that cap, if it is only assumed.
    names: NameIndex
    spellings: Mapping[str, int]  # Each label as it is printed, by `spelling`.
    line: NumberLine
    ends: tuple[End, End]  # Past the first label, and past the last.
    # For reading a range that is typed in other words than its label's: "9 to 13".
    bands: tuple[Band | None, ...] | Refusal
    dice: Dice | None


def spelling(text: str) -> str:
    return "".join(text.casefold().split())


def find(scale: Scale, value: object, rules: Rules = NO_RULES) -> Landing:
    """Place a name, a label or a number. A `Landing` is in its place already."""
    if isinstance(value, Landing):
        return value
    if scale.type == "names":
        return Landing(only_named(scale.names, str(value)))
    if type(value) is int and -MAX_NUMBER < value < MAX_NUMBER:
        return locate(scale.line, value, rules)
    if isinstance(value, str):
        return _find_text(scale, value, rules)
    return locate(scale.line, number(scale.name, value), rules)


def _find_text(scale: Scale, text: str, rules: Rules) -> Landing:
    if scale.dice and text in scale.dice.spellings:
        return locate(scale.line, scale.dice.spellings[text], rules)
    value = parse_number(text)
    if value is not None:
        return locate(scale.line, value, rules)
    position = _labelled(scale, text)
    if position is not None:
        return Landing(position)
    if scale.type == "ratios" and (odds := parse_ratio(text)):
        return locate(scale.line, odds.anchor, rules)
    template = "{axis} takes a number or a label ({labels:or}), not {text:quoted}."
    labels = scale.names.labels[:MAX_NAMES_LISTED]
    raise PlayaidError(Message(template, axis=scale.name, labels=labels, text=text), "unknown-name")


def _labelled(scale: Scale, text: str) -> int | None:
    """The label that a text repeats: as printed, by another name, or as the same range."""
    if spelling(text) in scale.spellings:
        return scale.spellings[spelling(text)]
    band = parse_band(text, scale.dice)
    if band is None and any(letter.isalpha() for letter in text):
        return next(iter(matching(scale.names, text)), None)
    if isinstance(scale.bands, Refusal):
        raise scale.bands.error()
    if band and scale.type != "ratios" and band in scale.bands:
        return scale.bands.index(band)
    return None


def locate(line: NumberLine, value: Number, rules: Rules = NO_RULES) -> Landing:
    is_whole = value.denominator == 1
    if is_whole:
        value = value.numerator
    elif line.no_fractions:
        raise line.no_fractions.error(value=value)

    edges_below = bisect_left(line.edges, value)
    is_on_edge = edges_below < len(line.edges) and line.edges[edges_below] == value
    stretch = line.stretches[2 * edges_below + is_on_edge]
    if isinstance(stretch, Landing):
        return stretch

    if is_whole or not stretch.may_round or "rounding" not in rules:
        raise stretch.refusal.error(value=value)
    whole = rounded(Fraction(value), rules["rounding"])
    landing = locate(line, whole)
    remark = f"{show(value)} counts as {show(whole)} by {credit('rounding', rules)}"
    return Landing(landing.position, (remark, *landing.remarks))


def shift(scale: Scale, start: int, amount: int, rules: Rules) -> Landing:
    """Move right (or down) by `amount`, as printed, within the cap on the net shift."""
    remarks: tuple[str, ...] = ()
    if scale.max_shift is not None and abs(amount) > scale.max_shift:
        capped = scale.max_shift if amount > 0 else -scale.max_shift
        remarks += (f"net shift {signed(amount)} capped at {signed(capped)}{scale.cap_mark}",)
        amount = capped
    before, after = scale.ends
    track = scale.positions
    if isinstance(before, Landing) and before.position not in track:
        track = (before.position, *track)
    if isinstance(after, Landing) and after.position not in track:
        track = (*track, after.position)
    if start not in track:
        cause = Message(
            "There is no shifting from {start:quoted}.", start=scale.names.labels[start]
        )
        raise PlayaidError(cause, "no-shifting")

    target = track.index(start) + amount
    if 0 <= target < len(track) and track[target] in scale.positions:
        return Landing(track[target], remarks)

    past_the_end = before if target <= 0 else after
    if past_the_end is not None:
        landing = granted(past_the_end)
        return Landing(landing.position, remarks + landing.remarks)
    if "off_table" not in rules:
        template = (
            "A shift of {amount:signed} from {start} goes off the table, "
            "and the chart does not say what happens then."
        )
        cause = Message(template, amount=amount, start=_label(scale, start))
        raise PlayaidError(cause, "off-table")
    end = scale.positions[0] if target < 0 else scale.positions[-1]
    remarks += (f"stopped at the end of the table by {credit('off_table', rules)}",)
    return Landing(end, remarks)


def after_shift(scale: Scale, start: Landing, end: Landing) -> Landing:
    """With the remarks of both. A result is no longer automatic once a shift has left it."""
    if start.position not in scale.positions:
        return end
    return Landing(end.position, start.remarks + end.remarks)


def _label(scale: Scale, position: int) -> str:
    labels = scale.names.labels
    return labels[position] if position < len(labels) else scale.titles[position]
