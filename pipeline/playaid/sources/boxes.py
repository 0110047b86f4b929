"""Where each cell of a scan is in the picture that the scan was read from.

    ocr/card.jpg            the original
    ocr/card.txt            the scan: what was read, with a tab between cells
    ocr/card.page-1.webp    the page, straightened
    ocr/card.boxes.json     for each line of the scan: its page, and the box of each cell there

`import` writes them all, and game.toml pins them. So nothing after the import needs a reader.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from playaid.core.errors import DataError
from playaid.core.game import Game
from playaid.core.message import Message
from playaid.core.place import Box


class BoxedLine(NamedTuple):
    picture: str  # The file of its straightened page, in whose pixels the boxes are.
    boxes: tuple[Box | None, ...]  # One for each cell. None where there is nothing to show.
    confidences: tuple[float, ...]


def boxes_file(scan: str) -> str:
    return str(PurePosixPath(scan).with_suffix(".boxes.json"))


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return "sha256:" + hashlib.file_digest(file, "sha256").hexdigest()


def format_boxes(lines: Mapping[int, BoxedLine]) -> str:
    """All on one line, so that no change of line ends can break its pin."""
    described = {}
    for number, line in lines.items():
        described[number] = {
            "page": next((box.page for box in line.boxes if box), 1),
            "picture": line.picture,
            "boxes": [box and box[1:] for box in line.boxes],
            "confidences": line.confidences,
        }
    return json.dumps({"lines": described}, separators=(",", ":"))


def read_boxes(game: Game, scan: str) -> dict[int, BoxedLine]:
    """By line. None for a scan that is only text, or whose boxes `check` finds changed."""
    file = boxes_file(scan)
    if file not in game.pictures.get(scan, {}) or not is_as_pinned(game, scan, file):
        return {}
    try:
        return {
            int(number): BoxedLine(
                str(line["picture"]),
                tuple(box and Box(int(line["page"]), *map(float, box)) for box in line["boxes"]),
                tuple(map(float, line["confidences"])),
            )
            for number, line in json.loads((game.folder / file).read_bytes())["lines"].items()
        }
    except (ValueError, KeyError, TypeError, AttributeError):
        cause = "is not a file of boxes. Restore it, or import the picture again"
        raise DataError(game.folder / file, 1, cause, "checksum") from None


def is_as_pinned(game: Game, scan: str, file: str) -> bool:
    path = game.folder / file
    if not path.resolve().is_relative_to(game.folder.resolve()) or not path.is_file():
        return False
    pin = game.pictures[scan].get(file)
    if file_checksum(path) == pin:
        return True
    if file != boxes_file(scan):
        return False
    # It is written with no line break at its end, and tidying tools add one.
    return "sha256:" + hashlib.sha256(path.read_bytes().rstrip(b"\r\n")).hexdigest() == pin


def changed_pictures(game: Game) -> Iterator[DataError]:
    """A game whose pictures are private may be passed on without them."""
    for scan, pinned in game.pictures.items():
        for file in pinned:
            is_left_out = game.has_private_pictures and not (game.folder / file).exists()
            if not is_left_out and not is_as_pinned(game, scan, file):
                template = "{file} is missing, or has changed since {scan} was read. Restore it"
                cause = Message(template, file=file, scan=scan)
                yield game.keys.table("pictures").table(scan).error(file, cause, "checksum")
