"""What goes wrong in repositories and on computers that are not ours."""

import os
import shutil
from ctypes.macholib.dyld import dyld_find
from pathlib import Path

import pytest

from playaid.core.game import Game
from playaid.publish.pdf.engine import load_weasyprint
from playaid.sources.boxes import changed_pictures, file_checksum

CSV = "Die,Result\n1-3,Miss\n4-6,Hit\n"
TOML = 'title = "Shots"\n'
SCAN = "Shots\nDie\tNear\tFar\n1-3\tMiss\tMiss\n4-6\tHit\tMiss"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)


@pytest.mark.parametrize("command", ["check --format github", "build", "clean"])
def test_ci_never_passes_on_our_games_when_theirs_are_in_another_folder(run, make_game, command):
    make_game(CSV, TOML)
    Path(".git").mkdir()
    ran = run(*command.split())
    assert (ran.status, ran.out) == (1, "")
    assert "Give --tables tables, or run `playaid init`" in ran.err


def test_a_check_of_the_shipped_games_says_so_and_no_other_does(run, make_game):
    assert "Using the games shipped with playaid" in run("check", "gettysburg-1863").err
    assert run("check", "--tables", make_game(CSV, TOML)).err == ""


def test_a_clone_of_playaid_inside_a_repository_is_not_taken_for_its_games(run):
    for name in ("playaid/.git/HEAD", "playaid/pyproject.toml", "playaid/tables/g/game.toml"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("")
    run("init")
    assert 'games = "source_tables"' in Path("playaid.toml").read_text()


def test_every_finding_keeps_its_place_in_githubs_log(run, make_game):
    rows = "".join(f"Row {number},Q\n" for number in range(12))
    make_game(f"Unit,Result\n{rows}Last,K\n", f'{TOML}[legend]\nK = "killed"\n')
    lines = run("check", "--format", "github", "--tables", "tables").out.splitlines()
    logged = [line.split("::")[2] for line in lines if line.startswith("::error")]
    places = [message.partition(": ")[0] for message in logged]
    assert places == [f"tables/invented/chart.csv:{line}" for line in range(2, 14)]
    assert lines[-2].startswith("::notice title=playaid::There are 12 errors")


@pytest.mark.parametrize(("imported", "tidied"), [("", "\n"), ("\n\n\n", "\n"), ("\r\n", "")])
def test_tidying_the_end_of_a_scan_keeps_its_pin(run, imported, tidied):
    Path("shots.txt").write_bytes((SCAN + imported).encode())
    run("import", "shots.txt", "--game", "Duel")
    scan = Path("source_tables/duel/ocr/shots.txt")
    scan.write_bytes((SCAN + tidied).encode())
    assert run("check").status == 0
    scan.write_bytes((SCAN + "*" + tidied).encode())
    assert "has changed since it was pinned" in run("check").out


def test_tidying_the_end_of_a_file_of_boxes_keeps_its_pin(tmp_path):
    boxes = tmp_path / "card.boxes.json"
    boxes.write_text('{"lines":{}}')
    pins = f'[pictures."card.txt"]\n"{boxes.name}" = "{file_checksum(boxes)}"\n'
    Path("game.toml").write_text(f'format = 1\ntitle = "Duel"\n{pins}')
    boxes.write_text('{"lines":{}}\n')
    assert not list(changed_pictures(Game(tmp_path)))
    boxes.write_text('{"lines":{"1":{}}}\n')
    assert list(changed_pictures(Game(tmp_path)))


def test_wildcards_are_expanded_where_the_shell_leaves_them(run):
    folder = Path("scans [1]")
    folder.mkdir()
    (folder / "a.txt").write_text(SCAN)
    (folder / "b.txt").write_text("Moves\nGround\tFoot\tHorse\nClear\t1\t1\nWoods\t2\t4\n")
    (folder / "c.txt").mkdir()
    shutil.copy(folder / "a.txt", folder / "a.bak")
    assert run("import", "scans [1]/*.txt", "--game", "Duel").status == 0
    assert list(Game(Path("source_tables/duel")).checksums) == ["ocr/a.txt", "ocr/b.txt"]
    assert run("import", "*.pdf", "--game", "Duel").err == "No file matches *.pdf.\n"


def test_homebrews_pango_is_found_on_a_mac(tmp_path, monkeypatch):
    """`dyld_find` is the search that cffi ends in on macOS. It is plain Python, so it runs here."""
    library = tmp_path / "lib" / "libpango-1.0.dylib"
    library.parent.mkdir()
    library.touch()
    load_weasyprint()  # Its libraries are loaded while the platform is still the true one.
    monkeypatch.setattr(os, "environ", {"HOMEBREW_PREFIX": str(tmp_path)})
    with pytest.raises(ValueError, match="could not be found"):
        dyld_find(library.name)
    monkeypatch.setattr("sys.platform", "darwin")
    load_weasyprint()
    assert dyld_find(library.name) == str(library)
    assert "/usr/local/lib" in os.environ["DYLD_FALLBACK_LIBRARY_PATH"]
