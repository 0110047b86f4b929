"""What stays true of the shipped games when their rules are corrected: names and addresses."""

from fractions import Fraction

import pytest

import playaid
from release.pinned import RECORDED, SHIPPED, missing_addresses, recorded_lines

CHARTS = recorded_lines(RECORDED / "shipped-inputs.jsonl")


def load(id):
    return playaid.load(id, SHIPPED)


def knows_input(ask, name):
    """An input given as None is left out, but its name must still be one that the chart takes."""
    try:
        ask(**{name: None})
    except playaid.PlayaidError as refusal:
        return f'"{name}"' not in str(refusal)
    return True


@pytest.mark.parametrize("recorded", CHARTS, ids=lambda recorded: recorded["id"])
def test_a_chart_keeps_its_id_and_the_names_of_its_inputs(recorded):
    chart = load(recorded["id"])
    assert chart.id == recorded["id"]
    for way in recorded.keys() - {"id"}:
        ask = getattr(chart, way)
        assert not knows_input(ask, "no_such_input")
        assert [name for name in recorded[way] if not knows_input(ask, name)] == []


@pytest.mark.xdist_group("shipping")
def test_every_file_keeps_its_address(shipped_build):
    assert missing_addresses("shipped-addresses.txt", shipped_build) == []


@pytest.mark.xdist_group("shipping")
def test_every_section_of_the_manual_keeps_its_address(shipped_build):
    for address in (RECORDED / "manual-sections.txt").read_text("utf-8").split():
        page, section = address.split("#")
        assert f'id="{section}"' in (shipped_build / page).read_text("utf-8"), address


def test_the_lookups_in_the_releases_manual():
    hit = load("acw-cavalry/fire").lookup(roll=8, strength=12, shift=1)
    assert (hit.text, hit.row, hit.column) == ("1*", "8", "14-18")
    assert (hit.loss, hit.morale_check, hit.small_arms_ammo_check) == (1, True, True)

    assault = load("acw-cavalry/assault").lookup(roll=8, differential=-9)
    assert (assault.text, assault.attacker.captured) == ("C2R2 / —", 2)
    assert "treated as -7" in assault.remarks

    assert load("acw-cavalry/movement").lookup(terrain="woods", unit="mounted-line").text == "3"
    road = load("last-full-measure/terrain").lookup(terrain="road", unit="cavalry")
    assert (road.cost, road.night_cost) == (Fraction(1, 4), Fraction(1, 2))

    arrivals = load("south-mountain/arrivals")
    assert [arrival.hex for arrival in arrivals.lookup(time="9am").matches] == ["3338", "0006"]
    assert arrivals.lookup(unit="garnett", column="hex").text == "0006"


def test_the_resolutions_in_the_releases_manual():
    fire = load("acw-cavalry/fire")
    shot = fire.resolve(battle="brandy-station", weapon="SC", sp=4, range=1, density=12, roll=8)
    assert shot.summary == "4 SP x 3 = 12, column 9-13; density +1, column 14-18; roll 8: 1*"
    leader = shot.next[-1]
    assert load(leader.chart).resolve(**leader.inputs, roll=5).text == "Wounded"

    with pytest.raises(playaid.PlayaidError, match="maximum range of 4"):
        fire.resolve(battle="brandy-station", weapon="R", sp=4, range=5)

    path = "road+woods,woods+creek,clear+slope:2"
    move = load("last-full-measure/terrain").resolve(unit="cavalry", path=path)
    assert move.text == "7 1/4 MP of 8, 3/4 left"


def test_the_odds_in_the_releases_manual():
    odds = load("acw-cavalry/fire").odds(strength=12, shift=1, rating=2)
    morale = odds.then["morale check"]
    assert (odds["1*"], odds.expected["loss"]) == (Fraction(11, 36), Fraction(2, 3))
    assert (morale.chance, morale.odds["R"]) == (Fraction(11, 18), Fraction(11, 108))
