"""Every suspect in a chart that an editor has not kept as printed."""

from collections import Counter
from collections.abc import Iterator

from playaid.check.damage import guess_damage
from playaid.check.findings import ERROR, WARNING, Finding, Spot
from playaid.check.paste import as_printed
from playaid.check.suspects.characters import lookalikes
from playaid.check.suspects.footnotes import fused_notes
from playaid.check.suspects.outliers import outliers
from playaid.check.suspects.slips import copied_lines, slipped_rows
from playaid.check.table import Table


def find_suspects(table: Table, words: Counter[str]) -> Iterator[Finding]:
    doubts = []
    for spot, cause, illegal in slipped_rows(table):
        if illegal:
            yield spot.finding("slipped-row", cause, ERROR)
        else:
            doubts.append(("slipped-row", spot, cause))
    for code, found in (
        ("spreadsheet", _damaged(table)),
        ("look-alike", lookalikes(table, words)),
        ("fused-note", fused_notes(table)),
        ("outlier", outliers(table)),
        ("copied", copied_lines(table)),
    ):
        doubts += [(code, spot, cause) for spot, cause in found]
    for code, spot, cause in doubts:
        if not table.is_as_printed(spot):
            paste = as_printed(table.spec, spot)
            advice = f"If it is printed so, add this to corrections.toml:\n{paste}"
            yield spot.finding(code, f"{cause}\n{advice}", WARNING)


def _damaged(table: Table) -> Iterator[tuple[Spot, str]]:
    """A date or a failed formula is legal text, but hardly what a chart prints."""
    damage = {text: cause for text in table.counts if (cause := _guess(text))}
    for result in table.results if damage else ():
        if result.raw in damage:
            yield table.at(result), damage[result.raw]
    for axis, position in table.labels():
        if cause := _guess(axis.labels[position].raw):
            yield table.label_spot(axis, position), cause


def _guess(text: str) -> str | None:
    damage = guess_damage(text, lambda _: True)
    return f"{damage.cause}\n{damage.advice}" if damage else None
