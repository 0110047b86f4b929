"""Check that a roll with no table has an outcome, whatever the dice show."""

from collections.abc import Iterator

from playaid.core.bands import holds
from playaid.core.errors import DataError
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.plan.steps import ChooseOutcome, Plan
from playaid.core.plan.tables import Outcome


def rolls_with_no_outcome(keys: Keys, plan: Plan) -> Iterator[DataError]:
    """Each outcome is tried with all those that could hold in the same situation."""
    for step in plan.after_roll:
        if isinstance(step, ChooseOutcome) and plan.dice:
            for outcome, entry in zip(step.outcomes, keys.tables("outcomes", None), strict=True):
                rivals = [other for other in step.outcomes if _may_go_together(outcome, other)]
                if fault := _gap(rivals, list(plan.dice.chances)):
                    yield entry.error("rolls", fault, "gap")
                    return


def _may_go_together(one: Outcome, other: Outcome) -> bool:
    shared = one.scope.only.keys() & other.scope.only.keys()
    return all(set(one.scope.only[name]) & set(other.scope.only[name]) for name in shared)


def _gap(outcomes: list[Outcome], rolls: list[int]) -> Message | None:
    rivals = {outcome.against for outcome in outcomes}
    if len(rivals) > 1:
        return None  # What one kind leaves, the other may hold.
    (against,) = rivals
    template = "no outcome holds a roll of {number}"
    if against:
        reach = rolls[-1] - rolls[0]
        rolls = list(range(-reach, reach + 1))
        template = "no outcome holds a roll that differs from {against} by {number:signed}"
    for number in rolls:
        if not any(holds(outcome.rolls, number) for outcome in outcomes):
            return Message(template, number=number, against=against)
    return None
