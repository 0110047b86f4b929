"""Check the games, then write the site, the PDFs and the data, redoing only what has changed."""

import shutil
from collections.abc import Collection, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from playaid.check.report import format_text
from playaid.check.run import check_games
from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.core.message import Message
from playaid.core.words import counted
from playaid.publish.cache import Cache, digest, theme_digest
from playaid.publish.data import RESOURCES, write_package
from playaid.publish.output.folder import CACHE, claimed
from playaid.publish.parts import BuildPart, Product, game_parts
from playaid.publish.site.assemble import GameParts, build_site
from playaid.publish.workers import making
from playaid.publish.writing import Say, writing


def build(folders: Sequence[Path], out: Path, say: Say) -> None:
    """Raises PlayaidError, and leaves the outputs as they were, unless all of them can be made."""
    with claimed(out, folders, say) as output:
        parts = _parts(folders)
        keys = [part.key for part in parts]
        inputs = digest(theme_digest(), *keys)
        if output.is_built_from(inputs):
            say(f"Nothing has changed. {out} is up to date.")
            return
        cache = Cache(out / CACHE)
        # The work is done away from the output folder, where no file can be a user's.
        with TemporaryDirectory(prefix="playaid-", ignore_cleanup_errors=True) as scratch:
            work = Path(scratch)
            _gather_parts(folders, parts, cache, work, say)
            say("Writing the site")
            with writing(work):
                _assemble(parts, work)
            with writing(out):
                output.install(work, inputs)
                cache.drop_all_but(keys)
    say(f"Done. Open {out / 'site' / 'index.html'}")


def refuse_errors(folders: Sequence[Path], say: Say, tolerated: Collection[str] = ()) -> None:
    """Check the games. Warnings are said, and errors stop the build, but for the codes given."""
    findings = check_games(folders)
    if not findings:
        return
    report = format_text(findings).rstrip()
    if any(each.severity == "error" and each.code not in tolerated for each in findings):
        raise PlayaidError(Message("{report}\nNothing was built.", report=report), "check-failed")
    say(report)


def _parts(folders: Sequence[Path]) -> list[BuildPart]:
    parts: list[BuildPart] = []
    for folder in folders:
        parts += game_parts(folder).values()
    return parts


def _gather_parts(
    folders: Sequence[Path], parts: list[BuildPart], cache: Cache, work: Path, say: Say
) -> None:
    """Put each part in `work/KEY`, from the cache or newly made."""
    stale = [part for part in parts if not cache.fetch(part.key, work / part.key)]
    _check_and_make(folders, stale, work, say)
    if parts != _parts(folders):
        words = "A game was saved during the build, so nothing was written. Build again."
        raise PlayaidError(words, "saved-during-build")
    for part in stale:
        cache.keep(part.key, work / part.key)


def _check_and_make(folders: Sequence[Path], stale: list[BuildPart], work: Path, say: Say) -> None:
    """The workers start during the check, but nothing of theirs is used unless it passes."""
    with making(stale, work) as finished:
        say(f"Checking {counted(len(folders), 'game')}")
        refuse_errors(folders, say)
        for count, part in enumerate(finished, 1):
            say(f"[{count}/{len(stale)}] {part}")


def _assemble(parts: list[BuildPart], work: Path) -> None:
    """Join the parts into `work/site`, `work/pdf` and `work/data`."""
    made = {(part.game_folder, part.product): work / part.key for part in parts}
    games = []
    shares = []
    for folder in dict.fromkeys(part.game_folder for part in parts):
        web = made[folder, Product.WEB]
        pdfs = made[folder, Product.PDF]
        data = work / "data" / folder.name
        shutil.copytree(web / "data", data, ignore=shutil.ignore_patterns(RESOURCES))
        shutil.copytree(pdfs, work / "pdf", dirs_exist_ok=True)
        shares.append(web / "data" / RESOURCES)
        games.append(GameParts(Game(folder), web / "pages", pdfs, data))
    write_package(shares, work / "data")
    build_site(games, work / "site", work / "docs")
