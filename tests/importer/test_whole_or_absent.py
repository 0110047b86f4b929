"""An import that fails or is killed, at any step, leaves the game as it was or wholly imported."""

import errno
import itertools
import os
import shutil
import signal
import sys
import traceback

import pytest

from playaid.core import folders
from playaid.core.errors import DataError, PlayaidError
from playaid.core.game import Game, game_folders
from playaid.importer.run import import_files

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="each import runs in a forked process"),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]

WEATHER = "Weather\nDie\tDry\tWet\n1-3\tSun\tFog\n4-6\tWind\tRain\n"
TERRAIN = "Terrain\nTerrain\tCost\nClear\t1\nWoods\t2\n"

# The audit events of Python that change a file system. Looking up the exchange stands for it.
CHANGES = {
    *("os.mkdir", "os.rename", "os.link", "os.symlink", "os.chmod", "os.utime"),
    *("os.remove", "os.rmdir", "ctypes.dlsym"),
}
WRITING = os.O_WRONLY | os.O_RDWR

# How a forked import ends.
NEVER_REACHED, FINISHED, REFUSED, CRASHED, KILLED = 0, 1, 2, 3, -9


def scan(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    return tmp_path / name


def snapshot(folder):
    """Each name in a folder, with its mode and what it holds. None if there is no folder."""
    if not folder.exists():
        return None
    found = {}
    for path in folder.rglob("*"):
        content = None
        if path.is_symlink():
            content = os.readlink(path)
        elif path.is_file():
            content = path.read_bytes()
        found[path.relative_to(folder).as_posix()] = (path.lstat().st_mode, content)
    return found


@pytest.fixture
def game_of_ones_own(tmp_path):
    """A game with one chart, and with things in its folder that playaid knows nothing of."""
    folder = import_files([scan(tmp_path, "weather.txt", WEATHER)], "game", tmp_path / "own").folder
    (folder / ".git").mkdir()
    (folder / ".git" / "HEAD").write_text("ref: refs/heads/main\n")
    (folder / ".git" / "HEAD").chmod(0o444)
    (folder / "rules.pdf").symlink_to("../elsewhere.pdf")
    (folder / "game.toml").chmod(0o600)
    return folder


def start_forked(work):
    child = os.fork()
    if child == 0:
        status = CRASHED
        try:
            status = work()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)
    return child


def wait_for(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def import_stopped_at(step, fate, file, tables):
    """At its nth change to the disk the import is killed, or finds the disk full from then on."""
    steps = 0

    def on_event(event, args):
        nonlocal steps
        if event not in CHANGES and not (event == "open" and args[2] & WRITING):
            return
        steps += 1
        if steps == step and fate == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        frees_room = event in ("os.remove", "os.rmdir", "os.chmod")
        if steps == step or (steps > step and not frees_room):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def work():
        sys.addaudithook(on_event)
        try:
            import_files([file], "game", tables)
        except PlayaidError as error:
            assert str(error).startswith(str(tables))
            assert str(error).endswith("cannot be written: No space left on device")
            return REFUSED
        return FINISHED if steps >= step else NEVER_REACHED

    return wait_for(start_forked(work))


@pytest.mark.parametrize(
    ("game", "fate", "has_exchange"),
    [
        ("new", "kill", True),
        ("new", "full disk", True),
        ("added to", "full disk", True),
        ("added to", "kill", True),
        ("added to", "kill", False),
    ],
)
@pytest.mark.sweep(keep=2)
def test_an_import_stopped_at_any_step_is_whole_or_absent(
    tmp_path, game_of_ones_own, monkeypatch, game, fate, has_exchange
):
    if not has_exchange:
        monkeypatch.setattr(folders, "_exchange", lambda first, second: False)
    file = scan(tmp_path, "terrain.txt", TERRAIN + "\n[9.0] SUPPLY\n")

    def fresh_tables(name):
        tables = tmp_path / name
        (tables / "other").mkdir(parents=True)
        (tables / "other" / "game.toml").write_text('format = 1\ntitle = "Other"\n')
        if game == "added to":
            shutil.copytree(game_of_ones_own, tables / "game", symlinks=True)
        return tables

    undisturbed = fresh_tables("undisturbed")
    before = snapshot(undisturbed / "game")
    after = snapshot(import_files([file], "game", undisturbed).folder)
    assert {"terrain.csv", "terrain.toml", "ocr/terrain.txt", "corrections.toml"} <= after.keys()

    endings = set()
    for step in itertools.count(1):
        tables = fresh_tables(str(step))
        ending = import_stopped_at(step, fate, file, tables)
        if ending == NEVER_REACHED:
            break
        endings.add(ending)
        if ending == KILLED and not has_exchange:
            assert snapshot(tables / "game") in (before, after, None)
            folders.recover_all(tables)
        allowed = {KILLED: [before, after], REFUSED: [before], FINISHED: [after]}
        assert snapshot(tables / "game") in allowed[ending], step
        assert {folder.name for folder in game_folders(tables)} <= {"game", "other"}

        import_files([file], "game", tables)
        assert snapshot(tables / "game") == after, step
        assert sorted(os.listdir(tables)) == ["game", "other"], step
    assert endings == ({KILLED} if fate == "kill" else {REFUSED, FINISHED})


def test_the_next_import_brings_back_a_game_that_a_kill_left_aside(tmp_path, game_of_ones_own):
    game_of_ones_own.rename(folders.aside_of(game_of_ones_own))
    import_files([scan(tmp_path, "terrain.txt", TERRAIN)], "game", game_of_ones_own.parent)
    assert Game(game_of_ones_own).chart_names == ["terrain", "weather"]


def test_the_users_own_files_and_the_folder_itself_stay(tmp_path, game_of_ones_own, monkeypatch):
    monkeypatch.chdir(game_of_ones_own)
    before = snapshot(game_of_ones_own)
    import_files([scan(tmp_path, "terrain.txt", TERRAIN)], "game", game_of_ones_own.parent)
    after = snapshot(game_of_ones_own)
    for name in ("game.toml", "accepted-rules.txt"):
        assert after.pop(name)[0] == before.pop(name)[0]
    assert before.items() <= after.items()
    assert "terrain.csv" in os.listdir()


def test_a_game_that_is_a_link_stays_one(tmp_path, game_of_ones_own):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "game").symlink_to(game_of_ones_own)
    import_files([scan(tmp_path, "terrain.txt", TERRAIN)], "game", tmp_path / "tables")
    assert (tmp_path / "tables" / "game").is_symlink()
    assert Game(game_of_ones_own).chart_names == ["terrain", "weather"]


def test_a_file_system_with_no_hard_links_gets_copies(tmp_path, game_of_ones_own, monkeypatch):
    def refuse(*args):
        raise OSError(errno.EPERM, os.strerror(errno.EPERM))

    monkeypatch.setattr(os, "link", refuse)
    import_files([scan(tmp_path, "terrain.txt", TERRAIN)], "game", game_of_ones_own.parent)
    assert Game(game_of_ones_own).chart_names == ["terrain", "weather"]
    assert (game_of_ones_own / ".git" / "HEAD").read_text() == "ref: refs/heads/main\n"


def test_nothing_is_written_through_a_link_that_leaves_the_game(tmp_path, game_of_ones_own):
    (game_of_ones_own / "ocr").rename(tmp_path / "scans")
    (game_of_ones_own / "ocr").symlink_to(tmp_path / "scans")
    with pytest.raises(PlayaidError, match="outside the game's folder"):
        import_files([scan(tmp_path, "terrain.txt", TERRAIN)], "game", game_of_ones_own.parent)
    assert os.listdir(tmp_path / "scans") == ["weather.txt"]


def test_a_fault_is_named_in_the_games_own_file(tmp_path, game_of_ones_own):
    (game_of_ones_own / "corrections.toml").write_text("[[correction\n")
    with pytest.raises(DataError) as raised:
        import_files([scan(tmp_path, "terrain.txt", TERRAIN)], "game", game_of_ones_own.parent)
    assert raised.value.place[:2] == (str(game_of_ones_own / "corrections.toml"), 1)


def test_imports_at_once_keep_each_others_charts(tmp_path):
    names = ["frost", "mud", "rain", "snow"]

    def importing(name):
        file = scan(tmp_path, f"{name}-scan.txt", WEATHER.replace("Weather", name))

        def work():
            import_files([file], "game", tmp_path / "tables")
            return FINISHED

        return work

    children = [start_forked(importing(name)) for name in names]
    assert [wait_for(child) for child in children] == [FINISHED] * len(names)
    game = Game(tmp_path / "tables" / "game")
    assert game.chart_names == names
    assert sorted(game.checksums) == [f"ocr/{name}-scan.txt" for name in names]
    assert os.listdir(tmp_path / "tables") == ["game"]
