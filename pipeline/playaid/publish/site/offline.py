"""Tell the service worker what the site holds, so that it saves only what has changed."""

import hashlib
import html
from pathlib import Path
from urllib.parse import quote

from playaid.core.game import Game
from playaid.publish.site.export.pool import announcement

# A site with up to this much in pages, scripts and styles is saved whole on the first visit, and a
# larger one a game at a time. Compressed by its host, that is about a fifth as much to fetch.
MAX_BYTES_SAVED_AT_ONCE = 6_000_000

_SAVED_AHEAD = (".html", ".js", ".css", ".svg", ".webmanifest")
_SAVED_WHEN_ASKED_FOR = (".pdf", ".csv", ".json", ".png", ".jpg")


def fingerprint(*files: Path) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def stamped(page: str, game: Game) -> str:
    """With what the scripts need at its foot. By its edition, a page tells that it is outdated."""
    edition = hashlib.sha256(page.encode()).hexdigest()[:10]
    battles = html.escape(" ".join(game.battles))
    return f'{page}<i id="stamp" data-edition="{edition}" data-battle-ids="{battles}" hidden></i>'


def write_file_list(site: Path, assets: str) -> None:
    listing = site / "assets" / "files.js"
    files: dict[str, str] = {}
    downloads: dict[str, tuple[str, int]] = {}
    bytes_ahead = 0
    for path in sorted(site.rglob("*"), key=Path.as_posix):
        if path in (listing, site / "sw.js") or not path.is_file():
            continue
        address = quote(path.relative_to(site).as_posix())
        if path.suffix in _SAVED_AHEAD:
            files[address] = fingerprint(path)
            bytes_ahead += path.stat().st_size
        elif path.suffix in _SAVED_WHEN_ASKED_FOR:
            downloads[address] = (fingerprint(path), path.stat().st_size)
    whole = bytes_ahead <= MAX_BYTES_SAVED_AT_ONCE
    described = {"assets": assets, "whole": whole, "files": files, "downloads": downloads}
    listing.write_bytes(announcement("site-files", described).encode())
