"""What a table's header says of the chart, besides the name of each column."""

from collections.abc import Sequence

from playaid.importer.find.pieces import FoundRow

_TITLE_SPAN = 0.7  # The share of the columns that a heading stands over, if it names the axis.


def column_title(head: Sequence[FoundRow], width: int) -> str:
    """A heading that stands over nearly all the columns, and so names the axis.

          Combat odds          <- this
    Die   1:1   2:1   3:1
    """
    if len(head) < 2:
        return ""
    top, last = head[0], head[-1]
    under_top = [index for index in range(1, width) if last.at(index) not in ("", top.at(index))]
    titles = {top.at(index) for index in under_top} - {""}
    if len(titles) == 1 and len(under_top) >= (width - 1) * _TITLE_SPAN:
        return titles.pop()
    return ""
