"""Read a PDF back as a player sees it: words and their places, by poppler and not by our code."""

import io
import re
import shutil
import subprocess
from itertools import pairwise
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from pypdf.generic import ArrayObject

from playaid.publish.pdf.aids import aid_battles
from playaid.publish.pdf.press import battle_pdfs

needs_poppler = pytest.mark.skipif(
    not shutil.which("pdftotext"), reason="poppler's pdftotext is not installed"
)


def render_aids(game, *papers, site=""):
    """Every PDF of the game, by file name."""
    pdfs = {}
    for battle in aid_battles(game):
        pdfs |= battle_pdfs(game, battle, papers, site)
    return pdfs


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def x(self):
        return (self.left + self.right) / 2

    @property
    def y(self):
        return (self.top + self.bottom) / 2


class Page(NamedTuple):
    width: float
    height: float
    words: list[Word]

    @property
    def text(self):
        return " ".join(word.text for word in self.words)

    def find(self, text):
        return [word for word in self.words if word.text == text]

    def beside(self, word):
        """The words on a word's line, from it to the right."""
        line = [w for w in self.words if abs(w.y - word.y) < 3 and w.left >= word.left]
        return sorted(line, key=lambda each: each.left)


def poppler(*command, pdf):
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def pages_of(pdf):
    root = ElementTree.fromstring(poppler("pdftotext", "-bbox", "-", "-", pdf=pdf))
    return [
        Page(
            float(page.get("width")),
            float(page.get("height")),
            [
                Word(word.text, *(float(word.get(end)) for end in ("xMin", "yMin", "xMax", "yMax")))
                for word in page
            ],
        )
        for page in root.iterfind(".//{*}page")
    ]


def assert_inside_margins(pages, margin=27):
    """A word's box is taller than its ink, so its middle stands for it from top to bottom."""
    for page in pages:
        for word in page.words:
            assert margin <= word.left and word.right <= page.width - margin, word
            assert margin + 4 <= word.y <= page.height - margin - 4, word


def squeezed(text):
    """Text without what typesetting changes: spaces, minus signs and the markup of notes."""
    return re.sub(r"[\s^{}]", "", text).replace("−", "-")


class Span(NamedTuple):
    text: str
    size: float
    font: str
    x: float
    y: float  # Of the baseline, upward from the foot of the page.


class Tagged(NamedTuple):
    tag: str
    page: int
    children: list
    spans: list[Span]  # All the text inside it.
    attributes: dict

    @property
    def text(self):
        return "".join(span.text for span in self.spans)

    def all(self, *tags):
        for child in self.children:
            yield from [child] if child.tag in tags else child.all(*tags)


def tag_tree(pdf):
    """The document's structure, with each element's text as it is painted."""
    reader = PdfReader(io.BytesIO(pdf))
    numbers = {page.indirect_reference.idnum: number for number, page in enumerate(reader.pages)}
    spans = [_spans(page) for page in reader.pages]

    def read(element):
        page = numbers[element.raw_get("/Pg").idnum] if "/Pg" in element else 0
        kids = [kid.get_object() for kid in element.get("/K", ArrayObject()).get_object()]
        children = [read(kid) for kid in kids if not isinstance(kid, int) and "/S" in kid]
        own = [span for kid in kids if isinstance(kid, int) for span in spans[page].get(kid, [])]
        inside = own + [span for child in children for span in child.spans]
        return Tagged(element["/S"][1:], page, children, inside, element.get("/A", {}))

    return read(reader.root_object["/StructTreeRoot"]["/K"][0].get_object())


def strip_of(card):
    """The lines above a card's table, each as one line of text."""
    lines = []
    for part in card.all("P", "Table"):
        if part.tag == "Table":
            break
        lines.append(spaced(part))
    return lines


def spaced(element):
    """Its text, with a space wherever a line was broken."""
    text = element.spans[0].text
    for before, span in pairwise(element.spans):
        text += " " * (before.y - span.y > 5) + span.text
    return " ".join(text.split())


def _spans(page):
    fonts = {name: font.get_object() for name, font in page["/Resources"]["/Font"].items()}
    letters = {name: _letters(font) for name, font in fonts.items()}
    content = page.get_contents().get_data().decode("latin-1")
    scale = abs(float(re.findall(r"([\d.]+) 0 0 [\d.]+ 0 0 cm", content)[0]))
    height = float(re.search(r"1 0 0 -1 0 ([\d.]+) cm", content)[1])
    spans = {}
    operators = r"/MCID (\d+)|(\S+) (\S+) Tm|(/\S+) (\S+) Tf|\[([^\]]*)\] TJ"
    for match in re.finditer(operators, content):
        if match[1]:
            marked = spans.setdefault(int(match[1]), [])
        elif match[2]:
            x, y = float(match[2]) * scale, height - float(match[3]) * scale
        elif match[4]:
            font, size = match[4], float(match[5]) * scale
        else:
            glyphs = re.findall("....", "".join(re.findall("<(\\w*)>", match[6])))
            text = "".join(letters[font][glyph] for glyph in glyphs)
            marked.append(Span(text, size, fonts[font]["/BaseFont"], x, y))
    return spans


def _letters(font):
    pairs = re.findall(r"<(\w{4})> <(\w+)>", font["/ToUnicode"].get_data().decode())
    return {glyph: bytes.fromhex(text).decode("utf-16-be") for glyph, text in pairs}
