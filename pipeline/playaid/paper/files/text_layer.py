"""The words of a PDF's page, from where each of its characters is set."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from playaid.paper.geometry import Rect, around
from playaid.paper.page import SMALLEST_WORD, PageWord

# In sizes.
NARROWEST_SPACE = 0.2
RAISED = 0.28
_CAPITAL = 0.6  # As a share of the height of its line.
_SAME_LINE = 0.9  # In sizes: a raised note is no higher.

LEAST_SPACED_LETTERS = 6
WIDER_THAN_LETTER_GAP = 1.6

_PDFIUM_HYPHEN = 2  # What it gives for a hyphen that ends a line.
_LIGATURES = re.compile("[\ufb00-\ufb06]")
_LEADER = re.compile(r"(?:\. ?){5,}|(?:… ?){2,}[. ]*")
UNKNOWN = "\ufffd"


class SetCharacter(NamedTuple):
    text: str
    ink: Rect
    advance: Rect  # The room that it takes on its line.
    baseline: float


class PageView(NamedTuple):
    """How a page is drawn: turned so that most of its text is level, and scaled to pixels."""

    scale: float
    quarter_turns: int
    width: int
    height: int


def quarter_turns_of_text(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> int:
    """By how many more turns to the right most of the page's text would be level."""
    count = text.count_chars()
    sample = range(0, count, max(count // 200, 1))
    turns = Counter(
        _turns(text, index) for index in sample if not raw.FPDFText_IsGenerated(text, index)
    )
    if not turns:
        return 0
    return int(turns.most_common(1)[0][0] - page.get_rotation() // 90) % 4


def _turns(text: pdfium.PdfTextPage, index: int) -> int:
    """Which way a character runs. Its angle would mislead, as a false italic is a slant."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    return round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4


def words_of(page: pdfium.PdfPage, text: pdfium.PdfTextPage, view: PageView) -> list[PageWord]:
    runs: list[list[SetCharacter]] = [[]]
    for character in _without_leaders(list(_characters(page, text, view))):
        if character is None or (runs[-1] and not _follows(runs[-1], character)):
            runs.append([])
        if character is not None:
            runs[-1].append(character)
    runs = [run for run in runs if run]
    heights = sorted(filter(None, map(_height, runs)))
    if not heights:
        return []
    size = heights[len(heights) * 2 // 3]
    return list(dict.fromkeys(_word(run, size) for run in _with_notes_attached(runs)))


def turned_words_of(
    page: pdfium.PdfPage, text: pdfium.PdfTextPage, view: PageView
) -> Iterator[PageWord]:
    """Those that run up or down the page. They are found in a view that is turned to suit."""
    ways = {_turns(text, index) for index in range(text.count_chars())}
    for quarters in (1, 3):
        turned = PageView(view.scale, (view.quarter_turns + quarters) % 4, view.height, view.width)
        if _level(page, turned) not in ways:
            continue
        for word in words_of(page, text, turned):
            left, top, right, bottom = word.rect
            if quarters == 1:
                rect = Rect(top, view.height - right, bottom, view.height - left)
            else:
                rect = Rect(view.width - bottom, left, view.width - top, right)
            yield word._replace(rect=rect, is_turned=True)


def text_of_line(words: Sequence[PageWord]) -> str:
    """A title may be set as `C o m b a t   T a b l e`, with only its wider gaps for spaces."""
    letters = sum(len(word.text) == 1 and word.text.isalpha() for word in words)
    if letters < max(LEAST_SPACED_LETTERS, 0.7 * len(words)):
        return " ".join(word.text for word in words)
    gaps = [after.rect.left - before.rect.right for before, after in pairwise(words)]
    space = WIDER_THAN_LETTER_GAP * median(gaps)
    pieces = (" " * (gap > space) + word.text for gap, word in zip([0, *gaps], words, strict=True))
    return "".join(pieces)


def _level(page: pdfium.PdfPage, view: PageView) -> int:
    """Which way the characters run that are level in a view."""
    return int(view.quarter_turns + page.get_rotation() // 90) % 4


def _characters(
    page: pdfium.PdfPage, text: pdfium.PdfTextPage, view: PageView
) -> Iterator[SetCharacter | None]:
    """In the order that they are set, with None for a space."""
    to_pixels = _to_pixels(page, view)
    level = _level(page, view)
    whole_page = Rect(0, 0, view.width, view.height)
    x, y = ctypes.c_double(), ctypes.c_double()

    def in_pixels(box: Sequence[float]) -> Rect:
        corners = (to_pixels.on_point(*box[:2]), to_pixels.on_point(*box[2:]))
        return around(Rect(*corner, *corner) for corner in corners)

    for index in range(text.count_chars()):
        character = _as_text(raw.FPDFText_GetUnicode(text, index))
        if character in "\r\n" and raw.FPDFText_IsGenerated(text, index):
            continue  # PDFium may put one before a ligature. Positions show where a line ends.
        if character.isspace() or _turns(text, index) != level:
            yield None
            continue
        ink = in_pixels(text.get_charbox(index))
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        if whole_page.holds(ink.x, ink.y):
            advance = in_pixels(text.get_charbox(index, loose=True))
            yield SetCharacter(character, ink, advance, to_pixels.on_point(x.value, y.value)[1])


def _without_leaders(characters: list[SetCharacter | None]) -> list[SetCharacter | None]:
    """The dots from a label to its cell count as spaces."""
    text = "".join(each.text[0] if each else " " for each in characters)
    for leader in _LEADER.finditer(text):
        characters[leader.start() : leader.end()] = [None] * len(leader[0])
    return characters


def _to_pixels(page: pdfium.PdfPage, view: PageView) -> pdfium.PdfMatrix:
    """PDFium converts to whole pixels only, so three far points give its matrix."""
    far = 10_000
    converter = pdfium.PdfPosConv(
        page, (0, 0, view.width * 100, view.height * 100, view.quarter_turns)
    )
    (e, f), (a, b), (c, d) = (converter.to_bitmap(*point) for point in ((0, 0), (far, 0), (0, far)))
    steps = ((a - e) / far, (b - f) / far, (c - e) / far, (d - f) / far)
    return pdfium.PdfMatrix(*(value / 100 for value in (*steps, e, f)))


def _as_text(code: int) -> str:
    if code in (_PDFIUM_HYPHEN, 0xAD, 0x2010, 0xFFFE):
        return "-"
    if code > 0x10FFFF or not (chr(code).isprintable() or chr(code).isspace()):
        return UNKNOWN
    return _LIGATURES.sub(lambda each: unicodedata.normalize("NFKC", each[0]), chr(code))


def _follows(run: list[SetCharacter], character: SetCharacter) -> bool:
    last = run[-1]
    size = _CAPITAL * max(last.advance.height, character.advance.height)
    gap = character.advance.left - last.advance.right
    is_level = abs(character.baseline - last.baseline) < _SAME_LINE * size
    return is_level and character.ink.x > last.ink.left and gap < NARROWEST_SPACE * size


def _with_notes_attached(runs: list[list[SetCharacter]]) -> list[list[SetCharacter]]:
    """PDFium may put a space before a raised note, where the page has none."""
    attached = runs[:1]
    for run in runs[1:]:
        before = attached[-1]
        size = _height(before)
        is_raised = RAISED * size < before[0].baseline - run[0].baseline < size
        if is_raised and abs(run[0].advance.left - before[-1].advance.right) < size / 2:
            attached[-1] = before + run
        else:
            attached.append(run)
    return attached


def _height(run: list[SetCharacter]) -> float:
    return max((each.baseline - each.ink.top for each in run if each.text.isalnum()), default=0)


def _word(run: list[SetCharacter], usual_size: float) -> PageWord:
    size = max(_height(run), SMALLEST_WORD * usual_size)
    body = len(run)
    while body > 1 and run[0].baseline - run[body - 1].baseline > RAISED * size:
        body -= 1
    text = "".join(each.text for each in run[:body])
    note = "".join(each.text for each in run[body:])
    if note.isalnum() and note not in ("st", "nd", "rd", "th"):
        note = f"^{note}"
    elif re.fullmatch(r"\w+(?:,\w+)+", note):
        note = f"^{{{note}}}"
    baseline = median(each.baseline for each in run[:body])
    is_mark = not any(map(str.isalnum, text))
    rect = around(each.ink for each in run)
    return PageWord(rect, baseline, usual_size if is_mark else size, is_mark, text + note)
