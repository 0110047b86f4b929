"""How a fight may end, and the report that is made of all its endings."""

from fractions import Fraction
from typing import NamedTuple

from playaid.core.answers import Fight, FinalState
from playaid.core.frozen import Frozen
from playaid.core.hit import Hit
from playaid.core.numbers import Number
from playaid.core.plan.interpreter.outcomes import named_fields, unknown_fields
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.steps import CallFor
from playaid.core.tally import Tally

MISSED = "missed"  # A flag: a first roll has spoiled the attack, or a part of it.


class Ending(NamedTuple):
    """What has happened, after some of the rolls."""

    results: tuple[tuple[str, str], ...] = ()
    numbers: tuple[tuple[str, Number], ...] = ()
    flags: frozenset[str] = frozenset()
    uncounted: tuple[str, ...] = ()

    def then(self, later: "Ending") -> "Ending":
        results, numbers, flags, uncounted = later
        return Ending(
            self.results + results,
            self.numbers + numbers,
            self.flags | flags,
            self.uncounted + uncounted,
        )


def in_turn(first: Tally[Ending], second: Tally[Ending]) -> Tally[Ending]:
    """Two rolls, of which neither depends on the other."""
    both: Tally[Ending] = Tally(first.throws * second.throws)
    for earlier, ways in first:
        for later, more_ways in second:
            both.add(earlier.then(later), ways * more_ways)
    return both


class Reporter:
    """Takes from each result what is worth reporting, and at last adds it all up."""

    def __init__(self, situation: Situation) -> None:
        plan = situation.plan
        calls = [step for step in plan.after_roll if isinstance(step, CallFor)]
        self._listed = plan.fight
        self._only_calling = {name for step in calls for name in step.scope.only}
        self._without_mean = set(situation.totals)
        self.flags: dict[str, None] = {}  # Every one that some result has, true or false.
        self.flags_of_follow_ups: set[str] = {MISSED}
        self.numbers: dict[str, None] = {}
        self.notes: list[str] = []

    def _is_reported(self, flag: str) -> bool:
        """Those that the procedure lists; or else all but those that only call for a follow-up."""
        name = flag.rpartition(".")[2]  # `attacker.routed` is `routed`.
        return name in self._listed if self._listed else name not in self._only_calling

    def ending(self, hit: Hit, title: str, side: str, is_follow_up: bool) -> Ending:
        prefix = f"{side}." if side else ""
        numbers: list[tuple[str, Number]] = []
        flags = []
        for name, value in named_fields(hit, prefix):
            if type(value) is bool and self._is_reported(name):
                self.flags[name] = None
                if is_follow_up:
                    self.flags_of_follow_ups.add(name)
                if value:
                    flags.append(name)
            elif type(value) is int or type(value) is Fraction:
                self.numbers[name] = None
                if value:
                    numbers.append((name, value))
        uncounted = []
        if hit.standing == "unknown":
            uncounted.append(f"{title}: the scan does not give one of its cells")
        if hit.standing == "unknown" or hit.unknown:
            self._without_mean |= {prefix + name for name in unknown_fields(hit)}
        return Ending(((title, hit.text),), tuple(numbers), frozenset(flags), tuple(uncounted))

    def fight(self, endings: Tally[Ending]) -> Fight:
        throws = endings.throws
        names = [name for name in self.numbers if name not in self._without_mean]
        # Endings that differ only in what was left out are one state.
        merged = Tally(throws, ((ending[:3], ways) for ending, ways in endings))
        totals: dict[str, Number] = dict.fromkeys(names, 0)
        flagged = dict.fromkeys(self._flags_in_order(), 0)
        states = []
        for (results, amounts, flags), ways in merged:
            numbers: dict[str, Number] = dict.fromkeys(names, 0)
            for name, value in amounts:
                if name in numbers:
                    numbers[name] += value
                    totals[name] += value * ways
            for flag in flags:
                flagged[flag] += ways
            chance = Fraction(ways, throws)
            states.append(FinalState(chance, results, Frozen(numbers), tuple(sorted(flags))))
        left_out = _left_out(endings)
        if left_out:
            # A flag that the table alone never sets may well come of what was left out.
            flagged = {
                flag: ways
                for flag, ways in flagged.items()
                if ways or flag in self.flags_of_follow_ups
            }
        return Fight(
            states=tuple(states),
            expected=Frozen({name: Fraction(total, throws) for name, total in totals.items()}),
            chances=Frozen({flag: Fraction(ways, throws) for flag, ways in flagged.items()}),
            left_out=left_out,
            notes=tuple(dict.fromkeys(self.notes)),
        )

    def _flags_in_order(self) -> list[str]:
        order = {name: place for place, name in enumerate(self._listed)}
        return sorted(self.flags, key=lambda flag: order.get(flag.rpartition(".")[2], len(order)))


def _left_out(endings: Tally[Ending]) -> tuple[str, ...]:
    counted = [(words, ways) for ending, ways in endings for words in set(ending.uncounted)]
    chances = Tally(endings.throws, counted).chances()
    return tuple(f"{words}; {_how_often(chances[words])}" for words in sorted(chances))


def _how_often(chance: Fraction) -> str:
    return "it always comes up" if chance == 1 else f"it comes up {chance} of the time"
