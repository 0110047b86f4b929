"""The text that a spreadsheet shows for a cell's value. openpyxl applies no number formats.

Only the formats that change what a chart's cell means are applied, and nothing is rounded:

    2     +0;-0;0    +2          0.5    # ?/?    1/2
    5     00         05          0.25   0%       25%
"""

import datetime
import re
from fractions import Fraction

from openpyxl.cell.rich_text import CellRichText, TextBlock

from playaid.core.words import show
from playaid.sources.readers.inline import raised

MAX_DENOMINATOR = 100
# A whole date before this year is a day of the battle. A later one was made of a typed `1-2`.
FIRST_MODERN_YEAR = 2000


def displayed(value: object, number_format: str) -> str:
    if value is None:
        return ""
    if isinstance(value, CellRichText):
        return "".join(map(_rich_text, value))
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, number_format)
    # Odds of 3:1, typed into a spreadsheet, become a time.
    if isinstance(value, datetime.timedelta):
        hours, minutes = divmod(int(value.total_seconds()) // 60, 60)
        return f"{hours}:{minutes:02}"
    if isinstance(value, datetime.time):
        return f"{value.hour}:{value.minute:02}"
    if isinstance(value, datetime.date):
        return _date(value, number_format.lower())
    return str(value)


def _rich_text(part: str | TextBlock) -> str:
    if isinstance(part, TextBlock) and part.font.vertAlign == "superscript":
        return raised(part.text)
    return str(part)


def _date(value: datetime.date, number_format: str) -> str:
    """`1-2` typed into a spreadsheet becomes a date. This keeps it looking like that mistake."""
    if "d" not in number_format:
        return f"{value:%b-%y}"
    if "y" in number_format and value.year < FIRST_MODERN_YEAR:
        return f"{value.day} {value:%b %Y}"
    return f"{value.day}-{value:%b}"


def _number(value: float, number_format: str) -> str:
    positive_format = re.sub(r'["\\]', "", number_format.split(";")[0])
    sign = "+" if positive_format.startswith("+") and value > 0 else ""
    if "%" in positive_format:
        return f"{sign}{value * 100:.10g}%"
    if "?/" in positive_format:
        return sign + show(Fraction(value).limit_denominator(MAX_DENOMINATOR))
    has_leading_zeros = re.fullmatch("0{2,9}", positive_format)
    if has_leading_zeros and value == int(value):
        return f"{int(value):0{len(positive_format)}}"
    if positive_format.endswith("0+"):
        return f"{sign}{value:.12g}+"
    return f"{sign}{value:.12g}"
