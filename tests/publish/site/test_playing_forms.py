"""Each shape of procedure on the play screen, and addresses that were typed or shared long ago."""

import pytest
from tests.publish.site.thumb import SHOT, Thumb

pytestmark = pytest.mark.xdist_group("browser")

CROSSING = "river-crossing/crossing.html"

# Written by the forms of commit 3806e12, each with the result that they showed.
RELEASED = {
    "acw-cavalry/fire.html": {
        "?battle=gettysburg&weapon=HA+%2812+lb+Howitzer%29&sp=3&range=2&terrain=Wooded+Marsh"
        "&terrain=Path&target=dismounted-cavalry&gun_morale=2&roll=12": "1",
        "?battle=gettysburg&strength=Less+Than+1&terrain=Ford%2C+Bridge&terrain=Downhill"
        "&density=6&shift=2&modifiers=mixed-brigades&roll=11": "1",
        "?battle=trevilians-station&weapon=TB+%283%22+rifled%29&weapon=H+%286+lb+howitzer%29"
        "&sp=3&sp=2&range=3&range=3&terrain=Marsh&terrain=River&density=5&roll=7": "D/R",
    },
    "acw-cavalry/assault.html": {
        "?differential=%2B5+%2B6&terrain=Rough&terrain=Trail&roll=6": "K / KR2",
        "?attacker=1&defender=4&terrain=Railroad&leaving_pit=6&roll=9": "KR3 / K",
    },
    "koeniggraetz/combat.html": {
        "?attacker=2&defender=2&terrain=Bridge&clear_hexside=no&defender_unit=artillery"
        "&roll=2": "Ar",
        "?differential=%2B10+or+more&terrain=Shelf&terrain=Treeline&terrain=Ford&unit=artillery"
        "&defender_unit=cavalry&counters=5&morale=failed&shift=3&roll=4": "Rout Leader",
    },
    "last-full-measure/terrain.html": {
        "?unit=Infantry+%285+mp%29&path=road%2Bwoods%2C+clear&night=yes": (
            "2 1/2 MP of 5, 2 1/2 left"
        ),
    },
}


def test_a_path_is_tapped_in_and_its_faults_show_beside_the_keys(play):
    thumb = Thumb(play("acw-cavalry/movement.html?unit=mounted-column"))
    for name in ("Clear", "Woods", "Stream", "River"):
        thumb.choose(path=name)
    assert "Prohibited at step 2" in thumb.read("#answer")
    box = thumb.page.locator("#answer").bounding_box()
    assert 0 < box["y"] < thumb.page.viewport_size["height"] - box["height"]
    thumb.press("Undo")
    thumb.page.reload()
    assert thumb.read_all(".leg") == ["1 Clear", "2 Woods + Stream"]
    assert thumb.results == ["4 MP of 8, 4 left"]

    thumb.press("Next move")
    thumb.choose(path="Stream")
    assert thumb.read("#answer").startswith("At least")
    assert "Tap the hex that step 1 enters" in thumb.read("#answer")
    thumb.choose(path="Woods")
    assert thumb.read("#answer") == "3 MP of 8, 5 left"


def test_arrivals_are_set_out_field_by_field_or_said_to_be_none(play):
    thumb = Thumb(play("south-mountain/arrivals.html"))
    assert "Any other time: no arrivals." in thumb.read("#resolve")
    thumb.choose(time="8 am")
    assert thumb.read_all(".record dd")[:2] == ["National Road", "0006"]
    thumb.tap("[name=side]:text-is('Union')")
    assert thumb.read("#answer") == "No arrivals"


def test_a_pool_offers_its_own_modifiers_and_takes_each_die_in_turn(play):
    thumb = Thumb(play("gettysburg-1863/units.html"))
    thumb.choose(attack="bombardment", sp=3, to_hit=5)
    assert thumb.read_all("[name=modifiers]") == [
        "Bombarding a dense stack, of 11 SP or more +1",
        "Bombarding with an artillery leader +1",
    ]
    for face in (5, 5, 2):
        thumb.choose(roll=face)
    assert thumb.results == ["2 hits"]


def test_density_is_counted_in_place_with_mounted_strength_doubled(play):
    thumb = Thumb(play(SHOT))
    thumb.press("Count density")
    for _ in range(3):
        thumb.tap(".pad [aria-label^=Mounted][data-step='1']")
    assert "density=6" in thumb.page.url


def test_units_crossing_are_not_asked_and_then_ignored_once_the_column_is_picked(play):
    thumb = Thumb(play("acw-cavalry/assault.html?attacker=12&defender=4"))
    thumb.choose(terrain="Deep Run")
    for _ in range(2):
        thumb.tap("[aria-label='Units crossing the hexside: more']")
    assert thumb.read("#answer") == "Column +3 +4"
    thumb.tap(".fold-head")
    thumb.choose(differential="+2")
    assert thumb.page.locator("[name=crossing]").count() == 0
    assert "crossing" not in thumb.page.url
    assert "is taken to count every change of strength" in thumb.read("#resolve")


def test_an_imported_table_has_its_rules_as_chips_and_names_the_shifted_column(play):
    thumb = Thumb(play(CROSSING))
    assert thumb.read_all("[name=shifts], [name=modifiers]") == [
        *("Pontoons 1 right assumed", "River in flood 2 left"),
        *("Smoke screen +1 assumed", "Gunboats in support +1 each"),
        "Defender on a bluff defender ×2 assumed",
    ]
    assert "No crossing may be made at night." in thumb.read("#chart-notes")
    thumb.choose(attacker=6, defender=2, shifts="flood", modifiers="gunboats")
    for _ in range(2):
        thumb.tap("[aria-label='Gunboats: more']")
    assert thumb.read("#answer") == "Column 1-1, roll +2"
    thumb.choose(roll=2)
    assert thumb.read("#answer").startswith("Ex") and "Column 1-1" in thumb.read("#answer")


def test_assumptions_and_footnotes_are_in_the_summary_and_the_log(play):
    thumb = Thumb(play(f"{CROSSING}?attacker=6&defender=2"))
    thumb.choose(shifts="pontoons")
    assert "the end of the table, assumed" in thumb.read("#answer")
    thumb.choose(roll=1)
    marks = ("Assumed: Pontoons", "Assumed: the meaning of Ex", "end of the table, assumed")
    assert all(mark in thumb.read("#summary") for mark in marks)
    thumb.press("Next fight")
    thumb.choose(roll=6)
    footnote = "† The attacker may advance across the river."
    assert thumb.read("#summary .orders") == f"The defender is eliminated {footnote}"
    thumb.tap(".views [data-view=log]")
    later, earlier = thumb.read_all("#log .outcome")
    assert footnote in later and all(mark in earlier for mark in marks)


def test_a_house_rule_is_named_in_a_player_s_words(play):
    thumb = Thumb(play("koeniggraetz/combat.html?attacker=7&defender=3&terrain=slope&roll=3"))
    assert "house rule" in thumb.read("#working")
    assert "halving=" not in thumb.read("#resolve")


def follow(page, address):
    """As if the address had been opened, without the cost of loading the page again."""
    script = "(it) => { history.pushState(null, '', it); dispatchEvent(new Event('popstate')); }"
    page.evaluate(script, address)


def test_a_bad_address_gets_a_reason_and_no_result(play):
    thumb = Thumb(play(SHOT))
    start = thumb.page.url
    for asked, words in [
        ("&terrain=wods&roll=8", "terrain=wods"),
        ("&terain=woods&roll=8", "terain=woods"),
        ("&roll=13", "2d6 gives 2-12"),
        ("&shift=x&roll=8", "“x” is not a number"),
        ("&density=12&density=3&roll=8", "density=12 and density=3"),
        ("&range=3&roll=8", "maximum range of 2, so it cannot reach 3"),
    ]:
        follow(thumb.page, start + asked)
        assert words in thumb.read("#answer")
        assert thumb.results == []
    thumb.page.click("#clear")
    assert thumb.page.url.endswith("?battle=brandy-station#resolve")


@pytest.mark.parametrize("chart", RELEASED)
def test_an_address_that_the_first_release_wrote_gives_the_result_that_it_gave(play, chart):
    thumb = Thumb(play(chart))
    for query, result in RELEASED[chart].items():
        follow(thumb.page, f"{query}#resolve")
        assert thumb.read("#answer .result") == result, query
