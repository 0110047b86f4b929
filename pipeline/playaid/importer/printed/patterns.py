"""Use what a chart is to read it: its rolls run in order, and its cells come from a small set.

Where the pattern shows which of two look-alikes a glyph is, the cell is repaired, and that is
recorded as an inference. Where a cell only breaks the pattern, it is doubted.
"""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from playaid.importer.looks import DASHES, HALF, is_prose, share
from playaid.importer.printed.cells import PrintedCell, PrintedChart, closed_up
from playaid.importer.printed.label_order import COMMON, MOSTLY, apply_order
from playaid.paper.geometry import Rect
from playaid.paper.page import PrintedPage, Unsure
from playaid.sources.lookalikes import MAX_AMBIGUOUS, as_digits, respellings, skeleton

FEW_BLANKS = 0.1  # Of the cells. With more, blanks are how the chart is printed.
WELL_SEEN = 0.9  # The confidence with which PP-OCR has told a letter from a figure.
MAX_CODE_LENGTH = 14

_TOKEN = re.compile(r"[^\W_]+|\|[^\W_]*")
_ONE_IN_A_WORD = re.compile(r"^[A-Z](?:l1|1l)$|[a-z]1[a-z]|^[A-Z]1[a-z]{2}")  # Al1, E1im
_PLAIN_WORD = re.compile(r"\b[A-Za-z][a-zI]{2,}\b")
_HAS_OWN_CAPITAL_I = re.compile(r"Ma?cI|[IVX]{2,}(?:st|nd|rd|th|[a-c])$")
_WALL = re.compile(r"^\| (?=\S{2})|(?<=\S{2}) \|$")
_DEFINED = re.compile(r"([^\W_]{1,4}) ?[=:]")
_DEFINED_DASH = re.compile(r"(?:^|[ (])([-—])\)? ?[=:]")
_SPECKS = ".,'`’‘:;·_~-–"


def apply_patterns(chart: PrintedChart, page: PrintedPage) -> None:
    label = chart.label_column
    rows = [row for row in chart.body if sum(bool(cell.text) for cell in row) > 1]
    labels = [row[label] for row in rows]
    cells = [cell for row in rows for index, cell in enumerate(row) if index != label]
    headings = [
        cell for row in chart.header[-1:] for index, cell in enumerate(row) if index != label
    ]

    for peers in (cells, labels, headings):
        _without_walls(peers)
        _spell_alike(peers)
    for axis in (labels, headings):
        apply_order(axis)
    _spell_dashes_as_legend(cells, chart.notes)
    _prefer_known_results(cells)
    _prefer_bounds([*labels, *headings, *cells])
    _repair_codes(cells, chart.notes)
    _repair_ones_in_words(cells)
    _repair_letters_in_words([*labels, *headings, *cells])
    _repair_slashes(cells)
    _doubt_daggers(cells)
    _repair_note_numbers([*labels, *headings, *cells])
    _doubt_odd_forms(cells)
    _doubt_lost_signs([*labels, *cells], page, chart.size)
    _doubt_blanks(cells, page)
    _doubt_blanks(labels, page)


def _spell_alike(cells: Sequence[PrintedCell]) -> None:
    """Cells that differ only in their spaces, or in the length of a dash, are written one way."""

    def letters(text: str) -> str:
        return re.sub("[–—−]", "-", text.replace(" ", ""))

    for cell in cells:
        cell.text = closed_up(cell.text, cell.is_one_line)
        cell.others = tuple(closed_up(other, cell.is_one_line) for other in cell.others)
    commonest: dict[str, str] = {}
    for text, _ in Counter(cell.text for cell in cells).most_common():
        commonest.setdefault(letters(text), text)
    for cell in cells:
        cell.text = commonest[letters(cell.text)]
        others = (commonest.get(letters(other), other) for other in cell.others)
        cell.others = tuple(dict.fromkeys(other for other in others if other != cell.text))


def _spell_dashes_as_legend(cells: Sequence[PrintedCell], notes: Sequence[PrintedCell]) -> None:
    """The length of a dash in a picture is only measured, so the legend's is the cells' too."""
    defined = {dash for note in notes for dash in _DEFINED_DASH.findall(note.text)}
    if len(defined) == 1:
        (dash,) = defined
        for cell in cells:
            if cell.text in ("-", "—") and not cell.is_exact:
                cell.text = dash


def _prefer_bounds(cells: Sequence[PrintedCell]) -> None:
    """A reader often takes the ≥ of `≥4` for a 2, and never a 2 for a ≥."""
    for cell in cells:
        bounds = (
            other for other in cell.others if other[:1] in "≥≤" and other[1:] == cell.text[1:]
        )
        if cell.unsure:
            cell.prefer(next(bounds, ""))


def _without_walls(cells: Sequence[PrintedCell]) -> None:
    """The `|` of `1:2 |` is the side of its box."""
    for cell in cells:
        text = _WALL.sub("", cell.text)
        if text != cell.text and not cell.is_exact:
            cell.others = (*cell.others, cell.text.replace("|", "1"))
            cell.text = text
            cell.doubt(Unsure.STRAY_MARK)


def _repair_note_numbers(cells: Sequence[PrintedCell]) -> None:
    """`^s` is `^5` where the other notes are numbered."""
    names = {cell: found for cell in cells if (found := re.search(r"(?<=\^)\w$", cell.best))}
    if share(found[0].isdecimal() for found in names.values()) > HALF:
        for cell, found in names.items():
            figure = as_digits(found[0] if found[0] == "l" else found[0].upper())
            if figure.isdecimal() and figure != found[0]:
                cell.repair(
                    cell.best[:-1] + figure,
                    "It was read as {was:quoted}, but the notes are numbered.",
                )


def _prefer_known_results(cells: Sequence[PrintedCell]) -> None:
    """Of a doubted cell's readings, take one that the chart has elsewhere."""
    sure = [cell.text for cell in cells if not cell.unsure]
    forms = set(map(_form, sure))
    for cell in cells:
        if not cell.unsure or cell.text in sure:
            continue
        known = [other for other in cell.others if other in sure]
        if _form(cell.text) not in forms:
            known += [other for other in cell.others if _form(other) in forms]
        elif cell.confidence > WELL_SEEN:
            continue
        cell.prefer(next(iter(known), ""))


def _form(text: str) -> str:
    """`D#` for `D1`, `D2` and `D12`."""
    return re.sub(r"\d+", "#", text)


class _Codes:
    """The codes in a chart's cells, and those that its legend defines."""

    def __init__(self, cells: Sequence[PrintedCell], notes: Sequence[PrintedCell]) -> None:
        self._counts = Counter(code for cell in cells for code in _TOKEN.findall(cell.text))
        self._forms = Counter(map(_form, self._counts.elements()))
        self._defined = {code for note in notes for code in _DEFINED.findall(note.text)}

    def likeliest(self, code: str, is_exact: bool) -> str:
        """`is_exact` is for a PDF's own text, which is trusted further than a reader's."""
        if len(code) > MAX_AMBIGUOUS or code.isdecimal():
            return code
        if _ONE_IN_A_WORD.search(code):
            return code.replace("1", "l")
        others = list(respellings(code))
        numbered = [
            other for other in others if re.search(r"\d", other) and self._forms[_form(other)]
        ]
        numbered = [other for other in numbered if _form(other) != _form(code)]
        if (
            not numbered
            and not is_exact
            and re.fullmatch(r"I[A-Z]", code)
            and self._has_counted_codes()
        ):
            return "1" + code[1:]
        if numbered:
            best = max(numbered, key=lambda other: (self._counts[other], other[:1] == code[:1]))
            # No code is a bar, or has a small L among capitals and figures.
            if re.fullmatch(r"[A-Z\d]*[l|]+[A-Z\d]*", code):
                return best
            are_both_defined = {code, best} <= self._defined
            if "I" in code and not is_exact and not are_both_defined and not re.search(r"\d", code):
                return best
            if re.search(r"[Oo]", code) and self._counts[best] > self._counts[code]:
                return best
        if is_exact or code in self._defined:
            return code
        cased = [other for other in others if other.lower() == code.lower()]
        return max([code, *cased], key=lambda each: (each in self._defined, self._counts[each]))

    def _has_counted_codes(self) -> bool:
        """Such as `2L`, beside which `IR` is likelier `1R`."""
        return any(re.fullmatch(r"#[A-Z]", form) for form in self._forms)

    def rivals(self, code: str) -> list[str]:
        """Other spellings that the chart has about as often, with no legend to settle it."""
        if code in self._defined or len(code) > MAX_AMBIGUOUS:
            return []
        cased = (other for other in respellings(code) if other.lower() == code.lower())
        return [other for other in cased if 3 * self._counts[other] > self._counts[code]]


def _repair_codes(cells: Sequence[PrintedCell], notes: Sequence[PrintedCell]) -> None:
    """`Dl/2` is `D1/2` in a chart that has `D1` or `D2`; and `c` is `C` in one that has `C`."""
    codes = _Codes(cells, notes)
    for cell in cells:
        if is_prose(cell.text) and len(cell.text) > 2 * MAX_CODE_LENGTH:
            continue
        parts = re.split(f"({_TOKEN.pattern})", cell.text)
        parts[1::2] = [codes.likeliest(code, cell.is_exact) for code in parts[1::2]]
        if "".join(parts) != cell.text:
            template = (
                "It was read as {was:quoted}, but the rest of the chart makes it {now:quoted}."
            )
            cell.repair("".join(parts), template)
        for code in parts[1::2]:
            for rival in [] if cell.is_exact else codes.rivals(code):
                cell.doubt(Unsure.LOOKS_LIKE_ANOTHER, cell.best.replace(code, rival))


def _repair_ones_in_words(cells: Sequence[PrintedCell]) -> None:
    """`Lose I step` is `Lose 1 step`."""
    for cell in cells:
        text = re.sub(r"(?<=[a-z+] )[Il|](?= [a-z])|(?<=[+-])[Il|]\b", "1", cell.best)
        if text != cell.best and not cell.is_exact:
            cell.repair(text, "It was read as {was:quoted}, where a number is likelier.")


def _repair_letters_in_words(cells: Sequence[PrintedCell]) -> None:
    """`AIl` is `All` and `lnfantry` is `Infantry`, but `McIntosh` and `VIIth` are right."""

    def respelt(found: re.Match[str]) -> str:
        word = found[0]
        if word.isupper() or _HAS_OWN_CAPITAL_I.match(word):
            return word
        return re.sub(r"^(Ma?c|)l(?=[mnr])", r"\1I", word[0] + word[1:].replace("I", "l"))

    for cell in cells:
        text = _PLAIN_WORD.sub(respelt, cell.best)
        if text != cell.best and not cell.is_exact:
            cell.repair(text, "It was read as {was:quoted}, but is spelt {now:quoted}.")


def _repair_slashes(cells: Sequence[PrintedCell]) -> None:
    """`21-` is `2/-` in a chart whose cells are pairs, and `12` may be `1/2`."""
    pairs = [cell.best.split("/") for cell in cells if cell.best.count("/") == 1]
    if len(pairs) < MOSTLY * len(cells):
        return
    halves = {_form(half) for pair in pairs for half in pair}
    for cell in cells:
        text = cell.best
        if "/" in text or len(text) < 2:
            continue
        cuts = [(text[:at], text[at + 1 :]) for at in range(1, len(text) - 1) if text[at] in "1lI7"]
        cuts += [
            (text[:at] + "1", text[at + 1 :]) for at in range(len(text) - 1) if text[at] == "V"
        ]
        slashed = [
            f"{left}/{right}" for left, right in cuts if {_form(left), _form(right)} <= halves
        ]
        if len(slashed) == 1 and not cell.is_exact:
            cell.repair(
                slashed[0], "It was read as {was:quoted}, in a chart whose cells are pairs."
            )
        elif len(text) == 2 and set(map(_form, text)) <= halves and not cell.is_exact:
            cell.doubt(Unsure.BREAKS_PATTERN, "/".join(text))


def _doubt_daggers(cells: Sequence[PrintedCell]) -> None:
    """Both readers take the dagger of `3†` for a small T."""
    for cell in cells:
        if not cell.is_exact and re.search(r"(?:\d|[A-Z]{2})t$", cell.best):
            cell.doubt(Unsure.BREAKS_PATTERN, cell.best[:-1] + "†")


def _doubt_odd_forms(cells: Sequence[PrintedCell]) -> None:
    """A cell like no other, in a chart of a few results, that is one of them with a speck on it."""
    counts = Counter(cell.best for cell in cells if cell.best)
    common = [text for text, count in counts.most_common() if count >= COMMON]
    forms = Counter(_form(cell.best) for cell in cells if cell.best)
    if share(forms[_form(text)] >= COMMON for text in counts.elements()) < MOSTLY:
        return
    for cell in cells:
        text = cell.best
        if not text or text in DASHES or forms[_form(text)] > 1 or len(text) > MAX_CODE_LENGTH:
            continue
        clean = text.partition("^")[0].strip(_SPECKS)
        if "^" in text and clean not in counts:
            cell.doubt(Unsure.BREAKS_PATTERN)
        if "^" in text:
            continue
        offered = [other for other in cell.others if other in counts]
        if offered or (clean != text and forms[_form(clean)] >= COMMON):
            cell.doubt(Unsure.BREAKS_PATTERN, *offered or [clean])
        elif cell.unsure:
            cell.doubt(cell.unsure, *get_close_matches(text, common, 1))
        elif twins := [other for other in common if skeleton(other) == skeleton(text)]:
            cell.doubt(Unsure.BREAKS_PATTERN, *twins)


def _doubt_lost_signs(cells: Sequence[PrintedCell], page: PrintedPage, size: float) -> None:
    """In a chart with signed numbers, a bare one may have a minus too faint to have been found."""
    if sum(bool(re.match(r"[-+]\d", cell.best)) for cell in cells) < 2:
        return
    for cell in cells:
        if cell.rect and not cell.is_exact and re.fullmatch(r"[1-9]", cell.best):
            left, middle = cell.rect.left, cell.rect.y
            if page.has_trace(
                Rect(left - 0.5 * size, middle, left - 0.25 * size, middle + size / 4)
            ):
                cell.doubt(Unsure.FAINT, f"-{cell.best}")


def _doubt_blanks(cells: Sequence[PrintedCell], page: PrintedPage) -> None:
    """A blank is doubted where it has a trace of ink, or where nearly every cell is filled."""
    blanks = [cell for cell in cells if not cell.text]
    dashes = [cell.text for cell in cells if cell.text in DASHES][:1]
    for cell in blanks:
        if cell.rect and page.has_trace(cell.rect):
            cell.doubt(Unsure.FAINT, *dashes)
        elif len(blanks) <= max(FEW_BLANKS * len(cells), 1):
            cell.doubt(Unsure.BLANK, *dashes)
