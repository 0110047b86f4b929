"""The manual's examples are run, and it must name every command and key."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import playaid
from playaid.cli.parsing import COMMANDS

ROOT = Path(__file__).parent.parent
MANUAL = ROOT / "site" / "manual"
PAGES = [ROOT / "README.md", MANUAL / "commands.md", MANUAL / "procedures.md"]


def blocks(page, language):
    return re.findall(rf"^```{language}.*?\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def console_examples():
    for page in PAGES:
        for block in blocks(page, "console"):
            for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
                command, _, output = example.partition("\n")
                yield pytest.param(command, output, id=command[:60])


@pytest.mark.parametrize(("command", "output"), list(console_examples()))
def test_a_command_prints_what_the_manual_shows(run, command, output):
    ran = run(*shlex.split(command)[1:])
    pattern = re.escape(output).replace(re.escape("...\n"), ".*").replace(re.escape("..."), ".*")
    assert re.fullmatch(pattern, ran.out + ran.err, re.S), ran.out + ran.err


@pytest.mark.parametrize("page", [ROOT / "README.md", MANUAL / "library.md"], ids=lambda p: p.name)
def test_the_library_examples(page):
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0


def test_the_smallest_game(make_game, run):
    page = MANUAL / "format.md"
    tables = make_game(blocks(page, "csv")[0], blocks(page, "toml")[0], "charge")
    assert run("check", "--strict", "--tables", tables).status == 0
    hit = playaid.load("invented/charge", tables).lookup(roll=5, attacker=7, defender=3)
    assert (hit.text, hit.loss, hit.morale_check) == ("D2*", 2, True)


def test_the_first_rules_that_an_editor_declares(make_game, run):
    page = MANUAL / "format.md"
    toml = blocks(page, "toml")[0] + blocks(MANUAL / "rules.md", "toml")[0]
    tables = make_game(blocks(page, "csv")[0], toml, "charge")
    assert run("check", "--strict", "--tables", tables).status == 0
    charge = playaid.load("invented/charge", tables)
    assert charge.resolve(odds="1:1", shifts="flank", modifiers="woods", roll=4).text == "D1"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_in_the_manual(run, command):
    assert f"`playaid {command}" in (MANUAL / "commands.md").read_text("utf-8")
    manual = "".join(page.read_text("utf-8") for page in MANUAL.glob("*.md"))
    flags = set(re.findall(r"--[a-z]+", run(command, "--help").out))
    assert {flag for flag in flags if flag not in manual} == set()


def test_every_public_name_is_in_the_manual():
    page = (MANUAL / "library.md").read_text("utf-8")
    assert [name for name in playaid.__all__ if f"`{name}" not in page] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in MANUAL.glob("*.md") if f"manual/{page.name}" not in readme] == []
