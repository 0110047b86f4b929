"""Use the order of a chart's labels to read them: rolls run one by one, and ranges rise."""

import re
from collections import Counter
from collections.abc import Sequence

from playaid.core.bands import parse_band
from playaid.importer.looks import HALF, bare, is_numeric, share
from playaid.importer.printed.cells import PrintedCell
from playaid.paper.page import Unsure
from playaid.sources.lookalikes import respellings

MOSTLY = 0.7
COMMON = 3  # A result or a form that is there this often is the chart's own.
_LOST_HYPHENS = {f"{low}{high}" for low in range(1, 9) for high in range(low + 1, 10)}  # 23 for 2-3


def apply_order(axis: Sequence[PrintedCell]) -> None:
    _repair_figures(axis)
    _doubt_out_of_order(axis)
    _doubt_words_among_numbers(axis)
    _doubt_out_of_range(axis)


def _repair_figures(axis: Sequence[PrintedCell]) -> None:
    """`lO` among numbers is `10`."""
    if share(is_numeric(cell.text) for cell in axis) < HALF:
        return
    for cell in axis:
        number = next(filter(is_numeric, respellings(cell.text)), None)
        if is_numeric(cell.text):
            continue
        if number:
            cell.repair(number, "It was read as {was:quoted}, among labels that are numbers.")
        elif cell.unsure:
            cell.prefer(next(filter(is_numeric, cell.others), ""))


def _doubt_out_of_order(axis: Sequence[PrintedCell]) -> None:
    """The `8` of 1 2 8 4 5. If a reader offered the missing number, that is taken."""
    numbers = [_whole_number(cell.best) for cell in axis]
    for step in (1, -1):
        starts = Counter(n - step * index for index, n in enumerate(numbers) if n is not None)
        if not starts:
            return
        ((start, count),) = starts.most_common(1)
        if count < max(COMMON, MOSTLY * len(axis)):
            continue
        for index, cell in enumerate(axis):
            expected = start + step * index
            is_inner = 0 < index < len(axis) - 1
            is_own_label = numbers[index] is None and is_numeric(cell.best) and not is_inner
            if numbers[index] == expected and count > COMMON and cell.unsure is Unsure.UNREADABLE:
                cell.unsure = None  # Hard to read, but it could be nothing else.
            if numbers[index] == expected or is_own_label:
                continue
            offered = [other for other in cell.others if _whole_number(other) == expected]
            if offered:
                template = (
                    "It was read as {was:quoted} or {now:quoted}, and the labels run in order."
                )
                cell.repair(offered[0], template)
            elif is_inner or not cell.is_exact or numbers[index] is None:
                cell.doubt(Unsure.BREAKS_PATTERN, str(expected))


def _doubt_out_of_range(axis: Sequence[PrintedCell]) -> None:
    """The `34` of `1-2 34 5 6`: the one label that does not lie between its neighbours."""
    bands = [parse_band(bare(cell.best)) for cell in axis]
    starts = [band[0].low if band else None for band in bands]
    known = [(cell, start) for cell, start in zip(axis, starts, strict=True) if start is not None]
    if len(known) < COMMON + 1 or any(re.search(r"\d:|-1$", cell.best) for cell in axis):
        return
    falls = [index for index in range(1, len(known)) if known[index][1] < known[index - 1][1]]
    if len(falls) != 1:
        for cell, _ in (known[fall - 1] for fall in falls):
            if cell.best in _LOST_HYPHENS and not cell.is_exact and len(falls) < len(known) / 2:
                cell.doubt(Unsure.BREAKS_PATTERN, "-".join(cell.best))
        return
    for index in (falls[0] - 1, falls[0]):
        cell = known[index][0]
        rest = [start for other, start in known if other is not cell]
        if rest == sorted(set(rest)) and not cell.is_exact:
            is_two_figures = bool(re.fullmatch(r"\d\d", cell.best))
            cell.doubt(Unsure.BREAKS_PATTERN, *(["-".join(cell.best)] if is_two_figures else []))


def _whole_number(text: str) -> int | None:
    found = re.fullmatch(r"([-–−+]?)([0-9]{1,4})", bare(text))
    if not found:
        return None
    return int(found[2]) * (1 if found[1] in ("", "+") else -1)


def _doubt_words_among_numbers(axis: Sequence[PrintedCell]) -> None:
    odd = [cell for cell in axis if not is_numeric(cell.best)]
    for cell in axis:
        if cell.best.endswith((".", ",")) and not all(each.best.endswith(".") for each in axis):
            cell.doubt(Unsure.STRAY_MARK, cell.best[:-1])
    if len(odd) <= (1 - MOSTLY) * len(axis):
        for cell in odd:
            if cell.text and len(cell.text) < 7 and not re.search(r"[A-Za-z]{3}", cell.text):
                cell.doubt(Unsure.BREAKS_PATTERN)
