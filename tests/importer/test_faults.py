"""An import reports what is wrong with a scan, and mends nothing until the editor accepts it."""

import pytest

CRT = """\
Combat Table
Die→1:2→1:1→2:1→3:1
1→AE→AR→EX→DR
2→AE→AR→DR→DR
3→AR→EX→DR→DE
4→AR→DR→DR→DE
5→EX→DR→DE→DE
6→DR→DE→DE→DE
"""
LEGEND = (
    "AE = Attacker out. AR = Attacker back. EX = Exchange. DR = Defender back. DE = Defender out.\n"
)
ROWS = [line.split("→") for line in CRT.splitlines()[1:]]


@pytest.mark.parametrize("legend", ["", LEGEND])
@pytest.mark.parametrize("misread", ["DF", "0E", "De", "DE.", "D E", "DЕ"])
def test_a_rare_look_alike_is_a_suspect(imported, misread, legend):
    game = imported(CRT.replace("4→AR→DR→DR→DE", f"4→AR→DR→DR→{misread}") + legend)
    assert f'scan.txt:6: row 4, column 3:1: "{misread}" is a suspect' in game.out
    assert misread not in game.legend()
    assert game.rows()[4][4] == misread
    assert game.errors()
    assert game.text("roll=1 odds=3:1") == "DR"
    game.accept()
    assert game.lookup("roll=4 odds=3:1")["standing"] == "corrected"
    assert (game.rows(), game.findings()) == (ROWS, [])


def test_a_rare_code_like_no_other_is_kept_where_there_is_no_legend(imported):
    game = imported(CRT.replace("1→AE", "1→Sk").replace("2→AE", "2→Dr2"))
    assert {"Sk", "Dr2"} <= set(game.legend())
    assert game.errors() == []


def test_a_code_that_the_legend_lacks(imported):
    game = imported("Action,Open,Cover\nFire,L,I\nMove,L,K\n\nL = Loss\nK = Kill\n", "t.csv")
    assert 'row Fire, column Cover: "I" is a suspect: it looks like "L"' in game.out
    assert len(game.errors()) == 1


def test_a_letter_among_numbers(imported):
    game = imported("Die→1-2→3-4→5+\n1-2→0→l→2\n3-4→1→2→3\n5-6→2→3→1O\n")
    game.accept()
    assert [row[1:] for row in game.rows()[1:]] == [
        ["0", "1", "2"],
        ["1", "2", "3"],
        ["2", "3", "10"],
    ]


@pytest.mark.parametrize(
    ("was", "now"), [("\n1→", "\nl→"), ("\n5→", "\nS→"), ("→2:1", "→2:l"), ("\n3→", "\n?→")]
)
@pytest.mark.parametrize("between", ["→", " | ", " ", ";"])
def test_a_misread_label(imported, was, now, between):
    game = imported(CRT.replace(was, now).replace("→", between))
    assert "does not read as" in game.out
    assert game.errors()
    assert game.text("roll=2 odds=1:2") == "AE"
    game.accept()
    assert (game.rows(), game.findings()) == (ROWS, [])


def test_a_gap_is_reported_and_the_rest_still_works(imported):
    game = imported("Roll,Result\n01-50,Clear\n51-97,Rain\n99-00,Storm\n", "t.csv")
    assert "nothing covers roll 98" in game.out
    assert "98" in game.errors()[0]
    assert game.text("roll=100") == "Storm"
    assert game.ask("roll=98").status == 1


def test_two_results_in_one_cell(imported):
    game = imported("Die,1:1,2:1,3:1\n1-3,AR,DR,DE\n4-6,AE AR,DR,\n", "t.csv")
    assert "t.csv:3: This row has slipped" in game.out
    assert "AE AR" not in game.legend()
    assert game.errors()
    game.accept()
    assert (game.rows()[2], game.errors()) == (["4-6", "AE", "AR", "DR"], [])


def test_damage_by_a_spreadsheet(imported):
    game = imported("Die,2-Jan,3:01,DRM\n1,2-Jan,#NAME?,1\n", "t.csv")
    for damage in ('"2-Jan" was "1-2"', '"3:01" was "3:1"', 'formula: "#NAME?"'):
        assert damage in game.out


@pytest.mark.parametrize("row", ["3→AR→EX→DE", "3→AR→EX→DR→DR→DE"])
@pytest.mark.parametrize("between", ["→", " | ", " ", ","])
def test_a_row_of_the_wrong_length_is_unknown_and_not_guessed(imported, row, between):
    game = imported(CRT.replace("3→AR→EX→DR→DE", row).replace("→", between))
    assert "scan.txt:5: row 3: This row has" in game.out
    assert game.text("roll=3 odds=1:1") == "unknown"
    assert game.text("roll=4 odds=1:1") == "DR"
    assert len(game.errors()) == 1
    path = game.folder / "corrections.toml"
    whole = "3→AR→EX→DR→DE".replace("→", between).replace("→", "\\t")
    path.write_text(path.read_text().replace("# now =", f'now = "{whole}"\n#'))
    game.accept()
    assert (game.rows(), game.findings()) == (ROWS, [])


def test_dice_labels_that_have_dropped_a_row(imported):
    labels = ["", "Die", "1", "2", "3", "4", "5"]
    game = imported(
        "".join("→".join([new, *row[1:]]) + "\n" for new, row in zip(labels, ROWS, strict=True))
    )
    assert "shifted" in game.out
    assert "Open doubt" in game.lookup("roll=2 odds=1:1")["notes"][0]
    game.accept()
    assert (game.rows()[1:], game.findings()) == (ROWS[1:], [])


def test_a_note_that_looks_like_one_that_is_defined(imported):
    game = imported(CRT.replace("\n3→", "\n3 ^{An}→") + "Art = Check the guns' ammunition\n")
    assert 'The note "An" is a suspect' in game.out
    assert game.errors()
    game.accept()
    assert game.lookup("roll=3 odds=1:1")["notes"][0] == "Art: Check the guns' ammunition"


def test_two_scans_that_agree_make_one_chart(imported):
    game = imported(CRT + "\n" + CRT.replace("→", " | ") + LEGEND)
    assert len(game.toml()["scan"]) == 2
    assert "the scans agree" in game.out
    assert game.lookup("roll=1 odds=2:1")["meaning"] == "Exchange"
    assert game.findings() == []


def test_two_scans_that_differ_still_load(game, tmp_path):
    (tmp_path / "one.txt").write_text(CRT.replace("1→AE", "1→AF").replace("→", "\t") + LEGEND)
    (tmp_path / "two.txt").write_text(CRT.replace("5→EX→DR", "5→EX→DE").replace("→", " ") + LEGEND)
    game.add("one.txt", "two.txt")
    assert 'this one has "AF", and ocr/two.txt:3 has "AE"' in game.out
    assert "row 5, column 1:1: The scans differ" in game.out
    assert "Nothing shows which is right" in game.out
    assert game.text("roll=1 odds=1:2") == "AE"
    assert "Open doubt" in game.lookup("roll=5 odds=1:1")["notes"][0]
    assert len(game.errors()) == 2
    game.accept()
    assert game.findings() == []


def test_a_slipped_row_is_made_up_from_the_other_scan(imported):
    game = imported(
        CRT.replace("2→AE→AR→DR→DR", "→→2→AE→AR") + "\n" + CRT.replace("6→DR→DE", "6→DR→0E")
    )
    assert "slipped 2 cells to the right" in game.out
    game.accept()
    assert (game.rows(), game.findings()) == (ROWS, [])


def test_a_scan_that_lost_a_row_is_compared_by_its_labels(imported):
    game = imported(CRT.replace("2→AE→AR→DR→DR\n", "").replace("5→EX", "5→AR") + "\n" + CRT)
    assert game.rows() == ROWS
    assert "It has 5 rows of 4 cells, and the chart 6 rows of 4" in game.out
    assert 'row 5, column 1:2: The scans differ: the chart has "EX"' in game.out
    assert game.errors() == []


def test_like_charts_with_different_titles_stay_apart(imported):
    game = imported(CRT.replace("Combat", "Union") + "\n" + CRT.replace("Combat", "Rebel"))
    assert game.charts == ["union-table", "rebel-table"]


def test_a_header_that_cannot_be_cut_into_columns_is_not_guessed(imported):
    game = imported("Die -3 -2 -1 0 +1 +2\n1-2 A A D\n3-4 A D D\n5-6 D D D\n")
    assert "scan.txt:1: column Column 1: The header" in game.out
    assert game.rows()[0][1:] == ["Column 1", "Column 2", "Column 3"]
    assert [finding["code"] for finding in game.findings()] == ["open-doubt"]


def test_a_row_that_lost_its_roll_does_not_take_the_one_above(imported):
    game = imported(CRT.replace("\n3→", "\n→"))
    assert 'scan.txt:5: The label is blank. It should be "3"' in game.out
    assert game.text("roll=2 odds=1:1") == "AR"
    assert game.ask("roll=3 odds=1:1").status == 1
