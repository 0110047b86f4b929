"""Walk a path: `clear,woods+stream,slope:2`. Commas part its steps; `+` joins what one holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from playaid.core.answers import Step
from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.hit import Hit
from playaid.core.message import Message
from playaid.core.names import name_key, slug
from playaid.core.numbers import number
from playaid.core.plan.inputs import Value
from playaid.core.plan.interpreter.before_roll import forbid
from playaid.core.plan.interpreter.hexes import feature_at, read_hexes
from playaid.core.plan.interpreter.inputs import read_input
from playaid.core.plan.interpreter.leg import Conditions, Feature, leg_of
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.scope import Facts, facts_of
from playaid.core.plan.steps import WalkPath
from playaid.core.plan.tables import FormationChange, Mover, Terrain
from playaid.core.refusal import granted
from playaid.core.scale import find
from playaid.core.words import listing, show

# A fact: each word of the name by which the unit was given, where several kinds share a column.
CALLED = "called"


class PathStep(NamedTuple):
    text: str
    number: int
    is_last: bool


class Named(NamedTuple):
    """What one step names."""

    titles: list[str]
    rows: list[int]


@dataclass
class Journey:
    """How far a unit has got."""

    column: int  # Its formation now.
    allowance: Fraction | None
    spent: Fraction = Fraction(0)
    is_priced: bool = True  # Every step so far has a cost.
    prohibited: bool = False
    reached: int = 0  # The steps that it can pay for.
    halt: str = ""  # Why it ends before the path does.
    left_behind: list[Feature] = field(default_factory=list)  # What the next hex pays for again.
    used: list[Feature] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def is_overspent(self) -> bool:
        return self.allowance is not None and self.spent > self.allowance


def walk_path(step: WalkPath, situation: Situation) -> None:
    column = _read_inputs(step, situation)
    mover, texts = step.movers[column], [str(text) for text in situation.values["path"]]
    # Every name is read before any is paid for, so that a halt hides no slip further on.
    named = [_names(text, step, mover) for text in texts]
    allowance = mover.allowance
    if given := situation.values.get("allowance"):
        allowance = number("allowance", given[0])

    journey = Journey(column, allowance)
    for count, text in enumerate(texts, 1):
        for rule in step.forbidden:
            forbid(rule, _facts(named[count - 1].titles, situation))
        _take_step(PathStep(text, count, count == len(texts)), journey, step, situation)
        if journey.halt:
            break
    hit = situation.hit = _as_hit(journey, mover)
    situation.summary.append(hit.text + "".join(f"  ({remark})" for remark in hit.remarks))

    facts = _facts([title for each in named for title in each.titles], situation)
    for reminder in step.reminders:
        if reminder.scope.applies(facts):
            situation.reminders.append(Step(reminder.text, reminder.rule))
    for row in dict.fromkeys(row for each in named for row in each.rows):
        situation.reminders += granted(step.prose[row])


def _read_inputs(step: WalkPath, situation: Situation) -> int:
    """The unit may be given by any name that its column has, so it is read as a lookup reads it."""
    plan, given, unit = situation.plan, situation.question.given, step.units.name
    if plan.inputs[unit].default:
        given = {unit: plan.inputs[unit].default, **given}
    values: dict[str, tuple[Value, ...]] = {}
    for name in given:
        if name in plan.inputs and name != unit:
            values[name] = read_input(plan.inputs[name], given[name])
    if unit not in given or not values.get("path"):
        template = "{chart} needs {unit}= and path=, such as path={example},{example}."
        cause = Message(template, chart=plan.chart, unit=unit, example=step.example)
        raise PlayaidError(cause, "missing-input")
    column = find(step.units, given[unit]).position
    if column not in step.movers:
        cause = Message(
            "{name} is not a kind of {unit}.", name=step.units.titles[column], unit=unit
        )
        raise PlayaidError(cause, "unknown-name")
    values[unit] = (step.movers[column].name,)
    values[CALLED] = tuple(slug(str(given[unit])).split("-"))
    situation.values = values
    return column


def _names(text: str, step: WalkPath, mover: Mover) -> Named:
    if change := step.changes.get(name_key(text)):
        return Named([change.name], [])
    rows = [feature.row for feature in read_hexes(text, step, mover).features]
    return Named([granted(mover.terrains[row]).name for row in rows], rows)


def _facts(titles: Iterable[str], situation: Situation) -> Facts:
    return facts_of({**situation.values, "path": titles})


def _take_step(at: PathStep, journey: Journey, step: WalkPath, situation: Situation) -> None:
    if change := step.changes.get(name_key(at.text)):
        if change.first and at.number > 1:
            cause = Message("{change} can only begin a move.", change=change.name)
            raise PlayaidError(cause, "forbidden")
        must_stop = _change_formation(change, journey, step, situation) and not at.is_last
    else:
        must_stop = _enter_hexes(at, journey, step, situation)
    if journey.is_priced and not journey.is_overspent:
        journey.reached += 1
    if must_stop:
        journey.halt = f"Must stop after step {at.number}, having spent {show(journey.spent)} MP"
        journey.prohibited = True


def _change_formation(
    change: FormationChange, journey: Journey, step: WalkPath, situation: Situation
) -> bool:
    """Gives whether the unit can go no further."""
    if journey.column not in change.transitions:
        template = "{change} is a change from {others:or}, and this unit is {unit}."
        cause = Message(
            f"{template} ({{rule}})" if change.rule else template,
            change=change.name,
            unit=step.movers[journey.column].name,
            others=tuple(step.movers[column].name for column in change.transitions),
            rule=change.rule,
        )
        raise PlayaidError(cause, "forbidden")
    cost, journey.column = change.transitions[journey.column]
    journey.spent += cost
    line = f"{change.name} {show(cost)}; total {show(journey.spent)}"
    situation.record(line, change.rule)
    return change.stop


def _enter_hexes(at: PathStep, journey: Journey, step: WalkPath, situation: Situation) -> bool:
    """Gives whether the unit has to stop short of the path's end."""
    mover, conditions = step.movers[journey.column], _conditions(situation.values, step.example)
    features, count = read_hexes(at.text, step, mover)
    first_hex = leg_of(features + journey.left_behind, conditions)
    if first_hex.groundless and step.ground is not None:
        ground = feature_at("", step.ground, mover)
        features = [ground, *features]
        journey.remarks.append(
            f"step {at.number} names no ground, so {ground.terrain.name} is taken"
        )
    elif first_hex.groundless:
        journey.remarks.append(f"step {at.number} names no ground, so none is counted")

    stops = any(each.terrain.stop for each in first_hex.used)
    entered = 1 if stops else count
    leaving = [_leaving(each) for each in features if each.terrain.leaving]
    paid = [each._replace(times=entered) for each in features]
    if entered > 1:
        paid += [each._replace(times=entered - 1) for each in leaving]
    leg = leg_of(paid + journey.left_behind, conditions)
    journey.left_behind = leaving
    journey.used += leg.used

    if leg.cost is None:
        situation.record(leg.working, situation.plan.rule)
        verdict = "Prohibited" if leg.prohibited else "Unknown"
        journey.halt = f"{verdict} at step {at.number}: {leg.working}"
        journey.is_priced, journey.prohibited = False, leg.prohibited
        return False
    journey.spent += leg.cost
    situation.record(f"{leg.working}; total {show(journey.spent)}", situation.plan.rule)
    return stops and (entered < count or not at.is_last)


def _conditions(values: Mapping[str, tuple[Value, ...]], example: str) -> Conditions:
    by_road = values["road"] == ("yes",) if values.get("road") else None
    return Conditions(by_road, values.get("night") == ("yes",), example)


def _leaving(feature: Feature) -> Feature:
    """A terrain that is paid for again by the next step."""
    terrain = feature.terrain._replace(name=f"leaving {feature.terrain.name}")
    if isinstance(terrain.off_road, Terrain):
        off_road = terrain.off_road._replace(name=f"leaving {terrain.off_road.name}")
        terrain = terrain._replace(off_road=off_road)
    return feature._replace(terrain=terrain)


def _as_hit(journey: Journey, mover: Mover) -> Hit:
    terrains = [feature.terrain for feature in journey.used]
    inferred = [each.name for each in terrains if each.hit.standing == "inferred"]
    remarks, standing = list(journey.remarks), "transcribed"
    if inferred:
        remarks.append(f"inferred: {listing(dict.fromkeys(inferred), 'and')}")
        standing = "inferred"
    if not journey.is_priced and not journey.prohibited:
        standing = "unknown"
    return Hit(
        text=journey.halt or _balance(journey),
        row="",
        column=mover.name,
        fields=_fields(journey),
        standing=standing,
        notes=tuple(dict.fromkeys(note for each in terrains for note in each.hit.notes)),
        remarks=tuple(remarks),
    )


def _balance(journey: Journey) -> str:
    """Such as `7 MP of 8, 1 left`."""
    spent = f"{show(journey.spent)} MP"
    if journey.allowance is None:
        return spent
    spare = show(abs(journey.allowance - journey.spent))
    balance = "too many" if journey.is_overspent else "left"
    return f"{spent} of {show(journey.allowance)}, {spare} {balance}"


def _fields(journey: Journey) -> Frozen[object]:
    cost = left = allowed = None
    if journey.is_priced:
        cost = journey.spent
    if journey.is_priced and journey.allowance is not None:
        left, allowed = journey.allowance - journey.spent, True
    if journey.prohibited or journey.is_overspent:
        allowed = False
    return Frozen(
        {
            "cost": cost,
            "allowance": journey.allowance,
            "left": left,
            "allowed": allowed,
            "prohibited": journey.prohibited,
            "reached": journey.reached,
        }
    )
