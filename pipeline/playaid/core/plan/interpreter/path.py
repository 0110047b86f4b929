"""Walk a path: `clear,woods+stream,slope:2`. Commas part its steps; `+` joins what one holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from playaid.core.answers import Step
from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.hit import Hit
from playaid.core.message import Message
from playaid.core.numbers import number, whole_number
from playaid.core.plan.inputs import MAX_VALUES, Value
from playaid.core.plan.interpreter.before_roll import forbid
from playaid.core.plan.interpreter.inputs import read_input
from playaid.core.plan.interpreter.leg import Conditions, Feature, leg_of
from playaid.core.plan.interpreter.situation import Situation
from playaid.core.plan.scope import Facts, fact
from playaid.core.plan.steps import WalkPath
from playaid.core.plan.tables import Mover, Terrain
from playaid.core.refusal import granted
from playaid.core.scale import find
from playaid.core.words import listing, show


@dataclass
class Journey:
    """How far a unit has got."""

    allowance: Fraction | None
    spent: Fraction = Fraction(0)
    is_priced: bool = True  # Every step so far has a cost.
    prohibited: bool = False
    reached: int = 0  # The steps that it can pay for.
    halt: str = ""  # Why it ends before the path does.
    used: list[Feature] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def is_overspent(self) -> bool:
        return self.allowance is not None and self.spent > self.allowance


def walk_path(step: WalkPath, situation: Situation) -> None:
    mover = _read_inputs(step, situation)
    path = [_features(str(text), step, mover) for text in situation.values["path"]]
    allowance = mover.allowance
    if given := situation.values.get("allowance"):
        allowance = number("allowance", given[0])
    journey = _walk(path, Journey(allowance), step, situation)

    hit = situation.hit = _as_hit(journey, mover)
    situation.summary.append(hit.text + "".join(f"  ({remark})" for remark in hit.remarks))

    features = [feature for features in path for feature in features]
    facts = _facts(features, step, situation)
    for reminder in step.reminders:
        if reminder.scope.applies(facts):
            situation.reminders.append(Step(reminder.text, reminder.rule))
    for row in dict.fromkeys(feature.row for feature in features):
        situation.reminders += granted(step.prose[row])


def _read_inputs(step: WalkPath, situation: Situation) -> Mover:
    """The unit may be given by any name that its column has, so it is read as a lookup reads it."""
    plan, given, unit = situation.plan, situation.question.given, step.units.name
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
    situation.values = values | {unit: (step.movers[column].name,)}
    return step.movers[column]


def _features(text: str, step: WalkPath, mover: Mover) -> list[Feature]:
    parts = [part.strip() for part in text.split("+") if part.strip()]
    if not 0 < len(parts) <= MAX_VALUES:
        cause = Message("Each step of a path names 1 to {most} terrains.", most=MAX_VALUES)
        raise PlayaidError(cause, "incomplete-step")
    return [_feature(part, step, mover) for part in parts]


def _feature(text: str, step: WalkPath, mover: Mover) -> Feature:
    name, colon, times = text.partition(":")
    count = whole_number(f"the count of {name}", times) if colon else None
    if count is not None and count < 1:
        raise PlayaidError(
            Message("The count of {name} must be at least 1.", name=name), "too-small"
        )
    row = find(step.terrains, name).position
    return Feature(name, count, row, granted(mover.terrains[row]))


def _facts(features: Iterable[Feature], step: WalkPath, situation: Situation) -> Facts:
    facts = {name: fact(values) for name, values in situation.values.items()}
    facts["path"] = fact(step.terrains.titles[feature.row] for feature in features)
    return facts


def _walk(
    path: list[list[Feature]], journey: Journey, step: WalkPath, situation: Situation
) -> Journey:
    conditions = _conditions(situation.values, step.example)
    left_behind: list[Feature] = []
    for count, features in enumerate(path, 1):
        for rule in step.forbidden:
            forbid(rule, _facts(features, step, situation))
        leg = leg_of(features + left_behind, conditions)
        left_behind = [_leaving(each) for each in features if each.terrain.leaving]
        journey.used += leg.used
        if leg.groundless:
            journey.remarks.append(f"step {count} names no ground, so none is counted")

        if leg.cost is None:
            situation.record(leg.working, situation.plan.rule)
            verdict = "Prohibited" if leg.prohibited else "Unknown"
            journey.halt = f"{verdict} at step {count}: {leg.working}"
            journey.is_priced, journey.prohibited = False, leg.prohibited
            break
        journey.spent += leg.cost
        situation.record(f"{leg.working}; total {show(journey.spent)}", situation.plan.rule)
        if not journey.is_overspent:
            journey.reached += 1
        if count < len(path) and any(each.terrain.stop for each in leg.used):
            journey.halt = f"Must stop after step {count}, having spent {show(journey.spent)} MP"
            journey.prohibited = True
            break
    return journey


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
