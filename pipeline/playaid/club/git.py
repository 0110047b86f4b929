"""Ask git about a folder. Nothing here goes to the network."""

import os
import subprocess
from pathlib import Path


def git(folder: Path, *words: str) -> str | None:
    """What the command prints, or None if it fails or there is no git."""
    # Inside a hook, these would turn every command to the hook's own repository.
    elsewhere = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    environment = {name: value for name, value in os.environ.items() if name not in elsewhere}
    try:
        ran = subprocess.run(
            ["git", *words],
            cwd=folder,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError:
        return None
    return None if ran.returncode else ran.stdout.strip()
