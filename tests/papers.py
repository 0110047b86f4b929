"""Small invented charts, as pictures and as PDFs."""

from html import escape
from random import Random

from benchmarks.drawn.draw import draw_chart, with_margin
from benchmarks.drawn.invent import InventedChart, prose
from benchmarks.drawn.style import plain_style
from PIL import Image, ImageChops

RAID = [
    ["Die", "1-2", "1-1", "2-1"],
    ["1", "AE", "AR", "-"],
    ["2", "AE", "-", "D1"],
    ["3", "AR", "D1", "D2"],
    ["4", "AR", "D1", "D2"],
    ["5", "-", "D2", "DE"],
    ["6", "D1", "DE", "DE"],
]


def drawn(rows=RAID, notes=(), **style):
    style = plain_style()._replace(**style)
    chart = InventedChart("Raid Table", rows, notes=list(notes))
    return with_margin(draw_chart(chart, style, Random(1)), 3 * style.size, style.paper)


def with_cell(row, column, text, rows=RAID):
    changed = [list(each) for each in rows]
    changed[row][column] = text
    return changed


def ink_of_cell(row, column, rows=RAID):
    """Where a cell is in `drawn(rows)`: all that changes when it is left blank."""
    return ImageChops.difference(drawn(rows), drawn(with_cell(row, column, "", rows))).getbbox()


def faded(picture, box, share):
    patch = picture.crop(box)
    picture.paste(Image.blend(patch, Image.new("RGB", patch.size, "white"), share), box)
    return picture


def html_table(rows, title="Raid Table"):
    lines = "".join(f"<tr><td>{'<td>'.join(map(escape, row))}" for row in rows)
    return f"<h3>{title}</h3><table>{lines}</table>"


def html_prose(seed, words=250):
    return f"<div style='columns: 2; text-align: justify'>{prose(Random(seed), words)}</div>"


def write_pdf(path, *pages, css=""):
    from weasyprint import HTML

    style = f"td {{ padding: 2pt 9pt }} section {{ break-after: page }} {css}"
    body = "".join(f"<section>{page}</section>" for page in pages)
    HTML(string=f"<style>{style}</style>{body}", base_url=".").write_pdf(path)
    return path
