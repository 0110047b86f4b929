"""Read a table that `import` missed, from a box that the editor has drawn around it.

The boxed piece is imported as a picture of its own, so it gets its own scan and its own doubts.
"""

import os
from pathlib import Path

from PIL import ImageOps, ImageStat

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.importer.given import ReadingOptions
from playaid.importer.run import import_files
from playaid.review.edit.game import list_last
from playaid.review.pictures import drawing_of, sheet_named
from playaid.review.request import Request
from playaid.review.saving import WorkingCopy

WHOLE = 10_000  # A box's edges are given in these parts of the picture's width and height.
SMALLEST_BOX = 24  # Pixels.
MARGIN = 24  # Pixels of paper that are added all round.

_NO_TABLE = (
    "No table could be read in that box. Take in all its headings and rows, and nothing beside it."
)


def read_box(copy: WorkingCopy, request: Request) -> str:
    """Gives the name of the new chart."""
    game = copy.game()
    sheet = sheet_named(game, request.text("file"), request.whole("page"))
    drawing = drawing_of(game, sheet)
    left, right = (request.position(edge, WHOLE + 1) * drawing.width for edge in ("left", "right"))
    top, bottom = (request.position(edge, WHOLE + 1) * drawing.height for edge in ("top", "bottom"))
    if min(right - left, bottom - top) < SMALLEST_BOX * WHOLE:
        raise PlayaidError("That box is too small to hold a table.")
    piece = drawing.crop((left // WHOLE, top // WHOLE, right // WHOLE, bottom // WHOLE))
    paper = tuple(ImageStat.Stat(piece).median)
    file = copy.folder.parent / f"{Path(sheet.file).name.partition('.')[0]}-box.png"
    ImageOps.expand(piece, MARGIN, paper).save(file)

    models = os.environ.get("PLAYAID_MODELS")
    options = ReadingOptions(models=Path(models) if models else None, is_boxed=True)
    try:
        result = import_files([file], game.id, copy.folder.parent, options)
    except PlayaidError as error:
        if error.code == "no-table":
            raise PlayaidError(_NO_TABLE, error.code) from None
        if error.code == "no-reader":
            raise PlayaidError(str(error).replace(str(file), "The box"), error.code) from None
        raise
    names = [chart.name for chart in result.new_charts]
    if not names:
        known = next((chart.name for chart in result.charts), "one of its charts")
        template = (
            "The game has that table already, as {chart}. To read it afresh, drop that first."
        )
        raise PlayaidError(Message(template, chart=known))
    list_last(copy, names)
    return names[0]
