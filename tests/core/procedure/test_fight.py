"""The odds of a whole fight, against icepool and against throwing every die."""

from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from benchmarks.icepool_fight import SHOT, final_states, read_columns, summary

import playaid

COLUMNS = read_columns(Path(__file__).parents[3] / "source_tables/acw-cavalry")
FIRE = playaid.load("acw-cavalry/fire")


def test_a_shot_against_icepool():
    fight, expected = FIRE.odds(**SHOT).fight, summary(COLUMNS)
    chances = [fight.chances[name] for name in ("routed", "disordered", "leader_lost")]
    assert (fight.expected["loss"], *chances) == expected
    assert expected.routed > 0 and expected.leader_lost > 0

    states = Counter()
    for state in fight.states:
        results = dict(state.results)
        titles = ("Resolve fire", "morale check", "leader casualty")
        states[tuple(results.get(title, "") for title in titles)] += state.chance
    theirs = final_states(COLUMNS)
    assert states == dict(zip(theirs.outcomes(), theirs.probabilities(), strict=True))


def throws(chart):
    count = int(chart.dice[0])
    return Counter(sum(faces) for faces in product(range(1, 7), repeat=count)), 6**count


def brute_force(chart, inputs, side=""):
    """The chance of each flag, by resolving every roll and every follow-up's in turn."""
    chances, (ways, total) = Counter(), throws(chart)
    for roll, count in ways.items():
        answer = chart.resolve(**inputs, roll=roll)
        own = Counter({side + name: 1 for name, value in answer.fields.items() if value is True})
        for check in answer.next:
            if check.chart and not check.missing:
                own += brute_force(playaid.load(check.chart), check.inputs, f"{check.side}.")
        for name, chance in own.items():
            chances[name] += chance * Fraction(count, total)
    return chances


def test_an_assault_by_brute_force():
    assault = playaid.load("acw-cavalry/assault")
    inputs = {"attacker": 9, "defender": 7, "attacker_rating": 2, "defender_rating": 3}
    inputs |= {"attacker_unit": "mounted", "defender_unit": "infantry", "defender_modifiers": "bce"}
    fight, expected = assault.odds(**inputs).fight, brute_force(assault, inputs)
    assert len(fight.chances) == 8
    assert fight.chances == {name: expected[name] for name in fight.chances}
    assert sum(state.chance for state in fight.states) == 1


def test_a_gun_that_overshoots_leaves_the_others_to_fire():
    shot = {"battle": "brandy-station", "weapon": "PA,SC", "sp": 4, "range": "8,1", "gun_morale": 6}
    # On target 4 times in 6, for column 14-18. The carbines alone are on 9-13.
    expected = Fraction(4, 6) * Fraction(24, 36) + Fraction(2, 6) * Fraction(16, 36)
    odds = FIRE.odds(**shot)
    assert odds.fight.expected["loss"] == expected
    assert any("leave out overshoot" in remark for remark in odds.remarks)


@pytest.mark.parametrize(
    "words",
    [
        "disorder or rout (9.86): its rule is not in the scans; it comes up 2/9 of the time",
        "morale check (14.26): it needs the morale rating; it comes up 11/18 of the time",
    ],
)
def test_what_cannot_be_counted_is_named(run, words):
    assert words in FIRE.odds(strength=14).fight.left_out
    assert words in run("odds", "acw-cavalry/fire", "strength=14").out


def test_no_chance_is_given_as_nil_for_what_was_not_counted():
    assert "disordered" not in FIRE.odds(strength=60).fight.chances
    assert FIRE.odds(strength=60, rating=6).fight.chances["routed"] == 0
    assert playaid.load("koeniggraetz/combat").odds(attacker=12, defender=2).fight.chances == {}
