from functools import cache

import pytest

import playaid
from playaid import PlayaidError
from scans import TABLES, assault_cell, fire_cell, morale_cell, scan_row

SHOT = {"battle": "brandy-station", "weapon": "SC", "sp": 4, "range": 1}
BOMBARDMENT = {"battle": "gettysburg", "weapon": "TB", "sp": 12, "range": 5}


@cache
def load(chart):
    return playaid.load(chart, TABLES)


def resolve(chart, **inputs):
    return load(chart).resolve(**inputs)


def fire(**inputs):
    return resolve("acw-cavalry/fire", **inputs)


def titles(answer):
    return [follow.title for follow in answer.next]


def test_a_shot_shows_its_working_and_what_comes_next():
    answer = fire(**SHOT, density=12, roll=8)
    assert str(answer) == (
        "4 SP x 3 = 12, column 9-13; density +1, column 14-18; roll 8: 1*\n"
        "next: morale check (14.26), small-arms ammunition check, leader casualty (17.76)"
    )
    assert {step.rule for step in answer.steps} == {"9.27a", "8.36", "9.89"}
    assert answer.next[-1].inputs == {"cause": "small-arms"}


@pytest.mark.parametrize(
    ("inputs", "column"),
    [
        ({"weapon": "M,M", "sp": "3,3", "range": "2,2"}, "3-4"),  # Two halves make a whole.
        ({"weapon": ["SR", "N"], "sp": [2, 2], "range": 1}, "19-24"),
        ({"weapon": "M", "sp": 1, "range": 2}, "Less Than 1"),
        ({"weapon": "P", "sp": 2, "battle": "gettysburg"}, "3-4"),
        ({"weapon": "P", "sp": 2}, "1-2"),
        ({"terrain": "woods,ridge"}, "3-4"),
        ({"terrain": "Shallow Run, Stream"}, "9-13"),
        ({"terrain": "orchard"}, "9-13"),
        ({"terrain": "stone-wall", "cover": "all"}, "3-4"),
        ({"terrain": "breastwork", "cover": "some"}, "5-8"),
        ({"terrain": "rifle-pit", "cover": 3}, "1-2"),
        ({"density": 19, "shift": 3, "terrain": "woods"}, "32-38"),  # Summed, and then capped.
        ({"density": 1, "terrain": "wooded-rough", "shift": -1, "sp": 1}, "Shift Only"),
    ],
)
def test_the_column_of_a_shot(inputs, column):
    assert fire(**SHOT | inputs, roll=7).column == column


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"weapon": "R", "range": 5}, "Rifle Musket.* maximum range of 4"),
        ({"weapon": "PA", "range": 27, "battle": "gettysburg"}, "maximum range of 26"),
        ({"weapon": "R", "battle": "gettysburg"}, 'Gettysburg has no weapon "R"'),
        ({"battle": None}, "battle="),
        ({"sp": None}, "needs sp="),
        ({"sp": 0}, "at least 1"),
        ({"sp": "1,2", "range": "1,1,1"}, "same length"),
        ({"terrain": "stone-wall"}, "cover=all .* or cover=some"),
        ({"terrain": "wods"}, "Did you mean"),
        ({"strength": 4}, "not both"),
        ({"roll": 1}, "2d6 gives 2-12"),
    ],
)
def test_an_illegal_shot_is_refused(inputs, message):
    with pytest.raises(PlayaidError, match=message):
        fire(**SHOT | inputs)


@pytest.mark.parametrize(
    ("chart", "inputs", "message"),
    [
        ("acw-cavalry/fire", SHOT | {"rapid": True}, r"can rapid fire\. \(16\.7\)"),
        ("acw-cavalry/fire", SHOT | {"cover": "all"}, "name the stone wall"),
        ("acw-cavalry/assault", {"kind": "charge", "terrain": "rough"}, "may not charge"),
        ("koeniggraetz/combat", {"unit": "bombarding", "terrain": "deep woods"}, "cannot be"),
    ],
)
def test_what_the_rules_forbid_is_refused(chart, inputs, message):
    sides = {} if "sp" in inputs else {"attacker": 4, "defender": 2}
    with pytest.raises(PlayaidError, match=message):
        resolve(chart, **inputs, **sides)


def test_a_strength_driven_below_zero_is_pointed_out():
    answer = resolve("acw-cavalry/assault", attacker=3, defender=1, terrain="deep run", crossing=2)
    assert "attacker falls below 0" in answer.summary


def test_each_arm_checks_its_own_ammunition():
    assert "artillery ammunition check" in titles(fire(**BOMBARDMENT, roll=7))
    rapid = fire(**BOMBARDMENT | {"weapon": "N"}, rapid=True, roll=7)
    assert "ammunition" not in " ".join(titles(rapid))
    assert "artillery ammunition check" not in titles(fire(**SHOT, roll=7))
    assert "small-arms ammunition check" not in titles(fire(**BOMBARDMENT, roll=8))


def test_only_the_firer_at_a_starred_range_overshoots():
    answer = fire(battle="gettysburg", weapon="TB,N", sp=2, range="10,2", roll=10)
    (overshoot,) = answer.next
    assert overshoot.inputs == {"battle": "gettysburg", "range": "10"}
    assert resolve(overshoot.chart, **overshoot.inputs, roll=5).text == "S-1"


def test_bombardment_has_changed_effects_on_artillery():
    assert (fire_cell(2, 5), fire_cell(5, 5)) == ("2*", "1*")
    heavy = fire(**BOMBARDMENT, target="artillery", density=2, roll=2)
    assert (heavy.column, heavy.text, heavy.loss) == ("9-13", "1*", 1)
    light = fire(**BOMBARDMENT, target="artillery", roll=5)
    assert (light.loss, light.disordered, titles(light)) == (0, True, ["morale check"])
    canister = fire(**BOMBARDMENT | {"range": 2, "sp": 3}, target="artillery", density=3, roll=2)
    assert canister.column == "5-8"
    assert any("crew" in reminder.text for reminder in canister.reminders)


@pytest.mark.parametrize(("roll", "rule"), [(3, "9.84"), (7, "9.86")])
def test_a_rule_that_the_scans_lack_is_named_with_its_roll(roll, rule):
    (follow,) = fire(**SHOT, roll=roll).next
    assert (follow.rule, follow.missing, follow.chart) == (
        rule,
        True,
        "acw-cavalry/morale-reference",
    )


def test_a_seed_repeats_the_throw():
    throws = [fire(**SHOT, seed=seed) for seed in range(40)]
    assert throws == [fire(**SHOT, seed=str(seed)) for seed in range(40)]
    assert {face for throw in throws for face in throw.dice} == {1, 2, 3, 4, 5, 6}
    assert all(throw.text == fire_cell(sum(throw.dice), 5) for throw in throws)


@pytest.mark.parametrize(
    ("inputs", "column"),
    [
        ({}, 8),
        ({"terrain": "ford", "crossing": 3}, 5),
        ({"terrain": "wooded-marsh,ridge", "crossing": 2}, 6),
        ({"leaving_pit": 2}, 7),
        ({"attacker": 40, "shift": -1}, 10),  # The clamp comes before the shift.
    ],
)
def test_an_assault(inputs, column):
    for roll in range(2, 13):
        answer = resolve(
            "acw-cavalry/assault", **{"attacker": 12, "defender": 4} | inputs, roll=roll
        )
        assert answer.text == assault_cell(roll, column)


def test_a_repulse_calls_for_checks_on_both_sides():
    answer = resolve(
        "acw-cavalry/assault", differential=0, kind="charge", attacker_rating=4, roll=4
    )
    assert answer.text == "Rplsd / Rplsd"
    assert [(follow.title, dict(follow.inputs)) for follow in answer.next] == [
        ("attacker's morale check", {"rating": "4"}),
        ("defender's morale check", {}),
        ("attacker's leader casualty", {"cause": "charge-rpls"}),
        ("defender's leader casualty", {"cause": "charge-rpls"}),
        ("repulse", {}),
    ]


def test_a_hexside_needs_the_number_of_units_crossing():
    with pytest.raises(PlayaidError, match="crossing="):
        resolve("acw-cavalry/assault", attacker=5, defender=2, terrain="ridge")


@pytest.mark.parametrize(
    ("modifiers", "unit", "net", "changes"),
    [
        ("leader", None, -1, {}),
        ("losses,enfiladed,mixed-brigades,bce,fatigued", "infantry", 5, {}),
        ("enfiladed,exhausted", "skirmishers", 1, {"P": "Retreat 2"}),
        ("fatigued,exhausted", "mounted-cavalry", 1, {"P": "D"}),
        ("", "unlimbered artillery", 0, {"R": "P"}),
    ],
)
def test_morale(modifiers, unit, net, changes):
    morale = playaid.load("acw-cavalry/morale", TABLES)
    for rating in range(1, 7):
        for roll in range(1, 7):
            printed = morale_cell(roll + net, rating)
            answer = morale.resolve(rating=rating, modifiers=modifiers, unit=unit, roll=roll)
            assert answer.text == changes.get(printed, printed)


@pytest.mark.parametrize(
    ("chart", "inputs", "text"),
    [
        ("acw-cavalry/elephant", {"roll": 8}, "5"),
        ("acw-cavalry/elephant", {"roll": 2, "unit": "dismounted"}, "1"),
        (
            "acw-cavalry/overshoot",
            {"battle": "kellys-ford", "range": 9, "morale": 6, "roll": 3},
            "A",
        ),
        (
            "acw-cavalry/overshoot",
            {"battle": "kellys-ford", "range": 9, "morale": 5, "roll": 3},
            "S-1",
        ),
        (
            "acw-cavalry/overshoot",
            {"battle": "gettysburg", "range": 9, "morale": 4, "roll": 6},
            "S-2",
        ),
        ("acw-cavalry/leader-casualties", {"cause": "charge K", "roll": 11}, "Killed"),
        ("acw-cavalry/leader-casualties", {"cause": "small arms", "roll": 12}, "No casualty"),
        ("gettysburg-1863/activation", {"side": "confederate", "roll": 5}, "No activation"),
    ],
)
def test_the_small_procedures(chart, inputs, text):
    assert resolve(chart, **inputs).text == text


@pytest.mark.parametrize(
    ("inputs", "column"),
    [
        ({}, 7),
        ({"terrain": "rough"}, 4),
        ({"terrain": "rough", "halving": "up"}, 5),
        ({"terrain": "town,bridge"}, 3),
        ({"terrain": "light woods", "clear_hexside": "no"}, 7),
        ({"terrain": "town", "unit": "cavalry"}, 2),
        ({"terrain": "town", "defender_unit": "cavalry"}, 5),
    ],
)
def test_terrain_halves_at_koeniggraetz(inputs, column):
    for roll in range(1, 7):
        answer = resolve("koeniggraetz/combat", attacker=11, defender=2, roll=roll, **inputs)
        assert answer.text == scan_row("koeniggraetz", 7 + roll)[1 + column]


def test_the_result_in_brackets_is_for_a_passed_check():
    ask = {"attacker": 5, "defender": 3, "roll": 2}
    assert titles(resolve("koeniggraetz/combat", **ask)) == ["primary unit's morale check"]
    assert resolve("koeniggraetz/combat", **ask, morale="passed").text == "Ex"
    assert resolve("koeniggraetz/combat", **ask, morale="failed").text == "Dr"


def test_arrivals_by_time_and_hex():
    at_noon = resolve("south-mountain/arrivals", time="noon")
    assert [each.hex for each in at_noon.matches] == ["3338", "3338", "7232", "7100"]
    assert len(resolve("south-mountain/arrivals", hex="0006").matches) == 6
    assert resolve("south-mountain/arrivals", time="1 pm", hex="0006").batteries == ("Hardaway",)
