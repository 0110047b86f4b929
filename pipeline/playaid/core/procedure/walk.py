"""The cost of a path: `clear,woods+stream,slope:2`. Commas part hexes; `+` joins what one holds."""

from fractions import Fraction
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.hit import Hit, cell_hit
from playaid.core.lookup import Inputs, chosen_battle, rename_inputs
from playaid.core.names import name_key
from playaid.core.numbers import number, whole_number
from playaid.core.procedure.answers import Resolution, Step
from playaid.core.procedure.declared import refuse_forbidden
from playaid.core.procedure.facts import Facts, fact
from playaid.core.procedure.inputs import MAX_VALUES
from playaid.core.procedure.path import PathProcedure
from playaid.core.words import listing, show


class Feature(NamedTuple):
    typed: str
    times: int | None
    row: int
    hit: Hit


class Leg(NamedTuple):
    """One step of the path. Its cost is None if it is prohibited or unknown."""

    cost: Fraction | None
    working: str
    used: list[Feature]
    prohibited: bool = False
    groundless: bool = False  # It names only what is added to a hex's own cost.


class Walk:
    def __init__(self, procedure: PathProcedure, inputs: Inputs) -> None:
        self.procedure, self.grid = procedure, procedure.grid
        spec, unit = self.grid.spec, self.grid.columns.name
        names = {
            alias: name for name, each in procedure.inputs.items() for alias in (name, *each.also)
        }
        given = rename_inputs(
            inputs, names | ({"battle": "battle"} if spec.game.battles else {}), spec.id
        )
        chosen_battle(spec, given)
        self.values = {
            name: procedure.inputs[name].read(value, None)
            for name, value in given.items()
            if name not in (unit, "battle")
        }
        if unit not in given or not self.values.get("path"):
            raise PlayaidError(
                f"{spec.id} needs {unit}= and path=, such as path={self._example()}."
            )
        self.column = self.grid.columns.find(given[unit]).position
        if self.column not in self.grid.columns.positions:
            raise PlayaidError(f"{self.grid.columns.title(self.column)} is not a kind of {unit}.")
        self.night = self.values.get("night") == ("yes",)

    def _example(self) -> str:
        return ",".join([self.grid.rows.labels[0].path[-1].lower()] * 2)

    def resolve(self) -> Resolution:
        spec, label = self.grid.spec, self.grid.columns.labels[self.column]
        allowance = next(iter(self.values.get("allowance", ())), label.spec.sets.get("allowance"))
        limit = None if allowance is None else number("allowance", allowance)
        hexes = [
            [self._feature(part) for part in self._parts(str(step))] for step in self.values["path"]
        ]
        steps, used, total, reached, verdict = [], [], Fraction(0), 0, ""
        remarks: list[str] = []
        left_behind: list[Feature] = []
        cost: Fraction | None = total
        prohibited = False
        for index, features in enumerate(hexes, 1):
            refuse_forbidden(self.procedure.reminders, self._facts(features))
            leg = self._leg(features + left_behind)
            left_behind = [_leaving(each) for each in features if each.hit.fields.get("leaving")]
            used += leg.used
            remarks += [f"step {index} names no ground, so none is counted"] * leg.groundless
            if leg.cost is None:
                steps.append(Step(leg.working, spec.rule))
                cost, prohibited = None, leg.prohibited
                verdict = (
                    f"{'Prohibited' if prohibited else 'Unknown'} at step {index}: {leg.working}"
                )
                break
            cost = total = total + leg.cost
            steps.append(Step(f"{leg.working}; total {show(total)}", spec.rule))
            reached += limit is None or total <= limit
            if index < len(hexes) and any(each.hit.fields.get("stop") for each in leg.used):
                prohibited = True
                verdict = f"Must stop after step {index}, having spent {show(total)} MP"
                break
        over = limit is not None and total > limit
        if not verdict:
            verdict = f"{show(total)} MP"
            if limit is not None:
                balance = f"{show(abs(limit - total))} {'too many' if over else 'left'}"
                verdict += f" of {show(limit)}, {balance}"
        inferred = [each.hit.row for each in used if each.hit.standing == "inferred"]
        if inferred:
            remarks.append(f"inferred: {listing(dict.fromkeys(inferred), 'and')}")
        unknown = cost is None and not prohibited
        fields = {
            "cost": cost,
            "allowance": limit,
            "left": None if limit is None or cost is None else limit - cost,
            "allowed": False if prohibited or over else None if unknown or limit is None else True,
            "prohibited": prohibited,
            "reached": reached,
        }
        result = Hit(
            verdict,
            "",
            label.name,
            fields=Frozen(fields),
            standing="unknown" if unknown else "inferred" if inferred else "transcribed",
            notes=tuple(dict.fromkeys(note for each in used for note in each.hit.notes)),
            remarks=tuple(remarks),
        )
        reminders = self._reminders([each for features in hexes for each in features])
        summary = verdict + "".join(f"  ({remark})" for remark in remarks)
        return Resolution(result, summary, tuple(steps), reminders=reminders)

    def _parts(self, step: str) -> list[str]:
        parts = [part.strip() for part in step.split("+") if part.strip()]
        if not 0 < len(parts) <= MAX_VALUES:
            raise PlayaidError(f"Each step of a path names 1 to {MAX_VALUES} terrains.")
        return parts

    def _feature(self, text: str) -> Feature:
        name, colon, times = text.partition(":")
        count = whole_number(f"the count of {name}", times) if colon else None
        if count is not None and count < 1:
            raise PlayaidError(f"The count of {name} must be at least 1.")
        row = self.grid.rows.find(name).position
        return Feature(name, count, row, cell_hit(self.grid, row, self.column))

    def _leg(self, features: list[Feature]) -> Leg:
        road = self.values.get("road")
        by_road = (
            road == ("yes",) if road else any(each.hit.fields.get("road") for each in features)
        )
        if by_road and any(
            each.hit.fields.get("road_cost") and not each.hit.fields.get("road")
            for each in features
        ):
            features = [each for each in features if not each.hit.fields.get("road")]
        features = [each if by_road else self._off_road(each) for each in features]
        priced = {each.row: self._crossing(each, features) for each in features}
        crossed = [row for found in priced.values() if found for row in found[1]]
        used = [
            each
            for each in features
            if each.row not in crossed and not any(self._negates(other, each) for other in features)
        ] or features
        for each in used:
            if each.hit.fields.get("prohibited"):
                return Leg(None, f"{each.hit.row} ({each.hit.text})", used, True)
        _refuse_two_grounds(used)
        entering, added, working = [], Fraction(0), []
        for each in used:
            if each.hit.fields.get("other_terrain"):
                continue
            cost = self._cost(each, by_road, priced[each.row])
            if cost is None:
                return Leg(None, f"the scan does not give the cost of {each.hit.row}", used)
            if each.hit.fields.get("added"):
                added += cost
            else:
                entering.append(cost)
            working.append(f"{each.hit.row} {'+' * bool(each.hit.fields.get('added'))}{show(cost)}")
        for each in used if not entering else ():
            if each.hit.fields.get("other_terrain"):
                raise PlayaidError(
                    f"{each.hit.row} costs this unit whatever else is in the hex. "
                    f"Name that too, as in {each.typed}+{self._example().partition(',')[0]}."
                )
        working += [f"in place of {each.hit.row}" for each in features if each not in used]
        working += ["the dearest terrain counts"] * (len(entering) > 1)
        total = max(entering, default=Fraction(0)) + added
        return Leg(total, ", ".join(working), used, groundless=not entering)

    def _off_road(self, feature: Feature) -> Feature:
        hit, way = feature.hit, feature.hit.fields.get("off_road")
        if way == "open":
            ground = cell_hit(
                self.grid, self.grid.rows.find(self.procedure.open_ground).position, self.column
            )
            costs = {name: ground.fields.get(name) for name in ("cost", "night_cost")}
            hit = hit._replace(
                row=f"{hit.row} as {ground.row}", fields=Frozen({**hit.fields, **costs})
            )
        elif way:
            hit = hit._replace(fields=Frozen({**hit.fields, "other_terrain": True}))
        return feature._replace(hit=hit)

    def _crossing(
        self, feature: Feature, features: list[Feature]
    ) -> tuple[Fraction, list[int]] | None:
        """A bridge costs by what it crosses: that cost, and the rows that it stands in for."""
        prices = {
            f: rows
            for f, rows in self.procedure.crossings.items()
            if feature.hit.fields.get(f) is not None
        }
        for field, rows in prices.items():
            if found := [each.row for each in features if each.hit.row in rows]:
                return Fraction(feature.hit.fields[field]), found
        if prices and feature.hit.fields.get("cost") is None:
            options = listing(
                f"{feature.typed}+{rows[0].lower().replace(' ', '-')}" for rows in prices.values()
            )
            raise PlayaidError(
                f"The cost of {feature.hit.row} depends on what it crosses: write {options}."
            )
        return None

    def _negates(self, feature: Feature, other: Feature) -> bool:
        own = feature.hit.fields
        if feature is other or own.get("other_terrain") or own.get("prohibited"):
            return False
        names = {name_key(name) for name in _names(own.get("negates"))}
        return ("hex" in names and _is_ground(other)) or not names.isdisjoint(
            map(name_key, (other.typed, other.hit.row))
        )

    def _cost(
        self, feature: Feature, by_road: bool, crossing: tuple[Fraction, list[int]] | None
    ) -> Fraction | None:
        fields = feature.hit.fields
        cost = crossing[0] if crossing else fields.get("cost")
        for wanted, field in ((self.night, "night_cost"), (by_road, "road_cost")):
            if wanted and (fields.get(field) is not None or field in feature.hit.unknown):
                cost = fields[field]
        free = Fraction(fields.get("free_levels") or 0)
        if free and feature.times is None:
            raise PlayaidError(
                f"{feature.hit.row} costs by the level: say how many, as in {feature.typed}:2."
            )
        charged = (feature.times or 1) - free
        return None if cost is None else Fraction(cost) * max(charged, Fraction(0))

    def _facts(self, features: list[Feature]) -> Facts:
        facts = {name: fact(values) for name, values in self.values.items()}
        return facts | {"path": fact(self.grid.rows.title(each.row) for each in features)}

    def _reminders(self, features: list[Feature]) -> tuple[Step, ...]:
        grid, facts = self.grid, self._facts(features)
        rows = dict.fromkeys(each.row for each in features)
        prose = (
            (grid.rows.title(row), grid.cell(row, grid.columns.find(column).position).text)
            for row in rows
            for column in self.procedure.remind
        )
        return (
            *(
                Step(each.text, each.rule)
                for each in self.procedure.reminders
                if not each.refuses and each.scope.applies(facts)
            ),
            *(Step(f"{name}: {text}") for name, text in prose if text),
        )


def _is_ground(feature: Feature) -> bool:
    return not any(map(feature.hit.fields.get, ("added", "barrier", "negates")))


def _refuse_two_grounds(used: list[Feature]) -> None:
    """Woods and marsh together may well be a row of their own, which costs more than either."""
    grounds = [e.typed for e in used if _is_ground(e) and not e.hit.fields.get("other_terrain")]
    if len(grounds) > 1:
        raise PlayaidError(f"A hex has one kind of ground, not {listing(grounds, 'and')}.")


def _leaving(feature: Feature) -> Feature:
    return feature._replace(hit=feature.hit._replace(row=f"leaving {feature.hit.row}"))


def _names(value: object) -> list[str]:
    return [str(each) for each in (value if isinstance(value, tuple) else [value]) if each]
