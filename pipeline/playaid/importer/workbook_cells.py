"""The text that a spreadsheet shows for a cell. openpyxl gives only its value and its format.

2     +0;-0;"NE"    +2          0.5    # ?/?    1/2
3     0":1"         3:1         0.25   0%       25%
"""

import datetime
from functools import cache

from openpyxl.cell.rich_text import CellRichText, TextBlock
from ssf import SSF

from playaid.sources.readers.inline import raised

# Excel has no date before this year, though other spreadsheets can hold the day of a battle.
FIRST_YEAR_IN_EXCEL = 1900


class CannotShow(Exception):
    """The format is malformed, or does not fit the value."""


def displayed(value: object, number_format: str) -> str:
    if isinstance(value, CellRichText):
        return "".join(map(_rich_text, value))
    if isinstance(value, datetime.date) and value.year < FIRST_YEAR_IN_EXCEL:
        return f"{value.day} {value:%b} {value.year}"
    try:
        text = str(_formatter().format(number_format, value))
    except Exception as error:  # The library raises whatever a damaged format leads to.
        raise CannotShow from error
    is_hashed_out = set(text) == {"#"} and not isinstance(value, str)
    if is_hashed_out:
        raise CannotShow
    return text


@cache
def _formatter() -> SSF:
    # A workbook does not say its language, and the text must be the same on every machine.
    return SSF(locale="en-US", errors="raise")


def _rich_text(part: str | TextBlock) -> str:
    if isinstance(part, TextBlock) and part.font.vertAlign == "superscript":
        return raised(part.text)
    return str(part)
