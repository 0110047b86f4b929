"""The line in the corner of every page: who the charts belong to, or that some are missing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from playaid.core.errors import PlayaidError
from playaid.core.marks import Piece
from playaid.core.words import counted, listing
from playaid.publish.pdf.aids import Aid
from playaid.publish.pdf.runs import runs_of
from playaid.publish.pdf.text import NOTE_SIZE, Text

_USUAL_CREDIT = "The charts belong to their publisher."
_MOST_TITLES = 8  # No line holds more.


class CornerLine(NamedTuple):
    html: Markup
    is_warning: bool


def corner_line(aid: Aid, width: float) -> CornerLine:
    """The fullest wording that fits. None is cut short, as half a credit is a wrong one."""
    wordings = [*_warnings(aid.missing)] if aid.missing else [aid.credit, _USUAL_CREDIT]
    for wording in filter(None, wordings[:-1]):
        with suppress(PlayaidError):  # A letter that no font has may be why a chart is missing.
            if (text := _measured(wording, aid)).widest <= width:
                return CornerLine(text.html(width), bool(aid.missing))
    return CornerLine(Markup.escape(wordings[-1]), bool(aid.missing))


def _measured(wording: str, aid: Aid) -> Text:
    runs = runs_of([Piece(" ".join(wording.split()))])
    return Text(runs, "bold" if aid.missing else "regular", NOTE_SIZE)


def _warnings(titles: Sequence[str]) -> Iterator[str]:
    """From the longest to the shortest.

    Missing from this aid: Weather and Supply. Use the game's own.
    Missing from this aid: Weather and Supply.
    Missing from this aid: Weather and 1 more.
    Missing from this aid: 2 charts.
    """
    opening = "Missing from this aid:"
    if len(titles) <= _MOST_TITLES:
        yield f"{opening} {listing(titles, 'and')}. Use the game's own."
        yield f"{opening} {listing(titles, 'and')}."
    for named in reversed(range(1, min(len(titles), _MOST_TITLES))):
        yield f"{opening} {', '.join(titles[:named])} and {len(titles) - named} more."
    yield f"{opening} {counted(len(titles), 'chart')}."
