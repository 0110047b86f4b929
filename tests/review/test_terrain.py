"""A combat table keeps doing what its terrain chart says, whatever is corrected in that chart."""

import pytest

import playaid

COMBAT = """
    Combat Results Table
    Die→1:2→1:1→2:1→3:1
    1-3→AE→AR→EX→DR
    4-6→AR→EX→DR→DE

    AE = Attacker eliminated
    AR = Attacker retreats
    EX = Exchange
    DR = Defender retreats
    DE = Defender eliminated

    Terrain Effects Chart
    Terrain→Movement→Combat
    Clear→1 MP→No effect
    Woods→2 MP→Defender doubled
    Rivor→3 MP→Attack prohibited
    Town→1 MP→No effect
"""


@pytest.fixture
def editor(imported):
    editor = imported(COMBAT)
    editor.chart = "terrain-effects-chart"
    return editor


def chart(editor, name):
    assert editor.findings() == []
    return playaid.load(f"game/{name}", tables=editor.folder.parent)


def fight(editor, terrain):
    """At 3:1, but for the terrain."""
    combat = chart(editor, "combat-results-table")
    return combat.resolve(attacker=6, defender=2, roll=1, terrain=terrain).text


def test_a_corrected_cell_is_read_again(editor):
    assert (fight(editor, "woods"), fight(editor, "town")) == ("AR", "DR")
    editor.type(2, 2, "No effect")
    editor.type(4, 2, "1L")
    editor.type(3, 2, "Defender tripled")
    assert [fight(editor, each) for each in ("woods", "town", "rivor")] == ["DR", "EX", "AR"]
    editor.type(2, 1, "4 MP")
    assert editor.toml()["columns"]["labels"]["Movement"]["reads"] == {
        "1 MP": {"cost": 1},
        "3 MP": {"cost": 3},
        "4 MP": {"cost": 4},
    }


def test_rules_follow_a_corrected_label(editor):
    editor.type(3, 0, "River")
    editor.type(0, 2, "Combat effect")
    editor.type(0, 1, "Movement cost")
    assert fight(editor, "woods") == "AR"
    with pytest.raises(playaid.PlayaidError, match="prohibited"):
        fight(editor, "river")


def test_the_assumption_shows_each_reading_and_one_can_be_changed(editor):
    (question,) = (each for each in editor.state["questions"] if "terrain are" in each["why"])
    (doubled,) = (each for each in question["pieces"] if "Defender doubled" in each["summary"])
    editor.send(doubled["change"], answers={"defender_times": "3/2"})
    assert fight(editor, "woods") == "EX"


def test_a_cell_that_was_changed_by_hand_is_given_its_effect(editor):
    editor.edit_by_hand("terrain-effects-chart.toml", '"Defender doubled" =', '"Doubled" =')
    editor.do("accept")
    (question,) = editor.doubts()
    editor.send(question["pieces"][0]["change"], answers={"defender_times": "3"})
    assert fight(editor, "woods") == "AR"


def test_a_dropped_terrain_chart_can_be_taken_out_of_the_combat_table(editor):
    editor.do("drop")
    editor.chart = "combat-results-table"
    editor.send(editor.doubts()[0]["pieces"][0]["removal"])
    assert "procedure" not in editor.toml()
    assert editor.findings() == []


def test_lines_that_another_chart_uses_are_never_set_aside(editor):
    editor.chart = "combat-results-table"
    editor.do("confirm-assumed")
    assert not (editor.folder / "corrections.toml").exists()
    editor.do("undo")
    editor.do("drop")
    assert [entry["lines"] for entry in editor.entries("set_aside")] == ["1-4, 6-10"]
