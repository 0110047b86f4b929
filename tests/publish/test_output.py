"""A build shares its output folder with a user's files, and may fail or be killed at any step."""

import errno
import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from playaid.core import folders
from playaid.core.errors import PlayaidError
from playaid.publish.output.folder import claimed

OLD = {
    "site/index.html": "old home",
    "site/gone/chart.html": "a chart that is then removed",
    "pdf/game-a4.pdf": "old aid",
    "data/game/chart.csv": "old cells",
}
NEW = {
    "site/index.html": "new home",
    "site/added/chart.html": "a new chart",
    "pdf/game-a4.pdf": "new aid",
    "data/game/chart.csv": "new cells",
}
MINE = {
    "site/CNAME": "charts.example",
    "site/.git/HEAD": "ref: refs/heads/pages",
    "site/gone/notes.txt": "beside a stale page",
    "pdf/rulebook.pdf": "rules",
    ".playaid-cache/work/mine.txt": "in the cache",
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(out, *names):
    found = {}
    for name in names or ("site", "pdf", "data", ".playaid-cache/work"):
        for path in (out / name).rglob("*"):
            if path.is_file() and not path.is_symlink():
                found[path.relative_to(out).as_posix()] = path.read_text()
    return found


def install(out, files):
    """Give what was said."""
    made, said = out.with_name("made"), []
    shutil.rmtree(made, ignore_errors=True)
    with claimed(out, [], said.append) as folder:
        folder.install(write(made, files), "inputs")
    return "\n".join(said)


def used_folder(out):
    install(out, OLD)
    write(out, MINE)
    (out / "site/.git/refs").mkdir()
    (out / "data/link").symlink_to("../pdf")
    return out


def assert_mine_are_in_place(out):
    assert MINE.items() <= read(out).items()
    assert (out / "site/.git/refs").is_dir()
    assert os.readlink(out / "data/link") == "../pdf"


@pytest.fixture
def out(tmp_path):
    return used_folder(tmp_path / "out")


@pytest.mark.parametrize("hard_links", [True, False])
def test_stale_outputs_go_and_the_users_files_stay(out, hard_links, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not hard_links:
        monkeypatch.setattr(os, "link", refuse)
    (out / "site/.git").chmod(0o700)
    assert install(out, NEW) == ""
    assert read(out) == NEW | MINE
    assert_mine_are_in_place(out)
    assert (out / "site/.git").stat().st_mode & 0o777 == 0o700
    install(out, OLD)
    assert not (out / "site/added").exists()
    assert sorted(os.listdir(out)) == [
        ".playaid-cache",
        ".playaid-files.json",
        "data",
        "pdf",
        "site",
    ]


def test_what_is_in_an_outputs_way_is_kept_and_named(out):
    write(out, {"site/index.html": "edited", "site/added": "a file where a folder goes"})
    (out / "pdf/game-a4.pdf").unlink()
    write(out, {"pdf/game-a4.pdf/inside": "a folder where a file goes"})
    said = install(out, NEW)
    write(out, {"site/index.html": "edited again"})
    said += install(out, NEW)
    assert read(out) == NEW | MINE
    assert read(out / "kept-by-playaid", "1", "2") == {
        "1/site/index.html": "edited",
        "1/site/added": "a file where a folder goes",
        "1/pdf/game-a4.pdf/inside": "a folder where a file goes",
        "2/site/index.html": "edited again",
    }
    for name in ("1/site/index.html", "1/site/added", "1/pdf/game-a4.pdf", "2/site/index.html"):
        assert str(out / "kept-by-playaid" / name) in said


def test_an_edited_output_that_is_no_longer_made_stays(out):
    write(out, {"site/gone/chart.html": "edited"})
    install(out, NEW)
    assert (out / "site/gone/chart.html").read_text() == "edited"


def test_nothing_is_written_or_removed_through_a_users_link(out, tmp_path):
    elsewhere = write(tmp_path / "elsewhere", {"chart.csv": "old cells"})
    shutil.rmtree(out / "data/game")
    (out / "data/game").symlink_to(elsewhere)
    install(out, NEW)
    assert (elsewhere / "chart.csv").read_text() == "old cells"
    assert (out / "kept-by-playaid/1/data/game").readlink() == elsewhere


def test_an_output_folder_that_is_a_link_stays_one(out, tmp_path):
    (out / "site").rename(tmp_path / "www")
    (out / "site").symlink_to(tmp_path / "www")
    install(out, NEW)
    assert (out / "site").is_symlink()
    assert read(out) == NEW | MINE


def test_a_file_saved_just_before_the_swap_stays(out, monkeypatch):
    swap_in = folders.swap_in

    def save_then_swap(draft, folder):
        (folder / "late.txt").write_text("late")
        swap_in(draft, folder)

    monkeypatch.setattr(folders, "swap_in", save_then_swap)
    install(out, NEW)
    assert (out / "site/late.txt").read_text() == "late"


def test_a_file_in_a_killed_builds_draft_is_kept_and_not_published(out):
    write(out, {".site.playaid-draft/mine.txt": "mine"})
    assert "mine.txt" in install(out, NEW)
    assert read(out) == NEW | MINE
    assert read(out, "kept-by-playaid") == {"kept-by-playaid/1/site/mine.txt": "mine"}


def test_a_folder_with_no_record_loses_its_stale_outputs_alone(tmp_path):
    pages = {"index.html": "old home", "gone/index.html": "game", "gone/fire.html": "chart"}
    listed = {name: hashlib.sha256(text.encode()).hexdigest()[:10] for name, text in pages.items()}
    old = {f"site/{name}": text for name, text in pages.items()}
    old["site/assets/files.js"] = f"const SITE = {json.dumps({'files': listed})};\n"
    old |= dict.fromkeys(["site/gone/fire.csv", "data/gone/fire.csv"], "cells")
    old |= dict.fromkeys(["site/gone/gone-a4.pdf", "pdf/gone-a4.pdf"], "aid")
    mine = MINE | dict.fromkeys(["site/gone/rules.pdf", "pdf/rules.pdf"], "twins of the user's")
    out = write(tmp_path / "out", old | mine)
    assert install(out, NEW) == ""
    assert read(out) == NEW | mine


# Each step that changes the disk raises an audit event first. A fork for each step fails or is
# killed there, in a folder of its own.
INTERRUPTED = """
import errno, itertools, os, pathlib, shutil, signal, sys
from playaid.core import folders
from playaid.core.errors import PlayaidError
from playaid.publish.output.folder import claimed

root, fault, system = pathlib.Path(sys.argv[1]), sys.argv[2], sys.argv[3]
exchange = folders._exchange
def audited_exchange(*paths):
    sys.audit("os.rename")
    return system == "exchange" and exchange(*paths)
folders._exchange = audited_exchange
CHANGES = ("os.rename", "os.remove", "os.rmdir", "os.mkdir", "os.link", "os.symlink", "os.chmod")

def interrupt(event, details):
    if event in CHANGES or event == "open" and details[2] & os.O_WRONLY:
        if next(steps) == step:
            if fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise OSError(errno.ENOSPC, "No space left on device")

for step in itertools.count():
    out = shutil.copytree(root / "out", root / f"step-{step}", symlinks=True)
    if not os.fork():
        with claimed(out, [], len) as folder:
            steps = itertools.count()
            sys.addaudithook(interrupt)
            try:
                folder.install(root / "new", "inputs")
            except (OSError, PlayaidError):
                pass
            os._exit(int(next(steps) > step))
    if os.wait()[1] == 0:
        break
"""


@pytest.mark.parametrize("system", ["exchange", "renames"])
@pytest.mark.parametrize("fault", ["kill", "full"])
@pytest.mark.sweep(keep=2)
def test_a_fault_at_any_step_loses_nothing(out, tmp_path, fault, system):
    old = OLD | {"site/index.html": "edited"}
    write(out, old)
    write(tmp_path / "new", NEW)
    subprocess.run([sys.executable, "-c", INTERRUPTED, tmp_path, fault, system], check=True)
    interrupted = list(tmp_path.glob("step-*"))
    assert len(interrupted) > 40
    for folder in interrupted:
        if (fault, system) == ("kill", "renames"):
            with claimed(folder, [], len):
                pass  # With no exchange, a folder may be missing until the next build starts.
        assert_mine_are_in_place(folder)
        for name in ("site", "pdf", "data"):
            wholes = [
                {path: text for path, text in (files | MINE).items() if path.startswith(name)}
                for files in (old, NEW)
            ]
            assert read(folder, name) in wholes, folder
        install(folder, NEW)
        assert read(folder) == NEW | MINE
        assert list(read(folder, "kept-by-playaid").values()) == ["edited"], folder
        assert [path.name for path in folder.glob(".*.*")] == [".playaid-files.json"]


def test_a_swap_that_fails_puts_the_earlier_ones_back(out, monkeypatch):
    swap_in = folders.swap_in

    def fail_on_data(draft, folder):
        if folder.name == "data":
            raise OSError(errno.EBUSY, "Device or resource busy")
        swap_in(draft, folder)

    monkeypatch.setattr(folders, "swap_in", fail_on_data)
    with pytest.raises(PlayaidError, match="data cannot be written: Device"):
        install(out, NEW)
    assert read(out) == OLD | MINE


def test_a_full_disk_names_the_path(out, monkeypatch):
    def write_half(_, target):
        Path(target).write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copy2", write_half)
    with pytest.raises(PlayaidError, match=r"out/.*chart\.html cannot be written: No space left"):
        install(out, NEW)
    assert read(out) == OLD | MINE
    assert not (out / "kept-by-playaid").exists()


@pytest.mark.parametrize("place", ["data/games", "site", "pdf/a/b", ".playaid-cache/games"])
def test_games_among_the_outputs_are_refused_before_anything_is_touched(out, place, run):
    write(out / place, {"mine/game.toml": 'format = 1\ntitle = "Mine"\n'})
    (out.parent / "shortcut").symlink_to(out / place)
    before = read(out, ".")
    for tables in (out / place, out.parent / "shortcut"):
        ran = run("build", "--tables", tables, "--out", out)
        assert (ran.status, "which the build writes" in ran.err) == (1, True)
    assert read(out, ".") == before
