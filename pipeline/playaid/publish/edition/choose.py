"""Sort a game's charts into those that are published and those that are drafts."""

import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from playaid.check.game import GameInspection
from playaid.check.run import all_findings
from playaid.core.errors import PlayaidError
from playaid.core.findings import ERROR, Finding
from playaid.core.keys import read_toml
from playaid.core.selection import WHOLE_GAME, charts_in


class Fault(NamedTuple):
    """An error as a page shows it. It holds no path of the machine that made the page."""

    code: str
    file: str  # From the game's folder.
    line: int
    column: str | None
    headline: str
    advice: str


class Edition(NamedTuple):
    """With the defaults, the whole game as it stands."""

    folder: Path
    drafts: Mapping[str, tuple[Fault, ...]] = {}  # Each with the faults that are its own.
    game_faults: tuple[Fault, ...] = ()  # Any of these makes every chart a draft.
    other_faults: tuple[Fault, ...] = ()  # These hold nothing back.
    unchecked: tuple[str, ...] = ()  # Sound charts whose procedures a draft kept from the check.
    left_out: tuple[str, ...] = ()  # Not asked for.
    on_trial: tuple[str, ...] = ()  # Drafts that have a working page, for their editor to try.

    @property
    def held_back(self) -> set[str]:
        return {*self.drafts, *self.left_out} - {*self.on_trial}

    @property
    def is_whole(self) -> bool:
        return self == Edition(self.folder)


def edition_of(
    folder: Path,
    inspection: GameInspection,
    chosen: frozenset[str] = WHOLE_GAME,
    tolerated: Collection[str] = (),
) -> Edition:
    """A warning holds nothing back, and nor does an error whose code is tolerated."""
    charts = charts_in(folder)
    wanted = [name for name in charts if name in chosen or not chosen]
    own: dict[str, list[Fault]] = {name: [] for name in wanted}
    game_faults, other_faults = [], []
    for finding in all_findings([inspection]):
        if finding.severity != ERROR or finding.code in tolerated or finding.code == "more":
            continue
        blamed = inspection.blame.charts_of(finding)
        if blamed is None:
            game_faults.append(_fault(finding, folder))
        elif not blamed:
            other_faults.append(_fault(finding, folder))
        else:
            for name in blamed & own.keys():
                own[name].append(_fault(finding, folder))

    drafts = {name: tuple(faults) for name, faults in own.items() if faults or game_faults}
    stopped = inspection.blame.stopped_by
    return Edition(
        folder,
        drafts,
        tuple(game_faults),
        tuple(other_faults),
        unchecked=tuple(name for name in wanted if stopped.get(name) and name not in drafts),
        left_out=tuple(name for name in charts if name not in wanted),
    )


def _fault(finding: Finding, folder: Path) -> Fault:
    def without_paths(words: object) -> str:
        text = str(words).replace(f"{folder}{os.sep}", "")
        if folder.is_absolute() and folder.parent.name:
            text = text.replace(str(folder.parent), folder.parent.name)
        return text

    file = Path(without_paths(finding.file)).as_posix()
    advice = "\n".join(map(without_paths, finding.advice))
    headline = without_paths(finding.headline)
    return Fault(finding.code, file, finding.line, finding.column, headline, advice)


def with_charts_needed(folder: Path, chosen: frozenset[str]) -> frozenset[str]:
    """The chosen charts, and those that their procedures read or lead to, however far."""
    needed = set(chosen)
    waiting = list(chosen)
    while waiting:
        found = charts_named_by(folder, waiting.pop()) - needed
        needed |= found
        waiting += found
    return frozenset(needed)


def charts_named_by(folder: Path, chart: str) -> set[str]:
    """The charts that a chart's procedures name. They may not compile, so the TOML is read."""
    with suppress(PlayaidError):
        data = read_toml(folder / f"{chart}.toml", None).data
        named = _chart_names([data.get("procedure"), data.get("procedures")])
        return set(named) & set(charts_in(folder)) - {chart}
    return set()


def _chart_names(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _chart_names(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _chart_names(inner, key)
    elif isinstance(value, str) and key in ("chart", "charts", "rows_of", "from"):
        yield value.partition(".")[0]  # An input is borrowed as "morale.rating".
