"""WeasyPrint clips in silence, so its laid-out boxes are held to the plan and to the margins."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.words import quoted
from playaid.publish.pdf.paper import MARGIN

_PIXELS = 96 / 72
_TOLERANCE = 0.5


class _Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    name: str

    def holds(self, other: "_Bounds") -> bool:
        over = (self.left - other.left, self.top - other.top)
        return max(*over, other.right - self.right, other.bottom - self.bottom) <= _TOLERANCE


def refuse_clipping(document: Any, title: str) -> None:
    for page in document.pages:
        margin = MARGIN * _PIXELS
        frame = _Bounds(margin, margin, page.width - margin, page.height - margin, "the margin")
        for chart, fault in _faults(page._page_box, [frame], title):
            raise PlayaidError(f"{chart} cannot be printed whole: {fault}.")


def _faults(box: Any, around: list[_Bounds], chart: str) -> Iterator[tuple[str, str]]:
    """Each line of text must lie inside the margins, its card, its part of it, and its cell."""
    if box.element is not None and box.element_tag == "section":
        chart = box.element.get("data-chart", chart)
    kind = type(getattr(box, "_box", box)).__name__
    if kind == "LineBox":
        left, top = box.position_x, box.position_y
        line = _Bounds(left, top, left + box.width, top + box.height, "")
        for bounds in around:
            if not bounds.holds(line):
                text = "".join(getattr(each, "text", "") for each in box.descendants())
                yield chart, f"{quoted(text)} runs past {bounds.name}"
        return
    if kind == "TableCellBox" or (box.element is not None and box.is_absolutely_positioned()):
        left, top = box.border_box_x(), box.border_box_y()
        name = "its cell" if kind == "TableCellBox" else "the space that it was given"
        own = _Bounds(left, top, left + box.border_width(), top + box.border_height(), name)
        around = [*around, own]
    for child in getattr(box, "children", ()):
        yield from _faults(child, around, chart)
