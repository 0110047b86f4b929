import pickle
from fractions import Fraction

import pytest

import playaid
from playaid import PlayaidError
from scans import TABLES, fire_cell


def lookup(chart, **inputs):
    return playaid.load(chart, TABLES).lookup(**inputs)


def test_a_fire_result_has_its_meaning():
    hit = lookup("acw-cavalry/fire", roll=8, strength=12, shift=1)
    assert (hit.text, hit.row, hit.column) == ("1*", "8", "14-18")
    assert (hit.loss, hit.morale_check, hit.disorder_check) == (1, True, False)
    assert (hit.small_arms_ammo_check, hit.artillery_ammo_check) == (True, False)
    bare = lookup("acw-cavalry/fire", roll=12, strength=1)
    assert (bare.text, bare.loss, bare.morale_check) == ("1", 1, False)


def test_an_assault_result_has_a_meaning_for_each_side():
    hit = lookup("acw-cavalry/assault", roll=8, differential=-9)
    assert (hit.text, hit.remarks) == ("C2R2 / —", ("treated as -7",))
    assert (hit.attacker.captured, hit.attacker.retreat, hit.attacker.loss) == (2, 2, 0)
    assert (hit.attacker.morale_check, hit.defender.morale_check) == (True, False)


@pytest.mark.parametrize(
    ("chart", "differential", "remarks"),
    [
        ("acw-cavalry/assault", -7, ()),
        ("acw-cavalry/assault", 17, ("treated as +16",)),
        ("koeniggraetz/combat", -6, ("treated as -5",)),
        ("koeniggraetz/combat", 11, ("treated as +10",)),
    ],
)
def test_a_clamp_is_named(chart, differential, remarks):
    assert lookup(chart, roll=2, differential=differential).remarks == remarks


@pytest.mark.parametrize(
    ("inputs", "column", "remark"),
    [
        ({"strength": 12, "shift": 6}, 9, "net shift +6 capped at +4"),
        ({"strength": 2.5}, 2, "2 1/2 counts as 2 by house rule rounding=down"),
        ({"strength": "5/2", "rounding": "up"}, 3, "2 1/2 counts as 3 by house rule rounding=up"),
        (
            {"strength": 1, "shift": -3},
            0,
            "stopped at the end of the table by house rule off_table=stop",
        ),
    ],
)
def test_caps_and_house_rules_are_named(inputs, column, remark):
    hit = lookup("acw-cavalry/fire", roll=2, **inputs)
    assert (hit.text, hit.remarks) == (fire_cell(2, column), (remark,))


@pytest.mark.parametrize(
    ("chart", "inputs", "fields"),
    [
        (
            "acw-cavalry/movement",
            {"terrain": "woods", "unit": "wagon"},
            {"cost": 4, "allowance": 6},
        ),
        ("acw-cavalry/movement", {"terrain": "PIKE", "unit": "leader"}, {"cost": Fraction(1, 2)}),
        (
            "acw-cavalry/movement",
            {"row": "deep-run", "unit": "Mounted Line"},
            {"cost": 3, "added": True},
        ),
        (
            "acw-cavalry/movement",
            {"terrain": "marsh", "unit": "artillery"},
            {"cost": None, "prohibited": True},
        ),
        (
            "acw-cavalry/movement",
            {"terrain": "road", "unit": "skirmish"},
            {"cost": None, "other_terrain": True},
        ),
        (
            "acw-cavalry/range-virginia",
            {"weapon": "N", "range": 1},
            {"multiplier": 7, "canister": True},
        ),
        (
            "acw-cavalry/range-virginia",
            {"weapon": "parrott", "range": 12},
            {"overshoot": True, "max_range": 20},
        ),
        (
            "acw-cavalry/combat-terrain",
            {"terrain": "Woods/Rough"},
            {"fire_shift": -2, "blocks_los": True},
        ),
        ("acw-cavalry/combat-terrain", {"terrain": "orchard"}, {"fire_shift": 0}),
        (
            "acw-cavalry/stacking-virginia",
            {"limit": "infantry", "terrain": "clear"},
            {"sp": 24, "sections": 5, "batteries": 2},
        ),
        (
            "acw-cavalry/leader-casualties",
            {"cause": "melee-c", "roll": 4},
            {"captured": True, "killed": False},
        ),
        ("acw-cavalry/overshoot", {"battle": "gettysburg", "range": 12, "roll": 4}, {"ring": 0}),
        ("acw-cavalry/overshoot", {"battle": "Kelly's Ford", "range": 12, "roll": 4}, {"ring": 1}),
        (
            "last-full-measure/terrain",
            {"terrain": "turnpike", "unit": "cavalry"},
            {"night_cost": Fraction(1, 3)},
        ),
        (
            "last-full-measure/terrain",
            {"terrain": "town", "unit": "infantry"},
            {"cost": 1, "road_cost": Fraction(1, 2)},
        ),
        ("last-full-measure/terrain", {"terrain": "slope", "unit": "cavalry"}, {"cost": 2}),
        ("Königgrätz/combat", {"roll": 4, "differential": 10}, {"if_passed": "Dx", "leader": True}),
        ("koeniggraetz/terrain", {"terrain": "orchards", "unit": "cav"}, {"cost": 2}),
        (
            "south-mountain/arrivals",
            {"time": "8am"},
            {"hex": "0006", "units": ("Garnet", "Kemper", "Jenkins")},
        ),
        (
            "south-mountain/arrivals",
            {"unit": "mcclellan"},
            {"time": "12 PM", "units": ("Farnsworth", "McReynolds", "3PA Cav")},
        ),
        ("south-mountain/arrivals", {"hex": 7100}, {"vp_cost": 10, "commanders": ("RHAnderson",)}),
        ("gettysburg-1863/activation", {"roll": 1, "side": "union"}, {"formations": 4}),
    ],
)
def test_a_lookup_gives_meaning(chart, inputs, fields):
    hit = lookup(chart, **inputs)
    assert {name: getattr(hit, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("terrain", "inputs", "cost"),
    [
        ("road", {"night": "yes"}, Fraction(1, 2)),
        ("road", {"night": False}, Fraction(1, 4)),
        ("road", {"road": "no"}, None),
        ("town", {"road": True}, Fraction(1, 2)),
        ("woods", {"night": "yes", "road": "yes"}, 2),
    ],
)
def test_a_cost_by_night_or_by_road(terrain, inputs, cost):
    assert (
        lookup("last-full-measure/terrain", terrain=terrain, unit="infantry", **inputs).cost == cost
    )


def test_near_names_and_gaps():
    assert (
        lookup("acw-cavalry/movement", terrain="woods/rough", unit="leader").row == "Wooded Rough"
    )
    assert lookup("acw-cavalry/range-virginia", weapon="pistol", range=1).row == "P (Pistols)"
    assert lookup("acw-cavalry/combat-terrain", terrain="ridge").charge_into is None
    assert lookup("south-mountain/arrivals", time="11am").text == "No arrivals"
    assert len(lookup("gettysburg-1863/units", unit="cavalry").matches) == 9
    with pytest.raises(PlayaidError, match="an input of resolve"):
        lookup("acw-cavalry/assault", roll=8, attacker=8, defender=3)


def test_several_records_come_back_together():
    hit = lookup("south-mountain/arrivals", time="9 AM")
    assert [each.hex for each in hit.matches] == ["3338", "0006"]
    assert (hit.units, hit.hex, hit.road) == (("Crook", "GBAnderson"), None, "National Road")


def test_what_the_scan_does_not_give_is_unknown():
    trail = lookup("south-mountain/terrain", terrain="trail", unit="infantry")
    assert (trail.standing, trail.cost, trail.prohibited) == ("unknown", None, None)
    town = lookup("south-mountain/terrain", terrain="town", unit="infantry")
    assert (town.road_cost, town.cost, town.unknown) == (Fraction(1, 4), None, ("cost",))
    assert "(inferred)" in str(town)
    assert lookup("south-mountain/arrivals", unit="Evans").unknown == ("formations",)


@pytest.mark.parametrize(
    ("chart", "inputs", "message"),
    [
        ("acw-cavalry/fire", {"roll": 13, "strength": 4}, "2-12"),
        ("acw-cavalry/fire", {"roll": 7.5, "strength": 4}, "2-12"),
        ("acw-cavalry/fire", {"roll": True, "strength": 4}, "not a number"),
        ("acw-cavalry/fire", {"roll": 7, "strength": float("nan")}, "not a number"),
        ("acw-cavalry/fire", {"roll": 7, "strength": "1e999999"}, "takes a number"),
        ("acw-cavalry/fire", {"roll": 7, "strength": 10**5000}, "not a number"),
        ("acw-cavalry/fire", {"roll": 7, "strength": [4]}, "one number or one text"),
        ("acw-cavalry/fire", {"roll": 7, "strength": -1}, "less than 0"),
        ("acw-cavalry/fire", {"roll": 7, "strenght": 4}, 'Did you mean "strength"'),
        ("acw-cavalry/fire", {"roll": 7, "row": 7, "strength": 4}, "given twice"),
        ("acw-cavalry/fire", {"strength": 4}, "Give roll="),
        ("acw-cavalry/fire", {"roll": 7, "strength": 2.5, "rounding": "off"}, "no place"),
        (
            "acw-cavalry/fire",
            {"roll": 7, "strength": 70, "shift": 1, "off_table": "off"},
            "off the table",
        ),
        (
            "acw-cavalry/movement",
            {"terrain": "wods", "unit": "leader"},
            'Did you mean "Woods, Rough"',
        ),
        ("acw-cavalry/movement", {"terrain": "clear", "unit": "line"}, "could be"),
        ("acw-cavalry/combat-terrain", {"terrain": "orchrad"}, 'Did you mean "Orchard"'),
        ("acw-cavalry/range-virginia", {"weapon": "R", "range": 5}, "maximum range of 4"),
        (
            "acw-cavalry/range-virginia",
            {"weapon": "C", "range": 1, "battle": "gettysburg"},
            "not used at",
        ),
        ("acw-cavalry/overshoot", {"range": 10, "roll": 4}, "battle="),
        ("acw-cavalry/leader-casualties", {"cause": "canister", "roll": 1}, "2-12"),
        ("acw-cavalry/fier", {}, 'Did you mean "fire"'),
        ("acw-cavalery/fire", {}, 'Did you mean "acw-cavalry"'),
        ("../source_tables/acw-cavalry/fire", {}, "There is no game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_says_what_to_do(chart, inputs, message):
    with pytest.raises(PlayaidError, match=message):
        lookup(chart, **inputs)


def test_a_remembered_lookup_does_not_answer_for_another_question():
    fire = playaid.load("acw-cavalry/fire", TABLES)
    assert fire.lookup(roll=2, strength=12).text == fire_cell(2, 5)
    assert fire.lookup(strength=2, roll=12).text == fire_cell(12, 2)
    assert fire.lookup(roll=2, strength=1).text == fire_cell(2, 2)
    with pytest.raises(PlayaidError):
        fire.lookup(roll=2, strength=True)


def test_results_are_immutable_and_can_be_pickled():
    assault = playaid.load("acw-cavalry/assault", TABLES)
    hit = assault.lookup(roll=8, differential=0)
    for result in (hit, assault.resolve(differential=0, roll=8), assault.odds(differential=0)):
        with pytest.raises(AttributeError):
            result.column = "other"
        assert {pickle.loads(pickle.dumps(result))} == {result}
    with pytest.raises(TypeError):
        hit.fields["attacker"] = None
