"""Compile the steps of an answer that needs no roll: totals, and a verdict."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

from playaid.core.grid import Grid
from playaid.core.hit import cell_hit
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.plan.amounts import Restriction
from playaid.core.plan.compiler.entries import (
    SCOPE_KEYS,
    Neighbours,
    label_position,
    read_texts,
)
from playaid.core.plan.compiler.figures import known_field
from playaid.core.plan.compiler.inputs import (
    named_input,
    number_input,
)
from playaid.core.plan.compiler.terms import (
    TERM_KEYS,
    compile_terms,
)
from playaid.core.plan.inputs import Input
from playaid.core.plan.scope import TRUE, Scope, read_scope
from playaid.core.plan.steps import (
    AddUp,
    Conclude,
    HoldToLimit,
    Objection,
    PlanStep,
)

_TOTAL_KEYS = "label rule add count amounts type says says_of_none lines"


def compile_totals(
    procedure: Keys, inputs: Mapping[str, Input], neighbours: Neighbours
) -> list[AddUp]:
    totals: list[AddUp] = []
    for name, keys in procedure.named_tables("totals", _TOTAL_KEYS).items():
        if name in inputs:
            raise keys.error(None, Message("{name} is the name of an input already", name=name))
        totals.append(_total(name, keys, {**inputs, **as_inputs(totals)}, neighbours))
    return totals


def as_inputs(totals: Iterable[AddUp]) -> dict[str, Input]:
    """A later entry may use a total as it does an input."""
    return {total.name: Input(total.name, total.label, "number") for total in totals}


def _total(name: str, keys: Keys, known: Mapping[str, Input], neighbours: Neighbours) -> AddUp:
    terms = []
    for entry in keys.tables("amounts", TERM_KEYS):
        terms += compile_terms(entry, known, neighbours)
    is_flag = keys.choice("type", ("number", "yes-no"), "number") == "yes-no"
    says = keys.text("says", "")
    return AddUp(
        name=name,
        label=keys.text("label"),
        rule=keys.text("rule", ""),
        added=tuple(number_input(keys, "add", each, known).name for each in keys.texts("add")),
        counted=tuple(named_input(keys, "count", each, known).name for each in keys.texts("count")),
        terms=tuple(terms),
        is_flag=is_flag,
        says=says,
        says_of_none=keys.text("says_of_none", "" if is_flag else says),
    )


def concluding_steps(
    grid: Grid, keys: Keys, inputs: Mapping[str, Input], restrictions: Mapping[str, Restriction]
) -> list[PlanStep]:
    if "verdict" not in keys:
        if not any("says" in total for total in keys.named_tables("totals", None).values()):
            raise keys.error("totals", 'no total "says" anything, so there would be no answer')
        return [Conclude()]
    verdict = keys.table("verdict", "yes no unknown")
    limits = map(HoldToLimit, restrictions.values())
    conclude = Conclude(verdict.text("yes"), verdict.text("no"), verdict.text("unknown", "Unknown"))
    return [*_pairs(grid, keys, inputs), *_objections(keys), *limits, conclude]


def _objections(procedure: Keys) -> Iterator[Objection]:
    for keys in procedure.tables("objections", f"text unsure {SCOPE_KEYS}"):
        text, rule = keys.text("text"), keys.text("rule", "")
        yield Objection(text, rule, read_scope(keys), is_sure=not keys.flag("unsure"))


def _pairs(grid: Grid, procedure: Keys, inputs: Mapping[str, Input]) -> Iterator[Objection]:
    """On a chart of what may go with what: an objection for each two inputs that may not."""
    if "pairs" not in procedure:
        return
    keys = procedure.table("pairs", "field labels says")
    field, labels = known_field(keys, "field", grid), read_texts(keys, "labels")
    for name in labels:
        named_input(keys, "labels", name, inputs)
    for first, second in combinations(labels, 2):
        row = label_position(keys, "labels", grid.rows, labels[first])
        column = label_position(keys, "labels", grid.columns, labels[second])
        if cell_hit(grid, row, column).fields.get(field) is False:
            text = f"{labels[first]} and {labels[second]} {keys.text('says')}"
            yield Objection(text, grid.spec.rule, Scope({first: (TRUE,), second: (TRUE,)}, {}))
