"""The checks that need no scan, on one chart. To add one, list it in `survey`."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence

from playaid.check.chart_file import ChartFile, ragged_lines
from playaid.check.entries import open_doubts, typed_corrections
from playaid.check.examples import failed_examples
from playaid.check.marks import undefined_corner_marks, unused_marks
from playaid.check.noting import noting
from playaid.check.procedures.faults import procedure_faults
from playaid.check.reads import unread_cells
from playaid.check.references import chart_references
from playaid.check.report import as_record
from playaid.check.structure import schema_findings
from playaid.check.suspects.find import find_suspects
from playaid.check.suspects.labels import odd_labels
from playaid.core.findings import ERROR, Finding
from playaid.core.game_charts import GameCharts

# After one of these, a line's cells are not where they seem.
_WHOLE_LINE = {"ragged", "slipped-row"}
# After one of these, the chart's order says nothing of its trends.
_MISSHAPEN = {"gap", "overlap", "order", "doubled", "slipped-row", "blank-cell"}
_NEEDS_SHAPE = {"trend", "limit", "outlier", "copied", "unreachable"}
_REPEATS = {"overlap", "doubled"}
_NEEDS_NO_REPEATS = {"order", "symmetry"}
# A label can end one gap and start another, and a cell can hold a gap and an overlap.
_MAY_SHARE_A_PLACE = {"gap", "overlap"}


def survey(chart: ChartFile, charts: GameCharts, words: Counter[str]) -> list[Finding]:
    """`words` counts the words of the game's TOML files, which tell how it spells things."""
    steps: list[Callable[[], Iterable[Finding]]] = [
        lambda: ragged_lines(chart),
        lambda: schema_findings(chart),
        lambda: odd_labels(chart),
        lambda: undefined_corner_marks(chart),
        lambda: unused_marks(chart),
        lambda: unread_cells(chart),
        lambda: map(Finding.from_error, chart_references(chart)),
        lambda: map(Finding.from_error, typed_corrections(chart)),
        lambda: map(Finding.from_error, procedure_faults(chart.grid, charts)),
        lambda: map(Finding.from_error, failed_examples(chart.grid, charts)),
        lambda: open_doubts(chart),
        lambda: find_suspects(chart, words),
    ]
    findings: list[Finding] = []
    for step in steps:
        with noting(findings, chart.spec.keys.path):
            findings.extend(step())
    return findings


def settle(findings: Sequence[Finding]) -> list[Finding]:
    """One slip gives one finding: drop those that only follow from another."""
    errors = [finding for finding in findings if finding.severity == ERROR]
    warnings = [finding for finding in findings if finding.severity != ERROR]
    consequences = _consequences({error.code for error in errors})
    lost_lines = {error.place for error in errors if error.code in _WHOLE_LINE}

    kept: dict[Hashable, Finding] = {}
    for finding in (*errors, *warnings):
        is_in_a_cell = finding.row is not None and finding.column is not None
        is_lost = is_in_a_cell and finding.place in lost_lines and finding.code not in _WHOLE_LINE
        if finding.code not in consequences and not is_lost:
            kept.setdefault(_slip_behind(finding), finding)
    return list(kept.values())


def _consequences(error_codes: set[str]) -> set[str]:
    """The codes that say nothing new, given these errors."""
    codes = set()
    if error_codes - {"example"}:
        codes.add("example")
    if error_codes & _MISSHAPEN:
        codes |= _NEEDS_SHAPE
    if error_codes & _REPEATS:
        codes |= _NEEDS_NO_REPEATS
    return codes


def _slip_behind(finding: Finding) -> Hashable:
    """Findings at one cell or label come of one slip."""
    is_at_a_label_or_cell = finding.row is not None or finding.column is not None
    if is_at_a_label_or_cell and finding.code not in _MAY_SHARE_A_PLACE:
        return finding.place, finding.row, finding.column
    return as_record(finding)
