"""The checks that need no scan, on one table: gather its facts, then settle what they show."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from playaid.check.axes import survey_axes
from playaid.check.cells import survey_cells
from playaid.check.examples import failed_examples
from playaid.check.facts import Facts
from playaid.check.findings import ERROR, Finding, Spot, from_error, noting
from playaid.check.invariants import survey_invariants
from playaid.check.procedures import procedure_faults
from playaid.check.references import open_doubts, table_references, typed_corrections
from playaid.check.suspects.find import find_suspects
from playaid.check.table import Table, ragged_cause, row_noun
from playaid.check.trends import survey_trends
from playaid.core.game_charts import GameCharts

# After one of these, a line's cells are not where they seem.
_WHOLE_LINE = ("ragged", "slipped-row")
# After one of these, the chart's order says nothing of its trends.
_MISSHAPEN = ("gap", "overlap", "order", "doubled", "slipped-row", "blank-cell")


class Survey(NamedTuple):
    facts: Facts
    findings: list[Finding]  # Those that need no schema.


def survey(table: Table, shelf: GameCharts, words: Counter[str]) -> Survey:
    spec, toml = table.spec, table.spec.keys.path
    facts = Facts(frozenset((*spec.legend.codes, *spec.legend.marks)), [], [], [], [], [], [])
    findings = [
        Spot(table.file, row.line, "".join(row.cells[:1]), None, row_noun(spec)).finding(
            "ragged", ragged_cause(row.cells, len(table.grid.sheet.header.cells))
        )
        for row in table.ragged
    ]
    for step in (
        lambda: survey_axes(table, facts),
        lambda: survey_cells(table, facts),
        lambda: survey_invariants(table, facts),
        lambda: survey_trends(table, facts),
        lambda: map(from_error, table_references(table)),
        lambda: map(from_error, () if spec.has_scan else typed_corrections(table)),
        lambda: map(from_error, procedure_faults(table.grid, shelf)),
        lambda: map(from_error, failed_examples(table.grid, shelf)),
        lambda: open_doubts(table),
        lambda: find_suspects(table, words),
    ):
        with noting(findings, toml):
            findings.extend(step() or ())
    return Survey(facts, findings)


def settle(findings: Sequence[Finding]) -> list[Finding]:
    """One slip gives one finding: drop those that only follow from another."""
    errors = [finding for finding in findings if finding.severity == ERROR]
    codes = {finding.code for finding in errors}
    follow = {"example"} if codes - {"example"} else set()
    if not codes.isdisjoint(_MISSHAPEN):
        follow |= {"trend", "limit", "outlier", "copied", "unreachable"}
    if not codes.isdisjoint(("overlap", "doubled")):
        follow |= {"order", "symmetry"}
    lost = {(each.file, each.line) for each in errors if each.code in _WHOLE_LINE}
    kept: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda each: each.severity != ERROR):
        in_cell = finding.row is not None and finding.column is not None
        if finding.code in follow or (
            in_cell and (finding.file, finding.line) in lost and finding.code not in _WHOLE_LINE
        ):
            continue
        # A label can end one gap and start another, and a cell can hold a gap and an overlap.
        alone = (finding.row, finding.column) != (None, None) and finding.code not in _MISSHAPEN[:2]
        kept.setdefault(finding[2:6] if alone else finding, finding)
    return list(kept.values())
