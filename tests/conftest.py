import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from playaid.cli import main

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def tables(tmp_path):
    """A copy of the shipped games, free to damage: it has no record of their rules."""
    records = shutil.ignore_patterns("accepted-rules.txt")
    return Path(shutil.copytree(ROOT / "source_tables", tmp_path / "source_tables", ignore=records))


@pytest.fixture
def make_game(tmp_path):
    """Write a chart of an invented game, and give the folder of games."""

    def make(csv, toml, name="chart", game="invented"):
        folder = tmp_path / "tables" / game
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / "game.toml").exists():
            (folder / "game.toml").write_text('format = 1\ntitle = "Invented"\n')
        for suffix, text in (("csv", csv), ("toml", toml)):
            (folder / f"{name}.{suffix}").write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return folder.parent

    return make


@pytest.fixture
def run(capsys, monkeypatch, all_cases):
    """Run a command in this process."""
    if not all_cases:  # The other cores have tests of their own, and a worker is slow to start.
        monkeypatch.setattr(os, "cpu_count", lambda: 1)

    def run_command(*words):
        capsys.readouterr()
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run_command


@pytest.fixture(scope="session")
def shipped_build(tmp_path_factory):
    """The shipped games, built once. A test that takes it joins the xdist group "shipping"."""
    out = tmp_path_factory.mktemp("dist")
    words = [sys.executable, "-m", "playaid", "build", "--out", out]
    ran = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return out


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "ocr").is_dir():
        pytest.skip("the original scans and outside charts are not beside this checkout")
    return folder


@pytest.fixture
def models(monkeypatch):
    """Have `import` read pictures with the PP-OCR models of the rapidocr wheel."""
    from benchmarks.import_pictures import packaged_models

    monkeypatch.setenv("PLAYAID_MODELS", str(packaged_models()))
    return packaged_models()


@pytest.fixture(scope="session")
def browser():
    """Headless Chromium, from the system. `make test` installs it."""
    from benchmarks.chromium import launch_chromium

    with launch_chromium() as chromium:
        yield chromium
