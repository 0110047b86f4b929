"""Follow the manual's walk-through: copy its picture, make its edits and run its commands."""

import re
import shlex
import shutil
from pathlib import Path

from pypdf import PdfReader

PAGE = Path(__file__).parents[2] / "site" / "manual" / "walkthrough.md"
BLOCK = r'(?ms)^```(\w+)(?: title="(.*?)")?\n(.*?)^```'


def patch(path, diff):
    old, new = (
        "".join(line[1:] for line in diff.splitlines(True) if line[0] in kept)
        for kept in (" -", " +")
    )
    text = path.read_text("utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), "utf-8")


def test_the_walkthrough(run, tmp_path, monkeypatch, models):
    monkeypatch.chdir(tmp_path)
    shutil.copy(PAGE.parent / "images" / "card.jpg", tmp_path)
    page = PAGE.read_text("utf-8")
    for kind, name, body in re.findall(BLOCK, page):
        if kind == "diff":
            patch(Path(name), body)
        for command, shown in re.findall(r"(?m)^\$ playaid (.*)\n((?:[^$].*\n)*)", body):
            ran = run(*shlex.split(command, comments=True))
            assert ran.status == command.endswith("exits with 1"), ran
            pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
            assert not shown or re.fullmatch(pattern, ran.out, re.S), ran.out
    outputs = re.findall(r"`(dist/\S+?)`", page)
    assert [path for path in outputs if not Path(path).is_file()] == []
    assert "Defender eliminated" in Path(outputs[1]).read_text("utf-8")
    assert "P = Prohibited" in "".join(
        sheet.extract_text() for sheet in PdfReader(outputs[2]).pages
    )
