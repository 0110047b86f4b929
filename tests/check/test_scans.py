"""The first line of defence: any difference from the scans is one error, in the right place."""

import random

import pytest
from benchmarks.catch_rate_faults import Chart, legal_for_legal

from check.checking import edit, only, paste, places, rewrite, scanned_game
from playaid.check.report import as_record
from playaid.check.run import check_game, check_games
from playaid.check.scans.compare import compare
from playaid.clean.derive import derive
from playaid.core.game import Game, game_folders
from playaid.core.game_charts import GameCharts
from playaid.core.sheet import Row, Sheet


def test_the_shipped_games_have_no_finding(tables):
    assert check_games(game_folders(tables)) == []


def test_every_transcribed_cell_is_defended(tables):
    tried = 0
    for folder in game_folders(tables):
        for chart in map(Chart, GameCharts(Game(folder)).grids()):
            spec = chart.grid.spec
            derived = derive(spec)
            swaps = legal_for_legal(chart, random.Random(1))
            faults = {(fault.rows, fault.columns): fault for fault in swaps}
            for line, index, text in chart.cells():
                fault = faults.get(((line,), (index,))) or chart.changed(line, index, f"{text}x")
                header, *body = (Row(n, tuple(each)) for n, each in enumerate(fault.lines, 1))
                _, (slip,) = compare(spec, derived, Sheet(spec.csv_path, header, tuple(body)))
                assert as_record(slip.finding)[3:6] == (line + 1, *chart.name(line, index))
                tried += 1
    assert tried > 264 + 154 + 160  # Assault, Fire and Movement alone have these.


def test_a_lost_asterisk_shows_what_both_scans_have(acw):
    edit(acw / "fire.csv", "5,—,M,D,D,D,1*,2*", "5,—,M,D,D,D,1*,2")
    finding = only(acw)
    assert as_record(finding)[:6] == (
        "error",
        "scan-differs",
        str(acw / "fire.csv"),
        5,
        "5",
        "14-18",
    )
    assert finding.message.startswith('roll 5, column 14-18: "2" has no asterisk\n')
    assert 'The scan has "2*" (ocr/acw-cavalry.txt:113 and :460)' in finding.message


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("acw-cavalry/fire.csv", "2,D/R,M,", "2,D/R,D,"),
        ("acw-cavalry/fire.csv", "D,1*,2*,1*,3*", "D,1*,2,1*,3*"),  # It breaks an invariant too.
        ("acw-cavalry/fire.csv", "Less Than 1", "Under 1"),  # A label that two scans give.
        ("acw-cavalry/fire.csv", "7 ^Art", "7"),  # A label that is already corrected.
        ("acw-cavalry/assault.csv", "4,Def:,—,K,Eng", "4,Def:,—,K,R2"),
        ("acw-cavalry/assault.csv", "2,Att:,R2", "2,Att:,R3"),
        ("acw-cavalry/range-virginia.csv", "Smoothbore Musket", "Smooth Musket"),
        ("koeniggraetz/combat.csv", "1,Ax DF,Ax DF,Ax", "1,Ax DF,Ax DF,Dx"),
        ("last-full-measure/terrain.csv", "Ford river hex,0 Creek 2", "Ford river hex,0 Creek 3"),
        ("south-mountain/terrain.csv", "Trail,unknown", "Trail,1"),
        ("gettysburg-1863/units.csv", "+ morale superiority", '+ ""morale"" \\ edge'),
    ],
)
@pytest.mark.sweep(keep=2)
def test_the_offered_correction_makes_the_check_pass(tables, file, old, new):
    folder = (tables / file).parent
    edit(tables / file, old, new)
    paste(folder, only(folder))
    assert check_game(folder) == []


def test_no_correction_is_offered_for_an_illegal_code(tables):
    edit(tables / "koeniggraetz/combat.csv", "3,Ax,Ar", "3,Ax,Az")
    message = only(tables / "koeniggraetz").message
    assert "not a result in this chart's legend" in message
    assert "[[correction]]" not in message


def swap(items, first, second):
    items[first], items[second] = items[second], items[first]


def swap_bodies(lines):
    lines[2][1:], lines[3][1:] = lines[3][1:], lines[2][1:]


def slip_right(lines):
    lines[2][1:] = ["", *lines[2][1:-1]]


def run_together(lines):
    lines[3][1:] = [" ".join(lines[3][1:3]), *lines[3][3:], ""]


@pytest.mark.parametrize(
    ("change", "line", "place"),
    [
        (lambda lines: lines.pop(3), 4, ("missing-row", "3", None)),
        (lambda lines: lines.pop(), 6, ("missing-row", "6", None)),
        (lambda lines: lines.insert(3, lines[3]), 5, ("doubled-row", "3", None)),
        (lambda lines: lines.append(["7", *["Ar"] * 9]), 8, ("extra-row", "7", None)),
        (lambda lines: swap(lines, 2, 5), 3, ("moved-row", "5", None)),
        (lambda lines: lines.append(lines.pop(1)), 7, ("moved-row", "1", None)),
        (swap_bodies, 3, ("moved-row", "2", None)),
        (slip_right, 3, ("slipped-row", "2", "-5 or less")),
        (run_together, 4, ("slipped-row", "3", "-5 or less")),
        (lambda lines: lines[3].pop(4), 4, ("ragged", "3", "0 to +1")),
        (lambda lines: lines[0].pop(2), 1, ("ragged", None, "-4 to -3")),
        (lambda lines: swap(lines[1], 3, 4), 2, ("scan-differs", "1", "-2 to -1")),
        (lambda lines: [ln.pop(2) for ln in lines], 1, ("missing-column", None, "-4 to -3")),
        (
            lambda lines: [ln.insert(2, ln[2]) for ln in lines],
            1,
            ("doubled-column", None, "-4 to -3"),
        ),
        (lambda lines: [swap(ln, 2, 3) for ln in lines], 1, ("moved-column", None, "-2 to -1")),
    ],
)
def test_one_slip_gives_one_finding(tables, change, line, place):
    rewrite(tables / "koeniggraetz/combat.csv", change)
    finding = only(tables / "koeniggraetz")
    assert (finding.line, *places([finding])) == (line, place)


def test_several_slips_come_in_one_run_at_their_real_lines(tables):
    path = tables / "koeniggraetz/combat.csv"
    edit(path, "3,Ax,Ar,Ar,Ac (Ex),Dc (Ex),Dr,Dx,Dm (Dr),Dm (Dr)\n", "\n\n")
    edit(path, "6,Ar Ammo", "6,Ax Ammo")
    edit(path, "Die Roll", "sep=,\nCombat\nDie Roll")
    edit(tables / "gettysburg-1863/units.csv", "Other rules,", "Other rules,Mostly: ")
    findings = check_games(game_folders(tables))
    assert [(each.line, each.row) for each in findings] == [
        (23, "Other rules"),
        (8, "3"),
        (10, "6"),
    ]
    assert "[restated]" in findings[0].message


def test_a_changed_scan_is_one_error_but_its_line_ends_are_free(tables):
    scan = tables / "koeniggraetz/ocr/koeniggraetz.txt"
    scan.write_bytes(scan.read_bytes().replace(b"\n", b"\r\n"))
    assert check_game(tables / "koeniggraetz") == []
    edit(scan, "Ax DF", "Ar DF")
    assert only(tables / "koeniggraetz").code == "checksum"


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ('was = "^{An}"', 'was = "^{Am}"', "stale-correction"),
        ('was = "Dice"', 'was = "Dise"', "stale-correction"),
        ('reason = "The dashes', 'reason = "" # ', "empty-reason"),
    ],
)
def test_a_bad_correction_is_one_error(acw, old, new, code):
    edit(acw / "corrections.toml", old, new)
    finding = only(acw)
    assert (finding.code, finding.file) == (code, str(acw / "corrections.toml"))


def test_a_line_that_nothing_cites_is_an_error(tables):
    (tables / "gettysburg-1863/corrections.toml").unlink()
    finding = only(tables / "gettysburg-1863")
    assert (finding.code, finding.line) == ("uncited", 1)


def test_each_cell_that_a_spreadsheet_damaged_is_named_with_its_value(make_game):
    folder = scanned_game(make_game, "Die,1-2,3:1,DRM\n01,1/2,-/1,+1\n", 'title = "T"')
    (folder / "chart.csv").write_text("Die,2-Jan,3:01,DRM\n1,2-Jan,#NAME?,1\n")
    findings = check_game(folder)
    pairs = (
        ("2-Jan", "1-2"),
        ("3:01", "3:1"),
        ("1", "01"),
        ("2-Jan", "1/2"),
        ("#NAME?", "-/1"),
        ("1", "+1"),
    )
    assert {finding.code for finding in findings} == {"spreadsheet"}
    for finding, (now, was) in zip(findings, pairs, strict=True):
        assert "a spreadsheet has" in finding.message
        assert f'"{now}" was "{was}"' in finding.message


@pytest.mark.parametrize(
    ("was", "now"),
    [
        *(("9-13", now) for now in ("13-Sep", "Sep-13", "9/13/2026", "2026-09-13", "46278")),
        ("3:1", "03:01:00 AM"),
        ("0006", "6"),
        ("⑦", "?"),
        ("—", "â€”"),
        ("+3 +4", "7"),
        ("1/2", "0.5"),
        ("(16)", "-16"),
        ("+16 or more", "#NAME?"),
    ],
)
def test_kinds_of_spreadsheet_damage(make_game, was, now):
    folder = scanned_game(make_game, f"Kind,Value\nFirst,{was}\n", 'title = "T"')
    edit(folder / "chart.csv", was, now)
    finding = only(folder)
    assert finding.code == "spreadsheet"
    assert f'was "{was}"' in finding.message
