"""Check the games, then write the site, the PDFs and the data, redoing only what has changed."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playaid.check.game import GameInspection
from playaid.check.report import fails, format_text
from playaid.check.run import all_findings, inspect_selection
from playaid.core.club import Club
from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.core.selection import WHOLE_GAME, Selection, charts_in
from playaid.core.words import counted
from playaid.publish.cache import Cache, digest, engine_digest, frame_digest
from playaid.publish.contents import BuiltGame, read_contents, write_contents
from playaid.publish.data import RESOURCES, write_database, write_package
from playaid.publish.edition.choose import Edition, edition_of
from playaid.publish.edition.unprintable import without_unprintable
from playaid.publish.edition.words import drafts_summary
from playaid.publish.output.folder import CACHE, OutputFolder, claimed
from playaid.publish.partial import add_to_built
from playaid.publish.parts import DATA, PAGES, BuildPart, game_digest, game_of, game_parts
from playaid.publish.site.assemble import GameParts, build_site
from playaid.publish.site.frame import copy_files
from playaid.publish.workers import making
from playaid.publish.writing import Say, writing

Editions = dict[Path, Edition]  # By their games' folders.


class Order(NamedTuple):
    """What a build is asked for."""

    selection: Selection
    club: Club
    drafts: bool = False  # A chart with an error is shown as a draft, and does not stop the build.
    is_partial: bool = False  # Whatever else the output folder holds stays there.


def build(order: Order, out: Path, say: Say) -> None:
    """Raises PlayaidError, and leaves the outputs as they were, unless all of them can be made."""
    shelves = {folder.parent for folder in order.selection}
    every_game = {file.parent for shelf in shelves for file in shelf.glob("*/game.toml")}
    with (
        claimed(out, sorted({*order.selection, *every_game}), say) as output,
        # The work is done away from the output folder, where no file can be a user's.
        TemporaryDirectory(prefix="playaid-", ignore_cleanup_errors=True) as scratch,
    ):
        _Build(order, output, Path(scratch), say).run()


class _Build:
    def __init__(self, order: Order, output: OutputFolder, work: Path, say: Say) -> None:
        self._order = order
        self._output = output
        self._work = work
        self._say = say
        self._cache = Cache(output.path / CACHE)
        self._selection = order.selection
        self._kept: dict[str, BuiltGame] = {}
        if order.is_partial:
            self._selection, self._kept = add_to_built(order.selection, output, work, say)
        self._digests = self._game_digests()
        self._chart_names = _digest_of_chart_names(self._selection)
        self._passed: set[Path] = set()  # The whole games in which the check found nothing.

    def run(self) -> None:
        out = self._output.path
        editions = self._editions()
        while not self._output.is_built_from(self._inputs(editions)):
            refusals = self._gather(editions)
            if not refusals:
                self._install(editions)
                self._sum_up(editions, f"Done. Open {out / 'site' / 'index.html'}")
                return
            for folder, refusal in refusals.items():
                self._say(str(refusal))
                editions[folder] = without_unprintable(editions[folder], refusal)
        self._sum_up(editions, f"Nothing has changed. {out} is up to date.")

    def _sum_up(self, editions: Editions, closing: str) -> None:
        for line in (*drafts_summary(list(editions.values())), closing):
            self._say(line)

    def _parts(self, edition: Edition) -> list[BuildPart]:
        return game_parts(edition, self._digests[edition.folder])

    def _games(self, editions: Editions) -> dict[str, BuiltGame]:
        """All that the output folder is to hold, in order."""
        games = dict(self._kept)
        for folder, edition in editions.items():
            web, pdf = self._parts(edition)
            charts = sorted(self._selection[folder])
            passed_beside = self._chart_names if folder in self._passed else ""
            files = self._digests[folder]
            games[folder.name] = BuiltGame(files, web.key, pdf.key, charts, passed_beside)
        return dict(sorted(games.items()))

    def _inputs(self, editions: Editions) -> str:
        return digest(frame_digest(self._order.club), *_keys(self._games(editions)))

    def _install(self, editions: Editions) -> None:
        games, inputs = self._games(editions), self._inputs(editions)
        self._say("Writing the site")
        with writing(self._work):
            _assemble(games, self._order.club, self._work)
        with writing(self._output.path):
            self._output.install(self._work, inputs)
            write_contents(self._output.path / CACHE, inputs, engine_digest(), games)
            self._cache.drop_all_but(_keys(games))

    def _game_digests(self) -> dict[Path, str]:
        return {folder: game_digest(folder) for folder in self._selection}

    def _editions(self) -> Editions:
        """With drafts, the check comes first, since it decides what is made."""
        chosen = self._selection.items()
        if not self._order.drafts:
            return {folder: _as_chosen(folder, charts) for folder, charts in chosen}
        inspections = self._check()
        if findings := all_findings(inspections.values()):
            self._say(format_text(findings))
        return {
            folder: edition_of(folder, inspections[folder], charts) for folder, charts in chosen
        }

    def _check(self) -> dict[Path, GameInspection]:
        """A game that had no finding last time has none now, unless it or a name has changed."""
        built = read_contents(self._output.path / CACHE, self._output.inputs, engine_digest()) or {}
        passed = {
            folder
            for folder, files in self._digests.items()
            if (game := built.get(folder.name))
            and (game.files, game.passed_beside) == (files, self._chart_names)
        }
        words = f"Checking {counted(len(self._selection) - len(passed), 'game')}"
        self._say(
            f"{words}, and not the {len(passed)} that passed as they are" if passed else words
        )
        inspections = inspect_selection(self._selection, passed)
        for folder, inspection in inspections.items():
            if not inspection.findings and self._selection[folder] == WHOLE_GAME:
                self._passed.add(folder)
        return inspections

    def _gather(self, editions: Editions) -> dict[Path, PlayaidError]:
        """Put each part in `work/KEY`, from the cache or newly made. Give what would not print.

        The workers start during a plain build's check, but nothing of theirs is used if it fails.
        """
        parts = [part for edition in editions.values() for part in self._parts(edition)]
        stale = [part for part in parts if not self._cache.fetch(part.key, self._work / part.key)]
        made, refusals = [], {}
        with making(stale, self._work) as finished:
            if not self._order.drafts:
                self._refuse_errors()
            for count, (part, refusal) in enumerate(finished, 1):
                if refusal and not self._order.drafts:
                    raise refusal
                if refusal:
                    refusals[part.edition.folder] = refusal
                else:
                    made.append(part)
                    self._say(f"[{count}/{len(stale)}] {part}")
        if self._digests != self._game_digests():
            words = "A game was saved during the build, so nothing was written. Build again."
            raise PlayaidError(words, "saved-during-build")
        for part in made:
            self._cache.keep(part.key, self._work / part.key)
        return refusals

    def _refuse_errors(self) -> None:
        findings = all_findings(self._check().values())
        report = format_text(findings).rstrip()
        if any(map(fails, findings)):
            words = "{report}\nNothing was built. `playaid build --drafts` publishes what passes."
            raise PlayaidError(Message(words, report=report), "check-failed")
        if findings:
            self._say(report)


def _keys(games: Mapping[str, BuiltGame]) -> list[str]:
    return [key for game in games.values() for key in (game.web, game.pdf)]


def _digest_of_chart_names(selection: Selection) -> str:
    """All that a game's check sees of the other games, but for names that clash."""
    shelves = {folder.parent for folder in selection}
    charts = [path.relative_to(shelf) for shelf in shelves for path in shelf.glob("*/*.csv")]
    return digest(*sorted(path.as_posix() for path in charts))


def _as_chosen(folder: Path, charts: frozenset[str]) -> Edition:
    if charts == WHOLE_GAME:
        return Edition(folder)
    return Edition(folder, left_out=tuple(name for name in charts_in(folder) if name not in charts))


def _assemble(built: Mapping[str, BuiltGame], club: Club, work: Path) -> None:
    """Join the parts into `work/site`, `work/pdf` and `work/data`."""
    games = []
    shares = []
    for each in built.values():
        web, pdfs = work / each.web, work / each.pdf
        game = game_of(web)
        data = work / "data" / game.id
        shutil.copytree(web / DATA, data, ignore=shutil.ignore_patterns(RESOURCES))
        pdfs.mkdir(exist_ok=True)  # The cache keeps no empty folder.
        shutil.copytree(pdfs, work / "pdf", dirs_exist_ok=True)
        shares.append(web / DATA / RESOURCES)
        games.append(GameParts(game, web / PAGES, pdfs, data))
    write_package(shares, work / "data", club)
    write_database(shares, work / "data", club)
    # The site has each game's data at the same path, so it can be read as the package too.
    copy_files(work / "data", filter(Path.is_file, (work / "data").iterdir()), work / "site")
    build_site(games, work / "site", work / "docs", club)
