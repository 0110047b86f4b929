"""Bytes become the right text, or the user is told which encoding was used."""

import errno
import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

import playaid
from playaid.core.errors import PlayaidError
from playaid.core.files import write_whole

TOML = 'title = "Terrain"\nrows = { name = "terrain" }\n'
WESTERN = ["Forêt", "é", "½", "×2", "1–3", "—", "“K”", "Def’s", "1†", "¼ ¾"]


def typed_chart(make_game, text, encoding):
    tables = make_game("", TOML)
    (tables / "invented/chart.csv").write_bytes(text.encode(encoding))
    return tables


def import_bytes(run, tmp_path, data, *flags):
    (tmp_path / "t.csv").write_bytes(data)
    return run("import", tmp_path / "t.csv", "--game", "g", "--tables", tmp_path / "games", *flags)


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("cell", WESTERN)
def test_a_short_file_of_format_1_keeps_its_text_and_its_pin(make_game, run, encoding, cell):
    text = f"Terrain,MP\nRoad,{cell}\n"
    tables = typed_chart(make_game, text, encoding)
    assert playaid.load("invented/chart", tables).lookup(terrain="Road").text == cell

    folder = tables / "invented"
    (folder / "scan.txt").write_bytes(text.encode(encoding))
    pin = hashlib.sha256(text.encode()).hexdigest()
    with (folder / "game.toml").open("a") as game:
        game.write(f'scans = {{ "scan.txt" = "sha256:{pin}" }}\n')
    (folder / "chart.toml").write_text(TOML + '[[scan]]\nform = "csv"\nlines = "1-2"\n')
    assert run("clean", "--force", "--tables", tables).status == 0
    assert (folder / "chart.csv").read_text("utf-8") == text


@pytest.mark.parametrize(("name", "encoding"), [("Лес", "cp1251"), ("Łąka", "cp1250")])
@pytest.mark.parametrize(
    "command", [["show", "invented/chart"], ["lookup", "invented/chart", "row=Road"]]
)
def test_a_command_says_when_a_chart_may_be_misread(make_game, run, name, encoding, command):
    tables = typed_chart(make_game, f"Terrain,MP\nRoad,1\n{name},2\n", encoding)
    ran = run(*command, "--tables", tables)
    assert ran.status == 0
    assert "chart.csv:3: is not UTF-8. It was read as Windows-1252" in ran.err


@pytest.mark.parametrize(("name", "encoding"), [("Лес", "cp1251"), ("Łąka", "cp1250")])
def test_check_warns_of_a_chart_in_a_code_page(make_game, run, name, encoding):
    tables = typed_chart(make_game, f"Terrain,MP\nRoad,1\n{name},2\n", encoding)
    ran = run("check", "--strict", "--tables", tables)
    assert ran.status == 1
    assert "chart.csv:3: warning: is not UTF-8, and read as Windows-1252" in ran.out


def test_the_library_warns_when_a_chart_may_be_misread(make_game):
    tables = typed_chart(make_game, "Terrain,MP\nЛес,2\n", "cp1251")
    with pytest.warns(UnicodeWarning, match="may be Windows-1251"):
        playaid.load("invented/chart", tables)


def test_utf_8_with_a_damaged_byte_is_refused_at_its_line(make_game, run):
    tables = make_game("", TOML)
    (tables / "invented/chart.csv").write_bytes("Terrain,MP\nForêt,1\n".encode() + b"Gu\xe9,2\n")
    ran = run("show", "invented/chart", "--tables", tables)
    assert ran.status == 1
    assert "chart.csv:3: is not text in UTF-8" in ran.err


def test_a_lookup_in_utf_8_needs_no_detector():
    script = "import playaid, sys; playaid.load('acw-cavalry/fire'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "playaid.core.encoding" in modules
    assert "chardet" not in modules


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1250", ["Teren", "Łąka", "Bród"]),
        ("windows-1251", ["Terrain", "Лес", "Road"]),
        ("mac_roman", ["Gelände", "Forêt – dense", "Marécage"]),
        ("cp850", ["Gelände", "Brücke", "Höhe"]),
    ],
)
def test_import_reads_the_encoding_that_is_named_and_stores_utf_8(run, tmp_path, encoding, names):
    text = "{};A;B\n{};1;2\n{};3;4\n".format(*names)
    ran = import_bytes(run, tmp_path, text.encode(encoding), "--encoding", encoding)
    assert f"was read as {encoding}" in ran.out
    assert (tmp_path / "games/g/ocr/t.csv").read_text("utf-8") == text
    assert (tmp_path / "games/g/t.csv").read_text("utf-8") == text.replace(";", ",")
    checked = run("check", "--format", "json", "--tables", tmp_path / "games")
    assert "encoding" not in [finding["code"] for finding in json.loads(checked.out)["findings"]]


@pytest.mark.parametrize("cell", WESTERN)
def test_import_reads_a_short_western_file_and_says_how(run, tmp_path, cell):
    text = f"Terrain,MP\nRoad,{cell}\nWoods,2\n"
    ran = import_bytes(run, tmp_path, text.encode("cp1252"))
    assert "was read as Windows-1252" in ran.out
    assert (tmp_path / "games/g/ocr/t.csv").read_text("utf-8") == text


def test_import_shows_what_a_doubtful_reading_gives(run, tmp_path):
    ran = import_bytes(run, tmp_path, "Terrain,MP\nЛес,2\nRoad,1\n".encode("cp1251"))
    assert 'Windows-1252, which gives "Ëåñ,2", though it may be Windows-1251' in ran.out
    assert "--encoding" in ran.out


@pytest.mark.parametrize(
    ("saved_as", "named", "message"),
    [
        ("cp1250", "klingon", '"klingon" is not an encoding of text'),
        ("cp1250", "base64", '"base64" is not an encoding of text'),
        ("cp1250", "", '"" is not an encoding of text'),
        ("cp1250", "utf-8", "t.csv:2: is not text in utf-8"),
        ("utf-8", "cp1250", "t.csv:2: is UTF-8, which cp1250 would garble"),
        ("utf-16", "cp1250", "t.csv:1: is not text in cp1250"),
    ],
)
def test_a_wrong_encoding_is_refused(run, tmp_path, saved_as, named, message):
    data = "Teren,MP\nBród,2\nLas,1\n".encode(saved_as)
    ran = import_bytes(run, tmp_path, data, "--encoding", named)
    assert (ran.status, message in ran.err) == (1, True), ran.err
    assert not (tmp_path / "games").exists()


def test_a_full_disk_names_the_file_and_leaves_it_as_it_was(tmp_path, monkeypatch):
    def fill_disk(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "fire.csv").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_disk)
    with pytest.raises(PlayaidError, match=r"fire\.csv cannot be written: No space left"):
        write_whole(tmp_path / "fire.csv", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"fire.csv": "old"}
