"""The second line of defence: what can be told with no scan."""

import pytest

import playaid
from check.checking import edit, only, places, rewrite
from playaid.check.run import check_game, check_games
from playaid.core.game import game_folders

D6 = '[rows]\ndice = "1d6"\n'


def test_the_typed_game_is_sound(typed):
    assert check_game(typed) == []


def test_a_d100_gap_names_its_roll(findings_of, tmp_path):
    csv, toml = "Roll,Result\n01-50,Clear\n51-97,Rain\n99-00,Storm\n", '[rows]\ndice = "d100"'
    (finding,) = findings_of(csv, toml)
    assert (finding.severity, finding.code, finding.line) == ("error", "gap", 4)
    assert "nothing covers roll 98:" in finding.message
    assert findings_of(csv.replace("97", "98"), toml) == []
    assert playaid.load("invented/chart", tmp_path / "tables").lookup(roll=100).text == "Storm"


@pytest.mark.parametrize(
    ("dice", "labels", "words"),
    [
        ("d66", "11-16 21-46 51-66", None),
        ("d66", "11-16 22-66", "nothing covers roll 21:"),
        ("d66", "11-33 41-66", "nothing covers roll 34-36:"),
        ("d66", "11-33 24-66", "both cover roll 24-33"),
        ("d66", "11-20 17-66", None),  # No roll lies between 16 and 21.
        ("2d6", "3-7 8-12", "nothing covers roll 2:"),
        ("2d6", "2-7 8-11", "nothing covers roll 12:"),
        ("2d6", "2-12 5", "both cover roll 5"),
        ("d10", "1-5 6-0", None),
        ("d0-9", "1-5 6-9", "nothing covers roll 0:"),
        ("1d6", "<1 1-6 >7", "nothing covers roll 7:"),
    ],
)
def test_gaps_and_overlaps_know_their_dice(findings_of, dice, labels, words):
    rows = "".join(f"{label},Hold\n" for label in labels.split())
    findings = findings_of(f"Die,Result\n{rows}", f'[rows]\ndice = "{dice}"\nmodified = true')
    assert [words in finding.message for finding in findings] == [True] * bool(words)


def test_an_inverted_chart_is_checked_column_by_column(findings_of):
    csv = "Loss,Low,Even,High\nHalf,11-16,11-33,11-33\nNone,21-66,41-66,24-66\n"
    findings = findings_of(csv, 'cells = "rolls"\ndice = "d66"')
    assert places(findings) == [("gap", "None", "Even"), ("overlap", "None", "High")]


def test_a_gap_can_be_kept_as_printed_unless_the_dice_fall_into_it(findings_of, tmp_path):
    kept = '[[as_printed]]\nchart = "chart"\nrow = "{}"\nheading = true\nreason = "So printed."'
    findings_of("Die,A\n1-6,x\n", D6)
    for label, count in ((">7", 0), (">5", 1)):
        (tmp_path / "tables/invented/corrections.toml").write_text(kept.format(label))
        first = "1-6" if label == ">7" else "1-4"
        assert len(findings_of(f"Die,A\n{first},x\n{label},y\n", D6 + "modified = true")) == count


def test_an_illegal_code_is_named_with_a_reading(findings_of):
    csv = "Action,Open,Cover\nFire,L,I\nMove,L,K\n"
    (finding,) = findings_of(csv, '[legend]\nL = "loss"\nK = "kill"')
    assert (finding.severity, finding.line, finding.row, finding.column) == (
        "error",
        2,
        "Fire",
        "Cover",
    )
    assert '"I" is not a result' in finding.message
    assert 'Did you mean "L"?' in finding.message


def test_text_that_pandas_would_take_for_nothing_stays_text(findings_of, tmp_path):
    assert findings_of("Terrain,Foot,Wheeled,Notes\nSwamp,3,NA,\nLake,N/A,None,\n") == []
    chart = playaid.load("invented/chart", tmp_path / "tables")
    texts = [chart.lookup(row=r, column=c).text for r in chart.rows for c in chart.columns]
    assert texts == ["3", "NA", "", "N/A", "None", ""]


@pytest.mark.parametrize(
    ("file", "old", "new", "place"),
    [
        ("fire", "2,D/R,M,1*,1*,D/R,2*", "2,D/R,M,1*,1*,D/R,2", ("missing-mark", "2", "9-13")),
        ("fire", "2,D/R,M,1*", "2,D/R,M,1", ("missing-mark", "2", "1-2")),
        ("fire", "12,—,D,1,", "12,—,D,1*,", ("missing-mark", "12", "1-2")),
        ("fire", "2,D/R,M,", "2,D/R,M*,", ("illegal-code", "2", "Less Than 1")),
        ("fire", "6,—,—,D/R", "6,—,—,6*", ("trend", None, "1-2")),
        ("fire", "9-13", "9-12", ("gap", None, "14-18")),
        ("fire", "9-13", "9-14", ("overlap", None, "14-18")),
        ("fire", "9-13", "9-l3", ("label", None, "9-l3")),
        ("fire", "9-13", "13-Sep", ("spreadsheet", None, "13-Sep")),
        ("fire", "7 ^Art", "7 ^An", ("undefined-mark", "7", None)),
        ("fire", "4,M,D,M,1*,M,M,", "4,M,D,M,1*,M,", ("ragged", "4", None)),
        ("assault", "2,Att:,R2,Eng", "2,Att:,R2,R2", ("pair", "2", "-5 -6")),
        ("assault", "2,Att:,R2", "2,Att:,K", ("pair", "2", "-7 or Less")),
        ("assault", "2,Att:,R2", "2,Att:,KR2junk", ("illegal-code", "2", "-7 or Less")),
        ("assault", "-7 or Less", "-7 -8", ("span", None, "-7 -8")),
        ("assault", "+16 or more", "+16 +17", ("span", None, "+16 +17")),
        ("morale", "5,R,P,D", "5,R,P,R", ("trend", "5", "3")),
        ("morale", "9 or greater,R,R,R,R,R,R\n", "", ("span", "8", None)),
        ("density", "+2", "2", ("spreadsheet", "Effect", "15-18")),
        ("movement", "1 ^c", "1 ^z", ("undefined-mark", "Road, Pike", "Mtd Cav (8) | Column")),
        ("range-virginia", "⑦", "?", ("spreadsheet", "N (12 lb Napoleon)", "1")),
        ("range-virginia", "1 hex,1,—", "1 hex,1,1", ("limit", "P (Pistols)", "2")),
        ("range-virginia", "1 hex,1,—", "4 hexes,1,—", ("limit", "P (Pistols)", "Max Range")),
        (
            "formation-stacking",
            "Artillery,Yes",
            "Artillery,No",
            ("symmetry", "Artillery", "Infantry Line"),
        ),
    ],
)
@pytest.mark.sweep(keep=5)
def test_a_fault_with_no_scan_is_one_error_at_its_cell(typed, file, old, new, place):
    edit(typed / f"{file}.csv", old, new)
    errors = [finding for finding in check_game(typed) if finding.severity == "error"]
    assert places(errors) == [place]


def test_a_note_that_nothing_uses_is_a_warning(typed):
    edit(typed / "movement.csv", "1 ^c", "1")
    finding = only(typed)
    assert (finding.severity, finding.code) == ("warning", "unused-mark")
    edit(typed / "movement.toml", "[procedure]", '[check]\nunused = ["^c"]\n\n[procedure]')
    assert check_game(typed) == []


def test_swapped_columns_are_an_error_where_shifts_count_along_them(typed):
    rewrite(typed / "fire.csv", lambda lines: [line.insert(5, line.pop(6)) for line in lines])
    assert places([only(typed)]) == [("order", None, "5-8")]


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("fire", "only = { overshoot =", "only = { overshot =", 'Did you mean "overshoot"'),
        ("fire", 'target = "wagon"', 'target = "waggon"', 'Did you mean "wagon"'),
        ("fire", '{ cause = "{fire}" }', '{ caws = "{fire}" }', 'has no input "caws"'),
        ("fire", '{ cause = "{fire}" }', '{ cause = "{fyre}" }', 'Did you mean "fire"'),
        ("fire", '["Shift Only"]', '["Shift Only", "Other"]', 'has no column "Other"'),
        ("fire", 'add = "loss"', 'add = "lost"', 'Did you mean "loss"'),
        ("fire", "trends =", "trend =", 'unknown key "trend"'),
        ("fire", 'text = "1*"', 'text = "2*"', 'gives the text "1*", not "2*"'),
        ("fire", '"maximum range"', '"too far"', "this example is refused"),
        ("assault", '"{kind}-k"', '"{kind}-q"', "leader-casualties refuses this cause"),
        ("assault", 'default = "melee"', 'default = "mele"', "the default is refused"),
        ("morale", '{ P = "D" }', '{ P = "X" }', '"X" is not a result'),
        ("morale", '["morale-reference"]', '["morale-referense"]', "there is no chart"),
        ("density", '"fire"]', '"koeniggraetz/fire"]', "koeniggraetz has no chart"),
        ("movement", "River = {", "Rivet = {", 'Did you mean "River"'),
        ("overshoot", "accurate = true", "text = true", 'has its own "text"'),
        ("game", '"overshoot"', '"overshot"', 'Did you mean "overshoot"'),
    ],
)
@pytest.mark.sweep(keep=4)
def test_a_name_that_leads_nowhere(typed, file, old, new, words):
    edit(typed / f"{file}.toml", old, new)
    finding = only(typed)
    assert (finding.severity, finding.file) == ("error", str(typed / f"{file}.toml"))
    assert words in finding.message


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ('chart = "chrat"\nrow = "1-6"', 'Did you mean "chart"'),
        ('chart = "chart"\nrow = "7"', 'has no row "7"'),
        ('chart = "chart"\nrow = "1-6"\ncolumn = "A"\nwas = "x"\nnow = "y"', 'has "x", not "y"'),
    ],
)
def test_corrections_of_a_typed_chart_must_fit_it(make_game, entry, words):
    folder = make_game("Die,A\n1-6,x\n", f'title = "T"\n{D6}') / "invented"
    (folder / "corrections.toml").write_text(f'[[correction]]\n{entry}\nreason = "Why."')
    assert words in only(folder).message


@pytest.mark.parametrize("lost", ["chart.csv", "chart.toml", "game.toml"])
def test_a_file_without_its_partner(make_game, lost):
    folder = make_game("Die,A\n1-6,x\n", 'title = "T"') / "invented"
    (folder / lost).unlink()
    assert only(folder).code == "missing-file"


@pytest.mark.parametrize(
    ("game", "chart"),
    [
        ("g", "index"),
        ("g", "sources"),
        ("g", "README"),
        ("g", "a b#"),
        ("manual", "c"),
        ("g.js", "c"),
    ],
)
def test_a_name_that_the_outputs_cannot_take(make_game, game, chart):
    assert only(make_game("Die,A\n1-6,x\n", 'title = "T"', chart, game) / game).code == "name"


def test_two_games_cannot_write_one_play_aid(make_game):
    for game in ("war", "war-north"):
        tables = make_game("Die,A\n1-6,x\n", 'title = "T"', game=game)
    edit(tables / "war/game.toml", "\ntitle", '\nbattles = { north = "North" }\ntitle')
    (finding,) = check_games(game_folders(tables))
    assert "war-north-a4.pdf" in finding.message
