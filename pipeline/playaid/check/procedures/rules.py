"""Check the rules of a procedure: its scopes, defaults, substitutions and what it carries."""

from collections.abc import Iterator

from playaid.check.procedures.outcomes import rolls_with_no_outcome
from playaid.check.procedures.scopes import (
    ANYTHING,
    NUMBER,
    Possible,
    field_values,
    input_values,
    merged,
    result_values,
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
from playaid.core.plan.steps import FindRecords, Plan, WalkPath
from playaid.core.refusal import Refusal, attempt

_KINDS_BEFORE_THE_ROLL = (
    *("strengths", "limits", "shifts", "modifiers"),
    *("substitutions", "outcomes", "objections"),
)


def rule_faults(grid: Grid, keys: Keys, plan: Plan, charts: GameCharts) -> Iterator[DataError]:
    column = keys.table("column")
    totals = {name: {NUMBER, TRUE} for name in keys.table("totals")}
    before_roll = merged(input_values(plan.inputs), totals)
    for chart in _summed_charts(column, plan, charts):
        fields = field_values(chart)
        if column.text("field") not in fields:
            lacks = Message("{chart} has no field", chart=chart.spec.name)
            yield column.unknown("field", lacks, column.text("field"), fields)
        of_every_part = {f"every_{name}": values for name, values in fields.items()}
        before_roll = merged(before_roll, fields, of_every_part)
    after_roll = merged(before_roll, result_values(grid, keys))

    for name in keys.table("inputs"):
        entry = keys.table("inputs").table(name, short="label")
        yield from _input_faults(plan.inputs[name], entry, before_roll)
    for entry in _entries_before_the_roll(keys):
        yield from unmatchable(entry, before_roll, ("only", "except", "counts", "waived"))
    for kind in ("shifts", "modifiers"):
        for entry in keys.tables(kind, None):
            if (entry.number("amount") or 0) % 1:
                yield entry.error("amount", Message("{kind} are whole numbers", kind=kind))
    for entry in keys.tables("substitutions", None):
        yield from _illegal_replacements(grid, entry.table("replace"))
    for entry in keys.tables("reminders", None, "text"):
        yield from unmatchable(entry, before_roll if entry.flag("refuses") else after_roll)
    for entry in keys.tables("next", None):
        yield from unmatchable(entry, before_roll if "misses" in entry else after_roll)
        if entry.flag("each") and "sum" not in column:
            yield entry.error("each", '"each" needs a column that is a sum', "reference")
        if "misses" in entry:
            yield from unmatchable(entry, _results_of(entry.text("chart"), charts), ("misses",))
        yield from _carry_faults(entry, after_roll, grid, charts)
    yield from _unknown_fight_flags(grid, keys, charts)
    yield from rolls_with_no_outcome(keys, plan)


def _entries_before_the_roll(keys: Keys) -> Iterator[Keys]:
    for kind in _KINDS_BEFORE_THE_ROLL:
        yield from keys.tables(kind, None)
    for total in keys.named_tables("totals", None).values():
        yield from total.tables("amounts", None)


def _results_of(name: str, charts: GameCharts) -> Possible:
    grid = charts.grid(name)
    return result_values(grid, procedure_keys(grid))


def _unknown_fight_flags(grid: Grid, keys: Keys, charts: GameCharts) -> Iterator[DataError]:
    """Each must be set by the chart itself, or by one that it leads to."""
    flags = result_values(grid, keys)
    entries, seen = keys.tables("next", None), set()
    while entries:
        name = entries.pop().text("chart", "")
        if name in charts.game.chart_names and name not in seen:
            seen.add(name)
            flags |= _results_of(name, charts)
            entries += procedure_keys(charts.grid(name)).tables("next", None)
    for flag in keys.texts("fight"):
        if flag not in flags:
            yield keys.unknown("fight", "no result of this fight sets", flag, flags)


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
    target = _plan_with_inputs(entry.text("chart", ""), charts)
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


def _plan_with_inputs(name: str, charts: GameCharts) -> Plan | None:
    try:
        plan = charts.plan(name) if name else None
    except DataError:
        return None  # That chart has its own finding.
    return plan if plan and not isinstance(plan.steps[0], WalkPath | FindRecords) else None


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
