"""Import files into a game: store them, draft their charts, and write those that are new."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from playaid.clean.derive import derive
from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.spec import Spec
from playaid.importer.draft import Draft
from playaid.importer.existing import ExistingChart, existing_charts, is_accounted_for
from playaid.importer.filing import Filing
from playaid.importer.find.context import with_context
from playaid.importer.find.pieces import FoundTable, Piece
from playaid.importer.find.split import split
from playaid.importer.find.wrapping import unwrapped
from playaid.importer.folder import GameFiles, check_folder_of_games, game_folder
from playaid.importer.given import ReadingOptions, read_given
from playaid.importer.infer.chart import drafts_of
from playaid.importer.inputs import InputFile
from playaid.importer.pairing import ScansOfChart, group_by_chart
from playaid.importer.printed.reading_doubts import add_reading_doubts
from playaid.importer.printed.scan import PrintedScan
from playaid.importer.result import ImportedChart, ImportResult
from playaid.importer.rules.join import TerrainJoin
from playaid.importer.rules.read import read_rules
from playaid.importer.rules.tables import with_lists_as_text
from playaid.importer.staging import StagedFolder, sole_import
from playaid.importer.unused import UnusedText
from playaid.importer.write import chart_toml

MAX_TABLES = 1_000
MAX_GAME_NAME = 200
_DEFAULTS = ReadingOptions()

_NO_TABLE = (
    "Found no table in {files:commas}. "
    "playaid reads rows of cells set apart by tabs, commas, bars or spaces, HTML tables, .xlsx, "
    "and one cell to a line. If there is a chart here, copy it with a row to a line and a tab "
    "between cells, or run the OCR again in its table mode."
)


def import_files(
    paths: Sequence[Path], name: str, tables: Path, options: ReadingOptions = _DEFAULTS
) -> ImportResult:
    """Add the charts in these files to a game, which is made if need be."""
    title = _game_title(name)
    with read_given(paths, options) as given:
        check_folder_of_games(tables)
        with sole_import(tables), StagedFolder(game_folder(tables, title)) as staged:
            result = ImportResult(staged.folder, remarks=given.remarks)
            _Import(GameFiles(staged, title), result).run(given.scans)
            staged.commit()
    return result


def _game_title(name: str) -> str:
    # A command line can hold bytes that are no text, and so could not be written to a file.
    title = " ".join(name.encode(errors="replace").decode().split())
    if not title or len(title) > MAX_GAME_NAME or not title.isprintable():
        template = "A game's name is 1 to {limit} characters that can be printed."
        raise PlayaidError(Message(template, limit=MAX_GAME_NAME))
    return title


class _Import:
    def __init__(self, files: GameFiles, result: ImportResult) -> None:
        self.files = files
        self.result = result
        self.filing = Filing()
        self.old_scans: list[InputFile] = []  # Those that the game had already.

    def run(self, given: Sequence[InputFile]) -> None:
        scans = self._store(given)
        pieces = _pieces(scans)
        self.result.remarks += [remark for scan in scans for remark in scan.hidden]
        drafts = _drafts(scans, pieces)
        if not drafts:
            origins = tuple(scan.origin for scan in scans)
            raise PlayaidError(Message(_NO_TABLE, files=origins), "no-table")
        read_rules(drafts)
        unused = UnusedText(pieces, drafts)

        drafts = self._not_imported_before(drafts)
        drafts = self._not_scans_of_existing_charts(drafts)
        for chart in group_by_chart(drafts):
            self._add_chart(chart)
        self.files.list_in_order([chart.name for chart in self.result.new_charts])

        for scan in scans:
            if scan not in self.old_scans:
                self._account_for(scan, unused)
        self.files.add_corrections(self.filing.entries)
        self._derive_csvs()
        new_charts = [chart.name for chart in self.result.new_charts]
        join = TerrainJoin(self.files, new_charts)
        join.run()
        self.result.remarks += join.remarks
        self.files.record_rules([*new_charts, *join.to_record])

    def _store(self, given: Sequence[InputFile]) -> list[InputFile]:
        """Give each scan its file in the game. Gives the scans, with each text only once."""
        scans: list[InputFile] = []
        for scan in given:
            stored_as = self.files.stored_as(scan)
            scan.file = stored_as or self.files.store_scan(scan)
            if any(scan.file == other.file for other in scans):
                self._remark("{origin} is the same text as another file.", origin=scan.origin)
                continue
            scans.append(scan)
            if stored_as:
                self.old_scans.append(scan)
            if scan.remark:
                self._remark("{origin} was {remark}.", origin=scan.origin, remark=scan.remark)
        return scans

    def _not_imported_before(self, drafts: Sequence[Draft]) -> list[Draft]:
        game = self.files.game()
        fresh = []
        for draft in drafts:
            if draft.scan not in self.old_scans or not is_accounted_for(game, draft.table):
                fresh.append(draft)
        for scan in self.old_scans:
            if not any(draft.scan is scan for draft in fresh):
                template = "{origin} is in the game already, as {file}."
                self._remark(template, origin=scan.origin, file=scan.file)
        return fresh

    def _not_scans_of_existing_charts(self, drafts: Sequence[Draft]) -> list[Draft]:
        """A chart that the game has is compared with its new scan, and is never changed."""
        if not drafts:
            return []
        existing = list(existing_charts(self.files.game()))
        new = []
        for draft in drafts:
            same = next((chart for chart in existing if chart.is_scanned_in(draft)), None)
            if same is None:
                new.append(draft)
                continue
            imported = ImportedChart(same.spec.name, draft, is_new=False)
            self.result.charts.append(imported)
            self.result.remarks += self.filing.file_comparison(imported, same, draft)
        return new

    def _add_chart(self, scans: ScansOfChart) -> None:
        draft = scans.best
        name = self.files.free_chart_name(draft.title, draft.rule)
        imported = ImportedChart(name, draft, is_new=True)
        self.result.charts.append(imported)
        self.files.write(f"{name}.toml", chart_toml(draft))

        chart = ExistingChart(Spec(self.files.game(), name), draft.rows)
        self.filing.file_new_chart(imported, chart)
        for other in scans.of_another_shape:
            self.result.remarks += self.filing.file_comparison(imported, chart, other)

    def _account_for(self, scan: InputFile, unused: UnusedText) -> None:
        """Set aside the lines of a new scan that nothing cites; or drop it, if that is all."""
        used = set(self.filing.used_lines[scan.file])
        if not used:
            self.files.drop_scan(scan)
            self._remark("{origin} has no table, and was left out.", origin=scan.origin)
            return
        if isinstance(scan, PrintedScan):
            self.files.store_pictures(scan)
        left = unused.left_over(scan, used)
        for passage in left.passages:
            reason = "The import found no table here, and no legend or note of one."
            self.filing.set_aside(scan, passage.lines, reason)
        if left.markup_lines:
            self.filing.set_aside(scan, left.markup_lines, "Rules and markup.")
        self.result.unused += left.passages + left.beside_tables

    def _derive_csvs(self) -> None:
        game = self.files.game()
        for chart in self.result.new_charts:
            self.files.write(f"{chart.name}.csv", derive(Spec(game, chart.name)).csv())

    def _remark(self, template: str, **details: object) -> None:
        self.result.remarks.append(Message(template, **details))


def _pieces(scans: Sequence[InputFile]) -> list[Piece]:
    pieces: list[Piece] = []
    for scan in scans:
        if isinstance(scan, PrintedScan):
            pieces += [*scan.tables, *scan.passages()]
        else:
            pieces += unwrapped(with_lists_as_text(split(scan)))
    if sum(isinstance(piece, FoundTable) for piece in pieces) > MAX_TABLES:
        template = "That is past the limit of {limit} tables in one import."
        raise PlayaidError(Message(template, limit=MAX_TABLES), "too-large")
    return pieces


def _drafts(scans: Sequence[InputFile], pieces: list[Piece]) -> list[Draft]:
    """In a picture, where a text stands tells whose it is. In text, only the order does."""
    of_text = [piece for piece in pieces if not isinstance(piece.scan, PrintedScan)]
    tables, before_any_table = with_context(of_text)
    drafts: list[Draft] = []
    for scan in scans:
        if isinstance(scan, PrintedScan):
            for draft in chain.from_iterable(map(drafts_of, scan.tables)):
                add_reading_doubts(draft, scan)
                drafts.append(draft)
        for table in tables:
            if table.scan is scan:
                table.elsewhere += [each for each in before_any_table if each.scan is scan]
                drafts += drafts_of(table)
    return drafts
