"""What a spreadsheet does to a chart's text when it opens and saves a CSV.

The chart had     The spreadsheet saved
9-13              13-Sep
3:1               3:01
+1                1
-/1               #NAME?
"""

import re
from collections.abc import Callable
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from playaid.core.message import Message, Words
from playaid.core.numbers import parse_number

USE_A_WORKBOOK = "To edit safely in a spreadsheet, use `playaid workbook export`."
_RESTORE = f"Restore it. {USE_A_WORKBOOK}"

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?i:({'|'.join(_MONTHS)})t?\.?)"
# Each form has two groups, which are its day and its month in either order.
_DATE = re.compile(
    rf"(\d\d?)(?:[-/]|\. ?){_MONTH}(?:[-/ ]\d{{2,4}})?"  # 13-Sep, 13. Sept 2026
    rf"|{_MONTH}[-/](\d\d?)"  # Sep-13
    r"|\d{4}-(\d\d)-(\d\d)(?: 00:00:00)?"  # 2026-09-13
    r"|(\d\d?)/(\d\d?)/20\d\d"  # 9/13/2026
    r"|(\d\d?)\.(\d\d?)\.20\d\d"  # 13.09.2026
)
_DATE_IN_ANY_LANGUAGE = re.compile(r"\d\d?[-. ]+[^\W\d]{3,5}\.?|[^\W\d]{3,5}[-. ]+\d\d?")
_DATE_IN_FIGURES = re.compile(r"\d+([-/.])\d+\1\d+")
_COUNT_OF_DAYS = re.compile(r"[345]\d{4}")  # A date from 1982 to 2064, as it is stored.
_DAY_ZERO = date(1899, 12, 30)
_TIME = re.compile(r"(\d\d?):(\d\d)(?::00)?(?: ?[AP]M)?")
_FAILED_FORMULA = re.compile(
    r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|ERROR!|SPILL!)|Err:5\d\d|#{4,}"
)
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:[.,]\d+)?")

# A chart's own text that a spreadsheet takes for a date or a time.
_LIKE_A_DATE = re.compile(r"(\d\d?) ?[-/.] ?(\d\d?)")
_LIKE_A_TIME = re.compile(r"(\d\d?)(?::(\d\d?)| ?[ap]m)", re.IGNORECASE)

# A spreadsheet may round a fraction to two places, as 0.33 for 1/3.
_ROUNDING = Fraction(1, 100)
_MAX_GUESSES = 2


class Damage(NamedTuple):
    cause: Message
    advice: Words
    originals: tuple[str, ...] = ()  # What the text may have been, the likeliest first.


def _damage(deed: str, saved: str, *originals: str) -> Damage:
    cause = Message(
        "a spreadsheet has {deed}: {saved:quoted} was {originals:quoted-or}",
        deed=deed,
        saved=saved,
        originals=originals,
    )
    return Damage(cause, _RESTORE, originals)


def known_damage(saved: str, original: str) -> Damage | None:
    """What a spreadsheet did, if that explains how `original` became `saved`."""
    for deed, explains in (
        ("read this as a formula", _became_a_formula),
        ("left its guard on this text", _kept_its_guard),
        ("turned this into a date", _became_a_date),
        ("turned this into a time", _became_a_time),
        ("saved this in an encoding that lacks a character (choose CSV UTF-8)", _is_misencoded),
        ("turned this into a number", _became_a_number),
        ("turned this into a truth value", _became_a_truth_value),
    ):
        if explains(saved, original):
            return _damage(deed, saved, original)
    return None


def _became_a_formula(saved: str, original: str) -> bool:
    """`#NAME?` for `-/1`, or `=3` for `+3`."""
    if _FAILED_FORMULA.fullmatch(saved):
        return True
    return saved in (f"={original}", f"={original.lstrip('+')}")


def _kept_its_guard(saved: str, original: str) -> bool:
    """`'9-13` or `="9-13"`: what one types to keep a text from being converted."""
    return saved in (f"'{original}", f'="{original}"')


def _became_a_date(saved: str, original: str) -> bool:
    """`13-Sep`, `9/13/2026` or `46278` for `9-13`."""
    parts = _LIKE_A_DATE.fullmatch(original)
    if not parts:
        return False
    if any(form.fullmatch(saved) for form in (_DATE, _DATE_IN_ANY_LANGUAGE, _DATE_IN_FIGURES)):
        return True
    if not _COUNT_OF_DAYS.fullmatch(saved):
        return False
    day = _DAY_ZERO + timedelta(int(saved))
    numbers = sorted(map(int, parts.groups()))
    return numbers in (sorted((day.month, day.day)), sorted((day.month, day.year % 100)))


def _became_a_time(saved: str, original: str) -> bool:
    """`3:01` for `3:1`, or `7:00 AM` for `7 AM`."""
    was = _LIKE_A_TIME.fullmatch(original)
    now = _TIME.fullmatch(saved)
    if not was or not now:
        return False
    same_hour = int(now[1]) % 12 == int(was[1]) % 12
    return same_hour and int(now[2]) == int(was[2] or 0)


def _is_misencoded(saved: str, original: str) -> bool:
    """`?` for `⑦`, or `â€”` for `—`."""
    if original.isascii():
        return False
    misreadings = (
        original.encode("mac_roman", "replace").decode("cp1252", "replace"),
        original.encode().decode("cp1252", "ignore"),
        original.encode().decode("mac_roman", "ignore"),
    )
    if saved in misreadings:
        return True
    return len(saved) == len(original) and all(map(_is_kept_or_lost, saved, original))


def _is_kept_or_lost(saved: str, original: str) -> bool:
    return saved == original or (saved in "?\ufffd" and not original.isascii())


def _became_a_number(saved: str, original: str) -> bool:
    """`1` for `+1`, or `0.5` for `1/2`."""
    if not _PLAIN_NUMBER.fullmatch(saved):
        return False
    now = parse_number(saved.replace(",", "."))
    was = _as_a_spreadsheet_reads(original)
    if now is None or was is None:
        return False
    if now.denominator == 1:
        return now == was
    return abs(now - was) <= _ROUNDING


def _as_a_spreadsheet_reads(text: str) -> Fraction | None:
    value = parse_number(text)
    if value is not None and text.isascii():
        return value
    if re.fullmatch(r"(?:[+-]\d{1,9} ?)+", text):  # +3 +4 is a sum.
        return Fraction(sum(map(int, re.findall(r"[+-]\d+", text))))
    if re.fullmatch(r"\(\d{1,9}\)", text):  # (16) is a debt.
        return -Fraction(text.strip("()"))
    if re.fullmatch(r"\d{1,9}%", text):
        return Fraction(text.rstrip("%")) / 100
    if re.fullmatch(r"\d\d?:\d\d?", text):  # 3:1 is a share of a day.
        hours, minutes = map(int, text.split(":"))
        return Fraction(hours * 60 + minutes, 24 * 60)
    if re.fullmatch(r"\d{1,3}(?:,\d{3}){1,2}", text):
        return Fraction(text.replace(",", ""))
    return None


def _became_a_truth_value(saved: str, original: str) -> bool:
    return saved in ("TRUE", "FALSE") and saved == original.upper()


def guess_damage(saved: str, is_legal: Callable[[str], bool]) -> Damage | None:
    """With no scan to say what it was: text that only a spreadsheet would write."""
    if _FAILED_FORMULA.fullmatch(saved):
        cause = Message(
            "a spreadsheet has read this as a formula: {saved:quoted} was text that starts with "
            "+, - or =. Restore it from the chart.",
            saved=saved,
        )
        return Damage(cause, USE_A_WORKBOOK)

    day = _DATE.fullmatch(saved)
    if day:
        return _damage("turned this into a date", saved, *_before_it_was_a_date(day, is_legal))

    # A chart has 3:10 and 3:00, but never 3:01.
    time = _TIME.fullmatch(saved)
    if time and time[2].startswith("0") and time[2] != "00":
        return _damage("turned this into a time", saved, f"{int(time[1])}:{int(time[2])}")

    if "\ufffd" in saved or (saved.strip("*") == "?" and not is_legal(saved)):
        cause = Message(
            "a spreadsheet has saved this in an encoding that lacks a character: "
            "{saved:quoted} was a sign such as ⑦. Restore it, and save as CSV UTF-8.",
            saved=saved,
        )
        return Damage(cause, USE_A_WORKBOOK)

    if saved.isdigit() and not is_legal(saved) and is_legal(f"+{saved}"):
        return _damage("turned this into a number", saved, f"+{saved}")
    return _garbled_utf8(saved)


def _before_it_was_a_date(day: re.Match[str], is_legal: Callable[[str], bool]) -> list[str]:
    """`9-13` and `9/13` for `13-Sep`."""
    low, high = sorted(_day_or_month(part) for part in day.groups() if part)
    guesses = [f"{low}-{high}", f"{low}/{high}", f"{high}/{low}", f"{high}-{low}"]
    legal = list(dict.fromkeys(filter(is_legal, guesses)))
    return (legal or guesses)[:_MAX_GUESSES]


def _day_or_month(part: str) -> int:
    if part.isdigit():
        return int(part)
    return _MONTHS.index(part.casefold()) + 1


def _garbled_utf8(saved: str) -> Damage | None:
    """`â€”` is the bytes of `—`, each read as a character."""
    if saved.isascii():
        return None
    try:
        original = saved.encode("cp1252").decode()
    except UnicodeError:
        return None
    return _damage("read UTF-8 as another encoding", saved, original)
