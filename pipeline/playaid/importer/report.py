"""Put an import's result into words: what it made, what it assumed, and what to look at."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from playaid.core.findings import ERROR, Finding, Subject
from playaid.core.spans import spans
from playaid.core.words import counted, quoted
from playaid.importer.doubts import SCANS_DIFFER, Doubt
from playaid.importer.draft import Draft
from playaid.importer.find.pieces import Passage
from playaid.importer.infer.footnotes import note_name
from playaid.importer.result import FiledDoubt, ImportedChart, ImportResult

MAX_LISTED = 40  # Of one chart's findings, or of unused text. The files have them all.

_UNUSED_TEXT_SHOWN = 60  # Characters: enough to know a passage by.
_KINDS = {"grid": "grid", "records": "table of records", "list": "list"}


def report(result: ImportResult, findings: Sequence[Finding], tables_flag: str) -> Iterator[str]:
    """The lines to print. `findings` are those of a check of the game, once imported."""
    for chart in result.charts:
        yield from _chart_lines(result.folder, chart, findings)
        yield ""
    if result.unused:
        yield "Not used, and set aside in corrections.toml:"
        yield from _cut_short([_unused_line(result.folder, each) for each in result.unused])
        yield ""
    yield from map(str, result.remarks)
    yield from _summary(result, findings, tables_flag)


def _chart_lines(folder: Path, chart: ImportedChart, findings: Sequence[Finding]) -> Iterator[str]:
    draft = chart.draft
    chart_id = f"{folder.name}/{chart.name}"
    scans = " and ".join(map(_cited_lines, (draft, *draft.other_scans)))
    if chart.is_new:
        yield f"{chart_id}: {_description(draft)} from {scans}"
        for assumption in draft.assumptions:
            yield f"  assumed  {assumption.reason}"
        for mark in draft.unused_marks:
            yield f"  look at  note {note_name(mark)}: nothing refers to it. Has a cell lost it?"
    else:
        yield f"{chart_id} is in the game already, and is left as it is. Compared with {scans}"

    was_compared = bool(draft.other_scans) or not chart.is_new
    if was_compared and all(filed.doubt.code != SCANS_DIFFER for filed in chart.doubts):
        yield "  the scans agree"
    for _, doubts in groupby(chart.doubts, lambda filed: filed.doubt.reason):
        yield _doubt_line(folder, list(doubts))
    yield from _cut_short([_finding_line(each) for each in findings if _is_news(each, chart)])


def _description(draft: Draft) -> str:
    """Such as `Fire Table [12.9], a 10 x 8 grid`."""
    title = draft.title
    if draft.rule:
        title += f" [{draft.rule}]"
    size = f"{len(draft.row_labels())} x {len(draft.column_labels())}"
    return f"{title}, a {size} {_KINDS[draft.settings.kind]}"


def _cited_lines(draft: Draft) -> str:
    return f"{draft.scan.file}:{draft.scan_keys['lines'].replace(' ', '')}"


def _doubt_line(folder: Path, doubts: Sequence[FiledDoubt]) -> str:
    """One line for the doubts that have one reason."""
    doubt, subject = doubts[0]
    verdict = "inferred" if doubt.is_inference else "look at "
    lines = spans(filed.doubt.place.line for filed in doubts).replace(" ", "")
    start = f"  {verdict} {folder / doubt.place.file}:{lines}: "
    if len(doubts) > 1:
        return f"{start}{doubt.reason}"
    return f"{start}{_row_and_column(subject)}{doubt.reason}{_proposal(doubt)}"


def _row_and_column(subject: Subject) -> str:
    """Such as `row 4, column 3-1: `."""
    names = []
    if subject.row is not None:
        names.append(f"row {subject.row}")
    if subject.column is not None:
        names.append(f"column {subject.column}")
    if subject.side:
        names.append(f"side {subject.side}")
    if not names:
        return ""
    return ", ".join(names) + ": "


def _proposal(doubt: Doubt) -> str:
    """The repair, unless it is made already, changes nothing, or is given in the reason."""
    if not doubt.now or doubt.now == doubt.was or doubt.is_inference or doubt.code == SCANS_DIFFER:
        return ""
    return f" Proposed: {quoted(doubt.now)}."


def _is_news(finding: Finding, chart: ImportedChart) -> bool:
    """Whether a finding is about this chart, and says more than the import's own doubts do."""
    own_files = (f"{chart.name}.csv", f"{chart.name}.toml")
    if not chart.is_new or Path(finding.file).name not in own_files:
        return False
    if finding.code == "open-doubt":
        return False
    return not any(_repeats(finding, filed) for filed in chart.doubts)


def _repeats(finding: Finding, filed: FiledDoubt) -> bool:
    doubt, subject = filed
    if doubt.renames:
        is_on_label = finding.row is None or finding.column is None
        return is_on_label and finding.code in ("label", "spreadsheet")
    if doubt.position is None:
        return False
    return finding.row == subject.row and finding.column == subject.column


def _finding_line(finding: Finding) -> str:
    verdict = "fault  " if finding.severity == ERROR else "suspect"
    return f"  {verdict}  {finding.file}:{finding.line}: {finding.message.splitlines()[0]}"


def _unused_line(folder: Path, passage: Passage) -> str:
    start = quoted(passage.text[:_UNUSED_TEXT_SHOWN])
    return f"  {folder / passage.scan.file}:{spans(passage.lines)}: {start}"


def _cut_short(lines: Sequence[str]) -> Iterator[str]:
    yield from lines[:MAX_LISTED]
    if len(lines) > MAX_LISTED:
        yield f"  and {len(lines) - MAX_LISTED} more"


def _summary(result: ImportResult, findings: Sequence[Finding], flag: str) -> Iterator[str]:
    yield f"Added {counted(len(result.new_charts), 'chart')} to {result.folder}."
    errors = sum(finding.severity == ERROR for finding in findings)
    if errors:
        yield f"`playaid check{flag}` finds {counted(errors, 'error')} to mend before a build."


def offer_of_review(game: str, doubts: int, tables_flag: str) -> str:
    """`doubts` counts all that the review will ask about, in the whole game."""
    command = f"playaid review {shlex.quote(game)}{tables_flag}"
    if not doubts:
        return f"There are no doubts. To proofread it in a browser: {command}"
    return f"{counted(doubts, 'doubt')} to settle. To do that in a browser: {command}"
