"""Where the pinned files are, and what it means for a later answer to keep an earlier one."""

import json
from pathlib import Path

HERE = Path(__file__).parent
GAMES = HERE / "games"
RECORDED = HERE / "recorded"
SHIPPED = HERE.parents[1] / "source_tables"

# A later release may say more in these lists. Any other list keeps its length.
LISTS_THAT_MAY_GROW = ("notes", "flags", "remarks", "reminders", "steps", "next", "modifiers")


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def recorded_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def missing_addresses(recording, folder):
    addresses = (RECORDED / recording).read_text("utf-8").splitlines()
    return [address for address in addresses if not (folder / address).is_file()]


def losses(old, new, place=""):
    """What `new` has lost or changed of the JSON value `old`. What it adds is no loss."""
    if isinstance(old, dict) and isinstance(new, dict):
        return _lost_fields(old, new, place)
    if isinstance(old, list) and isinstance(new, list):
        return _lost_items(old, new, place)
    if type(old) is type(new) and old == new:
        return []
    return [f"{place}: was {old!r}, is {new!r}"]


def _lost_fields(old, new, place):
    found = []
    for name, value in old.items():
        if name in new:
            found += losses(value, new[name], f"{place}.{name}")
        else:
            found.append(f"{place}.{name}: is gone")
    return found


def _lost_items(old, new, place):
    if len(old) == len(new):
        found = []
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            found += losses(before, after, f"{place}[{index}]")
        return found
    if place.rpartition(".")[2] in LISTS_THAT_MAY_GROW and kept_in_order(old, new):
        return []
    return [f"{place}: was {old!r}, is {new!r}"]


def kept_in_order(old, new):
    """Whether each item of `old` is in `new`, in the same order, with any others between."""
    remaining = iter(new)
    return all(any(not losses(before, after) for after in remaining) for before in old)
