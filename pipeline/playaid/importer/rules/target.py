"""What an effect does to one table, where that is certain."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from playaid.core.bands import parse_band, parse_ratio
from playaid.importer.rules.effects import ATTACKER, DEFENDER, SHIFT_KINDS, Effect, side_of
from playaid.importer.rules.headings import Heading
from playaid.importer.rules.words import KINDS_OF_UNIT

_STRENGTHS = re.compile(r"(?i)strength|fire|factor|points|\bsps?\b|\bfp\b|guns")
_OTHER_GAPS = re.compile(
    r"(?i)morale|quality|rating|level|initiative|skill|height|defender.*attacker"
)
_SHELTERED = re.compile(r"(?i)\b(?:in|on|behind|across|inside|uphill|into|cross\w*|through|up)\b")
_EXPOSED = re.compile(r"(?i)flank|rear|surround|encircl|disrupt|disorder|rout|supply|surpris|open")


class Change(NamedTuple):
    """An entry of `[[procedure.modifiers]]`, `shifts` or `strengths`, without its words."""

    list: Literal["modifiers", "shifts", "strengths"]
    amount: Fraction
    of: str = ""
    how: str = ""


class Target(NamedTuple):
    """A table that is rolled on, as its rules see it."""

    takes_modifiers: bool  # Nothing can be added to a d66.
    name: str  # Of the axis that is not rolled for; as are the next four.
    title: str
    type: str
    rise: int  # 1 if its values rise to the right, -1 if they fall, and 0 if they are no numbers.
    runs_across: bool

    @property
    def is_odds(self) -> bool:
        return self.type == "ratios"

    @property
    def is_contest(self) -> bool:
        """Whether greater values are the better for the attacker."""
        return self.is_odds or self.name in ("differential", "difference")

    @property
    def has_two_strengths(self) -> bool:
        """Odds, or the attacker's strength less the defender's."""
        return self.is_odds or (
            self.is_contest and self.rise > 0 and not _OTHER_GAPS.search(self.title)
        )

    @property
    def is_one_strength(self) -> bool:
        """Whether it is read by the strength of one side alone, as a fire table is."""
        is_named = _STRENGTHS.search(f"{self.name} {self.title}")
        return bool(self.rise and is_named) and not self.is_contest


def rise_of(labels: Sequence[str], axis_type: str) -> int:
    if axis_type == "ratios":
        values = [odds.anchor for odds in map(parse_ratio, labels) if odds]
    else:
        values = [band[0].anchor for band in map(parse_band, labels) if band]
    if axis_type == "names" or len(values) < 2:
        return 0
    return 1 if values[-1] > values[0] else -1


def change_of(effect: Effect, condition: str, heading: Heading, target: Target) -> Change | None:
    """None wherever the words could mean two things, or nothing that this table can do."""
    if effect.kind == "other" or heading.subject == "other":
        return None
    if effect.kind in SHIFT_KINDS or (effect.kind == "signed" and heading.subject == "shift"):
        if effect.needs_heading and not heading.text:
            return None
        return _shift(effect, heading, target)
    if effect.kind in ("times", "strength") or (
        effect.kind == "signed" and heading.subject == "strength"
    ):
        return _strength(effect, condition, heading, target)
    if not target.takes_modifiers or (heading.sign < 0 and effect.amount > 0):
        return None
    if heading.is_in_favour and heading.side == DEFENDER and effect.amount > 0:
        return None  # The defender's bonus may be to his strength, or against the roll.
    if effect.side == DEFENDER and target.is_contest:
        return None  # The attacker rolls on such a table, so this is some other roll.
    return Change("modifiers", effect.amount)


def _shift(effect: Effect, heading: Heading, target: Target) -> Change | None:
    if not target.rise or not target.runs_across:
        return None
    if effect.kind == "shift":
        return Change("shifts", effect.amount)
    if effect.kind == "raise" or (effect.kind == "favour" and target.is_contest):
        return Change("shifts", effect.amount * target.rise)
    if effect.kind == "favour":
        return None
    if (
        heading.is_in_favour
        and heading.sign
        and target.is_contest
        and effect.amount * heading.sign > 0
    ):
        return Change("shifts", effect.amount * target.rise)
    # A plus is to the right, and to the greater value. Where those differ, it could be either.
    is_for_defender = heading.side == DEFENDER and effect.amount > 0
    if target.rise < 0 or is_for_defender or heading.sign * effect.amount < 0:
        return None
    return Change("shifts", effect.amount)


def _strength(effect: Effect, condition: str, heading: Heading, target: Target) -> Change | None:
    how = "times" if effect.kind == "times" else "add"
    if target.has_two_strengths:
        side = effect.side or heading.side or _likely_side(effect, condition)
        return Change("strengths", effect.amount, side, how) if side else None
    names_the_columns = (
        heading.measure and heading.measure in f"{target.name} {target.title}".lower()
    )
    if effect.side == DEFENDER or not target.rise or target.is_contest:
        return None
    is_untitled = not target.title and target.name in ("column", "row")
    is_of_strength = effect.names_strength or heading.measure == "strength"
    is_a_strength = target.is_one_strength or (is_untitled and is_of_strength)
    if not names_the_columns and (not is_a_strength or heading.measure == "rating"):
        return None
    if (
        heading.text
        or effect.side
        or effect.names_strength
        or re.search(r"(?i)\bfir(?:e|er|ing)\b", condition)
    ):
        return Change("strengths", effect.amount, target.name, how)
    return None


def _likely_side(effect: Effect, condition: str) -> str:
    """Whose strength is meant by a multiplier that does not say.

    x2    Defender in a town           the defender's
    x1/2  Defender in a town           it may well be the attacker's
    x2    Defender outflanked          and so may this
    """
    side = side_of(condition)
    if KINDS_OF_UNIT.search(condition):
        return ""  # It is of some of that side's units.
    is_gain = effect.amount > (1 if effect.kind == "times" else 0)
    if side == DEFENDER and is_gain:
        return "" if _EXPOSED.search(condition) else side
    if side == ATTACKER and not is_gain:
        return side
    return "" if _SHELTERED.search(condition) else side
