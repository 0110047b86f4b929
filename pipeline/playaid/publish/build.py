"""Check the games, then write the site, the PDFs and the data, redoing only what has changed."""

import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from pathlib import Path

from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.publish.cache import Cache, digest, theme_digest
from playaid.publish.outputs import claimed, outputs_digest, swap_in
from playaid.publish.parts import PDF, WEB, Part, game_parts, making

LAST_BUILD = "last-build"

Say = Callable[[str], None]


def build(folders: Sequence[Path], out: Path, say: Say) -> None:
    """Raises PlayaidError, and leaves `out` as it was, unless every output can be made."""
    if any(out.resolve().is_relative_to(folder.resolve()) for folder in folders):
        raise PlayaidError(f"{out} is inside a game's folder. Choose another with --out.")
    with claimed(out, say) as work:
        cache = Cache(work.parent / "parts")
        parts = _parts(folders)
        inputs = digest(theme_digest(), *(part.key for part in parts))
        if cache.recall(LAST_BUILD) == digest(inputs, outputs_digest(out)):
            say(f"Nothing has changed. {out} is up to date.")
            return
        stale = [part for part in parts if not cache.has(part.key)]
        _check_and_make(folders, stale, work, say)
        if parts != _parts(folders):
            raise PlayaidError(
                "A game was saved during the build, so nothing was written. Build again."
            )
        for part in stale:
            cache.keep(part.key, work / part.key)
        say("Writing the site")
        _assemble(parts, cache, work)
        swap_in(work, out)
        cache.remember(LAST_BUILD, digest(inputs, outputs_digest(out)))
        cache.drop_all_but({LAST_BUILD, *(part.key for part in parts)})
    say(f"Done. Open {out / 'site' / 'index.html'}")


def _parts(folders: Sequence[Path]) -> list[Part]:
    return [part for folder in folders for part in game_parts(folder, (WEB, PDF))]


def refuse_errors(folders: Sequence[Path], say: Say) -> None:
    from playaid.check.report import format_text
    from playaid.check.run import check_games

    findings = check_games(folders)
    if any(finding.severity == "error" for finding in findings):
        raise PlayaidError(f"{format_text(findings).rstrip()}\nNothing was built.")
    if findings:
        say(format_text(findings).rstrip())


def _check_and_make(folders: Sequence[Path], stale: list[Part], work: Path, say: Say) -> None:
    """The workers start during the check, but nothing of theirs is used unless it passes."""
    with making(stale, work) as jobs:
        say(f"Checking {len(folders)} game{'s' * (len(folders) != 1)}")
        refuse_errors(folders, say)
        for count, job in enumerate(as_completed(jobs), 1):
            part = jobs[job]
            what = f"{part.folder.name}: {part.kind}"
            try:
                job.result()
            except BrokenExecutor:
                raise PlayaidError(f"{what}: the worker was killed. Is memory short?") from None
            say(f"[{count}/{len(stale)}] {what}")


def _assemble(parts: list[Part], cache: Cache, work: Path) -> None:
    from playaid.publish.data import RESOURCES, write_package
    from playaid.publish.site.assemble import GameParts, build_site

    made = {(part.folder, part.kind): cache.path(part.key) for part in parts}
    games, shares = [], []
    for folder in dict.fromkeys(part.folder for part in parts):
        web, pdfs, data = made[folder, WEB], made[folder, PDF], work / "data" / folder.name
        shutil.copytree(web / "data", data, ignore=shutil.ignore_patterns(RESOURCES))
        shutil.copytree(pdfs, work / "pdf", dirs_exist_ok=True)
        shares.append(web / "data" / RESOURCES)
        games.append(GameParts(Game(folder), web / "pages", pdfs, data))
    write_package(shares, work / "data")
    (work / "docs").mkdir()
    build_site(games, work / "site", work / "docs")
