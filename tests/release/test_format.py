"""A game folder that the release accepted opens unchanged, and derives the same cells."""

import re
import shutil
import tomllib

import pytest

import playaid
from release.pinned import GAMES, RECORDED

# The library says which code page it read a file in.
pytestmark = pytest.mark.filterwarnings("ignore::UnicodeWarning")

EVERY_KEY = GAMES / "lantern-war"
OLD_ENCODINGS = GAMES / "vieux-pont"


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def documents(kind):
    """The parsed TOML files of one kind: game, corrections or chart."""
    paths = {path.stem: path for path in EVERY_KEY.glob("*.toml")}
    named = {name: [paths.pop(name)] for name in ("game", "corrections")}
    return [tomllib.loads(path.read_text("utf-8")) for path in named.get(kind, paths.values())]


def values_at(value, steps):
    if isinstance(value, list):
        for item in value:
            yield from values_at(item, steps)
    elif not steps:
        yield value
    elif isinstance(value, dict):
        for key, inner in value.items():
            if steps[0] == "*" or key in steps[0].split("|"):
                yield from values_at(inner, steps[1:])


def test_one_game_uses_every_key_and_every_fixed_value():
    files = {kind: documents(kind) for kind in ("game", "corrections", "chart")}
    unused = []
    for line in (RECORDED / "format-1-keys.txt").read_text("utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        place, _, choices = line.partition(" = ")
        kind, key = place.split()
        used = {str(value) for value in values_at(files[kind], key.split("."))}
        if not used or not used.issuperset(choices.split()):
            unused.append(line)
    assert unused == []


def test_that_game_uses_every_kind_of_slot():
    codes = [code for legend in values_at(documents("chart"), ["legend"]) for code in legend]
    kinds = set(re.findall(r"\{\w+:?(\w*)\}", " ".join(codes)))
    assert kinds == {"", "whole", "signed", "minus", "fraction", "circled", "name"}


def test_the_games_pass_a_strict_check(run):
    ran = run("check", "--strict", "--tables", GAMES)
    assert ran.status == 0, ran.out


def test_clean_rewrites_nothing(run, games):
    ran = run("clean", "--tables", games)
    assert ran.status == 0, ran.err
    assert contents(games) == contents(GAMES)


@pytest.mark.parametrize("game", ["lantern-war", "reed-wars"])
def test_clean_derives_the_same_csvs_from_the_scans_alone(run, tmp_path, game):
    copy = shutil.copytree(GAMES / game, tmp_path / game)
    for csv in copy.glob("*.csv"):
        if "[[scan]]" in csv.with_suffix(".toml").read_text("utf-8"):
            csv.unlink()
    ran = run("clean", "--tables", tmp_path)
    assert ran.status == 0, ran.err
    assert contents(copy) == contents(GAMES / game)


@pytest.mark.parametrize(
    ("file", "start"),
    [
        ("game.toml", 'format = 1\r\ntitle = "Le Vieux Pont d’Évreux"'.encode("cp1252")),
        ("terrain.csv", "Terrain;Coût;Défense\r\n".encode("cp1252")),
        ("ocr/terrain-1252.txt", "Terrain\tCoût\tDéfense\r\n".encode("cp1252")),
        ("meteo.csv", "\ufeffDé\tMétéo\r\n".encode("utf-16-le")),
        ("meteo.toml", "\ufefftitle".encode("utf-16-be")),
        ("ocr/meteo-utf16.txt", "\ufeffDé\tMétéo\r\n".encode("utf-16-le")),
        ("guet.csv", "Poste,Portée\r\n".encode("utf-16-le")),
        ("ocr/guet-utf16be.txt", "Poste\tPortée\r".encode("utf-16-be")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_no_editor_or_checkout_has_converted_the_old_encodings(file, start):
    assert (OLD_ENCODINGS / file).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("chart", "title", "row", "column", "text"),
    [
        ("terrain", "Effets du terrain, été", "Rivière", "Défense", "×1½"),
        ("terrain", "Effets du terrain, été", "Chaussée", "Coût", "½"),
        ("terrain", "Effets du terrain, été", "Cœur du bourg", "Défense", "“Château”"),
        ("feu", "Feu", "1-4", "Fire", "—"),
        ("meteo", "Météo", "4–5", "Météo", "Grêle ①"),
        ("guet", "Guet", "Gué", "Portée", "1"),
        ("vivres", "Vivres", "Moulin brûlé", "Rations", "2"),
    ],
)
def test_windows_1252_and_utf_16_read_as_they_did(chart, title, row, column, text):
    loaded = playaid.load(f"vieux-pont/{chart}", GAMES)
    hit = loaded.lookup(row=row, column=column)
    assert (loaded.title, hit.row, hit.column, hit.text) == (title, row, column, text)
