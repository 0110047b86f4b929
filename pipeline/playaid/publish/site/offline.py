"""Tell the service worker what the site holds, so that it saves only what has changed."""

import hashlib
from pathlib import Path
from urllib.parse import quote

from playaid.publish.site.export.pool import announcement

# A site up to this size is saved whole on the first visit; a larger one, a game at a time.
MAX_BYTES_SAVED_AT_ONCE = 4_000_000

_SAVED_AHEAD = (".html", ".js", ".css", ".svg", ".webmanifest")


def fingerprint(*files: Path) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def write_file_list(site: Path, assets: str) -> None:
    files = {
        quote(path.relative_to(site).as_posix()): path
        for path in site.rglob("*")
        if path.suffix in _SAVED_AHEAD and path != site / "sw.js" and path.is_file()
    }
    described = {
        "assets": assets,
        "whole": sum(path.stat().st_size for path in files.values()) <= MAX_BYTES_SAVED_AT_ONCE,
        "files": {address: fingerprint(files[address]) for address in sorted(files)},
    }
    script = announcement("site-files", described)
    (site / "assets" / "files.js").write_bytes(script.encode())
