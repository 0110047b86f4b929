"""Where a piece of text stands in a user's files."""

from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle on a page of a picture or a PDF, measured from the page's top left corner."""

    page: int
    left: float
    top: float
    right: float
    bottom: float


class Place(NamedTuple):
    """A line of a file. Text that was read from a picture also has the box that it came from."""

    file: str
    line: int
    box: Box | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"
