"""Run a chart's pandera schema, and make a finding of each failure case, with advice."""

from collections.abc import Callable, Iterator
from functools import cached_property

from playaid.check.chart_file import ChartFile
from playaid.check.damage import guess_damage
from playaid.check.suspects.footnotes import unfused
from playaid.core.bands import parse_band, parse_ratio
from playaid.core.errors import DataError
from playaid.core.findings import Finding
from playaid.core.message import Message
from playaid.core.names import nearest
from playaid.frames.transcript import Address, Breach
from playaid.sources.lookalikes import likely_reading

# Advice is slow to work out, and a chart with more illegal texts than this is wrong throughout.
MAX_ADVISED_TEXTS = 200
MAX_KNOWN_TEXTS = 100
MAX_LISTED_CODES = 20


def schema_findings(chart: ChartFile) -> Iterator[Finding]:
    # Imported late, so that findings can be printed, and a build begun, without pandas.
    from playaid.frames.frame import chart_frame
    from playaid.frames.schema import chart_schema, failure_cases

    faults: list[DataError] = []
    schema = chart_schema(chart.spec, faults)
    adviser = Adviser(chart)
    for breach in failure_cases(schema, chart_frame(chart)):
        yield adviser.finding(breach)
    yield from map(Finding.from_error, faults)


class Adviser:
    """The schema says what is wrong. This adds what was likely meant."""

    def __init__(self, chart: ChartFile) -> None:
        self._chart = chart
        self._advised: dict[tuple[str, int], Finding] = {}

    def finding(self, breach: Breach) -> Finding:
        if breach.declared_at:
            return Finding(
                breach.code,
                breach.declared_at,
                breach.cause,
                breach.subject,
                cause_stands_alone=True,
            )
        finding = self._chart.spot(breach.address).error(breach.code, breach.cause)
        if "unread" in finding.details:
            return _unread_numbers(finding, self._parser(breach.address))
        if breach.code == "illegal-code":
            return self._illegal_cell(finding, breach.address)
        return finding

    def _parser(self, address: Address) -> Callable[[str], object]:
        spec = self._chart.spec
        is_odds_row = address.column is None and spec.rows.type == "ratios"
        is_odds_column = address.row is None and spec.columns.type == "ratios"
        if is_odds_row or is_odds_column:
            return parse_ratio
        return parse_band

    def _illegal_cell(self, finding: Finding, address: Address) -> Finding:
        row, column, side = (position or 0 for position in address)
        raw = self._chart.cell(row, column)[side].raw
        if (raw, column) not in self._advised:
            if len(self._advised) >= MAX_ADVISED_TEXTS:
                return finding
            self._advised[raw, column] = self._advise(finding, raw, column)
        return self._advised[raw, column]._replace(place=finding.place, subject=finding.subject)

    def _advise(self, finding: Finding, raw: str, column: int) -> Finding:
        def is_legal(text: str) -> bool:
            return self._chart.is_legal(text, column)

        damaged = _as_damage(finding, raw, is_legal)
        if damaged:
            return damaged
        known = list(filter(is_legal, self._usual_texts))
        return _with_hint(finding, _likely_result(raw, is_legal, known) or self._codes_in(column))

    @cached_property
    def _usual_texts(self) -> list[str]:
        """The chart's texts, the commonest first, and then its legend's plain codes."""
        texts = [text for text, _ in self._chart.counts.most_common(MAX_KNOWN_TEXTS)]
        codes = self._chart.spec.legend.codes.values()
        return texts + [code.code for code in codes if not code.slots]

    def _codes_in(self, column: int) -> Message:
        codes = [code for code in self._chart.spec.legend.codes.values() if code.in_cells]
        only = self._chart.columns.labels[column].spec.codes
        if only:
            codes = [code for code in codes if code.code in only]
        shown = tuple(dict.fromkeys(code.shown for code in codes))
        return Message("The codes here are {codes:and}.", codes=shown[:MAX_LISTED_CODES])


def _likely_result(raw: str, is_legal: Callable[[str], bool], known: list[str]) -> Message | None:
    reading = likely_reading(raw, is_legal, known)
    if reading:
        return _did_you_mean(reading)
    fused = unfused(raw, is_legal)
    if fused:
        return Message("Is it {value:quoted} with note {note}?", value=fused.value, note=fused.note)
    close = nearest(raw, known, 2)
    if close:
        return _did_you_mean(*close)
    return None


def _unread_numbers(finding: Finding, parse: Callable[[str], object]) -> Finding:
    """A label, or a cell of rolls, such as `9-l3` or `13-Sep`."""

    def reads(text: str) -> bool:
        return bool(parse(text))

    text = finding.details["unread"]
    damaged = _as_damage(finding, text, reads)
    if damaged:
        return damaged
    reading = likely_reading(text, reads)
    if reading:
        return _with_hint(finding, _did_you_mean(reading))
    return finding


def _as_damage(finding: Finding, text: str, is_legal: Callable[[str], bool]) -> Finding | None:
    damage = guess_damage(text, is_legal)
    if not damage:
        return None
    return finding._replace(code="spreadsheet", cause=damage.cause, advice=(damage.advice,))


def _did_you_mean(*readings: str) -> Message:
    return Message("Did you mean {readings:quoted-or}?", readings=readings)


def _with_hint(finding: Finding, hint: Message) -> Finding:
    return finding._replace(cause=Message("{fault}. {hint}", fault=finding.cause, hint=hint))
