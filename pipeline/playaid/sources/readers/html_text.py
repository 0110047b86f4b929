"""The text that a browser shows inside an HTML element, with the line that each bit is on."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turbohtml import Comment, Element, Node, Text

from playaid.sources.readers.inline import raised

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "caption"})
_BLOCKS = _HEADINGS | {
    "p", "div", "br", "hr", "li", "ul", "ol", "dl", "dt", "pre", "section", "figcaption",
    "blockquote",
}  # fmt: skip
_UNSEEN = ("script", "style", "title", "template", "noscript", "nav")
_WIKI_EDIT_LINK = "mw-editsection"
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")


class TextRun(NamedTuple):
    """Some text from one line of the source. Lines count from 0, among those that were parsed."""

    line: int
    text: str


class LineBreak(NamedTuple):
    starts_heading: bool = False


class _Leaving(NamedTuple):
    """Stands in the walk where an element's children end."""

    element: Element
    first_part: int  # How many parts had been gathered when it opened.


# A table inside the element is left whole, for the caller to read.
Shown = TextRun | LineBreak | Element


def shown(element: Element, in_cell: bool) -> list[Shown]:
    """What an element shows, in reading order.

    <td>2<sup>a</sup><br>stop</td>    ->    "2", " ^a", a line break, "stop"
    """
    return _TextWalk(element, in_cell).parts


def start_line(element: Element) -> int:
    return (element.source_line or 1) - 1


def end_line(element: Element) -> int | None:
    """The line of its end tag, if it has one."""
    location = element.source_location
    if location and location.end_tag:
        return location.end_tag.start_line - 1
    return None


def attribute(element: Element, name: str) -> str:
    value = element.attrs.get(name) or ""
    return value if isinstance(value, str) else " ".join(value)


def filled_lines(runs: Sequence[TextRun]) -> list[int]:
    return list(dict.fromkeys(run.line for run in runs if run.text.strip()))


class _TextWalk:
    """The parser gives lines for tags alone, so text is counted on from the last tag passed.

    The walk keeps its own stack, since tags that are never closed nest hundreds deep.
    """

    def __init__(self, root: Element, in_cell: bool) -> None:
        self.parts: list[Shown] = []
        self.in_cell = in_cell
        self.line = 0
        self._pass_start_tag(root)
        waiting: list[Node | _Leaving] = list(reversed(root.children))
        while waiting:
            step = waiting.pop()
            if isinstance(step, Text):
                self._add_text(step.data)
            elif isinstance(step, Comment):
                self.line += step.data.count("\n")
            elif isinstance(step, Element):
                waiting += self._enter(step)
            elif isinstance(step, _Leaving):
                self._leave(step)

    def _enter(self, element: Element) -> Iterator[Node | _Leaving]:
        """Take in an element's start, and give what follows in it, last first."""
        self._pass_start_tag(element)
        if element.tag == "table":
            self.parts.append(element)
            self._pass_end_tag(element)
            return
        if self._is_hidden(element):
            self._pass_end_tag(element)
            return
        if element.tag in _BLOCKS:
            self.parts.append(LineBreak(element.tag in _HEADINGS))
        elif element.tag == "dd":
            self._add_text(" = ")  # So that a list of definitions reads as a legend.
        elif element.tag == "img" and self.in_cell:
            self.parts.append(TextRun(start_line(element), attribute(element, "alt")))
        if element.tag == "pre":
            self._pass_dropped_line_end(element)
        yield _Leaving(element, len(self.parts))
        yield from reversed(element.children)

    def _leave(self, leaving: _Leaving) -> None:
        element = leaving.element
        is_closed = end_line(element) is not None or element.tag in _HEADINGS
        if is_closed and element.tag == "sup":
            self._raise_from(leaving.first_part)
        elif is_closed and element.tag in _BLOCKS and element.tag != "dt":
            self.parts.append(LineBreak())  # A term runs on into its definition.
        self._pass_end_tag(element)

    def _raise_from(self, first_part: int) -> None:
        """Make a note mark of a superscript, unless it only ends an ordinal such as 2nd."""
        inside = self.parts[first_part:]
        if any(isinstance(part, Element) for part in inside):
            return
        text = "".join(part.text if isinstance(part, TextRun) else "\n" for part in inside)
        if text not in _ORDINAL_ENDINGS:
            text = raised(text)
        self.parts[first_part:] = [TextRun(self.line, text)]

    def _is_hidden(self, element: Element) -> bool:
        # A chart cites a table by its number, and every table inside a cell is counted.
        if self.in_cell and element.find("table"):
            return False
        if element.tag in ("img", "br", "hr"):
            return False
        return (
            element.tag in _UNSEEN
            or bool(re.search(r"display: ?none", attribute(element, "style")))
            or _WIKI_EDIT_LINK in attribute(element, "class")
        )

    def _add_text(self, text: str) -> None:
        first, *later = text.split("\n")
        self.parts.append(TextRun(self.line, first))
        for line_text in later:
            self.line += 1
            self.parts.append(TextRun(self.line, " " + line_text))

    def _pass_start_tag(self, element: Element) -> None:
        # A type style that the parser opens again, in the next block, has its first tag's line.
        if element.source_location:
            self.line = max(self.line, element.source_location.start_tag.end_line - 1)

    def _pass_dropped_line_end(self, pre: Element) -> None:
        """The parser drops a line end that comes right after <pre>."""
        last = end_line(pre)
        if last is not None and last > self.line + pre.text.count("\n"):
            self.line += 1

    def _pass_end_tag(self, element: Element) -> None:
        location = element.source_location
        if location and location.end_tag:
            self.line = location.end_tag.end_line - 1
