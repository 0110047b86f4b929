"""Draw the card that the walk-through starts from: python -m benchmarks.drawn.card FILE.jpg"""

import sys
from random import Random

from PIL import Image

from benchmarks.drawn.draw import draw_chart, stacked, with_margin
from benchmarks.drawn.invent import InventedChart
from benchmarks.drawn.spoil import spoil
from benchmarks.drawn.style import plain_style

# One cell is DF, as a DE is when its foot has worn away.
COMBAT = InventedChart(
    "Combat Results",
    [
        ["Die", "1-2", "1-1", "2-1", "3-1", "4-1"],
        ["1", "AE", "AR", "EX", "DR", "DR"],
        ["2", "AE", "AR", "DR", "DR", "DE"],
        ["3", "AR", "EX", "DR", "DR", "DE"],
        ["4", "AR", "DR", "DR", "DF", "DE"],
        ["5", "EX", "DR", "DR*", "DE", "DE"],
        ["6", "DR", "DR*", "DE", "DE", "DE"],
    ],
    rule="7.4",
    notes=[
        "AE = Attacker eliminated. AR = Attacker retreats. EX = Exchange. "
        "DR = Defender retreats. DE = Defender eliminated.",
        "* The attacker may advance two hexes.",
        "Odds worse than 1-2 are treated as 1-2.",
    ],
)
TERRAIN = InventedChart(
    "Terrain Effects",
    [
        ["Terrain", "Foot", "Horse", "Combat"],
        ["Clear", "1", "1", "No effect"],
        ["Light Woods", "2", "3", "Shift one column left"],
        ["Marsh", "3", "P", "Attacker halved"],
    ],
    rule="5.2",
    notes=["P = Prohibited"],
    has_words=True,
)


def card() -> Image.Image:
    random = Random(3)
    style = plain_style()._replace(
        paper=(250, 243, 220), shading="header", ruling="rows", gutter=3.4
    )
    page = stacked([draw_chart(chart, style, random) for chart in (COMBAT, TERRAIN)], style)
    return spoil(with_margin(page, 2 * style.size, style.paper), "photo", style.size, random)


if __name__ == "__main__":
    card().save(sys.argv[1], quality=70)
