"""A shot's whole chain in icepool, from the CSVs alone: the baseline for `odds`, and its check.

Four guns fire at a range of 8: overshoot, then the Fire table, then morale and the leader.
"""

import csv
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from icepool import Die, d6

SHOT = {
    "battle": "brandy-station",
    "weapon": "PA",
    "sp": 14,
    "range": 8,
    "gun_morale": 5,
    "rating": 2,
    "target": "infantry",
}


class Columns(NamedTuple):
    """The shot's column of each chart, from the top."""

    overshoot: list[str]
    fire: list[str]
    morale: list[str]
    leader: list[str]


class Summary(NamedTuple):
    loss: Fraction
    routed: Fraction
    disordered: Fraction
    leader_lost: Fraction


def read_columns(game: Path) -> Columns:
    def column(chart: str, heading: str) -> list[str]:
        with (game / f"{chart}.csv").open(encoding="utf-8", newline="") as file:
            return [row[heading] for row in csv.DictReader(file)]

    return Columns(
        column("overshoot", "9-12* | 6-8"),
        column("fire", "14-18"),
        column("morale", "2"),
        column("leader-casualties", "Fire | Bombardment"),
    )


def final_states(columns: Columns) -> Die[tuple[str, str, str]]:
    """The results of the Fire table, the morale check and the leader's roll."""
    two_dice = 2 @ d6
    morale = d6.map(lambda roll: columns.morale[roll - 1])
    casualties = dict(zip(columns.leader, ("Wounded", "Killed", "Captured"), strict=True))
    leader = two_dice.map(lambda roll: casualties.get(str(roll), "No casualty"))

    def after_fire(result: str) -> Die[tuple[str, str, str]]:
        checked = morale if result == "M" or result.endswith("*") else Die([""])
        rolled = leader if result[0].isdigit() else Die([""])
        return checked.map(lambda check: rolled.map(lambda fate: (result, check, fate)))

    fire = two_dice.map(lambda roll: columns.fire[roll - 2]).map(after_fire)
    # A morale of 5 adds 1 to the roll.
    return d6.map(lambda roll: fire if columns.overshoot[roll] == "A" else Die([("", "", "")]))


def summary(columns: Columns) -> Summary:
    states = final_states(columns)
    losses = states.map(lambda state: int(state[0][0]) if state[0][:1].isdigit() else 0, star=False)
    morale, leader = states.marginals[1], states.marginals[2]
    lost = leader.probability("Wounded") + leader.probability("Killed")
    return Summary(Fraction(losses.mean()), morale.probability("R"), morale.probability("D"), lost)
