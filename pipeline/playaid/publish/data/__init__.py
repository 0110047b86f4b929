"""The charts as data for other programs.

In: a game's charts, and the club's settings. Out:

    GAME/CHART.csv          the chart as it is printed                  game.py
    GAME/CHART.json         its legend, and each cell's meaning         chart.py
    GAME/frames/CHART.csv   its typed frame, a row for each cell        frame.py
    GAME/plans/CHART.json   its procedures, compiled                    plan.py
    datapackage.json        a Data Package that describes all of those  package.py
    charts.sqlite           every cell, with Datasette's metadata.json  database.py

Start at `game.py`, which also writes the game's share of the last two.
"""

from playaid.publish.data.database import DATABASE, write_database
from playaid.publish.data.game import RESOURCES, write_game_data
from playaid.publish.data.package import PACKAGE, write_package

__all__ = ["DATABASE", "PACKAGE", "RESOURCES", "write_database", "write_game_data", "write_package"]
