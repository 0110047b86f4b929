"""Wargame charts that players can trust: look up a cell, resolve a situation, get exact odds.

Start with `load("GAME/CHART")`, which gives a `Chart`. The names below are the whole public
library; every module inside the package is private.
"""

from playaid.core.answers import Odds, Resolution
from playaid.core.errors import PlayaidError
from playaid.core.hit import Hit
from playaid.library import Chart, chart_ids, load

__all__ = ["Chart", "Hit", "Odds", "PlayaidError", "Resolution", "chart_ids", "load"]
__version__ = "0.1.0"
