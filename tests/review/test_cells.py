"""Cells, labels, lines, rows and columns: each change is the correction that one would write."""

import pytest

from playaid.core.errors import PlayaidError

DIGITS = """
    Losses
    Die→1-2→3-4→5+
    l→0→1→1
    2→0→1→2
    3→1→1→2
    4→1→2→2
    5→1→2→3
    6→2→3→3
"""
FORMS = {
    ".tsv": "Die→Near→Far\n1-3→Hit→Miss\n4-6→Hit→Hit\n",
    ".csv": "Die,Near,Far\n1-3,Hit,Miss\n4-6,Hit,Hit\n",
    ".md": "| Die | Near | Far |\n|---|---|---|\n| 1-3 | Hit | Miss |\n| 4-6 | Hit | Hit |\n",
    ".html": (
        "<table><tr><th>Die<th>Near<th>Far<tr><td>1-3<td>Hit<td>Miss<tr><td>4-6<td>Hit<td>Hit</table>"
    ),
    ".txt": "Die    Near    Far\n1-3    Hit     Miss\n4-6    Hit     Hit\n",
}


def test_accepting_a_repair_completes_its_entry_and_derives_the_csv(imported):
    editor = imported()
    (doubt,) = editor.doubts()
    assert (doubt["where"], doubt["reading"]["candidates"]) == ("roll 5, column 2:1", ["DE", "DF"])
    assert [(spot["line"], spot["span"]) for spot in doubt["spots"]] == [(7, (8, 10))]
    editor.answer(doubt)
    assert editor.entries() == [
        {
            "chart": "raid-table",
            "row": "5",
            "column": "2:1",
            "was": "DF",
            "now": "DE",
            "reason": 'The printed chart has "DE" where the scan has "DF".',
        }
    ]
    assert "# now" not in editor.text("corrections.toml")
    assert editor.csv()[5] == "5,DR,DE,DE"
    assert editor.findings() == editor.doubts() == []


def test_a_cell_keeps_one_correction_and_loses_it_when_it_is_as_scanned(imported):
    editor = imported()
    editor.answer(editor.doubts()[0])
    editor.type(1, 1, "AR")
    editor.type(1, 1, " DR ")
    assert [(each["was"], each["now"]) for each in editor.entries()] == [("DF", "DE"), ("AE", "DR")]
    editor.type(1, 1, "AE")
    assert (len(editor.entries()), editor.csv()[1]) == (1, "1,AE,AR,DR")


def test_a_code_that_the_legend_lacks_is_asked_about_next(imported):
    editor = imported()
    editor.answer(editor.doubts()[0], "DF")
    (fault,) = editor.doubts()
    assert (fault["weight"], editor.state["errors"]) == ("fault", 1)
    editor.send(fault["pieces"][0]["change"], answers={"code": "DF", "means": "Defender flees"})
    assert editor.toml()["legend"]["DF"] == "Defender flees"
    assert editor.state["errors"] == 0


def test_a_label_is_corrected_in_its_line_and_marks_no_cell(imported):
    editor = imported(DIGITS)
    editor.answer(editor.doubts()[0], "1")
    (entry,) = editor.entries()
    assert (entry["line"], entry["was"], entry["now"]) == (3, "l", "1")
    assert (entry["row"], entry["heading"], "column" in entry) == ("1", True, False)
    assert (editor.csv()[1], editor.findings()) == ("1,0,1,1", [])


def test_entries_follow_a_label_that_changes(imported):
    editor = imported()
    editor.type(0, 3, "3:1")
    editor.type(0, 2, "2:1")
    editor.type(0, 3, "4:1")
    assert editor.csv()[0] == "Die,1:2,2:1,4:1"
    editor.answer(editor.doubts()[0])
    assert sorted(each["column"] for each in editor.entries()) == ["2:1", "4:1", "4:1"]
    assert editor.csv()[5] == "5,DR,DE,DE"
    assert editor.findings() == []


def test_inferences_in_one_line_can_be_confirmed_in_any_order(imported):
    editor = imported("Die→l-2→3-4→5-l0→ll+\n1-3→0→1→1→2\n4-6→1→1→2→3\n")
    entry = (
        '[[inference]]\nchart = "scan-0"\nline = 1\nwas = "{}"\nnow = "{}"\nreason = "In order."\n'
    )
    # The second quotes what the first leaves, and so could not simply be applied before it.
    entries = entry.format("l-2", "1-2") + entry.format(r"1-2\t3-4\t5-l0", r"1-2\t3-4\t5-10")
    editor.do("file", file="corrections.toml", text=entries + entry.format("ll+", "11+"))
    editor.press(editor.doubts()[1], "That is right")
    assert editor.csv()[0] == "Die,1-2,3-4,5-10,11+"
    assert [(each["was"], each["now"]) for each in editor.entries()] == [("5-l0", "5-10")]
    assert len(editor.entries("inference")) == 2
    assert editor.findings() == []


@pytest.mark.parametrize("suffix", FORMS)
def test_labels_and_cells_in_each_form_of_scan(imported, suffix):
    editor = imported(FORMS[suffix], suffix=suffix)
    editor.type(0, 1, "Close")
    editor.type(0, 0, "Roll")
    editor.type(2, 2, "Miss")
    assert editor.csv() == ["Roll,Close,Far", "1-3,Hit,Miss", "4-6,Hit,Miss"]
    assert editor.findings() == []


def test_a_label_with_a_comma_is_quoted_in_a_csv(imported):
    editor = imported(FORMS[".csv"], suffix=".csv")
    editor.type(0, 2, "Far, or hidden")
    assert editor.csv()[0] == 'Die,Near,"Far, or hidden"'


def test_where_two_scans_differ_the_wrong_one_is_corrected(imported):
    table = "Fire\nDie→1→2→3\n1→0→1→2\n2→1→1→2\n3→1→2→2\n4→1→{}→3\n5→2→3→3\n6→2→3→4\n"
    editor = imported(table.format(2), table.format(3))
    editor.answer(editor.doubts()[0], "3")
    (entry,) = editor.entries()
    assert (entry["file"], entry["row"], entry["column"]) == ("ocr/scan-0.txt", "4", "2")
    assert (editor.csv()[4], editor.findings()) == ("4,1,3,3", [])


def test_a_row_that_is_a_cell_short_is_mended_in_its_line(imported):
    editor = imported(DIGITS.replace("l→", "1→").replace("4→1→2→2", "4→1→2→2→9→9"))
    (doubt,) = editor.doubts()
    assert doubt["reading"]["isTabbed"]
    editor.answer(doubt, "4\t1\t2\t2")
    assert (editor.csv()[4], editor.findings()) == ("4,1,2,2", [])


def test_a_suspect_that_the_editor_confirms_is_kept_as_printed(imported):
    editor = imported("Terrain→Cost\nClear→1\nWoods→2\nHills→2\nSwamp→43\nTown→1\nRoad→1\nFord→3\n")
    editor.answer(editor.doubts()[0], "43")
    assert [(each["row"], each["column"]) for each in editor.entries("as_printed")] == [
        ("Swamp", "Cost")
    ]
    assert editor.findings() == []


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".md"])
def test_a_lost_row_and_column_are_added_as_unknown_and_can_go_again(imported, suffix):
    editor = imported(FORMS[suffix], suffix=suffix)
    editor.do("add-column", row=0, column=1, text="Mid")
    editor.do("add-row", row=2, column=0, text="7+")
    editor.type(3, 1, "Miss")
    assert editor.csv() == [
        "Die,Near,Mid,Far",
        "1-3,Hit,unknown,Miss",
        "4-6,Hit,unknown,Hit",
        "7+,Miss,unknown,unknown",
    ]
    editor.do("remove-row", row=3, column=0)
    editor.do("remove-column", row=0, column=2)
    assert editor.csv() == ["Die,Near,Far", "1-3,Hit,Miss", "4-6,Hit,Hit"]
    assert editor.findings() == []


def test_a_row_that_goes_takes_its_doubts_and_has_its_line_set_aside(imported):
    editor = imported()
    editor.do("remove-row", row=5, column=0)
    assert editor.toml()["scan"][0]["lines"] == "2-6, 8"
    assert (editor.entries(), editor.entries("set_aside")[-1]["lines"]) == ([], "7")
    assert editor.findings() == ["gap"]


def test_a_doubted_layout_is_settled_by_changing_it_or_by_confirming_it(imported):
    editor = imported()
    doubt = '[[correction]]\nchart = "raid-table"\nline = 2\nlayout = true\nreason = "Which way?"\n'
    editor.do("file", file="corrections.toml", text=doubt)
    assert "open-layout" in editor.findings()
    editor.press(editor.doubts()[0], "It is read rightly")
    assert editor.findings() == ["illegal-code"]
    editor.do("undo")
    editor.send(editor.doubts()[0]["pieces"][0]["change"], answers={"columns": "1-3"})
    assert (editor.csv()[0], editor.findings()) == ("Die,1:2,1:1", [])


def test_the_other_readings_of_a_header_can_be_chosen(imported):
    editor = imported(FORMS[".tsv"], suffix=".tsv")
    editor.fill("Read from", header="Roll; A; B", lines="2-3")
    assert (editor.csv(), editor.findings()) == (["Roll,A,B", "1-3,Hit,Miss", "4-6,Hit,Hit"], [])
    editor.do("undo")
    editor.fill("Read from", corner="yes", columns="1-3")
    assert editor.csv()[0].split(",")[1:] == ["Die", "Near"]


def test_a_chart_that_was_typed_in_is_changed_in_its_csv(make_game, editor_of):
    tables = make_game("Die,Sky\n1-3,Clear\n4-6,Rian\n", 'title = "Sky"\nrows.dice = "1d6"\n')
    editor = editor_of(tables / "invented")
    editor.type(2, 1, "Rain")
    assert editor.csv() == ["Die,Sky", "1-3,Clear", "4-6,Rain"]
    assert sorted(path.name for path in editor.folder.iterdir()) == [
        "chart.csv",
        "chart.toml",
        "game.toml",
    ]


@pytest.mark.parametrize(
    "change",
    [
        {"do": "text", "row": 99, "column": 0, "text": "x"},
        {"do": "text", "row": -1, "column": 0, "text": "x"},
        {"do": "text", "row": 1, "column": True, "text": "x"},
        {"do": "text", "row": 1, "column": 1, "text": "\x00"},
        {"do": "text", "row": 1, "column": 1, "text": "\ud800"},
        {"do": "text", "row": 1, "column": 1, "text": "x" * 20_001},
        {"do": "text", "row": 1, "column": 1, "text": "x", "chart": "../game/raid-table"},
        {"do": "line", "file": "game.toml", "line": 1, "text": "x"},
        {"do": "line", "file": "ocr/scan-0.txt", "line": 0, "text": "x"},
        {"do": "file", "file": "../other.toml", "text": ""},
        {"do": "file", "file": "raid-table.toml", "text": "title = "},
        {"do": "restore", "chart": ".."},
        {"do": "confirm-entry", "settles": 99},
        {"do": "remove-row", "row": 0, "column": 0},
        {"do": "box", "file": "ocr/scan-0.txt", "page": 1},
        {"do": "undo"},
        {"do": "explode"},
    ],
    ids=lambda change: change["do"],
)
def test_a_change_that_makes_no_sense_is_refused_and_writes_nothing(imported, change):
    editor = imported()
    before = editor.everything()
    with pytest.raises(PlayaidError):
        editor.send(change)
    assert editor.everything() == before
