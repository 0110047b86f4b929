"""The number of a rule, against the heading in the scan and the notes that cite the same rule."""

import re
from collections import Counter
from collections.abc import Iterator

from playaid.check.evidence import prose
from playaid.check.evidence.dossier import Dossier, Testimony, contradiction
from playaid.check.outline import CHART
from playaid.core.findings import Finding
from playaid.core.message import Message


def wrong_chart_rule(dossier: Dossier) -> Iterator[Finding]:
    """`rule = "9.88"`, where the scan heads the chart "[9.89] FIRE COMBAT RESULTS"."""
    rule, title = dossier.spec.rule, prose.stems(dossier.spec.title)
    if not prose.RULE_NUMBER.fullmatch(rule):
        return
    headings = {}
    for line in dossier.around_the_table():
        numbered = prose.RULE_NUMBER.match(line.text.lstrip("[(#*= \t"))
        named = prose.stems(re.sub(r"\d\w*", "", line.text))
        if numbered and named and named <= title:
            headings[numbered[0]] = line
    if headings and not any(_agree(rule, printed) for printed in headings):
        claim = Message("the rule is {rule}", rule=rule)
        heading = next(iter(headings.values()))
        yield contradiction(dossier.of_kind(CHART)[0], ("rule",), claim, heading)


def _agree(one: str, other: str) -> bool:
    """9.8 is the section that holds 9.89."""
    return one.startswith(other) or other.startswith(one)


def mistyped_rules(dossier: Dossier) -> Iterator[Finding]:
    """Two numbers for one subject, a digit apart, and the game cites one of them nowhere else.

    D = "check for disorder (9.84)"
    next = [{ title = "disorder check", rule = "9.85" }]
    """
    citing = [each for each in _explanations(dossier) if prose.RULE_NUMBER.search(each.text)]
    for declaration in dossier.having("rule"):
        rule = str(declaration.data["rule"])
        subject = prose.stems(str(declaration.data.get("label", declaration.data.get("title", ""))))
        on_it = [each for each in citing if subject and subject <= prose.stems(each.text)]
        cited = {n: each for each in on_it for n in prose.RULE_NUMBER.findall(each.text)}
        if declaration.kind == CHART or any(_agree(rule, number) for number in cited):
            continue
        for number, witness in cited.items():
            if _a_digit_apart(rule, number) and _either_is_alone(dossier, rule, number):
                claim = Message("the rule is {rule}", rule=rule)
                yield contradiction(declaration, ("rule",), claim, witness)
                break


def _explanations(dossier: Dossier) -> Iterator[Testimony]:
    for grid in dossier.neighbours:
        legend, source = grid.spec.legend, Message("{chart}", chart=grid.spec.name)
        meanings = [each.means for table in (legend.codes, legend.marks) for each in table.values()]
        for text in (*meanings, *(note.text for note in grid.spec.notes)):
            yield Testimony(source, text)


def _a_digit_apart(one: str, other: str) -> bool:
    return len(one) == len(other) and sum(a != b for a, b in zip(one, other, strict=True)) == 1


def _either_is_alone(dossier: Dossier, one: str, other: str) -> bool:
    texts = [str(grid.spec.keys.data) for grid in dossier.neighbours]
    times = Counter(prose.RULE_NUMBER.findall(" ".join(texts)))
    return min(times[one], times[other]) == 1
