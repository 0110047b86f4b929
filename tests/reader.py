"""Follow a page of the manual as its reader would, block by block, in the current folder.

    ```console                       Each `$` line is run, and must print what follows it. `...`
                                     stands for any text, and `# exits with 1` for a failure.
    ```pycon                         Run by doctest. Names carry on to the page's later blocks.
    ```toml title="PATH"             Saved as that file. Any language will do.
    ```toml title="Add to PATH"      Added at the end of that file.
    ```diff title="PATH"             That change is made in the file.
    ```text                          A drawing or a pattern, which is not run.

Any other block is an example that nothing tries, and fails the test.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stderr
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
MANUAL = ROOT / "site" / "manual"

_BLOCK = r'(?ms)^```(\w*)(?: title="([^"]*)")?\n(.*?)^```'
_ADDITION = "Add to "


class Block(NamedTuple):
    language: str
    title: str
    body: str


def blocks(page):
    return [Block(*found) for found in re.findall(_BLOCK, page.read_text("utf-8"))]


class Reader:
    def __init__(self, run):
        self.run = run
        self.names = {}

    def follow(self, page, tried_elsewhere=()):
        for block in blocks(page):
            if block.language not in tried_elsewhere:
                self.take(block)

    def take(self, block):
        if block.language == "console":
            for example in re.split(r"(?m)^\$ ", block.body)[1:]:
                command, _, shown = example.partition("\n")
                self._type(command, shown)
        elif block.language == "pycon":
            self._try_in_python(block.body)
        elif block.language == "diff":
            _patch(Path(block.title), block.body)
        elif block.title.startswith(_ADDITION):
            path = Path(block.title.removeprefix(_ADDITION))
            path.write_text(f"{path.read_text('utf-8')}\n{block.body}", "utf-8")
        elif block.title:
            path = Path(block.title)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block.body, "utf-8")
        else:
            assert block.language == "text", f"Nothing runs this block:\n{block.body}"

    def _type(self, command, shown):
        status, printed = self._outcome(*shlex.split(command, comments=True))
        assert status == command.endswith("exits with 1"), f"$ {command}\n{printed}"
        pattern = ".*".join(map(re.escape, re.split(r"\.\.\.\n?", shown)))
        assert not shown or re.fullmatch(pattern, printed, re.S), f"$ {command}\n{printed}"

    def _outcome(self, program, *words):
        if program == "playaid":
            with redirect_stderr(sys.stdout):  # In the order that a terminal shows them.
                ran = self.run(*words)
            return ran.status, ran.out
        if program == "cd":
            os.chdir(*words)
            return 0, ""
        if program == "python":
            program = sys.executable
        ran = subprocess.run([program, *words], capture_output=True, encoding="utf-8")
        return ran.returncode, ran.stdout + ran.stderr

    def _try_in_python(self, session):
        test = doctest.DocTestParser().get_doctest(session, self.names, "the manual", None, 0)
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
        report = []
        results = runner.run(test, out=report.append, clear_globs=False)
        assert results.attempted > 0
        assert results.failed == 0, "".join(report)
        self.names = test.globs


def _patch(path, diff):
    lines = diff.splitlines(keepends=True)
    old = "".join(line[1:] for line in lines if line[0] in " -")
    new = "".join(line[1:] for line in lines if line[0] in " +")
    text = path.read_text("utf-8")
    assert text.count(old) == 1, f"{path} does not have this exactly once:\n{old}"
    path.write_text(text.replace(old, new), "utf-8")
