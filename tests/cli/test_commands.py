import json
import os
import subprocess
import sys

import pytest

import playaid
from scans import TABLES

SHOT = ["battle=brandy-station", "weapon=SC", "sp=4", "range=1", "density=12"]


@pytest.mark.parametrize(
    ("words", "first_line"),
    [
        ("acw-cavalry/assault roll=8 differential=-9", "C2R2 / —  (treated as -7)"),
        (
            "acw-cavalry/fire roll=8 strength=12 shift=1",
            "1*, morale check, small-arms ammunition check",
        ),
        (
            "south-mountain/terrain terrain=trail unit=cavalry",
            "unknown  (the scan does not give this cell)",
        ),
        ("south-mountain/terrain terrain=woods unit=cavalry", "2  (inferred)"),
    ],
)
def test_lookup(run, words, first_line):
    ran = run("lookup", *words.split())
    assert (ran.status, ran.out.splitlines()[0]) == (0, first_line)


def test_flags_mean_the_same_however_they_are_written(run, tables):
    (tables / "acw-cavalry").rename(tables / "copy")
    question = ["copy/fire", "roll=8", "strength=12"]
    answers = {
        run("lookup", "--tables", tables, *question, "--json"),
        run("lookup", "--json", *question, f"--tables={tables}"),
        run("--tables", tables, "lookup", *question, "--json"),
    }
    assert [json.loads(answer.out)["text"] for answer in answers] == ["1*"]


def test_json_answers(run):
    hit = json.loads(
        run("lookup", "--json", "acw-cavalry/movement", "row=road", "column=leader").out
    )
    assert (hit["text"], hit["row"], hit["cost"]) == ("1/2", "Road, Pike", "1/2")
    shot = json.loads(run("resolve", "acw-cavalry/fire", *SHOT, "roll=8", "--json").out)
    assert (shot["text"], shot["column"], shot["morale_check"]) == ("1*", "14-18", True)
    assert (shot["steps"][0]["rule"], shot["next"][0]["chart"]) == ("9.27a", "acw-cavalry/morale")
    odds = json.loads(run("odds", "acw-cavalry/fire", "--json", *SHOT).out)
    assert (odds["odds"]["1*"], odds["expected"]["loss"]) == ("11/36", "2/3")
    listed = json.loads(run("list", "--json").out)
    assert {chart["id"]: chart["title"] for chart in listed}[
        "acw-cavalry/fire"
    ] == "Fire Combat Results"


def test_thrown_dice_are_shown_and_a_seed_repeats_them(run):
    first, again = (run("resolve", "acw-cavalry/fire", *SHOT, "--seed", 7).out for _ in range(2))
    assert first == again
    assert "(threw " in first


def test_help_lists_a_procedures_inputs_and_choices(run):
    ran = run("resolve", "acw-cavalry/fire", "--help")
    assert ran.status == 0
    for word in (
        "battle",
        "brandy-station",
        "weapon",
        "SC (",
        "density",
        "Stone Wall",
        "cover",
        "2d6",
    ):
        assert word in ran.out


def test_show_and_help_work_on_every_chart(run):
    for chart in playaid.chart_ids(TABLES):
        shown = run("show", chart)
        assert shown.out.startswith(playaid.load(chart).title)
        assert f"inputs of {chart}" in run("lookup", chart, "--help").out
    assert "~1/4*" in run("show", "south-mountain/terrain").out
    assert "-1: stacked with a leader" in run("show", "acw-cavalry/morale").out


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("", 2),
        ("lokup", 2),
        ("lookup", 2),
        ("lookup acw-cavalry/fire 8", 2),
        ("lookup acw-cavalry/fire roll=8 roll=9", 2),
        ("lookup acw-cavalry/fire roll=13 strength=1", 1),
        ("lookup acw-cavalry", 1),
        ("resolve acw-cavalry/elevations", 1),
        ("list --tables no-such-folder", 1),
        ("--tables no-such-folder list", 1),
    ],
)
def test_exit_status(run, words, status):
    ran = run(*words.split())
    assert (ran.status, ran.out) == (status, "")
    assert ran.err


def test_a_terminal_that_lacks_a_character_is_no_crash():
    ran = subprocess.run(
        [sys.executable, "-m", "playaid", "show", "acw-cavalry/range-virginia"],
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert rb"\u2466" in ran.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="file names are always Unicode here")
def test_a_locale_that_cannot_name_a_file_is_no_crash(tmp_path):
    (tmp_path / "scan.txt").write_text("Mêlée Table\nDie\tResult\n1-3\tHold\n4-6\tRout\n", "utf-8")
    ran = subprocess.run(
        [sys.executable, "-m", "playaid", "import", "scan.txt", "--game", "game"],
        capture_output=True,
        cwd=tmp_path,
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    )
    assert ran.returncode == 1
    assert ran.stderr.endswith(b"Set PYTHONUTF8=1.\n")
    assert not (tmp_path / "source_tables" / "game").exists()
