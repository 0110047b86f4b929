"""A chart can pass its check and still not print, for a letter that no font has or a huge row."""

from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.publish.edition.choose import Edition, Fault, charts_named_by
from playaid.publish.edition.sound_copy import sound_copy
from playaid.publish.pdf.aids import PAPERS, AidSection, aid_battles, game_aid
from playaid.publish.pdf.engine import load_weasyprint
from playaid.publish.pdf.press import print_aid

_CODE = "unprintable"


def without_unprintable(edition: Edition, refusal: PlayaidError) -> Edition:
    """After its play aids were refused: the charts to blame are drafts, or else the game is."""
    load_weasyprint()  # If nothing at all can be printed, that is no chart's fault.
    with sound_copy(edition) as copy:
        refusals = _refusals_alone(copy.game)
    # A chart's steps quote the charts that it needs, and may print once those have gone.
    first = [name for name in refusals if not charts_named_by(edition.folder, name) & {*refusals}]
    drafts = dict(edition.drafts)
    for name in first or refusals:
        drafts[name] = (Fault(_CODE, f"{name}.toml", 1, None, refusals[name], ""),)
    if refusals:
        return edition._replace(drafts=drafts)
    drafts |= dict.fromkeys(copy.game.chart_names, ())
    fault = Fault(_CODE, "game.toml", 1, None, str(refusal), "")
    return edition._replace(drafts=drafts, game_faults=(fault,))


def _refusals_alone(game: Game) -> dict[str, str]:
    """Each chart is tried once, under a title that is sure to print."""
    trials = {}
    for battle in aid_battles(game):
        aid = game_aid(game, battle)._replace(title="Trial", battle=None)
        for section in aid.sections:
            for grid in section.grids:
                trials[grid.spec.name] = aid._replace(sections=[AidSection("", [grid])])
    refusals = {}
    for name, trial in trials.items():
        try:
            print_aid(trial, PAPERS)
        except PlayaidError as refusal:
            refusals[name] = str(refusal)
    return refusals
