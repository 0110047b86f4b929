"""Find a game's folder, name the files that an import adds to it, and keep game.toml in step."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

import tomlkit

from playaid.check.record.accept import first_record, record_with
from playaid.check.record.file import RECORD_FILE
from playaid.core.errors import PlayaidError
from playaid.core.files import read_text
from playaid.core.game import FORMAT, RESERVED_NAMES, Game
from playaid.core.message import Message
from playaid.core.names import name_key
from playaid.importer.inputs import InputFile, safe_name
from playaid.importer.printed.scan import PrintedScan
from playaid.importer.staging import StagedFolder
from playaid.importer.write import CORRECTIONS_HEADING
from playaid.sources.boxes import boxes_file, file_checksum, format_boxes
from playaid.sources.scan import checksum

# The site has pages of its own by these names.
_NOT_FOR_CHARTS = (*RESERVED_NAMES, "index", "readme")
_NOT_FOR_GAMES = ("assets", "data", "index", "manual", "pdf", "search")

_MAX_CHARTS_ON_ONE_LINE = 3  # In game.toml. A longer list has a chart to a line.


def check_folder_of_games(tables: Path) -> None:
    if tables.exists() and not tables.is_dir():
        raise PlayaidError(Message("{tables} is not a folder of games.", tables=tables))
    if (tables / "game.toml").exists():
        cause = Message("{tables} is one game. Name the folder that holds it.", tables=tables)
        raise PlayaidError(cause)


def game_folder(tables: Path, name: str) -> Path:
    """The game of this name or title if there is one, and else a folder for it."""
    slug = safe_name(name, "game")
    if slug in _NOT_FOR_GAMES:
        slug += "-game"
    games = [path.parent for path in sorted(tables.glob("[!.]*/game.toml"))]
    if tables / slug in games:
        return tables / slug
    for folder in games:
        if name_key(folder.name) in (name_key(name), name_key(slug)) or _has_title(folder, name):
            return folder
    return tables / slug


def _has_title(folder: Path, title: str) -> bool:
    try:
        return Game(folder).title == title
    except PlayaidError:
        return False  # A fault in another game is no reason to refuse this one.


class GameFiles:
    """The files of the game that is being imported into, in its staged copy."""

    def __init__(self, staged: StagedFolder, title: str) -> None:
        self._staged = staged
        self.game_id = staged.folder.name
        self._is_new = not self._is_taken("game.toml")
        if self._is_new:
            self.write("game.toml", tomlkit.dumps({"format": FORMAT, "title": title}))
        else:
            # Reading them refuses a game whose own two files cannot be added to.
            _ = self.game().corrections

    def game(self) -> Game:
        """The game with all that has been written so far."""
        return Game(self._staged.copy)

    def write(self, name: str, text: str) -> None:
        self._staged.write(name, text.encode())

    def stored_as(self, scan: InputFile) -> str | None:
        """The file in which the game has this very text already."""
        files = {digest: file for file, digest in self.game().checksums.items()}
        return files.get(checksum(scan.text))

    def store_scan(self, scan: InputFile) -> str:
        """Write a scan under ocr/ and pin it. Gives its file."""
        stem = safe_name(scan.name, "scan")
        files = (f"ocr/{name}{scan.suffix}" for name in _numbered(stem))
        file = next(
            file for file in files if not any(map(self._is_taken, (file, boxes_file(file))))
        )
        self._staged.write(file, scan.data)
        document = self._game_toml()
        document.setdefault("scans", tomlkit.table())[file] = checksum(scan.text)
        self.write("game.toml", tomlkit.dumps(document))
        return file

    def store_pictures(self, scan: PrintedScan) -> None:
        """Put beside a scan what it was read from, its pages and its boxes, and pin them."""
        stem = scan.file.removesuffix(scan.suffix)
        pins = dict([self._store_once(scan.original, stem)])
        stored = {}
        for picture in scan.pictures:
            stored[picture], pin = self._store_once(picture.file, f"{stem}.page-{picture.number}")
            pins[stored[picture]] = pin
        boxes = boxes_file(scan.file)
        self.write(boxes, format_boxes(scan.boxed_lines(stored)))
        pins[boxes] = file_checksum(self._staged.copy / boxes)
        document = self._game_toml()
        document.setdefault("pictures", tomlkit.table(is_super_table=True))[scan.file] = pins
        self.write("game.toml", tomlkit.dumps(document))

    def _store_once(self, path: Path, stem: str) -> tuple[str, str]:
        """Its file in the game, and its pin. A rulebook is kept once, however often it is read."""
        pin = file_checksum(path)
        for pins in self.game().pictures.values():
            for file in pins:
                if pins[file] == pin and self._is_taken(file):
                    return file, pin
        files = (f"{name}{path.suffix}" for name in _numbered(stem))
        file = next(file for file in files if not self._is_taken(file))
        self._staged.write(file, path)
        return file, pin

    def drop_scan(self, scan: InputFile) -> None:
        self._staged.take_back(scan.file)
        document = self._game_toml()
        del document.setdefault("scans", tomlkit.table())[scan.file]
        self.write("game.toml", tomlkit.dumps(document))

    def free_chart_name(self, title: str, rule: str) -> str:
        """The first that is free of `fire`, `fire-12-9` (its rule), `fire-2`, `fire-3`..."""
        stem = safe_name(title, "chart")
        if stem in _NOT_FOR_CHARTS:
            stem += "-chart"
        taken = {name_key(name) for name in self.game().chart_names}

        def is_free(name: str) -> bool:
            return name_key(name) not in taken and not self._is_taken(f"{name}.csv")

        with_rule = safe_name(f"{stem} {rule}", "chart")
        if rule and not is_free(stem) and is_free(with_rule):
            return with_rule
        return next(filter(is_free, _numbered(stem)))

    def list_in_order(self, charts: Sequence[str]) -> None:
        """Keep the charts of a new game in the order that they are printed."""
        if not self._is_new or list(charts) == sorted(charts):
            return
        listed = tomlkit.array().multiline(len(charts) > _MAX_CHARTS_ON_ONE_LINE)
        listed.extend(charts)
        document = self._game_toml()
        document["sections"] = [{"title": "Charts", "charts": listed}]
        self.write("game.toml", tomlkit.dumps(document))

    def record_rules(self, charts: Sequence[str]) -> None:
        """A new game gets a record of its rules. An older one's, if any, gains its new charts."""
        if self._is_new:
            self.write(RECORD_FILE, first_record(self.game()))
        elif charts and (record := record_with(self.game(), charts)):
            self.write(RECORD_FILE, record)

    def add_corrections(self, entries: Sequence[str]) -> None:
        if not entries:
            return
        path = self._staged.copy / "corrections.toml"
        before = CORRECTIONS_HEADING
        if path.exists():
            before = read_text(path).rstrip("\n") + "\n"
        self.write(path.name, "\n".join((before, *entries)))

    def _game_toml(self) -> tomlkit.TOMLDocument:
        return tomlkit.parse(read_text(self._staged.copy / "game.toml"))

    def _is_taken(self, name: str) -> bool:
        return os.path.lexists(self._staged.copy / name)


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    for number in count(2):
        yield f"{stem}-{number}"
