"""Titles, legends, dice, ends, modifiers and shifts: each form changes what a player is told."""

import pytest

import playaid
from playaid.core.errors import PlayaidError

TOML = """
    title = "Fight"  # As on the card.

    [rows]
    dice = "1d6"
    modified = true

    [columns]
    name = "odds"
    type = "ratios"
    below = "clamp"

    [legend]
    A = "the attacker retreats"
    D = { means = "the defender retreats", tone = "defender" }

    # From the back of the card.
    [[procedure.modifiers]]
    name = "leader"
    label = "a leader is there"
    amount = 1  # Some say 2.

    [[assumed]]
    key = "legend"

    [[assumed]]
    key = "columns.below"

    [[assumed]]
    key = "procedure.modifiers.leader"
    why = 'read from "+1 Leader"'
"""


@pytest.fixture
def editor(make_game, editor_of, run):
    tables = make_game("Die,1:1,2:1\n3 or less,A,A\n4-5,A,D\n6+,D,D\n", TOML)
    run("accept", "--tables", tables)
    return editor_of(tables / "invented")


def resolve(editor, **inputs):
    assert editor.findings() == []  # So the record of accepted rules has kept in step.
    return playaid.load("invented/chart", tables=editor.folder.parent).resolve(**inputs)


def assumed(editor):
    return [entry["key"] for entry in editor.toml().get("assumed", [])]


def test_confirming_an_assumption_deletes_its_entry_and_nothing_else(editor):
    before = editor.text("chart.toml")
    editor.press(editor.state["questions"][1], "That is right")
    assert editor.text("chart.toml") == before.replace('[[assumed]]\nkey = "columns.below"\n\n', "")
    editor.press(editor.state["questions"][0], "Confirm all 2 of this chart")
    assert (assumed(editor), editor.state["questions"]) == ([], [])


def test_changing_one_code_leaves_the_rest_of_the_legend_assumed(editor):
    editor.fill("D =", means="the defender falls back")
    assert editor.toml()["legend"]["D"] == {"means": "the defender falls back", "tone": "defender"}
    assert assumed(editor) == ["columns.below", "procedure.modifiers.leader", "legend.A"]
    assert resolve(editor, odds="2:1", roll=6).meaning == "The defender falls back"


def test_a_modifier_is_changed_and_removed_with_every_comment_kept(editor):
    editor.fill("+1:", amount="−2")
    assert "amount = -2  # Some say 2." in editor.text("chart.toml")
    assert resolve(editor, odds="2:1", roll=5, modifiers="leader").text == "A"
    assert "procedure.modifiers.leader" not in assumed(editor)
    editor.send(editor.piece("-2:")["removal"])
    assert "procedure" not in editor.toml()
    for comment in ("# As on the card.", "# From the back of the card.", "# Some say 2."):
        assert comment in editor.text("chart.toml")


def test_added_modifiers_shifts_and_multipliers_are_choices_in_play(editor):
    editor.fill("Add a modifier", label="Air support", amount="+2")
    editor.fill("Add a shift", label="Across a river", amount="-1")
    editor.fill("Add a multiplier", label="Dug in", of="defender", amount="2")
    fight = {"attacker": 8, "defender": 4, "roll": 4}
    assert resolve(editor, **fight).text == "D"
    assert resolve(editor, **fight, shifts="across-a-river").text == "A"
    assert resolve(editor, **fight, modifiers="dug-in").text == "A"
    assert resolve(editor, **fight, modifiers="dug-in,air-support").text == "D"


def test_a_multiplier_changes_the_one_strength_of_a_fire_table(make_game, editor_of):
    toml = 'title = "Fire"\nrows.dice = "1d6"\ncolumns = { name = "guns", type = "bands" }\n'
    editor = editor_of(make_game("Die,1-5,6+\n1-3,0,1\n4-6,1,2\n", toml) / "invented")
    editor.fill("Add a multiplier", label="Close range", amount="2")
    assert resolve(editor, guns=4, roll=4).text == "1"
    assert resolve(editor, guns=4, roll=4, modifiers="close-range").text == "2"


def test_each_end_rule(editor):
    editor.fill("Odds over", what="result", result="D", **{"from": "4:1"})
    assert resolve(editor, odds="4:1", roll=1).text == "D"
    assert resolve(editor, odds="3:1", roll=1).text == "A"
    editor.fill("Odds under", what="refuse", refuse="Too weak to attack.")
    with pytest.raises(PlayaidError, match="Too weak to attack"):
        resolve(editor, odds="1:2", roll=1)
    editor.fill("Odds under", what="clamp")
    assert resolve(editor, odds="1:2", roll=6).text == "D"


def test_title_dice_notes_and_credit(editor):
    editor.fill("Title", title='The "Big" Fight', rule="7.4")
    editor.fill("Dice", dice="2d6")
    editor.fill("Add a note", text="Not at night.")
    editor.send(editor.state["about"]["change"], answers={"credit": "By the club."})
    toml = editor.toml()
    assert (toml["title"], toml["rule"]) == ('The "Big" Fight', "7.4")
    assert (toml["rows"]["dice"], toml["notes"]) == ("2d6", ["Not at night."])
    assert 'credit = "By the club."' in editor.text("game.toml")
    assert resolve(editor, odds="1:1", roll=12).text == "D"


def test_the_dice_move_to_the_other_axis(make_game, editor_of):
    toml = 'title = "Sky"\nrows = { dice = "1d6", name = "turn" }\n'
    tables = make_game("Turn,1-3,4-6\n1-3,Sun,Fog\n4-6,Rain,Snow\n", toml)
    editor = editor_of(tables / "invented")
    editor.fill("Dice", axis="columns")
    assert resolve(editor, turn=2, roll=5).text == "Fog"


@pytest.mark.parametrize(
    ("piece", "answers", "words"),
    [
        ("Title", {"title": " "}, 'Fill in "Title"'),
        ("Dice", {"dice": "a handful"}, 'write dice like "1d6"'),
        ("+1:", {"amount": "lots"}, '"lots" is not a number'),
        ("Add a code", {"code": "A", "means": "again"}, 'explains "A" already'),
        ("Odds over", {"what": "result", "result": "ZZ"}, "ZZ"),
        ("Odds over", {"what": "explode"}, "choose from the list"),
    ],
)
def test_a_form_that_would_break_the_chart_is_refused(editor, piece, answers, words):
    before = editor.everything()
    with pytest.raises(PlayaidError, match=words):
        editor.fill(piece, **answers)
    assert editor.everything() == before


def test_a_rule_changed_by_hand_is_not_accepted_along_with_another(editor):
    editor.edit_by_hand("chart.toml", "amount = 1", "amount = 3")
    editor.fill("Dice", dice="2d6")
    assert "rule-changed" in editor.findings()
    editor.press(editor.doubts()[0], "That change is meant")
    assert editor.findings() == []


def test_unexplained_codes_are_asked_about_together(imported):
    editor = imported("Die→1→2\n1-2→-→X\n3-4→X→50%\n5-6→50%→50%\n")
    (question,) = editor.doubts()
    editor.send(question["pieces"][0]["change"], answers={"legend.X": "Exchange"})
    assert editor.toml()["legend"]["X"] == "Exchange"
    assert "not explained" not in editor.text(f"{editor.chart}.toml")
    assert editor.doubts() == []


def test_a_mark_that_no_cell_has_can_be_kept(editor):
    editor.fill("Add a mark", code="*", means="Check morale.")
    editor.press(editor.doubts()[0], "No cell has it in print")
    assert (editor.toml()["check"], editor.findings()) == ({"unused": ["*"]}, [])


def test_a_chart_that_does_not_load_is_mended_as_text(editor):
    good = editor.text("chart.toml")
    editor.edit_by_hand("chart.toml", "[rows]", "[rows")
    (fault,) = editor.doubts()
    assert editor.review.toml(fault["file"]) == good.replace("[rows]", "[rows")
    editor.do("file", file=fault["file"], text=good)
    assert editor.findings() == []
