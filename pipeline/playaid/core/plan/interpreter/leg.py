"""The cost of one step of a path, from the terrains that it holds."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.names import name_key
from playaid.core.plan.tables import Terrain
from playaid.core.refusal import granted
from playaid.core.words import show

ANY_GROUND = "hex"  # In a terrain's `negates`.


class Feature(NamedTuple):
    """One terrain that a step names."""

    typed: str
    times: int  # How often it is paid: once for each hex of the step.
    levels: int | None
    row: int
    terrain: Terrain


class Conditions(NamedTuple):
    by_road: bool | None  # None, where each step's own terrains decide.
    night: bool
    example: str  # A terrain to show how a step is written.


class Leg(NamedTuple):
    cost: Fraction | None  # None, if it is prohibited or unknown.
    working: str
    used: list[Feature]
    prohibited: bool = False
    groundless: bool = False  # It names only what is added to a hex's own cost.


class Bridging(NamedTuple):
    """What a bridge costs here, and the rows that it stands in for."""

    cost: Fraction
    rows: list[int]


def leg_of(features: list[Feature], conditions: Conditions) -> Leg:
    by_road = conditions.by_road
    if by_road is None:
        by_road = any(each.terrain.road for each in features)
    features = _on_road(features) if by_road else [_off_road(each) for each in features]

    bridgings = {each.row: _bridging(each, features) for each in features}
    bridged = [row for bridging in bridgings.values() if bridging for row in bridging.rows]
    used = [each for each in features if each.row not in bridged and not is_negated(each, features)]
    used = used or features
    for each in used:
        if each.terrain.prohibited:
            return Leg(
                None, f"{each.terrain.name} ({each.terrain.hit.text})", used, prohibited=True
            )

    paid = [each for each in used if not each.terrain.other_terrain]
    _refuse_two_grounds(paid)
    entering: list[Fraction] = []
    added, working = Fraction(0), []
    for each in paid:
        cost = _cost(each, bridgings[each.row], by_road, conditions.night)
        if cost is None:
            return Leg(None, each.terrain.unpriced, used)
        if each.terrain.added:
            added += cost
            working.append(f"{each.terrain.name} +{show(cost)}")
        else:
            entering.append(cost)
            working.append(f"{each.terrain.name} {show(cost)}")
    if not entering:
        _refuse_lone_other_terrain(used, conditions.example)

    working += [f"in place of {each.terrain.name}" for each in features if each not in used]
    if len(entering) > 1:
        working.append("the dearest terrain counts")
    total = max(entering, default=Fraction(0)) + added
    return Leg(total, ", ".join(working), used, groundless=not entering)


def _on_road(features: list[Feature]) -> list[Feature]:
    """A terrain with a road cost of its own is paid in place of the road."""
    if any(each.terrain.costs.get("road_cost") and not each.terrain.road for each in features):
        return [each for each in features if not each.terrain.road]
    return features


def _off_road(feature: Feature) -> Feature:
    if feature.terrain.off_road is None:
        return feature
    return feature._replace(terrain=granted(feature.terrain.off_road))


def _bridging(feature: Feature, features: Sequence[Feature]) -> Bridging | None:
    terrain = feature.terrain
    for crossing in terrain.crossings:
        rows = [each.row for each in features if each.terrain.name in crossing.rows]
        if rows:
            return Bridging(crossing.cost, rows)
    if terrain.crossings and terrain.costs.get("cost") is None:
        crossed = [name for crossing in terrain.crossings for name in crossing.rows[:1]]
        steps = tuple(f"{feature.typed}+{name.lower().replace(' ', '-')}" for name in crossed)
        template = "The cost of {name} depends on what it crosses: write {steps:or}."
        raise PlayaidError(Message(template, name=terrain.name, steps=steps), "incomplete-step")
    return None


def is_negated(feature: Feature, features: Sequence[Feature]) -> bool:
    """Whether another terrain stands in for this one, as a road does for woods."""
    own_names = {name_key(feature.typed), name_key(feature.terrain.name)}
    if _is_ground(feature.terrain):
        own_names.add(ANY_GROUND)
    for other in features:
        counts = not (other is feature or other.terrain.other_terrain or other.terrain.prohibited)
        if counts and own_names.intersection(other.terrain.negates):
            return True
    return False


def _is_ground(terrain: Terrain) -> bool:
    return not (terrain.added or terrain.barrier or terrain.negates)


def _refuse_two_grounds(paid: Sequence[Feature]) -> None:
    """Woods and marsh together may well be a row of their own, which costs more than either."""
    grounds = tuple(each.typed for each in paid if _is_ground(each.terrain))
    if len(grounds) > 1:
        cause = Message("A hex has one kind of ground, not {grounds:and}.", grounds=grounds)
        raise PlayaidError(cause, "forbidden")


def _refuse_lone_other_terrain(used: Sequence[Feature], example: str) -> None:
    for each in used:
        if each.terrain.other_terrain:
            cause = Message(
                "{name} costs this unit whatever else is in the hex. Name that too, as in {step}.",
                name=each.terrain.name,
                step=f"{each.typed}+{example.partition(',')[0]}",
            )
            raise PlayaidError(cause, "incomplete-step")


def _cost(
    feature: Feature, bridging: Bridging | None, by_road: bool, night: bool
) -> Fraction | None:
    terrain = feature.terrain
    cost = bridging.cost if bridging else terrain.costs.get("cost")
    if night:
        cost = terrain.costs.get("night_cost", cost)
    if by_road:
        cost = terrain.costs.get("road_cost", cost)
    if terrain.free_levels and feature.levels is None:
        template = "{name} costs by the level: say how many, as in {typed}:2."
        cause = Message(template, name=terrain.name, typed=feature.typed)
        raise PlayaidError(cause, "incomplete-step")
    if cost is None:
        return None
    levels = (feature.levels or 1) - (terrain.free_levels or Fraction(0))
    return cost * feature.times * max(levels, Fraction(0))
