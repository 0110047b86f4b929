"""Answer a lookup. An input travels one way:

inputs -> question.py: their names -> scale.py: a row and a column -> the prepared cell
"""

from fractions import Fraction
from functools import cached_property

from playaid.core.axis import Axis
from playaid.core.bands import holds
from playaid.core.dice import Distribution
from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.grid import Grid
from playaid.core.hit import Hit, cell_hit, field_name
from playaid.core.inverted import inverted_hit, natural_roll
from playaid.core.message import Message
from playaid.core.name_index import unlisted_name
from playaid.core.names import MAX_NAMES_LISTED
from playaid.core.numbers import number, parse_number, ratio, whole_number
from playaid.core.question import NO, YES, Inputs, Question, read_question, vocabulary
from playaid.core.records import Records, find_records, in_column, prepare_records
from playaid.core.refusal import Refusal, attempt, granted
from playaid.core.row_hit import combined, row_hit, unlisted_hit
from playaid.core.scale import Landing, after_shift, find, shift
from playaid.core.successes import attempt_at
from playaid.core.words import show

# An input that picks the field NAME_cost in place of `cost`. The later one wins.
COST_CONDITIONS = ("night", "road")


def input_names(grid: Grid) -> dict[str, str]:
    """Every input that a lookup on this chart takes, and the input that it stands for."""
    spec = grid.spec
    names: dict[str, str] = {}
    for role, axis in (("row", spec.rows), ("column", spec.columns)):
        names |= dict.fromkeys((axis.name, *axis.also, role), role)

    others = list(spec.house_rules)
    if spec.holds_rolls:
        others.append("roll")
    if spec.dice and grid.column_axis.spec.shifts:
        others.append("shift")
    if grid.column_axis.spec.type == "ratios":
        others += ["attacker", "defender"]
    others += [name for name in COST_CONDITIONS if f"{name}_cost" in spec.legend.defaults]
    if spec.game.battles:
        others.append("battle")
    if spec.kind != "grid":
        others += spec.find
        others += [field_name(grid, column) for column in range(len(grid.columns.labels))]
    for name in others:
        names.setdefault(name, name)
    return names


class Lookup:
    """A chart made ready for lookups. What `prepare` has not done is done when first needed."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.vocabulary = vocabulary(grid.spec, input_names(grid))
        procedure = grid.spec.keys.table("procedure")
        procedure_inputs = {*procedure.table("inputs"), *({"modifiers", "shifts"} & set(procedure))}
        self._resolve_only = frozenset(procedure_inputs) - self.vocabulary.names.keys()
        self._cost_conditions = [name for name in COST_CONDITIONS if name in self.vocabulary.names]
        self._dice_run_across = grid.column_axis is grid.rows
        self._tests_rolls = grid.spec.cells == "successes"
        self._hits: dict[tuple[int, int], Hit | Refusal] = {}

    def prepare(self) -> None:
        """Read every label and cell, so that a lookup has only to find its place."""
        grid = self.grid
        for battle in (None, *grid.spec.game.battles):
            attempt(grid.rows.scale, battle)
            attempt(grid.columns.scale, battle)
        if grid.spec.kind != "grid":
            self._records = prepare_records(grid)
            return
        for row in range(len(grid.rows.labels)):
            for column in range(len(grid.columns.labels)):
                self._hits[row, column] = attempt(cell_hit, grid, row, column)

    def ask(self, inputs: Inputs) -> Hit:
        self._refuse_inputs_of_resolve(inputs)
        _refuse_collections(inputs)
        question = read_question(self.vocabulary, inputs)
        grid, spec, given = self.grid, self.grid.spec, question.given
        if spec.kind != "grid":
            return find_records(self._records, given)
        if spec.rows.unlisted and (unlisted := unlisted_name(grid.rows.names, given.get("row"))):
            return in_column(unlisted_hit(grid, unlisted), grid.columns.scale(), given)
        if spec.cells == "rolls" and "roll" in given:
            return self._row_for_roll(question)
        if spec.dice is None:
            names_column = "column" in given or "attacker" in given
            if not names_column and len(grid.columns.positions) > 1:
                return row_hit(grid, _landing(grid.rows, "row", question).position)
            if "row" not in given and len(grid.rows.positions) > 1:
                return self._whole_column(question)
        return self._one_cell(question)

    @cached_property
    def _records(self) -> Records:
        return prepare_records(self.grid)

    @cached_property
    def _dice(self) -> Distribution:
        assert self.grid.spec.dice is not None
        return self.grid.spec.dice.distribution()

    def _hit(self, row: int, column: int) -> Hit:
        if (row, column) not in self._hits:
            self._hits[row, column] = attempt(cell_hit, self.grid, row, column)
        return granted(self._hits[row, column])

    def _refuse_inputs_of_resolve(self, inputs: Inputs) -> None:
        if self._resolve_only.isdisjoint(inputs):
            return
        cause = Message(
            "{name}= is an input of resolve. A lookup takes {rows}= and {columns}=.",
            name=next(name for name in inputs if name in self._resolve_only),
            rows=self.grid.rows.name,
            columns=self.grid.columns.name,
        )
        raise PlayaidError(cause, "unknown-input")

    def _row_for_roll(self, question: Question) -> Hit:
        if "row" in question.given:
            template = "Give either roll= or {rows}=: each decides the other."
            raise PlayaidError(Message(template, rows=self.grid.rows.name), "given-twice")
        column = _shifted_landing(self.grid.columns, "column", question)
        roll = natural_roll(self._dice, question.given["roll"])
        return inverted_hit(self.grid, column.position, roll)._replace(remarks=column.remarks)

    def _success_or_failure(self, row: int, column: int, question: Question) -> Hit:
        rolls, success, failure = attempt_at(self.grid, row, column)
        roll = natural_roll(self._dice, question.given["roll"])
        return success if holds(rolls, roll) else failure

    def _whole_column(self, question: Question) -> Hit:
        column = _landing(self.grid.columns, "column", question).position
        return combined([self._hit(row, column) for row in self.grid.rows.positions])

    def _one_cell(self, question: Question) -> Hit:
        rows, columns = self.grid.rows, self.grid.columns
        if self._dice_run_across:
            row = _shifted_landing(rows, "row", question)
            column = _landing(columns, "column", question)
        else:
            column = _shifted_landing(columns, "column", question)
            row = _landing(rows, "row", question)
        hit = self._hit(row.position, column.position)
        if self._tests_rolls and "roll" in question.given:
            hit = self._success_or_failure(row.position, column.position, question)

        if columns.spec.limit and not hit.fields.get("prohibited"):
            _refuse_past_limit(columns, hit, question.given.get("column"))
        if question.battle:
            row_title = rows.title(row.position, question.battle)
            hit = hit._replace(
                row=row_title, column=columns.title(column.position, question.battle)
            )
        if column.remarks or row.remarks:
            hit = hit._replace(remarks=column.remarks + row.remarks)
        if self._cost_conditions:
            hit = _priced(hit, question.given)
        return hit


def _refuse_collections(inputs: Inputs) -> None:
    try:
        hash(tuple(inputs.values()))
    except TypeError:
        raise PlayaidError(
            "Each input of a lookup is one number or one text.", "too-many"
        ) from None


def _landing(axis: Axis, role: str, question: Question) -> Landing:
    if role in question.given:
        return find(axis.scale(question.battle), question.given[role], question.rules)
    if axis.spec.dice:
        cause = Message("Give {axis}=: {reach}.", axis=axis.name, reach=axis.spec.dice.reach())
    elif len(axis.positions) == 1:
        return Landing(axis.positions[0])
    else:
        names = [label.name for label in axis.labels[:MAX_NAMES_LISTED]]
        choices = tuple(name for name in names if name not in axis.spec.shift_only)
        cause = Message("Give {axis}= for {choices:or}.", axis=axis.name, choices=choices)
    raise PlayaidError(cause, "missing-input")


def _shifted_landing(axis: Axis, role: str, question: Question) -> Landing:
    """The place on the axis that is not rolled for, after any shift."""
    given = question.given
    if "attacker" in given or "defender" in given:
        start = find(axis.scale(question.battle), _odds(axis, role, given), question.rules)
    else:
        start = _landing(axis, role, question)
    amount = whole_number("shift", given.get("shift", 0))
    if not amount:
        return start
    scale = axis.scale(question.battle)
    end = shift(scale, start.position, amount, question.rules)
    return after_shift(scale, start, end) if start.remarks else end


def _odds(axis: Axis, role: str, given: Inputs) -> Fraction:
    if role in given or "attacker" not in given or "defender" not in given:
        cause = Message("Give either {axis}=, or both attacker= and defender=.", axis=axis.name)
        raise PlayaidError(cause, "missing-input")
    return ratio(number("attacker", given["attacker"]), number("defender", given["defender"]))


def row_limit(columns: Axis, hit: Hit) -> Fraction | None:
    """The highest value on the columns that this cell's row reaches, such as a maximum range."""
    limit = hit.fields.get(columns.spec.limit)
    return Fraction(limit) if isinstance(limit, int | Fraction) else None


def past_limit(columns: Axis, hit: Hit) -> Refusal:
    template = "{row} has a maximum {axis} of {limit}, so it cannot reach {value}."
    cause = Message(template, row=hit.row, axis=columns.name, limit=row_limit(columns, hit))
    return Refusal(cause, "past-limit")


def _refuse_past_limit(columns: Axis, hit: Hit, given: object) -> None:
    """A row's limit may end inside a column's band."""
    limit, value = row_limit(columns, hit), parse_number(given)
    if limit is not None and value is not None and value > limit:
        raise past_limit(columns, hit).error(value=value)


def _priced(hit: Hit, given: Inputs) -> Hit:
    """Make `cost` the one that holds at night, or by road, where the cell has one."""
    cost, remark = hit.fields.get("cost"), ""
    for name in COST_CONDITIONS:
        answer = str(given.get(name, "")).casefold()
        if answer and answer not in (*YES, *NO):
            cause = Message("{name} is yes or no, not {answer:quoted}.", name=name, answer=answer)
            raise PlayaidError(cause, "unknown-name")
        if answer in YES and hit.fields.get(f"{name}_cost") is not None:
            cost = hit.fields[f"{name}_cost"]
            remark = f"{name} cost {show(cost)}"
        elif answer in NO and hit.fields.get(f"off_{name}"):
            cost = None
            remark = f"this cost needs {name} movement: see its mark"
    if not remark:
        return hit
    return hit._replace(fields=Frozen({**hit.fields, "cost": cost}), remarks=(*hit.remarks, remark))
