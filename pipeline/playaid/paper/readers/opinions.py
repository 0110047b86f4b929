"""Have the cells of a page read twice over, and say of each whether the readings agree."""

import re
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from playaid.paper.image.crops import Crop
from playaid.paper.page import TextReading, Unsure
from playaid.paper.readers.models import ReaderPair
from playaid.paper.readers.twins import twins_of
from playaid.sources.lookalikes import skeleton

LEAST_CONFIDENCE = 0.6
LEAST_CONFIDENCE_ALONE = 0.9  # With no other reader to catch a mistake.
SURE = 0.97
MOST_CONFIDENCE = 0.995
MOST_TWINS = 0.8  # The share of them that must agree.
BEYOND_TWINS = 0.99  # With this confidence, a reading stands against its twins'.
LEAST_TWINS = 2

# Tesseract gives both cases of a lone letter that has one shape: `Cc`.
_BOTH_CASES = re.compile(r"(?<![A-Za-z])([COSUVWXZ])(?=[cosuvwxz](?![A-Za-z]))(?i:\1)")
# What Tesseract makes of a raised note, a dagger or a speck.
_ODD_SIGN = re.compile(r"[?!°®©™§¢£€«»~_\\|{}“”‘’]$|^[‘’“”_~]")
_STOPS = ".,:°"
_TWO_WORDS = re.compile(r"\w [A-Za-z]{2}")


def read_with_care(crops: Sequence[Crop], readers: ReaderPair) -> list[TextReading]:
    if not crops:
        return []
    twins = twins_of(crops)
    first, second = _two_readings(crops, twins, readers)
    opinions = [[_tidied(one), _tidied(other)] for one, other in zip(first, second, strict=True)]
    _ask_again(crops, opinions, readers)
    readings = [_verdict(each, readers) for each in opinions]
    return _with_twins_compared(twins, readings, readers)


def _two_readings(
    crops: Sequence[Crop], twins: list[list[int]], readers: ReaderPair
) -> tuple[list[TextReading], list[TextReading]]:
    """A lone reader reads each crop twice, at two sizes."""
    ppocr, tesseract = readers
    if tesseract is None:
        assert ppocr
        return ppocr.read(crops), ppocr.read(crops, again=True)
    with ThreadPoolExecutor(1) as pool:
        second = pool.submit(tesseract.read, crops, again=ppocr is None)
        if ppocr is None:
            return tesseract.read(crops), second.result()

        # PP-OCR is the slower. So it reads the first of each set of twins, and then any other in
        # which Tesseract sees something else.
        eldest = [min([index, *own]) for index, own in enumerate(twins)]
        firsts = sorted(set(eldest))
        read = dict(zip(firsts, ppocr.read([crops[index] for index in firsts]), strict=True))
        checks = second.result()
    odd = [
        index
        for index, twin in enumerate(eldest)
        if index not in read
        and (read[twin].confidence < SURE or not _agree(read[twin], checks[index]))
    ]
    read.update(zip(odd, ppocr.read([crops[index] for index in odd]), strict=True))
    return [read.get(index) or read[twin] for index, twin in enumerate(eldest)], checks


def _tidied(reading: TextReading) -> TextReading:
    text = plain_dashes(_BOTH_CASES.sub(r"\1", reading.text))
    return reading._replace(text=text, others=tuple(map(plain_dashes, reading.others)))


def plain_dashes(text: str) -> str:
    """No reader tells a minus from a hyphen, so both are written as the one that can be typed."""
    return re.sub(r"[–−]|—(?= ?\d)|(?<=/)—|—(?=/)", "-", text)


def _best_spaced(best: TextReading, opinions: Sequence[TextReading]) -> str:
    """PP-OCR may run two closely set words together, where Tesseract does not."""
    for other in opinions:
        words = other.text.split()
        is_same = "".join(words) == best.text.replace(" ", "")
        if is_same and len(words) > len(best.text.split()) and _TWO_WORDS.search(other.text):
            return other.text
    return best.text


def _agree(one: TextReading, other: TextReading) -> bool:
    return bool(one.text) and skeleton(one.text) == skeleton(other.text)


def _ask_again(
    crops: Sequence[Crop], opinions: list[list[TextReading]], readers: ReaderPair
) -> None:
    """Where two readings differ, Tesseract has another try, with only the page's own characters."""
    disputed = [index for index, each in enumerate(opinions) if not _agree(*each)]
    if not disputed or not readers.tesseract:
        return
    known = [each[0].text for each in opinions if readers.ppocr or _agree(*each)]
    alphabet = "".join(sorted({*"".join(known), *"0123456789-+"} - {" "}))
    again = readers.tesseract.read([crops[index] for index in disputed], True, alphabet)
    for index, reading in zip(disputed, again, strict=True):
        opinions[index].append(_tidied(reading))


def _verdict(opinions: list[TextReading], readers: ReaderPair) -> TextReading:
    """PP-OCR's reading stands, and is sure if Tesseract came to it. Else the most votes have it."""
    if readers.ppocr:
        best = next((each for each in opinions if each.text), opinions[0])
    else:
        best = max(
            opinions,
            key=lambda one: (sum(_agree(one, other) for other in opinions), one.confidence),
        )
    dissent = [each.text for each in opinions if each.text and not _agree(each, best)]
    if len(dissent) == 1 and len(opinions) > 2 and dissent[0].rstrip(_STOPS) == best.text:
        dissent = []  # Outvoted, and over no more than a stop that Tesseract is apt to imagine.
    others = tuple(dict.fromkeys((*dissent, *best.others)))
    votes = sum(_agree(best, each) for each in opinions)

    least = LEAST_CONFIDENCE
    if not readers.tesseract:
        least = LEAST_CONFIDENCE_ALONE
    unsure = None
    if not best.text:
        unsure = Unsure.UNREADABLE
    elif votes < 2 or (dissent and not readers.ppocr):
        unsure = Unsure.READERS_DIFFER if dissent else Unsure.UNREADABLE
    elif not readers.ppocr and _ODD_SIGN.search(best.text):
        unsure = Unsure.STRAY_MARK
    elif max(each.confidence for each in opinions if _agree(each, best)) < least:
        unsure = Unsure.UNREADABLE
    return TextReading(
        _best_spaced(best, opinions), min(best.confidence, MOST_CONFIDENCE), others, unsure
    )


def _with_twins_compared(
    twins: list[list[int]], readings: list[TextReading], readers: ReaderPair
) -> list[TextReading]:
    """Doubt a cell that looks just like several others, and was read otherwise than they were."""
    compared = list(readings)
    for index, alike in enumerate(twins):
        own = readings[index]
        sure = [readings[twin] for twin in alike if not readings[twin].unsure]
        if len(sure) < LEAST_TWINS:
            continue
        ((text, count),) = Counter(each.text for each in sure).most_common(1)
        if count < MOST_TWINS * len(sure):
            continue
        if skeleton(text) == skeleton(own.text):
            if not readers.ppocr:
                # Its twins are all the second opinion that one reader can have.
                compared[index] = own._replace(unsure=None)
        elif own.unsure:
            others = (own.text, *(other for other in own.others if other != text))
            compared[index] = own._replace(text=text, others=tuple(filter(None, others)))
        elif own.confidence < BEYOND_TWINS:
            compared[index] = own._replace(others=(text,), unsure=Unsure.LOOKS_LIKE_ANOTHER)
    return compared
