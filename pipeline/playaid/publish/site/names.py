"""The names that an address may use for a label, as the command line takes them."""

from playaid.core.axis import Axis
from playaid.core.labels import name_tiers
from playaid.core.names import name_key


def axis_keys(axis: Axis) -> dict[str, int]:
    """Each name's key, and its label's position. A name that two labels share is left out."""
    holders: dict[str, set[int]] = {}
    for tier in zip(*(name_tiers(label, axis.spec) for label in axis.labels), strict=True):
        found: dict[str, set[int]] = {}
        for position, names in enumerate(tier):
            for key in filter(None, map(name_key, names)):
                found.setdefault(key, set()).add(position)
        holders = found | holders
    return {key: min(held) for key, held in sorted(holders.items()) if len(held) == 1}
