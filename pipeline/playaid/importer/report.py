"""Tell the user what an import assumed, and what to look at."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from playaid.check.findings import ERROR, Finding
from playaid.core.words import quoted
from playaid.importer.draft import Draft, spans
from playaid.importer.pairing import SCANS_DIFFER
from playaid.importer.run import Added, Outcome, Placed

MAX_LISTED = 40  # Of one chart's findings, or of unused text. The files have them all.

_KINDS = {"grid": "grid", "records": "table of records", "list": "list"}


def report(outcome: Outcome, findings: Sequence[Finding], tables_flag: str) -> Iterator[str]:
    """`findings` are those of a check of the game, once imported."""
    for added in outcome.charts:
        yield from _heading(f"{outcome.folder.name}/{added.name}", added)
        for _, same in groupby(added.queries, lambda placed: placed.query.reason):
            yield _query(outcome, list(same))
        yield from _listed([_finding(each) for each in findings if _is_news(each, added)])
        yield ""
    if outcome.unused:
        yield "Not used, and set aside in corrections.toml:"
        yield from _listed(
            [
                f"  {outcome.folder / text.scan.file}:{spans(text.lines)}: {quoted(text.text[:60])}"
                for text in outcome.unused
            ]
        )
        yield ""
    yield from outcome.remarks
    yield from _summary(outcome, findings, tables_flag)


def _listed(lines: list[str]) -> Iterator[str]:
    yield from lines[:MAX_LISTED]
    if more := lines[MAX_LISTED:]:
        yield f"  and {len(more)} more"


def _heading(chart: str, added: Added) -> Iterator[str]:
    draft = added.draft
    scans = " and ".join(map(_lines, (draft, *draft.others)))
    if added.is_new:
        size = f"{len(draft.row_labels())} x {len(draft.column_labels())}"
        kind = _KINDS[draft.toml.get("kind", "grid")]
        rule = f" [{draft.rule}]" if draft.rule else ""
        yield f"{chart}: {draft.title}{rule}, a {size} {kind} from {scans}"
        for assumption in draft.assumed:
            yield f"  assumed  {assumption}"
        for mark in draft.unused_notes:
            yield f"  look at  note {mark[1:]}: nothing refers to it. Has a cell lost it?"
    else:
        yield f"{chart} is in the game already, and is left as it is. Compared with {scans}"
    differ = any(placed.query.reason.startswith(SCANS_DIFFER) for placed in added.queries)
    if (draft.others or not added.is_new) and not differ:
        yield "  the scans agree"


def _lines(draft: Draft) -> str:
    return f"{draft.scan.file}:{draft.scan_keys['lines'].replace(' ', '')}"


def _query(outcome: Outcome, same: Sequence[Placed]) -> str:
    """One line for the queries that have one reason."""
    query, place = same[0]
    kind = "inferred" if query.kind == "inference" else "look at "
    lines = spans(placed.query.line for placed in same).replace(" ", "")
    start = f"  {kind} {outcome.folder / query.scan.file}:{lines}: "
    if len(same) > 1:
        return start + query.reason
    names = ", ".join(f"{key} {place[key]}" for key in ("row", "column", "side") if key in place)
    said = query.reason.startswith(SCANS_DIFFER) or query.now == query.keys.get("was")
    proposal = f" Proposed: {quoted(query.now)}." if query.now and not said else ""
    return f"{start}{names}{': ' * bool(names)}{query.reason}{proposal}"


def _is_news(finding: Finding, added: Added) -> bool:
    """Whether it is about this chart, and says more than the import's own doubts do."""
    own_files = (f"{added.name}.csv", f"{added.name}.toml")
    if not added.is_new or Path(finding.file).name not in own_files:
        return False
    on_label = finding.code in ("label", "spreadsheet") and None in (finding.row, finding.column)
    return finding.code != "open-doubt" and not any(
        on_label
        if query.renames
        else query.place and (finding.row, finding.column) == (at.get("row"), at.get("column"))
        for query, at in added.queries
    )


def _finding(finding: Finding) -> str:
    kind = "fault  " if finding.severity == ERROR else "suspect"
    return f"  {kind}  {finding.file}:{finding.line}: {finding.message.splitlines()[0]}"


def _summary(outcome: Outcome, findings: Sequence[Finding], flag: str) -> Iterator[str]:
    new = [added for added in outcome.charts if added.is_new]
    doubts = sum(p.query.kind == "correction" for added in outcome.charts for p in added.queries)
    errors = sum(finding.severity == ERROR for finding in findings)
    yield f"Added {_count(len(new), 'chart')} to {outcome.folder}."
    if doubts:
        yield f"{outcome.folder / 'corrections.toml'} has {_count(doubts, 'new doubt')}."
        yield f"To accept a repair, take the # from before its `now` and run `playaid clean{flag}`."
    if errors:
        yield f"`playaid check{flag}` finds {_count(errors, 'error')} to mend before a build."
    elif new:
        yield f"Next: playaid show {outcome.folder.name}/{new[0].name}{flag}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
