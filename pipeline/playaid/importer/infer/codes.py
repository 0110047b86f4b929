"""Cut results into the codes of a legend, and tell a code that is missing from a misread one."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any

from playaid.check.damage import guess_damage
from playaid.core.names import slug
from playaid.importer.looks import DASHES
from playaid.sources.lookalikes import likely_reading

UNEXPLAINED = "not explained in the scan"
RARE = 2  # A result that is there no more often than this may be a slip of the OCR.

_NUMBERS = {
    "{value}": r"0|[1-9][0-9]{0,5}",
    "{value:signed}": r"[+\-−–][1-9][0-9]{0,5}",
    "{value:fraction}": r"[1-9][0-9]?/[1-9][0-9]?|[0-9]{1,6}\.[0-9]{1,3}|[½¼¾⅓⅔]",
    "{value:circled}": r"[①-⑳]",
}
_PLAIN = (*DASHES, "NE", "NA", "N/A", "n/a", "Yes", "No", "None")
# Cyrillic and Greek letters that OCR takes Latin ones for.
_LATIN = str.maketrans("АВСЕНКМОРТХаеорсхΑΒΕΗΚΜΝΟΡΤΧ", "ABCEHKMOPTXaeopcxABEHKMNOPTX")
# Letters that differ by a stroke. Charts have real codes as close as these, so they count for less.
_NEAR = ("EF", "RB", "RP", "RK", "DO", "D0", "XK", "ce", "rn", "rt", "A4", "CG", "MN", "HN", "T7")


class Codes:
    def __init__(self, printed: dict[str, str], notes: str) -> None:
        self.defined: dict[str, str] = {}
        self.counted: dict[str, str] = {}  # What a code means with a number after it.
        self.shaped: dict[str, str] = {}  # Codes with a number before or inside them.
        self.examples = notes
        for code, meaning in printed.items():
            if found := re.fullmatch(
                r"([A-Z][A-Za-z]{0,3}?)?(?:#|\(n\)|\(#\))|([A-Z]+)n|(?i:numbers?|n)", code
            ):
                self.counted[found[1] or found[2] or ""] = meaning
            elif re.fullmatch(r"[^#{}]*#[^#{}]*", code):
                self.shaped[code.replace("#", "{value}")] = meaning
                continue
            if "{" not in code and not ((found and "#" in code) or (found and len(code) > 4)):
                self.defined[code] = meaning
        self.added: dict[str, Any] = {}
        self.follows: dict[str, list[str]] = {}
        self._cut: dict[str, list[str] | None] = {}

    def explains(self, text: str) -> bool:
        return any(self._meaning(code) for code in self.cut(text) or ())

    def reads(self, text: str) -> bool:
        return self.cut(text) is not None

    def could_read(self, text: str) -> bool:
        short = len(text) <= 9 and len(text.split()) < 3 and not re.search(r"[a-z]{3}|[{<]", text)
        return bool(text) and (short or text in _PLAIN or self.reads(text) or _is_damaged(text))

    def cut(self, text: str) -> list[str] | None:
        """The legend's entries that make up a result. Its first must be defined, or a number."""
        if text not in self._cut:
            self._cut[text] = self._cut_from(text, first=True) if len(text) < 40 else None
        return self._cut[text]

    def _cut_from(self, text: str, first: bool, tries: int = 6) -> list[str] | None:
        if not text.strip():
            return None if first else []
        for length, code in self._starts(text, first) if tries else ():
            rest = self._cut_from(text[length:], False, tries - 1)
            if rest is not None:
                return [code, *rest]
        return None

    def _starts(self, text: str, first: bool) -> list[tuple[int, str]]:
        rest = text.lstrip()
        found = [(len(code), code) for code in self.defined if rest.startswith(code)]
        for code in (*self.defined, *self.counted):
            if code.isalpha() and (number := re.match(rf"{code}[1-9]\d?(?!\d)", rest)):
                found.append(
                    (number.end(), f"{code}{{{slug(code, '_') if code.isascii() else 'value'}}}")
                )
        for code in self.shaped:
            if number := re.match(r"[1-9]\d?".join(map(re.escape, code.split("{value}"))), rest):
                found.append((number.end(), code))
        for code, pattern in _NUMBERS.items() if first else ():
            if number := re.match(rf"(?:{pattern})(?![\d./])", rest):
                found.append((number.end(), code))
        if not first and (bracketed := re.match(r"\(([^(){}]{1,8})\)", rest)):
            found.append((bracketed.end(), bracketed[0]))
        if not first and text[0] == " " and (word := re.match(r"[A-Z][A-Za-z]{1,9}\b", rest)):
            found.append((word.end(), word[0]))
        found = [
            (end, code)
            for end, code in found
            if not (rest[end - 1 : end + 1].isdigit() and rest[end:])
        ]
        indent = len(text) - len(rest)
        return [(end + indent, code) for end, code in sorted(found, key=lambda pair: -pair[0])]

    def _meaning(self, code: str) -> str:
        stem = code.partition("{")[0]
        if code in self.shaped:
            return self.shaped[code]
        if code == "{value:circled}":
            return next((m for c, m in self.defined.items() if re.fullmatch(_NUMBERS[code], c)), "")
        if "{" in code:
            return self.counted.get(stem) or self.defined.get(stem, "")
        inner = self.defined.get(code.strip("()"), "")
        return self.defined.get(code) or (inner and f"in brackets: {inner}")

    def take_in(self, counts: Counter[str]) -> dict[str, str | None]:
        """Add to the legend what the cells need. Gives each suspect, and its likely reading."""
        lettered = [text for text in counts.elements() if re.search(r"[^\W\d]", text)]
        has_key = 0 < len(lettered) <= 2 * sum(map(self.explains, lettered))
        needs = {text: self._needs(text) for text in counts}
        support = Counter(need for text in counts.elements() for need in needs[text])
        compound = sum(len(self.cut(text) or ()) > 1 for text in counts) > 3
        suspects: dict[str, str | None] = {}
        for text, count in counts.items():
            new = [need for need in needs[text] if support[need] <= RARE]
            if compound or text in self.examples.split():
                new = [need for need in new if isinstance(need, str) and not self._meaning(need)]
            unlisted = (
                has_key
                and bool(new)
                and text not in _PLAIN
                and not self._is_fair_number(text, counts)
            )
            likely = self._likely(text, counts, unlisted) if new or not self.reads(text) else None
            if (
                likely
                and count > RARE
                and not (likely in self.defined and has_key)
                and count * 4 > counts[likely]
            ):
                likely = None
            if likely or unlisted or _is_damaged(text):
                suspects[text] = likely
            else:
                self._add(text)
        return suspects

    def _needs(self, text: str) -> list[str | tuple[str, str]]:
        """What the printed key lacks for this result: codes, and one code following another."""
        codes = self.cut(text) or [text]
        counted = [code for code in codes if code.partition("{")[0] in self.counted and "{" in code]
        counted += self.shaped
        return [*(c for c in codes if c not in self.defined and c not in counted), *pairwise(codes)]

    def _is_fair_number(self, text: str, counts: Counter[str]) -> bool:
        codes = self.cut(text) or [""]
        if len(codes) > 1 or "{" not in codes[0]:
            return False
        if codes[0] in _NUMBERS:
            return sum(count for each, count in counts.items() if _is_number(each)) > RARE
        return bool(re.search(r"number|#|\bmany\b", self._meaning(codes[0])))

    def _likely(self, text: str, counts: Counter[str], unlisted: bool) -> str | None:
        if _is_number(text) and self._is_fair_number(text, counts):
            return None
        enough = (
            max(2, counts[text] * 2)
            if unlisted or re.search(r"\d", text)
            else max(3, counts[text] * 3)
        )
        common = [each for each, count in counts.most_common() if count >= enough]
        known = [each for each in dict.fromkeys((*common, *self.defined)) if each != text]
        numeric = (
            sum(count for each, count in counts.items() if _is_number(each)) * 2 > counts.total()
        )

        def is_legal(reading: str) -> bool:
            return (
                numeric and _is_number(reading) and counts[text] <= RARE and text not in _PLAIN
            ) or (unlisted and reading in counts and self.reads(reading))

        if (latin := text.translate(_LATIN)) != text and latin in (*counts, *self.defined):
            return latin
        if alike := likely_reading(text, is_legal, known):
            return alike
        if (trimmed := text.strip(".,'`’:;|_")) in known:
            return trimmed
        letters = {letter for each in counts if each != text for letter in each}
        near = []
        for each in known:
            changes = [(a, b) for a, b in zip(text, each, strict=False) if a != b]
            if len(each) == len(text) and len(changes) == 1:
                odd, usual = changes[0]
                by_a_stroke = odd + usual in _NEAR or usual + odd in _NEAR
                if by_a_stroke and (unlisted or (len(text) > 1 and odd not in letters)):
                    return each
                near += [each] if unlisted and len(text) > 1 else []
        return near[0] if len(near) == 1 else None

    def _add(self, text: str) -> None:
        codes = self.cut(text) or [text]
        for code in codes:
            meaning, slot = self._meaning(code), re.search(r"\{(\w+)", code)
            if code in self.defined:
                continue
            if slot and meaning:
                number = f"{{{slot[1]}}}"
                filled = re.sub(
                    r"(?:that )?#(?: of)?|\bn\b|that (?:number of|many)", number, meaning, count=1
                )
                self.added[code] = filled if filled != meaning else f"{meaning} ({number})"
            elif slot:
                self.added[code] = {"means": "{value}", "listed": False}
            else:
                self.added[code] = meaning or UNEXPLAINED
        for before, code in pairwise(codes):
            if before not in self.follows.setdefault(code, []):
                self.follows[code].append(before)

    def legend(self) -> dict[str, Any]:
        # A code that only ever has a number after it is not also a result by itself.
        used = {code for codes in self._cut.values() for code in codes or ()}
        stems = {code.partition("{")[0] for code in self.added if "{" in code}
        circled = "{value:circled}" in self.added
        legend: dict[str, Any] = {
            code: meaning
            for code, meaning in self.defined.items()
            if code in used or not (code in stems or (code[:-1] in stems and code[-1] == "n"))
            if not (
                circled and code not in used and re.fullmatch(_NUMBERS["{value:circled}"], code)
            )
        }
        legend |= self.added
        for code, after in self.follows.items():
            entry = legend[code] if isinstance(legend[code], dict) else {"means": legend[code]}
            legend[code] = entry | {"after": after}
        return legend


def _is_number(text: str) -> bool:
    return any(re.fullmatch(pattern, text) for pattern in _NUMBERS.values())


def _is_damaged(text: str) -> bool:
    return not text.isdigit() and text != "?" and bool(guess_damage(text, lambda _: True))
