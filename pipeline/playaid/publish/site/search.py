"""The search index: for each page, its texts by kind, each with the place that it leads to."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from playaid.core.explanations import explanations
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.plan.steps import Plan
from playaid.publish.site.export.pool import Json, announcement
from playaid.publish.site.form import form_place
from playaid.publish.site.links import anchor, page_address, shown_name

# Its kind, which sets its weight; its text; and what follows the page's address.
Entry = tuple[str, str, str]


def index_script(folder: str, title: str, names: Iterable[str], pages: Iterable[Json]) -> str:
    """One folder's share, as a script: a page opened from disk may not fetch JSON."""
    words = " ".join(" ".join((title, *names)).split())
    share = {"folder": quote(folder), "title": title, "names": words, "pages": list(pages)}
    return announcement("search-share", share)


def index_page(address: str, title: str, entries: Iterable[Entry]) -> Json:
    kinds: dict[str, dict[str, str]] = {}
    for kind, text, place in (("Title", title, ""), *entries):
        if words := " ".join(text.split()):
            kinds.setdefault(kind, {}).setdefault(words, place)
    texts = {kind: [[t, p] if p else t for t, p in found.items()] for kind, found in kinds.items()}
    return {"address": address, "title": title, "texts": texts}


def game_index(shelf: GameCharts) -> str:
    game = shelf.game
    battles = [(n, b.id) for b in game.battles.values() for n in (b.title, *b.aliases)]
    home: list[Entry] = [
        *(("Also called", name, "") for name in (*game.aliases, game.id)),
        *(("Battle", name, f"?battle={quote(battle)}") for name, battle in battles),
        ("Note", game.about, ""),
    ]
    sources = [("Note", "Corrections, inferences, unknowns, house rules and scans", "")]
    pages = [
        index_page("index.html", game.title, home),
        *(
            index_page(
                page_address(grid.spec.name),
                grid.spec.title,
                _chart_entries(grid, shelf.plans(grid.spec.name)),
            )
            for grid in shelf.grids()
        ),
        index_page("sources.html", "Sources", sources),
    ]
    return index_script(game.id, game.title, (game.id, *game.aliases), pages)


def _chart_entries(grid: Grid, plans: list[Plan]) -> Iterator[Entry]:
    spec, key = grid.spec, explanations(grid)
    yield "Rule", spec.rule, ""
    yield from (("Also called", name, "") for name in (*spec.aliases, spec.name))
    for battle in spec.battles or spec.game.battles:
        yield "Used at", spec.game.battles[battle].title, ""
    for kind, axis in (("Row", grid.rows), ("Column", grid.columns)):
        yield "Heading", axis.spec.title, ""
        for position, label in enumerate(axis.labels):
            place = anchor(position) if axis is grid.rows else anchor(None, position)
            if not axis.spec.dice or re.search(r"\D", label.name):
                yield kind, shown_name(label.path[-1]), place
            yield from ((kind, name, place) for name in label.spec.aliases)
            for group in label.path[:-1]:
                yield "Heading", group, place
                aliases = axis.spec.labels[group].aliases if group in axis.spec.labels else ()
                yield from (("Heading", name, place) for name in aliases)
        yield from (("Note", f"{name}: no effect", "") for name in axis.spec.unlisted)
    for cell in grid:
        place = anchor(cell.row, cell.column)
        for text in (reading.text for reading in cell.readings):
            yield "Cell", text, place
            for printed, others in spec.spellings.items():
                yield from (("Cell", f"{o} ({printed})", place) for o in others if printed in text)
        if spec.separator:
            yield "Cell", cell.text, place
    for item in (*key.legend, *key.marks, *key.modifiers):
        yield "Legend", item.term.lstrip("^"), "#key"
        yield "Note", item.text, "#key"
    yield from (("Note", item.text, "#key") for item in (*key.notes, *key.house_rules))
    for plan in plans:
        place = form_place(plan)
        yield "Form", plan.title, place
        for reminder in plan.reminders:
            yield "Reminder", f"{reminder.rule} {reminder.text}", place
