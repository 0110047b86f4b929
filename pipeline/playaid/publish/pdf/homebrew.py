"""Let WeasyPrint find Homebrew's pango on Apple Silicon, where macOS does not look for it."""

import os

_SEARCH_PATH = "DYLD_FALLBACK_LIBRARY_PATH"
# Where macOS looks while that variable is not set. To set it replaces them.
_USUAL_FOLDERS = "~/lib:/usr/local/lib:/lib:/usr/lib"


def look_in_homebrew() -> None:
    """The loader read the variable at start-up, but ctypes, which cffi asks, reads it afresh."""
    folders = (os.environ.get(_SEARCH_PATH) or os.path.expanduser(_USUAL_FOLDERS)).split(":")
    homebrew = os.environ.get("HOMEBREW_PREFIX", "/opt/homebrew") + "/lib"
    if homebrew not in folders:
        os.environ[_SEARCH_PATH] = ":".join([homebrew, *folders])
