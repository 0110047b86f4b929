"""Make a chart's modifiers, shifts and multipliers of the lists and the notes around it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from playaid.core.names import slug
from playaid.importer.rules.clauses import Clause, clauses_in
from playaid.importer.rules.effects import plain_signs, side_of
from playaid.importer.rules.headings import NO_HEADING, Heading
from playaid.importer.rules.proposed import Adjustment
from playaid.importer.rules.target import Target, change_of

_OPENS_CONDITION = re.compile(
    r"(?i)(?:[+-]\d+:?|(?:(?:the )?attacker )?(?:add|subtract)s? \w+) "
    r"(?:if|when|for|per|vs|against)\b"
)
_MODIFY_THE_ROLL = re.compile(r"(?i)modify the (?:die )?roll")
# With no heading, a sentence with one of these is about something else than the roll to come.
_IS_ABOUT_MORE = re.compile(
    r"(?i)\b(?:results?|example|may not|e\.g|re-?roll|roll again|next|subsequent|later|second roll|"
    r"(?:above|below|over|under|than) \d+[:-]\d+)\b"
)


class Read(NamedTuple):
    adjustments: list[Adjustment]
    is_whole: bool  # The line says nothing else, so it need not be a note as well.


def read_entry(text: str, lines: tuple[int, ...], heading: Heading, target: Target) -> Read:
    clauses = clauses_in(text, heading)
    found = [_adjustment(clause, lines, heading, target) for clause in clauses.read]
    # Half of a rule, such as the shift without the doubling, would give wrong answers.
    spoilt = {
        clause.condition for clause, each in zip(clauses.read, found, strict=True) if not each
    }
    kept = [
        each
        for clause, each in zip(clauses.read, found, strict=True)
        if each and clause.condition not in spoilt
    ]
    return Read(kept, clauses.is_whole and not spoilt)


def read_note(text: str, lines: tuple[int, ...], target: Target, expects_modifiers: bool) -> Read:
    """With no heading, a bare `+1` is of the roll only where it opens the line, as a rule does."""
    clauses = clauses_in(text, NO_HEADING).read
    is_bare = any(clause.effect.kind == "signed" for clause in clauses)
    names_the_roll = _MODIFY_THE_ROLL.match(text) or any(
        clause.effect.kind == "roll" for clause in clauses
    )
    opens_line = bool(clauses) and clauses[0].effect.start == 0
    is_a_list = (opens_line and expects_modifiers) or (
        len(clauses) > 1 and _are_bare_entries(clauses)
    )
    is_a_rule = is_a_list or _OPENS_CONDITION.match(plain_signs(text))
    if _IS_ABOUT_MORE.search(text) or (is_bare and not is_a_rule and not names_the_roll):
        return Read([], False)
    return read_entry(text, lines, NO_HEADING, target)


def _are_bare_entries(clauses: Sequence[Clause]) -> bool:
    """As in `Cover -1, point blank +1`, where each amount is at one end of its words."""
    return all(
        clause.effect.start == 0 or not clause.text[clause.effect.end :].strip(" .)")
        for clause in clauses
    )


def _adjustment(
    clause: Clause, lines: tuple[int, ...], heading: Heading, target: Target
) -> Adjustment | None:
    change = change_of(clause.effect, clause.condition, heading, target)
    if change is None or not re.search(r"[^\W\d]{2}", clause.condition):
        return None
    if clause.is_counted and change.how == "times":
        return None
    label = clause.condition[0].upper() + clause.condition[1:]
    whose = heading.side or (clause.effect.side if change.list == "modifiers" else "")
    if whose and not side_of(label):
        label = f"{label} ({whose})"
    group = slug(heading.text.partition("(")[0]) if heading.is_exclusive else ""
    if clause.is_counted and group:
        return None
    printed = " ".join(clause.text.split()).rstrip(".;,")
    return Adjustment(
        change, label, printed, lines, heading.side, group, clause.is_counted, clause.most
    )


def without_repeats(adjustments: Sequence[Adjustment]) -> list[Adjustment]:
    """A rule that is printed twice counts once."""
    firsts: dict[object, Adjustment] = {}
    for each in adjustments:
        firsts.setdefault((each.change, each.side, each.label.casefold()), each)
    return list(firsts.values())
