"""Charts as one PNG, cropped to their outlines, for a module's chart window or a forum post."""

import io
from math import ceil

import pypdfium2

from playaid.core.errors import PlayaidError
from playaid.publish.pdf.adapt import without_repeats
from playaid.publish.pdf.aids import Aid
from playaid.publish.pdf.card import Card, CardContent
from playaid.publish.pdf.copies import CardMaker
from playaid.publish.pdf.engine import lay_out, load_weasyprint
from playaid.publish.pdf.paper import MARGIN, Rectangle
from playaid.publish.pdf.printing import Printing
from playaid.publish.pdf.shelves import CARD_GAP
from playaid.publish.pdf.sides import Copy
from playaid.publish.pdf.tables import MeasuredTable
from playaid.publish.templating import templates

_PIXELS_PER_POINT = 3  # Cells are then 27 pixels high, which stays sharp when a forum shrinks it.
_LARGE_PIXELS_PER_POINT = 4
_MOST_PIXELS = 100_000_000
_LONGEST_SIDE = 32_000  # In pixels. Browsers and Java programs open nothing much longer.

# In points.
_NARROWEST = 300  # Steps and notes need this much, however small the table.
_WIDEST_UNWRAPPED = 620  # A wider table wraps its cells.
_AIR_BESIDE = 1.15  # The table is this many times as wide as it must be.
_AIR_IN_A_LINE = 3
_BORDER = 1  # The outline is drawn outside the card.


def aid_picture(aid: Aid, large: bool = False) -> bytes:
    """Each chart is whole, however big, and one is below another."""
    load_weasyprint()
    maker = CardMaker(aid.grids, aid.battle)
    measured = [_whole_card(maker.printing(Copy(grid))) for grid in aid.grids]
    width = ceil(max(wanted for _, wanted in measured))
    views, top = [], 0.0
    for card, _ in measured:
        height = ceil(card.height(width) + _AIR_IN_A_LINE * card.line_count)
        views.append(card.view(Rectangle(0, top, width, height)))
        top = views[-1].place.bottom + CARD_GAP
    bottom = views[-1].place.bottom

    scale = _LARGE_PIXELS_PER_POINT if large else _PIXELS_PER_POINT
    if width * bottom * scale**2 > _MOST_PIXELS or max(width, bottom) * scale > _LONGEST_SIDE:
        size = f"{width * scale:,} by {ceil(bottom) * scale:,} pixels"
        advice = "Name fewer charts, or print a PDF, which has pages."
        raise PlayaidError(f"The picture would be {size}, which is too large to open. {advice}")
    template = templates(__package__).get_template("picture.html")
    html = template.render(cards=views, width=width, height=bottom, margin=MARGIN)
    return _png(lay_out(html, aid.full_title).write_pdf(), scale)


def _whole_card(printing: Printing) -> tuple[Card, float]:
    """The card, and the width that suits it."""
    with printing.named_in_errors():
        table = MeasuredTable.of(without_repeats(printing.view(printing.columns)))
        card = printing.card(CardContent([table], printing.notes(), steps=printing.steps()))
    roomy = min(table.natural_width * _AIR_BESIDE, _WIDEST_UNWRAPPED)
    return card, max(card.least_width, roomy, _NARROWEST)


def _png(pdf: bytes, scale: int) -> bytes:
    with pypdfium2.PdfDocument(pdf) as document:
        picture = document[0].render(scale, crop=(MARGIN - _BORDER,) * 4).to_pil().convert("RGB")
    content = io.BytesIO()
    picture.save(content, "PNG")
    return content.getvalue()
