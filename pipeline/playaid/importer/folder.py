"""A game's folder, added to in a copy so that an import that fails changes nothing."""

import os
import shutil
from pathlib import Path

import tomlkit

from playaid.core.corrections import read_corrections
from playaid.core.errors import PlayaidError
from playaid.core.files import read_text, write_whole
from playaid.core.game import FORMAT, RESERVED_NAMES, Game
from playaid.core.names import name_key
from playaid.importer.inputs import InputFile, safe_name
from playaid.importer.write import CORRECTIONS_HEADING
from playaid.sources.scan import checksum

# The site has pages of its own by these names.
_NOT_FOR_CHARTS = (*RESERVED_NAMES, "index", "readme")
_NOT_FOR_GAMES = ("assets", "data", "index", "manual", "pdf", "search")


def game_folder(tables: Path, name: str) -> Path:
    """The game of this name or title if there is one, and else a folder for it."""
    if tables.exists() and not tables.is_dir():
        raise PlayaidError(f"{tables} is not a folder of games.")
    if (tables / "game.toml").exists():
        raise PlayaidError(f"{tables} is one game. Name the folder that holds it.")
    slug = safe_name(name, "game")
    slug += "-game" * (slug in _NOT_FOR_GAMES)
    for known in sorted(tables.glob("*/game.toml"), key=lambda path: path.parent.name != slug):
        if name_key(known.parent.name) in (name_key(name), name_key(slug)):
            return known.parent
        try:
            if Game(known.parent).title == name:
                return known.parent
        except PlayaidError:
            continue
    return tables / slug


class Staged:
    def __init__(self, folder: Path, scratch: Path, title: str) -> None:
        self.folder = folder
        self.copy = scratch / folder.name
        self._changed: list[str] = []
        if (folder / "game.toml").exists():
            # Read here first, so that a fault is named in the real file and not in the copy.
            game = Game(folder)
            read_corrections(folder / "corrections.toml")
            own = [path.name for path in folder.iterdir() if path.suffix in (".toml", ".csv")]
            for name in (*own, *game.checksums):
                if (folder / name).resolve().is_relative_to(folder.resolve()) and (
                    folder / name
                ).is_file():
                    (self.copy / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(folder / name, self.copy / name)
        else:
            self.write("game.toml", tomlkit.dumps({"format": FORMAT, "title": title}))

    def game(self) -> Game:
        return Game(self.copy)

    def write(self, name: str, content: str | bytes) -> None:
        write_whole(self.copy / name, content)
        self._changed += [name] if name not in self._changed else []

    def is_taken(self, name: str) -> bool:
        return any(os.path.lexists(folder / name) for folder in (self.folder, self.copy))

    def place_scan(self, scan: InputFile) -> bool:
        """Give a scan its file. True if the game has this very text already."""
        pinned = {digest: file for file, digest in self.game().checksums.items()}
        if known := pinned.get(checksum(scan.text)):
            scan.file = known
            return True
        stem = safe_name(scan.name, "scan")
        names = (f"ocr/{stem}{f'-{n}' * (n > 1)}{scan.suffix}" for n in range(1, 10**6))
        scan.file = next(name for name in names if not self.is_taken(name))
        self.write(scan.file, scan.data)
        self._edit_game(scan.file, checksum(scan.text))
        return False

    def drop_scan(self, scan: InputFile) -> None:
        self._changed.remove(scan.file)
        self._edit_game(scan.file, None)

    def _edit_game(self, file: str, digest: str | None) -> None:
        document = tomlkit.parse(read_text(self.copy / "game.toml"))
        scans = document.setdefault("scans", tomlkit.table())
        if digest:
            scans[file] = digest
        else:
            del scans[file]
        self.write("game.toml", tomlkit.dumps(document))

    def chart_name(self, title: str, rule: str) -> str:
        stem = safe_name(title, "chart")
        stem += "-chart" * (stem in _NOT_FOR_CHARTS)
        taken = {name_key(name) for name in self.game().chart_names}
        names = [stem, *[safe_name(f"{stem} {rule}", "chart")] * bool(rule)]
        names += [f"{stem}-{number}" for number in range(2, len(taken) + 100)]
        return next(
            name
            for name in names
            if name_key(name) not in taken and not self.is_taken(f"{name}.csv")
        )

    def list_in_order(self, charts: list[str]) -> None:
        """Keep the charts of a new game in the order that they are printed."""
        document = tomlkit.parse(read_text(self.copy / "game.toml"))
        if not (self.folder / "game.toml").exists() and charts != sorted(charts):
            listed = tomlkit.array().multiline(len(charts) > 3)
            listed.extend(charts)
            document["sections"] = [{"title": "Charts", "charts": listed}]
            self.write("game.toml", tomlkit.dumps(document))

    def add_corrections(self, entries: list[str]) -> None:
        path = self.copy / "corrections.toml"
        if entries:
            before = read_text(path).rstrip("\n") + "\n" if path.exists() else CORRECTIONS_HEADING
            self.write(path.name, "\n".join((before, *entries)))

    def commit(self) -> None:
        for name in self._changed:
            if not (self.folder / name).parent.resolve().is_relative_to(self.folder.resolve()):
                raise PlayaidError(f"{self.folder / name} would be outside the game's folder.")
        # Scans first, so that no file ever cites one that is missing.
        for name in sorted(self._changed, key=lambda name: not name.startswith("ocr/")):
            write_whole(self.folder / name, (self.copy / name).read_bytes())
