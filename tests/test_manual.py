"""The manual's examples are run, and it must name every command and key."""

import re
import shutil

import pytest

import playaid
from playaid.cli.parsing import COMMANDS
from reader import MANUAL, Reader

PAGES = """
    analysis bot checking ci data drafts findings format imported-rules library printing
    procedures publishing rules spreadsheets tutorial
"""


@pytest.mark.parametrize("page", [MANUAL / f"{n}.md" for n in PAGES.split()], ids=lambda p: p.stem)
def test_a_page_does_what_it_shows(page, run, tmp_path, monkeypatch, models):
    monkeypatch.chdir(tmp_path)
    shutil.copy(MANUAL / "images" / "card.jpg", tmp_path)
    Reader(run).follow(page)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_in_the_manual(run, command):
    assert f"`playaid {command}" in (MANUAL / "commands.md").read_text("utf-8")
    manual = "".join(page.read_text("utf-8") for page in MANUAL.glob("*.md"))
    flags = set(re.findall(r"--[a-z]+", run(command, "--help").out))
    assert {flag for flag in flags if flag not in manual} == set()


def test_every_public_name_is_in_the_manual():
    page = (MANUAL / "library.md").read_text("utf-8")
    assert [name for name in playaid.__all__ if f"`{name}" not in page] == []
