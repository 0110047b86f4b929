"""Tell the user what an import assumed, and what to look at."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from playaid.check.findings import ERROR, Finding
from playaid.core.names import quoted
from playaid.importer.draft import spans
from playaid.importer.run import Added, Outcome, Placed

MAX_LISTED = 40  # Of one chart's findings, or of unused text. The files have them all.


def report(outcome: Outcome, findings: Sequence[Finding], tables_flag: str) -> Iterator[str]:
    left = list(findings)
    for added in outcome.charts:
        own = [
            f for f in left if Path(f.file).stem == added.name and Path(f.file).parent.name != "ocr"
        ]
        yield from _chart(outcome, added, own if added.is_new else [])
        yield ""
    if outcome.unused:
        yield "Not used, and set aside in corrections.toml:"
        for text in outcome.unused[:MAX_LISTED]:
            start = text.text if len(text.text) < 60 else text.text[:59] + "…"
            yield f"  {outcome.folder / text.scan.file}:{spans(text.lines)}: {quoted(start)}"
        if more := outcome.unused[MAX_LISTED:]:
            yield f"  and {len(more)} more"
        yield ""
    yield from outcome.remarks
    yield from _summary(outcome, findings, tables_flag)


def _chart(outcome: Outcome, added: Added, findings: Sequence[Finding]) -> Iterator[str]:
    draft, chart = added.draft, f"{outcome.folder.name}/{added.name}"
    scans = " and ".join(
        f"{each.scan.file}:{each.scan_keys['lines'].replace(' ', '')}"
        for each in (draft, *draft.others)
    )
    if added.is_new:
        size = f"{len(draft.row_labels())} x {len(draft.column_labels())}"
        kind = draft.toml.get("kind", "grid")
        rule = f" [{draft.rule}]" if draft.rule else ""
        yield f"{chart}: {draft.title}{rule}, a {size} {kind} from {scans}".replace(
            "records from", "table of records from"
        )
        for assumption in draft.assumed:
            yield f"  assumed  {assumption}"
        for mark in draft.unused_notes:
            yield f"  look at  note {mark[1:]}: nothing in the table refers to it. Has a cell lost it?"
    else:
        yield f"{chart} is in the game already, and is left as it is. Compared with {scans}"
    if (draft.others or not added.is_new) and not any(
        "scans differ" in p.query.reason for p in added.queries
    ):
        yield "  the scans agree"
    for _, group in groupby(added.queries, lambda placed: placed.query.reason):
        yield from _query(outcome, list(group))
    doubted = {
        (placed.place.get("row"), placed.place.get("column"))
        for placed in added.queries
        if placed.query.kind == "correction" and placed.query.place
    }
    renamed = any(placed.query.renames for placed in added.queries)
    news = [
        finding
        for finding in findings
        if (finding.row, finding.column) not in doubted or not (finding.row or finding.column)
        if finding.code != "open-doubt"
        and not (
            renamed
            and finding.code in ("label", "spreadsheet")
            and not (finding.row and finding.column)
        )
    ]
    for finding in news[:MAX_LISTED]:
        kind = "fault  " if finding.severity == ERROR else "suspect"
        yield f"  {kind}  {finding.file}:{finding.line}: {finding.message.splitlines()[0]}"
    if news[MAX_LISTED:]:
        yield f"  and {len(news) - MAX_LISTED} more"


def _query(outcome: Outcome, same: Sequence[Placed]) -> Iterator[str]:
    query, place = same[0]
    lines = spans(placed.query.line for placed in same).replace(" ", "")
    names = ", ".join(f"{key} {place[key]}" for key in ("row", "column", "side") if key in place)
    where = f"{outcome.folder / query.scan.file}:{lines}: " + (
        f"{names}: " if names and len(same) == 1 else ""
    )
    kind = "inferred" if query.kind == "inference" else "look at "
    proposes = query.now is not None and query.now != query.keys.get("was") and len(same) == 1
    proposal = (
        f" Proposed: {quoted(query.now or '')}."
        if proposes and "differ" not in query.reason
        else ""
    )
    yield f"  {kind} {where}{query.reason}{proposal}"


def _summary(outcome: Outcome, findings: Sequence[Finding], tables_flag: str) -> Iterator[str]:
    new = [added for added in outcome.charts if added.is_new]
    doubts = sum(p.query.kind == "correction" for added in outcome.charts for p in added.queries)
    errors = sum(finding.severity == ERROR for finding in findings)
    yield f"Added {_count(len(new), 'chart')} to {outcome.folder}."
    if doubts:
        yield (
            f"{outcome.folder / 'corrections.toml'} has {_count(doubts, 'new doubt')}. No repair is "
            f"applied until you take the # from before its `now` and run `playaid clean{tables_flag}`."
        )
    if errors:
        yield f"`playaid check{tables_flag}` finds {_count(errors, 'error')} to mend before a build."
    elif new:
        yield f"Next: playaid show {outcome.folder.name}/{new[0].name}{tables_flag}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
