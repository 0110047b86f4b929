"""The shell commands that install playaid, run as the manual gives them."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from reader import MANUAL, ROOT, blocks

SCRIPTS = [block.body for block in blocks(MANUAL / "install.md")]
NOT_IN_A_CLONE = shutil.ignore_patterns(".*", "dist", "node_modules", "__pycache__", "tests")


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.sweep(keep=0)
def test_the_commands_install_a_playaid_that_runs(script, tmp_path):
    clone = shutil.copytree(ROOT, tmp_path / "clone", ignore=NOT_IN_A_CLONE)
    # pip may fetch nothing, so it must find every dependency in the environment of these tests.
    offline = {
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this one backwards.
        "PIP_NO_COMPILE": "0",
        "PYTHONPATH": sysconfig.get_path("purelib"),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
    }
    ran = subprocess.run(
        ["bash", "-e", "-c", f"{script}playaid --version\ncommand -v playaid"],
        cwd=clone,
        env=os.environ | offline,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.splitlines()[-1] == str(clone / ".venv" / "bin" / "playaid")
