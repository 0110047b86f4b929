"""`check`, `clean` and `build`, given games or charts to work on."""

import json
import shutil

import pytest

from playaid.check import pool
from release.pinned import GAMES

CSV = "Die,Weather\n1-4,Fair\n5-6,Rain\n"
TOML = (
    'title = "Weather"\nrows.dice = "1d6"\nlegend = { Fair = "dry", Rain = "wet", Snow = "cold" }\n'
)


@pytest.fixture
def games(make_game, monkeypatch):
    make_game(CSV, TOML, "weather", "first")
    make_game(CSV, TOML, "weather", "second")
    tables = make_game(CSV.replace("Rain", "Rian"), TOML, "bad", "second")
    (tables / "first" / "game.toml").write_text('format = 1\ntitle = "Long March"\n')
    monkeypatch.chdir(tables.parent)
    return tables.rename("source_tables")


@pytest.mark.parametrize(
    ("names", "status", "words"),
    [
        (["first"], 0, "Checked 1 game:"),
        (["long march"], 0, "Checked 1 game:"),
        (["source_tables/first/"], 0, "Checked 1 game:"),
        (["second/Weather"], 0, "Checked 1 chart:"),
        (["first", "source_tables/second/weather.toml"], 0, "Checked 1 game and 1 chart:"),
        (["second/bad.csv"], 1, "bad.csv:3"),
        (["second/weather", "second"], 1, "bad.csv:3"),
        (["source_tables/second/game.toml"], 1, "bad.csv:3"),
        (["frist"], 1, 'Did you mean "first"?'),
        (["second/wether"], 1, 'Did you mean "weather"?'),
        ([""], 1, "There is no game"),
    ],
)
def test_check_takes_games_charts_and_their_files(run, games, names, status, words):
    ran = run("check", *names)
    assert ran.status == status
    assert words in ran.out + ran.err


def test_a_game_of_another_folder_is_not_taken_for_its_namesake(run, games):
    shutil.copytree(games / "second", "elsewhere/first")
    ran = run("check", "elsewhere/first")
    assert ran.status == 1 and "--tables" in ran.err


def test_a_chart_does_not_pass_where_its_game_or_what_it_needs_cannot_be_read(run, tmp_path):
    game = shutil.copytree(GAMES / "lantern-war", tmp_path / "lantern-war")
    (game / "cover.toml").write_text("title = ")
    assert "cover.toml:1" in run("check", "lantern-war/storm", "--tables", tmp_path).out
    assert run("check", "lantern-war/fate", "--tables", tmp_path).status == 0
    (game / "game.toml").write_text("title = ")
    assert "game.toml:1" in run("check", "lantern-war/fate", "--tables", tmp_path).out


def test_junit_lists_no_chart_that_was_not_checked(run, games):
    report = run("check", "second/weather", "--format", "junit").out
    assert "weather.csv" in report and "bad.csv" not in report


def test_clean_writes_only_the_charts_named(run, tmp_path):
    game = shutil.copytree(GAMES / "lantern-war", tmp_path / "lantern-war")
    for name in ("fate", "crowd"):
        (game / f"{name}.csv").unlink()
    assert "1 written" in run("clean", "lantern-war/fate", "--tables", tmp_path).out
    assert ((game / "fate.csv").exists(), (game / "crowd.csv").exists()) == (True, False)


def test_games_checked_side_by_side_have_the_same_findings(run, games, monkeypatch):
    (games / "first" / "weather.csv").write_bytes(CSV.replace("Die", "Dé").encode("cp1252"))
    alone = run("check", "--format", "json")
    monkeypatch.setattr(pool, "_GAMES_WORTH_A_WORKER", 1)
    monkeypatch.setattr(pool.os, "cpu_count", lambda: 2)
    assert run("check", "--format", "json") == alone
    assert "Rian" in alone.out and "is not UTF-8" in alone.err


def test_building_a_selection_adds_to_the_output_and_takes_nothing_out(run, games, tmp_path):
    site = tmp_path / "dist" / "site"
    assert run("build", "first", "second/weather").status == 0
    assert "Only some of this game" in (site / "second/index.html").read_text("utf-8")
    assert not (site / "second/bad.html").exists()

    for game in ("first", "second"):
        (games / game / "weather.csv").write_text(CSV.replace("Rain", "Snow"))
    (games / "second" / "bad.csv").write_text(CSV)
    said = run("build", "second/bad").out
    assert "published already in second: weather" in said and "out of date there: first" in said
    package = json.loads((site / "datapackage.json").read_bytes())
    charts = {"first/weather", "second/bad", "second/weather"}
    assert {resource["chart"] for resource in package["resources"]} == charts
    assert "Rain" in (site / "first/weather.csv").read_text()
    assert "Snow" in (site / "second/weather.csv").read_text()
    assert (tmp_path / "dist/pdf/first-a4.pdf").exists()
    assert "Long March" in (site / "index.html").read_text("utf-8")

    shutil.rmtree(tmp_path / "dist" / ".playaid-cache")
    refused = run("build", "second")
    assert refused.status == 1 and "cannot be added to" in refused.err
    assert (site / "first/weather.html").exists()
