"""From a table and the text around it to the draft of a chart."""

from collections.abc import Iterator

from playaid.core.dice import Dice
from playaid.core.message import Message
from playaid.importer.draft import Draft
from playaid.importer.find.pieces import FoundTable
from playaid.importer.infer.axes import infer_axes
from playaid.importer.infer.cells import infer_cells
from playaid.importer.infer.inverted import infer_inverted, split_by_dice
from playaid.importer.infer.layout import lay_out
from playaid.importer.infer.printed_legend import read_printed_legend
from playaid.importer.infer.scales import split_by_scale
from playaid.importer.infer.successes import infer_successes
from playaid.importer.infer.titles import read_titles
from playaid.importer.infer.unsure import doubt_reading
from playaid.importer.readings import Header, readings, with_header_first


def drafts_of(table: FoundTable) -> Iterator[Draft]:
    """As a rule one draft."""
    scales = split_by_scale(table)
    if scales:
        for scale in scales:
            headings = scale.rows[0]
            header = Header(height=1, lacks_corner=False, width=headings.extent)
            draft = Draft(scale, row_title="Die")
            draft.assume("scales", Message("each line of headings makes a chart of its own"))
            if _fill_in(draft, header, subtitle=headings.label):
                yield draft
        return

    weighed = readings(table)
    header = weighed[0].header
    table.rows = with_header_first(table.rows, header)
    for index, part in enumerate(split_by_dice(table, header)):
        subtitle = part.table.rows[header.height].label if index > 0 else ""
        draft = Draft(part.table)
        if _fill_in(draft, header, subtitle, part.dice):
            doubt_reading(draft, weighed)
            yield draft


def _fill_in(
    draft: Draft,
    header: Header,
    subtitle: str,
    dice: Dice | None = None,
) -> bool:
    """False where the table turns out to have no cells."""
    captions = read_titles(draft)
    lay_out(draft, header)
    if not any(draft.text(position) for position in draft.cells()):
        return False
    if subtitle:
        draft.title = f"{draft.title}: {subtitle.strip(':')}"
        draft.has_printed_title = True
    read_printed_legend(draft, captions, draft.table.elsewhere)
    infer_inverted(draft, dice)
    infer_successes(draft)
    infer_axes(draft)
    infer_cells(draft)
    return True
