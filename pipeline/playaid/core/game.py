"""A game is a folder: `game.toml`, `corrections.toml`, scans, and a CSV and TOML for each chart."""

import os
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from playaid.core.corrections import Corrections, read_corrections
from playaid.core.errors import PlayaidError
from playaid.core.keys import read_toml
from playaid.core.names import name_key, unknown_name

FORMAT = 1
RESERVED_NAMES = ("game", "corrections")

Tables = str | os.PathLike[str] | None


class Battle(NamedTuple):
    id: str
    title: str
    aliases: tuple[str, ...]


class Section(NamedTuple):
    """Charts that are used together, in order of play."""

    title: str
    charts: tuple[str, ...]


class Game:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.id = folder.name
        self.keys = keys = read_toml(folder / "game.toml", None)
        if keys.whole("format") != FORMAT:
            cause = f"format {keys.whole('format')} is not one that this playaid reads ({FORMAT})"
            raise keys.error("format", cause + ": upgrade playaid", "format")
        keys.closed("format title credit about aliases battles sections scans")
        self.title = keys.title()
        self.credit = keys.text("credit", "")
        self.about = keys.text("about", "")
        self.aliases = keys.texts("aliases")
        self.battles = {
            battle: Battle(battle, entry.text("title"), entry.texts("aliases"))
            for battle, entry in keys.named_tables("battles", "title aliases", "title").items()
        }
        for battle in self.battles:
            if not battle.replace("-", "").replace("_", "").isalnum():
                cause = "a battle's id names files, so it takes only letters, digits and hyphens"
                raise keys.table("battles").error(battle, cause)
        scans = keys.table("scans")
        self.checksums = {file: scans.text(file) for file in scans}
        self.declared_sections = tuple(
            Section(section.text("title"), section.texts("charts"))
            for section in keys.tables("sections", "title charts")
        )

    @cached_property
    def corrections(self) -> Corrections:
        return read_corrections(self.folder / "corrections.toml")

    @cached_property
    def sections(self) -> tuple[Section, ...]:
        """Every chart once: the declared sections, then whatever they leave out."""
        left = sorted(
            name.removesuffix(".toml")
            for name in os.listdir(self.folder)
            if name.endswith(".toml") and name[0] != "." and name[:-5] not in RESERVED_NAMES
        )
        sections = []
        for title, charts in self.declared_sections:
            sections.append(Section(title, tuple(c for c in dict.fromkeys(charts) if c in left)))
            left = [chart for chart in left if chart not in charts]
        sections.append(Section("Other charts" if sections else "Charts", tuple(left)))
        return tuple(section for section in sections if section.charts)

    @property
    def chart_names(self) -> list[str]:
        return [name for section in self.sections for name in section.charts]

    def chart_name(self, name: str) -> str:
        for known in sorted(self.chart_names, key=lambda known: known != name):
            if name_key(known) == name_key(name):
                return known
        raise unknown_name(f"{self.id} chart", name, self.chart_names)

    def battle(self, name: object) -> Battle:
        for battle in self.battles.values():
            if name_key(str(name)) in map(name_key, (battle.id, battle.title, *battle.aliases)):
                return battle
        if not self.battles:
            raise PlayaidError(f"{self.title} has no battles to choose from.")
        raise unknown_name("battle", str(name), self.battles)


def bundled(name: str) -> Path:
    """A file or folder that ships with playaid: inside a wheel, or at the top of a checkout."""
    package = Path(__file__).parent.parent
    in_wheel = package / "_bundled" / name
    return in_wheel if in_wheel.exists() else package.parent.parent / name


def tables_folder(tables: Tables = None) -> Path:
    if tables is None:
        local = Path("source_tables")
        return local if local.is_dir() else bundled("source_tables")
    if not os.path.isdir(tables):
        raise PlayaidError(f"{os.fspath(tables)} is not a folder of games.")
    return Path(tables)


def game_folders(tables: Tables = None) -> list[Path]:
    """Each folder that holds a game's files, whether or not they are in order."""
    root = tables_folder(tables)
    if (root / "game.toml").exists():
        raise PlayaidError(
            f"{root} is one game. Name the folder that holds it: {root.resolve().parent}"
        )
    folders = [
        folder
        for folder in sorted(root.iterdir())
        if folder.name[0] != "." and folder.is_dir()
        if any(name.endswith((".toml", ".csv")) for name in os.listdir(folder))
    ]
    if not folders:
        raise PlayaidError(f"{root} holds no games. Add one with `playaid import`.")
    return folders


def open_game(name: str, tables: Tables = None) -> Game:
    root = tables_folder(tables)
    if name in os.listdir(root) and (root / name).is_dir():
        return Game(root / name)
    folders = game_folders(root)
    for folder in folders:
        if name_key(folder.name) == name_key(name):
            return Game(folder)
    for folder in folders:
        try:
            game = Game(folder)
        except PlayaidError:
            continue  # A broken game is no reason to hide the others.
        if name_key(name) in map(name_key, (game.title, *game.aliases)):
            return game
    raise unknown_name("game", name, [folder.name for folder in folders])
