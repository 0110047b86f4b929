"""The system's Chromium, for the tests and the benchmarks."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Browser, sync_playwright

# The headless shell is the same engine with no window behind it, and takes half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    names = (os.environ.get("PLAYAID_CHROMIUM", ""), *NAMES)
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        raise FileNotFoundError("Install Chromium, or name it in PLAYAID_CHROMIUM.")
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path, args=QUIET)) as browser,
    ):
        yield browser
