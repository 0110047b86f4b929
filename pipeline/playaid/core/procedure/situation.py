"""Everything that is settled before the dice are thrown: strengths, column, shifts, modifiers."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.frozen import Frozen
from playaid.core.hit import Hit
from playaid.core.house_rules import in_force
from playaid.core.lookup import Inputs, chosen_battle, lookup, past_limit, ratio, rename_inputs
from playaid.core.numbers import number, parse_number, rounded, whole_number
from playaid.core.procedure.answers import Step
from playaid.core.procedure.declared import Procedure, Term, refuse_forbidden
from playaid.core.procedure.facts import Facts, fact, field_facts
from playaid.core.procedure.inputs import Value
from playaid.core.words import listing, show, signed


class Amount(NamedTuple):
    label: str
    value: Fraction
    rule: str
    source: str = ""  # What was looked up to get it.


class Part(NamedTuple):
    """One term of a sum, such as one firer."""

    name: str
    values: dict[str, tuple[Value, ...]]
    facts: Facts


class Situation:
    def __init__(self, procedure: Procedure, inputs: Inputs) -> None:
        self.procedure = procedure
        self.grid = grid = procedure.grid
        self.axis = grid.column_axis
        self.given = rename_inputs(inputs, input_names(procedure), grid.spec.id)
        self.battle = chosen_battle(grid.spec, self.given)
        self.rules = in_force(grid.spec.house_rules, self.given)
        self.steps: list[Step] = []
        self.remarks: list[str] = []
        self.parts: list[Part] = []
        self.values = self._read_values()
        self.facts = {name: fact(values) for name, values in self.values.items()}
        self.position, found = self._column()
        refuse_forbidden(procedure.reminders, self.facts)
        self.summary = list(filter(None, (found, self._shift())))
        self.modifier, self.modifier_summary = self._total(procedure.modifiers, "roll modifier")

    @property
    def column(self) -> str:
        return self.axis.title(self.position, self.battle)

    @property
    def _noun(self) -> str:
        return "column" if self.axis is self.grid.columns else "row"

    def _read_values(self) -> dict[str, tuple[Value, ...]]:
        values, missing = {}, []
        operands = self.procedure.column.inputs
        direct = "column" in self.given
        if direct and (
            both := [name for name in operands if name in self.given and name != "column"]
        ):
            raise PlayaidError(f"Give either {self.axis.name}= or {both[0]}=, not both.")
        for name, wanted in self.procedure.inputs.items():
            given = self.given.get(name, wanted.default or None)
            if given is not None and not (direct and name in operands):
                values[name] = wanted.read(given, self.battle)
            optional = direct and (name in operands or name == "battle")
            if wanted.required and not values.get(name) and not optional:
                missing.append(f"{self.axis.name if name == 'column' else name}=")
        if missing:
            raise PlayaidError(f"{self.grid.spec.id} needs {listing(missing, 'and')}.")
        if direct and self.procedure.column.form == "value" and operands:
            values[operands[0]] = (parse_number(self.given["column"]) or str(self.given["column"]),)
        return values

    def _note(self, remarks: Iterable[str], rule: str) -> None:
        for remark in remarks:
            self.remarks.append(remark)
            self.steps.append(Step(remark, rule))

    def _column(self) -> tuple[int, str]:
        column, rule = self.procedure.column, self.grid.spec.rule
        value: object
        if not column.inputs and "column" not in self.given:
            return self.axis.positions[0], ""
        if "column" in self.given:
            value = self.given["column"]
            working = f"{self.axis.name} {show(value) if isinstance(value, Fraction) else value}"
        elif column.form == "sum":
            value, working = self._sum()
        elif column.form == "value":
            value = self._strength(column.inputs[0])
            working = f"{column.inputs[0]} {show(value)}"
        else:
            first, second = map(self._strength, column.inputs)
            if column.form == "ratio":
                value, working = ratio(first, second), f"{show(first)} to {show(second)}"
            else:
                value = first - second
                working = f"{show(first)} - {show(second)} = {signed(value)}"
        place = self.axis.find(value, self.battle, self.rules)
        found = f"{self._noun} {self.axis.title(place.position, self.battle)}"
        summary = found if self.axis.spec.type == "names" else f"{working}, {found}"
        self.steps.append(Step(summary, rule))
        self._note(place.remarks, rule)
        return place.position, summary

    def _sum(self) -> tuple[Fraction, str]:
        column = self.procedure.column
        lists = [self.values[name] for name in column.inputs]
        count = max(map(len, lists))
        if any(len(each) not in (1, count) for each in lists):
            raise PlayaidError(f"Give {listing(column.inputs, 'and')} as lists of the same length.")
        chart = self.procedure.inputs[column.inputs[1]].chart(self.battle)
        total, products = Fraction(0), []
        for values in zip(*(each * (count // len(each)) for each in lists), strict=True):
            quantity, row, across = number(column.inputs[0], values[0]), values[1], values[2]
            hit = lookup(chart, {"row": row, "column": across})
            if beyond := past_limit(chart, hit, across):
                raise PlayaidError(beyond)
            name = f"{hit.row} at {chart.columns.name} {show(number(column.inputs[2], across))}"
            multiplier = self._field(hit, column.field, name, chart.spec.rule)
            if not isinstance(multiplier, int | Fraction):
                raise PlayaidError(f"{name}: {hit.meaning or 'not allowed'}.")
            products.append(f"{show(quantity)} {column.unit}".strip() + f" x {show(multiplier)}")
            total += quantity * multiplier
            self.steps.append(
                Step(f"{name}: {products[-1]} = {show(quantity * multiplier)}", chart.spec.rule)
            )
            own = {key: (value,) for key, value in zip(column.inputs, values, strict=True)}
            self.parts.append(Part(name, dict(own), field_facts(hit.fields)))
        for name in {name for part in self.parts for name in part.facts}:
            each = [part.facts.get(name, frozenset()) for part in self.parts]
            self.facts[name] = frozenset().union(*each)
            self.facts[f"every_{name}"] = each[0].intersection(*each)
        return total, f"{' + '.join(products)} = {show(total)}"

    def _field(self, hit: Hit, field: str, name: str, rule: str) -> object:
        if hit.standing == "unknown" or field in hit.unknown:
            raise PlayaidError(f"{name}: the scan does not give this, so it is unknown.")
        self._note((*hit.remarks, *[f"{name} is inferred"] * (hit.standing == "inferred")), rule)
        return hit.fields.get(field)

    def _strength(self, name: str) -> Fraction:
        given = number(name, self.values[name][0])
        strength, scaled = given, False
        for term in self.procedure.strengths:
            for amount in self._amounts(term) if term.of == name else ():
                before = show(strength)
                if term.how == "times":
                    strength, scaled = strength * amount.value, True
                    working = f"{before} x {show(amount.value)} = {show(strength)}"
                elif term.how == "becomes":
                    strength = amount.value
                    working = f"{before} becomes {show(strength)}"
                else:
                    strength += amount.value
                    sign = "-" if amount.value < 0 else "+"
                    working = f"{before} {sign} {show(abs(amount.value))} = {show(strength)}"
                self.steps.append(
                    Step(f"{amount.label}{amount.source}: {name} {working}", amount.rule)
                )
        if strength < 0 <= given:
            self._note([f"{name} falls below 0, which the chart does not provide for"], "")
        if scaled and strength.denominator != 1 and (halving := self.rules.get("halving")):
            whole = rounded(strength, halving.setting)
            self._note([f"{name} {show(strength)} counts as {show(whole)} by {halving.credit}"], "")
            return whole
        return strength

    def _shift(self) -> str:
        net, working = self._total(self.procedure.shifts, "shift")
        if not working:
            return ""
        place = self.axis.shift(self.position, net, self.rules)
        self.position = place.position
        self._note(place.remarks, self.grid.spec.rule)
        self.steps.append(Step(f"shifted to {self._noun} {self.column}", self.grid.spec.rule))
        return f"{working}, {self._noun} {self.column}"

    def _total(self, terms: Iterable[Term], noun: str) -> tuple[int, str]:
        amounts = [amount for term in terms for amount in self._amounts(term)]
        for amount in amounts:
            named = f"{amount.label}{amount.source}: " if amount.label not in noun else ""
            self.steps.append(Step(f"{named}{noun} {signed(amount.value)}", amount.rule))
        working = ", ".join(f"{each.label} {signed(each.value)}" for each in amounts if each.value)
        return whole_number(noun, sum(amount.value for amount in amounts)), working

    def _amounts(self, term: Term) -> Iterator[Amount]:
        values = self.values.get(term.input, ()) if term.input else ("",)
        for value in dict.fromkeys(values):
            facts = self.facts | {term.input: fact([value])} if term.input else self.facts
            amount = self._amount(term, value, facts) if term.scope.applies(facts) else None
            if amount is None:
                continue
            if term.at_least is not None and amount.value < term.at_least:
                self._note(
                    [f"{amount.label}: {signed(amount.value)} counts as {signed(term.at_least)}"],
                    amount.rule,
                )
                amount = amount._replace(value=term.at_least)
            if term.per:
                if not self.values.get(term.per):
                    asked = self.procedure.inputs[term.per].label
                    raise PlayaidError(f"{amount.label} needs {term.per}= ({asked}).")
                count = number(term.per, self.values[term.per][0])
                source = f"{amount.source}, {signed(amount.value)} x {show(count)}"
                amount = amount._replace(value=amount.value * count, source=source)
            yield amount

    def _amount(self, term: Term, value: Value, facts: Facts) -> Amount | None:
        if term.amount is not None:
            return Amount(", ".join(filter(None, (str(value), term.label))), term.amount, term.rule)
        if term.chart:
            return self._looked_up(term, value)
        if isinstance(value, Fraction):
            return Amount(term.label or term.input, value, term.rule) if value else None
        choice = next(
            each for each in self.procedure.inputs[term.input].choices if each.id == value
        )
        amount = choice.amount if choice.scope.applies(facts) else Fraction(0)
        return None if amount is None else Amount(choice.label, amount, term.rule)

    def _looked_up(self, term: Term, value: Value) -> Amount | None:
        chart = term.chart or self.grid
        by_row = isinstance(value, str) or len(chart.rows.positions) > 1
        hit = lookup(chart, {"row" if by_row else "column": value})
        label = term.label or (value if isinstance(value, str) else term.input)
        found = self._field(hit, term.field, label, term.rule)
        source = (
            ""
            if isinstance(value, str)
            else f" ({show(value)} is in {hit.row if by_row else hit.column})"
        )
        if isinstance(found, Frozen):
            picked = [str(each) for each in self.values.get(term.choose, ()) if each in found]
            if len(picked) != 1:
                labels = (
                    {each.id: each.label for each in self.procedure.inputs[term.choose].choices}
                    if term.choose
                    else {}
                )
                options = listing(
                    f"{term.choose}={each} ({labels.get(each, each)})" for each in found
                )
                raise PlayaidError(f"{label} leaves you a choice. Give {options}.")
            found, source = found[picked[0]], f" ({term.choose} {picked[0]})"
        if not isinstance(found, int | Fraction) or (by_row and not found and term.of):
            return None
        return Amount(label, Fraction(found), term.rule, source)


def input_names(procedure: Procedure) -> dict[str, str]:
    """Its own inputs, and the column given outright as in a lookup."""
    grid, axis = procedure.grid, procedure.grid.column_axis
    names = {alias: name for name, each in procedure.inputs.items() for alias in (name, *each.also)}
    role, other = ("column", "row") if axis is grid.columns else ("row", "column")
    names |= dict.fromkeys((axis.name, *axis.spec.also, role), "column")
    rolled = grid.dice_axis
    names |= dict.fromkeys(
        ("roll", *((rolled.name, *rolled.spec.also, other) if rolled else ())), "roll"
    )
    return names | {"seed": "seed"} | ({"battle": "battle"} if grid.spec.game.battles else {})
