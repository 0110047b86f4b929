"""Check a roll table's procedure: its scopes, defaults, substitutions and what it carries."""

from collections.abc import Iterator

from playaid.check.procedures.scopes import (
    ANYTHING,
    NUMBER,
    Possible,
    field_values,
    input_values,
    merged,
    unmatchable,
)
from playaid.core.errors import DataError, PlayaidError
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.keys import Keys
from playaid.core.legend import IllegalCell
from playaid.core.message import Message
from playaid.core.names import name_key
from playaid.core.plan.compiler.entries import procedure_keys
from playaid.core.plan.inputs import Input
from playaid.core.plan.interpreter.after_roll import CARRY_SLOT
from playaid.core.plan.interpreter.inputs import read_input
from playaid.core.plan.scope import TRUE
from playaid.core.plan.steps import Plan
from playaid.core.refusal import Refusal, attempt


def rolled_faults(grid: Grid, plan: Plan, charts: GameCharts) -> Iterator[DataError]:
    keys = procedure_keys(grid)
    column = keys.table("column")
    before_roll = input_values(plan.inputs)
    for chart in _summed_charts(column, plan, charts):
        fields = field_values(chart)
        if column.text("field") not in fields:
            lacks = Message("{chart} has no field", chart=chart.spec.name)
            yield column.unknown("field", lacks, column.text("field"), fields)
        of_every_part = {f"every_{name}": values for name, values in fields.items()}
        before_roll = merged(before_roll, fields, of_every_part)
    after_roll = merged(before_roll, field_values(grid))

    for name in keys.table("inputs"):
        entry = keys.table("inputs").table(name, short="label")
        yield from _input_faults(plan.inputs[name], entry, before_roll)
    for entry in keys.tables("strengths", None):
        yield from unmatchable(entry, before_roll)
    for kind in ("shifts", "modifiers"):
        for entry in keys.tables(kind, None):
            yield from unmatchable(entry, before_roll)
            if (entry.number("amount") or 0) % 1:
                yield entry.error("amount", Message("{kind} are whole numbers", kind=kind))
    for entry in keys.tables("substitutions", None):
        yield from unmatchable(entry, before_roll)
        yield from _illegal_replacements(grid, entry.table("replace"))
    for entry in keys.tables("reminders", None, "text"):
        yield from unmatchable(entry, before_roll if entry.flag("refuses") else after_roll)
    for entry in keys.tables("next", None):
        yield from unmatchable(entry, after_roll)
        if entry.flag("each") and "sum" not in column:
            yield entry.error("each", '"each" needs a column that is a sum', "reference")
        yield from _carry_faults(entry, after_roll, grid, charts)


def _summed_charts(column: Keys, plan: Plan, charts: GameCharts) -> list[Grid]:
    if "sum" not in column:
        return []
    _, row, _ = plan.operands
    return [charts.grid(source.chart) for source in plan.inputs[row].rows_of]


def _input_faults(asked: Input, entry: Keys, possible: Possible) -> Iterator[DataError]:
    depends_on_battle = any(source.battles for source in asked.rows_of)
    if asked.default and not depends_on_battle:
        try:
            read_input(asked, asked.default)
        except PlayaidError as error:
            cause = Message("the default is refused: {cause}", cause=error.cause)
            yield entry.error("default", cause, "reference")
    choices = entry.table("choices")
    for name in choices:
        yield from unmatchable(choices.table(name, short="label"), possible)


def _illegal_replacements(grid: Grid, replace: Keys) -> Iterator[DataError]:
    for old in replace:
        try:
            for text in (old, replace.text(old)):
                grid.spec.legend.read(text, derived=True)
        except IllegalCell as error:
            yield replace.error(old, error.cause, "reference")


def _carry_faults(
    entry: Keys, possible: Possible, grid: Grid, charts: GameCharts
) -> Iterator[DataError]:
    # A side's follow-up may call `attacker_rating` just `rating`.
    known = [name.removeprefix(f"{side}_") for name in possible for side in grid.spec.sides]
    known += possible
    target = _rolled_plan(entry.text("chart", ""), charts)
    carry = entry.table("carry")
    for name in carry:
        template = carry.text(name)
        for slot in dict.fromkeys(CARRY_SLOT.findall(template)):
            if slot not in known:
                yield entry.unknown("carry", "there is no input or field", slot, known)
        if target is None:
            continue
        chart = charts.grid(entry.text("chart"))
        if name_key(name) not in target.vocabulary.by_key:
            lacks = Message("{chart} has no input", chart=chart.spec.name)
            yield entry.unknown("carry", lacks, name, target.inputs)
        elif name in target.inputs and not target.inputs[name].rows_of:
            texts = _every_filling(template, possible)
            yield from _always_refused(entry, target.inputs[name], chart, texts)


def _rolled_plan(name: str, charts: GameCharts) -> Plan | None:
    try:
        plan = charts.plan(name) if name else None
    except DataError:
        return None  # That chart has its own finding.
    return plan if plan and plan.dice else None


def _every_filling(template: str, possible: Possible) -> list[str]:
    """Each text that a template can become, where that is a short list; otherwise none."""
    slots = CARRY_SLOT.findall(template)
    if not slots:
        return [template]
    values = possible.get(slots[0], {ANYTHING})
    if len(slots) > 1 or values & {ANYTHING, NUMBER, TRUE}:
        return []
    return [template.replace(f"{{{slots[0]}}}", value) for value in sorted(values)]


def _always_refused(
    entry: Keys, asked: Input, chart: Grid, texts: list[str]
) -> Iterator[DataError]:
    """A fault only if every value is refused, since `only` may rule out the others."""
    axis = chart.column_axis
    answers: list[object]
    if asked.name == axis.name and axis.spec.type == "names":
        answers = [attempt(axis.find, text) for text in texts]
    else:
        answers = [attempt(read_input, asked, text) for text in texts]
    refusals = [answer for answer in answers if isinstance(answer, Refusal)]
    if texts and len(refusals) == len(texts):
        template = "{chart} refuses this {name}: {cause}"
        cause = Message(template, chart=chart.spec.name, name=asked.name, cause=refusals[0].cause)
        yield entry.error("carry", cause, "reference")
