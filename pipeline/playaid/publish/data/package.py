"""Join the games' shares into `datapackage.json`, a Data Package of version 2."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from playaid import __version__
from playaid.core.club import Club
from playaid.core.files import write_whole
from playaid.core.names import slug
from playaid.publish.data.naming import json_text, resource_name, unique

PACKAGE = "datapackage.json"

_PROFILE = "https://datapackage.org/profiles/2.0/datapackage.json"
_NO_CLUB = Club()
_OWNERS = "The charts belong to their publishers."
_RESTATED = "Rule text is restated."
_HOW_TO_READ = (
    "A chart's CSV is all text, with no missing values. To keep cells such as +1 and NA as they "
    "are in pandas, use `read_csv(path, dtype=str, keep_default_na=False)`."
)


def write_package(shares: Iterable[Path], folder: Path, club: Club = _NO_CLUB) -> None:
    """The standard allows no package without a resource, so with no chart there is none."""
    games = [json.loads(share.read_bytes()) for share in shares]
    # The printed charts come first, for programs that take them by their position.
    resources = [each for kind in ("printed", "derived") for game in games for each in game[kind]]
    if not resources:
        return
    _tell_names_apart(resources)

    if club.file and not club.has_manual:
        about = _under_clubs_name(club)
    else:
        about = _under_our_name(all(game["is_shipped"] for game in games))
    if club.address:
        about["homepage"] = club.address
    package = {
        "generator": "playaid",
        "$schema": _PROFILE,
        "profile": "data-package",  # For programs that were written against version 1.
        **about,
        "usage": _HOW_TO_READ,
        "version": __version__,
        "resources": resources,
    }
    write_whole(folder / PACKAGE, json_text(package))


def _tell_names_apart(resources: Sequence[dict[str, Any]]) -> None:
    """Charts whose names are alike in ASCII are numbered, and all of a chart's files alike.

    ford/chart    ford/chart/frame    ford/chart-2    ford/chart-2/frame
    """
    printed = {each["chart"]: each["name"] for each in resources if each["name"].count("/") == 1}
    numbered = dict(zip(printed, unique(list(printed.values()), "-"), strict=True))
    for resource in resources:
        chart = resource["chart"]
        resource["name"] = numbered[chart] + resource["name"].removeprefix(printed[chart])


def _under_our_name(are_shipped: bool) -> dict[str, Any]:
    """We can say how the rules were worded only of our own games."""
    description = f"{_OWNERS} {_RESTATED}" if are_shipped else _OWNERS
    return {"name": "playaid", "title": _NO_CLUB.title, "description": description}


def _under_clubs_name(club: Club) -> dict[str, Any]:
    return {
        "name": resource_name(slug(club.title), "charts"),
        "title": club.title,
        "description": f"{club.description} {club.credit or _OWNERS}".strip(),
        "contributors": [{"title": club.title, "roles": ["creator"]}],
    }
