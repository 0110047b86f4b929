"""Every check against evidence. To add one, list it here."""

from collections.abc import Callable, Iterator

from playaid.check.evidence import (
    amounts,
    battles,
    cited_rows,
    dice,
    fields,
    idle,
    limits,
    naming,
    row_prose,
    rule_numbers,
    twins,
    vocabulary,
)
from playaid.check.evidence.dossier import Dossier
from playaid.check.noting import noting
from playaid.core.findings import Finding
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid

_CHECKS: tuple[Callable[[Dossier], Iterator[Finding]], ...] = (
    amounts.wrong_amounts,
    amounts.wrong_scope_numbers,
    amounts.wrong_ceilings,
    amounts.wrong_quotations,
    cited_rows.rows_left_out,
    cited_rows.wrong_rows,
    fields.wrong_fields,
    fields.wrong_flags,
    fields.wrong_tones,
    vocabulary.misspelt_names,
    vocabulary.fields_of_another_type,
    twins.unlike_twins,
    row_prose.wrong_factors,
    row_prose.reminders_for_other_rows,
    dice.wrong_dice,
    limits.wrong_clamps,
    limits.wrong_shift_caps,
    naming.wrong_choices,
    naming.wrong_follow_ups,
    naming.wrong_lookups,
    naming.wrong_inputs,
    naming.wrong_answers,
    rule_numbers.wrong_chart_rule,
    rule_numbers.mistyped_rules,
    battles.wrong_battles,
    battles.charts_that_battles_lack,
    battles.scales_that_battles_lack,
    idle.impossible_scopes,
    idle.unreachable_columns,
    idle.unread_inputs,
    idle.unused_options,
    idle.idle_replacements,
    idle.useless_carries,
    idle.lone_combinations,
)


def contradictions(grid: Grid, charts: GameCharts) -> list[Finding]:
    """For a chart whose other checks found no error, so that its keys have the right types."""
    dossier = Dossier(grid, charts)
    findings: list[Finding] = []
    for check in _CHECKS:
        with noting(findings, grid.spec.keys.path):
            findings.extend(check(dossier))
    return findings
