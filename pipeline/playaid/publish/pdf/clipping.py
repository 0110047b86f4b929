"""WeasyPrint clips in silence, so its laid-out boxes are held to the plan and to the margins.

Those boxes are private to WeasyPrint. Only this module reads them, and it changes none.
"""

from typing import Any, NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.words import quoted
from playaid.publish.pdf.paper import MARGIN, PIXELS_PER_POINT, Rectangle

_ROUNDING = 0.5  # In pixels. Text that is over by no more than this is not clipped.


class _Enclosure(NamedTuple):
    name: str
    inside: Rectangle

    def holds(self, line: Rectangle) -> bool:
        overhang = max(
            self.inside.left - line.left,
            self.inside.top - line.top,
            line.right - self.inside.right,
            line.bottom - self.inside.bottom,
        )
        return overhang <= _ROUNDING


def refuse_clipping(document: Any, title: str) -> None:
    """Each line of text must lie inside the margins, its card, its part of it, and its cell."""
    margin = MARGIN * PIXELS_PER_POINT
    for page in document.pages:
        inside = Rectangle(margin, margin, page.width - 2 * margin, page.height - 2 * margin)
        _check_box(page._page_box, [_Enclosure("the margin", inside)], title)


def _check_box(box: Any, enclosures: list[_Enclosure], chart: str) -> None:
    if box.element is not None and box.element_tag == "section":
        chart = box.element.get("data-chart", chart)
    # An absolutely positioned box is reached through a placeholder.
    kind = type(getattr(box, "_box", box)).__name__
    if kind == "LineBox":
        _check_line(box, enclosures, chart)
        return
    if kind == "TableCellBox":
        enclosures = [*enclosures, _Enclosure("its cell", _outline(box))]
    elif box.element is not None and box.is_absolutely_positioned():
        enclosures = [*enclosures, _Enclosure("the space that it was given", _outline(box))]
    for child in getattr(box, "children", ()):
        _check_box(child, enclosures, chart)


def _check_line(box: Any, enclosures: list[_Enclosure], chart: str) -> None:
    line = Rectangle(box.position_x, box.position_y, box.width, box.height)
    for enclosure in enclosures:
        if not enclosure.holds(line):
            text = "".join(getattr(each, "text", "") for each in box.descendants())
            fault = f"{quoted(text)} runs past {enclosure.name}"
            raise PlayaidError(f"{chart} cannot be printed whole: {fault}.")


def _outline(box: Any) -> Rectangle:
    left, top = box.border_box_x(), box.border_box_y()
    return Rectangle(left, top, box.border_width(), box.border_height())
