"""The text that a browser shows inside an HTML element, with the line that each bit is on."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turbohtml import Comment, Element, Node, Text
from turbohtml.cssom import computed_style

from playaid.sources.readers.inline import raised

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "caption"})
_BLOCKS = _HEADINGS | {
    "p", "div", "br", "hr", "li", "ul", "ol", "dl", "dt", "pre", "section", "figcaption",
    "blockquote",
}  # fmt: skip
_UNSEEN = ("script", "style", "title", "template", "noscript", "nav")
STRUCK_OUT = ("del", "s", "strike")
_WIKI_EDIT_LINK = "mw-editsection"
_COLLAPSING_STYLE = r"(?i)visibility\s*:\s*collapse"
_INVISIBLE_STYLE = r"(?i)visibility\s*:\s*hidden"
_FOR_SCREEN_READERS = "sr-only"  # A wiki puts one between the 1 and the 1/2 of one and a half.
_TAB_PANEL = r"\btab(?:s|ber|panel|content)?(?:\b|[\d_])"
_FRACTION_SLASH = "⁄"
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


def shown(
    element: Element, in_cell: bool, as_shown: bool, stops_at: Sequence[str] = ()
) -> list[Shown]:
    """What an element shows, in reading order.

    <td>2<sup>a</sup><br>stop</td>    ->    "2", " ^a", a line break, "stop"
    """
    return _TextWalk(element, in_cell, as_shown, ("table", *stops_at)).parts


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


def is_hidden(element: Element) -> bool:
    """Whether it takes no room, by its own attributes or by a <style> of the page."""
    if "hidden" in element.attrs or re.search(_COLLAPSING_STYLE, attribute(element, "style")):
        return True
    return computed_style(element)["display"].lower() == "none"


def is_invisible(element: Element) -> bool:
    """Whether it keeps its room and shows nothing."""
    return bool(re.search(_INVISIBLE_STYLE, attribute(element, "style")))


def filled_lines(runs: Sequence[TextRun]) -> list[int]:
    return list(dict.fromkeys(run.line for run in runs if run.text.strip()))


class _TextWalk:
    """The parser gives lines for tags alone, so text is counted on from the last tag passed.

    The walk keeps its own stack, since tags that are never closed nest hundreds deep.
    """

    def __init__(self, root: Element, in_cell: bool, as_shown: bool, whole: Sequence[str]) -> None:
        self.whole = whole  # The tags that are left for the caller to read.
        self.parts: list[Shown] = []
        self.in_cell = in_cell
        self.as_shown = as_shown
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
        if element.tag in self.whole:
            self.parts.append(element)
            self._pass_end_tag(element)
            return
        if self._is_passed_over(element):
            self._pass_end_tag(element)
            return
        if self.as_shown and _FOR_SCREEN_READERS in attribute(element, "class"):
            self._add_text(" ")
            self._pass_end_tag(element)
            return
        if element.tag in _BLOCKS:
            self.parts.append(LineBreak(element.tag in _HEADINGS or _is_all_bold(element)))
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
        if is_closed and element.tag == "sup" and self._is_numerator(leaving):
            self.parts.insert(leaving.first_part, TextRun(self.line, " "))
        elif is_closed and element.tag == "sup":
            self._raise_from(leaving.first_part)
        elif is_closed and element.tag in _BLOCKS and element.tag != "dt":
            self.parts.append(LineBreak())  # A term runs on into its definition.
        self._pass_end_tag(element)

    def _is_numerator(self, leaving: _Leaving) -> bool:
        """Whether a superscript is the top of a fraction, and not a footnote's number.

        <sup>1</sup>/<sub>2</sub>    1<sup>1</sup>&frasl;2    <sup>1</sup>/2      fractions
        2<sup>1</sup>/3                                           2 with footnote 1, then 3
        """
        slash = leaving.element.next_sibling
        if not self.as_shown or slash is None or not leaving.element.text.strip().isdigit():
            return False
        if slash.text.lstrip().startswith(_FRACTION_SLASH):
            return True
        if slash.text.strip() == "/":
            below = slash.next_sibling
            return isinstance(below, Element) and below.tag == "sub"
        before = [part for part in self.parts[: leaving.first_part] if isinstance(part, TextRun)]
        return bool(re.match(r"/\d", slash.text)) and not filled_lines(before)

    def _raise_from(self, first_part: int) -> None:
        """Make a note mark of a superscript, unless it only ends an ordinal such as 2nd."""
        inside = self.parts[first_part:]
        if any(isinstance(part, Element) for part in inside):
            return
        text = "".join(part.text if isinstance(part, TextRun) else "\n" for part in inside)
        if text not in _ORDINAL_ENDINGS:
            text = raised(text)
        self.parts[first_part:] = [TextRun(self.line, text)]

    def _is_passed_over(self, element: Element) -> bool:
        # A chart cites a table by its number, and every table inside a cell is counted.
        if self.in_cell and element.find("table"):
            return False
        if element.tag in _UNSEEN or _WIKI_EDIT_LINK in attribute(element, "class"):
            return True
        if not self.as_shown:
            is_void = element.tag in ("img", "br", "hr")
            return not is_void and bool(re.search(r"display: ?none", attribute(element, "style")))
        if self.in_cell and element.tag in STRUCK_OUT:
            return True
        if is_hidden(element) or is_invisible(element):
            return self.in_cell or not _is_closed_tab(element)
        return False

    def _add_text(self, text: str) -> None:
        if self.as_shown:
            text = text.replace(_FRACTION_SLASH, "/")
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


def _is_all_bold(element: Element) -> bool:
    """Whether a paragraph is set as a heading would be."""
    bold = element.tag == "p" and element.select_one("b, strong")
    return (
        isinstance(bold, Element)
        and bold.text.strip() == element.text.strip()
        and "=" not in bold.text
    )


def _is_closed_tab(element: Element) -> bool:
    """Whether a hidden part of a page is one that a click would open: a tab, or a spoiler."""
    names = " ".join(attribute(element, name) for name in ("role", "class", "id"))
    return bool(element.find("table") or re.search(_TAB_PANEL, names.lower()))
