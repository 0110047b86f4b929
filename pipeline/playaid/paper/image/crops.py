"""Cut a phrase out of its page as a reader likes it: black on white, alone, and of one size."""

from typing import NamedTuple

import cv2
import numpy as np

from playaid.paper.geometry import Rect, around
from playaid.paper.image.glyphs import is_dash
from playaid.paper.image.masks import Pixels, square
from playaid.paper.image.prepare import InkedPage
from playaid.paper.page import Phrase

BARE_GROUND = 0.12  # Ink that is fainter than this share of a phrase's darkest is wiped away.
FULL_BLACK = 0.9

# In sizes.
RAISED = 0.26  # A glyph that ends this far above the baseline is a raised note.
SMALLEST_RAISED = 0.25
MID_HEIGHT = 0.3  # In sizes: how far a dash may be from the middle of its line.
SMALLEST_NOTE, LARGEST_NOTE = 0.45, 0.95  # As shares of the glyph before it.
FULL_HEIGHT = 0.7  # In sizes: a figure or a capital is taller.

LONGEST_NOTE = 3  # In glyphs.


class Crop(NamedTuple):
    ink: Pixels  # Trimmed to the print: 0 for ground, and 255 for the darkest.
    size: float
    strength: float  # How dark its darkest ink was, as a share of the page's usual.

    def turned(self, quarters: int) -> "Crop":
        """To the left."""
        return self._replace(ink=np.ascontiguousarray(np.rot90(self.ink, quarters)))

    def framed(self, size: float, height: int, margin: int, stretch: float = 1) -> Pixels:
        """Black on white with capitals `size` pixels tall, in the middle of a strip."""
        rows, columns = self.ink.shape
        factor = min(size / self.size, (height - 2) / rows)
        shape = (max(round(columns * factor * stretch), 1), max(round(rows * factor), 1))
        ink = cv2.resize(self.ink, shape, interpolation=cv2.INTER_CUBIC)
        top = (height - shape[1]) // 2
        return 255 - np.pad(ink, ((top, height - shape[1] - top), (margin, margin)))


class Shapes(NamedTuple):
    """What can be told of a phrase with no reader."""

    glyphs: list[int]  # From left to right.
    raised: list[int]  # Those at its end that are raised, as in `Woods²`.
    dashes: int  # How many of its glyphs are dashes.
    starts_with_dash: bool
    ends_with_dash: bool


def crop_of(page: InkedPage, glyphs: list[int], size: float) -> Crop:
    rect = around(page.blots.rects[glyph] for glyph in glyphs).grown(size / 8, size / 8)
    window = (
        slice(max(int(rect.top), 0), int(rect.bottom) + 1),
        slice(max(int(rect.left), 0), int(rect.right) + 1),
    )
    labels = page.blots.labels[window]
    own = np.isin(labels, glyphs).astype(np.uint8)
    foreign = page.ink.mask[window] & (1 - np.isin(labels, _inside(page, labels, rect) + glyphs))
    is_wiped = cv2.dilate(foreign.astype(np.uint8), square(5)) > cv2.dilate(own, square(3))
    strength = np.where(is_wiped, 0, page.ink.strength[window]).astype(np.float32)
    darkest = max(float(np.percentile(strength[own > 0], 95)), 1)
    ink = np.clip((strength / darkest - BARE_GROUND) / (FULL_BLACK - BARE_GROUND), 0, 1)
    return Crop((ink * 255).astype(np.uint8), size, darkest / page.ink.usual)


def _inside(page: InkedPage, labels: Pixels, rect: Rect) -> list[int]:
    """The blots that lie wholly in a rectangle, such as the dots that no word took."""
    inside = []
    for label in np.unique(labels).tolist():
        blot = page.blots.rects.get(label)
        if blot and rect.holds(blot.left, blot.top) and rect.holds(blot.right, blot.bottom):
            inside.append(label)
    return inside


def shapes_of(page: InkedPage, phrase: Phrase) -> Shapes:
    rects, size = page.blots.rects, phrase.size
    baseline = phrase.baseline - phrase.words[0].sunk
    middle = baseline - size / 2
    glyphs = sorted(
        (glyph for word in phrase.words for glyph in word.glyphs), key=rects.__getitem__
    )

    def is_lone_dash(glyph: int) -> bool:
        rect = rects[glyph]
        is_mid_height = abs(rect.y - middle) < MID_HEIGHT * size
        others = (rects[other] for other in glyphs if other != glyph)
        is_alone = all(rect.shared_width(other) < rect.width / 3 for other in others)
        return is_dash(rect, size) and is_mid_height and is_alone

    dashes = list(filter(is_lone_dash, glyphs))
    raised: list[int] = []
    for glyph in reversed(glyphs[1:]):
        rect = rects[glyph]
        is_high = rect.bottom < baseline - RAISED * size and rect.top < middle - size / 4
        is_clear = all(rects[other].right < rect.x for other in glyphs[: glyphs.index(glyph)])
        if phrase.is_mark or not is_high or not is_clear or rect.height < SMALLEST_RAISED * size:
            break
        raised.insert(0, glyph)
    raised = max(raised, _long_raised_note(glyphs, rects, size), key=len)
    return Shapes(glyphs, raised, len(dashes), glyphs[0] in dashes, glyphs[-1] in dashes)


def _long_raised_note(glyphs: list[int], rects: dict[int, Rect], size: float) -> list[int]:
    """In `7ᴬʳᵗ` the note has most of the glyphs, and so misleads about the baseline."""
    for start in range(max(len(glyphs) - LONGEST_NOTE, 1), len(glyphs)):
        last = rects[glyphs[start - 1]]
        note = around(rects[glyph] for glyph in glyphs[start:])
        # Letters that only follow a `y` end above its tail too, but rise no higher than the rest.
        top = min(rects[glyph].top for glyph in glyphs[:start])
        is_raised = note.bottom < last.bottom - last.height / 3 and note.top < top - size / 20
        is_note_sized = SMALLEST_NOTE * last.height < note.height < LARGEST_NOTE * last.height
        is_next = -1 <= note.left - last.right < size / 2
        if last.height > FULL_HEIGHT * size and is_raised and is_note_sized and is_next:
            return glyphs[start:]
    return []
