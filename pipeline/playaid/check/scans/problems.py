"""A chart whose derivation has problems, such as a stale correction: tell of each cause once."""

from pathlib import Path

from playaid.check.scans.overlay import Slip
from playaid.clean.derive import Derived
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.findings import Finding
from playaid.core.spec import Spec


def derivation_findings(derived: Derived) -> list[Finding]:
    """A stale correction leaves the scans at odds, and labels that other entries cannot name."""
    findings = [Finding.from_error(problem) for problem in derived.problems]
    stale = [finding for finding in findings if finding.code == "stale-correction"]
    if all(map(_names_a_missing_label, stale)):
        return findings
    return [
        finding
        for finding in findings
        if finding.code != "scans-differ" and not _names_a_missing_label(finding)
    ]


def _names_a_missing_label(finding: Finding) -> bool:
    return "missing_label" in finding.details


def follows_from_a_problem(spec: Spec, derived: Derived, slip: Slip) -> bool:
    """A correction that has failed leaves the scan uncorrected. That is no fault of the CSV."""
    cells = [derived.rows[line][index] for line, index in slip.cells]
    places = [place for cell in cells for place in cell.places]
    scan_lines = {(spec.game.folder / place.file, place.line) for place in places}
    for problem in derived.problems:
        if (Path(problem.file), problem.line) in scan_lines:
            return True
        entry = _entry_at(spec, problem)
        if not entry:
            continue
        is_named = slip.finding.row in entry.rows or slip.finding.column in entry.columns
        is_on_its_line = any(place.line == entry.line for place in places)
        is_its_text = any(cell.text == entry.was for cell in cells)
        # Any failed entry may be why a whole row or column is missing.
        if not cells or is_named or is_on_its_line or is_its_text:
            return True
    return False


def _entry_at(spec: Spec, problem: DataError) -> Entry | None:
    """The entry of corrections.toml that holds the problem's line."""
    above = [
        entry
        for entry in spec.game.corrections.of(spec.name)
        if entry.keys.path == Path(problem.file) and entry.keys.line() <= (problem.line or 0)
    ]
    return max(above, key=lambda entry: entry.keys.line(), default=None)
