"""What the shipped games lack, each on a small invented chart."""

from fractions import Fraction

import pytest

import playaid
from playaid import PlayaidError


@pytest.fixture
def chart(make_game):
    return lambda csv, toml: playaid.load("invented/chart", make_game(csv, f'title = "T"\n{toml}'))


ODDS = "Die,1:2,1:1.5,1-1,3:2,2-1,6+:1\n1-3,a,b,c,d,e,f\n4-6,g,h,i,j,k,l\n"
ODDS_TOML = 'rows.dice = "d6"\ncolumns = { name = "odds", type = "ratios" }'


@pytest.mark.parametrize(
    ("attacker", "defender", "column"),
    [
        (5, 10, "1:2"),
        (13, 20, "1:2"),
        (2, 3, "1:1.5"),
        (9, 10, "1:1.5"),
        (7, 4, "3:2"),
        (59, 10, "2-1"),
        (90, 1, "6+:1"),
    ],
)
def test_odds_round_toward_the_defender(chart, attacker, defender, column):
    table = chart(ODDS, ODDS_TOML)
    assert table.lookup(roll=1, odds=f"{attacker}:{defender}").column == column
    assert table.lookup(roll=1, attacker=attacker, defender=defender).column == column
    assert table.resolve(roll=1, attacker=attacker, defender=defender).column == column


def test_each_end_of_an_axis_has_its_own_rule(chart):
    with pytest.raises(PlayaidError, match="Odds of 1:3 are off the chart"):
        chart(ODDS, ODDS_TOML).lookup(roll=1, odds="1:3")
    clamped = chart(ODDS, ODDS_TOML.replace(" }", ', below = "clamp" }')).lookup(roll=1, odds="1:3")
    assert (clamped.text, clamped.remarks) == ("a", ("treated as 1:2",))
    with pytest.raises(PlayaidError, match="more than 0"):
        chart(ODDS, ODDS_TOML).resolve(attacker=3, defender=0)


@pytest.mark.parametrize(
    ("guns", "text", "remarks"),
    [(4, "c", ()), (7, "c", ("rounded down to 4",)), ("3/2", "a", ("rounded down to 1",))],
)
def test_a_value_between_numbers_takes_the_lower_where_declared(chart, guns, text, remarks):
    toml = 'rows.dice = "d6"\ncolumns = { name = "guns", type = "numbers", between = "down" }'
    open_top, closed = (chart(f"Die,1,2,4,{top}\n1-6,a,b,c,d\n", toml) for top in ("8+", "8"))
    hit = open_top.lookup(roll=1, guns=guns)
    assert (hit.text, hit.remarks) == (text, remarks)
    assert open_top.lookup(roll=1, guns=99).text == "d"
    with pytest.raises(PlayaidError, match="guns 9 is off the chart, which covers 1-8"):
        closed.lookup(roll=1, guns=9)


def test_a_roll_table_resolves_with_no_procedure_declared(chart):
    table = chart(ODDS.replace("4-6", "4+"), ODDS_TOML)
    assert table.resolve(attacker=4, defender=4, shift=1, modifier=3, roll=6).text == "j"
    assert table.odds(odds="1:1", modifier=1) == {"c": Fraction(1, 3), "i": Fraction(2, 3)}


@pytest.mark.parametrize(
    ("dice", "labels", "chance", "roll", "impossible"),
    [
        ("d10", ("1-7", "8-0"), Fraction(3, 10), 10, 11),
        ("d0-9", ("0-6", "7-9"), Fraction(3, 10), 9, 10),
        ("d20", ("1-19", "20"), Fraction(1, 20), 20, 21),
        ("d66", ("11-53", "54-66"), Fraction(9, 36), 61, 27),
        ("d100", ("01-98", "99-00"), Fraction(2, 100), "00", 0),
        ("d100", ("01-98", "99-00"), Fraction(2, 100), 100, 101),
        ("3d6", ("3-16", "17,18"), Fraction(4, 216), 17, 2),
    ],
)
def test_other_dice(chart, dice, labels, chance, roll, impossible):
    table = chart('Roll,Sky\n"{}",Clear\n"{}",Storm\n'.format(*labels), f'rows.dice = "{dice}"')
    assert table.odds() == {"Clear": 1 - chance, "Storm": chance}
    assert table.lookup(roll=roll).text == table.resolve(roll=roll).text == "Storm"
    assert {table.resolve(seed=seed).text for seed in range(600)} == {"Clear", "Storm"}
    for ask in (table.lookup, table.resolve):
        with pytest.raises(PlayaidError, match=dice):
            ask(roll=impossible)


def test_only_an_open_label_takes_a_roll_past_the_dice(chart):
    closed = chart("Die,Result\n1-3,Hold\n4-6,Rout\n", 'rows.dice = "d6"')
    for roll in (0, 7):
        with pytest.raises(PlayaidError, match="1-6"):
            closed.lookup(roll=roll)
    opened = chart("Die,Result\n3 or less,Hold\n4+,Rout\n", 'rows.dice = "d6"')
    assert [opened.lookup(roll=roll).text for roll in (0, 7)] == ["Hold", "Rout"]


def test_banded_and_negative_rows(chart):
    table = chart("Die,R\n-3 to -1,a\n0,b\n1-6,c\n", 'rows = { dice = "d6", modified = true }')
    assert table.odds(modifier=-4) == {
        "a": Fraction(1, 2),
        "b": Fraction(1, 6),
        "c": Fraction(1, 3),
    }


def test_the_die_across_the_top_with_a_descending_axis(chart):
    table = chart(
        "Guns,6-5,4-1\n9+,a,b\n4-8,c,d\n1-3,e,f\n",
        'rows = { name = "guns", type = "bands" }\ncolumns.dice = "d6"',
    )
    hit = table.lookup(guns=5, roll=6)
    assert (hit.text, hit.row, hit.column) == ("c", "4-8", "6-5")
    assert table.resolve(guns=5, shift=1, roll=1).text == "f"
    assert table.odds(guns=12) == {"a": Fraction(1, 3), "b": Fraction(2, 3)}


def test_attacker_and_defender_in_one_cell(chart):
    table = chart(
        "Die,Result\n1-3,1/2\n4-5,-/E\n6,Eng\n",
        """
        rows.dice = "d6"
        sides = ["attacker", "defender"]
        separator = "/"
        defaults = { loss = 0 }
        [legend]
        "{loss}" = "loses {loss}"
        "-" = "no effect"
        E = { means = "eliminated", sets = { loss = 3 } }
        Eng = { means = "engaged", sets = { both_sides = true } }
        """,
    )
    hit = table.lookup(roll=1)
    assert (hit.text, hit.attacker.loss, hit.defender.loss) == ("1/2", 1, 2)
    assert table.lookup(roll=6).defender.meaning == "engaged"
    assert table.odds().expected == {"attacker.loss": Fraction(1, 2), "defender.loss": 2}


def test_an_inverted_table_answers_with_the_label(chart):
    table = chart(
        "Loss,0,+1\nHalf,-,11-13\nSome,11-26,14-46\nNone,31-66,51-66\n",
        'cells = "rolls"\ndice = "d66"\ncolumns = { name = "edge", type = "bands" }',
    )
    assert table.lookup(roll=25, edge=1).text == "Some"
    assert table.lookup(row="half", edge=1).text == "11-13"
    assert table.odds(edge=0, shift=1) == {
        "Half": Fraction(1, 12),
        "Some": Fraction(7, 12),
        "None": Fraction(1, 3),
    }


def test_a_chart_with_no_scan_says_so(chart):
    assert chart(ODDS, ODDS_TOML).lookup(roll=1, odds=1).standing == "typed"


@pytest.mark.parametrize(
    ("csv", "toml", "message"),
    [
        (
            ODDS,
            ODDS_TOML + "\nlegned = {}",
            'chart.toml:4: unknown key "legned". Did you mean "legend"',
        ),
        (ODDS, 'rows.dice = "d"', "chart.toml:2: write dice like"),
        (ODDS, "rule = [", "chart.toml:2: is not valid TOML"),
        (ODDS, "rule = “7.4”", "chart.toml:2: .* has curly quotes"),
        (ODDS, 'rule =\u00a0"7.4"', "chart.toml:2: .* has a no-break"),
        (ODDS, 'rows.between = "down"', 'chart.toml:2: "between" is for an axis of type "numbers"'),
        (ODDS, "rule = " + "[" * 5000, "chart.toml:1: nests past the limit"),
        (ODDS, ODDS_TOML + '\nlegend.a = "A"', 'chart.csv:2: .*"c" is not a result'),
        (ODDS.replace("4-6", "1-6"), ODDS_TOML, 'chart.csv:3: roll 1 is in "1-3" and "1-6"'),
        (ODDS.replace("1-1", "l-1"), ODDS_TOML, 'chart.csv:1: the label "l-1"'),
        (ODDS.replace(",l", ""), ODDS_TOML, "chart.csv:3: this row has 6 cells"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_file_is_named_with_its_line(chart, csv, toml, message):
    with pytest.raises(PlayaidError, match=message):
        chart(csv, toml).lookup(roll=1, odds="1:1")


def test_a_damaged_label_spoils_only_the_lookups_that_it_could_answer(chart):
    table = chart(ODDS.replace("4-6", "4-G").replace("1-1", "l-1"), ODDS_TOML)
    assert table.lookup(roll=2, odds="5:2").text == "e"
    with pytest.raises(PlayaidError, match='the label "4-G"'):
        table.lookup(roll=5, odds="2:1")


def test_a_later_format_is_refused(tables):
    game = tables / "koeniggraetz" / "game.toml"
    game.write_text(game.read_text("utf-8").replace("format = 1", "format = 2\nnew = 1"), "utf-8")
    with pytest.raises(PlayaidError, match="upgrade playaid"):
        playaid.load("koeniggraetz/combat", tables)
