"""What an import did, as data for the report."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from playaid.core.findings import Subject
from playaid.core.message import Message
from playaid.importer.doubts import Doubt
from playaid.importer.draft import Draft
from playaid.importer.find.pieces import Passage


class FiledDoubt(NamedTuple):
    """A doubt, with the names that the finished chart gives to its row and column."""

    doubt: Doubt
    subject: Subject


@dataclass
class ImportedChart:
    """A chart that an import made, or one that the game had and a table was compared with."""

    name: str
    draft: Draft
    is_new: bool
    doubts: list[FiledDoubt] = field(default_factory=list)


@dataclass
class ImportResult:
    folder: Path
    charts: list[ImportedChart] = field(default_factory=list)
    unused: list[Passage] = field(default_factory=list)  # Runs of lines that no chart took in.
    remarks: list[Message] = field(default_factory=list)  # About whole files.

    @property
    def new_charts(self) -> list[ImportedChart]:
        return [chart for chart in self.charts if chart.is_new]
