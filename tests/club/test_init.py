"""`playaid init`. test_shipping.py runs the workflow's commands, from a wheel and a clean clone."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

from playaid.club.origin import Origin, recorded_origin
from playaid.core.club import club_of

ROOT = Path(__file__).parents[2]
WORKFLOW = ".github/workflows/charts.yml"
REQUIREMENT = "playaid @ git+https://example.org/playaid.git@abc"
TOOLS = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
CSV = "Die,Result\n1-3,Miss\n4-6,Hit\n"
# The first version of each that does not run on Node 20.
OLDEST_ACTIONS = {"checkout": 5, "setup-python": 6, "upload-pages-artifact": 5, "deploy-pages": 5}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    origin = Origin(REQUIREMENT, "https://example.org/playaid.git")
    monkeypatch.setattr("playaid.cli.init.this_origin", lambda: origin)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_new_repository_passes_its_own_workflow_before_it_has_a_game(run, monkeypatch):
    assert run("init", "clubs/riverside-wargamers").status == 0
    monkeypatch.chdir("clubs/riverside-wargamers")
    assert Path(".git/HEAD").read_text() == "ref: refs/heads/main\n"
    assert Path("requirements.txt").read_text().endswith(f"\n{REQUIREMENT}\n")
    assert not [name for name, content in contents(Path()).items() if b"<<" in content]

    steps = yaml.safe_load(Path(WORKFLOW).read_text())["jobs"]["build"]["steps"]
    commands = [step["run"] for step in steps if step.get("run", "").startswith("playaid ")]
    assert len(commands) == 2
    for command in commands:
        ran = run(*command.split()[1:])
        assert (ran.status, "shipped" in ran.err) == (0, False), ran
    home = Path("dist/site/index.html").read_text("utf-8")
    assert "<title>Riverside Wargamers</title>" in home
    assert "no charts here yet" in home


@pytest.mark.parametrize(
    "title", ['O\'Neill & "Sons" \\ <b>', "<<games>> ${{ x }} #1", "Łódź 兵棋"]
)
def test_any_title_comes_back_as_it_was_given(run, title):
    assert run("init", "club", "--title", title).status == 0
    assert club_of(Path("club")).title == title


def test_every_setting_that_is_offered_works(run):
    run("init")
    offered = Path("playaid.toml").read_text()
    lines = offered.replace("NAME", "riverside").replace("REPOSITORY", "charts").splitlines()
    Path("playaid.toml").write_text(
        "\n".join(line.removeprefix("# ") if " = " in line else line for line in lines)
    )
    club = club_of(Path())
    assert all((club.description, club.credit, club.logo, club.address))
    assert club.colour == "#7a1f2b"


def test_the_extras_are_named_as_in_our_own_project(run):
    Path("playaid.toml").write_text('title = "Riverside"\nbuilder = "zensical"\n')
    run("init")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    assert Path("requirements.txt").read_text().splitlines()[-1:] == extras["zensical"]
    names = " ".join(Requirement(each).name for each in extras["ocr"])
    assert f"pip install {names}\n" in Path("README.md").read_text()


def test_git_keeps_a_scans_files_byte_for_byte(run):
    run("init")
    original = Path("source_tables/duel/ocr/card.pdf")
    original.parent.mkdir(parents=True)
    original.write_bytes(b"%PDF-1.4\r\nall ASCII, so git takes it for text\r\n")
    subprocess.run(["git", "-c", "core.autocrlf=true", "add", "."], check=True)
    assert subprocess.check_output(["git", "show", f":{original}"]) == original.read_bytes()


def test_nothing_is_overwritten_and_what_is_lacking_is_told(run, tmp_path):
    run("init", "--title", "First")
    for name in contents(tmp_path):
        if name != "playaid.toml":
            Path(name).write_text("mine")
    Path("README.md").unlink()
    Path("README.md").symlink_to("not-there-yet")
    before = contents(tmp_path)
    ran = run("init", "--title", "Second")
    assert (ran.status, contents(tmp_path)) == (0, before)
    assert "wrote" not in ran.out
    for words in (f"add this line: {REQUIREMENT}", "/dist/", "-text", "Change the title"):
        assert words in ran.err


def test_a_second_run_restores_only_what_is_missing(run, tmp_path):
    run("init")
    before = contents(tmp_path)
    Path(WORKFLOW).unlink()
    ran = run("init")
    assert (ran.out.count("wrote"), ran.err, contents(tmp_path)) == (1, "", before)


def test_games_that_are_there_already_are_found(run, make_game):
    make_game(CSV, 'title = "Shots"')
    run("init")
    assert not Path("source_tables").exists()
    assert run("list").out.startswith("invented/chart")


@pytest.mark.parametrize("given", ["our charts", "club/our charts"])
def test_the_folder_of_games_can_be_chosen_and_import_follows_it(run, given, monkeypatch):
    run("init", "club", "--tables", given)
    Path("shots.csv").write_text(CSV)
    monkeypatch.chdir("club/.github")
    assert run("import", "../../shots.csv", "--game", "Duel").status == 0
    assert Path("../our charts/duel/game.toml").is_file()


@pytest.mark.parametrize(
    ("there", "words", "refusal"),
    [
        ("club", [], "club is not a folder"),
        ("club/.github", [], ".github is not a folder"),
        ("club/source_tables", [], "source_tables is not a folder"),
        ("club/game.toml", [], "is one game"),
        ("club/a/x/game.toml club/b/y/game.toml", [], "Choose one folder with --tables"),
        ("club/playaid.toml", [], "playaid.toml:1"),
        ("", ["--tables", "../games"], "CI has only what is in club"),
        ("", ["--title", " "], "1 to 100 characters"),
        ("", ["--title", "x" * 101], "1 to 100 characters"),
    ],
)
def test_a_refusal_writes_nothing(run, tmp_path, there, words, refusal):
    for name in there.split():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("mine")
    before = sorted(tmp_path.rglob("*"))
    ran = run("init", "club", *words)
    assert (ran.status, sorted(tmp_path.rglob("*"))) == (1, before)
    assert refusal in ran.err


def test_a_place_that_ci_cannot_reach_is_told_with_the_way_out(run, tmp_path, monkeypatch):
    origin = recorded_origin(json.dumps({"url": tmp_path.as_uri(), "dir_info": {}}))
    monkeypatch.setattr("playaid.cli.init.this_origin", lambda: origin)
    ran = run("init", "club")
    assert "CI CANNOT INSTALL PLAYAID" in ran.err
    assert f"pip wheel --no-deps --wheel-dir vendor {tmp_path}" in ran.err


def test_a_folder_inside_a_larger_repository_is_warned_of(run):
    Path("club").mkdir()
    Path("club/notes.txt").write_text("")
    subprocess.run("git init -q && git add .", shell=True, check=True)
    assert "part of a larger git repository" in run("init", "club").err
    assert not Path("club/.git").exists()


def test_the_workflows_pass_actionlint(run):
    actionlint = shutil.which("actionlint", path=TOOLS)
    if not actionlint and not os.environ.get("CI"):
        pytest.skip("actionlint is not installed: see scripts/actionlint")
    run("init")
    ran = subprocess.run([actionlint, WORKFLOW, ROOT / WORKFLOW], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "", "")


def test_no_workflow_has_a_node_20_action(run):
    run("init")
    for file in (Path(WORKFLOW), ROOT / WORKFLOW):
        jobs = yaml.safe_load(file.read_text())["jobs"].values()
        used = [step["uses"] for job in jobs for step in job["steps"] if "uses" in step]
        versions = dict(each.removeprefix("actions/").split("@v") for each in used)
        assert versions.keys() == OLDEST_ACTIONS.keys()
        assert all(int(versions[name]) >= OLDEST_ACTIONS[name] for name in versions)


def test_pre_commit_stops_a_fault(run, tmp_path_factory):
    run("init")
    Path("shots.csv").write_text(CSV)
    run("import", "shots.csv", "--game", "Duel")
    (chart,) = Path("source_tables/duel").glob("*.csv")
    chart.write_text(chart.read_text().replace("Hit", "Miss"))
    subprocess.run(["git", "add", "."], check=True)
    environment = os.environ | {"PATH": TOOLS, "PRE_COMMIT_HOME": str(tmp_path_factory.mktemp("h"))}
    hooks = [sys.executable, "-m", "pre_commit", "run"]
    ran = subprocess.run(hooks, env=environment, capture_output=True, text=True)
    assert ran.returncode == 1
    assert f"{chart}:3: error" in ran.stdout
