"""Read the phrases of a picture: by their shape where that is surer, and else with the readers."""

import re
from collections.abc import Sequence
from math import prod
from statistics import median

from PIL import Image

from playaid.paper.geometry import Rect
from playaid.paper.image.crops import Crop, Shapes, crop_of, shapes_of
from playaid.paper.image.glyphs import is_dash
from playaid.paper.image.prepare import InkedPage
from playaid.paper.image.turned import lines_of_heading
from playaid.paper.page import PageContent, PageWord, Phrase, TextReading, Unsure
from playaid.paper.readers.fractions import with_fractions
from playaid.paper.readers.models import Readers
from playaid.paper.readers.opinions import MOST_CONFIDENCE, plain_dashes, read_with_care
from playaid.sources.lookalikes import skeleton

# As shares of the page's usual strength of ink.
FAINT_PRINT = 0.45
FAINT_DASH = 0.3
TRACE = 0.17

ROUND = 1.15  # The most that a bullet is wider than it is tall.
SHORT_PHRASE = 3  # In sizes.

EM_DASH = 1.0  # The least width of one, in sizes. Any shorter dash is written as a hyphen.
WELL_SEEN = 0.95  # The confidence in a raised note that is read alone.
_ANY_DASH = "-–—−"
_NOTE_SIGNS = re.compile(r"[*†‡°]+$")
_RAISED_AS_PLAIN = str.maketrans("¹²³ªº", "123ao")


class PicturedPage:
    def __init__(self, page: InkedPage, readers: Readers) -> None:
        self._page = page
        self._readers = readers
        # A title is read with its table, before it is known to be none of it.
        self._read_with_care: dict[tuple[PageWord, ...], TextReading] = {}

    @property
    def content(self) -> PageContent:
        return self._page.content

    def picture(self) -> Image.Image:
        return Image.fromarray(self._page.colours)

    def has_trace(self, rect: Rect) -> bool:
        left, top, right, bottom = (max(int(edge), 0) for edge in rect)
        ink = self._page.ink
        return bool(ink.strength[top:bottom, left:right].max(initial=0) > TRACE * ink.usual)

    def read_text(self, lines: Sequence[Phrase]) -> None:
        unread = []
        for line in lines:
            known = self._read_with_care.get(tuple(line.words))
            if known and line.rect.width > SHORT_PHRASE * line.size:
                line.reading = known
            else:
                unread.append(line)
        crops = [self._crop(line, shapes_of(self._page, line).glyphs) for line in unread]
        for line, reading in zip(unread, self._read_once(crops), strict=True):
            line.reading = reading._replace(text=plain_dashes(reading.text))

    def read_cells(self, tables: Sequence[Sequence[Phrase]]) -> None:
        unread = []
        for phrases in tables:
            for phrase in self._read_lone_marks(phrases):
                known = self._read_with_care.get(tuple(phrase.words))
                if known:
                    phrase.reading = known
                elif phrase.is_turned:
                    phrase.reading = self._read_turned(phrase)
                    self._read_with_care[tuple(phrase.words)] = phrase.reading
                else:
                    unread.append(phrase)
        shapes = [shapes_of(self._page, phrase) for phrase in unread]
        crops = [
            self._crop(phrase, [glyph for glyph in shape.glyphs if glyph not in shape.raised])
            for phrase, shape in zip(unread, shapes, strict=True)
        ]
        if not crops:
            return
        readings = read_with_care(crops, self._readers.pair)
        readings = with_fractions(crops, readings, self._readers.pair)
        for phrase, shape, crop, reading in zip(unread, shapes, crops, readings, strict=True):
            phrase.reading = _with_outer_dashes(_with_caret(reading), shape)
            if crop.strength < FAINT_PRINT and not reading.unsure:
                phrase.reading = phrase.reading._replace(unsure=Unsure.FAINT)
        self._read_raised_notes(
            {phrase: shape for phrase, shape in zip(unread, shapes, strict=True) if shape.raised}
        )
        self._read_with_care |= {tuple(phrase.words): phrase.reading for phrase in unread}

    def _crop(self, phrase: Phrase, glyphs: list[int]) -> Crop:
        return crop_of(self._page, glyphs, phrase.size)

    def _read_once(self, crops: Sequence[Crop]) -> list[TextReading]:
        if not crops:
            return []
        ppocr, tesseract = self._readers.pair
        reader = ppocr or tesseract
        assert reader
        return reader.read(crops)

    def _read_turned(self, heading: Phrase) -> TextReading:
        """It runs up the page or down, whichever reads better."""
        lines = lines_of_heading(heading.words[0].glyphs, self._page.blots, heading.size)
        crops = [self._crop(heading, line) for line in lines]
        upwards = [crop.turned(-1) for crop in crops]
        downwards = [crop.turned(1) for crop in reversed(crops)]
        better = max(upwards, downwards, key=lambda way: _run_on(self._read_once(way)).confidence)
        return _run_on(read_with_care(better, self._readers.pair))

    def _read_lone_marks(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        """A lone dash or bullet is told by its shape, which no reader does well. Gives the rest."""
        marks = [each for each in phrases if each.is_mark and len(each.words) == 1]
        marks = [each for each in marks if len(each.words[0].glyphs) == 1]
        dashes = [each for each in marks if is_dash(each.rect, each.size)]
        dots = [each for each in marks if each not in dashes]
        if dots and median(each.rect.width / each.rect.height for each in dots) > ROUND:
            dashes = marks  # Blur has thickened them.
        for phrase in marks:
            text = "•"
            if phrase in dashes:
                # One chart has one kind of dash.
                size = median(each.size for each in phrases)
                width = median(each.rect.width for each in dashes) / size
                text = "—" if width >= EM_DASH else "-"
            phrase.reading = TextReading(text, MOST_CONFIDENCE)
            strength = self._crop(phrase, list(phrase.words[0].glyphs)).strength
            if strength < FAINT_DASH:
                phrase.reading = TextReading(text, strength, ("",), Unsure.FAINT)
            elif phrase not in dashes and len(marks) - len(dashes) < 3:
                phrase.reading = TextReading(text, 0.5, ("-", "*"), Unsure.STRAY_MARK)
        return [phrase for phrase in phrases if phrase not in marks]

    def _read_raised_notes(self, shapes: dict[Phrase, Shapes]) -> None:
        """Each is read in its place after the word, and again alone and enlarged."""
        wholes = [self._crop(phrase, shape.glyphs) for phrase, shape in shapes.items()]
        notes = [self._crop(phrase, shape.raised) for phrase, shape in shapes.items()]
        notes = [note._replace(size=note.ink.shape[0] - note.size / 4) for note in notes]
        readings = self._read_once([*wholes, *notes])
        for index, phrase in enumerate(shapes):
            count = len(shapes[phrase].raised)
            in_place, alone = readings[index], readings[len(shapes) + index]
            phrase.reading = _with_note(phrase.reading, in_place.text, alone, count)


def _run_on(lines: Sequence[TextReading]) -> TextReading:
    return TextReading(
        " ".join(line.text for line in lines),
        prod(line.confidence for line in lines),
        lines[0].others if len(lines) == 1 else (),
        next((line.unsure for line in lines if line.unsure), None),
    )


def _with_caret(reading: TextReading) -> TextReading:
    """`Fort^2` for `Fort²`, where the note touches its word and so was read with it."""
    text = re.sub(
        r"(?<=\w)[¹²³]+$", lambda note: "^" + note[0].translate(_RAISED_AS_PLAIN), reading.text
    )
    return reading._replace(text=text)


def _with_outer_dashes(reading: TextReading, shapes: Shapes) -> TextReading:
    """A reader is apt to drop the dash of `-2` or `E/-`, or to take it for a dot."""
    text = reading.text
    if not text or len(shapes.glyphs) - len(shapes.raised) < 2:
        return reading
    if sum(map(text.count, _ANY_DASH)) < shapes.dashes:
        if shapes.starts_with_dash and text[0] not in _ANY_DASH + "+":
            text = "-" + text.lstrip("·.=~_ ")
        if shapes.ends_with_dash and text[-1] not in _ANY_DASH + "+":
            text = text.rstrip("·.=~_ ") + "-"
    if text == reading.text:
        has_lost_one = text.isdecimal() and shapes.dashes == 1 and len(text) > 1
        if not has_lost_one:
            return reading
        half = len(text) // 2
        others = (f"{text[:half]}-{text[half:]}", *reading.others)
        return TextReading(text, reading.confidence, others, Unsure.STRAY_MARK)
    if any(other.replace(" ", "") == text.replace(" ", "") for other in reading.others):
        return TextReading(text, reading.confidence)
    others = (reading.text, *reading.others)
    return TextReading(text, reading.confidence, others, reading.unsure or Unsure.STRAY_MARK)


def _with_note(base: TextReading, in_place: str, alone: TextReading, count: int) -> TextReading:
    """`Woods^2` or `Woods*`, as a scan writes them."""
    whole, without = skeleton(in_place), skeleton(base.text)
    if whole and whole != without and len(whole) <= len(without):
        # It was no note, but a piece of a broken letter: the bowl of a P.
        return TextReading(in_place, base.confidence, (base.text,), Unsure.STRAY_MARK)
    signs = _NOTE_SIGNS.search(in_place.replace(" ", ""))
    name = alone.text.replace(" ", "").translate(_RAISED_AS_PLAIN)
    is_named = name.isalnum() and name.isascii() and name.lower() != "x"
    is_sure = False
    quotes = re.search(r"""(?<=\d)['’"”]+$""", in_place)
    if quotes:  # Feet or inches. Where the text has no other, it may be a raised 1.
        note = quotes[0].translate(str.maketrans("’”", "'\""))
        is_sure = note in base.text or count == 2
    elif signs:
        note = signs[0]
        is_sure = (
            len(note) == count
            and "°" not in note
            and not (is_named and alone.confidence > WELL_SEEN)
        )
    elif is_named:
        note = f"^{name.lower() if len(name) == 1 else name}"
        is_sure = in_place.translate(_RAISED_AS_PLAIN).lower().endswith(name.lower())
        is_sure = is_sure or alone.confidence > WELL_SEEN
    else:
        note = "*" * count
        is_sure = name == note
    others = tuple(other + note for other in base.others)
    if is_sure or base.unsure:
        return base._replace(text=base.text + note, others=others)
    candidates = dict.fromkeys((base.text, in_place, base.text + "*"))
    others = tuple(each for each in candidates if each != base.text + note)
    return TextReading(base.text + note, base.confidence, others, Unsure.STRAY_MARK)
