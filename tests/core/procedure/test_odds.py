from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

import playaid
from scans import ASSAULT_BANDS, FIRE_BANDS, TABLES, assault_cell, fire_cell, morale_cell

TWO_DICE = [first + second for first, second in product(range(1, 7), repeat=2)]
SHOT = {"battle": "brandy-station", "weapon": "SC", "sp": 4, "range": 1, "density": 12}


def shares(results):
    return {text: Fraction(count, len(results)) for text, count in Counter(results).items()}


def test_fire_odds_match_brute_force_and_icepool():
    fire = playaid.load("acw-cavalry/fire", TABLES)
    for column, (strength, _) in enumerate(FIRE_BANDS, 2):
        odds = fire.odds(strength=strength)
        assert odds == shares([fire_cell(roll, column) for roll in TWO_DICE])
        die = (2 @ icepool.d6).map({roll: fire_cell(roll, column) for roll in range(2, 13)})
        assert odds == {text: die.probability(text) for text in die.outcomes()}


def test_assault_odds_match_brute_force():
    assault = playaid.load("acw-cavalry/assault", TABLES)
    for column, (differential, _) in enumerate(ASSAULT_BANDS):
        cells = [assault_cell(roll, column) for roll in TWO_DICE]
        odds = assault.odds(differential=differential)
        assert odds == shares(cells)
        kills = sum(cell.partition(" / ")[2].startswith("K") for cell in cells)
        assert odds.expected["defender.loss"] == Fraction(kills, 36)


def test_the_expected_loss_of_each_fire_column():
    fire = playaid.load("acw-cavalry/fire", TABLES)
    means = [fire.odds(column=column).expected["loss"] * 36 for column in fire.columns]
    assert means == [0, 0, 2, 6, 9, 16, 24, 29, 43, 48, 63, 75, 93, 106]


@pytest.mark.parametrize(("modifiers", "net"), [(None, 0), ("enfiladed,fatigued", 2)])
@pytest.mark.parametrize("rating", range(1, 7))
def test_the_chance_that_a_shot_ends_in_each_morale_result(rating, modifiers, net):
    odds = playaid.load("acw-cavalry/fire", TABLES).odds(**SHOT, rating=rating, modifiers=modifiers)
    endings = shares(
        [
            morale_cell(die + net, rating) if fire_cell(roll, 6)[-1] in "M*" else None
            for roll, die in product(TWO_DICE, range(1, 7))
        ]
    )
    assert odds.then["morale check"].chance == 1 - endings.pop(None)
    assert odds.then["morale check"].odds == endings


def test_a_chain_stops_where_an_input_or_a_rule_is_missing():
    odds = playaid.load("acw-cavalry/fire", TABLES).odds(**SHOT)
    assert (odds["1*"], odds.expected["loss"]) == (Fraction(11, 36), Fraction(2, 3))
    assert odds.then["morale check"].odds == {}
    assert any("9.86" in remark for remark in odds.remarks)


def test_artillery_under_fire_never_routs():
    fire = playaid.load("acw-cavalry/fire", TABLES)
    for target, routs in (("infantry", True), ("artillery", False), ("limbered", False)):
        assert (
            "R" in fire.odds(**SHOT, rating=1, target=target).then["morale check"].odds
        ) == routs


def test_odds_take_no_roll_and_need_dice():
    with pytest.raises(playaid.PlayaidError, match="leave out roll"):
        playaid.load("acw-cavalry/fire", TABLES).odds(strength=4, roll=7)
    with pytest.raises(playaid.PlayaidError, match="no odds"):
        playaid.load("acw-cavalry/movement", TABLES).odds()
