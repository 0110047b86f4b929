"""Hold a chart to its entries in corrections.toml."""

from collections.abc import Iterator

from playaid.check.chart_file import ChartFile
from playaid.clean.derive import misplaced
from playaid.core.corrections import Entry
from playaid.core.errors import DataError
from playaid.core.findings import Finding
from playaid.core.message import Message
from playaid.core.sheet import tidy
from playaid.frames.transcript import Address, Edge


def typed_corrections(chart: ChartFile) -> Iterator[DataError]:
    """With no scan to apply them to, corrections must describe the CSV as it is."""
    if chart.spec.has_scan:
        return
    for entry in chart.entries:
        yield from misplaced(entry, _names(chart.rows), _names(chart.columns))
        if entry.line or entry.join or entry.ditto:
            template = "{chart} has no scan, so give a row and column, and no line"
            yield entry.keys.error(None, Message(template, chart=entry.chart), "stale-correction")
        elif entry.now is not None:
            yield from _first_unlike(chart, entry, "now", tidy(entry.now))
        elif entry.was is not None:
            yield from _first_unlike(chart, entry, "was", tidy(entry.was))


def _first_unlike(chart: ChartFile, entry: Entry, key: str, text: str) -> Iterator[DataError]:
    for result in chart.results:
        cell = chart.subject(result.address)
        is_covered = entry.covers(cell.row or "", cell.column or "")
        if is_covered and entry.side in ("", cell.side) and result.raw != text:
            template = "{cell} has {found:quoted}, not {text:quoted}"
            cause = Message(template, cell=cell, found=result.raw, text=text)
            yield entry.keys.error(key, cause, "stale-correction")
            return


def open_doubts(chart: ChartFile) -> Iterator[Finding]:
    """A doubt that quotes a cell or label asks for a reading. Any other is a note to players."""
    for entry in chart.entries:
        if entry.kind != "doubt" or entry.was is None:
            continue
        address = Address(_first(chart.rows, entry.rows), _first(chart.columns, entry.columns))
        if address == Address() or chart.is_as_printed(address):
            continue
        yield chart.spot(address).warning(
            "open-doubt",
            Message("open doubt about {was:quoted}: {reason}", was=entry.was, reason=entry.reason),
            'Settle it in corrections.toml: give "now", or make it [[as_printed]].',
        )


def _names(edge: Edge) -> list[str]:
    return [label.name for label in edge.labels]


def _first(edge: Edge, names: tuple[str, ...]) -> int | None:
    """The position of the first of these labels that the chart has."""
    known = _names(edge)
    for name in names:
        if name in known:
            return known.index(name)
    return None
