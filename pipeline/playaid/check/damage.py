"""What a spreadsheet does to a chart's text when it opens and saves a CSV."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from fractions import Fraction

from playaid.core.numbers import parse_number
from playaid.core.words import listing, quoted

ADVICE = "To edit safely in a spreadsheet, use `playaid workbook export`."

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?i:({'|'.join(_MONTHS)})t?\.?)"
_DATE = re.compile(
    rf"(\d\d?)(?:[-/]|\. ?){_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/](\d\d?)"
    r"|\d{4}-(\d\d)-(\d\d)(?: 00:00:00)?|(\d\d?)/(\d\d?)/20\d\d|(\d\d?)\.(\d\d?)\.20\d\d"
)
_TIME = re.compile(r"(\d\d?):(\d\d)(?::00)?(?: ?[AP]M)?")
_FAILED_FORMULA = re.compile(
    r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|ERROR!|SPILL!)|Err:5\d\d|#{4,}"
)
_LIKE_A_DATE = r"(\d\d?) ?[-/.] ?(\d\d?)"


def known_damage(saved: str, original: str) -> str | None:
    """What a spreadsheet did, if that explains how `original` became `saved`."""
    what = _change(saved, original)
    return what and f"a spreadsheet has {what}: {quoted(saved)} was {quoted(original)}"


def _change(saved: str, original: str) -> str | None:
    if _FAILED_FORMULA.fullmatch(saved) or saved in (f"={original}", f"={original.lstrip('+')}"):
        return "read this as a formula"
    if saved in (f"'{original}", f'="{original}"'):
        return "left its guard on this text"
    if parts := re.fullmatch(_LIKE_A_DATE, original):
        numbers = sorted(map(int, parts.groups()))
        in_words = re.fullmatch(r"\d\d?[-. ]+[^\W\d]{3,5}\.?|[^\W\d]{3,5}[-. ]+\d\d?", saved)
        if in_words or re.fullmatch(r"\d+([-/.])\d+\1\d+", saved) or _DATE.fullmatch(saved):
            return "turned this into a date"
        if re.fullmatch(r"[345]\d{4}", saved):
            day = date(1899, 12, 30) + timedelta(int(saved))
            if numbers in (sorted((day.month, day.day)), sorted((day.month, day.year % 100))):
                return "turned this into a date"
    clock = re.fullmatch(r"(\d\d?)(?::(\d\d?)| ?[ap]m)", original, re.I)
    if clock and (time := _TIME.fullmatch(saved)):
        same = int(time[1]) % 12 == int(clock[1]) % 12 and int(time[2]) == int(clock[2] or 0)
        return "turned this into a time" if same else None
    if not original.isascii() and _is_misencoded(saved, original):
        return "saved this in an encoding that lacks a character (choose CSV UTF-8)"
    if (value := _plain_number(saved)) is not None:
        slack = Fraction(1, 100) if value.denominator > 1 else 0
        if any(abs(value - each) <= slack for each in _as_numbers(original)):
            return "turned this into a number"
    if saved in ("TRUE", "FALSE") and saved == original.upper():
        return "turned this into a truth value"
    return None


def _plain_number(text: str) -> Fraction | None:
    plain = re.fullmatch(r"-?(?:0|[1-9]\d*)(?:[.,]\d+)?", text)
    return parse_number(text.replace(",", ".")) if plain else None


def _as_numbers(text: str) -> Iterator[Fraction]:
    """Each value that a spreadsheet might take this text for."""
    if text.isascii() and (value := parse_number(text)) is not None:
        yield value
    elif re.fullmatch(r"(?:[+-]\d{1,9} ?)+", text):
        yield Fraction(sum(map(int, re.findall(r"[+-]\d+", text))))
    elif match := re.fullmatch(r"\((\d{1,9})\)", text):
        yield -Fraction(match[1])
    elif match := re.fullmatch(r"(\d{1,9})%", text):
        yield Fraction(match[1]) / 100
    elif match := re.fullmatch(r"(\d\d?):(\d\d?)", text):
        yield Fraction(int(match[1]) * 60 + int(match[2]), 24 * 60)
    elif re.fullmatch(r"\d{1,3}(?:,\d{3}){1,2}", text):
        yield Fraction(text.replace(",", ""))


def _is_misencoded(saved: str, original: str) -> bool:
    if saved == original.encode("mac_roman", "replace").decode("cp1252", "replace"):
        return True
    if len(saved) == len(original) and all(
        now == was or (now in "?\ufffd" and not was.isascii())
        for now, was in zip(saved, original, strict=True)
    ):
        return True
    return any(
        saved == original.encode().decode(page, "ignore") for page in ("cp1252", "mac_roman")
    )


def guess_damage(saved: str, is_legal: Callable[[str], bool]) -> str | None:
    """With no scan to say what it was: text that only a spreadsheet would write."""
    originals: list[str] = []
    if _FAILED_FORMULA.fullmatch(saved):
        return (
            f"a spreadsheet has read this as a formula: {quoted(saved)} was text that starts with "
            f"+, - or =. Restore it from the chart.\n{ADVICE}"
        )
    if found := _DATE.fullmatch(saved):
        what = "turned this into a date"
        parts = [part.lower() for part in found.groups() if part]
        low, high = sorted(_MONTHS.index(p) + 1 if p in _MONTHS else int(p) for p in parts)
        originals = [f"{low}-{high}", f"{low}/{high}", f"{high}/{low}", f"{high}-{low}"]
        originals = list(dict.fromkeys(filter(is_legal, originals)))[:2] or originals[:2]
    elif (found := _TIME.fullmatch(saved)) and found[2][0] == "0" != found[2][1]:
        what, originals = "turned this into a time", [f"{int(found[1])}:{int(found[2])}"]
    elif "\ufffd" in saved or (saved.strip("*") == "?" and not is_legal(saved)):
        return (
            "a spreadsheet has saved this in an encoding that lacks a character: "
            f"{quoted(saved)} was a sign such as ⑦. Restore it, and save as CSV UTF-8.\n{ADVICE}"
        )
    elif saved.isdigit() and not is_legal(saved) and is_legal(f"+{saved}"):
        what, originals = "turned this into a number", [f"+{saved}"]
    elif not saved.isascii():
        what = "read UTF-8 as another encoding"
        with suppress(UnicodeError):
            originals = [saved.encode("cp1252").decode()]
    if not originals:
        return None
    was = listing(map(quoted, originals))
    return f"a spreadsheet has {what}: {quoted(saved)} was {was}\nRestore it. {ADVICE}"
