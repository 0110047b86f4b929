"""Tell a build's files from a user's in an output folder that has no record.

The first release kept none, and a record can be deleted. But the outputs vouch for each other:
the site lists its pages with their fingerprints, and has a twin of every PDF and data file. A
file that nothing vouches for is taken to be the user's.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from playaid.publish.output.record import Record, checksum, is_plain_file

_FILE_LIST = "site/assets/files.js"
_PACKAGE = "data/datapackage.json"
_SHELF_FILES = ("datapackage.json", "charts.sqlite", "metadata.json")
# The list leaves out the service worker, so this is the fingerprint of the first release's.
_FIRST_SERVICE_WORKER = {"site/sw.js": "be0af772ef"}
_PLAY_AID = re.compile(r".+-(letter|a4)\.pdf")


def has_our_package(out: Path) -> bool:
    """The first release's has our name. A later one may have a club's, but says what made it."""
    package = out / _PACKAGE
    if not package.is_file():
        return False
    opening = package.read_bytes()[:40]
    return b'"name": "playaid"' in opening or b'"generator": "playaid"' in opening


def infer_record(out: Path) -> Record:
    fingerprints = _listed_fingerprints(out)
    if not fingerprints:
        return Record({})
    names = [_FILE_LIST]
    for name, fingerprint in (_FIRST_SERVICE_WORKER | fingerprints).items():
        if is_plain_file(out / name) and checksum(out / name).startswith(fingerprint):
            names.append(name)
    pairs = [(f"site/{file}", f"data/{file}") for file in _SHELF_FILES]
    for page in fingerprints:
        pairs += _twins_of(out, Path(page))
    for twins in pairs:
        if _are_alike(out / twins[0], out / twins[1]):
            names += twins
    return Record({name: [checksum(out / name)] for name in names})


def _listed_fingerprints(out: Path) -> dict[str, str]:
    """From the list that the site keeps for offline use: a script around a JSON object."""
    try:
        script = (out / _FILE_LIST).read_text("utf-8")
        listed, _ = json.JSONDecoder().raw_decode(script, script.index('{"'))
        files = listed["files"]
        return {f"site/{unquote(address)}": str(files[address]) for address in files}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _twins_of(out: Path, page: Path) -> Iterator[tuple[str, str]]:
    """A chart's page comes with its data, and a game's home page with its play aids."""
    if page.suffix != ".html":
        return
    game = page.parent.name
    chart = page.stem
    for file in (f"{chart}.csv", f"{chart}.json", f"frames/{chart}.csv", f"plans/{chart}.json"):
        yield f"site/{game}/{file}", f"data/{game}/{file}"
    if page.stem == "index":
        for pdf in (out / page.parent).glob("*.pdf"):
            if pdf.name.startswith(f"{game}-") and _PLAY_AID.fullmatch(pdf.name):
                yield f"site/{game}/{pdf.name}", f"pdf/{pdf.name}"


def _are_alike(one: Path, other: Path) -> bool:
    return is_plain_file(one) and is_plain_file(other) and checksum(one) == checksum(other)
