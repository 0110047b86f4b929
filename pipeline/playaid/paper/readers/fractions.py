"""Read a cell again in parts, where it has a fraction such as the ½ of a road."""

import re
from collections.abc import Sequence

from playaid.paper.image.crops import Crop
from playaid.paper.image.fractions import fraction_in
from playaid.paper.page import TextReading, Unsure
from playaid.paper.readers.models import ReaderPair
from playaid.paper.readers.opinions import read_with_care

_FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
_SIGN_OF_ONE = re.compile(f"[%{''.join(_FRACTIONS.values())}]")
_ONES = str.maketrans("Il|]", "1111", " ")


def with_fractions(
    crops: Sequence[Crop], readings: Sequence[TextReading], readers: ReaderPair
) -> list[TextReading]:
    suspects = {
        index: parts
        for index, reading in enumerate(readings)
        if _may_have_fraction(reading) and (parts := fraction_in(crops[index]))
    }
    pieces = [piece for parts in suspects.values() for piece in parts if piece]
    read = iter(read_with_care(pieces, readers))
    mended = list(readings)
    for index, parts in suspects.items():
        before, fraction, after = (next(read) if piece else TextReading("") for piece in parts)
        mended[index] = _joined(before, fraction, after) or readings[index]
    return mended


def _may_have_fraction(reading: TextReading) -> bool:
    texts = (reading.text, *reading.others)
    return bool(reading.unsure) or any(map(_SIGN_OF_ONE.search, texts))


def _joined(before: TextReading, fraction: TextReading, after: TextReading) -> TextReading | None:
    """None if it is no fraction after all. A per cent sign has the same shape."""
    sign = _FRACTIONS.get(fraction.text.translate(_ONES))
    if sign is None:
        return None

    def text(start: str, end: str) -> str:
        return re.sub(rf"(?<=[A-Za-z]{{2}})(?={sign})|(?<={sign})(?=\w)", " ", start + sign + end)

    others = [text(other, after.text) for other in before.others]
    others += [text(before.text, other) for other in after.others]
    is_unsure = before.unsure or fraction.unsure or after.unsure
    return TextReading(
        text(before.text, after.text),
        before.confidence * fraction.confidence * after.confidence,
        tuple(others),
        Unsure.UNREADABLE if is_unsure else None,
    )
