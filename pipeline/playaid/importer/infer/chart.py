"""From a table and the text around it to the draft of a chart."""

from collections.abc import Iterator, Sequence

from playaid.clean.shape import transposed
from playaid.core.dice import Dice
from playaid.importer.draft import Draft
from playaid.importer.find.pieces import FoundTable, Passage
from playaid.importer.infer.axes import infer_axes
from playaid.importer.infer.header import Header, find_header
from playaid.importer.infer.inverted import by_dice, infer_inverted
from playaid.importer.infer.key import read_key
from playaid.importer.infer.layout import lay_out
from playaid.importer.infer.legend import infer_cells
from playaid.importer.infer.scales import by_scale
from playaid.importer.infer.titles import read_titles


def drafts_of(whole: FoundTable, earlier: Sequence[Passage]) -> Iterator[Draft]:
    """As a rule one draft. `earlier` is the text before the first table of the file."""
    if scales := by_scale(whole):
        for table in scales:
            header = Header(1, False, table.rows[0].extent)
            draft = Draft(table, row_title="Die")
            draft.assumed.append("each line of headings makes a chart of its own")
            yield from _inferred(draft, header, earlier, table.rows[0].label)
        return
    header = find_header(whole.rows)
    if whole.keys.get("form") == "cell-a-line" and len(whole.rows[0].cells) < whole.keys["width"]:
        header = Header(1, True, whole.keys["width"])  # Its rows were counted out on that basis.
    for number, (table, dice) in enumerate(by_dice(whole, header)):
        part = table.rows[header.height].label if number else ""
        yield from _inferred(Draft(table), header, earlier, part, dice)


def _inferred(
    draft: Draft, header: Header, earlier: Sequence[Passage], part: str, dice: Dice | None = None
) -> Iterator[Draft]:
    """The draft, filled in; or nothing, where the table turns out to have no cells."""
    captions = read_titles(draft)
    lay_out(draft, header)
    if not any(draft.text(place) for place in draft.cells()):
        return
    if part:
        draft.title, draft.titled = f"{draft.title}: {part.strip(':')}", True
    read_key(draft, captions, earlier)
    if infer_inverted(draft, dice):
        _turn(draft)
    infer_axes(draft)
    infer_cells(draft)
    yield draft


def _turn(draft: Draft) -> None:
    draft.scan_keys["transpose"] = True
    draft.column_title, draft.row_title = draft.corner, draft.column_title or "Result"
    draft.rows, draft.rows_if_paired = transposed(draft.rows), transposed(draft.rows_if_paired)
    draft.queries = [query._replace(row=query.column, column=query.row) for query in draft.queries]
    draft.assumed.append("the chart is turned, so that its answers are its rows")
