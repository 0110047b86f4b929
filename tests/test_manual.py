"""The README and the manual: their examples are run, and what they name exists."""

import re
import shutil
import subprocess

import pytest

import playaid
from playaid.cli.parsing import COMMANDS
from reader import MANUAL, ROOT, Reader, blocks

README = ROOT / "README.md"
PAGES = [README, *sorted(MANUAL.glob("*.md"))]
CARD = MANUAL / "images" / "card.jpg"
# These need a browser or a new environment, and each has a test of its own.
FOLLOWED_ELSEWHERE = {"install", "site", "walkthrough"}
FOLLOWED_HERE = [page for page in PAGES[1:] if blocks(page) and page.stem not in FOLLOWED_ELSEWHERE]


def quoted(start):
    """Each piece of code, on any page and outside its examples, that starts so."""
    found = set()
    for page in PAGES:
        prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
        pieces = [" ".join(piece.split()) for piece in re.findall(r"`([^`]+)`", prose)]
        found |= {piece for piece in pieces if piece.startswith(start)}
    return sorted(found)


def flags_in(text):
    return set(re.findall(r"--[a-z]+", text))


@pytest.mark.parametrize("page", FOLLOWED_HERE, ids=lambda page: page.stem)
def test_a_page_does_what_it_shows(page, run, tmp_path, monkeypatch, models):
    monkeypatch.chdir(tmp_path)
    shutil.copy(CARD, tmp_path)
    Reader(run).follow(page)


def test_the_readme_does_what_it_shows(run, tmp_path, monkeypatch, models):
    monkeypatch.chdir(tmp_path)
    card = tmp_path / CARD.relative_to(ROOT)
    card.parent.mkdir(parents=True)
    shutil.copy(CARD, card)
    Reader(run).follow(README, tried_elsewhere=["sh"])
    assert "Thursday Wargamers" in (tmp_path / "my-club/dist/site/index.html").read_text("utf-8")


def test_make_has_every_target_that_is_named():
    (first_commands,) = (block.body for block in blocks(README) if block.language == "sh")
    commands = [line.partition("#")[0] for line in first_commands.splitlines()] + quoted("make ")
    for command in commands:
        targets = [word for word in command.split()[1:2] if "=" not in word]
        ran = subprocess.run(["make", "--dry-run", *targets], cwd=ROOT, capture_output=True)
        assert ran.returncode == 0, command


def test_each_command_in_the_text_exists_with_its_flags(run):
    for typed in quoted("playaid "):
        words = typed.split()[1:]
        if words[0] in ("COMMAND", "--help", "--version", "@"):
            continue
        assert words[0] in COMMANDS, typed
        command = words[:1]
        if command == ["workbook"] and words[1:2] in (["export"], ["import"]):
            command = words[:2]
        assert flags_in(typed) <= flags_in(run(*command, "--help").out), typed


def test_each_benchmark_in_the_text_exists_with_its_flags():
    for typed in quoted("python -m benchmarks."):
        module = ROOT / f"{typed.split()[2].replace('.', '/')}.py"
        assert flags_in(typed) <= flags_in(module.read_text("utf-8")), typed


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_flag_is_in_the_manual(run, command):
    assert f"`playaid {command}" in (MANUAL / "commands.md").read_text("utf-8")
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert flags_in(run(command, "--help").out) <= flags_in(manual)


def test_every_public_name_is_in_the_manual():
    page = (MANUAL / "library.md").read_text("utf-8")
    assert [name for name in playaid.__all__ if f"`{name}" not in page] == []


@pytest.mark.parametrize("contents", [README, ROOT / "mkdocs.yml"], ids=lambda file: file.name)
def test_every_page_is_in_the_contents(contents):
    listed = re.findall(r"manual/([\w-]+\.md)", contents.read_text("utf-8"))
    assert set(listed) == {page.name for page in MANUAL.glob("*.md")}
