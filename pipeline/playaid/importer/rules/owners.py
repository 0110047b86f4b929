"""Decide which chart each list of rules is for. As a rule it is the one that it is printed with."""

import re
from collections.abc import Sequence

from playaid.importer.draft import Draft
from playaid.importer.rules.lists import RuleList, rule_lists
from playaid.importer.rules.words import word_set

# Words that any chart's title, or any list's heading, may have.
_COMMON = word_set("""
    and chart column dice die drm drms effect effects for modifier modifiers result results roll
    rolls shift shifts table the terrain
""")


def lists_by_owner(drafts: Sequence[Draft]) -> dict[Draft, list[RuleList]]:
    owned: dict[Draft, list[RuleList]] = {draft: [] for draft in drafts}
    for draft in drafts:
        rolled = [each for each in drafts if each.scan is draft.scan and each.is_rolled_on]
        for rule_list in draft.printed.lists:
            owned[_named(rule_list, rolled, draft) or _nearest(draft, rolled)].append(rule_list)
        if draft not in rolled:
            continue
        for rule_list in rule_lists(draft.table.elsewhere):
            if len(rolled) == 1 or _named(rule_list, rolled, None) is draft:
                owned[draft].append(rule_list)
                draft.cited += rule_list.passages
    return owned


def _named(
    rule_list: RuleList, rolled: Sequence[Draft], printed_with: Draft | None
) -> Draft | None:
    """The chart that the heading names, as "Rally modifiers" names the Rally Table."""
    words = _words(" ".join((rule_list.heading.text, *(each.text for each in rule_list.headed_by))))
    named = [draft for draft in rolled if words & _words(draft.title)]
    if printed_with in named:
        return printed_with
    return named[0] if len(named) == 1 else None


def _nearest(printed_with: Draft, rolled: Sequence[Draft]) -> Draft:
    """Under a chart that has no dice, a list is for the only chart that has."""
    return rolled[0] if len(rolled) == 1 else printed_with


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d]{3,}", text.lower())) - _COMMON
