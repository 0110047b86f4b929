"""Run a site generator: MkDocs with Material, or its successor Zensical. Both read mkdocs.yml."""

import logging
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from playaid.core.club import ZENSICAL, Club
from playaid.core.errors import PlayaidError


def run_builder(club: Club, config: Path) -> None:
    if club.builder == "material":
        _run_mkdocs(config)
        return
    if find_spec("zensical") is None:
        cause = (
            f'Zensical is not installed. Run: pip install "{ZENSICAL}". '
            f"For CI, add the line {ZENSICAL} to requirements.txt"
        )
        raise club.error("builder", cause)
    _run_zensical(config)


def _run_zensical(config: Path) -> None:
    """By its command, which is its only public interface."""
    command = [sys.executable, "-m", "zensical", "build", "--config-file", config.name]
    ran = subprocess.run(
        command, cwd=config.parent, capture_output=True, encoding="utf-8", errors="replace"
    )
    if ran.returncode:
        raise PlayaidError(f"Zensical could not build the site:\n{ran.stderr.strip()}")


def _run_mkdocs(config: Path) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    from mkdocs.commands.build import build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    with _quiet():
        try:
            build(load_config(str(config)))
        except MkDocsException as error:
            raise PlayaidError(f"MkDocs could not build the site: {error}") from None


@contextmanager
def _quiet() -> Iterator[None]:
    log = logging.getLogger("mkdocs")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        log.setLevel(level)
