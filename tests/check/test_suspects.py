"""The third line of defence: warnings that quote a cell and suggest a reading."""

import pytest

from check.checking import only, paste, places
from playaid.check.run import check_game

ROLLED = '[rows]\ndice = "1d6"\n[columns]\ntype = "numbers"\n'


def grid(*rows):
    lines = [f"{roll},{row.replace(' ', ',')}" for roll, row in enumerate(rows, 1)]
    return "\n".join((f"Die,{','.join(map(str, range(1, rows[0].count(' ') + 2)))}", *lines))


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("l0", "10"),
        ("1O MP", "10"),
        ("+I DRM", "1"),
        ("C1ear", "Clear"),
        ("HiIls", "Hills"),
        ("lnfantry", "Infantry"),
        ("No Z0C", "ZOC"),
        ("5wamp", "Swamp"),
        ("Arrny", "Army"),
    ],
)
def test_a_look_alike_character(findings_of, text, reading):
    (finding,) = findings_of(f"Terrain,Effect\nOpen,{text}\nTown,none\n")
    assert (finding.severity, finding.code) == ("warning", "look-alike")
    assert f'may be a misreading of "{reading}"' in finding.message


@pytest.mark.parametrize(
    "text", ["II Corps", "2d6", "1st", "5th", "S1", "Turnpike", "McIntosh", "10lb", "D/R", "I/2"]
)
def test_sound_text_raises_no_alarm(findings_of, text):
    assert findings_of(f"Terrain,Effect\nOpen,{text}\nTown,none\n") == []


def test_a_rare_twin_of_a_common_code(findings_of):
    findings = findings_of(grid("D1 D1", "D1 D2", "Dl D2", "D2 D2", "D2 D3", "D3 D3"), ROLLED)
    assert places(findings) == [("look-alike", "3", "1")]


@pytest.mark.parametrize("legend", ["", '[legend]\n"{n}" = "{n}"\n"+{n}" = "{n} more"'])
def test_fused_footnote_digits(findings_of, legend):
    costs = "Open,1 Hill,2 Wood,3 Town,2 Ford,+1 Dune,43 Bog,4 Cut,+410 Lane,1"
    csv = "Terrain,Cost\nMarsh2,3\n" + costs.replace(" ", "\n")
    told = [finding.message for finding in findings_of(csv, legend)]
    wanted = ('"Marsh" with note 2', '"4" with note 3', '"+4" with note 10')
    assert [words in message for words, message in zip(wanted, told, strict=True)] == [True] * 3


def test_numbers_that_climb_steadily_are_not_fused(findings_of):
    rows = "".join(f"Size {n},{value}\n" for n, value in enumerate((1, 1, 2, 2, 3, 4, 8, 24)))
    assert findings_of(f"Size,Points\n{rows}") == []


@pytest.mark.parametrize(
    ("legend", "severity"),
    [("", "warning"), ('[legend]\nAR = "a"\nAE = "b"\nDR = "c"\nDE = "d"', "error")],
)
def test_a_slipped_row(findings_of, legend, severity):
    csv = "Die,1:1,2:1,3:1\n1,AR,DR,DE\n2,AE AR,DR,\n"
    (finding,) = findings_of(csv, f'[rows]\ndice = "1d2"\n[columns]\ntype = "ratios"\n{legend}')
    assert (finding.severity, finding.code, finding.row) == (severity, "slipped-row", "2")
    assert "Should it be AE, AR, DR?" in finding.message


def test_a_number_far_off_its_neighbours(findings_of):
    csv = grid("0 1 2 3", "1 2 3 4", "1 9 4 5", "2 3 4 6", "2 4 5 6", "3 4 6 7")
    (finding,) = findings_of(csv, ROLLED)
    assert places([finding]) == [("outlier", "3", "2")]
    assert 'Should it be "2"?' in finding.message


def test_a_code_alone_in_the_field_of_another(findings_of):
    csv = grid("A A A A", "A D A A", "A A A A", "A A A D", "A A D D", "D D D D")
    assert places(findings_of(csv, ROLLED)) == [("outlier", "2", "2")]


def test_a_row_copied_over_the_next(findings_of):
    rows = ["a b c d e", "b c d e f", "c d e f g", "c d e f g", "e f g h j", "f g h j k"]
    assert places(findings_of(grid(*rows), ROLLED)) == [("copied", "4", None)]


def test_spreadsheet_damage_in_a_chart_of_text(findings_of):
    findings = findings_of("Die,2-Jan,3:01,DRM\n1,2-Jan,#NAME?,1\n")
    assert [finding.code for finding in findings] == ["spreadsheet"] * 4
    assert '"1-2"' in findings[0].message
    assert '"3:1"' in "".join(finding.message for finding in findings)


@pytest.mark.parametrize("row", ["Open,C1ear", "5wamp,none"])
def test_an_editor_can_keep_a_suspect_as_printed(make_game, row):
    folder = make_game(f"Terrain,Effect\n{row}\nTown,none\n", 'title = "T"') / "invented"
    paste(folder, only(folder))
    assert check_game(folder) == []


def test_an_open_doubt_about_a_cell_is_a_warning(make_game):
    folder = make_game("Terrain,Cost\nOpen,3\nTown,1\n", 'title = "T"') / "invented"
    doubt = 'chart = "chart"\nrow = "Open"\ncolumn = "Cost"\nwas = "3"\nreason = "It may be 8."'
    (folder / "corrections.toml").write_text(f"[[correction]]\n{doubt}")
    assert places([only(folder)]) == [("open-doubt", "Open", "Cost")]
