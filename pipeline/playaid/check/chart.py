"""Check one chart: against its scans, by its schema, and for suspects.

Where the CSV differs from its scans, the difference is the finding. The other checks then look at
the chart as it should be, and what they would say of the slip goes into that one finding.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from playaid.check import paste
from playaid.check.chart_file import ChartFile, misfit_header
from playaid.check.noting import noting
from playaid.check.scans.compare import compare
from playaid.check.scans.overlay import Slip
from playaid.check.scans.problems import follows_from_a_problem
from playaid.check.survey import settle, survey
from playaid.clean.derive import Derived
from playaid.core.findings import ERROR, Finding
from playaid.core.game_charts import GameCharts
from playaid.core.message import Message, Words
from playaid.core.sheet import Sheet
from playaid.core.spec import Spec

# Each correction that is offered costs a derivation of the chart.
MAX_PASTES = 25
MAX_EFFECTS_TOLD = 3

# What `[[as_printed]]` on a cell answers.
_EXCUSABLE = (
    *("missing-mark", "pair", "symmetry", "limit", "trend"),
    *("look-alike", "fused-note", "outlier", "slipped-row", "spreadsheet"),
)
# What no correction answers.
_ILLEGAL = ("illegal-code", "blank-cell", "undefined-mark", "label", "spreadsheet", "sides")


class Discrepancy(NamedTuple):
    slip: Slip
    correction: str = ""  # TOML that would make the scans give what the CSV has.
    as_printed: str = ""  # TOML that would excuse it from the invariants.


class OpenedChart(NamedTuple):
    """A chart that has been read and compared with its scans, but not yet surveyed."""

    findings: list[Finding]
    sound: ChartFile | None  # As it should be.
    edited: ChartFile | None  # As it is, where that differs in a few single cells.
    differences: list[Discrepancy]


def open_chart(spec: Spec, sheet: Sheet, derived: Derived | None) -> OpenedChart:
    findings: list[Finding] = []
    if not derived:
        return OpenedChart(findings, _read(spec, sheet, findings), None, [])

    overlay, slips = compare(spec, derived, sheet)
    if derived.problems or not slips:
        # There is no other chart to prefer to the CSV.
        differences = [
            Discrepancy(slip) for slip in slips if not follows_from_a_problem(spec, derived, slip)
        ]
        chart = _read(spec, sheet, findings)
        if differences:
            findings.clear()  # They tell better why the CSV makes no chart.
        return OpenedChart(findings, chart, None, differences)

    differences = [_with_correction(spec, derived, slip) for slip in slips[:MAX_PASTES]]
    differences += map(Discrepancy, slips[MAX_PASTES:])
    sound = _read(spec, overlay.derived_sheet(), findings)
    edited = None
    if len(slips) <= MAX_PASTES and any(slip.now is not None for slip in slips):
        edited = _read(spec, sheet, [])
    return OpenedChart(findings, sound, edited, differences)


def _read(spec: Spec, sheet: Sheet, findings: list[Finding]) -> ChartFile | None:
    misfit = misfit_header(sheet)
    if misfit:
        findings.append(misfit)
        return None
    with noting(findings, sheet.path):
        return ChartFile(spec, sheet)
    return None


def _with_correction(spec: Spec, derived: Derived, slip: Slip) -> Discrepancy:
    if slip.now is None:
        return Discrepancy(slip)
    line, index = slip.cells[0]
    correction = paste.correction(spec, derived, line, index, slip.now)
    return Discrepancy(slip, correction, paste.as_printed(spec, slip.finding.subject))


def check_chart(opened: OpenedChart, charts: GameCharts, words: Counter[str]) -> list[Finding]:
    surveyed: list[Finding] = []
    effects: list[Finding] = []  # What the CSV's differences do to the other checks.
    if opened.sound:
        surveyed = survey(opened.sound, charts, words)
    if opened.sound and opened.edited:
        as_edited = survey(opened.edited, GameCharts(charts.game, opened.edited.grid), words)
        effects = [finding for finding in as_edited if finding not in surveyed]

    told = []
    for difference in opened.differences:
        own_effects = effects
        if len(opened.differences) > 1:
            own_effects = [each for each in effects if _at_one_cell(each, difference.slip.finding)]
        told.append(_advised(difference, own_effects))
    return [*opened.findings, *told, *settle(surveyed)]


def _at_one_cell(one: Finding, other: Finding) -> bool:
    return one.row == other.row and one.column == other.column


def _advised(difference: Discrepancy, effects: Sequence[Finding]) -> Finding:
    """Add to a changed cell's finding what else the change breaks, and how to keep it."""
    finding = difference.slip.finding
    if difference.slip.now is None:
        return finding
    illegal = [each for each in effects if each.code in _ILLEGAL and each.severity == ERROR]
    if illegal:
        return finding.advised(_also_fails(finding, illegal[0]))
    also = [_also_fails(finding, effect) for effect in settle(effects)[:MAX_EFFECTS_TOLD]]
    return finding.advised(*also, *_how_to_keep(difference, effects))


def _also_fails(finding: Finding, effect: Finding) -> Message:
    told = effect.headline
    if effect.subject == finding.subject:
        told = effect.cause
    elif effect.file != finding.file:
        file = Path(effect.file).name
        told = Message("{file}:{line}: {told}", file=file, line=effect.line, told=told)
    return Message("It fails another check too: {effect}", effect=told)


def _how_to_keep(difference: Discrepancy, effects: Sequence[Finding]) -> Iterator[Words]:
    if not difference.correction:
        return
    steps = "add to corrections.toml"
    if any(effect.code not in _EXCUSABLE for effect in effects):
        steps = "mend that too, and add to corrections.toml"
    yield Message("Or, if the printed chart really has this, {steps}:", steps=steps)
    yield difference.correction
    if any(effect.code in _EXCUSABLE for effect in effects):
        yield difference.as_printed
