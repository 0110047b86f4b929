"""A game folder that the release accepted opens unchanged, and derives the same cells."""

import shutil

from release.pinned import GAMES


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_games_pass_a_strict_check(run):
    ran = run("check", "--strict", "--tables", GAMES)
    assert ran.status == 0, ran.out


def test_clean_rewrites_nothing(run, tmp_path):
    copy = shutil.copytree(GAMES, tmp_path / "games")
    ran = run("clean", "--force", "--tables", copy)
    assert ran.status == 0, ran.err
    assert contents(copy) == contents(GAMES)
