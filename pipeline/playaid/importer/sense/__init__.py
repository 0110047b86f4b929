"""How much sense some rows of text make as a chart.

The same lines can often be read in several ways: the header may take one line or two or none, the
rolls may be in any column, and a gap may part two columns or two tables. The importer makes each
such reading, and asks this package for its `sense`. The reading with the most is taken.

Sense is a sum of points. Whatever a real chart would have earns some, and whatever it would not
have loses some, so that text which is no chart at all comes to about nothing, or less.

    1:1   2:1   3:1                          1:1   2:1   3:1
    1-3   AE    AR    DR               1-3   AE    AR    DR
    4-6   AR    DR    DE               4-6   AR    DR    DE

    As it stands, a column has no      With a corner put in, each column has
    name and odds head the rolls.      a name, and three odds are in order.

Four things are weighed:

    the labels     numbers or odds run in order, and rolls cover their dice; or names differ
    the header     each column has a name of its own, which is unlike the cells under it
    the cells      a column has one kind of text, and few distinct ones, and is no running prose
    the shape      each row is as long as the others

No point depends on a game, and only a few lists of words on a language.
"""

from collections.abc import Sequence
from itertools import dropwhile

from playaid.importer.looks import is_dice_word, is_prose, is_wordy, share
from playaid.importer.sense.cells import (
    Rows,
    sense_of_cells,
    sense_of_shape,
    sense_of_words,
    text_at,
)
from playaid.importer.sense.header import sense_of_header
from playaid.importer.sense.labels import LEAST_RUN, sense_of_labels

# Two readings that are closer than this make as much sense as each other.
TOO_CLOSE_TO_CALL = 0.5

_REPEATED = 0.7  # The share of a column that is the labels again, allowing for a misread one.


def sense(head: Rows, body: Rows, width: int) -> float:
    """Of a header's lines, if it has any, over rows that each start with their label."""
    rows = [row for row in body if not _heads_a_group(row)]
    rows = list(dropwhile(_is_top_of_tall_cell, rows))
    if not rows:
        return 0
    columns = [[text_at(row, index) for row in rows] for index in range(width)]
    labels = columns[0]
    # A wide table may print its labels again, which adds nothing and needs no heading.
    own = [index for index in range(1, width) if not _repeats_labels(columns[index], labels)]
    cells = {index: columns[index] for index in own if any(columns[index])}
    return (
        sense_of_labels(labels)
        + sense_of_header(head, labels, cells)
        + sense_of_cells(labels, list(cells.values()))
        + sense_of_shape(rows, width)
        + sense_of_words([*head, *rows])
    )


def _heads_a_group(row: Sequence[str]) -> bool:
    """A line with only a name, such as `Hexsides`, says nothing for a reading or against it."""
    return not any(row[1:]) and is_wordy(text_at(row, 0)) and not is_dice_word(row[0])


def _is_top_of_tall_cell(row: Sequence[str]) -> bool:
    """Whether a line of prose may stand above its label, which is level with the cell's middle."""
    filled = list(filter(None, row))
    return not text_at(row, 0) and len(filled) == 1 and is_prose(filled[0])


def _repeats_labels(column: Sequence[str], labels: Sequence[str]) -> bool:
    same = (text == label for text, label in zip(column, labels, strict=True) if label)
    return len(labels) >= LEAST_RUN and share(same) > _REPEATED
