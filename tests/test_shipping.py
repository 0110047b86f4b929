"""What an install gives, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import yaml

from playaid.publish.cache import tree_digest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.xdist_group("shipping")


def call(*words, cwd, **more):
    """With no PYTHONPATH, which could lead back to the checkout."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    words = list(map(str, words))
    return subprocess.run(words, cwd=cwd, env=environment | more, capture_output=True, text=True)


def succeed(*words, cwd, **more):
    ran = call(*words, cwd=cwd, **more)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran


def commit_all(folder):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    succeed(*git, "add", ".", cwd=folder)
    succeed(*git, "commit", "--no-gpg-sign", "-m", "All", cwd=folder)


def borrow_dependencies(environment):
    """From the tests' own environment, after the wheel's playaid."""
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    script = "import playaid; print(playaid.__file__)"
    where = succeed(environment / "bin" / "python", "-c", script, cwd=environment)
    assert where.stdout.startswith(str(packages))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by pip from a git URL, so it holds only what git would."""
    clone = tmp_path_factory.mktemp("clone")
    for name in ("pipeline", "site", "source_tables"):
        shutil.copytree(ROOT / name, clone / name)
    settings = ("pyproject.toml", "mkdocs.yml", "playaid.toml", ".gitignore")
    for name in (*settings, "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, clone)
    succeed("git", "init", cwd=clone)
    commit_all(clone)
    out = tmp_path_factory.mktemp("wheels")
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    ran = call(sys.executable, "-m", "pip", "wheel", *offline, f"git+{clone.as_uri()}", cwd=out)
    assert ran.returncode == 0, ran.stderr
    return next(out.glob("playaid-*.whl"))


@pytest.fixture
def installed(wheel, tmp_path):
    """A new environment that has the wheel and nothing else."""
    venv.create(tmp_path / "env", symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env" / "bin" / "python"]
    ran = call(*pip, "install", "--no-deps", "--no-index", wheel, cwd=tmp_path)
    assert ran.returncode == 0, ran.stderr
    return tmp_path / "env"


def test_the_library_works_with_no_dependencies(installed, tmp_path):
    command = installed / "bin" / "playaid"
    for words, start in (
        ("lookup acw-cavalry/assault roll=8 differential=-9", "C2R2 / —"),
        ("resolve acw-cavalry/morale rating=1 roll=6", "rating 1, column 1; roll 6: R"),
        ("odds gettysburg-1863/activation side=union", "Activation Chart"),
        ("show acw-cavalry/fire", "Fire Combat Results"),
        ("list", "acw-cavalry/"),
    ):
        assert call(command, *words.split(), cwd=tmp_path).stdout.startswith(start)
    for needy in ("check", "build"):
        ran = call(command, needy, cwd=tmp_path)
        assert (ran.returncode, ran.stderr.startswith("This command needs")) == (1, True), (
            ran.stderr
        )
    assert list(installed.glob("lib/*/site-packages/playaid/py.typed"))


def test_an_installed_build_makes_the_same_outputs(installed, tmp_path, shipped_build):
    borrow_dependencies(installed)
    game = "gettysburg-1863"
    ran = call(installed / "bin" / "playaid", "build", game, cwd=tmp_path)
    assert ran.returncode == 0, ran.stderr
    assert "Using the games shipped with playaid" in ran.stderr
    for output in ("site/manual", "site/assets/scripts", "site/assets/styles", f"data/{game}"):
        made, wanted = tmp_path / "dist" / output, shipped_build / output
        assert tree_digest(made) == tree_digest(wanted), output
    for output in (f"pdf/{game}-a4.pdf", f"site/{game}/activation.html"):
        assert (tmp_path / "dist" / output).read_bytes() == (shipped_build / output).read_bytes()
    (games,) = installed.glob("lib/*/site-packages/playaid/**/source_tables")
    assert tree_digest(games) == tree_digest(ROOT / "source_tables")


@pytest.mark.sweep(keep=0)
def test_an_installed_build_of_every_game_is_the_same_throughout(
    installed, tmp_path, shipped_build
):
    borrow_dependencies(installed)
    succeed(installed / "bin" / "playaid", "build", cwd=tmp_path)
    for output in ("site", "pdf", "data"):
        assert tree_digest(tmp_path / "dist" / output) == tree_digest(shipped_build / output), (
            output
        )


def test_a_club_goes_from_a_picture_to_its_own_published_site(installed, tmp_path, models):
    borrow_dependencies(installed)
    playaid = installed / "bin" / "playaid"
    club = tmp_path / "club"
    succeed(playaid, "init", "club", "--title", "Riverside Wargamers", cwd=tmp_path)
    card = shutil.copy(ROOT / "site/manual/images/card.jpg", tmp_path)
    succeed(playaid, "import", card, "--game", "River War", cwd=club)
    commit_all(club)

    # The card is misprinted, with DF for DE. That fails a pull request, and is a draft once merged.
    clone = tmp_path / "clone"
    succeed("git", "-c", "core.autocrlf=true", "clone", club, clone, cwd=tmp_path)
    steps = run_workflow(clone, tmp_path / "runner")
    check = steps["Check the charts"]
    assert check.returncode == 1
    assert check.stdout.startswith("::error file=source_tables/river-war/combat-results.csv,line=5")
    assert "Checked 1 game: 1 error" in check.stdout
    assert_is_the_clubs(clone / "dist")
    assert "draft" in (clone / "dist/site/river-war/combat-results.html").read_text("utf-8").lower()
    assert succeed("git", "status", "--porcelain", cwd=clone).stdout == ""

    corrections = club / "source_tables/river-war/corrections.toml"
    corrections.write_text(corrections.read_text("utf-8").replace("# now", "now"), "utf-8")
    succeed(playaid, "clean", cwd=club)
    succeed(playaid, "build", cwd=club)
    assert_is_the_clubs(club / "dist")
    assert "4,AR,DR,DR,DE,DE" in (club / "dist/data/river-war/combat-results.csv").read_text()


def run_workflow(clone, runner):
    """Run the build job's commands as for a push, in a new environment. Gives how each ran."""
    venv.create(runner, symlinks=True)
    tools = sysconfig.get_path("scripts")  # For pip, which the new environment lacks.
    environment = {
        "PATH": os.pathsep.join([str(runner / "bin"), tools, os.environ["PATH"]]),
        "GITHUB_WORKSPACE": str(clone),
        "PIP_PYTHON": str(runner / "bin" / "python"),
        "PIP_NO_DEPS": "1",
        "PIP_NO_INDEX": "1",
    }
    workflow = yaml.safe_load((clone / ".github/workflows/charts.yml").read_text())
    *steps, upload = workflow["jobs"]["build"]["steps"]
    runs = {}
    for step in steps:
        if "uses" in step:
            continue
        if "apt-get" in step["run"]:  # `make` has installed the same packages.
            packages = step["run"].partition("install -y ")[2].strip()
            assert f'"{packages}"' in (ROOT / "scripts/system-packages").read_text()
            continue
        ran = runs[step["name"]] = call("bash", "-ec", step["run"], cwd=clone, **environment)
        assert ran.returncode == 0 or "continue-on-error" in step, ran.stdout + ran.stderr
        if step["run"].startswith("pip install"):
            borrow_dependencies(runner)
    assert (clone / upload["with"]["path"] / "index.html").is_file()
    return runs


def assert_is_the_clubs(dist):
    site = dist / "site"
    assert "<title>Riverside Wargamers</title>" in (site / "index.html").read_text("utf-8")
    assert [page.name for page in (site / "manual").glob("*.html")] == ["playing.html"]
    assert {page.parent.name for page in site.glob("*/sources.html")} == {"river-war"}
    assert (dist / "pdf/river-war-a4.pdf").is_file()
    package = json.loads((dist / "data/datapackage.json").read_bytes())
    assert "Riverside Wargamers" in package["title"]
    for described in (package, *package["resources"]):
        assert "restated" not in described.get("description", "")


def test_the_shipped_build_has_every_output(shipped_build):
    import frictionless

    battles = ("kellys-ford", "brandy-station", "trevilians-station", "gettysburg")
    aids = [f"acw-cavalry-{battle}" for battle in battles]
    aids += ["south-mountain", "koeniggraetz", "last-full-measure", "gettysburg-1863"]
    pdfs = {f"{aid}-{paper}.pdf" for aid in aids for paper in ("letter", "a4")}
    assert {path.name for path in (shipped_build / "pdf").iterdir()} == pdfs
    csvs = list((ROOT / "source_tables").glob("*/*.csv"))
    for csv in csvs:
        chart = f"{csv.parent.name}/{csv.stem}"
        assert (shipped_build / "data" / f"{chart}.csv").read_bytes() == csv.read_bytes()
        assert (shipped_build / "site" / f"{chart}.html").is_file()
    report = frictionless.validate(str(shipped_build / "data" / "datapackage.json"))
    frames = [task for task in report.tasks if task.name.endswith("/frame")]
    assert (report.valid, len(frames), len(csvs)) == (True, 25, 25)


def test_importing_playaid_loads_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import playaid;"
        "playaid.load('acw-cavalry/fire').odds(strength=4);"
        "print(*{m.partition('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert call(sys.executable, "-c", script, cwd=ROOT).stdout.split() == ["playaid"]
