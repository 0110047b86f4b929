"""The forms that other games need, on the invented game beside the site's tests.

Each expected value is worked out from that game's CSVs.
"""

import pickle
from fractions import Fraction
from itertools import product
from pathlib import Path

import icepool
import pytest

import playaid
from playaid import PlayaidError

GAMES = Path(__file__).parents[1] / "publish/site/games"


def load(name):
    return playaid.load(f"general-forms/{name}", GAMES)


def test_the_game_passes_a_strict_check(run, tmp_path):
    (tmp_path / "general-forms").symlink_to(GAMES / "general-forms")
    ran = run("check", "--strict", "--tables", tmp_path)
    assert ran.status == 0, ran.out


def test_fudge_dice():
    roll = 4 @ icepool.Die([-1, 0, 1])
    odds = load("fate").odds(troops="Poor")
    assert odds["Rout"] == roll.probability("<=", -2) == Fraction(15, 81)
    assert load("fate").lookup(troops="good", roll=-3).text == "Shaken"
    assert set(load("fate").resolve(troops="good", seed=3).dice) <= {-1, 0, 1}
    with pytest.raises(PlayaidError, match="4dF gives -4 to 4"):
        load("fate").resolve(troops="good", roll=5)


@pytest.mark.parametrize(
    ("attacker", "defender", "column", "text"),
    [
        (2, 1, "2:1-3:1", "EX"),
        (3, 1, "2:1-3:1", "EX"),
        (7, 2, "2:1-3:1", "EX"),
        (11, 2, "4:1", "DR"),
        (6, 1, "6:1 or better", "DE"),
    ],
)
def test_odds_columns_that_span_and_a_result_past_the_end(attacker, defender, column, text):
    for ask in (load("clash").lookup, load("clash").resolve):
        answer = ask(attacker=attacker, defender=defender, roll=1)
        assert (answer.column, answer.text) == (column, text)


@pytest.mark.parametrize(
    ("labels", "odds", "column"),
    [
        ("1-1,2-1 to 4-1,5-1", 3, "2-1 to 4-1"),
        ("1:3-4,1:2,1:1", Fraction(1, 3), "1:3-4"),
        ("1:1,2-4:1,5:1", 4, "2-4:1"),
        ('1:1,"2:1, 3:1",4:1', 3, "2:1, 3:1"),
        ("1:1,2:1/3:1,4:1", 3, "2:1/3:1"),
    ],
)
def test_ways_to_write_a_run_of_odds(make_game, labels, odds, column):
    toml = 'title = "T"\nrows.dice = "1d6"\ncolumns = { name = "odds", type = "ratios" }\n'
    chart = playaid.load("invented/chart", make_game(f"Die,{labels}\n1-6,A,B,C\n", toml))
    hit = chart.lookup(roll=1, odds=odds)
    assert (hit.column, hit.remarks) == (column, ())


def test_a_shift_or_a_roll_past_an_end_gets_what_the_chart_says_there():
    clash = load("clash")
    assert clash.resolve(odds="4:1", shift=3, roll=1).eliminated
    assert clash.resolve(odds="6:1", shift=-1, roll=1).text == "DR"
    assert clash.resolve(odds="1:2", roll=6, modifiers="veterans").text == "DE"
    assert clash.odds(attacker=9, defender=1) == {"DE": 1}
    for situation in ({"attacker": 1, "defender": 3}, {"odds": "1:2", "shift": -1}):
        with pytest.raises(PlayaidError, match=r"No attack at worse than 1:2. \(7.1\)"):
            clash.resolve(roll=1, **situation)


def test_an_illegal_result_past_an_end_is_a_finding(make_game, run):
    toml = 'title = "T"\nrows.dice = "1d6"\nlegend.A = "a"\n'
    toml += 'columns = { type = "ratios", above = { result = "B" } }\n'
    ran = run("check", "--tables", make_game("Die,1:1\n1-6,A\n", toml))
    assert 'chart.toml:4: error: "B" is not a result' in ran.out


def test_named_shifts_and_modifiers_are_ticked():
    answer = load("clash").resolve(odds="4:1", shifts="flank,wall", modifiers="veterans", roll=2)
    assert (answer.column, answer.text) == ("2:1-3:1", "DR")
    assert ("veterans: roll modifier +1", "7.4") in answer.steps
    with pytest.raises(PlayaidError, match='"ditch" and "wall" at once'):
        load("clash").resolve(odds="4:1", shifts="ditch,wall")
    with pytest.raises(PlayaidError, match=r'no shifts "flnak"\. Did you mean "flank"'):
        load("clash").resolve(odds="4:1", shifts="flnak")


@pytest.mark.parametrize(
    ("terrain", "arm", "text"),
    [
        ("open", "foot", "EX"),
        ("open", "horse", "DR"),
        ("woods", "foot", "EX"),
        ("woods", "horse", "AR"),
    ],
)
def test_a_modifier_from_a_grid_of_several_columns(terrain, arm, text):
    assert load("clash").resolve(odds="1:1", terrain=terrain, arm=arm, roll=4).text == text


def test_such_a_modifier_with_no_column_is_an_error(run, tmp_path):
    game = tmp_path / "g"
    game.mkdir()
    for path in (GAMES / "general-forms").iterdir():
        (game / path.name).write_text(path.read_text("utf-8").replace('by = "arm"', ""), "utf-8")
    ran = run("check", "--tables", tmp_path)
    assert ran.status == 1
    assert 'ground has drm in "Foot" and "Horse". Give the "column"' in ran.out


def test_cells_that_hold_the_rolls_that_succeed():
    aim = load("aim")
    assert aim.lookup(weapon="bow", range=3).text == "5"
    assert [aim.lookup(weapon="bow", range=3, roll=roll).text for roll in (4, 5, 6)] == [
        *("Miss", "Hit", "Hit")
    ]
    assert aim.resolve(weapon="bow", range=3, roll=4, modifier=1).success
    assert aim.odds(weapon="bow", range=1) == {"Miss": Fraction(1, 3), "Hit": Fraction(2, 3)}
    assert aim.odds(weapon="sling", range=9)["Hit"] == 0


def test_bands_of_rolls_that_differ_by_column_take_modifiers():
    nerve = load("nerve")
    assert nerve.resolve(quality="raw", roll=2, modifier=-9).text == "Breaks"
    assert nerve.resolve(quality="trained", roll=12, modifier=9).text == "Holds"
    wavering = sum(4 <= a + b - 2 <= 5 for a, b in product(range(1, 7), repeat=2))
    assert nerve.odds(quality="trained", modifier=-2)["Wavers"] == Fraction(wavering, 36)


@pytest.mark.parametrize("guns", [1, 5, 100])
def test_a_pool_against_icepool(guns):
    holes = guns @ icepool.d6.map(lambda face: int(1 <= face <= 4))
    odds = load("broadside").odds(crew="crack", range="near", guns=guns)
    assert list(odds.values()) == list(holes.probabilities())
    assert odds.expected["hits"] == holes.mean()
    assert odds.fight.chances["broken"] == holes.probability(">", 0) * Fraction(10, 36)


def test_a_pool_reads_each_die_and_has_a_limit():
    broadside = load("broadside")
    assert broadside.resolve(crew="green", range="near", guns=3, roll="1,3,2").text == "2 holes"
    with pytest.raises(PlayaidError, match="The pool has 3 dice"):
        broadside.resolve(crew="green", range="near", guns=3, roll=[1, 3])
    with pytest.raises(PlayaidError, match="7 is not a roll"):
        broadside.resolve(crew="green", range="near", guns=1, roll=7)
    with pytest.raises(PlayaidError, match="past the limit of 100"):
        broadside.odds(crew="green", range="near", guns=101)


def test_a_legal_result_that_cannot_come_up_has_no_chance():
    odds = load("clash").odds(odds="4:1")
    assert (odds["AE"], odds["D7"], "AE" in odds) == (0, 0, False)
    assert odds.expected == {"loss": Fraction(1)}
    assert pickle.loads(pickle.dumps(odds))["AE"] == 0
    with pytest.raises(KeyError):
        odds["EA"]


ODDS = 'title = "T"\nrows.dice = "1d6"\n[columns]\nname = "odds"\ntype = "ratios"\n'


def test_a_float_is_the_simple_fraction_next_to_it(make_game):
    chart = playaid.load("invented/chart", make_game("Die,1:4,1:3\n1-6,A,B\n", ODDS))
    assert [chart.lookup(roll=1, odds=odds).column for odds in (2 / 6, 0.333)] == ["1:3", "1:4"]


def test_the_best_column_reaches_the_next_whole_odds(make_game):
    tables = make_game("Die,2:1,3:1\n1-6,A,B\n", ODDS + 'above = "refuse"\n')
    chart = playaid.load("invented/chart", tables)
    assert chart.lookup(roll=1, attacker=7, defender=2).column == "3:1"
    with pytest.raises(PlayaidError, match="off the chart"):
        chart.lookup(roll=1, attacker=8, defender=2)


@pytest.mark.parametrize(("typed", "cost"), [("laka", "1"), ("ZOLC", "2"), ("aero", "3")])
def test_letters_with_a_stroke_are_found_without_it(make_game, typed, cost):
    tables = make_game("Terrain,MP\nŁąka,1\nŻółć,2\nÆrø,3\n", 'title = "T"\n')
    assert playaid.load("invented/chart", tables).lookup(row=typed).text == cost


@pytest.mark.parametrize(("dice", "words"), [("11d6", "1 to 10 dice"), ("d101", "2 to 100 sides")])
def test_dice_past_the_limit_name_it(make_game, dice, words):
    with pytest.raises(PlayaidError, match=words):
        playaid.load(
            "invented/chart", make_game("Die,A\n1,x\n", f'title = "T"\nrows.dice = "{dice}"\n')
        )


def test_a_chart_that_calls_for_itself_is_cut_short_and_says_so(make_game):
    toml = """title = "Luck"
        rows.dice = "1d6"
        legend = { A = { means = "again", sets = { again = true, gain = 1 } }, B = "stop" }
        procedure.next = [{ title = "again", chart = "chart", only = { again = true } }]"""
    fight = playaid.load("invented/chart", make_game("Die,R\n1-3,A\n4-6,B\n", toml)).odds().fight
    assert fight.expected["gain"] == Fraction(31, 32)
    assert fight.left_out == (
        "again: the chain is cut after 4 follow-ups; it comes up 1/32 of the time",
    )


def test_a_bonus_never_spoils_the_best_roll():
    assert load("aim").odds(weapon="sling", range=1, modifier=1)["Hit"] == Fraction(4, 6)


def test_an_end_holds_only_from_where_it_says(make_game, run):
    csv = "Die,1:1,2:1,3:1\n1-6,A,B,C\n"
    chart = playaid.load(
        "invented/chart", make_game(csv, ODDS + 'below = { result = "E", from = "1:3" }\n')
    )
    assert chart.lookup(roll=1, attacker=2, defender=5).text == "E"
    with pytest.raises(PlayaidError, match="off the chart"):
        chart.lookup(roll=1, attacker=1, defender=2)
    tables = make_game(csv, ODDS + 'above = { result = "E", from = "2:1" }\n')
    assert '"from" must lie past the labels' in run("check", "--tables", tables).out


def test_a_follow_up_may_carry_its_column(make_game):
    toml = (
        ODDS
        + """[legend]
        A = { means = "again", sets = { again = true } }
        B = { means = "won", sets = { won = true } }
        [[procedure.next]]
        title = "pursuit"
        chart = "chart"
        carry = { odds = "2:1" }
        only = { again = true }"""
    )
    chart = playaid.load("invented/chart", make_game("Die,1:1,2:1\n1-6,A,B\n", toml))
    assert chart.odds(odds="1:1").fight.chances == {"won": 1}


def test_outcomes_with_a_gap_are_a_finding(make_game, run):
    toml = """title = "T"
        [procedure]
        dice = "1d6"
        inputs.rating = "Rating"
        outcomes = [
          { text = "Pass", against = "rating", rolls = "0 or less" },
          { text = "Rout", against = "rating", rolls = "2 or more" },
        ]"""
    ran = run("check", "--tables", make_game("A,B\nx,y\n", toml))
    assert "no outcome holds a roll that differs from rating by +1" in ran.out


def test_a_number_too_long_to_print_is_refused():
    with pytest.raises(PlayaidError, match="not a number that"):
        load("aim").resolve(weapon=10**5000, range=1)
