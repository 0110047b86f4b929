"""Answers worked out from the invented games' CSVs and TOML, with no help from playaid."""

import csv
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import playaid
from release.pinned import GAMES


def chart(name):
    return playaid.load(f"lantern-war/{name}", GAMES)


def situation(words):
    return dict(word.split("=") for word in words.split())


@pytest.mark.parametrize(
    ("name", "words", "row", "column", "text"),
    [
        ("volley", "roll=7 strength=5", "6-8", "4-7", "1"),
        ("volley", "roll=12 fire=0.5", "12", "Less Than 1", "1"),
        ("volley", "roll=12 strength=0 shift=-1", "12", "Edge", "N"),
        ("volley", "roll=9 strength=1 shift=5", "9-11", "8-12", "2*"),  # Capped at 2.
        ("volley", "roll=9 strength=13 shift=1", "9-11", "13+", "3*"),  # Stops at the end.
        ("volley", "roll=9 strength=3.5", "9-11", "1-3", "1"),
        ("volley", "roll=9 strength=3.5 rounding=up", "9-11", "4-7", "1*"),
        ("volley", "roll=4 strength=40", "3-5", "13+", "1*"),  # A corrected line.
        ("storm", "roll=1 difference=-9", "1", "-4 -3", "K2R2 / —"),
        ("storm", "roll=6 difference=30", "6", "+3 to +6", "— / K2R2"),
        ("storm", "roll=2 difference=0.75", "2-3", "+1 +2", "Held / Held"),
        ("battle", "roll=2 attacker=7 defender=4", "2", "1.5:1", "1/1"),
        ("battle", "roll=0 odds=2:3", "1", "1-2", "E/-"),
        ("battle", "roll=9 odds=10:1", "6", "3:1", "-/E"),
        ("battle", "roll=6 odds=2:1", "6", "1.5:1", "-/2"),  # Under a rowspan.
        ("raid", "roll=4 odds=1:5", "4-6", "1:1", "Fails"),
        ("nerve", "grade=7 roll=3", "4", "2 to 3", "S"),
        ("nerve", "grade=1 roll=-2 shift=1", "2", "0 or less", "S"),
        ("siege", "battle=high-fell weeks=4 roll=7", "7-9", "4", "Falls"),
        ("siege", "battle=the-coast weeks=4 roll=7", "7-9", "4", "Breach"),
        ("fate", "cause=storm roll=13", "Slain", "Storm", "Slain"),
        ("fate", "cause=volley roll=21", "", "Volley", "Unhurt"),
        ("sky", "roll=00", "96-00", "Sky", "Storm"),
        ("forage", "roll=00 place=manor", "00-49", "Manor", "2"),
        ("drift", "roll=0 range=9", "0-4", "5+", "Short"),
        ("camp", "roll=20", "20", "Event", "The lanterns go out"),
        ("range-fells", "weapon=bow range=3", "Longbow", "3-4", "½"),
        ("going", "ground=thicket unit=cart", "Thicket", "Cart", "3 MP, with a guide"),
        ("leagues", "start=cray end=birch", "Cray", "Birch", "4"),
        ("cover", "ground=meadow column=remark", "Meadow", "Remark", "Café <open> & c"),
        ("arrivals", "unit=thackeray column=hex", "Dawn #2", "Hex", "0911"),
        ("arrivals", "turn=midnight", "Midnight", "", "Nobody comes"),
    ],
)
def test_a_lookup_finds_its_cell(name, words, row, column, text):
    hit = chart(name).lookup(**situation(words))
    assert (hit.row, hit.column, hit.text) == (row, column, text)


@pytest.mark.parametrize(
    ("name", "words", "field", "value"),
    [
        ("volley", "roll=12 strength=13", "loss", 4),
        ("volley", "roll=12 strength=13", "nerve_test", True),
        ("volley", "roll=2 strength=1", "loss", 0),
        ("volley", "roll=2 strength=1", "low_powder", True),
        ("crowd", "crowd=2", "shift", -1),
        ("cover", "ground=keep", "volley_shift", -2),
        ("cover", "ground=keep", "blocks", True),
        ("range-fells", "weapon=bombard range=1", "multiplier", Fraction(4)),
        ("range-fells", "weapon=bombard range=8", "multiplier", Fraction(1, 2)),
        ("range-fells", "weapon=sling range=1", "arm", "hand"),
        ("march", "ground=thicket unit=horse night=yes", "cost", 4),
        ("march", "ground=meadow unit=cart road=yes", "cost", Fraction(3, 2)),
        ("march", "ground=bog unit=horse", "standing", "unknown"),
        ("storm", "roll=6 difference=1", "standing", "inferred"),
        ("going", "ground=thicket unit=sight", "standing", "restated"),
        ("arrivals", "turn=midday", "units", ("Lancers", "Carters")),
        ("arrivals", "turn=dawn", "captains", ("Oriel", "Thackray")),
    ],
)
def test_a_cell_sets_its_fields(name, words, field, value):
    found = getattr(chart(name).lookup(**situation(words)), field)
    assert (found, type(found)) == (value, type(value))


FELL = "battle=high-fell"


@pytest.mark.parametrize(
    ("name", "words", "column", "text"),
    [
        # 3 x 2 + 1 x 4 = 10.
        ("volley", f"{FELL} weapon=bow,bombard men=3,1 range=1 roll=7", "8-12", "1*"),
        # 4 x 3 = 12; one right for the crowd, and two left for the keep.
        (
            "volley",
            "battle=saltmarsh weapon=gun men=4 range=1 crowd=6 ground=keep roll=7",
            "4-7",
            "1",
        ),
        # A thin crowd shifts left, but not under engines.
        ("volley", f"{FELL} weapon=bow men=2 range=1 crowd=1 roll=7", "1-3", "N"),
        ("volley", f"{FELL} weapon=bombard men=1 range=1 crowd=1 roll=7", "4-7", "1"),
        ("volley", "strength=8 ground=dry-wall wall=all roll=12", "1-3", "1*"),
        ("volley", "strength=8 target=cart roll=7", "8-12", "Shaken*"),
        # 8 - 1 x 3 - 4 = +1.
        (
            "storm",
            "attacker=8 defender=4 ground=dry-wall crossing=3 roll=4",
            "+1 +2",
            "— / R1",
        ),
        # Half of 5 is 3 by the house rule, or 2 when it rounds down.
        ("battle", "attacker=5 defender=2 uphill=yes roll=1", "1.5:1", "1/-"),
        ("battle", "attacker=5 defender=2 uphill=yes halving=down roll=1", "1:1", "2/-"),
        # 3 to 1; the roll is 2, and 2 for captains, and 1 for surprise.
        ("battle", "attacker=3 defender=9 asleep=yes captains=2 roll=2", "3:1", "-/E"),
        ("battle", "attacker=2 defender=2 guns=2 roll=3", "3:1", "-/2"),
        # 4 + 2 - 1 = 5. A cart takes neither modifier, and wavers where others flee.
        ("nerve", "grade=2 modifiers=flank,banner roll=4", "5", "F"),
        ("nerve", "grade=1 modifiers=flank,banner unit=cart roll=4", "4", "W"),
    ],
)
def test_a_resolution_ends_in_its_cell(name, words, column, text):
    answer = chart(name).resolve(**situation(words))
    assert (answer.column, answer.text) == (column, text)


@pytest.mark.parametrize(
    ("words", "cost", "allowed"),
    [
        ("unit=foot path=meadow,thicket+brook", 4, True),
        ("unit=foot path=meadow,thicket+brook night=yes", 5, False),
        ("unit=horse path=highway+thicket,highway+meadow", 1, True),
        ("unit=horse path=highway+thicket road=no", 3, True),
        ("unit=cart path=track road=no allowance=2", 2, True),
        ("unit=cart path=meadow road=yes", Fraction(3, 2), None),
        ("unit=foot path=meadow+bridge+mere", 2, True),
        ("unit=foot path=meadow+ditch,meadow", 4, True),
        ("unit=horse path=hill:3", 4, True),
        ("unit=foot path=hedge+thicket", 2, True),
        ("unit=foot path=bog,meadow", 3, False),
        ("unit=horse path=bog", None, None),
        ("unit=cart path=thicket", None, False),
    ],
)
def test_a_path_has_its_cost(words, cost, allowed):
    answer = chart("march").resolve(**situation(words))
    assert (answer.cost, answer.allowed) == (cost, allowed)


def test_a_follow_up_carries_what_is_known():
    shot = chart("volley").resolve(strength=8, grade=2, target="horse", roll=7)
    nerve, fate = shot.next
    assert (nerve.chart, nerve.inputs) == ("lantern-war/nerve", {"grade": "2", "unit": "horse"})
    assert playaid.load(fate.chart, GAMES).resolve(**fate.inputs, roll=11).text == "Slain"


@pytest.mark.parametrize("strength", [0, 1, 4, 8, 13])
def test_odds_are_the_count_of_throws_in_the_csv(strength):
    _, *rows = csv.reader((GAMES / "lantern-war/volley.csv").read_text("utf-8").splitlines())
    column = 2 + [0, 1, 4, 8, 13].index(strength)
    row_of_roll = dict(zip(range(2, 13), [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4], strict=True))
    throws = product(range(1, 7), repeat=2)
    counts = Counter(rows[row_of_roll[sum(throw)]][column] for throw in throws)
    expected = {text: Fraction(count, 36) for text, count in counts.items()}
    assert dict(chart("volley").odds(strength=strength)) == expected


def test_odds_give_means_and_chains():
    # Column 4-7 has — once in 36, N 9 times, 1 16 times, 1* 9 times and 2* once.
    odds = chart("volley").odds(strength=4, grade=2)
    assert odds.expected["loss"] == Fraction(16 + 9 + 2, 36)
    nerve = odds.then["nerve test"]
    assert nerve.chance == Fraction(9 + 9 + 1, 36)
    assert nerve.odds["F"] == Fraction(19, 36) * Fraction(2, 6)
    assert odds.then["captain's fate"].odds["Slain"] == Fraction(26, 36) * Fraction(1, 36)


@pytest.mark.parametrize(
    ("name", "words", "text", "chance"),
    [
        ("fate", "cause=storm", "Unhurt", Fraction(36 - 3 - 9 - 6, 36)),
        ("sky", "", "Storm", Fraction(5, 100)),
        ("forage", "place=barn", "1", Fraction(50, 100)),
        ("drift", "range=1", "On mark", Fraction(5, 10)),
        ("camp", "", "A pedlar sells news", Fraction(9, 20)),
        ("siege", "battle=high-fell weeks=2", "Breach", Fraction(3, 10)),
        ("battle", "odds=3:1 captains=3", "-/E", Fraction(5, 6)),
    ],
)
def test_each_kind_of_dice_has_its_odds(name, words, text, chance):
    assert chart(name).odds(**situation(words))[text] == chance


def test_an_imported_game_answers():
    boarding = playaid.load("reed-wars/boarding-table", GAMES)
    assert boarding.resolve(attacker=9, defender=1, roll=3).text == "DR*"
    assert boarding.odds(odds="2:1")["DE"] == Fraction(2, 6)
    assert playaid.load("reed-wars/catch", GAMES).lookup(roll=6, column="net").value == 4
