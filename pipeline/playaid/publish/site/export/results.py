"""Every result of a roll table: by column and modified roll, and after each substitution."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from playaid.core.axis import Place
from playaid.core.hit import Hit, cell_hit
from playaid.core.legend import Reading
from playaid.core.lookup import inverted_hit
from playaid.core.procedure.declared import Procedure
from playaid.core.procedure.facts import field_facts
from playaid.core.procedure.roll import substitute
from playaid.publish.site.export.pool import Json, Pool, filled
from playaid.publish.site.export.scales import edges, scale


def export_facts(fields: Mapping[str, object]) -> dict[str, list[str]]:
    return {name: sorted(values) for name, values in field_facts(fields).items()}


class Results:
    def __init__(self, procedure: Procedure, pool: Pool) -> None:
        self.procedure, self.grid, self.pool = procedure, procedure.grid, pool
        self._places: dict[Fraction, Place] = {}
        self._known: dict[tuple[int, int, tuple[Reading, ...], int], int] = {}

    def by_column(self) -> dict[int, Json]:
        dice, rolled = self.grid.spec.dice, self.grid.dice_axis
        points = edges(rolled) if rolled else set()
        if dice and (dice.has_gaps or not rolled):
            points |= set(map(Fraction, dice.ways()))
        return {
            position: scale(self.pool, points, partial(self._rolled, position), whole=True)
            for position in self.grid.column_axis.positions
        }

    def _rolled(self, position: int, roll: Fraction, _rounding: str) -> Json:
        grid = self.grid
        if grid.dice_axis is None:
            hit = inverted_hit(grid, position, roll)
            names = [label.name for label in grid.rows.labels]
            return filled(
                row=names.index(hit.row) if hit.row else None,
                column=position,
                result=self.pool.add(self._described(hit, ())),
            )
        if roll not in self._places:
            self._places[roll] = grid.dice_axis.find(roll)
        found, remarks = self._places[roll]
        row, column = (position, found) if grid.dice_axis is grid.columns else (found, position)
        return filled(row=row, column=column, remarks=remarks, result=self._cell(row, column))

    def _cell(
        self, row: int, column: int, replaced: tuple[Reading, ...] = (), first: int = 0
    ) -> int:
        """A result, and what each of the substitutions from `first` on would make of it."""
        key = row, column, replaced, first
        if key not in self._known:
            readings = replaced or self.grid.cell(row, column).readings
            becomes = {}
            for index, substitution in list(enumerate(self.procedure.substitutions))[first:]:
                changed, steps = substitute(self.grid.spec, substitution, readings)
                if steps:
                    result = self._cell(row, column, tuple(changed), index + 1)
                    becomes[index] = {"result": result, "steps": steps}
            hit = cell_hit(self.grid, row, column, replaced)
            described = self._described(hit, readings) | filled(becomes=becomes)
            self._known[key] = self.pool.add(described)
        return self._known[key]

    def _described(self, hit: Hit, readings: tuple[Reading, ...]) -> Json:
        return filled(
            text=hit.text,
            meaning=hit.meaning,
            doubt=hit.standing in ("inferred", "unknown") and hit.standing,
            tone=len(readings) == 1 and readings[0].tone,
            notes=hit.notes,
            facts=export_facts(hit.fields),
            sides={
                side: export_facts(hit.fields[side].fields)
                for side in self.grid.spec.sides
                if side in hit.fields
            },
        )
