"""Check what `playaid print` is asked for, so that no draft reaches paper that way either."""

from collections.abc import Collection

from playaid.check.report import format_text
from playaid.check.run import all_findings, inspect_charts
from playaid.core.errors import PlayaidError
from playaid.core.findings import ERROR
from playaid.core.game import Game
from playaid.core.message import Message
from playaid.core.selection import WHOLE_GAME
from playaid.core.words import listing
from playaid.publish.edition.choose import Edition, edition_of, with_charts_needed
from playaid.publish.writing import Say


def edition_to_print(game: Game, named: Collection[str], is_whole: bool, warn: Say) -> Edition:
    """A whole game goes without its drafts, as in a build. A draft that is named is refused."""
    charts = WHOLE_GAME if is_whole else with_charts_needed(game.folder, frozenset(named))
    inspection = inspect_charts(game.folder, charts)
    edition = edition_of(game.folder, inspection, charts)
    if not edition.drafts:
        return Edition(game.folder)

    report = format_text([each for each in all_findings([inspection]) if each.severity == ERROR])
    refused = [name for name in named if name in edition.drafts]
    if is_whole and len(edition.drafts) == len(game.chart_names):
        refused = list(edition.drafts)
    if refused:
        words = "{report}\nNothing was printed, as there is an error in {charts}."
        message = Message(words, report=report.rstrip(), charts=_ids(game, refused))
        raise PlayaidError(message, "check-failed")
    warn(f"{report.rstrip()}\nPrinting without {_ids(game, edition.drafts)}, for these errors.")
    return edition


def _ids(game: Game, charts: Collection[str]) -> str:
    return listing((f"{game.id}/{name}" for name in charts), "and")
