"""Check games, and give every finding in one run."""

import os
import sys
import threading
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from playaid.check.chart import conclude
from playaid.check.findings import Finding
from playaid.check.game import GameInspection, inspect_game
from playaid.check.names import shelf_collisions

MAX_FINDINGS_A_FILE = 200
MAX_WORKERS = 8


def check_game(folder: Path) -> list[Finding]:
    """Bad data never raises. A game with no error is safe to publish."""
    return check_games([folder])


def check_games(folders: Sequence[Path]) -> list[Finding]:
    games = _inspect(folders)
    findings = [finding for game in games for finding in game.findings]
    for concluded in conclude([chart for game in games for chart in game.charts]):
        findings += concluded
    findings += shelf_collisions({f: g.battles for f, g in zip(folders, games, strict=True)})
    return _capped(sorted(dict.fromkeys(findings), key=lambda each: (each.file, each.line)))


def _inspect(folders: Sequence[Path]) -> list[GameInspection]:
    """Read the games in forked workers while this process imports pandera, which takes longer."""
    # A fork is safe only while no threads run, and numpy starts some.
    if sys.platform != "linux" or "numpy" in sys.modules or threading.active_count() > 1:
        return list(map(inspect_game, folders))
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    workers = min(len(os.sched_getaffinity(0)), 1 + len(folders) // 10, MAX_WORKERS)
    try:
        pool = ProcessPoolExecutor(workers, get_context("fork"))
    except (OSError, NotImplementedError):  # Some sandboxes have no semaphores.
        return list(map(inspect_game, folders))
    with pool:
        games = pool.map(inspect_game, folders, chunksize=1 + len(folders) // 25)
        import_module("playaid.check.schemas")
        return list(games)


def _capped(findings: list[Finding]) -> list[Finding]:
    """A file that is wrong throughout gets a count in place of its thousandth finding."""
    by_file: dict[tuple[str, str], list[Finding]] = {}
    for finding in findings:
        by_file.setdefault((finding.file, finding.severity), []).append(finding)
    kept = []
    for own in by_file.values():
        kept += own[:MAX_FINDINGS_A_FILE]
        if rest := own[MAX_FINDINGS_A_FILE:]:
            message = f"and {len(rest):,} more from here on"
            kept.append(rest[0]._replace(code="more", row=None, column=None, message=message))
    return sorted(kept, key=lambda each: (each.file, each.line))
