"""Read a terrain chart's movement costs, so that it can add up a path."""

import re
from typing import Any
from unicodedata import normalize

from playaid.core.grid import Grid
from playaid.core.labels import GROUP_JOINER
from playaid.core.numbers import parse_number
from playaid.importer.looks import HALF, share
from playaid.importer.rules.terrain import is_combat_column
from playaid.importer.rules.words import KINDS_OF_UNIT
from playaid.importer.rules.write import as_toml

Fields = dict[str, Any]

_OF_MOVEMENT = re.compile(r"(?i)\bmov(?:e|ement|ing)\b|\bm[pf]s?\b|\bcosts?\b")
_OF_SOMETHING_ELSE = re.compile(
    r"(?i)supply|stack|sight|\blos\b|retreat|advance|build|victory|combat|notes?"
)
_NUMBER = r"\d+ \d/[1-9]|\d+/[1-9]\d?|\d*[½¼¾⅓⅔]|\d+(?:\.\d+)?"
_COST = re.compile(
    rf"(?i)(?P<added>\+ ?|add |plus )?(?P<cost>{_NUMBER})(?P<extra> (?:extra|additional))?"
    r"(?: ?(?:mps?|mf|movement points?|points?))?(?P<more> extra)?"
    r"(?: (?:per hex|to enter|to cross))?(?P<stop>(?:[,;] | and | \()(?:and )?"
    r"(?:must )?stop\)?)?\.?"
)
_PROHIBITED = re.compile(
    r"(?i)(?:p|proh\.?|prohib\.?|prohibited|impassable|not allowed|no entry|forbidden"
    r"|(?:may not|cannot) (?:enter|cross))\.?"
)
_AS_OTHER_TERRAIN = re.compile(
    r"(?i)(?:ot|no effect|ne|(?:(?:as|use|depends on|same as|cost of|per) )?(?:the )?other terrain"
    r"(?: in (?:the )?hex)?)(?: \(see [^)]*\))?\.?"
)
_ROAD = re.compile(r"(?i)\b(?:road|trail|highway|track|pike|turnpike)s?\b")
_OPEN_GROUND = re.compile(r"(?i)(?:clear|open|plains?)(?: hex| terrain| ground)?")


def read_cost(text: str) -> Fields | None:
    """None for a cell such as "All", or "Foot 1, others 2"."""
    text = " ".join(text.split())
    if _PROHIBITED.fullmatch(text):
        return {"prohibited": True}
    if _AS_OTHER_TERRAIN.fullmatch(text):
        return {"other_terrain": True}
    found = _COST.fullmatch(text)
    cost = parse_number(_in_figures(found["cost"])) if found else None
    if not found or cost is None or _is_two_costs(found["cost"]):
        return None
    fields: Fields = {"cost": as_toml(cost)}
    if found["added"] or found["extra"] or found["more"] or cost == 0:
        fields["added"] = True
    if found["stop"]:
        fields["stop"] = True
    return fields


def _in_figures(cost: str) -> str:
    """`1 1/2` for `1½`."""
    return (
        re.sub("[½¼¾⅓⅔]", lambda sign: " " + normalize("NFKC", sign[0]), cost)
        .replace("⁄", "/")
        .strip()
    )


def _is_two_costs(cost: str) -> bool:
    """`2/4` is the cost for foot and that for horse, where `1/2` is a fraction."""
    return bool(re.fullmatch(r"\d+/\d+", cost)) and not re.fullmatch(r"1/[2-9]|2/3|3/4", cost)


def movement_columns(grid: Grid) -> dict[str, dict[str, Fields]]:
    """Each column of costs, with what it reads from each text."""
    columns = {}
    for column, label in enumerate(grid.columns.labels):
        texts = [grid.bare_text(row, column) for row in range(len(grid.rows.labels))]
        costs = {text: read_cost(text) for text in texts}
        has_costs = any("cost" in (fields or ()) for fields in costs.values())
        if (
            _is_for_movement(grid, label.name)
            and has_costs
            and share(map(costs.get, texts)) >= HALF
        ):
            columns[label.name] = {text: fields or {} for text, fields in costs.items()}
    return columns


def _is_for_movement(grid: Grid, heading: str) -> bool:
    if _OF_SOMETHING_ELSE.search(heading) or (
        is_combat_column(heading) and not KINDS_OF_UNIT.fullmatch(heading)
    ):
        return False
    if _OF_MOVEMENT.search(heading):
        return True
    titles = f"{grid.spec.title} {grid.spec.columns.title}"
    is_a_unit = KINDS_OF_UNIT.search(heading) and GROUP_JOINER not in heading
    return bool(
        _OF_MOVEMENT.search(titles) or (is_a_unit and not _OF_SOMETHING_ELSE.search(titles))
    )


def roads(grid: Grid) -> list[str]:
    """The rows that are paid for in place of the ground that they cross."""
    return [label.name for label in grid.rows.labels if _ROAD.search(label.path[-1])]


def open_ground(grid: Grid) -> str:
    names = (label.name for label in grid.rows.labels if _OPEN_GROUND.fullmatch(label.path[-1]))
    return next(names, "")
