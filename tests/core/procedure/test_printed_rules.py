"""The shipped games' rules. Each expected value is worked out from the scan's lines named."""

from fractions import Fraction

import pytest

import playaid
from playaid import PlayaidError


def resolve(chart, words):
    return playaid.load(chart).resolve(**dict(word.split("=") for word in words.split()))


def said(answer):
    return "\n".join(map(str, (answer, *answer.steps, *answer.reminders, answer.meaning)))


@pytest.mark.parametrize(
    ("chart", "words", "cost"),
    [
        ("last-full-measure/terrain", "unit=cavalry path=road+woods:4", 1),  # L8
        ("last-full-measure/terrain", "unit=cavalry path=road:4+woods", 1),
        ("last-full-measure/terrain", "unit=cavalry path=woods:2+slope:3", 2 * (3 + 4)),  # L22, 37
        ("south-mountain/terrain", "unit=infantry path=clear+elevation:2", 3),
        ("acw-cavalry/movement", "unit=mounted-column path=road+woods:4", 4),  # L47
        ("acw-cavalry/movement", "unit=mounted-column path=woods+rough", 4),  # L39
        ("acw-cavalry/movement", "unit=mounted-column path=trail+wooded-rough", 2),  # L38, 58
        ("acw-cavalry/movement", "unit=mounted-column path=trail+wooded-marsh", 1),
        ("acw-cavalry/movement", "unit=mounted-line path=woods,dismount,woods", 3 + 1 + 2),  # L83
        ("acw-cavalry/movement", "unit=infantry-line path=column,road+woods", 2 + 1),  # L81
        ("acw-cavalry/movement", "unit=dismounted-line path=skirmish,woods", 2 + 1),  # L84
        ("acw-cavalry/movement", "unit=artillery path=limber,clear", 3 + 2),  # L85
        ("koeniggraetz/terrain", "unit=infantry path=clear+hill:3", 3),
        ("koeniggraetz/terrain", "unit=infantry path=hill", 1),
        ("koeniggraetz/terrain", "unit=infantry path=swamp+stream", 3),
        ("koeniggraetz/terrain", "unit=cavalry path=ferry+river", 1),
        ("koeniggraetz/terrain", "unit=infantry path=swamp+creek+road", 1),
        ("koeniggraetz/terrain", "unit=infantry path=swamp+creek+bridge", 3),
        ("south-mountain/terrain", "unit=infantry path=clear+creek+ford", None),
    ],
)
def test_the_cost_of_a_path(chart, words, cost):
    assert resolve(chart, words).cost == cost


def test_a_stop_ends_a_run_of_hexes_at_its_first():
    move = resolve("koeniggraetz/terrain", "unit=artillery path=clear+stream:3")
    assert (move.cost, move.prohibited) == (1, True)
    assert resolve("acw-cavalry/movement", "unit=artillery path=unlimber,clear").prohibited


def test_a_path_s_notes_are_for_its_own_unit():
    infantry = said(resolve("koeniggraetz/terrain", "unit=infantry path=clear,road"))
    assert "enter a ZOC" in infantry and "Trains" not in infantry
    assert "ZOC" not in said(resolve("koeniggraetz/terrain", "unit=artillery path=road"))


ASSAULT = "attacker=8 defender=4 roll=7"


@pytest.mark.parametrize(
    ("chart", "words", "reason"),
    [
        *(
            (
                "koeniggraetz/terrain",
                f"unit=infantry march=yes path=road+{ground}",
                "March movement",
            )
            for ground in ("deep-woods", "rough", "swamp")
        ),
        ("koeniggraetz/terrain", "unit=infantry path=clear:2+hill:3", "two counts of hexes"),
        ("koeniggraetz/combat", "attacker=8 defender=4 terrain=creek", "across a creek"),
        ("koeniggraetz/combat", "attacker=8 defender=4 across=river", "across a river"),
        ("koeniggraetz/combat", "attacker=8 defender=4 terrain=ravine unit=cavalry", "ravine"),
        (
            "koeniggraetz/combat",
            "attacker=8 defender=4 from=swamp unit=charging",
            "no charging out",
        ),
        ("koeniggraetz/combat", "attacker=8 defender=4 terrain=town,deep-woods", "at once"),
        ("koeniggraetz/combat", "attacker=8 defender=4 from=bridge", "leaving cannot be Bridge"),
        ("koeniggraetz/combat", "attacker=8,2 defender=4 counters=1,2,3", "counters has 3 parts"),
        ("acw-cavalry/assault", f"{ASSAULT} kind=charge terrain=rough", r"charge into.*9\.56"),
        ("acw-cavalry/assault", f"{ASSAULT} kind=charge terrain=woods,marsh", "charge into"),
        (
            "acw-cavalry/assault",
            f"{ASSAULT} kind=charge terrain=ridge crossing=1",
            "charge through",
        ),
        ("acw-cavalry/assault", f"{ASSAULT} attacker_unit=mounted terrain=rifle-pit", r"8\.19"),
        ("acw-cavalry/assault", f"{ASSAULT} defender_unit=mounted terrain=rifle-pit", r"8\.19"),
        ("acw-cavalry/assault", f"{ASSAULT} terrain=river", r"river.*5\.19"),
        ("acw-cavalry/assault", f"{ASSAULT} terrain=rough,marsh", "at once"),
        ("acw-cavalry/fire", "strength=12 terrain=clear,woods", "at once"),
        (
            "acw-cavalry/fire",
            "battle=kellys-ford weapon=N sp=1 range=1 firer_terrain=woods",
            "Guns",
        ),
        (
            "acw-cavalry/movement",
            "unit=mounted-column path=dismount",
            r"a change from.*Line.*6\.47",
        ),
        ("acw-cavalry/movement", "unit=infantry-line path=mount", "Infantry cannot mount"),
        ("acw-cavalry/formation-stacking", "battle=gettysburg terrain=clear", "Give the units"),
        ("last-full-measure/terrain", "defender=river", "no combat across a river"),
        ("acw-cavalry/movement", "unit=artillery path=clear,limber", "only begin a move"),
        ("acw-cavalry/assault", f"{ASSAULT} kind=charge attacker_unit=infantry", "Only mounted"),
        ("acw-cavalry/assault", f"{ASSAULT} attacker_unit=skirmishers terrain=rifle-pit", "5.19"),
        ("acw-cavalry/density-points", "infantry=2 bombarded=yes", "no artillery"),
        ("koeniggraetz/combat", "attacker=8 defender=4 terrain=bridge,ford", "at once"),
        ("gettysburg-1863/units", "attack=charge sp=4 roll=6,6", "needs to_hit="),
    ],
)
def test_what_the_charts_forbid_is_refused(chart, words, reason):
    with pytest.raises(PlayaidError, match=reason):
        resolve(chart, words)


@pytest.mark.parametrize(
    ("words", "strength"),
    [
        ("attacker=8 unit=bombarding terrain=creek", 8),
        ("attacker=8 terrain=creek,bridge", 4),
        ("attacker=8 from=town", 8),
        ("attacker=8 from=light-woods", 8),
        ("attacker=8 terrain=light-woods", 4),
        ("attacker=8 terrain=light-woods,bridge", 4),
        ("attacker=8 from=rough terrain=town", 2),
        ("attacker=8 from=swamp terrain=swamp", 4),
        ("attacker=8 terrain=swamp,stream", 4),
        ("attacker=8,6 unit=infantry,cavalry terrain=town", 4 + 1),
        ("attacker=5,3 terrain=rough", 4),
        ("attacker=8,4 unit=infantry,cavalry across=ravine+slope,none", 4 + 4),
        ("attacker=8,4,6 unit=infantry,artillery,bombarding terrain=protected", 4 + 1 + 3),
    ],
)
def test_each_part_of_an_attack_is_halved_by_its_own_rule(words, strength):
    answer = resolve("koeniggraetz/combat", f"{words} defender=0 roll=1")
    assert answer.summary.startswith(f"{strength} - 0 = ")


def test_a_melee_limit_is_named_until_the_hexsides_are_given():  # L250-251, 274-275
    named = resolve("acw-cavalry/assault", "attacker=24 defender=4 terrain=woods roll=7")
    for words in ("at most 8 in Woods (Virginia)", "at most 4 in Woods", "hexsides=", "8.19"):
        assert words in said(named)
    for words, differential in [
        ("battle=kellys-ford attacker_unit=infantry hexsides=1", "8 - 4"),
        ("battle=kellys-ford attacker_unit=infantry hexsides=2", "16 - 4"),
        ("battle=kellys-ford kind=charge hexsides=1", "4 - 4"),
        ("battle=gettysburg attacker_unit=mounted hexsides=1", "6 - 4"),
        ("hexsides=1", "12 - 4"),
    ]:
        answer = resolve(
            "acw-cavalry/assault", f"attacker=24 defender=4 terrain=woods roll=7 {words}"
        )
        assert answer.summary.startswith(differential)


def test_fire_through_a_hexside_is_limited_for_small_arms_alone():  # L248
    shot = "battle=brandy-station weapon=SC,N sp=24,2 range=1 roll=7"
    assert "at most 8 in Clear" in said(resolve("acw-cavalry/fire", shot))
    limited = resolve("acw-cavalry/fire", f"{shot} hexsides=2 firer_terrain=clear")
    assert limited.summary.startswith("16 SP x 3 + 2 SP x 7 = 62")
    small = resolve("acw-cavalry/fire", "battle=brandy-station weapon=SC sp=4 range=1 roll=7")
    assert "8.19" not in said(small)


def test_woods_and_rough_shift_as_wooded_rough():  # L160
    assert resolve("acw-cavalry/assault", f"{ASSAULT} terrain=woods,rough").column == "+2"
    assert resolve("acw-cavalry/fire", "strength=12 terrain=woods,rough roll=7").column == "3-4"


def test_a_disorder_leads_to_the_roll_against_morale():  # L420-423
    (check,) = resolve("acw-cavalry/fire", "strength=12 rating=4 roll=3").next
    assert check.missing and "14.27" in str(check)
    answer = playaid.load(check.chart).resolve(**check.inputs, roll=5)
    assert answer.text == "Above the rating" and "9.84" in said(answer)


def test_a_six_disorders_a_canter_and_breaks_a_gun():  # L430-433
    chart = playaid.load("acw-cavalry/morale-reference")
    assert chart.odds(check="canter") == {"No effect": Fraction(5, 6), "Disordered": Fraction(1, 6)}
    assert chart.resolve(check="breakdown", roll=6).breakdown


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("battle=kellys-ford terrain=clear infantry=12,12 batteries=2", ""),  # L242-244
        ("battle=kellys-ford terrain=clear infantry=12,13", "at most 24 in Clear, and this is 25"),
        ("battle=kellys-ford terrain=clear infantry=30", ""),  # L255
        ("battle=kellys-ford terrain=woods infantry=5 wagons=1", "this is 13"),  # L257
        ("battle=kellys-ford terrain=woods sections=1", "not allowed in Woods"),
        ("battle=gettysburg terrain=woods dismounted=8,8 sections=3", ""),  # L266-268
        ("battle=kellys-ford terrain=clear mounted=4 batteries=2", "at most 1 in Clear"),  # L247
        ("battle=kellys-ford terrain=rifle-pit mounted=1", "not allowed in Rifle Pit"),
        ("battle=kellys-ford terrain=clear infantry=2 dismounted=2", "may not share a hex (8.17)"),
        ("battle=kellys-ford terrain=clear mounted_column=2 sections=1", "may not share a hex"),
        ("battle=gettysburg terrain=rifle-pit mounted=4", "may not enter a rifle pit"),  # L55
        ("battle=kellys-ford terrain=marsh wagons=1", "wagon may not enter"),  # L41
    ],
)
def test_stacking(words, reason):
    answer = resolve("acw-cavalry/formation-stacking", words)
    assert answer.allowed is (not reason)
    assert reason in answer.meaning


@pytest.mark.parametrize(
    ("words", "points", "shift"),
    [
        ("infantry=5 mounted=3 horse_holders=2", 5 + 6 + 2, 1),  # L90-101
        ("sections=1 batteries=2 wagons=1", 1 + 4 + 4, 0),
        ("batteries=1", 2, -2),
        ("batteries=1 bombarded=yes", 2, 0),  # L103
    ],
)
def test_density(words, points, shift):
    answer = resolve("acw-cavalry/density-points", words)
    assert (answer.points, answer.shift, answer.next[0].inputs) == (
        points,
        shift,
        {"density": str(points)},
    )


@pytest.mark.parametrize(
    ("words", "dice", "modifier"),
    [
        ("attack=charge sp=9 leader=2 morale=1", 4 + 2 + 1, 0),  # L24-28
        ("attack=bombardment sp=5 leader=2", 5, 0),  # L29
        ("attack=bombardment sp=5 enfilade=yes modifiers=dense,artillery-leader", 5, 1),  # L46-52
        ("attack=assault sp=7 leader=1 enfilade=yes terrain=-2", 10 - 2, 0),  # L30-40
        ("attack=defence sp=8 enfilade=yes modifiers=with-artillery", 4, 1),  # L38, 55
        ("attack=assault sp=8 modifiers=with-artillery", 8, 0),
        ("attack=return-fire sp=6", 6, 0),  # L60
    ],
)
def test_the_dice_of_an_attack(words, dice, modifier):
    answer = resolve("gettysburg-1863/units", words)
    assert (answer.dice_count, answer.modifier, answer.hits) == (dice, modifier, None)
    assert "number to hit is not in the scan" in said(answer)


def test_the_odds_of_each_number_of_hits():
    odds = playaid.load("gettysburg-1863/units").odds(
        attack="bombardment", sp=2, enfilade="yes", to_hit=6
    )
    assert odds == {"0 hits": Fraction(4, 9), "1 hit": Fraction(4, 9), "2 hits": Fraction(1, 9)}


@pytest.mark.parametrize(
    ("game", "words", "drm", "no_retreat"),
    [
        ("last-full-measure", "defender=clear", 0, False),
        ("last-full-measure", "defender=swamp", 1, False),  # L21
        ("last-full-measure", "defender=woods,creek", 2, True),  # L13, 22
        ("last-full-measure", "defender=gully,creek", 1, False),  # L18
        ("last-full-measure", "defender=dam", 0, False),  # L16
        ("last-full-measure", "defender=bridge,river attacker=bridge", 1, False),  # L19
        ("last-full-measure", "procedure=combat terrain=clear attacker=dam", 1, False),
        ("last-full-measure", "defender=river,town ranged=yes", 1, True),  # L12, 14
        ("last-full-measure", "defender=river-hex attacker=dam", 1, False),
        ("south-mountain", "defender=sunken-road", 1, True),  # L115-117
        ("south-mountain", "defender=woods,creek", 1, True),
    ],
)
def test_the_terrain_s_effects_on_a_combat(game, words, drm, no_retreat):
    answer = resolve(f"{game}/terrain", words)
    assert (answer.drm, answer.no_retreat) == (drm, no_retreat)
    assert (answer.standing == "inferred") == (game == "south-mountain")


def test_arrivals_by_corps_and_by_side():
    arrivals = playaid.load("south-mountain/arrivals")
    times = [each.time for each in arrivals.lookup(formation="IX").matches]
    assert times == ["7 AM", "9 AM", "2 PM", "3 PM"]  # L352, 354, 362, 365
    assert len(arrivals.lookup(formation="I").matches) == 3  # L356, 358, 365
    confederates = arrivals.resolve(side="confederate")
    assert len(confederates.matches) == 7 and "side is inferred" in str(confederates)


@pytest.mark.parametrize(
    "words",
    [
        "battle=kellys-ford terrain=rough dismounted=20,20",  # L241 has no Rough.
        "battle=kellys-ford terrain=clear infantry_column=20,20",  # L259
        "battle=gettysburg terrain=marsh batteries=1",  # L41 against L268
    ],
)
def test_stacking_that_the_scans_do_not_settle(words):
    answer = resolve("acw-cavalry/formation-stacking", words)
    assert (answer.allowed, answer.text) == (None, "The scans do not settle it")


def test_firers_at_different_ranges_have_hexsides_of_their_own():  # L248
    shot = "battle=kellys-ford weapon=SC,R sp=12,4 range=1,2 firer_terrain=woods roll=7"
    assert resolve("acw-cavalry/fire", f"{shot} hexsides=2").summary.startswith("4 SP x 3 + 4 SP")
    assert resolve("acw-cavalry/fire", f"{shot} hexsides=3").summary.startswith("8 SP x 3 + 4 SP")
    with pytest.raises(PlayaidError, match="hexsides must be at least 2"):
        resolve("acw-cavalry/fire", f"{shot} hexsides=1")


def test_a_column_given_outright_says_what_it_leaves_out():
    answer = resolve("acw-cavalry/assault", "differential=4 terrain=deep-run crossing=3 roll=7")
    assert "not changed or limited for" in said(answer) and "Units crossing" in said(answer)
    shot = "strength=40 target=artillery fire=bombardment density=2 roll=7"
    assert resolve("acw-cavalry/fire", shot).text == "1*"  # L103, 115, 142


def test_the_cavalry_of_a_mixed_defence_is_halved_in_a_town():
    words = "attacker=16 defender=6 defending_cavalry=4 terrain=town roll=1"
    assert resolve("koeniggraetz/combat", words).summary.startswith("8 - 4 = ")
