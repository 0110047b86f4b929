"""Turn a page that lies on its side or its head, as a wide chart in a rulebook may."""

from statistics import mean, median

from PIL import Image

from playaid.core.errors import PlayaidError
from playaid.paper.image.prepare import prepare
from playaid.paper.image.scale import print_size
from playaid.paper.page import Phrase
from playaid.paper.readers.models import Readers
from playaid.paper.readers.pictured import PicturedPage

SAMPLE = 8  # Of the page's words.
READS_WELL = 0.9  # The mean confidence in them.
LEGIBLE = 0.75
CLEARLY_BETTER = 0.08
LEAST_WORDS = 8
PATCH = 50  # The side of the piece of the page that is tried each way up, in sizes.

_TURNS = (Image.Transpose.ROTATE_270, Image.Transpose.ROTATE_90, Image.Transpose.ROTATE_180)


def right_way_up(page: PicturedPage, picture: Image.Image, readers: Readers) -> PicturedPage:
    """As it is, unless its words read badly so and well another way."""
    if len(page.content.words) < LEAST_WORDS:
        return page
    try:
        as_it_is = _legibility(page)
    except PlayaidError:
        return page  # A want of readers is only a fault if there turns out to be a table.
    if as_it_is >= READS_WELL:
        return page

    patch = _busiest_patch(page)
    legibilities = {
        turn: _legibility(_prepared(patch.transpose(turn), readers) or page) for turn in _TURNS
    }
    best = max(_TURNS, key=legibilities.__getitem__)
    if legibilities[best] < max(LEGIBLE, as_it_is + CLEARLY_BETTER):
        return page
    return _prepared(picture.transpose(best), readers) or page


def _prepared(picture: Image.Image, readers: Readers) -> PicturedPage | None:
    size = print_size(picture)
    return PicturedPage(prepare(picture, size), readers) if size else None


def _busiest_patch(page: PicturedPage) -> Image.Image:
    words, whole = page.content.words, page.picture()
    x, y = median(word.rect.x for word in words), median(word.rect.y for word in words)
    reach = PATCH / 2 * page.content.size
    return whole.crop(
        (
            max(x - reach, 0),
            max(y - reach, 0),
            min(x + reach, whole.width),
            min(y + reach, whole.height),
        )
    )


def _legibility(page: PicturedPage) -> float:
    """Of the words with most glyphs, since a lone `8` or `H` reads well either way up."""
    words = [word for word in page.content.words if not (word.is_mark or word.is_turned)]
    words.sort(key=lambda word: -min(len(word.glyphs), 4))
    longest = words[: max(len(words) // 3, SAMPLE)]
    sample = [Phrase([word]) for word in longest[:: max(len(longest) // SAMPLE, 1)]]
    if not sample:
        return 0
    page.read_text(sample)
    return mean(phrase.reading.confidence for phrase in sample)
