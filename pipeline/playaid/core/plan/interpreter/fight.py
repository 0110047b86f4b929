"""The odds of a whole fight: every way through its chain of rolls.

    a first roll, which may spoil the attack -> the table's roll -> each follow-up, and theirs

Whatever cannot be counted is named, with the chance that it comes up.
"""

from collections.abc import Iterator
from typing import NamedTuple

from playaid.core.answers import Fight, FollowUp, Resolution
from playaid.core.plan.interpreter.after_roll import calls
from playaid.core.plan.interpreter.endings import MISSED, Ending, Reporter, in_turn
from playaid.core.plan.interpreter.outcomes import FollowUps, Rolls, every_roll
from playaid.core.plan.interpreter.run import settle
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.scope import field_facts
from playaid.core.plan.steps import CallFor
from playaid.core.tally import Tally, certain, mixed

MAX_FOLLOW_UP_DEPTH = 4  # A chart may call for itself: "roll again".
MAX_FIRST_ROLLS = 8  # Each doubles the work.
MAX_FINAL_STATES = 5000

ON_TARGET = "on target"


class FirstRoll(NamedTuple):
    step: CallFor
    part: int | None  # The part of the sum that it may spoil. None, for the whole attack.
    follow_up: FollowUp


def first_rolls(situation: Situation) -> Iterator[FirstRoll]:
    for step in situation.plan.after_roll:
        if isinstance(step, CallFor) and step.misses:
            for number, follow_up in calls(step, situation):
                yield FirstRoll(step, number if step.each else None, follow_up)


def whole_fight(
    situation: Situation, rolls: Rolls, firsts: list[FirstRoll], follow_ups: FollowUps
) -> Fight:
    chain = _ChainOfRolls(situation, rolls, firsts, follow_ups)
    return chain.reporter.fight(chain.from_first_roll(0, Ending(), frozenset()))


class _ChainOfRolls:
    def __init__(
        self, situation: Situation, rolls: Rolls, firsts: list[FirstRoll], follow_ups: FollowUps
    ) -> None:
        self.situation = situation
        self.rolls = rolls
        self.firsts = firsts
        self.follow_ups = follow_ups
        self.first_charts = {first.step.chart for first in firsts}
        self.reporter = Reporter(situation)
        self._endings: dict[tuple[FollowUp, int], Tally[Ending]] = {}

    def from_first_roll(
        self, number: int, so_far: Ending, spoiled: frozenset[int | None]
    ) -> Tally[Ending]:
        """The rest of the fight, where the earlier first rolls have spoiled these parts."""
        if number == len(self.firsts):
            return self._without(spoiled, so_far)
        first = self.firsts[number]
        fork, branches = self._hit_or_miss(first), []
        for ending, ways in fork:
            now_spoiled = spoiled | {first.part} if MISSED in ending.flags else spoiled
            rest = self.from_first_roll(number + 1, so_far.then(ending), now_spoiled)
            branches.append((ways, rest))
        return mixed(fork.throws, branches)

    def _hit_or_miss(self, first: FirstRoll) -> Tally[Ending]:
        follow_up, misses = first.follow_up, first.step.misses
        assert misses is not None
        rolls = self.follow_ups.rolls(follow_up)
        if len(self.firsts) > MAX_FIRST_ROLLS:
            return _uncounted(follow_up, f"there are more than {MAX_FIRST_ROLLS} such rolls")
        if not rolls.answers:
            return _uncounted(follow_up, rolls.why_none)
        self.reporter.flags[MISSED] = None
        self._note(follow_up, rolls)
        miss = Ending(((follow_up.title, MISSED),), flags=frozenset([MISSED]))
        hit = Ending(((follow_up.title, ON_TARGET),))
        counted = []
        for answer, ways in rolls.answers:
            has_missed = misses.applies(field_facts(answer.result.fields))
            counted.append((miss if has_missed else hit, ways))
        return Tally(rolls.throws, counted)

    def _without(self, spoiled: frozenset[int | None], so_far: Ending) -> Tally[Ending]:
        """The fight that the other parts of the sum make by themselves."""
        plan, rolls = self.situation.plan, self.rolls
        kept = [part for number, part in enumerate(self.situation.parts) if number not in spoiled]
        if None in spoiled or (spoiled and not kept):
            return certain(so_far)
        if spoiled:
            own = {name: [part.given[name][0] for part in kept] for name in plan.operands}
            rolls = every_roll(settle(plan, self.situation.question.given | own))
        return self._after(rolls, so_far, plan.title, "", 0)

    def _after(
        self, rolls: Rolls, so_far: Ending, title: str, side: str, depth: int
    ) -> Tally[Ending]:
        branches = []
        for answer, ways in rolls.answers:
            ending = so_far.then(self.reporter.ending(answer.result, title, side, depth > 0))
            branches.append((ways, self._with_follow_ups(ending, answer, side, depth)))
        return mixed(rolls.throws, branches)

    def _with_follow_ups(
        self, ending: Ending, answer: Resolution, side: str, depth: int
    ) -> Tally[Ending]:
        so_far = certain(ending)
        for follow_up in answer.next:
            if not depth and follow_up.chart in self.first_charts:
                continue
            if side and not follow_up.side:
                follow_up = follow_up._replace(side=side)
            later = self._follow_up(follow_up, depth + 1)
            if len(so_far.ways) * len(later.ways) > MAX_FINAL_STATES:
                later = _uncounted(follow_up, f"there would be over {MAX_FINAL_STATES:,} endings")
            so_far = in_turn(so_far, later)
        return so_far

    def _follow_up(self, follow_up: FollowUp, depth: int) -> Tally[Ending]:
        endings = self._endings.get((follow_up, depth))
        if endings is None:
            endings = self._endings[follow_up, depth] = self._work_through(follow_up, depth)
        return endings

    def _work_through(self, follow_up: FollowUp, depth: int) -> Tally[Ending]:
        if depth > MAX_FOLLOW_UP_DEPTH:
            return _uncounted(follow_up, f"the chain is cut after {MAX_FOLLOW_UP_DEPTH} follow-ups")
        rolls = self.follow_ups.rolls(follow_up)
        if not rolls.answers:
            return _uncounted(follow_up, rolls.why_none)
        self._note(follow_up, rolls)
        return self._after(rolls, Ending(), follow_up.title, follow_up.side, depth)

    def _note(self, follow_up: FollowUp, rolls: Rolls) -> None:
        """What the follow-up's own answers would warn of holds for the fight too."""
        notes = [follow_up.note] if follow_up.note else []
        notes += [str(step) for answer, _ in rolls.answers for step in answer.reminders]
        self.reporter.notes += [f"{follow_up.title}: {note}" for note in notes]


def _uncounted(follow_up: FollowUp, why: str) -> Tally[Ending]:
    name = f"{follow_up.title} ({follow_up.rule})" if follow_up.rule else follow_up.title
    return certain(Ending(uncounted=(f"{name}: {why}",)))
