"""Exact odds, by resolving every roll that the dice can give."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.hit import Hit
from playaid.core.legend import Reading
from playaid.core.procedure.answers import Chain, FollowUp, Odds, Resolution
from playaid.core.procedure.declared import Procedure
from playaid.core.procedure.roll import outcome
from playaid.core.procedure.situation import Situation

Procedures = Callable[[str], Procedure | None]


def odds(situation: Situation, procedures: Procedures) -> Odds:
    if "roll" in situation.given:
        raise PlayaidError("Odds are over every roll, so leave out roll=.")
    outcomes = _outcomes(situation)
    remarks = [
        remark
        for _, each in outcomes
        for remark in each.result.remarks
        if remark in situation.remarks
    ]
    for standing in ("inferred", "unknown"):
        if any(each.result.standing == standing for _, each in outcomes):
            remarks.append(f"some of these cells are {standing}")
    missing = [follow for _, each in outcomes for follow in each.next if follow.missing]
    remarks += [
        f"whatever rule {follow.rule} adds is not counted: it is not in the scans"
        for follow in missing
    ]
    return Odds(
        _chances(outcomes),
        situation.column,
        expected((chance, each.result) for chance, each in outcomes),
        _chains(outcomes, procedures),
        tuple(situation.steps),
        tuple(dict.fromkeys(remarks)),
    )


def _outcomes(situation: Situation) -> list[tuple[Fraction, Resolution]]:
    dice = situation.grid.spec.dice
    return [
        (chance, outcome(situation, roll))
        for roll, chance in (dice.chances() if dice else {}).items()
    ]


def _chances(outcomes: list[tuple[Fraction, Resolution]]) -> dict[str, Fraction]:
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for chance, each in outcomes:
        chances[each.text] += chance
    return chances


def numeric_fields(result: Hit | Reading, prefix: str = "") -> Iterator[tuple[str, Fraction | int]]:
    for name, value in result.fields.items():
        if isinstance(value, Reading):
            yield from numeric_fields(value, f"{name}.")
        elif isinstance(value, int | Fraction) and not isinstance(value, bool):
            yield prefix + name, value


def expected(results: Iterable[tuple[Fraction, Hit]]) -> dict[str, Fraction]:
    """A field has a mean only if every result gives it a value."""
    numbers = [(chance, dict(numeric_fields(hit))) for chance, hit in results]
    return {
        name: sum((chance * fields[name] for chance, fields in numbers), Fraction(0))
        for name in numbers[0][1]
        if all(name in fields for _, fields in numbers)
    }


def _chains(
    outcomes: list[tuple[Fraction, Resolution]], procedures: Procedures
) -> dict[str, Chain]:
    called: dict[FollowUp, Fraction] = defaultdict(Fraction)
    for chance, each in outcomes:
        for follow in each.next:
            called[follow] += chance
    chains = {}
    for title in dict.fromkeys(follow.title for follow in called):
        ways = [
            (chance, _follow_odds(f, procedures))
            for f, chance in called.items()
            if f.title == title
        ]
        endings: dict[str, Fraction] = defaultdict(Fraction)
        for chance, results in ways if all(results for _, results in ways) else ():
            for text, share in results.items():
                endings[text] += chance * share
        chains[title] = Chain(sum((chance for chance, _ in ways), Fraction(0)), Frozen(endings))
    return chains


def _follow_odds(follow: FollowUp, procedures: Procedures) -> dict[str, Fraction]:
    """Nothing, where the follow-up has no chart or the player has not given what it needs."""
    procedure = procedures(follow.chart.partition("/")[2]) if follow.chart else None
    if procedure is None:
        return {}
    if any(each.required and name not in follow.inputs for name, each in procedure.inputs.items()):
        return {}
    return _chances(_outcomes(Situation(procedure, follow.inputs)))
