"""Wargame charts that players can trust: look up a cell, resolve a situation, get exact odds."""

# Not taken from `typing`: the command line gets to its first line before any slow import.
TYPE_CHECKING = False

__all__ = ["Chart", "Hit", "Odds", "PlayaidError", "Resolution", "chart_ids", "load"]
__version__ = "0.1.0"

_HOMES = {
    "Chart": "chart",
    "chart_ids": "chart",
    "load": "chart",
    "Hit": "hit",
    "Odds": "procedure.answers",
    "Resolution": "procedure.answers",
    "PlayaidError": "errors",
}

if TYPE_CHECKING:
    from playaid.core.chart import Chart, chart_ids, load
    from playaid.core.errors import PlayaidError
    from playaid.core.hit import Hit
    from playaid.core.procedure.answers import Odds, Resolution
else:

    def __getattr__(name):
        """Import each name when it is first used."""
        if name not in _HOMES:
            raise AttributeError(f"module 'playaid' has no attribute {name!r}")
        home = __import__(f"playaid.core.{_HOMES[name]}", fromlist=[name])
        return globals().setdefault(name, getattr(home, name))

    def __dir__():
        return [*__all__, "__version__"]
