"""Charts that give a result for each side: in two lines of a row, or in two halves of a cell."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from playaid.core.message import Message
from playaid.importer.draft import Draft
from playaid.importer.infer.codes import PrintedCodes
from playaid.importer.looks import share
from playaid.importer.settings import CodeSettings

SEPARATOR = "/"

_TWO_HALVES = re.compile(r"[^/]{1,8}/[^/]{1,8}")
_MOSTLY_PAIRS = 0.6  # With a lower share of the cells, `1/2` is a half.
_LEAST_LONE_NUMBERS = 3  # A number alone in fewer cells has lost its other half.
_LEAST_LETTERS_IN_NAME = 3

# "defender/attacker", "left of the slash is the defender", "the defender's loss is on the left".
_DEFENDER_FIRST = re.compile(
    r"defender[\w' ]{0,12}/ ?attacker|left[^.;]{0,40}defender|defender[^.;]{0,30}left"
)
_ATTACKER_FIRST = re.compile(r"attacker[^.;]{0,30}left|left[^.;,]{0,40}attacker")


def name_sides(draft: Draft) -> None:
    """For a chart with a line for each side."""
    sides = [_side_name(label, number) for number, label in enumerate(draft.side_labels, 1)]
    draft.settings.sides = sides
    template = "each row has a line for each side: {sides:and}"
    draft.assume("sides", Message(template, sides=tuple(sides)))


def _side_name(label: str, number: int) -> str:
    """`attacker`, for `Att.`, `A:` or `Atk`."""
    word = "".join(filter(str.isalpha, label)).lower()
    if "attacker".startswith(word) or word == "atk":
        return "attacker"
    if "defender".startswith(word) or word == "dfndr":
        return "defender"
    if word.isascii() and len(word) >= _LEAST_LETTERS_IN_NAME:
        return word
    return f"side_{number}"


def are_pairs(cells: Iterable[str], codes: PrintedCodes) -> bool:
    """In a chart that is rolled on, `1/2` among `E/-` is two results and no half.

    1    E/-   2/1   1/2
    """
    pairs = (_TWO_HALVES.fullmatch(text) and text not in codes.literal for text in cells if text)
    return share(pairs) >= _MOSTLY_PAIRS


def halves(cell: str, codes: PrintedCodes) -> list[str]:
    """The result of each side; or the cell, where it is one result."""
    if cell.count(SEPARATOR) != 1 or cell in codes.literal:
        return [cell]
    return [half.strip() for half in cell.split(SEPARATOR)]


def infer_pairs(draft: Draft, cells: Collection[list[str]]) -> None:
    """For a chart with two results in a cell. Each of `cells` is its one result or two."""
    first, second = "attacker", "defender"
    if _is_defender_first(draft):
        first, second = second, first
    draft.settings.sides = [first, second]
    draft.settings.separator = SEPARATOR
    template = "each cell is two results: the {first}'s, then the {second}'s"
    draft.assume("pairs", Message(template, first=first, second=second))
    _allow_results_for_both_sides(draft.settings.legend, cells)


def _is_defender_first(draft: Draft) -> bool:
    words = " ".join((draft.title, draft.column_title, *draft.printed.notes)).lower()
    return bool(_DEFENDER_FIRST.search(words)) and not _ATTACKER_FIRST.search(words)


def _allow_results_for_both_sides(
    legend: dict[str, CodeSettings], cells: Collection[list[str]]
) -> None:
    """Such as `Eng`, alone in its cell among pairs."""
    alone: Counter[str] = Counter()
    in_pairs: set[str] = set()
    for results in cells:
        if len(results) == 1:
            alone.update(results)
        elif len(results) == 2:
            in_pairs.update(results)
    for code, count in alone.items():
        # One half of a pair, standing alone once, is likelier a cell that lost its other half.
        if code in legend and (count > 1 or code not in in_pairs):
            legend[code].both_sides = True
        elif code.isdigit() and count >= _LEAST_LONE_NUMBERS:
            legend[code] = CodeSettings(code, listed=False, both_sides=True)
