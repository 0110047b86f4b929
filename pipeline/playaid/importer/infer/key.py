"""Read the legend, the footnotes and the notes that are printed with a table."""

import re
from collections.abc import Iterator, Sequence

from playaid.importer.draft import Draft
from playaid.importer.find.context import KEY_HEADING
from playaid.importer.find.pieces import Passage
from playaid.importer.looks import MARK, SIGNS, bare, is_wordy, title_strength

MAX_NOTES = 20
MAX_NOTE_LENGTH = 1_500

_CODE = r"[^\s=,;]{1,12}"
_CODES = rf"{_CODE}(?:(?: / |, | or ){_CODE}){{0,5}}"
_LEAD = r"(?:[-•*] +(?=\S{1,12} ?[=:–—-] ))?(?:(?i:key|legend|results?|notes?)[\w ]{0,12}: +)?"


def marks_in(text: str) -> list[str]:
    marks = []
    for found in re.findall(MARK, text):
        notes = re.findall(r"\w+", found) if "^" in found else []
        marks += [f"^{note}" for note in notes] or [found.strip()]
    return marks


def read_key(draft: Draft, above: Sequence[Passage], earlier: Sequence[Passage]) -> None:
    """`earlier` is text before the first table of the file, where a legend may also stand."""
    marks = {mark for row in draft.rows for field in row for mark in marks_in(field.text)}
    cells = {bare(draft.text(place)) for place in draft.cells()}
    words = cells | {draft.text(place) for place in draft.cells()}
    for cell in cells:
        words.update(re.findall(r"[^\W\d]+|[^\s/()]+", cell) if len(cell) < 20 else ())
    reader = _Reader(draft, marks, words - {""})
    own = True
    for text, parts in _paragraphs([*above, *draft.table.below]):
        is_heading = re.fullmatch(KEY_HEADING, text)
        if not is_heading and parts[0] not in above:
            # Another section starts, or what follows is scraps.
            own &= title_strength(text, parts[0].is_heading) < 3 and any(map(str.isalpha, text))
        is_own = own and parts[0].scan is draft.scan
        has_room = len(draft.key.notes) < MAX_NOTES and len(text) <= MAX_NOTE_LENGTH
        only_heads_key = is_own and is_heading and "modifier" not in text.lower()
        if reader.define(text, parts, only_if_used=not own) or only_heads_key:
            draft.cited += parts
        elif is_own and has_room:
            note = re.sub(r"^[-•] (?=\D)|</?[pib]>", "", " ".join(text.split()))
            draft.key.notes[note] = _own_lines(draft, parts)
            draft.cited += parts
    for text, parts in _paragraphs(earlier):
        if reader.define(text, parts, only_if_used=True):
            draft.cited += parts


def _own_lines(draft: Draft, parts: Sequence[Passage]) -> tuple[int, ...]:
    """A note can cite only the chart's own scan."""
    return tuple(line for part in parts if part.scan is draft.scan for line in part.lines)


def _paragraphs(texts: Sequence[Passage]) -> Iterator[tuple[str, list[Passage]]]:
    """The texts, with each line that runs on from the one above joined to it."""
    parts: list[Passage] = []
    for text in texts:
        follows = parts and text.lines[0] == parts[-1].lines[-1] + 1 and text.column is None
        runs_on = re.match(r"\(?[a-z]{2,}\b(?! ?[=:])", text.text)
        if parts and not (follows and runs_on and not parts[-1].text.endswith(".")):
            yield " ".join(part.text for part in parts), parts
            parts = []
        parts.append(text)
    if parts:
        yield " ".join(part.text for part in parts), parts


class _Reader:
    def __init__(self, draft: Draft, marks: set[str], words: set[str]) -> None:
        self.draft = draft
        self.key = draft.key
        self.lines: tuple[int, ...] = ()  # Of the text in hand.
        self.sides = {label.strip(":.") for label in draft.side_labels}
        self.marks = marks
        self.words = words

    def define(self, text: str, parts: Sequence[Passage], only_if_used: bool) -> bool:
        """Take in a line's entries. False if it has none."""
        if len(text) > MAX_NOTE_LENGTH * 3:
            return False
        self.lines = _own_lines(self.draft, parts)
        text = re.sub(r"\*\*([^\s*]{1,12})\*\*", r"\1", text)
        entries = self._equations(text) or self._footnotes(text) or self._listed(text)
        if only_if_used and not any(self._is_used(code) for code, _ in entries):
            return False
        for code, meaning in entries:
            if code.strip(":.") in self.sides:
                continue
            mark = f"^{code}" if f"^{code}" in self.marks and code not in self.words else code
            is_mark = mark in self.marks or mark.startswith("^") or not mark.strip(SIGNS)
            is_mark &= code not in self.words
            known = self.key.marks if is_mark else self.key.codes
            meaning = " ".join(meaning.split()).rstrip(";,")
            if known.setdefault(mark, meaning) != meaning and not only_if_used:
                self.key.notes[f"{code}: {meaning}"] = self.lines
        return bool(entries)

    def _is_used(self, code: str) -> bool:
        return bool({code, f"^{code}", code.rstrip("#n")} & (self.words | self.marks))

    def _equations(self, text: str) -> list[tuple[str, str]]:
        """`AE = Attacker eliminated`, one to a line or run on in a paragraph."""
        text = re.sub(f"^{_LEAD}", "", text)
        if (first := text.partition("=")[0].strip()) in self.words and text.count("=") == 1:
            return [(first, text.partition("=")[2])]
        starts = list(re.finditer(rf"(?:^|(?<=\s)|(?<=[;,]))({_CODES})\s*=\s*(?=\S)", text))
        if not starts or starts[0].start():
            return []
        return self._cut(text, starts)

    def _cut(self, text: str, starts: Sequence[re.Match[str]]) -> list[tuple[str, str]]:
        heads: list[tuple[int, int, list[str]]] = []
        for start in starts:
            codes = re.split(r" / |, | or ", start[1])
            # In "units retreat, DR = ...", the word before the comma ends the last meaning.
            while heads and len(codes) > 1 and not self._could_be_code(codes[0]):
                del codes[0]
            if not heads or self._could_be_code(codes[0]):
                place = start.end(1) - len(start[1].rpartition(codes[0])[2]) - len(codes[0])
                heads.append(
                    (
                        place if len(codes) == 1 else text.index(codes[0], start.start()),
                        start.end(),
                        codes,
                    )
                )
        entries: list[tuple[str, str]] = []
        ends = [place for place, _, _ in heads[1:]]
        for (_, after, codes), end in zip(heads, [*ends, len(text)], strict=True):
            meaning = text[after:end].strip().rstrip("|•·").strip()
            others_are_short = len(heads) > 2 and not any(". " in m for _, m in entries[-2:])
            if (
                end == len(text)
                and self.lines
                and others_are_short
                and (stop := re.search(r"\. (?=[A-Z])", meaning))
            ):
                self.key.notes[meaning[stop.end() :]] = self.lines
                meaning = meaning[: stop.start()]
            if ". " not in meaning:
                meaning = meaning.removesuffix(".")
            entries += [(each, meaning) for code in codes for each in self._apart(code)]
        return entries

    def _apart(self, code: str) -> list[str]:
        """`Ar/Dr` is two codes, unless the chart has it whole."""
        code = code.strip('"“”') or code
        parts = code.split("/")
        whole = (
            "#" in code
            or code in self.words
            or not all(parts)
            or not any(map(self._is_used, parts))
        )
        return [code] if whole else parts

    def _could_be_code(self, text: str) -> bool:
        odd = text != text.lower() or not text.isalpha()
        return self._is_used(text) or text.strip(":.") in self.sides or (odd and len(text) < 5)

    def _footnotes(self, text: str) -> list[tuple[str, str]]:
        """`* Only by road`, `a) ...` or `^a ...`; and more in one line, as printed columns give."""
        lettered = any(mark[1:].isalpha() and len(mark) == 2 for mark in self.marks)
        text = re.sub(r"^(?:[-•] +|(?i:notes?): +)", "", text)
        starts = []
        for found in re.finditer(
            rf"(?:^|(?<=[.;)] )|(?<=\s\s))\s*(?:([{SIGNS}]+)|\^\{{?(\w+)\}}?:?|\[\^?(\w{{1,2}})\]:?"
            r"|\(?([a-z]|\d\d?)[.):]?(?=\s+[A-Z\"“+\d]))\s*(?:[:=–—-]\s)?",
            text,
        ):
            mark = found[1] or f"^{found[2] or found[3] or found[4]}"
            if mark in self.marks or (lettered and re.fullmatch(r"\^[a-z]", mark)):
                starts.append((found, mark))
        if not starts or starts[0][0].start():
            return []
        ends = [found.start() for found, _ in starts[1:]]
        return [
            (mark, text[found.end() : end].strip())
            for (found, mark), end in zip(starts, [*ends, len(text)], strict=True)
        ]

    def _listed(self, text: str) -> list[tuple[str, str]]:
        """`AE: Attacker eliminated`, or the same with a dash, a tab or only spaces between."""
        text = re.sub(f"^{_LEAD}", "", text)
        link = r"(?::\s+|\s+[-–—]\s+|[–—](?=[A-Za-z])|\t+|\s{2,})"
        found = re.finditer(rf"(?:^|(?<=[.;,|]\s)|(?<=\s\s)|(?<=\t))({_CODES}){link}(?=\S)", text)
        starts = [start for start in found if self._is_listed_code(start[1], text[start.end() :])]
        if starts and not starts[0].start():
            return self._cut(text, starts)
        code, _, meaning = text.partition(" ")
        is_code = code in self.words and not is_wordy(code) and not code[0].isdigit()
        if is_code and re.match(r"\(?[A-Z][a-z]", meaning) and (len(code) > 1 or code not in "AI"):
            return [(code, meaning.strip("()"))]
        return []

    def _is_listed_code(self, codes: str, meaning: str) -> bool:
        code = re.split(r" / |, | or ", codes)[-1]
        if not re.match(r"[^\W\d]{2}|[\d(\"“]|[AI] ", meaning) or re.fullmatch(r"[+-]\d", code):
            return False
        like_the_rest = re.fullmatch(r"[A-Z][A-Za-z]?[A-Z\d#]?", code) and any(
            re.fullmatch(r"[A-Z]\w{0,2}", word) for word in self.words
        )
        return self._is_used(code) or "#" in code or bool(like_the_rest)
