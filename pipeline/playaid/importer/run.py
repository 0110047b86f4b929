"""Import files into a game: find their charts, write them, and gather what to tell the user."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from playaid.clean.derive import derive
from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.core.spec import Spec
from playaid.core.table import SourceTable
from playaid.importer.draft import Draft, Query, spans
from playaid.importer.find.context import with_context
from playaid.importer.find.pieces import FoundTable, Passage
from playaid.importer.find.split import lines_of, split
from playaid.importer.folder import Staged, game_folder
from playaid.importer.infer.chart import drafts_of
from playaid.importer.inputs import InputFile, read_inputs
from playaid.importer.pairing import aligned, differences, paired
from playaid.importer.write import chart_toml, place_keys, query_toml, set_aside_toml
from playaid.sources.scan import scan_file

MAX_TABLES = 200
MAX_GAME_NAME = 200

_NO_TABLE = (
    "playaid reads rows of cells set apart by tabs, commas, bars or spaces, HTML tables, .xlsx, "
    "and one cell to a line. If there is a chart here, copy it with a row to a line and a tab "
    "between cells, or run the OCR again in its table mode."
)


class Placed(NamedTuple):
    query: Query
    place: dict[str, Any]  # Its row and column, by name.


@dataclass
class Added:
    """A chart that an import made, or compared with another scan."""

    name: str
    draft: Draft
    is_new: bool
    queries: list[Placed] = field(default_factory=list)


@dataclass
class Outcome:
    folder: Path
    charts: list[Added] = field(default_factory=list)
    unused: list[Passage] = field(default_factory=list)  # Runs of lines that no chart took in.
    remarks: list[str] = field(default_factory=list)


def import_files(
    paths: Sequence[Path], name: str, tables: Path, encoding: str | None = None
) -> Outcome:
    name = " ".join(name.encode(errors="replace").decode().split())
    if not name or len(name) > MAX_GAME_NAME or not name.isprintable():
        raise PlayaidError(f"A game's name is 1 to {MAX_GAME_NAME} characters that can be printed.")
    scans = [scan for path in paths for scan in read_inputs(path, encoding)]
    outcome = Outcome(game_folder(tables, name))
    with tempfile.TemporaryDirectory() as scratch:
        staged = Staged(outcome.folder, Path(scratch), name)
        _Import(staged, outcome).run(scans)
        staged.commit()
    return outcome


class _Import:
    def __init__(self, staged: Staged, outcome: Outcome) -> None:
        self.staged = staged
        self.outcome = outcome
        self.entries: list[str] = []
        self.used: dict[str, set[int]] = {}
        self.passed_over: list[Passage] = []

    def run(self, given: Sequence[InputFile]) -> None:
        scans: list[InputFile] = []
        known = set()
        for scan in given:
            if self.staged.place_scan(scan):
                if any(scan.file == other.file for other in scans):
                    self.outcome.remarks.append(f"{scan.origin} is the same text as another file.")
                    continue
                known.add(scan.file)
            scans.append(scan)
            self.outcome.remarks += [f"{scan.origin} was {scan.remark}."] if scan.remark else []
        drafts, texts = self._drafts(scans)
        game = self.staged.game()
        drafts = [d for d in drafts if d.scan.file not in known or not _is_cited(game, d.table)]
        for scan in scans:
            if scan.file in known and not any(draft.scan is scan for draft in drafts):
                self.outcome.remarks.append(
                    f"{scan.origin} is in the game already, as {scan.file}."
                )
        existing = list(_existing(game)) if drafts else []
        charts, misshapen = paired([d for d in drafts if not self._repeats(d, existing)])
        self._add(charts, misshapen)
        for scan in scans:
            if scan.file in known:
                continue
            if self.used.get(scan.file):
                self._set_aside(scan, [text for text in texts if text.scan is scan])
            else:
                self.staged.drop_scan(scan)
                self.outcome.remarks.append(f"{scan.origin} has no table, and was left out.")
        self.staged.add_corrections(self.entries)
        game = self.staged.game()
        for added in self.outcome.charts:
            if added.is_new:
                self.staged.write(f"{added.name}.csv", derive(Spec(game, added.name)).csv())

    def _drafts(self, scans: Sequence[InputFile]) -> tuple[list[Draft], list[Passage]]:
        pieces = [piece for scan in scans for piece in split(scan)]
        if sum(isinstance(piece, FoundTable) for piece in pieces) > MAX_TABLES:
            raise PlayaidError(f"That is past the limit of {MAX_TABLES} tables in one import.")
        tables, stray = with_context(pieces)
        drafts = [
            draft
            for table in tables
            for draft in drafts_of(table, [text for text in stray if text.scan is table.scan])
        ]
        if not drafts:
            names = ", ".join(scan.origin for scan in scans)
            raise PlayaidError(f"Found no table in {names}. {_NO_TABLE}")
        cited = {text for draft in drafts for text in draft.cited}
        self.passed_over = [p for p in pieces if isinstance(p, Passage) and p not in cited]
        rows = [
            Passage(piece.scan, row.lines, " ".join(row.filled))
            for piece in pieces
            if isinstance(piece, FoundTable)
            for row in piece.rows
        ]
        return drafts, [*self.passed_over, *rows]

    def _repeats(self, draft: Draft, existing: Sequence[tuple[Spec, SourceTable]]) -> bool:
        """Whether this is a chart that the game has. That one is compared, and never changed."""
        for spec, rows in existing:
            # A title that was only a file's name says nothing about which chart this is.
            file = Path(scan_file(spec.game, spec.keys.tables("scan", None)[0])).stem
            title = "" if file == spec.name else spec.title
            if aligned(rows, title, spec.rule, draft):
                added = Added(spec.name, draft, is_new=False)
                self.outcome.charts.append(added)
                self._compare(added, spec, rows, draft)
                return True
        return False

    def _compare(self, added: Added, spec: Spec, rows: SourceTable, other: Draft) -> None:
        pairs = aligned(rows, "", "", other) or aligned(rows, other.title, "", other) or []
        settled = spec.game.corrections.of(spec.name)
        for query in differences(rows, other, pairs):
            place = place_keys(spec, rows, query)
            names = place.get("row", ""), place.get("column", "")
            if not any(entry.covers(*names) for entry in settled):
                self._record(added, Placed(query, place))
        sizes = [f"{len(table) - 1} rows of {len(table[0]) - 1}" for table in (other.rows, rows)]
        reason = f"Another scan of {spec.name}, which was compared with it on import."
        if sizes[0] != sizes[1]:
            reason += f" It has {sizes[0]} cells, and the chart {sizes[1]}."
            self.outcome.remarks.append(f"{other.scan.file}:{other.table.first_line}: {reason}")
        lines = {
            *lines_of(other.table),
            *(n for t in other.cited if t.scan is other.scan for n in t.lines),
        }
        self.entries.append(set_aside_toml(other.scan.file, spans(lines), reason))
        self.used.setdefault(other.scan.file, set()).update(lines)

    def _record(self, added: Added, placed: Placed) -> None:
        added.queries.append(placed)
        self.entries.append(query_toml(added.name, placed.place, placed.query))

    def _add(self, charts: Sequence[Draft], misshapen: Sequence[tuple[Draft, Draft]]) -> None:
        names = []
        for draft in charts:
            added = Added(self.staged.chart_name(draft.title, draft.rule), draft, is_new=True)
            names.append(added.name)
            self.outcome.charts.append(added)
            self.staged.write(f"{added.name}.toml", chart_toml(draft))
            spec = Spec(self.staged.game(), added.name)
            for query in sorted(draft.queries, key=lambda query: (query.scan.file, query.line)):
                self._record(added, Placed(query, place_keys(spec, draft.rows, query)))
            for keys in spec.keys.tables("scan", None):
                cited = self.used.setdefault(keys.text("file"), set())
                cited.update(keys.lines(), keys.lines("cites"))
            for scan, own in groupby(draft.cited, lambda text: text.scan):
                if scan is not draft.scan:
                    lines = {line for text in own for line in text.lines}
                    reason = f"The legend of {added.name}."
                    self.entries.append(set_aside_toml(scan.file, spans(lines), reason))
                    self.used.setdefault(scan.file, set()).update(lines)
            for chart, other in misshapen:
                if chart is draft:
                    self._compare(added, spec, draft.rows, other)
        self.staged.list_in_order(names)

    def _set_aside(self, scan: InputFile, texts: Sequence[Passage]) -> None:
        """Account for each line that no chart cites, and list those that have words in them."""
        used = self.used[scan.file]
        words = {line: text.text for text in reversed(texts) for line in text.lines if text.text}
        filled = [line.place.line for line in scan.lines if line.text.strip()]
        markup: list[int] = []
        for is_used, group in groupby(filled, used.__contains__):
            lines = [] if is_used else list(group)
            worded = [line for line in lines if re.search(r"\w", words.get(line, ""))]
            if worded:
                run = tuple(range(worded[0], worded[-1] + 1))
                self.outcome.unused.append(Passage(scan, run, words[worded[0]]))
                reason = "The import found no table here, and no legend or note of one."
                self.entries.append(set_aside_toml(scan.file, spans(run), reason))
            markup += [line for line in lines if not worded or not worded[0] <= line <= worded[-1]]
        # Text that shares its line with a table needs no entry, but is not to go unmentioned.
        self.outcome.unused += [
            text
            for text in self.passed_over
            if text.scan is scan and used.issuperset(text.lines) and re.search(r"\w", text.text)
        ]
        if markup:
            self.entries.append(set_aside_toml(scan.file, spans(markup), "Rules and markup."))


def _is_cited(game: Game, table: FoundTable) -> bool:
    """Whether a table of a scan that the game has is already a chart, or was compared with one."""
    for spec in (Spec(game, name) for name in game.chart_names):
        for keys in spec.keys.tables("scan", None):
            if scan_file(game, keys) == table.scan.file and table.rows[-1].lines[0] in keys.lines():
                return True
    return any(
        scan_file(game, aside.keys) == table.scan.file and table.first_line in aside.lines
        for aside in game.corrections.set_aside
    )


def _existing(game: Game) -> Iterator[tuple[Spec, SourceTable]]:
    for name in game.chart_names:
        try:
            spec = Spec(game, name)
            if spec.has_scan:
                yield spec, derive(spec).rows
        except PlayaidError:
            continue  # A chart in mid-edit is no reason to refuse another.
