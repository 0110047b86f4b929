"""What an import makes of a chart's axes, dice, results and legend."""

import json

import pytest


def chart(corner, columns, labels, cell="NE"):
    rows = [[corner, *columns], *([label] + [cell] * len(columns) for label in labels)]
    return "\n".join("→".join(map(str, row)) for row in rows) + "\n"


D66 = [f"{tens}1-{tens}6" for tens in range(1, 7)]


@pytest.mark.parametrize(
    ("corner", "labels", "dice", "modified"),
    [
        ("Die", range(1, 7), "1d6", False),
        ("", range(1, 7), "1d6", False),
        ("Roll", range(6, 0, -1), "1d6", False),
        ("Dice", range(2, 13), "2d6", False),
        ("DR", ["2-4", "5-9", "10-12"], "2d6", False),
        ("Roll", range(3, 19), "3d6", False),
        ("Die", range(1, 11), "d10", False),
        ("d10", range(10), "d0-9", False),
        ("Roll", ["1-5", "6-15", "16-20"], "d20", False),
        ("Roll", ["01-50", "51-98", "99-00"], "d100", False),
        ("", ["01-40", "41-85", "86-00"], "d100", False),
        ("Die", "⚀⚁⚂⚃⚄⚅", "1d6", False),
        ("Die", [f"{roll}:" for roll in range(1, 7)], "1d6", False),
        ("Würfel", ["2 oder weniger", "3 bis 4", "5 oder mehr"], "1d6", True),
        ("d%", ["00-49", "50-99"], "d00-99", False),
        ("Dice", D66, "d66", False),
        ("Würfel", range(1, 7), "1d6", False),
        ("Die", range(8), "1d6", True),
        ("Die", ["3 or less", "4+"], "1d6", True),
        ("Modified roll", ["≤2", *range(3, 12), "≥12"], "2d6", True),
        ("Roll", ["4 or less", "5-9", "10+"], "2d6", True),
        ("1d10", range(-1, 13), "d10", True),
    ],
)
def test_the_dice(imported, corner, labels, dice, modified):
    game = imported(chart(corner, ["Green", "Veteran"], labels))
    rows = game.toml()["rows"]
    assert (rows["dice"], rows.get("modified", False)) == (dice, modified)
    assert f"roll: {dice}" in game.out
    assert game.errors() == []


@pytest.mark.parametrize("corner", ["Turn", "Level", "Range"])
def test_one_to_six_of_something_else_is_no_die(imported, corner):
    game = imported(chart(corner, ["North", "South"], range(1, 7), cell=2))
    assert "dice" not in game.toml()["rows"]
    assert game.text(f"{corner.lower()}=3 column=north") == "2"


@pytest.mark.parametrize(
    ("corner", "columns", "inputs"),
    [
        ("Odds", ["1:2", "1:1", "2:1"], "odds=3:2"),
        ("Differential", ["-1", "0", "+1"], "differential=0"),
        ("Guns ->", ["1-2", "3-5", "6+"], "guns=4"),
    ],
)
def test_a_corner_that_names_the_columns(imported, corner, columns, inputs):
    game = imported(chart(corner, columns, range(1, 7)))
    assert game.lookup(f"roll=6 {inputs}")["column"] == columns[1]


def test_numbers_that_skip_round_down_only_with_an_open_end(imported):
    game = imported(chart("Die \\ FP", [1, 2, 4, 8, "16+"], range(1, 7)))
    assert "uses the lower (a guess: check it)" in game.out
    assert game.lookup("roll=1 fp=7")["remarks"] == ["rounded down to 4"]
    assert game.findings() == []


@pytest.mark.parametrize(
    "text",
    [
        "## Weather (1d6)\n\n- **1-3:** Clear\n- **4-5:** Rain\n- **6:** Storm\n",
        "Weather (roll a die)\n1-3 = Clear\n4-5 = Rain\n6 = Storm\n",
        "Die Spring\n1 - 3 Clear\n4 - 5 Rain\n6 Storm\n",
    ],
)
def test_a_list_of_rolls(imported, text):
    game = imported(text)
    assert [game.text(f"roll={roll}") for roll in (3, 4, 6)] == ["Clear", "Rain", "Storm"]


@pytest.mark.parametrize("corner", ["Odds", "Odds \\ Die", "Die roll", ""])
def test_dice_across_the_top(imported, corner):
    game = imported(
        f"{corner}→1→2→3→4→5→6\n1-1→AE→AR→AR→DR→DR→DE\n2-1→AR→DR→DR→DR→DE→DE\n3-1→DR→DR→DE→DE→DE→DE\n"
    )
    assert game.text("roll=2 attacker=5 defender=2") == "DR"
    odds = json.loads(game.ask("odds=2:1", command="odds").out)["odds"]
    assert odds == {"AR": "1/6", "DR": "1/2", "DE": "1/3"}
    assert game.findings() == []


@pytest.mark.parametrize(
    ("columns", "inputs", "found"),
    [
        ("1-3 1-2 1-1 2-1", "odds=3:2", "1-1"),
        ("1/2 1/1 2/1 3/1", "odds=5:2", "2/1"),
        ("4:1 3:1 2:1 1:1", "attacker=5 defender=2", "2:1"),
        ("1:2 1:1 1½:1 2:1+", "odds=7:4", "1½:1"),
        ("1-2 3-4 5-8", "column=6", "5-8"),
        ("1-2 3-4 5+", "column=60", "5+"),
        ("9+ 5-8 1-4", "column=6", "5-8"),
        ("≤-3 -2,-1 0 +1,+2 ≥+3", "differential=-9", "≤-3"),
        ("1 2 4 8 16", "column=8", "8"),
        ("<50% 50-99% 100%+", "column=75", "50-99%"),
        ('0-6" 7-12" 13-18"', "column=8", '7-12"'),
    ],
)
def test_an_axis_is_typed_from_its_whole_header(imported, columns, inputs, found):
    game = imported(chart("Die", columns.split(), range(1, 7)))
    assert game.lookup(f"roll=1 {inputs}")["column"] == found
    assert game.findings() == []


def test_an_end_is_closed_unless_a_label_or_a_note_opens_it(imported):
    table = chart("Die", ["1:2", "1:1", "2:1"], ["1-3", "4-6"])
    game = imported(table)
    assert "1-6" in game.ask("roll=7 odds=1:1").err
    assert "off the chart" in game.ask("roll=1 odds=1:3").err
    imported(f"Siege\n{table.replace('NE', 'X')}Odds worse than 1:2 are treated as 1:2.\n", "b.txt")
    assert game.lookup("roll=1 odds=1:3", "siege")["column"] == "1:2"


def test_results_in_pairs(imported):
    game = imported(
        "Die→1:1→2:1\n1-2→1/2→-/1\n3-4→Eng→1/R\n5-6→2/-→Eng\nR = Retreat\nEng = Engaged\n"
    )
    hit = game.lookup("roll=1 odds=1:1")
    assert (hit["text"], hit["attacker"]["value"], hit["defender"]["value"]) == ("1/2", 1, 2)
    assert game.lookup("roll=3 odds=1:1")["defender"]["meaning"] == "Engaged"
    assert game.findings() == []


@pytest.mark.parametrize(
    "text",
    [
        "Die→→1:1→2:1\n1-3→Att→1→0\n→Def→0→1\n4-6→Att→0→0\n→Def→1→2\n",
        "Die→Side→1:1→2:1\n1-3→Att→1→0\nDef→0→1\n4-6→Att→0→0\nDef→1→2\n",
        "Die Side 1:1 2:1\n1-3 Att 1 0\nDef 0 1\n4-6 Att 0 0\nDef 1 2\n",
        "<table><tr><th colspan=2>Die<th>1:1<th>2:1<tr><td rowspan=2>1-3<td>Att<td>1<td>0"
        "<tr><td>Def<td>0<td>1<tr><td rowspan=2>4-6<td>Att<td>0<td>0<tr><td>Def<td>1<td>2</table>",
    ],
)
def test_a_line_for_each_side(imported, text):
    game = imported(text)
    assert game.text("roll=5 odds=2:1") == "0 / 2"
    assert game.findings() == []


@pytest.mark.parametrize(
    "legend",
    [
        "AE = Attacker eliminated\nDR = Defender retreats\nEX = Exchange",
        "AE: Attacker eliminated\nDR: Defender retreats\nEX: Exchange",
        "Key: AE=Attacker eliminated, DR=Defender retreats, EX=Exchange",
        "AE = Attacker eliminated. DR = Defender retreats. EX = Exchange.",
        "AE = Attacker eliminated DR = Defender\nretreats EX = Exchange",
        "AE: Attacker eliminated; DR: Defender retreats; EX: Exchange",
        "Results\n\n- **AE** – Attacker eliminated\n"
        "- **DR** – Defender retreats\n- **EX** – Exchange",
        "**AE:** Attacker eliminated\n**DR:** Defender retreats\n**EX:** Exchange",
        "AE→Attacker eliminated\nDR→Defender retreats\nEX→Exchange",
        "AE   Attacker eliminated\nDR   Defender retreats\nEX   Exchange",
        "AE Attacker eliminated\nDR Defender retreats\nEX Exchange",
        "| Code | Meaning |\n|-|-|\n| AE | Attacker eliminated |\n"
        "| DR | Defender retreats |\n| EX | Exchange |",
    ],
)
@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_legend_however_it_is_written(imported, legend, gap):
    game = imported(f"Die→1:1→2:1\n1-2→AE→EX\n3-4→EX→DR\n5-6→DR→DR\n{gap}{legend}\n")
    assert game.legend() == {
        "AE": "Attacker eliminated",
        "DR": "Defender retreats",
        "EX": "Exchange",
    }
    assert game.findings() == []


def test_codes_with_numbers_and_footnotes(imported):
    game = imported(
        """
        Die→1:1→2:1†
        1-2→A2→A1*
        3-4→A1→D1
        5-6→D1 ^a→D3

        A# = Attacker loses # steps
        Dn = Defender retreats n hexes
        * Check for a leader's loss.
        † Not across a river.
        (a) Cavalry may pursue.
        """
    )
    assert game.lookup("roll=1 odds=1:1")["meaning"] == "Attacker loses 2 steps"
    assert game.lookup("roll=6 odds=2:1")["meaning"] == "Defender retreats 3 hexes"
    assert game.toml()["marks"] == {
        "*": "Check for a leader's loss.",
        "†": "Not across a river.",
        "^a": "Cavalry may pursue.",
    }
    assert game.findings() == []


def test_each_table_has_its_own_title_and_legend(imported):
    game = imported(
        """
        FIRE TABLE (9.1)
        Die→1-2→3+
        1-3→-→P
        4-6→P→P
        P = Pinned
        ## 5.2 Movement
        Terrain→Foot→Horse
        Road→1→1
        Marsh→3→P
        P = Prohibited

        Die→Weather
        1-5→Dry
        6→Wet
        """
    )
    assert game.charts == ["fire-table", "movement", "weather"]
    assert game.lookup("roll=6 column=1", "fire-table")["meaning"] == "Pinned"
    assert game.lookup("terrain=marsh column=horse", "movement")["meaning"] == "Prohibited"
    assert [game.toml(name)["rule"] for name in game.charts[:2]] == ["9.1", "5.2"]
    assert game.text("roll=6", "weather") == "Wet"


def test_cells_that_hold_the_rolls(imported):
    game = imported("Loss→1:1→2:1\nNone→11-36→11-22\nLight→41-62→23-46\nHeavy→63-66→51-66\n")
    assert game.text("roll=45 odds=1:1") == "Light"
    assert "not a roll" in game.ask("roll=27 odds=1:1").err
    assert game.findings() == []


def test_answers_across_the_top(imported):
    game = imported("Month→Clear→Mud→Snow\nMay→1-5→6→-\nOctober→1-2→3-5→6\nJanuary→1→2→3-6\n")
    assert game.text("roll=4 month=october") == "Mud"
    assert game.findings() == []


def test_rows_on_other_dice_make_a_chart_of_their_own(imported):
    game = imported(
        "Assault\nLoss→-1→0→+1→+2\n20%→11→11-13→11-16→11-26\n10%→12-26→14-36→21-46→31-56\n"
        "0→31-66→41-66→51-66→61-66\nCaptured→-→2→2-3→2-5\n"
    )
    assert game.text("roll=25 column=1", "assault") == "10%"
    assert game.text("roll=3 column=1", "assault-captured") == "Captured"
    assert game.text("roll=9 column=1", "assault-captured") == "No result"
    assert game.findings() == []


def test_a_table_with_no_header(imported):
    game = imported("Weather Table\n1-3→Clear\n4-5→Rain\n6→Storm\n")
    assert [game.text(f"roll={roll}") for roll in (1, 4, 6)] == ["Clear", "Rain", "Storm"]
    assert "no header" in game.out


def test_groups_of_rows(imported):
    game = imported(
        "Unit→Move→Fire\nInfantry→→\nLine→3→2\nLight→4→1\nCavalry→→\nLight→8→0\nHeavy→6→0\nLancers→7→0\n"
    )
    assert game.text("unit=cavalry~light column=move") == "8"
    assert game.findings() == []


def test_records_keep_every_row_and_their_text(imported):
    units = "".join(
        f"{turn},{hex:04},Unit {turn}-{hex}\n" for turn in (1, 2, 3) for hex in range(30)
    )
    game = imported("Turn,Hex,Unit\n" + units, "arrivals.csv")
    assert game.toml()["kind"] == "records"
    assert len(game.lookup("turn=2")["matches"]) == 30
    assert game.rows()[7] == ["1", "0006", "Unit 1-6"]
    assert game.errors() == []


def test_text_that_looks_like_nothing_stays_text(imported):
    game = imported("Terrain,Foot,Wheeled,Notes\nSwamp,3,NA,\nLake,N/A,None,\n", "t.csv")
    assert game.rows() == [
        ["Terrain", "Foot", "Wheeled", "Notes"],
        ["Swamp", "3", "NA", ""],
        ["Lake", "N/A", "None", ""],
    ]
    assert game.findings() == []


def test_a_line_of_odds_for_each_terrain_makes_a_chart_of_each(imported):
    game = imported(
        "Combat Table\nClear→1-1→2-1→3-1\nWoods→2-1→3-1→4-1\n"
        "1-2→AE→AR→DR\n3-4→AR→DR→DR\n5-6→DR→DR→DE\n"
    )
    assert game.text("roll=1 odds=3:1", "combat-table-clear") == "DR"
    assert game.text("roll=1 odds=3:1", "combat-table-woods") == "AR"
    assert game.findings() == []


def test_codes_with_a_number_before_or_inside(imported):
    game = imported("Die→Near→Far\n1-3→2MC→1MC\n4-6→K/2→2MC\n#MC: check at #\nK/#: kill #\n")
    assert game.lookup("roll=1 column=near")["meaning"] == "Check at 2"
    assert game.lookup("roll=4 column=near")["meaning"] == "Kill 2"
    assert game.findings() == []


def test_a_note_from_the_scan_cites_its_line_and_is_not_called_ours(imported):
    game = imported(chart("Die", ["Green", "Veteran"], range(1, 7)) + "Roll again at night.\n")
    assert game.toml()["notes"] == [{"text": "Roll again at night.", "lines": "8"}]
    shown = game.run("show", "game/scan").out
    assert "Roll again at night." in shown
    assert "Our note" not in shown


def test_a_count_from_zero_is_left_out_only_beside_the_dice(imported):
    events = ["Ambush", "Storm", "Plague", "Mutiny", "Supplies"] * 2
    game = imported("→Event→VP\n" + "".join(f"{n}→{e}→{n % 3}\n" for n, e in enumerate(events)))
    assert game.text("roll=7 column=event") == "Plague"


def test_an_index_that_is_left_out_is_told(imported):
    game = imported("→Die→Result\n0→1-3→Hold\n1→4-5→Rout\n2→6→Rally\n")
    assert "the first column only counts the rows" in game.out
    assert game.text("roll=4") == "Rout"


def test_a_named_first_row_of_numbers_is_no_header(imported):
    game = imported("Turn→North→South\nSetup→10→12\n1→3→4\n2→2→5\n3→1→1\n")
    assert game.rows()[:2] == [["Turn", "North", "South"], ["Setup", "10", "12"]]
