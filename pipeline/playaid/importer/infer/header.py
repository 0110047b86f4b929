"""What a table's header says of the chart, besides the name of each column."""

from collections.abc import Sequence

from playaid.core.bands import parse_ratio
from playaid.importer.find.pieces import FoundRow, FoundTable
from playaid.importer.looks import is_numeric
from playaid.importer.readings import Header

_TITLE_SPAN = 0.7  # The share of the columns that a heading stands over, if it names the axis.


def has_wrapped_headings(table: FoundTable, header: Header) -> bool:
    """Whether each heading only goes on in the line below, so that none is a group.

              Movement   Combat          Die   1-1   2-1   4-1
    Terrain   Cost       Shift                       3-1   5-1
    """
    if header.height != 2 or header.lacks_corner or not table.is_lined_up:
        return False
    upper, lower = (row.texts[1 : header.width] for row in table.rows[:2])
    if len(upper) < header.width - 1 or not all(upper) or len(set(upper)) < len(upper):
        return False
    if all(map(parse_ratio, upper)):
        return all(map(parse_ratio, filter(None, lower))) and not all(lower)
    return not any(map(is_numeric, (*upper, *lower))) and len(upper) > 1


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
