"""The forms that a chart takes in a scan. Each has a reader: cited lines in, a `SourceTable` out.

A reader only cuts lines into cells. `clean/shape.py` then makes headers and labels of them.
"""

from collections.abc import Callable
from typing import NamedTuple

from playaid.core.keys import Keys
from playaid.core.table import SourceTable
from playaid.sources.readers import fragments, lists, markdown, paragraphs, separated, spaces, tabs
from playaid.sources.scan import Scan


class ScanForm(NamedTuple):
    read: Callable[[Scan, Keys], SourceTable]
    keys: str = ""  # What it adds to the keys of a [[scan]].


def _read_html(scan: Scan, keys: Keys) -> SourceTable:
    # Imported late, so that a game with no HTML does not wait for the parser.
    from playaid.sources.readers import html

    return html.read(scan, keys)


def _read_html_list(scan: Scan, keys: Keys) -> SourceTable:
    from playaid.sources.readers import html_lists

    return html_lists.read(scan, keys)


def _read_prose(scan: Scan, keys: Keys) -> SourceTable:
    """Prose has no cells: the chart's TOML restates them all."""
    return []


FORMS = {
    "tabs": ScanForm(tabs.read_grid),
    "csv": ScanForm(separated.read, "separator"),
    "markdown": ScanForm(markdown.read, "as_shown dash_rows"),
    "html": ScanForm(_read_html, "table as_shown"),
    "spaces": ScanForm(spaces.read_spaced, "gap prose_last dash_rows"),
    "aligned": ScanForm(spaces.read_aligned, "starts dash_rows"),
    "list": ScanForm(lists.read_list, "wrapped starts"),
    "outline": ScanForm(lists.read_outline, "headings wrapped"),
    "run-on": ScanForm(lists.read_run_on),
    "html-list": ScanForm(_read_html_list, "list"),
    "cell-a-line": ScanForm(tabs.read_cell_a_line),
    "tab-led": ScanForm(tabs.read_tab_led),
    "paragraphs": ScanForm(paragraphs.read, "subjects"),
    "fragments": ScanForm(fragments.read, "rows"),
    "prose": ScanForm(_read_prose),
}
