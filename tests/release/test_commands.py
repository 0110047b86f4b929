"""Every command: its flags, its exit statuses, and what it prints for people and for programs."""

import json
import re
import shlex
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener
from xml.etree import ElementTree

import openpyxl
import pypdf
import pytest

import playaid
from interrupts import heed_interrupts
from release.pinned import GAMES, RECORDED, kept_in_order, losses, recorded_lines

FLAGS = {
    "list": "--json",
    "show": "",
    "lookup": "--json",
    "resolve": "--json --seed",
    "odds": "--json",
    "clean": "--force",
    "check": "--format --strict",
    "build": "--out",
    "serve": "--port",
    "print": "--battle --paper --large -o --output",
    "import": "--game",
    "workbook": "-o --output --force",
}


def replace_in(path, old, new):
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


def printed_answers():
    transcript = (RECORDED / "printed.txt").read_text("utf-8")
    for example in re.split(r"^\$ playaid ", transcript, flags=re.M)[1:]:
        command, *lines = example.strip().splitlines()
        yield pytest.param(command, lines, id=command[:50])


@pytest.mark.parametrize("command", FLAGS)
def test_a_command_is_listed_and_offers_its_flags(run, command):
    assert command in run("--help").out.split()
    ran = run(command, "--help")
    offered = set(re.findall(r"--?[a-z]+", ran.out))
    assert ran.status == 0
    assert offered >= {"-h", "--help", "--tables", *FLAGS[command].split()}


def test_the_version(run):
    assert run("--version") == (0, f"playaid {playaid.__version__}\n", "")


@pytest.mark.parametrize(("command", "lines"), list(printed_answers()))
def test_a_command_prints_the_recorded_lines(run, command, lines):
    ran = run(*shlex.split(command), "--tables", GAMES)
    assert kept_in_order(lines, (ran.out + ran.err).splitlines()), ran.out + ran.err


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("", 2),
        ("nothing", 2),
        ("list --nothing", 2),
        ("show", 2),
        ("show lantern-war/nothing", 1),
        ("lookup", 2),
        ("lookup lantern-war/volley 7", 2),
        ("lookup lantern-war/volley roll=7 roll=8", 2),
        ("lookup lantern-war/volley roll=13 strength=1", 1),
        ("lookup lantern-war/volley roll=13 strength=1 --json", 1),
        ("resolve lantern-war/leagues", 1),
        ("odds lantern-war/march", 1),
        ("check --format nothing", 2),
        ("serve --port 70000", 2),
        ("print lantern-war", 2),
        ("import", 2),
        ("workbook export lantern-war", 2),
    ],
)
def test_a_refusal_exits_1_and_wrong_usage_2_with_nothing_on_standard_output(run, command, status):
    ran = run(*command.split(), "--tables", GAMES)
    assert (ran.status, ran.out) == (status, "")
    assert ran.err


def test_flags_go_before_between_or_after_the_other_words(run):
    chart = "lantern-war/volley"
    for words in (
        ["--tables", GAMES, "lookup", chart, "roll=7", "strength=8", "--json"],
        ["lookup", "--json", chart, "roll=7", f"--tables={GAMES}", "strength=8"],
    ):
        assert json.loads(run(*words).out)["text"] == "1*"


@pytest.mark.parametrize(
    ("way", "names"),
    [
        ("lookup", "roll strength fire shift rounding off_table"),
        ("resolve", "battle weapon men range crowd ground wall hurried target grade shift roll"),
        ("odds", "battle weapon men range crowd ground wall hurried target grade shift"),
    ],
)
def test_help_on_a_chart_names_its_inputs(run, way, names):
    ran = run(way, "lantern-war/volley", "--help", "--tables", GAMES)
    assert ran.status == 0
    assert set(re.findall(r"\w+", ran.out)) >= set(names.split())


def test_list(run):
    charts = recorded_lines(RECORDED / "list.jsonl")
    assert losses(charts, json.loads(run("list", "--json", "--tables", GAMES).out)) == []
    first_line = run("list", "--tables", GAMES).out.splitlines()[0]
    assert first_line.split() == ["lantern-war/volley", "Volley", "(4.1)"]


@pytest.mark.parametrize("way", ["lookup", "resolve", "odds"])
@pytest.mark.parametrize("chart", ["volley", "storm", "fate"])
def test_json_is_the_recorded_answer(run, chart, way):
    cases = recorded_lines(RECORDED / "answers" / f"{chart}.jsonl")
    case = next(each for each in cases if each["way"] == way and "json" in each)
    words = []
    for name, value in case["inputs"].items():
        values = value if isinstance(value, list) else [value]
        words.append(f"{name}={','.join(map(str, values))}")
    ran = run(way, f"lantern-war/{chart}", *words, "--json", "--tables", GAMES)
    assert ran.status == 0, ran.err
    assert losses(case["json"], json.loads(ran.out)) == []


@pytest.fixture
def faulty(games, monkeypatch):
    """A folder of games named `faulty`, whose one game has a wrong cell and an unused mark."""
    folder = games.parent / "faulty"
    folder.mkdir()
    game = (games / "reed-wars").rename(folder / "reed-wars")
    replace_in(game / "catch.csv", "3-5,2,1", "3-5,2,0")
    replace_in(game / "boarding-table.toml", "[marks]\n", '[marks]\n"^a" = "Unused."\n')
    monkeypatch.chdir(games.parent)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    return game


ERROR = 'roll 3-5, column Spear: "0" does not match the scan'


def test_check_as_text(run, faulty):
    ran = run("check", "--tables", "faulty")
    assert ran.status == 1
    assert f"faulty/reed-wars/catch.csv:3: error: {ERROR}" in ran.out.splitlines()
    assert "faulty/reed-wars/boarding-table.toml:23: warning: " in ran.out
    assert ran.out.endswith("Checked 1 game: 1 error, 1 warning.\n")
    assert run("check", "--format", "text", "--tables", "faulty") == ran


def test_check_as_json(run, faulty):
    ran = run("check", "--format", "json", "--tables", "faulty")
    findings = {each["severity"]: each for each in json.loads(ran.out)["findings"]}
    file = "faulty/reed-wars/catch.csv"
    error = {"code": "scan-differs", "file": file, "line": 3, "row": "3-5", "column": "Spear"}
    warning = {"code": "unused-mark", "line": 23, "row": None, "column": None}
    assert ran.status == 1
    assert losses({"error": error, "warning": warning}, findings) == []
    assert findings["error"]["message"].startswith(ERROR)


def test_check_for_github(run, faulty):
    ran = run("check", "--format", "github", "--tables", "faulty")
    assert ran.status == 1
    for start in (
        "::error file=faulty/reed-wars/catch.csv,line=3,title=playaid scan-differs::",
        "::warning file=faulty/reed-wars/boarding-table.toml,line=23,title=playaid unused-mark::",
    ):
        assert any(line.startswith(start) for line in ran.out.splitlines())


@pytest.mark.parametrize(("flags", "failures"), [([], "1"), (["--strict"], "2")])
def test_check_as_junit(run, faulty, flags, failures):
    ran = run("check", "--format", "junit", *flags, "--tables", "faulty")
    root = ElementTree.fromstring(ran.out)
    suite = root.find("testsuite[@name='reed-wars']")
    case = suite.find("testcase[@file='faulty/reed-wars/catch.csv']")
    assert (ran.status, root.tag) == (1, "testsuites")
    for element in (root, suite):
        assert (element.get("failures"), element.get("errors")) == (failures, "0")
        assert int(element.get("tests")) == len(element.findall(".//testcase"))
    assert (case.get("classname"), case.get("line")) == ("reed-wars", "3")
    assert case.get("name") == "catch.csv:3 scan-differs 3-5, Spear"
    assert losses({"type": "scan-differs", "message": ERROR}, case.find("failure").attrib) == []
    assert suite.find("testcase[@name='punts.csv']/failure") is None
    assert suite.find("testcase[@name='punts.csv']") is not None


def test_a_warning_fails_only_a_strict_check(run, faulty):
    replace_in(faulty / "catch.csv", "3-5,2,0", "3-5,2,1")
    assert run("check", "--tables", "faulty").status == 0
    assert run("check", "--strict", "--tables", "faulty").status == 1


def test_clean_keeps_an_edit_unless_forced(run, faulty):
    assert run("clean", "--tables", "faulty").status == 1
    assert "3-5,2,0" in (faulty / "catch.csv").read_text("utf-8")
    assert run("clean", "--force", "--tables", "faulty").status == 0
    assert (faulty / "catch.csv").read_bytes() == (GAMES / "reed-wars/catch.csv").read_bytes()


def test_a_build_with_an_error_exits_1_and_writes_no_site(run, faulty, tmp_path):
    assert run("build", "--tables", "faulty", "--out", "out").status == 1
    assert not (tmp_path / "out" / "site").exists()


def test_import_makes_a_game_in_source_tables_and_adds_to_it(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scans = GAMES / "reed-wars" / "ocr"
    for files in (["rules.md", "tides.html"], ["fen.txt", "catch.csv"]):
        assert run("import", *(scans / file for file in files), "--game", "Reed Wars").status == 0
    made = tmp_path / "source_tables" / "reed-wars"
    for csv in (GAMES / "reed-wars").glob("*.csv"):
        assert (made / csv.name).read_bytes() == csv.read_bytes()
    assert run("check").status == 0


def test_a_workbook_goes_out_and_comes_back(run, games, tmp_path):
    path, tables = tmp_path / "book.xlsx", ["--tables", games]
    assert run("workbook", "export", "reed-wars", "-o", path, *tables).status == 0
    assert run("workbook", "export", "reed-wars", "--output", path, *tables).status == 1
    assert run("workbook", "export", "reed-wars", "-o", path, "--force", *tables).status == 0
    book = openpyxl.load_workbook(path)
    book["catch"]["B4"] = "5"
    book.save(path)
    assert run("workbook", "import", "reed-wars", path, *tables).status == 0
    assert playaid.load("reed-wars/catch", games).lookup(roll=6, column="net").text == "5"


def test_a_workbook_that_the_release_exported_comes_back(run, games):
    ran = run("workbook", "import", "reed-wars", RECORDED / "reed-wars.xlsx", "--tables", games)
    assert ran.status == 0, ran.err
    assert playaid.load("reed-wars/punts", games).lookup(punt="barge", column="crew").text == "7"


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("lantern-war/siege reed-wars/catch -o", [612, 792]),
        ("lantern-war/siege --paper A4 --large --battle saltmarsh --output", [595, 842]),
    ],
)
def test_print(run, tmp_path, words, points):
    pdf = tmp_path / "aid.pdf"
    assert run("print", *words.split(), pdf, "--tables", GAMES).status == 0
    page = pypdf.PdfReader(pdf).pages[0]
    assert sorted([round(page.mediabox.width), round(page.mediabox.height)]) == points
    assert "Breach" in page.extract_text()


def test_serve_says_its_address_and_serves_the_pages(make_game):
    tables = make_game("Die,Sky\n1-6,Fair\n", 'title = "Weather"\nrows.dice = "1d6"\n')
    words = [sys.executable, "-m", "playaid", "serve", "--port", "0", "--tables", tables]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, text=True, preexec_fn=heed_interrupts
    ) as server:
        try:
            line = next(line for line in server.stdout if "http://" in line)
            address = re.search(r"http://127\.0\.0\.1:\d+/", line)[0]
            with build_opener(ProxyHandler({})).open(f"{address}invented/chart.html") as reply:
                assert b"Weather" in reply.read()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
