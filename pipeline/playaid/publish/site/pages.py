"""Everything on the site that depends on one game alone."""

import json
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup, escape

from playaid.core.assumed import ASSUMED
from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.publish.site.cautions import cautions
from playaid.publish.site.compare import column_odds
from playaid.publish.site.export.cells import chart_details
from playaid.publish.site.export.pool import serialize
from playaid.publish.site.form import play_forms
from playaid.publish.site.links import RuleLinks, page_address, play_aids, source_id
from playaid.publish.site.provenance import Provenance
from playaid.publish.site.search import game_index
from playaid.publish.site.sources import chart_sources, source_parts
from playaid.publish.site.table import fits_beside_form, page_table
from playaid.publish.table import Options, percent, render_key
from playaid.publish.templating import templates

PAGES = "pages"  # The game's folder on the site.
CARD = "card.html"  # Its place on the home page.
INDEX_SCRIPT = "index.js"  # Its share of the search index, among its pages.
SHORTCUTS = 3


def write_game_pages(shelf: GameCharts, folder: Path) -> None:
    game, provenance = shelf.game, Provenance(shelf.game)
    parts = source_parts(shelf, provenance)
    pages = {
        "index.md": front_matter(game, game.title) + _render(shelf, "game", parts=parts),
        "sources.md": front_matter(game, f"Sources - {game.title}")
        + _render(shelf, "sources", parts=parts, charts=chart_sources(shelf)),
        INDEX_SCRIPT: game_index(shelf),
    }
    for grid in shelf.grids():
        pages[f"{grid.spec.name}.md"] = chart_page(shelf, grid, provenance)
    (folder / PAGES).mkdir(parents=True)
    for name, text in pages.items():
        (folder / PAGES / name).write_bytes(text.encode())
    (folder / CARD).write_bytes(_render(shelf, "card", shortcuts=_shortcuts(shelf)).encode())


def _shortcuts(shelf: GameCharts) -> list[Grid]:
    """The charts that the home page links to directly: the largest, roll tables first."""
    grids = shelf.grids()
    ranked = sorted(grids, key=lambda grid: (not grid.spec.dice, -len(list(grid))))
    return [grid for grid in grids if grid in ranked[:SHORTCUTS]]


def chart_page(shelf: GameCharts, grid: Grid, provenance: Provenance) -> str:
    spec, play = grid.spec, play_forms(shelf, grid)
    options = Options(prose=RuleLinks(spec, [each.spec for each in shelf.grids()]), anchors=True)
    scripts = ["chart"]
    # The data is in the page, so that a saved table can never meet a newer form.
    return front_matter(shelf.game, f"{spec.title} - {shelf.game.title}", scripts) + _render(
        shelf,
        "chart",
        spec=spec,
        table=page_table(grid, options),
        key=_with_assumptions_marked(render_key(grid, options, with_doubts=False)),
        cautions=cautions(grid),
        forms=play.forms,
        side_by_side=play.forms and fits_beside_form(grid),
        odds=column_odds(grid) if spec.dice and spec.cells != "successes" else [],
        noun="column" if grid.column_axis is grid.columns else "row",
        related=[_related(shelf, name) for name in spec.see_also],
        data=serialize(details=chart_details(grid, provenance), play=play),
    )


def _with_assumptions_marked(key: Markup) -> Markup:
    return key.replace(f"({ASSUMED})", Markup('<mark class="assumed">({})</mark>').format(ASSUMED))


def _related(shelf: GameCharts, name: str) -> dict[str, str]:
    """A chart of another game has no address here: the site links it if it has that game."""
    own = name.removeprefix(f"{shelf.game.id}/")
    if own in shelf.game.chart_names:
        return {"title": shelf.grid(own).spec.title, "address": page_address(own)}
    return {"title": name, "address": ""}


def front_matter(game: Game, title: str, scripts: list[str] | None = None) -> str:
    """The theme prints these as they are, so they are escaped here. JSON is also YAML."""
    plain = " ".join("".join(c if c.isprintable() else " " for c in title).split())
    meta = {"title": escape(plain), "game": quote(game.id), "scripts": scripts or []}
    lines = (f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in meta.items())
    return f"---\n{''.join(lines)}---\n\n"


def _render(shelf: GameCharts, template: str, **context: object) -> str:
    html = (
        templates(__package__)
        .get_template(f"{template}.html")
        .render(
            shelf=shelf,
            game=shelf.game,
            address=page_address,
            source_id=source_id,
            play_aids=play_aids,
            percent=percent,
            **context,
        )
    )
    return html + "\n"
