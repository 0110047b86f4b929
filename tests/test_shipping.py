"""What an install gives, away from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from playaid.publish.cache import tree_digest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.xdist_group("shipping")


def call(*words, cwd):
    return subprocess.run(list(map(str, words)), cwd=cwd, capture_output=True, text=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by pip from a git URL, so it holds only what git would."""
    clone = tmp_path_factory.mktemp("clone")
    for name in ("pipeline", "site", "source_tables"):
        shutil.copytree(ROOT / name, clone / name)
    settings = ("pyproject.toml", "mkdocs.yml", "playaid.toml", ".gitignore")
    for name in (*settings, "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, clone)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        assert call(*git, *words, cwd=clone).returncode == 0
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
    # The dependencies are borrowed from this environment, after the wheel's own playaid.
    (packages,) = installed.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = call(
        installed / "bin" / "python", "-c", "import playaid; print(playaid.__file__)", cwd=tmp_path
    )
    assert where.stdout.startswith(str(packages))
    ran = call(installed / "bin" / "playaid", "build", cwd=tmp_path)
    assert ran.returncode == 0, ran.stderr
    for output in ("site", "pdf", "data"):
        assert tree_digest(tmp_path / "dist" / output) == tree_digest(shipped_build / output), (
            output
        )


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
    assert (report.valid, len(report.tasks), len(csvs)) == (True, 25, 25)


def test_importing_playaid_loads_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import playaid;"
        "playaid.load('acw-cavalry/fire').odds(strength=4);"
        "print(*{m.partition('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert call(sys.executable, "-c", script, cwd=ROOT).stdout.split() == ["playaid"]
