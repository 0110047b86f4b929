"""Read one step of a path, such as `road+woods:4`, as the terrains that it pays for."""

from collections.abc import Sequence
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.names import name_key
from playaid.core.numbers import whole_number
from playaid.core.plan.inputs import MAX_VALUES
from playaid.core.plan.interpreter.leg import Feature, is_negated
from playaid.core.plan.steps import WalkPath
from playaid.core.plan.tables import Blend, Ingredient, Mover
from playaid.core.refusal import granted
from playaid.core.scale import find


class Hexes(NamedTuple):
    """A run of hexes that are all alike."""

    features: list[Feature]
    length: int


def read_hexes(text: str, step: WalkPath, mover: Mover) -> Hexes:
    """A count is of levels, on a terrain that costs by the level. On any other it is of hexes."""
    parts = [part.strip() for part in text.split("+") if part.strip()]
    if not 0 < len(parts) <= MAX_VALUES:
        cause = Message("Each step of a path names 1 to {most} terrains.", most=MAX_VALUES)
        raise PlayaidError(cause, "incomplete-step")
    features, counts = [], set()
    for part in parts:
        name, colon, typed_count = part.partition(":")
        count = _count(name, typed_count) if colon else None
        feature = feature_at(name, _row(name, step), mover)
        if feature.terrain.free_levels is not None:
            feature = feature._replace(levels=count)
        elif count:
            counts.add(count)
        features.append(feature)
    if len(counts) > 1:
        cause = Message("{step:quoted} has two counts of hexes. Give it one.", step=text)
        raise PlayaidError(cause, "incomplete-step")
    for blend in step.blends:
        features = _blended(features, blend, mover)
    return Hexes(features, max(counts, default=1))


def feature_at(name: str, row: int, mover: Mover) -> Feature:
    return Feature(name, 1, None, row, granted(mover.terrains[row]))


def _row(name: str, step: WalkPath) -> int:
    extra = step.extras.get(name_key(name))
    return find(step.terrains, name).position if extra is None else extra


def _count(name: str, text: str) -> int:
    count = whole_number(f"the count of {name}", text)
    if count < 1:
        cause = Message("The count of {name} must be at least 1.", name=name)
        raise PlayaidError(cause, "too-small")
    return count


def _blended(features: list[Feature], blend: Blend, mover: Mover) -> list[Feature]:
    """Woods and rough are Wooded Rough. But a trail that cancels its woods leaves the rough."""
    named = [_naming(each, features) for each in blend.ingredients]
    wholes = [each for each in features if each.row == blend.row]
    if not wholes and not all(named):
        return features
    others = [
        each for each in features if each not in wholes and not any(each in own for own in named)
    ]
    whole = wholes[0] if wholes else feature_at("", blend.row, mover)
    whole = whole._replace(typed=whole.typed or whole.terrain.name)

    apart = [_ingredient(each, mover) for each in blend.ingredients]
    if not is_negated(whole, others) and any(is_negated(each, others) for each in apart):
        return [*others, *apart]
    is_named_once = len(others) == len(features) - 1
    return features if is_named_once else [*others, whole]


def _naming(ingredient: Ingredient, features: Sequence[Feature]) -> list[Feature]:
    on_its_row = [each for each in features if each.row == ingredient.row]
    if not ingredient.shares_row:
        return on_its_row
    return [each for each in on_its_row if name_key(each.typed) == name_key(ingredient.name)]


def _ingredient(ingredient: Ingredient, mover: Mover) -> Feature:
    feature = feature_at(ingredient.name, ingredient.row, mover)
    return feature._replace(terrain=feature.terrain._replace(name=ingredient.name))
