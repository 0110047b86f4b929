from fractions import Fraction

import pytest

import playaid
from scans import TABLES

ACW, STANDARD = "acw-cavalry/movement", "last-full-measure/terrain"
MOUNTAIN, KOENIGGRAETZ = "south-mountain/terrain", "koeniggraetz/terrain"


def move(chart, unit, path, **inputs):
    return playaid.load(chart, TABLES).resolve(unit=unit, path=path, **inputs)


@pytest.mark.parametrize(
    ("chart", "unit", "path", "inputs", "cost"),
    [
        (ACW, "mounted line", "clear,woods+uphill", {}, 6),
        (ACW, "infantry column", "road+woods", {}, 1),
        (ACW, "infantry line", "road+woods", {}, 2),
        (ACW, "leader", "road:3", {}, Fraction(3, 2)),
        (ACW, "artillery", "trail+marsh", {}, 1),
        (ACW, "artillery", "trail+rough", {}, 3),
        (ACW, "wagon", "clear+river+bridge", {}, 2),
        (ACW, "wagon", "railroad+clear", {}, 2),
        (STANDARD, "infantry", "road+woods,turnpike", {}, Fraction(1, 2)),
        (STANDARD, "infantry", "road+woods,turnpike", {"rain": "yes"}, Fraction(5, 6)),
        (STANDARD, "infantry", "road+woods", {"road": "no"}, 2),
        (STANDARD, "cavalry", "road+woods", {"road": "no"}, 1),
        (STANDARD, "cavalry", "road+woods", {"road": "no", "night": True}, 2),
        (STANDARD, "cavalry", "town,town+road", {}, Fraction(5, 2)),
        (STANDARD, "artillery", "clear+slope:3", {}, 6),
        (STANDARD, "infantry", "clear+ford+river,clear+ford+creek", {}, 4),
        (MOUNTAIN, "infantry", "clear+elevation:2", {}, 3),
        (MOUNTAIN, "infantry", "town", {"road": "yes"}, Fraction(1, 4)),
        (KOENIGGRAETZ, "cavalry", "road+deep woods", {}, 1),
        (KOENIGGRAETZ, "cavalry", "road+light woods", {"road": "yes"}, Fraction(1, 2)),
        (KOENIGGRAETZ, "artillery", "clear+creek+ford,clear+treeline", {}, 4),
        (KOENIGGRAETZ, "artillery", "clear+stream+ford,clear", {}, 2),
        (KOENIGGRAETZ, "infantry", "light woods+rough,trail+clear+rough", {}, 4),
        (ACW, "infantry line", "clear+rifle pit,clear,clear", {}, 5),
    ],
)
def test_the_cost_of_a_path(chart, unit, path, inputs, cost):
    assert move(chart, unit, path, **inputs).cost == cost


def test_the_cost_is_held_against_the_allowance():
    within, over = (move(ACW, "wagon", ["clear"] * hexes) for hexes in (3, 4))
    assert (within.allowed, within.left) == (True, 0)
    assert (over.allowed, over.reached, over.text) == (False, 3, "8 MP of 6, 2 too many")
    assert move(KOENIGGRAETZ, "infantry", "clear").allowed is None


@pytest.mark.parametrize(
    ("chart", "unit", "path", "text"),
    [
        (ACW, "artillery", "clear,marsh", "Prohibited at step 2: Marsh"),
        (ACW, "artillery", "road+stone wall", "Prohibited at step 1: Stone Wall"),
        (ACW, "infantry line", "clear+river+bridge", "Prohibited at step 1"),
        (MOUNTAIN, "infantry", "road+creek", "Prohibited at step 1: Creek"),
        (KOENIGGRAETZ, "artillery", "clear+stream,clear", "Must stop after step 1"),
    ],
)
def test_a_path_that_cannot_be_walked(chart, unit, path, text):
    answer = move(chart, unit, path)
    assert answer.text.startswith(text)
    assert answer.allowed is False


def test_a_cost_that_is_no_number_is_a_fault_in_the_toml(make_game):
    toml = 'title = "Going"\nprocedure.path = {}\nlegend.X = { means = "slow", sets.cost = "lots" }'
    tables = make_game("Terrain,Foot\nBog,X\n", toml)
    with pytest.raises(playaid.PlayaidError, match=r'chart\.toml:3: "cost" must be a number'):
        playaid.load("invented/chart", tables).resolve(column="foot", path="bog")


def test_unknown_and_inferred_costs_are_named():
    for path in ("clear,trail", "town"):
        answer = move(MOUNTAIN, "infantry", path)
        assert (answer.standing, answer.cost, answer.allowed) == ("unknown", None, None)
    assert move(MOUNTAIN, "infantry", "clear,woods").remarks == ("inferred: Woods & Orchards",)


def test_a_step_with_no_ground_is_pointed_out():
    answer = move(KOENIGGRAETZ, "infantry", "clear,hill")
    assert answer.remarks == ("step 2 names no ground, so Clear is taken",)
    answer = move(STANDARD, "infantry", "clear,creek")
    assert answer.remarks == ("step 2 names no ground, so none is counted",)


def test_a_rule_can_forbid_one_step():
    with pytest.raises(playaid.PlayaidError, match="March movement cannot enter"):
        move(KOENIGGRAETZ, "infantry", "road+clear,deep woods", road="yes")


@pytest.mark.parametrize(
    ("chart", "unit", "path", "message"),
    [
        (ACW, "infantry line", "road", "road\\+clear"),
        (STANDARD, "infantry", "bridge", "what it crosses"),
        (STANDARD, "infantry", "slope", "how many"),
        (STANDARD, "infantry", "clear:0", "at least 1"),
        (STANDARD, "infantry", "", "needs unit= and path="),
        (STANDARD, "infantry", "clear," * 101, "at most 100"),
        (STANDARD, "effect", "clear", "not a kind of unit"),
        (ACW, "infantry line", "marsh+rough", "one kind of ground, not marsh and rough"),
    ],
    ids=range(8),
)
def test_a_path_that_says_too_little_is_refused(chart, unit, path, message):
    with pytest.raises(playaid.PlayaidError, match=message):
        move(chart, unit, path)
