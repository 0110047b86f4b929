import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from check.checking import edit

ROOT = Path(__file__).parents[2]


@pytest.fixture
def faulty(make_game):
    """One error on line 2, and one warning on line 3."""
    csv = "Action,Open\nFire,<50%\x1b\n5wim,K\n"
    return make_game(csv, 'title = "T"\n[legend]\nK = "kill"')


def test_text(run, faulty):
    ran = run("check", "--tables", faulty)
    assert ran.status == 1
    assert ran.out.startswith(f"{faulty / 'invented/chart.csv'}:2: error: row Fire, column Open: ")
    assert ran.out.endswith("Checked 1 game: 1 error, 1 warning.\n")
    assert "\x1b" not in ran.out


def test_json(run, faulty):
    first, second = json.loads(run("check", "--format", "json", "--tables", faulty).out)["findings"]
    assert list(first) == ["severity", "code", "file", "line", "row", "column", "message"]
    assert (first["line"], first["row"], first["column"]) == (2, "Fire", "Open")
    assert (second["severity"], second["column"]) == ("warning", None)


def test_github(run, faulty, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(faulty.parent))
    error, warning, _ = run("check", "--format", "github", "--tables", faulty).out.splitlines()
    assert error.startswith("::error file=tables/invented/chart.csv,line=2,title=")
    assert "<50%25" in error
    assert warning.startswith("::warning file=")
    assert "%0A" in warning


@pytest.mark.parametrize(("flags", "failures"), [((), "1"), (("--strict",), "2")])
def test_junit(run, faulty, flags, failures):
    root = ElementTree.fromstring(run("check", "--format", "junit", *flags, "--tables", faulty).out)
    assert (root.get("tests"), root.get("failures")) == ("2", failures)
    assert "<50%" in root.find("testsuite/testcase/failure").get("message")


def test_only_strict_fails_on_a_warning(run, faulty):
    edit(faulty / "invented/chart.csv", "<50%\x1b", "K")
    assert run("check", "--tables", faulty).status == 0
    assert run("check", "--strict", "--tables", faulty).status == 1


def test_a_process_of_its_own_gives_the_same_findings_and_nothing_else(run, tables):
    edit(tables / "koeniggraetz/combat.csv", "3,Ax,Ar", "3,Ax,Az")
    words = ["check", "koeniggraetz", "--format", "json", "--tables", str(tables)]
    alone = subprocess.run(
        [sys.executable, "-m", "playaid", *words], capture_output=True, text=True
    )
    assert (alone.returncode, alone.stdout, alone.stderr) == (1, run(*words).out, "")


def test_findings_can_be_printed_without_pandas():
    code = "import sys, playaid.check.report, playaid.check.run; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_hook_and_the_workflow_run_commands_that_work(run, tables, monkeypatch):
    monkeypatch.chdir(tables.parent)
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    steps = yaml.safe_load((ROOT / ".github/workflows/charts.yml").read_text())["jobs"]["build"]
    (check,) = (s["run"] for s in steps["steps"] if s.get("run", "").startswith("playaid check"))
    edit(tables / "koeniggraetz/combat.csv", "3,Ax,Ar", "3,Ax,Az")
    assert run(*hook["entry"].split()[1:]).status == 1
    assert "::error file=" in run(*check.split()[1:]).out
