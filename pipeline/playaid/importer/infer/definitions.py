"""Cut a paragraph of a printed legend into codes and their meanings."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from playaid.importer.draft import Draft
from playaid.importer.infer.alternatives import own_meaning
from playaid.importer.infer.footnotes import Definition, footnotes_in, marks_in
from playaid.importer.infer.named_codes import as_equations
from playaid.importer.looks import bare, is_wordy

MAX_LEGEND_LENGTH = 4_500  # Characters. A longer paragraph is the rulebook's prose.

_MAX_CODE = 12  # Characters.
_CODE = rf"[^\s=,;]{{1,{_MAX_CODE}}}"
_GLUE = "\ue000"  # For the spaces in a code such as `D Back 2`, while a paragraph is cut.
_BETWEEN_CODES = r" / |, | or "
_CODES = rf"(?P<codes>{_CODE}(?:(?:{_BETWEEN_CODES}){_CODE}){{0,5}})"  # AE, or AR / DR

# AE = ..., at the start or after a space, a comma or a semicolon.
_EQUATION = re.compile(rf"(?:^|(?<=[\s;,])){_CODES}\s*=\s*(?=\S)")
# AE: ..., at the start, after a stop or after a wide gap. A dash, a tab or spaces may be the link.
_LINK = r"(?::\s+|\s+[-–—]\s+|[–—](?=[A-Za-z])|\t+|\s{2,})"
_LIST_ITEM = re.compile(rf"(?:^|(?<=[.;,|]\s)|(?<=\s\s)|(?<=\t)){_CODES}{_LINK}(?=\S)")

# A bullet before the first code, and words such as `Key to results: `.
_LEAD_IN = re.compile(
    r"^(?:[-•*] +(?=\S{1,12} ?[=:–—-] ))?(?:(?i:key|legend|results?|notes?)[\w ]{0,12}: +)?"
)
_TITLE_WITH_A_STOP = re.compile(
    r"^(?i:(?:\w+ )?(?:key|legend|results?|codes|explanation)(?: of \w+)?)(?:\.:?| [-–—]) +"
)
_OTHER_CODE = re.compile(r"(?<=\w) \(([^\s()=]{1,8})\)(?= ?[=:])")
_ALTERNATIVES = re.compile(r" \(or ([^()=]{1,30})\)(?= ?[=:])")
_RUN_OF_CODES = re.compile(
    r"(?P<stem>[A-Za-z+-]{0,3})(?P<first>\d) \((?:through|to) (?P=stem) ?(?P<last>\d)\)(?= ?[=:])"
)
_BRACKETED_SIGN = re.compile(r"(?<!\S)\(([^\w\s])\)(?= ?[=:])")
_LEADERS = re.compile(r"^([^\s.…]{1,12}) *(?:\.{3,}|…+) *")  # AE ..... Attacker eliminated
_BOLD_CODE = re.compile(r"\*\*([^\s*]{1,12})\*\*")
_START_OF_MEANING = re.compile(r"[^\W\d]{2}|[\d(\"“]|[AI] ")  # A word, a number or a bracket.
_NEW_SENTENCE = re.compile(r"\. (?=[A-Z])")
_LIKE_A_CODE = re.compile(r"[A-Z][A-Za-z]?[A-Z\d#]?")  # AE, Dr2
_SHORT_CODE = re.compile(r"[A-Z]\w{0,2}")

_MAX_CELL_TO_CUT_UP = 19  # Characters. The words of a longer cell are no codes.
_MAX_UNUSED_CODE = 4  # Characters. A longer word is a code only if the chart has it.
_LEAST_ENTRIES_FOR_A_PATTERN = 3


class ChartWords:
    """What a chart has in it, which is what its legend can be expected to define."""

    def __init__(self, draft: Draft) -> None:
        self._sides = {label.strip(":.") for label in draft.side_labels}
        self.marks: set[str] = set()
        for position in draft.cells_and_labels():
            self.marks.update(marks_in(draft.text(position)))

        self.words: set[str] = set()  # Each cell, and the codes that it may be made of.
        for text in {draft.text(position) for position in draft.cells()}:
            self.words |= {text, bare(text)}
            if len(bare(text)) <= _MAX_CELL_TO_CUT_UP:
                self.words.update(re.findall(r"[^\W\d]+|[^\s/()]+", bare(text)))
                self.words.update(re.findall(r"(?<=\d)[^\W\d]+$", bare(text)))  # The g of 4g.
        self.words.discard("")
        self.phrases = [word for word in self.words if " " in word and len(word) <= _MAX_CODE]
        self.words.update(phrase.replace(" ", _GLUE) for phrase in self.phrases)
        # The 1 of `1D`, which a legend may define by itself.
        self.numbers = {number for word in self.words for number in re.findall(r"^\d+", word)}

    def uses(self, code: str) -> bool:
        """As it is, as a note, or with a number in place of the `#` of `D#`."""
        forms = (code, f"^{code}", code.rstrip("#n"))
        return any(form in self.words or form in self.marks for form in forms)

    def is_side(self, code: str) -> bool:
        return code.strip(":.") in self._sides


class Definitions(NamedTuple):
    entries: list[Definition]
    closing_note: str = ""  # Sentences after the last meaning, which are about the whole chart.


class _Head(NamedTuple):
    """The codes that open an entry, and where that opening is in the paragraph."""

    codes: list[str]
    start: int
    end: int


def definitions_in(text: str, chart: ChartWords, may_close_with_note: bool) -> Definitions:
    """The entries of a paragraph that starts with one."""
    for phrase in sorted(chart.phrases, key=len, reverse=True):
        if phrase in text:
            as_a_code = rf"(?<![^\s*]){re.escape(phrase)}(?=\**(?: ?[=:]| [-–—] |\t|  ))"
            text = re.sub(as_a_code, lambda code: code[0].replace(" ", _GLUE), text)
    entries, note = _in_first_style(text, chart, may_close_with_note)
    entries = [Definition(*(part.replace(_GLUE, " ") for part in entry)) for entry in entries]
    return Definitions(entries, note.replace(_GLUE, " "))


def _in_first_style(text: str, chart: ChartWords, may_close_with_note: bool) -> Definitions:
    """In the first of these that fits.

    AE = Attacker eliminated, DR = Defender retreats    equations
    * Only by road                                      footnotes
    AE: Attacker eliminated                             a list
    AE Attacker eliminated                              a code and nothing but a space
    """
    whole = _BOLD_CODE.sub(r"\1", text)
    text = _with_codes_spelt_out(_LEAD_IN.sub("", _TITLE_WITH_A_STOP.sub("", whole)), chart)
    text = as_equations(_LEADERS.sub(r"\1: ", text), chart.uses)

    code, _, meaning = text.partition("=")
    items = [item for item in _LIST_ITEM.finditer(text) if _is_list_item(item, chart)]
    equations = list(_EQUATION.finditer(text))
    own_items = [item for item in items if _opens_another_entry(item, chart)]
    if text.count("=") == 1 and code.strip() in chart.words and not own_items:
        return Definitions([Definition(code.strip(), meaning)])
    if equations and equations[0].start() == 0:
        return _cut(
            text, _heads(_in_order(equations, own_items), chart), chart, may_close_with_note
        )

    footnotes = footnotes_in(whole, chart.marks)
    if footnotes:
        return Definitions(footnotes)

    if items and items[0].start() == 0:
        own_equations = [each for each in equations if _opens_another_entry(each, chart)]
        return _cut(
            text, _heads(_in_order(items, own_equations), chart), chart, may_close_with_note
        )

    code, _, meaning = text.partition(" ")
    if _is_code_before_meaning(code, meaning, chart):
        return Definitions([Definition(code, meaning.strip("()"))])
    return Definitions([])


def _opens_another_entry(opening: re.Match[str], chart: ChartWords) -> bool:
    """In a paragraph of mixed styles, one in another style must start a sentence with a result.

    AE = Attacker eliminated. NE: No effect.
    """
    starts_sentence = opening.string[: opening.start()].endswith((". ", "; "))
    codes = re.split(rf"{_BETWEEN_CODES}|/", opening["codes"])
    return starts_sentence and any(
        chart.uses(code) or (code.isupper() and _LIKE_A_CODE.fullmatch(code)) for code in codes
    )


def _in_order(*styles: Sequence[re.Match[str]]) -> list[re.Match[str]]:
    openings: list[re.Match[str]] = []
    for opening in sorted(chain(*styles), key=re.Match.start):
        if not openings or opening.start() >= openings[-1].end():
            openings.append(opening)
    return openings


def _with_codes_spelt_out(text: str, chart: ChartWords) -> str:
    """Write as a plain list the codes that a legend gives in brackets.

    Ae (or De) = ...          Ae, De = ...
    AL (DL) = ...             AL, DL = ...
    -1 (through -4): ...      -1, -2, -3, -4: ...
    (-): No effect            -: No effect
    """

    def each_number(run: re.Match[str]) -> str:
        numbers = range(int(run["first"]), int(run["last"]) + 1)
        return ", ".join(f"{run['stem']}{number}" for number in numbers) or run[0]

    def other_code(bracket: re.Match[str]) -> str:
        before = bracket.string[: bracket.start()].rpartition(" ")[2]
        is_a_pair = len(before) == len(bracket[1]) and any(map(chart.uses, (before, bracket[1])))
        return f", {bracket[1]}" if is_a_pair else bracket[0]

    text = _ALTERNATIVES.sub(r", \1", text)
    text = _OTHER_CODE.sub(other_code, text)
    text = _RUN_OF_CODES.sub(each_number, text)
    return _BRACKETED_SIGN.sub(r"\1", text)


def _is_list_item(item: re.Match[str], chart: ChartWords) -> bool:
    """A colon or a dash is common in prose, so the code has to be a likely one."""
    *others, code = re.split(_BETWEEN_CODES, item["codes"])
    is_modifier = re.fullmatch(r"[+-]\d", item["codes"])
    if is_modifier or not _START_OF_MEANING.match(item.string, item.end()):
        return False
    is_a_run = len(others) > 1 and all(map(chart.uses, others))
    is_a_run = is_a_run or (bool(others) and chart.numbers >= {*others, code})
    if chart.uses(code) or "#" in code or is_a_run:
        return True
    return bool(_LIKE_A_CODE.fullmatch(code)) and any(map(_SHORT_CODE.fullmatch, chart.words))


def _is_code_before_meaning(code: str, meaning: str, chart: ChartWords) -> bool:
    if code not in chart.words or is_wordy(code) or code[0].isdigit():
        return False
    is_english_word = code in ("A", "I")
    return not is_english_word and bool(re.match(r"\(?[A-Z][a-z]", meaning))


def _heads(openings: Sequence[re.Match[str]], chart: ChartWords) -> list[_Head]:
    first, *others = openings
    heads = [_Head(re.split(_BETWEEN_CODES, first["codes"]), first.start(), first.end())]
    for opening in others:
        codes = re.split(_BETWEEN_CODES, opening["codes"])
        # In "units retreat, DR = ...", the word before the comma ends the last meaning.
        while codes and not _could_be_code(codes[0], chart):
            del codes[0]
        if codes:
            heads.append(_Head(codes, _start_of_codes(opening, codes), opening.end()))
    return heads


def _start_of_codes(opening: re.Match[str], codes: Sequence[str]) -> int:
    """Where they start, once any words before them are left to the last meaning."""
    if len(codes) == 1:
        return opening.end("codes") - len(codes[0])
    return opening.string.index(codes[0], opening.start())


def _could_be_code(text: str, chart: ChartWords) -> bool:
    if chart.uses(text) or chart.is_side(text) or all(map(chart.uses, text.split("/"))):
        return True
    is_plain_word = text.isalpha() and text == text.lower()
    return not is_plain_word and len(text) <= _MAX_UNUSED_CODE


def _cut(
    text: str, heads: Sequence[_Head], chart: ChartWords, may_close_with_note: bool
) -> Definitions:
    """Each meaning runs from its own head to the next."""
    entries: list[Definition] = []
    closing_note = ""
    ends = [head.start for head in heads[1:]] + [len(text)]
    for head, end in zip(heads, ends, strict=True):
        meaning = text[head.end : end].strip().rstrip("|•·").strip()
        if head is heads[-1] and may_close_with_note and _are_one_sentence_each(heads, entries):
            meaning, *rest = _NEW_SENTENCE.split(meaning, maxsplit=1)
            closing_note = "".join(rest)
        if ". " not in meaning:
            meaning = meaning.removesuffix(".")
        codes = [code for printed in head.codes for code in _codes_in(printed, chart)]
        entries += [Definition(code, own_meaning(code, codes, meaning)) for code in codes]
    return Definitions(entries, closing_note)


def _are_one_sentence_each(heads: Sequence[_Head], earlier: Sequence[Definition]) -> bool:
    """Whether the meanings so far are so short that a second sentence is no part of the last.

    AE = Eliminated. AR = Retreat. EX = Exchange. Odds are rounded down.
                                                  ^ a note on the whole chart
    """
    if len(heads) < _LEAST_ENTRIES_FOR_A_PATTERN:
        return False
    return not any(". " in entry.meaning for entry in earlier[-2:])


def _codes_in(printed: str, chart: ChartWords) -> list[str]:
    """`Ar/Dr` is two codes, unless the chart has it whole."""
    code = printed.strip('"“”') or printed
    parts = code.split("/")
    if "#" in code or code in chart.words or not all(parts) or not any(map(chart.uses, parts)):
        return [code]
    return parts
