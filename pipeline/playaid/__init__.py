"""Wargame charts that players can trust: look up a cell, resolve a situation, get exact odds."""

from typing import TYPE_CHECKING

from playaid.core.chart import Chart, chart_ids, load
from playaid.core.errors import PlayaidError
from playaid.core.hit import Hit

if TYPE_CHECKING:
    from playaid.core.procedure.answers import Odds, Resolution

__all__ = ["Chart", "Hit", "Odds", "PlayaidError", "Resolution", "chart_ids", "load"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    # These two come late, so that a lookup does not wait for the procedures.
    if name in ("Odds", "Resolution"):
        from playaid.core.procedure import answers

        return getattr(answers, name)
    raise AttributeError(f"module 'playaid' has no attribute {name!r}")
