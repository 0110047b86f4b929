import hashlib
import textwrap

import pytest

import playaid

SCAN = "CHARGE\nDie\t1:1\t2:1\n1-3\tAR\tDR ^{a}\n4-6\tDR\tDF\n"
CHART = """
    title = "Charge"
    rows = { dice = "1d6" }
    columns = { name = "odds", type = "ratios" }
    legend = { AR = "attacker retreats", DR = "defender retreats", DE = "eliminated" }
    marks = { "^a" = "Not in woods." }
    [[scan]]
    lines = "2-4"
    cites = "1"
"""
MEND = """
    [[correction]]
    chart = "chart"
    row = "4-6"
    column = "2:1"
    was = "DF"
    now = "DE"
    reason = "The legend has no DF."
"""
CLEAN_CSV = "Die,1:1,2:1\n1-3,AR,DR ^a\n4-6,DR,DE\n"


@pytest.fixture
def scanned(make_game, run):
    """Clean a game made of one scan; give what the command said, and the game's folder."""

    def clean(scan=SCAN, chart=CHART, corrections=MEND, *flags):
        folder = make_game("", chart) / "invented"
        (folder / "chart.csv").unlink()
        (folder / "scan.txt").write_text(scan, "utf-8")
        pin = hashlib.sha256(scan.encode()).hexdigest()
        (folder / "game.toml").write_text(
            f'format = 1\ntitle = "Invented"\nscans = {{ "scan.txt" = "sha256:{pin}" }}\n'
        )
        (folder / "corrections.toml").write_text(textwrap.dedent(corrections), "utf-8")
        return run("clean", "--tables", folder.parent, *flags), folder

    return clean


def test_a_csv_is_its_cited_lines_and_corrections(scanned):
    ran, folder = scanned()
    assert ran.status == 0
    assert (folder / "chart.csv").read_text() == CLEAN_CSV
    chart = playaid.load("invented/chart", folder.parent)
    assert chart.lookup(roll=5, odds="2:1").standing == "corrected"
    assert chart.lookup(roll=5, odds="1:1").standing == "transcribed"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('was = "DF"', 'was = "DX"', 'corrections.toml:6: row 4-6, column 2:1 has "DF", not "DX"'),
        ('row = "4-6"', 'row = "4-5"', 'corrections.toml:4: chart has no row "4-5"'),
        ('"The legend has no DF."', '" "', "corrections.toml:8: the reason is empty"),
        ("reason", "resaon", 'unknown key "resaon". Did you mean "reason"?'),
        ('row = "4-6"\n    column = "2:1"', "line = 3", '"DF" is not there'),
        ('row = "4-6"\n    column = "2:1"', "line = 4", 'add row = "4-6" and column = "2:1"'),
    ],
)
def test_a_faulty_correction_stops_the_csv(scanned, old, new, message):
    ran, folder = scanned(corrections=MEND.replace(old, new))
    assert ran.status == 1
    assert message in ran.err
    assert not (folder / "chart.csv").exists()


def test_two_scans_must_agree(scanned):
    twice = SCAN + SCAN.replace("1-3\tAR", "1-3\tDR")
    ran, _ = scanned(twice, CHART + '    [[scan]]\n    lines = "6-8"\n')
    assert ran.status == 1
    assert 'scan.txt:7: this scan has "DR", but scan.txt:3 has "AR"' in ran.err


def test_one_scan_gives_the_cells_that_the_other_lost(scanned):
    twice = SCAN.replace("\tDR ^{a}", "") + SCAN
    _, folder = scanned(twice, CHART + '    [[scan]]\n    lines = "6-8"\n')
    assert (folder / "chart.csv").read_text() == CLEAN_CSV


def test_an_edit_is_overwritten_only_by_force(scanned, run):
    _, folder = scanned()
    edited = CLEAN_CSV.replace("AR", "DR")
    (folder / "chart.csv").write_text(edited)
    ran = run("clean", "--tables", folder.parent)
    assert (ran.status, (folder / "chart.csv").read_text()) == (1, edited)
    assert "--force" in ran.err
    assert run("clean", "--tables", folder.parent, "--force").status == 0
    assert (folder / "chart.csv").read_text() == CLEAN_CSV


@pytest.mark.parametrize("place", ["", "    line = 4\n"])
def test_a_new_correction_needs_no_force(scanned, run, place):
    _, folder = scanned(corrections="")
    assert "DF" in (folder / "chart.csv").read_text()
    (folder / "corrections.toml").write_text(textwrap.dedent(MEND + place))
    assert run("clean", "--tables", folder.parent).status == 0
    assert (folder / "chart.csv").read_text() == CLEAN_CSV


def test_a_scan_is_pinned_whatever_its_line_ends(scanned, run):
    _, folder = scanned()
    (folder / "scan.txt").write_bytes(SCAN.replace("\n", "\r\n").encode())
    assert run("clean", "--tables", folder.parent).status == 0
    (folder / "scan.txt").write_text(SCAN.replace("AR", "DR"))
    assert "has changed since it was pinned" in run("clean", "--tables", folder.parent).err


def test_prose_must_be_restated_and_cannot_replace_a_figure(scanned):
    ran, _ = scanned(SCAN.replace("DF", "[…]"), corrections="")
    assert "add it under [restated]" in ran.err
    ran, _ = scanned(chart=CHART + '    [restated."1-3"]\n    lines = "3"\n    "1:1" = "DE"\n')
    assert 'the scan has "AR" here' in ran.err


def test_a_scan_outside_the_game_is_refused(scanned, run):
    _, folder = scanned()
    game = folder / "game.toml"
    game.write_text(game.read_text().replace("scan.txt", "../scan.txt"))
    assert "inside the game's folder" in run("clean", "--tables", folder.parent).err
