"""The command itself: where it writes, importing again, and what it refuses."""

import io
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from playaid.check.run import check_game
from playaid.core.errors import PlayaidError
from playaid.core.game import Game
from playaid.importer.run import import_files

WEATHER = "Weather\nDie→Dry→Wet\n1-2→Sun→Fog\n3-4→Sun→Rain\n5-6→Wind→Rain\n"
TERRAIN = "Terrain Chart\nTerrain→Cost\nClear→1\nWoods→2\n"


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_importing_the_same_file_again_changes_nothing(imported):
    game = imported(WEATHER)
    toml = game.folder / "weather.toml"
    toml.write_text(toml.read_text().replace('"Weather"', '"Sky" # mine'))
    before = snapshot(game.folder)
    imported(WEATHER)
    assert snapshot(game.folder) == before
    assert "in the game already" in game.out


def test_importing_again_adds_charts_and_keeps_edits(imported):
    game = imported(WEATHER)
    for name in ("game.toml", "weather.toml"):
        path = game.folder / name
        path.write_text("# My own comment\n" + path.read_text())
    grow = ("game.toml", "accepted-rules.txt")
    kept = {path: data for path, data in snapshot(game.folder).items() if path.name not in grow}
    imported(WEATHER.replace("Wind", "Hail") + "\n" + TERRAIN)
    assert game.charts == ["terrain-chart", "weather"]
    assert kept.items() <= snapshot(game.folder).items()
    assert (game.folder / "game.toml").read_text().startswith("# My own comment\n")
    assert 'the chart has "Wind", and ocr/scan-2.txt:5 has "Hail"' in game.out
    assert game.errors() == []


def test_adding_to_a_game_that_was_not_imported(run, tables, tmp_path):
    (tmp_path / "more.txt").write_text(WEATHER.replace("→", "\t"))
    assert (
        run("import", tmp_path / "more.txt", "--game", "koeniggraetz", "--tables", tables).status
        == 0
    )
    assert check_game(tables / "koeniggraetz") == []
    assert run(
        "lookup", "koeniggraetz/weather", "roll=1", "column=wet", "--tables", tables
    ).out.startswith("Fog")


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("Kestrel's Ridge: 1809", "kestrels-ridge-1809"),
        ("../../up", "up"),
        ("/etc/x", "etc-x"),
        ("..", "game"),
        ("CON", "con-game"),
        ('<b>{{ 7*7 }}</b> "x"', "b-7-7-b-x"),
        ("Ж" * 150, "ж" * 30),
    ],
)
def test_any_name_makes_one_folder_and_keeps_its_text(run, tmp_path, name, folder):
    (tmp_path / "w.txt").write_text(WEATHER.replace("Weather", "../../Game").replace("→", "\t"))
    tables = tmp_path / "deep" / "tables"
    assert run("import", tmp_path / "w.txt", "--game", name, "--tables", tables).status == 0
    written = {path.relative_to(tables / folder).as_posix() for path in snapshot(tmp_path / "deep")}
    chart = {"game-chart.toml", "game-chart.csv"}
    assert written == {"game.toml", "accepted-rules.txt", "ocr/w.txt", *chart}
    assert Game(tables / folder).title == name


def test_markup_and_formulas_stay_text(imported):
    cells = [
        "<script>alert(1)</script>",
        "{{ 7*7 }}",
        "=SUM(A1:A2)",
        "<b>x</b>",
        "{% raw %}",
        "[a](b)",
    ]
    game = imported("Die→Event\n" + "".join(f"{n}→{cell}\n" for n, cell in enumerate(cells, 1)))
    assert [game.text(f"roll={roll}") for roll in range(1, 7)] == cells
    assert game.errors() == []


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def far_cell():
    book, data = Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "Die", 1
    book.save(data)
    return data.getvalue()


PROSE = """\
7.1 Units move one at a time, in any order, and may stop at will.
7.2 A unit that enters woods, marsh or a town must stop; it may not move again.
7.3 Roll 1 die.  On a 5 or 6, the unit routs.  Otherwise it holds.

1. Move, then fire.
2. Rally, then draw a card.
3. Advance the turn marker.

1863 was a long year, and the armies were tired.
Both sides, it is said, slept badly.
"""
REFUSED = {
    "prose": (PROSE.encode(), "Found no table"),
    "empty": (b"", "Found no table"),
    "header only": (b"Die\t1:1\t2:1\n", "Found no table"),
    "pdf": (b"%PDF-1.7\n1 0 obj", "damaged PDF"),
    "png": (b"\x89PNG\r\n\x1a\n\0\0", "damaged PNG"),
    "jpeg": (b"\xff\xd8\xff\xe0\0\x10JFIF", "damaged JPEG"),
    "heic": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "Save it as a JPEG"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .xlsx"),
    "docx": (zipped({"word/document.xml": ""}), "Save a document as HTML"),
    "cut-off workbook": (far_cell()[:900], "cannot be read as a workbook"),
    "binary": (bytes(range(256)), "save it as UTF-8"),
    "huge": (b"x" * 2_000_001, "limit of 2 MB"),
    "rows": (b"Turn\tUnit\n" + b"1\tx\n" * 2_100, "limit of 2,000 rows"),
    "lines": (b"x\n" * 10_001, "limit of 10,000 lines"),
    "columns": (
        b"\n".join(b"\t".join(b"%d" % (n + r) for n in range(300)) for r in (0, 7)),
        "200 columns",
    ),
    "cell": (b"Die\tText\n1\t" + b"x" * 3_000, "2,000 characters"),
    "span": (b"<table><tr><td>a<td colspan=99999999>b", "200 columns"),
    "nesting": (b"<table><tr><td>" * 5_000, "20 tables inside each other"),
    "zip bomb": (zipped({"xl/a.xml": " " * 11_000_000}), "unpacks to more than"),
    "merge": (zipped({"xl/worksheets/a.xml": '<mergeCell ref="A1:XFD1048576"/>'}), "200,000 cells"),
    "far cell": (far_cell(), "2,000 rows and 200 columns"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_refusal_says_what_to_do_and_writes_nothing(game, run, tmp_path, kind):
    data, advice = REFUSED[kind]
    (tmp_path / "input").write_bytes(data)
    ran = run("import", "input", "--game", "game")
    assert (ran.status, advice in ran.err) == (1, True), ran.err
    assert not (tmp_path / "source_tables").exists()


def test_an_unclosed_quote_is_named(game, run, tmp_path):
    (tmp_path / "t.csv").write_text('Die,A,B\n1,x,y\n2,"x,y\n3,x,y\n')
    assert "t.csv:3: a quote opens here" in run("import", "t.csv", "--game", "game").err


CELLS = st.sampled_from(
    [*"1236-*", "", "", "Die", "1:1", "2:1", "1-2", "3+", "AE", "DR", "D1", "1/2", "Att", "Def",
     "2 ^a", "Light Woods", "AE = Out", '"', "{x}", "<b>", "unknown", "a | b", "+ more", "11-36"]
)  # fmt: skip


@settings(max_examples=60, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.lists(CELLS, max_size=5), max_size=8),
    st.sampled_from(["\t", ",", " | ", " ", "   ", "\n", "<td>"]),
)
def test_any_rows_give_a_refusal_or_a_game_whose_csvs_are_their_scans(
    tmp_path_factory, rows, between
):
    folder = tmp_path_factory.mktemp("any")
    lead = "<tr><td>" * (between == "<td>")
    (folder / "s.txt").write_text(
        "<table>" * bool(lead) + "\n".join(lead + between.join(r) for r in rows)
    )
    try:
        outcome = import_files([folder / "s.txt"], "game", folder)
    except PlayaidError as error:
        assert "Found no table" in str(error) or "quote" in str(error)
    else:
        codes = {finding.code for finding in check_game(outcome.folder)}
        assert not codes & {
            "uncited",
            "citation",
            "stale-correction",
            "toml",
            "unknown-key",
            "checksum",
        }
