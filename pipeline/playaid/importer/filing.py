"""Gather an import's entries for corrections.toml, and keep count of the lines that are used."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby

from playaid.core.findings import Subject
from playaid.core.labels import read_labels
from playaid.core.message import Message, Words
from playaid.core.table import SourceTable
from playaid.importer.differences import differences_from_chart
from playaid.importer.doubts import Doubt
from playaid.importer.draft import Draft
from playaid.importer.existing import ExistingChart
from playaid.importer.find.pieces import lines_of
from playaid.importer.inputs import InputFile
from playaid.importer.pairing import paired_positions
from playaid.importer.result import FiledDoubt, ImportedChart
from playaid.importer.write import doubt_toml, set_aside_toml


class Filing:
    def __init__(self) -> None:
        self.entries: list[str] = []
        # For each scan's file: the lines that a chart cites, or that are set aside.
        self.used_lines: defaultdict[str, set[int]] = defaultdict(set)

    def set_aside(self, scan: InputFile, lines: Collection[int], reason: Words) -> None:
        self.entries.append(set_aside_toml(scan.file, lines, reason))
        self.used_lines[scan.file].update(lines)

    def file_new_chart(self, imported: ImportedChart, chart: ExistingChart) -> None:
        draft = imported.draft
        for doubt in sorted(draft.doubts, key=lambda doubt: (doubt.place.file, doubt.place.line)):
            self._file(imported, FiledDoubt(doubt, _subject(chart, doubt)))
        for keys in chart.spec.keys.tables("scan", None):
            self.used_lines[keys.text("file")].update(keys.lines(), keys.lines("cites"))
        self._set_aside_legend_in_other_files(imported)

    def _set_aside_legend_in_other_files(self, imported: ImportedChart) -> None:
        """A chart can cite only the files that have its table."""
        for scan, passages in groupby(imported.draft.cited, lambda passage: passage.scan):
            if scan is imported.draft.scan:
                continue
            lines: set[int] = set()
            for passage in passages:
                lines.update(passage.lines)
            self.set_aside(scan, lines, Message("The legend of {chart}.", chart=imported.name))

    def file_comparison(
        self, imported: ImportedChart, chart: ExistingChart, other: Draft
    ) -> list[Message]:
        """Compare a chart with a scan that it does not cite. Gives any remark for the report."""
        settled = chart.spec.game.corrections.of(chart.spec.name)
        pairs = paired_positions(chart.rows, other)
        for doubt in differences_from_chart(chart.rows, other, pairs):
            subject = _subject(chart, doubt)
            if not any(entry.covers(subject.row or "", subject.column or "") for entry in settled):
                self._file(imported, FiledDoubt(doubt, subject))

        template = "Another scan of {chart}, which was compared with it on import."
        reason = Message(template, chart=chart.spec.name)
        remarks = []
        if _size(other.rows) != _size(chart.rows):
            template = "{reason} It has {its} cells, and the chart {ours}."
            reason = Message(template, reason=reason, its=_size(other.rows), ours=_size(chart.rows))
            place = other.place_of_line(other.table.first_line)
            remarks.append(Message("{place}: {reason}", place=place, reason=reason))
        self.set_aside(other.scan, {*lines_of(other.table), *other.cited_lines()}, reason)
        return remarks

    def _file(self, imported: ImportedChart, filed: FiledDoubt) -> None:
        imported.doubts.append(filed)
        self.entries.append(doubt_toml(imported.name, filed))


def _size(rows: SourceTable) -> Message:
    return Message("{rows} rows of {cells}", rows=len(rows) - 1, cells=len(rows[0]) - 1)


def _subject(chart: ExistingChart, doubt: Doubt) -> Subject:
    """A doubt's row and column by name. Names that accepting it would change are left out."""
    subject = Subject()
    if doubt.renames:
        return subject
    spec = chart.spec
    if doubt.row:
        lines_per_row = len(spec.side_labels) or 1
        row, side = divmod(doubt.row - 1, lines_per_row)
        texts = [cells[0].text for cells in chart.rows[1::lines_per_row]]
        labels = read_labels(texts, spec.rows, spec.legend.finder, short=True)
        subject = subject._replace(row=labels[row].name)
        if spec.side_labels and doubt.column:
            subject = subject._replace(side=spec.sides[side])
    if doubt.column:
        texts = [cell.text for cell in chart.rows[0][spec.label_columns :]]
        labels = read_labels(texts, spec.columns, spec.legend.finder, short=False)
        subject = subject._replace(column=labels[doubt.column - spec.label_columns].name)
    return subject
