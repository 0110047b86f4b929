"""A terrain chart: joined to the combat tables, in one import or two, and adding up a path."""

import json
import textwrap
from fractions import Fraction

import pytest

from playaid.importer.rules.movement import read_cost
from playaid.importer.rules.terrain import read_combat_cell

COMBAT = """
    Combat Results Table
    Die→1:2→1:1→2:1→3:1→4:1
    0→a0→b0→c0→d0→e0
    1→a1→b1→c1→d1→e1
    2→a2→b2→c2→d2→e2
    3→a3→b3→c3→d3→e3
    4→a4→b4→c4→d4→e4
    5→a5→b5→c5→d5→e5
    6→a6→b6→c6→d6→e6
    7→a7→b7→c7→d7→e7
"""
TERRAIN = """
    Terrain Effects Chart
    Terrain→Movement cost→Effect on combat
    Clear→1→No effect
    Woods→2→Shift one column left
    Town→1→Defender doubled
    Hill→3→-1 to the die roll
    River→+1→Attacker halved*
    Swamp→Foot 2, others 4→Armor halved
    Road→1/2→-
    Lake→Prohibited→No attack
    * Only if every attacker crosses it.
"""
FIRE = """
    Fire Table
    Die\\Factors→1→2→3→4
    1-3→a→b→c→d
    4-6→e→f→g→h

    Melee Table
    Die→1:1→2:1→3:1
    1-3→a→b→c
    4-6→e→f→g

    Weather Table
    Die→Spring→Winter
    1-3→Sun→Rain
    4-6→Rain→Snow
"""
TABLE, CHART = "combat-results-table", "terrain-effects-chart"


def resolved(game, inputs, chart=TABLE):
    ran = game.ask(inputs, chart, command="resolve")
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


@pytest.fixture(params=["together", "table first", "terrain first"])
def joined(request, imported):
    if request.param == "together":
        return imported(COMBAT + TERRAIN)
    first, second = (COMBAT, TERRAIN) if request.param == "table first" else (TERRAIN, COMBAT)
    imported(first, "first.txt")
    return imported(second, "second.txt")


def test_terrain_shifts_modifies_and_doubles(joined):
    cells = {"clear": "e3", "woods": "d3", "town": "c3", "hill": "e2", "river": "c3", "swamp": "e3"}
    answers = {
        name: resolved(joined, f"attacker=8 defender=2 roll=3 terrain={name}") for name in cells
    }
    assert {name: answer["text"] for name, answer in answers.items()} == cells
    assert [step["text"] for step in answers["clear"]["steps"] if "x 1" in step["text"]] == []
    assert "the effect of terrain" in answers["woods"]["remarks"][0]
    assert answers["river"]["reminders"][0]["text"] == "River: Only if every attacker crosses it."
    assert answers["swamp"]["reminders"][0]["text"] == "Swamp: Armor halved. This is not applied."
    assert "Lake: No attack" in joined.ask("odds=2:1 terrain=lake", TABLE, "resolve").err
    assert resolved(joined, "odds=2:1 modifier=1 roll=3")["text"] == "c4"
    assert joined.findings() == []


def test_a_roll_that_only_terrain_and_a_modifier_together_take_off_the_table(imported):
    game = imported(COMBAT + "    Die roll modifiers\n    -1 Attacking at night\n" + TERRAIN)
    (night,) = game.toml(TABLE)["procedure"]["modifiers"][:1]
    answer = resolved(game, f"odds=2:1 roll=1 terrain=hill modifiers={night['name']}")
    assert answer["text"] == "c0"
    assert "treated as 0, assumed" in answer["remarks"]


def test_a_path_is_added_up(imported):
    game = imported(TERRAIN)
    answer = resolved(game, "path=clear,woods+river,road+hill,river", CHART)
    assert answer["cost"] == str(1 + (2 + 1) + Fraction(1, 2) + (1 + 1))
    assert "assumed: the movement costs (lines 2-10)" in answer["remarks"]
    assert resolved(game, "path=clear,lake", CHART)["prohibited"]
    assert 'not one number: "Foot 2, others 4"' in resolved(game, "path=swamp", CHART)["text"]
    assert game.text("terrain=town column=Effect~on~combat") == "Defender doubled"


def test_each_kind_of_unit_has_its_costs(imported):
    game = imported(
        """
        Terrain→Infantry→Cavalry→Defense
        Clear→1→1→-
        Forest→2→3→x2
        Stream→+1→+2→-
        Marsh→3→P→-
        """
    )
    assert resolved(game, "unit=cavalry path=forest+stream,clear", None)["cost"] == "6"
    assert resolved(game, "unit=infantry path=marsh", None)["cost"] == "3"
    assert game.ask("unit=defense path=clear", command="resolve").status == 1
    assert game.findings() == []


def test_a_column_is_joined_to_its_own_table_and_each_side_has_its_shift(imported):
    terrain = """
    Terrain Chart
    Terrain→Fire→Melee DRM
    Clear→-→0
    Trench→Att 2L, Def 1R→-3
    """
    game = imported(FIRE + terrain)
    assert resolved(game, "factors=3 roll=1 terrain=trench", "fire-table")["text"] == "a"
    assert (
        resolved(game, "factors=3 roll=1 terrain=trench side=defender", "fire-table")["text"] == "d"
    )
    assert resolved(game, "odds=2:1 roll=6 terrain=trench", "melee-table")["text"] == "b"
    assert "procedure" not in game.toml("weather-table")
    assert game.findings() == []


def test_a_table_of_differentials_asks_for_the_strength_that_is_doubled(imported):
    table = """
    Clash
    Die\\Differential→-2→-1→0→+1→+2
    1-3→a→b→c→d→e
    4-6→f→g→h→i→j
    Defender is tripled in a fort.
    """
    imported(table, "first.txt")
    game = imported(TERRAIN, "second.txt")
    assert resolved(game, "attacker=4 defender=2 terrain=town roll=1", "clash")["text"] == "c"
    assert resolved(game, "attacker=4 defender=2 modifiers=fort roll=1", "clash")["text"] == "a"
    assert resolved(game, "differential=2 terrain=woods roll=1", "clash")["text"] == "d"
    assert game.findings() == []


def test_terrains_go_together_unless_both_multiply_one_strength(imported):
    game = imported(COMBAT + TERRAIN.replace("Hill→3→-1 to the die roll", "Fort→1→Defender x3"))
    assert resolved(game, "attacker=16 defender=2 terrain=town,river,woods roll=3")["text"] == "b3"
    assert "cannot be" in game.ask("attacker=9 defender=1 terrain=town,fort", TABLE, "resolve").err


@pytest.mark.parametrize(("corner", "name"), [("Die\\Strength", "strength"), ("Die", "column")])
def test_a_multiplier_changes_the_one_strength_of_a_fire_table(imported, corner, name):
    game = imported(
        f"""
        Fire Table
        {corner}→1-2→3-5→6-9→10+
        1-3→a→b→c→d
        4-6→e→f→g→h
        Modifiers: +1 point blank, -1 cover.
        Firer is disrupted: halve its strength.
        """
    )
    assert resolved(game, f"{name}=11 roll=1", None)["text"] == "d"
    assert resolved(game, f"{name}=11 modifiers=disrupted roll=1", None)["text"] == "b"
    by_label = resolved(game, f"{name}=6-9 modifiers=disrupted roll=1", None)
    assert by_label["text"] == "c"
    assert "not changed or limited for: Firer is disrupted" in by_label["reminders"][0]["text"]


def test_a_join_does_not_accept_an_editors_changes(imported):
    game = imported(COMBAT, "first.txt")
    path = game.folder / f"{TABLE}.toml"
    edited = path.read_text().replace('type = "ratios"', 'type = "ratios"\nbelow = "clamp"')
    path.write_text(edited)
    imported(TERRAIN, "second.txt")
    assert resolved(game, "odds=1:9 roll=3 terrain=hill")["text"] == "a2"
    assert any("clamp" in message for message in game.errors())


def test_a_join_keeps_an_editors_comments(imported):
    game = imported(COMBAT, "first.txt")
    path = game.folder / f"{TABLE}.toml"
    path.write_text("# From the second edition.\n" + path.read_text())
    imported(TERRAIN, "second.txt")
    assert path.read_text().startswith("# From the second edition.\n")
    assert "terrain" in game.toml(TABLE)["procedure"]["inputs"]


def test_a_cell_that_is_corrected_later_is_reported(imported):
    game = imported(COMBAT + TERRAIN)
    correction = f"""
        [[correction]]
        chart = "{CHART}"
        row = "Town"
        column = "Effect on combat"
        was = "Defender doubled"
        now = "Defender tripled"
        reason = "Errata."
    """
    with (game.folder / "corrections.toml").open("a") as file:
        file.write(textwrap.dedent(correction))
    game.run("clean")
    (finding,) = game.findings()
    assert finding["code"] == "unread-cell" and "Defender tripled" in finding["message"]
    remarks = resolved(game, "attacker=8 defender=2 roll=3 terrain=town")["remarks"]
    assert remarks[0] == "Town: nothing is applied for it, since its cell has changed"


@pytest.mark.parametrize(
    ("heading", "text", "fields"),
    [
        ("Combat", "2L", {"shift": -2}),
        ("Combat", "1 left", {"shift": -1}),
        ("Combat", "Attacker shifts 1 column left", {"attacker_shift": -1}),
        ("Combat", "1 column in defender's favor", {"raise": -1}),
        ("Combat", "−1 DRM", {"modifier": -1}),
        ("Combat", "Subtract 2 from the die roll", {"modifier": -2}),
        ("Combat", "Defender x3", {"defender_times": 3}),
        ("Combat", "Doubles defense", {"defender_times": 2}),
        ("Combat", "Defense strength is tripled.", {"defender_times": 3}),
        ("Combat", "Attacker x½ across", {"attacker_times": Fraction(1, 2)}),
        ("Combat", "Defender doubled; -1 to die roll", {"defender_times": 2, "modifier": -1}),
        ("Combat", "+2 to defender's strength", {"defender_plus": 2}),
        ("Defense", "x2", {"defender_times": 2}),
        ("DRM", "-2", {"modifier": -2}),
        ("Column shift", "-1", {"raise": -1}),
        ("Combat", "-1", {}),
        ("Combat", "x1/2", {}),
        ("Combat", "Defender +1", {}),
        ("Defender DRM", "+1", {}),
        ("Column shift", "+1", {}),
        ("Combat", "Infantry doubled", {}),
        ("Combat", "Defender not doubled", {}),
        ("Combat", "1L, 2L in winter", {}),
        ("Combat", "1L or defender doubled", {}),
        ("Combat", "Defender doubled except against artillery", {}),
        ("Combat", "1L per level", {}),
    ],
)
def test_a_combat_cell(heading, text, fields):
    cell = read_combat_cell(text, heading)
    assert cell.fields == fields
    assert cell.is_whole == bool(fields)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("2 MP", {"cost": 2}),
        ("½", {"cost": "1/2"}),
        ("1½", {"cost": "3/2"}),
        ("1/3 MP", {"cost": "1/3"}),
        ("+2 MP to cross", {"cost": 2, "added": True}),
        ("2, must stop", {"cost": 2, "stop": True}),
        ("Impassable", {"prohibited": True}),
        ("Other terrain", {"other_terrain": True}),
        ("2/4", None),
        ("All", None),
        ("2 (3 for cavalry)", None),
        ("-", None),
    ],
)
def test_a_cost(text, fields):
    assert read_cost(text) == fields


SILENT_ON_ENDS = """
    Combat Results Table
    Die→1:1→2:1
    1-2→a→b
    3-4→c→d
    5-6→e→f
"""
LISTS = """
    Die roll modifiers:
    +1 Air support

    Column shifts:
    1L Fort
"""


@pytest.mark.parametrize(
    ("rules", "inputs", "text", "said"),
    [
        (LISTS, "odds=2:1 roll=6 modifiers=air-support", "f", "assumed"),
        (LISTS, "odds=1:1 roll=3 shifts=fort", "c", "house rule off_table"),
        (TERRAIN, "odds=2:1 roll=1 terrain=hill", "b", "assumed"),
        (TERRAIN, "odds=1:1 roll=3 terrain=woods", "c", "house rule off_table"),
    ],
)
def test_a_charts_own_rules_stop_at_its_end_and_the_answer_says_why(
    imported, rules, inputs, text, said
):
    answer = resolved(imported(SILENT_ON_ENDS + rules), inputs)
    assert answer["text"] == text
    at_the_end = [each for each in answer["remarks"] if each.startswith(("treated", "stopped"))]
    assert said in " ".join(at_the_end)


@pytest.mark.parametrize(
    ("note", "inputs"),
    [
        ("", "odds=1:1 roll=1 modifier=-1"),  # No printed modifier leads below the table.
        ("", "odds=1:2 roll=1"),  # Nor is a value past the end taken for a shift.
        ("    For a high modified roll, see 9.2.\n", "odds=2:1 roll=6 modifiers=air-support"),
    ],
)
def test_no_other_end_is_assumed(imported, note, inputs):
    ran = imported(SILENT_ON_ENDS + note + LISTS).ask(inputs, TABLE, command="resolve")
    assert (ran.status, "off the chart" in ran.err) == (1, True), ran
