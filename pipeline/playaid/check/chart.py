"""Check one chart: against its scans, by its structure, and for suspects.

Where the CSV differs from its scans, the difference is the finding. The other checks then look at
the chart as it should be, and what they would say of the slip goes into that one finding.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from playaid.check import paste
from playaid.check.compare import Slip, compare
from playaid.check.findings import ERROR, Finding, Spot, from_error, noting
from playaid.check.survey import Survey, settle, survey
from playaid.check.table import Table, misfit_header
from playaid.clean.derive import Derived
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.game_charts import GameCharts
from playaid.core.sheet import Sheet
from playaid.core.spec import Spec

MAX_PASTES = 25

# What `[[as_printed]]` on a cell answers.
_EXCUSABLE = (
    *("missing-mark", "pair", "symmetry", "limit", "trend"),
    *("look-alike", "fused-note", "outlier", "slipped-row", "spreadsheet"),
)
_ILLEGAL = ("illegal-code", "blank-cell", "undefined-mark", "label", "spreadsheet", "sides")


class Difference(NamedTuple):
    finding: Finding
    restorable: bool  # It is one cell, and its message still lacks what to do.
    correction: str
    as_printed: str


class Opened(NamedTuple):
    """A chart that has been read and compared, but not yet surveyed."""

    findings: list[Finding]
    table: Table | None  # As it should be.
    edited: Table | None  # As it is, where that differs.
    differences: list[Difference]


class Inspection(NamedTuple):
    """All that is known of a chart before the schemas run. It can pass between processes."""

    findings: list[Finding]
    surveys: list[Survey]  # Of the table, and then of the edited one.
    differences: list[Difference]


def open_chart(spec: Spec, sheet: Sheet, derived: Derived | None) -> Opened:
    findings: list[Finding] = []
    slips, sound = [], sheet
    if derived:
        overlay, found = compare(spec, derived, sheet)
        slips = [slip for slip in found if not _is_explained(spec, derived, slip)]
        if found and not derived.problems:
            sound = overlay.derived_sheet()
    differences = [
        _difference(spec, derived, slip, number < MAX_PASTES)
        for number, slip in enumerate(slips)
        if derived
    ]
    table = _table(spec, sound, findings if sound is not sheet or not slips else [])
    one_cell = any(difference.restorable for difference in differences)
    if one_cell and sound is not sheet and len(differences) <= MAX_PASTES:
        return Opened(findings, table, _table(spec, sheet, []), differences)
    return Opened(findings, table, None, differences)


def _table(spec: Spec, sheet: Sheet, findings: list[Finding]) -> Table | None:
    if misfit := misfit_header(sheet):
        findings.append(misfit)
        return None
    with noting(findings, sheet.path):
        return Table(spec, sheet)
    return None


def _is_explained(spec: Spec, derived: Derived, slip: Slip) -> bool:
    """A correction that has failed leaves the scan uncorrected. That is no fault of the CSV."""
    fields = [derived.rows[line][index] for line, index in slip.places]
    lines = {(spec.game.folder / s.file, s.line) for field in fields for s in field.places}
    for problem in derived.problems:
        if (Path(problem.file), problem.line) in lines:
            return True
        if entry := _entry_at(spec, problem):
            named = slip.finding.row in entry.rows or slip.finding.column in entry.columns
            if named or not fields or any(line == entry.line for _, line in lines):
                return True
            if any(derived.rows[line][index].text == entry.was for line, index in slip.places):
                return True
    return False


def _entry_at(spec: Spec, problem: DataError) -> Entry | None:
    above = [
        entry
        for entry in spec.game.corrections.of(spec.name)
        if entry.keys.path == Path(problem.file) and entry.keys.line() <= (problem.line or 0)
    ]
    return max(above, key=lambda entry: entry.keys.line(), default=None)


def _difference(spec: Spec, derived: Derived, slip: Slip, with_paste: bool) -> Difference:
    finding, correction = slip.finding, ""
    if slip.now is not None and with_paste and not derived.problems:
        correction = paste.correction(spec, derived, *slip.places[0], slip.now)
    kept = paste.as_printed(spec, Spot("", 0, finding.row, finding.column)) if correction else ""
    return Difference(finding, slip.now is not None, correction, kept)


def inspect_chart(opened: Opened, shelf: GameCharts, words: Counter[str]) -> Inspection:
    surveys = [survey(opened.table, shelf, words)] if opened.table else []
    if opened.table and opened.edited:
        surveys.append(survey(opened.edited, GameCharts(shelf.game, opened.edited.grid), words))
    return Inspection(opened.findings, surveys, opened.differences)


def conclude(inspections: Sequence[Inspection]) -> list[list[Finding]]:
    """Run the schemas over every chart at once, and give each chart's findings."""
    from playaid.check.schemas import validate  # Late, so that workers never wait for pandas.

    failures = iter(validate([each.facts for chart in inspections for each in chart.surveys]))
    concluded = []
    for findings, surveys, differences in inspections:
        found = [[*next(failures), *each.findings] for each in surveys]
        sound, edited = [*found, [], []][:2]
        effects = [finding for finding in edited if finding not in sound]
        told = [_advised(each, effects, len(differences) == 1) for each in differences]
        concluded.append([*findings, *told, *settle(sound)])
    return concluded


def _advised(difference: Difference, effects: Sequence[Finding], alone: bool) -> Finding:
    finding = difference.finding
    if not difference.restorable:
        return finding
    own = [
        effect
        for effect in effects
        if alone or (effect.row, effect.column) == (finding.row, finding.column)
    ]
    return finding._replace(message="".join((finding.message, *_advice(difference, own))))


def _advice(difference: Difference, effects: Sequence[Finding]) -> Iterator[str]:
    finding = difference.finding
    illegal = [each for each in effects if each.code in _ILLEGAL and each.severity == ERROR]
    yield " Restore it."
    for effect in illegal[:1] or settle(effects)[:3]:
        headline = effect.message.partition("\n")[0]
        if (effect.row, effect.column) == (finding.row, finding.column):
            headline = headline.removeprefix(finding.message.partition(": ")[0] + ": ")
        elif effect.file != finding.file:
            headline = f"{Path(effect.file).name}:{effect.line}: {headline}"
        yield f"\nIt fails another check too: {headline}"
    if illegal or not difference.correction:
        return
    excusable = [each for each in effects if each.code in _EXCUSABLE]
    more = "mend that too, and " if len(excusable) < len(effects) else ""
    yield f"\nOr, if the printed chart really has this, {more}add to corrections.toml:\n"
    yield difference.correction
    if excusable:
        yield f"\n{difference.as_printed}"


def derive_problems(derived: Derived) -> list[Finding]:
    """A stale correction leaves scans at odds, and labels that others cannot name: tell it once."""
    stale = [problem for problem in derived.problems if problem.code == "stale-correction"]
    unnamed = [each for each in stale if re.search(" has no (row|column) ", str(each.cause))]
    return [
        from_error(problem)
        for problem in derived.problems
        if len(stale) == len(unnamed) or not (problem.code == "scans-differ" or problem in unnamed)
    ]
