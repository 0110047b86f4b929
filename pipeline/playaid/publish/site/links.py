"""Addresses of pages and cells, and the links from rule numbers to their charts."""

import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape

from playaid.core.corrections import Entry
from playaid.core.game import Game
from playaid.core.grid import Grid
from playaid.core.labels import GROUP_JOINER
from playaid.core.spec import Spec
from playaid.core.words import listing

PAPERS = {"letter": "Letter", "a4": "A4"}

_RULE = r"(?<![\w.])(\d+(?:\.\d+)+[a-z]?)(?!\w|\.\d)"


def page_address(chart: str) -> str:
    return f"{quote(chart)}.html"


def anchor(row: int | None = None, column: int | None = None) -> str:
    """`#r6c5` is a cell, `#r6` a row and `#c5` a column."""
    place = "#"
    if row is not None:
        place += f"r{row}"
    if column is not None:
        place += f"c{column}"
    return place


def shown_name(name: str) -> str:
    """A label's name without the CSV's markup for groups and repeats."""
    return re.sub(r" #\d+$", "", name).replace(GROUP_JOINER, ": ")


def source_id(chart: str) -> str:
    """Of a chart's part of the page of sources."""
    return f"chart-{chart}"


class ChartPlace(NamedTuple):
    words: str  # Such as `row Trail · columns Foot and Horse`.
    anchor: str  # Empty if it is in several rows and several columns.


def chart_place(grid: Grid, rows: Sequence[int], columns: Sequence[int]) -> ChartPlace:
    words = []
    for noun, axis, positions in (("row", grid.rows, rows), ("column", grid.columns, columns)):
        names = dict.fromkeys(shown_name(axis.labels[at].name) for at in positions)
        if names:
            plural = "s" if len(positions) > 1 else ""
            words.append(f"{noun}{plural} {listing(names, 'and')}")
    row, column = (found[0] if len(found) == 1 else None for found in (rows, columns))
    return ChartPlace(" · ".join(words), anchor(row, column).removesuffix("#"))


def entry_positions(grid: Grid, entry: Entry) -> tuple[list[int], list[int]]:
    """The rows and the columns that a correction or the like names."""
    rows, columns = (
        [position for position, label in enumerate(axis.labels) if label.name in names]
        for axis, names in ((grid.rows, entry.rows), (grid.columns, entry.columns))
    )
    return rows, columns


class AidLinks(NamedTuple):
    battle: str
    title: str
    addresses: dict[str, str]  # By the name of the paper.


def play_aids(game: Game, battles: Sequence[str] = ()) -> list[AidLinks]:
    """For these battles, or for all. A game with no battles has one aid."""
    wanted = [battle for battle in game.battles.values() if not battles or battle.id in battles]
    if not wanted:
        return [AidLinks("", "", _aid_addresses(game.id))]
    return [
        AidLinks(each.id, each.title, _aid_addresses(f"{game.id}-{each.id}")) for each in wanted
    ]


def _aid_addresses(stem: str) -> dict[str, str]:
    return {shown: quote(f"{stem}-{paper}.pdf") for paper, shown in PAPERS.items()}


class RuleLinks:
    """Turns the rule numbers in a note into links to the other charts that have them."""

    def __init__(self, own: Spec, specs: Sequence[Spec]) -> None:
        self._own = own
        self._rules = [(spec, rule) for spec in specs for rule in re.findall(_RULE, spec.rule)]

    def __call__(self, text: str) -> Markup:
        pieces = re.split(_RULE, text)  # Words, a rule's number, words, and so on.
        pieces[1::2] = map(self._link, pieces[1::2])
        return Markup().join(pieces)

    def _charts(self, number: str) -> list[Spec]:
        """9.27 is both 9.27a and 9.27b. A section, such as 14.2, is its first chart."""
        exact = [
            spec for spec, rule in self._rules if number in (rule, rule.rstrip(ascii_lowercase))
        ]
        if exact or not re.search(r"\.\d$", number):
            return exact
        return [spec for spec, rule in self._rules if rule.startswith(number)][:1]

    def _link(self, number: str) -> Markup:
        charts = self._charts(number)
        if not charts or self._own in charts:
            return escape(number)
        if len(charts) == 1:
            link = Markup('<a href="{}" title="{}">{}</a>')
            return link.format(page_address(charts[0].name), charts[0].title, number)
        link = Markup('<span data-battles="{}"> <a href="{}">[{}]</a></span>')
        return number + Markup().join(
            link.format(" ".join(spec.battles), page_address(spec.name), spec.title)
            for spec in charts
        )
