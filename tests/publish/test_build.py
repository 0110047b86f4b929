import json
import os
import shutil
import signal
import subprocess
import sys

import frictionless
import pytest

from playaid.publish.cache import files_under

CSV = "Die,Weather\n1-4,Fair\n5-6,Rain\n"
TOML = (
    'title = "Weather"\nrows.dice = "1d6"\nlegend = { Fair = "dry", Rain = "wet", Snow = "cold" }\n'
)


@pytest.fixture
def games(make_game):
    make_game(CSV, TOML, "weather", "first")
    make_game(CSV, TOML, "weather", "second")
    return make_game(CSV, TOML, "spare", "second")


@pytest.fixture
def build(run, games, tmp_path):
    def build_into(name="dist", status=0):
        ran = run("build", "--tables", games, "--out", tmp_path / name)
        assert ran.status == status, ran.err
        return ran

    return build_into


def outputs(out):
    return {
        path.relative_to(out).as_posix(): path.read_bytes()
        for name in ("site", "pdf", "data")
        for path in files_under(out / name)
    }


def start_build(games, out):
    words = [sys.executable, "-m", "playaid", "build", "--tables", games, "--out", out]
    return subprocess.Popen(words, stdout=subprocess.PIPE, text=True)


def test_a_rebuild_does_only_what_changed_and_equals_a_cold_build(build, games, tmp_path):
    assert "[4/4]" in build().out
    assert "Nothing has changed" in build().out
    (games / "second" / "weather.csv").write_text(CSV.replace("Rain", "Snow"))
    for path in games.glob("second/spare.*"):
        path.unlink()
    progress = build().out
    assert "second:" in progress
    assert "first:" not in progress
    build("cold")
    rebuilt = outputs(tmp_path / "dist")
    assert rebuilt == outputs(tmp_path / "cold")
    assert not [name for name in rebuilt if "spare" in name]
    assert json.loads(rebuilt["data/second/weather.json"])["cells"][1]["meaning"] == "Cold"


def test_a_failed_build_keeps_the_last_good_one(build, games, tmp_path):
    build()
    good = outputs(tmp_path / "dist")
    (games / "first" / "weather.csv").write_text(CSV.replace("Rain", "Rian"))
    refused = build(status=1)
    assert "weather.csv:3" in refused.err
    assert "Checking 1 game, and not the 1 that passed" in refused.out
    assert outputs(tmp_path / "dist") == good


def test_a_game_whose_battles_cannot_be_read_is_reported_by_the_check(build, games):
    (games / "first" / "game.toml").write_text('format = 1\ntitle = "First"\nbattles = 3')
    refusal = build(status=1).err
    assert "game.toml" in refusal and "Nothing was built" in refusal


def test_the_workers_leave_no_temporary_files(games, tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    with start_build(games, tmp_path / "dist") as process:
        assert "Done." in process.stdout.read()
    assert list((tmp_path / "scratch").iterdir()) == []


def test_a_damaged_cache_or_output_is_made_again(build, tmp_path):
    build()
    out = tmp_path / "dist"
    good = outputs(out)
    (out / "site" / "index.html").write_text("damaged")
    for index, path in enumerate(list(files_under(out / ".playaid-cache"))):
        path.write_bytes(b"\xff") if index % 2 else path.unlink()
    build()
    assert outputs(out) == good
    shutil.rmtree(out / ".playaid-cache")
    shutil.rmtree(out / "pdf")
    build()
    assert outputs(out) == good


def test_a_killed_build_and_two_at_once_end_as_a_cold_build_does(build, games, tmp_path):
    out = tmp_path / "dist"
    with start_build(games, out) as killed:
        assert any(line.startswith("[2/") for line in killed.stdout)
        os.kill(killed.pid, signal.SIGKILL)
        killed.stdout.read()  # This ends only once its workers have gone too.
    assert outputs(out) == {}
    with start_build(games, out) as one, start_build(games, out) as other:
        said = one.stdout.read() + other.stdout.read()
    assert (one.returncode, other.returncode) == (0, 0)
    assert (said.count("Done."), said.count("Nothing has changed")) == (1, 1)
    build("cold")
    assert outputs(out) == outputs(tmp_path / "cold")


def test_a_copied_folder_is_a_new_game(build, games, tmp_path):
    shutil.copytree(games / "first", games / "Größe-2")
    build()
    made = outputs(tmp_path / "dist")
    assert {"site/Größe-2/weather.html", "pdf/Größe-2-a4.pdf", "pdf/first-a4.pdf"} <= set(made)
    assert frictionless.validate(str(tmp_path / "dist" / "data" / "datapackage.json")).valid


def test_a_folder_of_someone_elses_is_not_replaced(build, tmp_path):
    (tmp_path / "dist" / "site").mkdir(parents=True)
    (tmp_path / "dist" / "site" / "thesis.md").write_text("mine")
    assert "was not made by playaid" in build(status=1).err
    assert outputs(tmp_path / "dist") == {"site/thesis.md": b"mine"}


def test_a_users_files_outlive_failed_builds_and_removed_games(build, games, tmp_path):
    out, weather = tmp_path / "dist", games / "first" / "weather.csv"
    weather.write_text(CSV.replace("Rain", "Rian"))
    build(status=1)
    mine = [out / name for name in ("pdf/rulebook.pdf", "site/CNAME", ".playaid-cache/notes.zip")]
    for path in mine:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    weather.write_text(CSV)
    build()
    # With its record gone, the folder is as the first release left it.
    (out / ".playaid-files.json").unlink()
    shutil.rmtree(games / "second")
    build()
    assert [path.read_text() for path in mine] == ["mine"] * 3
    assert not [name for name in outputs(out) if "second" in name]
    assert not (out / "kept-by-playaid").exists()
    assert "Nothing has changed" in build().out
