"""The shapes that a chart takes in a scan. Each reader turns cited lines into rows of fields."""

from collections.abc import Callable
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.table import SourceTable
from playaid.sources.readers import fragments, markdown, paragraphs, separated, spaces, tabs
from playaid.sources.scan import Scan


class Form(NamedTuple):
    read: Callable[[Scan, Keys], SourceTable]
    keys: str = ""  # What it adds to the keys of a [[scan]].


def _read_html(scan: Scan, keys: Keys) -> SourceTable:
    # Imported late, so that a game with no HTML does not wait for the parser.
    from playaid.sources.readers import html

    return html.read(scan, keys)


FORMS = {
    "tabs": Form(tabs.read_grid),
    "csv": Form(separated.read, "separator"),
    "markdown": Form(markdown.read),
    "html": Form(_read_html, "table"),
    "spaces": Form(spaces.read_spaced, "gap prose_last"),
    "aligned": Form(spaces.read_aligned, "starts"),
    "cell-a-line": Form(tabs.read_cell_a_line),
    "tab-led": Form(tabs.read_tab_led),
    "paragraphs": Form(paragraphs.read, "subjects"),
    "fragments": Form(fragments.read, "rows"),
    "prose": Form(lambda scan, keys: []),  # Every cell is restated.
}
