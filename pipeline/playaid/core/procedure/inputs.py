"""What a procedure asks the player, and the reading of their answers."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from playaid.core.axis import Axis
from playaid.core.errors import PlayaidError
from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.labels import matching
from playaid.core.lookup import NO, YES, unlisted_name
from playaid.core.names import name_key, suggestion, unknown_name
from playaid.core.numbers import number, whole_number
from playaid.core.procedure.facts import Scope, read_scope
from playaid.core.words import listing, quoted, show

MAX_VALUES = 100

Value = str | Fraction
Sibling = Callable[[str], Grid]

_INPUT_KEYS = "label also type many required default minimum maximum choices rows_of from lines"


class Choice(NamedTuple):
    id: str
    label: str
    aliases: tuple[str, ...] = ()
    amount: Fraction | None = None
    scope: Scope = Scope({}, {})
    battles: tuple[str, ...] = ()  # Empty if every battle has it.


YES_NO = (
    Choice("yes", "Yes", YES),
    Choice("no", "No", NO),
)


class Input(NamedTuple):
    name: str
    label: str
    type: str = "whole"  # whole, number, choice or text
    also: tuple[str, ...] = ()
    many: bool = False
    required: bool = False
    default: str = ""
    minimum: Fraction | None = None
    maximum: Fraction | None = None
    choices: tuple[Choice, ...] = ()
    # The charts whose rows are the choices: a battle uses the first that it has.
    rows_of: tuple[Grid, ...] = ()

    def read(self, given: object, battle: str | None) -> tuple[Value, ...]:
        values = self._listed(given)
        if len(values) > (MAX_VALUES if self.many else 1):
            limit = f"at most {MAX_VALUES} values" if self.many else "one value"
            raise PlayaidError(f"{self.name} takes {limit}.")
        if self.type == "choice":
            return tuple(self._choice(str(value), battle) for value in values)
        if self.type == "text":
            return tuple(map(str, values))
        return tuple(map(self._number, values))

    def chart(self, battle: str | None) -> Grid:
        for grid in self.rows_of:
            if not grid.spec.battles or battle in grid.spec.battles:
                return grid
        battles = [each for grid in self.rows_of for each in grid.spec.battles]
        raise PlayaidError(
            f"The {self.name} depends on the battle. Give battle= {listing(battles)}."
        )

    def _listed(self, given: object) -> Sequence[object]:
        if isinstance(given, list | tuple):
            return given
        if not (self.many and isinstance(given, str)):
            return [given]
        if any(
            name_key(given) == name_key(choice.id) and {",", "+"} & set(choice.id)
            for choice in self.choices
        ):
            return [given]  # The comma is part of a name, as in "Ford, Bridge".
        return [
            part.strip()
            for part in (given.replace("+", ",") if self.rows_of else given).split(",")
            if part.strip()
        ]

    def _number(self, value: object) -> Fraction:
        read = (
            number(self.name, value)
            if self.type == "number"
            else Fraction(whole_number(self.name, value))
        )
        if self.minimum is not None and read < self.minimum:
            raise PlayaidError(
                f"{self.name} must be at least {show(self.minimum)}, not {show(read)}."
            )
        if self.maximum is not None and read > self.maximum:
            raise PlayaidError(
                f"{self.name} must be at most {show(self.maximum)}, not {show(read)}."
            )
        return read

    def _choice(self, text: str, battle: str | None) -> str:
        if self.rows_of:
            return self._row(self.chart(battle), text, battle)
        for choice in self.choices:
            if name_key(text) in map(name_key, (choice.id, choice.label, *choice.aliases)):
                return choice.id
        raise unknown_name(self.name, text, (choice.id for choice in self.choices))

    def _row(self, grid: Grid, text: str, battle: str | None) -> str:
        rows = grid.rows
        if unlisted := unlisted_name(rows, text):
            return unlisted
        elsewhere = any(
            matching(other.rows.labels, other.rows.spec, text) for other in self.rows_of
        )
        if battle and elsewhere and not matching(rows.labels, rows.spec, text):
            raise PlayaidError(
                f"{grid.spec.game.battles[battle].title} has no {self.name} {quoted(text)}. "
                f"It has {listing((label.name for label in rows.labels), 'and')}."
            )
        return rows.title(rows.find(text).position)


def axis_choices(axis: Axis, battles: tuple[str, ...] = ()) -> tuple[Choice, ...]:
    names = [*(axis.labels[position].name for position in axis.positions), *axis.spec.unlisted]
    return tuple(Choice(name, name.replace(" | ", ": "), battles=battles) for name in names)


def read_inputs(procedure: Keys, sibling: Sibling) -> dict[str, Input]:
    tables = procedure.named_tables("inputs", _INPUT_KEYS, "label")
    return {name: _input(name, keys, sibling) for name, keys in tables.items()}


def sibling_of(keys: Keys, key: str, name: str, sibling: Sibling) -> Grid:
    """Another chart of the game, with any fault laid at the key that names it."""
    try:
        return sibling(name)
    except LookupError as error:
        raise keys.error(
            key, f"there is no chart {quoted(name)}. {suggestion(name, error.args[1])}", "reference"
        ) from None


def _input(name: str, keys: Keys, sibling: Sibling) -> Input:
    if "from" in keys:
        return _borrowed(name, keys, sibling)
    rows_of = tuple(sibling_of(keys, "rows_of", chart, sibling) for chart in keys.texts("rows_of"))
    choices = tuple(
        Choice(
            choice,
            entry.text("label"),
            entry.texts("aliases"),
            entry.number("amount"),
            read_scope(entry),
        )
        for choice, entry in keys.named_tables(
            "choices", "label aliases amount only except lines", "label"
        ).items()
    ) + tuple(choice for grid in rows_of for choice in axis_choices(grid.rows, grid.spec.battles))
    kind = keys.choice("type", ("whole", "number", "yes-no"), "choice" if choices else "whole")
    return Input(
        name,
        keys.text("label"),
        "choice" if kind == "yes-no" else kind,
        keys.texts("also"),
        keys.flag("many"),
        keys.flag("required"),
        keys.text("default", ""),
        keys.number("minimum"),
        keys.number("maximum"),
        YES_NO if kind == "yes-no" else choices,
        rows_of,
    )


def _borrowed(name: str, keys: Keys, sibling: Sibling) -> Input:
    """`from = "morale.rating"` asks the same question as that chart's procedure."""
    chart, _, lent = keys.text("from").partition(".")
    lender = sibling_of(keys, "from", chart, sibling).spec.keys.table("procedure")
    original = lender.named_tables("inputs", _INPUT_KEYS, "label").get(lent)
    if original is None or "from" in original:
        raise keys.error("from", f"{chart} has no input {quoted(lent)} of its own", "reference")
    copy = _input(name, original, sibling)
    return copy._replace(
        label=keys.text("label", copy.label), also=keys.texts("also"), required=False
    )
