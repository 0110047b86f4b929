"""Rules that are assumed until confirmed, and the ends of a table that they often are."""

import json

import pytest

import playaid

CSV = "Die,1:1,2:1,3:1\n1-3,A,N,N\n4-6,N,D*,D\n"
RULES = """
title = "Fight"
rows = { dice = "1d6", modified = true, above = "clamp" }
columns.name = "odds"
columns.type = "ratios"
columns.below = "clamp"
columns.above = { result = "D*", from = "5:1" }
marks."*" = "The attacker may advance."

[legend]
A = { means = "attacker back", lines = "7" }
D = "defender back"
N = "nothing"

[procedure]
max_modifier = 2
inputs.guns = { label = "Guns", minimum = 0 }
shifts = [{ name = "woods", label = "Defender in woods", amount = -2 }]
strengths = [{ name = "town", label = "Town", of = "defender", how = "times", amount = 2 }]
modifiers = [
  { name = "air", label = "Air support", amount = 1 },
  { name = "open", label = "Defender not entrenched or hidden, in the open", amount = 2 },
  { label = "Each gun", amount = -1, per = "guns", most = 2, only = { guns = true } },
]
"""
KEYS = (
    *("legend", "columns.below", "columns.above", "procedure.max_modifier"),
    *("procedure.modifiers.air", "procedure.strengths.town", "procedure.inputs.guns"),
)


@pytest.fixture
def fight(tmp_path, monkeypatch):
    def with_assumed(*keys):
        folder = tmp_path / "source_tables" / "raid"
        folder.mkdir(parents=True, exist_ok=True)
        entries = [f'[[assumed]]\nkey = "{key}"\nlines = "9"\n' for key in keys]
        (folder / "game.toml").write_text('format = 1\ntitle = "Raid"\n')
        (folder / "fight.csv").write_text(CSV)
        (folder / "fight.toml").write_text("\n".join((RULES, *entries)))
        return playaid.load("raid/fight", folder.parent)

    monkeypatch.chdir(tmp_path)
    return with_assumed


def test_an_answer_names_only_the_assumed_rules_that_it_used(fight):
    chart = fight(*KEYS)
    assert chart.resolve(odds="2:1", shifts="", roll=1).remarks == ()
    answer = chart.resolve(attacker=6, defender=1, modifiers="air,town", roll=3)
    assert (answer.text, answer.column) == ("D", "3:1")
    assert answer.remarks == ("assumed: Air support (line 9), Town (line 9)",)
    assert chart.odds(odds="2:1", modifiers="air").remarks == ("assumed: Air support (line 9)",)
    capped = chart.resolve(odds="2:1", modifiers="air,open", roll=1).remarks[0]
    assert capped == "net modifier +3 capped at +2, assumed from line 9"
    hit = chart.lookup(odds="1:4", roll=1)
    assert hit.remarks == ("treated as 1:1, assumed from line 9",)
    assert hit.notes == ("Assumed: the meaning of A (line 7)",)


def test_nothing_is_marked_once_it_is_confirmed(fight, run):
    answer = fight().resolve(attacker=1, defender=2, modifiers="air,town", guns=1, roll=1)
    assert answer.text == "A"
    assert "assumed" not in json.dumps(answer.as_json()).lower()
    assert "assumed" not in run("show", "raid/fight").out.lower()


def test_show_and_help_mark_each_rule(fight, run):
    fight(*KEYS)
    shown = run("show", "raid/fight").out
    for line in ("+1: Air support (assumed)", "defender x 2: Town (assumed)", "Each gun (assumed)"):
        assert line in shown
    assert "2 left: Defender in woods\n" in shown
    assert "air: Air support, +1, assumed" in run("resolve", "raid/fight", "--help").out
    described = json.loads(run("show", "raid/fight", "--json").out)
    assert tuple(each["key"] for each in described["assumed"]) == KEYS


def test_check_fails_only_an_assumption_about_no_rule(fight, run):
    fight(*KEYS)
    assert run("check").status == 0
    fight("procedure.modifiers.navy")
    ran = run("check")
    assert ran.status == 1 and 'no rule "procedure.modifiers.navy"' in ran.out


def test_an_automatic_result_says_so_and_keeps_its_note(fight):
    chart = fight()
    shifted_there = {"odds": "3:1", "shift": 2}
    for ask in (chart.lookup, chart.resolve):
        for inputs in ({"odds": "7:1"}, shifted_there, {"odds": "7:1", "shift": 1}):
            answer = ask(roll=1, **inputs)
            assert (answer.text, answer.remarks) == ("D*", ("automatic at 5:1 or better",))
            assert answer.notes == ("*: The attacker may advance.",)
        shifted_back = ask(roll=1, odds="7:1", shift=-1)
        assert (shifted_back.text, shifted_back.remarks) == ("N", ())


def test_a_shift_stops_at_an_end_that_clamps(fight):
    answer = fight().resolve(odds="2:1", shifts="woods", roll=1)
    assert (answer.text, answer.column) == ("A", "1:1")
    assert answer.remarks == ("the shift stops at 1:1, the end of the table",)


def test_a_counted_modifier_has_its_own_cap(fight):
    chart = fight()
    assert chart.resolve(odds="2:1", guns=5, modifiers="air", roll=5).text == "D*"
    with pytest.raises(playaid.PlayaidError, match="Give guns=NUMBER"):
        chart.resolve(odds="2:1", modifiers="guns", roll=5)


def test_a_rule_is_found_by_its_words_but_never_by_their_opposite(fight):
    chart = fight()
    assert chart.resolve(odds="2:1", modifiers="support", roll=3).text == "D*"
    assert chart.resolve(odds="2:1", modifiers="not-entrenched", roll=2).text == "D*"
    assert chart.resolve(odds="2:1", modifiers="in-the-open", roll=2).text == "D*"
    with pytest.raises(playaid.PlayaidError, match="There is no modifiers"):
        chart.resolve(odds="2:1", modifiers="entrenched", roll=2)
    with pytest.raises(playaid.PlayaidError, match="an input of resolve"):
        chart.lookup(odds="2:1", modifiers="air", roll=2)
