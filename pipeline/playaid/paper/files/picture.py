"""Decode a picture, the right way up and no larger than there is use for."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageFile, ImageOps

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.paper.files.kinds import PaperKind, refuse_if_too_many_pixels, too_many_pixels

USEFUL_PIXELS = 36_000_000  # A letter sheet at 600 dpi.


@contextmanager
def opened(path: Path, kind: PaperKind) -> Iterator[Image.Image]:
    """With only its header read. A fault in decoding it, inside the block, becomes a refusal."""
    # WeasyPrint turns this on when it is imported, and half a picture would then make half a chart.
    ImageFile.LOAD_TRUNCATED_IMAGES = False
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Of size, which is checked here, and of odd metadata.
            with Image.open(path, formats=[kind.name]) as picture:
                refuse_if_too_many_pixels(path, *picture.size)
                yield picture
    except Image.DecompressionBombError:
        raise too_many_pixels(path) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, TypeError) as error:
        if getattr(error, "errno", None):
            raise  # The disk's fault, and not the picture's.
        template = "{path} is a damaged {kind} picture. Save or download it again."
        raise PlayaidError(Message(template, path=path, kind=kind.name), "damaged") from None


def count_pages(path: Path, kind: PaperKind) -> int:
    """Only a TIFF's frames are pages. Others' are a film, or a camera's own extras."""
    with opened(path, kind) as picture:
        if kind is PaperKind.TIFF:
            return int(getattr(picture, "n_frames", 1))
        return 1


def decoded(path: Path, kind: PaperKind, page: int) -> Image.Image:
    with opened(path, kind) as picture:
        if page > 1:
            picture.seek(page - 1)
            refuse_if_too_many_pixels(path, *picture.size)
        if picture.width * picture.height > USEFUL_PIXELS:
            picture.draft("RGB", (picture.width // 2, picture.height // 2))
        ImageOps.exif_transpose(picture, in_place=True)
        colours = _on_white(picture)
    shrink = math.ceil(math.sqrt(colours.width * colours.height / USEFUL_PIXELS))
    return colours.reduce(shrink) if shrink > 1 else colours


def _on_white(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip.
        picture = picture.convert("I").point(lambda level: level * (1 / 257)).convert("L")
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    layer = picture.convert("RGBA")
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(layer, mask=layer)
    return paper
