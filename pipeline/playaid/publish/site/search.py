"""The search index: for each page, its texts by kind, each with the place that it leads to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from playaid.core.axis import Axis
from playaid.core.explanations import explanations
from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.core.grid import Grid
from playaid.core.plan.steps import Plan
from playaid.publish.site.export.pool import Json, announcement
from playaid.publish.site.form import form_place
from playaid.publish.site.links import anchor, page_address, shown_name


class IndexEntry(NamedTuple):
    kind: str  # It sets the entry's weight.
    text: str
    place: str = ""  # What follows the page's address.


def index_script(folder: str, title: str, names: Iterable[str], pages: Iterable[Json]) -> str:
    """One folder's share, as a script: a page opened from disk may not fetch JSON."""
    words = " ".join(" ".join((title, *names)).split())
    share = {"folder": quote(folder), "title": title, "names": words, "pages": list(pages)}
    return announcement("search-share", share)


def index_page(
    address: str, title: str, entries: Iterable[IndexEntry], battles: Sequence[str] = ()
) -> Json:
    """`battles` are those that the page is for, if it is not for all of them."""
    places_by_kind: dict[str, dict[str, str]] = {}
    for kind, text, place in (IndexEntry("Title", title), *entries):
        if words := " ".join(text.split()):
            places_by_kind.setdefault(kind, {}).setdefault(words, place)
    texts = {kind: list(map(_indexed, places.items())) for kind, places in places_by_kind.items()}
    page: Json = {"address": address, "title": title, "texts": texts}
    if battles:
        page["battles"] = list(battles)
    return page


def _indexed(text_and_place: tuple[str, str]) -> str | tuple[str, str]:
    """A text that leads to the top of its page is written alone."""
    text, place = text_and_place
    return (text, place) if place else text


def game_index(shelf: GameCharts) -> str:
    game = shelf.game
    pages = [index_page("index.html", game.title, _home_entries(game))]
    for grid in shelf.grids():
        spec = grid.spec
        entries = _chart_entries(grid, shelf.plans(spec.name))
        pages.append(index_page(page_address(spec.name), spec.title, entries, spec.battles))
    about_sources = IndexEntry("Note", "Corrections, inferences, unknowns, house rules and scans")
    pages.append(index_page("sources.html", "Sources", [about_sources]))
    return index_script(game.id, game.title, (game.id, *game.aliases), pages)


def _home_entries(game: Game) -> Iterator[IndexEntry]:
    for name in (*game.aliases, game.id):
        yield IndexEntry("Also called", name)
    for battle in game.battles.values():
        for name in (battle.title, *battle.aliases):
            yield IndexEntry("Battle", name, f"?battle={quote(battle.id)}")
    yield IndexEntry("Note", game.about)


def _chart_entries(grid: Grid, plans: list[Plan]) -> Iterator[IndexEntry]:
    spec = grid.spec
    yield IndexEntry("Rule", spec.rule)
    for name in (*spec.aliases, spec.name):
        yield IndexEntry("Also called", name)
    for battle in spec.battles or spec.game.battles:
        yield IndexEntry("Used at", spec.game.battles[battle].title)
    yield from _label_entries("Row", grid.rows, anchor)
    yield from _label_entries("Column", grid.columns, partial(anchor, None))
    yield from _cell_entries(grid)
    yield from _key_entries(grid)
    for plan in plans:
        yield IndexEntry("Form", plan.title, form_place(plan))
        for reminder in plan.reminders:
            yield IndexEntry("Reminder", f"{reminder.rule} {reminder.text}", form_place(plan))


def _label_entries(kind: str, axis: Axis, place_of: Callable[[int], str]) -> Iterator[IndexEntry]:
    yield IndexEntry("Heading", axis.spec.title)
    for position, label in enumerate(axis.labels):
        place = place_of(position)
        is_a_bare_roll = axis.spec.dice and label.name.isdecimal()  # Every roll table has a 3.
        if not is_a_bare_roll:
            yield IndexEntry(kind, shown_name(label.path[-1]), place)
        for name in label.spec.aliases:
            yield IndexEntry(kind, name, place)
        for group in label.path[:-1]:
            for name in (group, *axis.spec.aliases_of(group)):
                yield IndexEntry("Heading", name, place)
    for name in axis.spec.unlisted:
        yield IndexEntry("Note", f"{name}: no effect")


def _cell_entries(grid: Grid) -> Iterator[IndexEntry]:
    # Who looks up "1*" has most likely just rolled it, so a result outranks other cells.
    kind = "Result" if grid.dice_axis else "Cell"
    for cell in grid:
        place = anchor(cell.row, cell.column)
        for reading in cell.readings:
            yield IndexEntry(kind, reading.text, place)
            for spelling in _other_spellings(grid, reading.text):
                yield IndexEntry(kind, spelling, place)
        if grid.spec.separator:
            yield IndexEntry(kind, cell.text, place)


def _other_spellings(grid: Grid, text: str) -> Iterator[str]:
    for printed, others in grid.spec.spellings.items():
        if printed in text:
            yield from (f"{other} ({printed})" for other in others)


def _key_entries(grid: Grid) -> Iterator[IndexEntry]:
    key = explanations(grid)
    for item in (*key.legend, *key.marks, *key.modifiers):
        yield IndexEntry("Legend", item.term.lstrip("^"), "#key")
        yield IndexEntry("Note", item.text, "#key")
    for item in (*key.notes, *key.house_rules):
        yield IndexEntry("Note", item.text, "#key")
