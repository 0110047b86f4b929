"""A game is a folder: `game.toml`, `corrections.toml`, scans, and a CSV and TOML for each chart."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from playaid.core.club import GAMES, SETTINGS, Club, club_here, club_of, read_club
from playaid.core.corrections import Corrections, read_corrections
from playaid.core.errors import PlayaidError
from playaid.core.keys import Keys, read_toml
from playaid.core.message import Message
from playaid.core.names import is_called, unknown_name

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
        _refuse_other_format(keys)  # First, since a later format may have keys that this lacks.
        keys.closed(
            "format title credit about aliases battles sections scans pictures private_pictures"
        )
        self.title = keys.title()
        self.credit = keys.text("credit", "")
        self.about = keys.text("about", "")
        self.aliases = keys.texts("aliases")
        self.battles = _read_battles(keys)
        scans = keys.table("scans")
        self.checksums = {file: scans.text(file) for file in scans}
        # For each scan that was read from a picture or a PDF: the files that go with it, pinned.
        self.pictures = _read_pictures(keys.table("pictures"))
        self.has_private_pictures = keys.flag("private_pictures")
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
        left = sorted(path.stem for path in self.folder.iterdir() if _is_chart_toml(path))
        sections = []
        for title, charts in self.declared_sections:
            present = [chart for chart in dict.fromkeys(charts) if chart in left]
            sections.append(Section(title, tuple(present)))
            left = [chart for chart in left if chart not in charts]
        sections.append(Section("Other charts" if sections else "Charts", tuple(left)))
        return tuple(section for section in sections if section.charts)

    @property
    def chart_names(self) -> list[str]:
        return [name for section in self.sections for name in section.charts]

    def chart_name(self, name: str) -> str:
        if name in self.chart_names:
            return name
        for known in self.chart_names:
            if is_called(name, [known]):
                return known
        raise unknown_name(f"{self.id} chart", name, self.chart_names)

    def battle(self, name: object) -> Battle:
        if not self.battles:
            cause = Message("{game} has no battles to choose from.", game=self.title)
            raise PlayaidError(cause, "unknown-name")
        return named_battle(self.battles, str(name))


def _refuse_other_format(keys: Keys) -> None:
    if keys.whole("format") != FORMAT:
        template = "format {found} is not one that this playaid reads ({known}): upgrade playaid"
        cause = Message(template, found=keys.whole("format"), known=FORMAT)
        raise keys.error("format", cause, "format")


def _read_battles(keys: Keys) -> dict[str, Battle]:
    battles = {}
    for name, entry in keys.named_tables("battles", "title aliases", "title").items():
        if not name.replace("-", "").replace("_", "").isalnum():
            cause = "a battle's id names files, so it takes only letters, digits and hyphens"
            raise keys.table("battles").error(name, cause)
        battles[name] = Battle(name, entry.text("title"), entry.texts("aliases"))
    return battles


def _read_pictures(keys: Keys) -> dict[str, dict[str, str]]:
    tables = {scan: keys.table(scan) for scan in keys}
    return {scan: {file: pins.text(file) for file in pins} for scan, pins in tables.items()}


def _is_chart_toml(path: Path) -> bool:
    return path.suffix == ".toml" and not _is_hidden(path) and path.stem not in RESERVED_NAMES


def _is_hidden(path: Path) -> bool:
    return path.name.startswith(".")


def named_battle(battles: Mapping[str, Battle], name: str) -> Battle:
    if name in battles:
        return battles[name]
    for battle in battles.values():
        if is_called(name, (battle.id, battle.title, *battle.aliases)):
            return battle
    raise unknown_name("battle", name, battles)


def bundled(name: str) -> Path:
    """A file or folder that ships with playaid: inside a wheel, or at the top of a checkout."""
    package = Path(__file__).parent.parent
    in_wheel = package / "_bundled" / name
    return in_wheel if in_wheel.exists() else package.parent.parent / name


def is_shipped(game: Game) -> bool:
    """Or is a copy of one. A club's own game may have the same name, but not the same scan."""
    folder = bundled(GAMES) / game.id
    if not (folder / "game.toml").is_file():
        return False
    return not set(Game(folder).checksums.values()).isdisjoint(game.checksums.values())


def uses_shipped_games(tables: Tables = None) -> bool:
    """Whether there are no other games to turn to: no `--tables`, settings or `source_tables`."""
    return tables is None and club_here().file is None and not os.path.isdir(GAMES)


def own_tables_folder(tables: Tables = None) -> Path:
    """Where a new game goes. It may not exist yet, and is never among the shipped games."""
    if tables is None:
        return club_here().games
    if os.path.isfile(Path(tables, SETTINGS)):  # The repository stands for its folder of games.
        return read_club(Path(tables, SETTINGS)).games
    return Path(tables)


def tables_folder(tables: Tables = None) -> Path:
    folder = own_tables_folder(tables)
    if os.path.isdir(folder):
        return folder
    if uses_shipped_games(tables):
        return bundled(GAMES)
    club = club_of(folder)
    if club.file and club.games == folder:
        template = (
            "the folder of games, {folder}, is missing. Add a game with `playaid import`, "
            'or say where the games are with games = "FOLDER"'
        )
        raise club.error("games", Message(template, folder=folder))
    raise PlayaidError(Message("{folder} is not a folder of games.", folder=folder), "no-games")


def game_folders(tables: Tables = None, *, new_club_ok: bool = False) -> list[Path]:
    """Each folder that holds a game's files, whether or not they are in order.

    To find none is an error. With `new_club_ok`, a repository with no game anywhere is excused.
    """
    root = tables_folder(tables)
    if (root / "game.toml").exists():
        template = "{folder} is one game. Name the folder that holds it: {parent}"
        raise PlayaidError(Message(template, folder=root, parent=root.resolve().parent), "no-games")
    folders = sorted(filter(_holds_game_files, root.iterdir()))
    if folders:
        return folders
    club = club_of(root)
    if club.file and club.games == root:
        _refuse_games_elsewhere(club)
        if new_club_ok:
            return []
    cause = Message("{folder} holds no games. Add one with `playaid import`.", folder=root)
    raise PlayaidError(cause, "no-games")


def _refuse_games_elsewhere(club: Club) -> None:
    """Otherwise CI would check an empty folder, and pass."""
    if game := next(games_under(club.root), None):
        template = (
            "{folder} holds no games, but {game} is one. Move it there, "
            'or say where the games are with games = "FOLDER"'
        )
        raise club.error("games", Message(template, folder=club.games, game=game))


def games_under(root: Path) -> Iterator[Path]:
    """Every game in a repository, wherever it is kept."""
    for parent, folders, files in os.walk(root):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        is_other_repository = Path(parent) != root and os.path.lexists(Path(parent, ".git"))
        if "game.toml" in files:
            yield Path(parent)
            folders.clear()
        # An environment or a clone of playaid holds the shipped games, which are not the club's.
        elif "pyvenv.cfg" in files or (is_other_repository and "pyproject.toml" in files):
            folders.clear()


def _holds_game_files(folder: Path) -> bool:
    if _is_hidden(folder) or not folder.is_dir():
        return False
    return any(name.endswith((".toml", ".csv")) for name in os.listdir(folder))


def open_game(name: str, tables: Tables = None) -> Game:
    """By its folder's name, exactly or loosely, or else by its title or an alias."""
    root = tables_folder(tables)
    if name in os.listdir(root) and (root / name).is_dir():
        return Game(root / name)
    folders = game_folders(root)
    for folder in folders:
        if is_called(name, [folder.name]):
            return Game(folder)
    for folder in folders:
        try:
            game = Game(folder)
        except PlayaidError:
            continue  # A broken game is no reason to hide the others.
        if is_called(name, (game.title, *game.aliases)):
            return game
    raise unknown_name("game", name, [folder.name for folder in folders])
