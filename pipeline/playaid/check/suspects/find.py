"""Every suspect in a chart that an editor has not kept as printed."""

from collections import Counter
from collections.abc import Iterator

from playaid.check.chart_file import ChartFile
from playaid.check.damage import guess_damage
from playaid.check.paste import as_printed
from playaid.check.suspects.characters import misread_characters
from playaid.check.suspects.footnotes import fused_notes
from playaid.check.suspects.outliers import outliers
from playaid.check.suspects.slips import copied_lines, slipped_rows
from playaid.check.suspects.suspicion import Suspicion
from playaid.core.findings import Finding
from playaid.core.message import Message
from playaid.frames.transcript import Address, Transcript


def find_suspects(chart: ChartFile, words: Counter[str]) -> Iterator[Finding]:
    yield from _doubted_layouts(chart)
    for code, suspicions in (
        ("slipped-row", slipped_rows(chart)),
        ("spreadsheet", _damaged_texts(chart)),
        ("look-alike", misread_characters(chart, words)),
        ("fused-note", fused_notes(chart)),
        ("outlier", outliers(chart)),
        ("copied", copied_lines(chart)),
    ):
        for suspicion in suspicions:
            spot = chart.spot(suspicion.address)
            if suspicion.is_certain:
                yield spot.error(code, suspicion.cause, *suspicion.advice)
            elif not chart.is_as_printed(suspicion.address):
                yield spot.warning(code, suspicion.cause, *suspicion.advice).advised(
                    "If it is printed so, add this to corrections.toml:",
                    as_printed(chart.spec, spot.subject),
                )


def _doubted_layouts(chart: ChartFile) -> Iterator[Finding]:
    """Every cell may match the scan, and yet stand under the wrong label."""
    for entry in chart.entries:
        if entry.kind == "doubt" and entry.layout:
            yield chart.spot(Address()).error(
                "open-layout",
                Message("the table may have been misread: {reason}", reason=entry.reason),
                "Compare the chart with its scan. If it is right, or once you have mended it, "
                "delete the entry with `layout = true` from corrections.toml.",
            )


def _damaged_texts(chart: Transcript) -> Iterator[Suspicion]:
    """A date or a failed formula is legal text, but hardly what a chart prints."""
    texts = [(result.address, result.raw) for result in chart.results]
    texts += [(address, label.raw) for address, label in chart.labels()]
    distinct = {text for _, text in texts}
    damages = {text: guess_damage(text, is_legal=lambda _: True) for text in distinct}
    for address, text in texts:
        damage = damages[text]
        if damage:
            yield Suspicion(address, damage.cause, (damage.advice,))
