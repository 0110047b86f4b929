"""`playaid.toml`: how it is read, and how it leads every command to a club's own games."""

import shutil
from pathlib import Path

import pytest

import playaid
from playaid.core.club import Club, club_of
from playaid.core.errors import DataError
from playaid.core.game import game_folders, own_tables_folder, uses_shipped_games

CSV = "Die,Result\n1-3,Miss\n4-6,Hit\n"
TOML = 'title = "Shots"\n'


@pytest.fixture
def club(tmp_path, make_game, monkeypatch):
    """The working folder is a repository whose games are in `tables`."""
    make_game(CSV, TOML)
    (tmp_path / "playaid.toml").write_text('title = "Riverside"\ngames = "tables"\n')
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_every_setting_is_read(tmp_path):
    (tmp_path / "playaid.toml").write_text(
        'title = "Łódź  <b>"\ndescription = """Two\nlines"""\nlogo = "art\\\\crest.png"\n'
        'colour = "#F0a"\ncredit = "Ours"\ngames = "./charts/"\nbuilder = "zensical"\n'
        'address = "https://example.org/charts/index.html"\n',
        "utf-8-sig",
    )
    assert club_of(tmp_path / "charts" / "a-game") == Club(
        tmp_path / "playaid.toml",
        "Łódź <b>",
        "Two lines",
        tmp_path / "art" / "crest.png",
        "#ff00aa",
        "Ours",
        tmp_path / "charts",
        "https://example.org/charts/",
        "zensical",
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('color = "#123"', 'unknown key "color". Did you mean "colour"?'),
        ('colour = "red; }"', "is not a colour"),
        ('logo = "../crest.png"', "outside this repository"),
        ('logo = "art/../../crest.png"', "outside this repository"),
        ("logo = 'C:\\crest.png'", "outside this repository"),
        ('logo = "https://example.org/crest.png"', "outside this repository"),
        ('games = "/srv/games"', "outside this repository"),
        ('address = "example.org"', "is not the address of a site"),
        ('address = "https://me:secret@example.org/"', "is not the address of a site"),
        ('builder = "hugo"', '"material" or "zensical"'),
        (f'credit = "{"x" * 1001}"', "limit of 1000"),
        ("credit = Ours", "Text goes in quotes"),
        ("colour = #7a1f2b", "Text goes in quotes"),
        ('address = "https://riverside.github.io/REPOSITORY/"', "in place of NAME and REPOSITORY"),
    ],
)
def test_a_wrong_setting_is_told_with_its_line(tmp_path, line, words):
    (tmp_path / "playaid.toml").write_text(f'title = "Riverside"\n\n{line}\n')
    with pytest.raises(DataError) as caught:
        club_of(tmp_path)
    assert str(caught.value).startswith(f"{tmp_path / 'playaid.toml'}:3: ")
    assert words in str(caught.value)


@pytest.mark.parametrize("folder", [".", "tables", "tables/invented"])
def test_the_games_are_found_from_anywhere_in_the_repository(club, folder, monkeypatch, run):
    monkeypatch.chdir(club / folder)
    assert list(playaid.chart_ids()) == ["invented/chart"]
    assert run("list").out.startswith("invented/chart")
    assert own_tables_folder().resolve() == club / "tables"


def test_settings_go_with_the_games_and_not_with_the_working_folder(club, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    assert club_of(elsewhere) == Club()
    assert club_of(club / "tables").title == "Riverside"
    assert game_folders(club) == [club / "tables" / "invented"]


def test_a_source_tables_in_the_working_folder_outranks_settings_further_up(club, monkeypatch):
    shutil.copytree(club / "tables/invented", club / "trial/source_tables/other")
    monkeypatch.chdir(club / "trial")
    assert list(playaid.chart_ids()) == ["other/chart"]


@pytest.mark.parametrize(
    ("gone", "words"), [("tables", "tables, is missing"), ("tables/invented", "holds no games")]
)
def test_a_repository_never_falls_back_to_the_shipped_games(club, run, gone, words):
    shutil.rmtree(club / gone)
    assert not uses_shipped_games()
    for command in ("list", "show acw-cavalry/fire", "lookup acw-cavalry/fire roll=1"):
        ran = run(*command.split())
        assert (ran.status, words in ran.err) == (1, True), ran
    with pytest.raises(playaid.PlayaidError, match=words):
        playaid.load("acw-cavalry/fire")


def test_an_empty_folder_is_excused_only_if_there_is_no_game_anywhere(club):
    (club / "source_tables").mkdir()
    (club / "playaid.toml").write_text('title = "Riverside"\n')
    with pytest.raises(DataError, match="holds no games, but tables/invented is one"):
        game_folders(new_club_ok=True)
    shutil.rmtree(club / "tables")
    assert game_folders(new_club_ok=True) == []


def test_the_fingerprint_follows_the_settings_and_the_logo_alone(club):
    (club / "playaid.toml").write_text('title = "Riverside"\nlogo = "crest.png"\n')
    (club / "crest.png").write_bytes(b"one")
    before = club_of(club).fingerprint()
    assert club_of(Path("tables")).fingerprint() == before
    (club / "crest.png").write_bytes(b"two")
    assert club_of(club).fingerprint() != before


@pytest.mark.parametrize(
    ("words", "out"),
    [([], "dist"), (["--out", "here"], "tables/here"), (["--tables", "."], "tables/dist")],
)
def test_a_build_from_a_subfolder_writes_the_repositorys_dist(club, monkeypatch, run, words, out):
    outs = []
    monkeypatch.setattr("playaid.cli.build.build", lambda order, out, say: outs.append(out))
    monkeypatch.chdir(club / "tables")
    assert run("build", *words).status == 0
    assert outs[0].resolve() == (club / out).resolve()
