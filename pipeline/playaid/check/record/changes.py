"""Pair a chart's statements with those in the record, and keep the pairs that differ."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from playaid.check.record.statements import AFTER, Statement

# The share of its words that an edited member of a list keeps. With fewer, it is another rule.
_MIN_LIKENESS = 0.4
_MAX_PAIRS_WEIGHED = 2_500  # Past this, a list has been rewritten, and no pairing would help.


class RuleChange(NamedTuple):
    was: Statement | None  # None for a new rule.
    now: Statement | None  # None for one that has gone.

    @property
    def statement(self) -> Statement:
        return next(filter(None, (self.now, self.was)))

    @property
    def keys(self) -> list[str]:
        """The terms that differ. 1 and true are equal to Python, so their `repr` is compared."""
        was, now = self.was.terms if self.was else {}, self.now.terms if self.now else {}
        return [key for key in now | was if repr(was.get(key)) != repr(now.get(key))]


def rule_changes(accepted: Sequence[Statement], stated: Sequence[Statement]) -> list[RuleChange]:
    gone, new = _unmatched(accepted, stated), _unmatched(stated, accepted)
    changes: list[RuleChange] = []
    for heading in dict.fromkeys(each.heading for each in (*new, *gone)):
        changes += _paired(
            [each for each in gone if each.heading == heading],
            [each for each in new if each.heading == heading],
        )
    # A rule that is added or renamed changes what the later ones go after, which is no news.
    edited = {_family(change) for change in changes if change.keys != [AFTER]}
    return [each for each in changes if each.keys != [AFTER] or _family(each) not in edited]


def _family(change: RuleChange) -> str:
    """The legend, or the list that a rule is a member of."""
    heading = change.statement.heading
    return "legend" if heading.startswith("legend") else heading


def _unmatched(these: Sequence[Statement], those: Sequence[Statement]) -> list[Statement]:
    spare = [_content(each) for each in those]
    left = []
    for statement in these:
        if _content(statement) in spare:
            spare.remove(_content(statement))
        else:
            left.append(statement)
    return left


def _content(statement: Statement) -> str:
    return f"{statement.heading} {sorted(statement.terms.items())!r}"


def _paired(gone: list[Statement], new: list[Statement]) -> Iterator[RuleChange]:
    """Under one heading, the most alike are taken for one rule before and after an edit."""
    while gone and new and len(gone) * len(new) <= _MAX_PAIRS_WEIGHED:
        was, now = max(product(gone, new), key=lambda pair: _likeness(*pair))
        has_a_name = now.declaration and (now.declaration.name or not now.declaration.trail)
        if not has_a_name and _likeness(was, now) < _MIN_LIKENESS:
            break
        gone.remove(was)
        new.remove(now)
        yield RuleChange(was, now)
    yield from (RuleChange(None, now) for now in new)
    yield from (RuleChange(was, None) for was in gone)


def _likeness(one: Statement, other: Statement) -> float:
    first, second = (" ".join(map(str, each.terms.values())).split() for each in (one, other))
    return SequenceMatcher(None, first, second).ratio()
