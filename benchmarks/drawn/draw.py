"""Draw a page: one chart or several, side by side or stacked, among columns of prose."""

from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from benchmarks.drawn.invent import InventedChart, invent_chart, prose
from benchmarks.drawn.style import Colour, PageStyle, invent_style

LEADING = 1.7  # From line to line, in sizes.
_WHITE = (255, 255, 255)


class DrawnPage(NamedTuple):
    picture: Image.Image
    charts: list[InventedChart]
    size: int


def draw_page(random: Random) -> DrawnPage:
    style = invent_style(random)
    layout = random.choice(("card", "card", "beside prose", "two across", "two down", "sheet"))
    count = {"card": 1, "beside prose": 1, "sheet": 3}.get(layout, 2)
    charts: list[InventedChart] = []
    while len(charts) < count:
        chart = invent_chart(random)
        if chart.title not in [other.title for other in charts]:
            charts.append(chart)
    blocks = [draw_chart(chart, style, random) for chart in charts]

    def text(words: int, width: int = 28 * style.size) -> Image.Image:
        return draw_prose(prose(random, words), width, style, is_justified=random.random() < 0.5)

    if layout == "beside prose":
        column = stacked([text(25, blocks[0].width), blocks[0], text(25, blocks[0].width)], style)
        page = _abreast(random.sample([column, text(110)], 2), style)
    elif layout == "two across":
        page = _abreast(blocks, style)
    elif layout == "sheet":
        page = _abreast([stacked(blocks[:2], style), stacked([text(40), blocks[2]], style)], style)
    else:
        page = stacked(blocks, style)
    return DrawnPage(with_margin(page, 3 * style.size, style.paper), charts, style.size)


def with_margin(block: Image.Image, margin: int, paper: Colour) -> Image.Image:
    page = Image.new("RGB", (block.width + 2 * margin, block.height + 2 * margin), paper)
    page.paste(block, (margin, margin))
    return page


def stacked(blocks: list[Image.Image], style: PageStyle, gap: float = 2.5) -> Image.Image:
    tops = list(accumulate((block.height + int(gap * style.size) for block in blocks), initial=0))
    shape = (max(block.width for block in blocks), tops[-2] + blocks[-1].height)
    page = Image.new("RGB", shape, style.paper)
    for block, top in zip(blocks, tops, strict=False):
        page.paste(block, (0, top))
    return page


def _abreast(blocks: list[Image.Image], style: PageStyle) -> Image.Image:
    turned = [block.transpose(Image.Transpose.TRANSPOSE) for block in blocks]
    return stacked(turned, style, gap=3.5).transpose(Image.Transpose.TRANSPOSE)


def _wrapped(text: str, font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and font.getlength(f"{lines[-1]} {word}") > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return lines


def draw_prose(text: str, width: int, style: PageStyle, is_justified: bool = False) -> Image.Image:
    font = style.font()
    lines = _wrapped(text, font, width)
    block = Image.new("RGB", (width, int(len(lines) * LEADING * style.size) + 2), style.paper)
    pen = ImageDraw.Draw(block)
    for index, line in enumerate(lines):
        words = line.split()
        space = font.getlength(" ")
        if is_justified and index < len(lines) - 1 and len(words) > 3:
            space = (width - sum(map(font.getlength, words))) / (len(words) - 1)
        x = 0.0
        for word in words:
            pen.text((x, (index * LEADING + 1.2) * style.size), word, style.ink, font, "ls")
            x += font.getlength(word) + space
    return block


def draw_chart(chart: InventedChart, style: PageStyle, random: Random) -> Image.Image:
    table = _TableDrawing(chart, style, random).picture
    title = chart.title.upper() if random.random() < 0.5 else chart.title
    if chart.rule:
        title = random.choice((f"[{chart.rule}] {title}", f"{title} ({chart.rule})"))
    font = style.font(is_bold=True, scale=random.uniform(1, 1.5))
    width = max(table.width, int(font.getlength(title)) + 2)
    heading = Image.new("RGB", (width, int(2.2 * style.size)), style.paper)
    left = random.choice((0, (width - font.getlength(title)) / 2))
    ImageDraw.Draw(heading).text((left, 1.7 * style.size), title, style.ink, font, "ls")
    blocks = [heading, table]
    if chart.notes:
        blocks.append(stacked([draw_prose(note, width, style) for note in chart.notes], style, 0))
    block = stacked(blocks, style, gap=0.6)
    if style.is_boxed:
        block = with_margin(block, style.size, style.paper)
        frame = (0, 0, block.width - 1, block.height - 1)
        ImageDraw.Draw(block).rectangle(frame, outline=style.ink, width=max(style.size // 7, 1))
    return block


class _TableDrawing:
    def __init__(self, chart: InventedChart, style: PageStyle, random: Random) -> None:
        self._chart, self._style = chart, style
        size = style.size
        widest = random.uniform(14, 30) * size
        widest_heading = random.choice((4 * size, widest))
        self._lines = [
            [_wrapped(text, style.font(), widest if index else widest_heading) for text in row]
            for index, row in enumerate(chart.rows)
        ]
        widths = [
            max(style.font(True).getlength(line) for cell in column for line in cell)
            + style.gutter * size
            for column in zip(*self._lines, strict=True)
        ]
        if not chart.has_words and random.random() < 0.6:
            widths[1:] = [max(widths[1:])] * len(widths[1:])
        heights = [(max(map(len, row)) * LEADING + style.padding) * size for row in self._lines]
        over = (LEADING + style.padding) * size * bool(chart.axis or chart.groups)
        self._xs = [round(x) for x in accumulate(widths, initial=1)]
        self._ys = [round(y) for y in accumulate(heights, initial=over + 1)]

        self.picture = Image.new("RGB", (self._xs[-1] + 3, self._ys[-1] + 3), style.paper)
        self._pen = ImageDraw.Draw(self.picture)
        for row, cells in enumerate(chart.rows):
            for column in range(len(cells)):
                self._cell(row, column)
        self._over_headings()
        self._rules()

    def _ground(self, row: int, column: int) -> Colour:
        style = self._style
        if (style.shading, row) == ("header", 0) or (
            style.shading == "labels" and 0 in (row, column)
        ):
            return style.dark
        is_banded = {
            "rows": row % 2 == 1,
            "pairs": row % 4 in (1, 2),
            "cells": row > 0
            and column > 0
            and sum(self._chart.rows[row][column].encode()) % 2 == 0,
        }
        return style.band if is_banded.get(style.shading) else style.paper

    def _cell(self, row: int, column: int) -> None:
        style, size = self._style, self._style.size
        left, right = self._xs[column : column + 2]
        top, bottom = self._ys[row : row + 2]
        ground = self._ground(row, column)
        self._pen.rectangle((left, top, right, bottom), ground)
        ink = _WHITE if ground == style.dark != style.paper else style.ink
        font = style.font(is_bold=0 in (row, column))
        lines = self._lines[row][column]
        spare = bottom - top - (len(lines) * LEADING + style.padding) * size
        drop = spare / 2 if style.is_middled else spare * (row == 0)
        is_words = self._chart.has_words and any(
            len(each[column]) > 10 for each in self._chart.rows[1:]
        )
        for index, line in enumerate(lines):
            text, _, note = line.partition("^")
            x = left + style.gutter * size / 2
            if style.is_centred and not is_words:
                x = (left + right - font.getlength(text)) / 2
            y = top + drop + (style.padding / 2 + index * LEADING + 1.3) * size
            self._pen.text((x, y), text, ink, font, "ls")
            raised = (x + font.getlength(text) + size / 12, y - 0.5 * size)
            self._pen.text(raised, note, ink, style.font(scale=0.68), "ls")

    def _over_headings(self) -> None:
        names = self._chart.groups or [self._chart.axis]
        each = (len(self._xs) - 2) // len(names)
        for name, (left, right) in zip(names, pairwise(self._xs[1::each]), strict=True):
            middle = ((left + right) / 2, self._ys[0] / 2)
            self._pen.text(middle, name, self._style.ink, self._style.font(True), "mm")

    def _rules(self) -> None:
        style, xs, ys = self._style, self._xs, self._ys
        across = {
            "grid": ys,
            "rows": ys,
            "header": [ys[1], ys[-1]],
            "cross": ys[1:2],
            "columns": ys[1:2],
        }
        down = {"grid": xs, "cross": xs[1:2], "columns": xs[1:-1]}
        width = max(style.size // 10, 1)
        for y in across.get(style.ruling, []):
            self._pen.line((xs[0], y, xs[-1], y), style.ink, width)
        for x in down.get(style.ruling, []):
            self._pen.line((x, ys[0], x, ys[-1]), style.ink, width)
