"""Make a chart's [legend]: the codes that the scan defines, and those that its cells need too."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise

from playaid.importer.infer.codes import (
    CIRCLED_NUMBER,
    PrintedCodes,
    is_circled,
    stem,
    takes_number,
)
from playaid.importer.settings import CodeSettings

UNEXPLAINED = "not explained in the scan"

_NUMBER_FIELD = re.compile(r"\{(\w+)")  # The d of D{d}.
_AMOUNT = re.compile(r"[+\-−–]?\d+(?:[.,]\d+)? ?%|[x×] ?(?:[\d.,/]+|\d?[½¼¾⅓⅔])")  # 40%, x2
# Where a printed meaning has its number: "lose # steps", "retreat that many hexes".
_PLACE_OF_NUMBER = re.compile(r"(?:that )?#(?: of)?|\bn\b|that (?:number of|many)")


def legend_for(results: Iterable[str], codes: PrintedCodes) -> dict[str, CodeSettings]:
    """A legend that allows these results, and what the scan defines."""
    cuts = [codes.cut(result) or [result] for result in results]
    added: dict[str, CodeSettings] = {}
    for cut in cuts:
        for code in cut:
            if code not in codes.literal:
                added[code] = _added_entry(code, codes.meaning(code))

    in_use = codes.in_use()
    legend = {
        code: CodeSettings(meaning)
        for code, meaning in codes.literal.items()
        if code in in_use or not _only_stands_for_numbered_code(code, added)
    }
    legend |= added

    for cut in cuts:
        for before, code in pairwise(cut):
            if before not in legend[code].after:
                legend[code].after.append(before)
    return legend


def cite_meanings(
    legend: Mapping[str, CodeSettings], printed: Mapping[str, tuple[int, ...]]
) -> None:
    """Give each code the lines that define it. `D{d}` is defined as `D#`, `Dn` or `D`."""
    for code, entry in legend.items():
        forms = [code]
        if takes_number(code):
            forms += [re.sub(r"\{.*?\}", number, code) for number in ("#", "n", "")]
        if entry.listed and entry.means != UNEXPLAINED:
            entry.lines = next((printed[form] for form in forms if form in printed), ())


def _added_entry(code: str, meaning: str) -> CodeSettings:
    field = _NUMBER_FIELD.search(code)
    if not meaning and _AMOUNT.fullmatch(code):
        return CodeSettings(code, listed=False)
    if not field:
        return CodeSettings(meaning or UNEXPLAINED)
    if not meaning:
        return CodeSettings("{value}", listed=False)  # A plain number explains itself.
    number = "{" + field[1] + "}"
    if _PLACE_OF_NUMBER.search(meaning):
        return CodeSettings(_PLACE_OF_NUMBER.sub(number, meaning, count=1))
    return CodeSettings(f"{meaning} ({number})")


def _only_stands_for_numbered_code(code: str, added: Iterable[str]) -> bool:
    """Whether the scan defines it only to explain others: `D` or `Dn` for `D2`, and `①` for `⑦`."""
    if is_circled(code) and CIRCLED_NUMBER in added:
        return True
    stems = {stem(each) for each in added if takes_number(each)}
    return code in stems or code.removesuffix("n") in stems
