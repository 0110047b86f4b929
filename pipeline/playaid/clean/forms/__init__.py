"""The shapes that a chart takes in a scan. Each reader turns cited lines into rows of fields."""

from collections.abc import Callable
from typing import NamedTuple

from playaid.clean.forms import fragments, paragraphs, tabs
from playaid.clean.scan import Field, Scan
from playaid.core.keys import Keys


class Form(NamedTuple):
    read: Callable[[Scan, Keys], list[list[Field]]]
    keys: str = ""  # What it adds to the keys of a [[scan]].


FORMS = {
    "tabs": Form(tabs.read_grid),
    "tab-led": Form(tabs.read_tab_led, "width"),
    "paragraphs": Form(paragraphs.read, "subjects"),
    "fragments": Form(fragments.read, "rows"),
    "prose": Form(lambda scan, keys: []),  # Every cell is restated.
}
