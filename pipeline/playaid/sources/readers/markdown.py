"""Tables drawn with bars: Markdown's, with or without a rule line, and boxes drawn in text.

A Markdown library will not do here: it needs the rule line, drops the cells of a row that is
longer than the header, and takes the asterisks of `2*3*` for emphasis.
"""

import re

from playaid.core.keys import Keys
from playaid.core.table import SourceCell, SourceTable
from playaid.sources.scan import Scan, SourceLine

BAR = r"(?<!\\)[|│┃║]"

_LATEX = {
    "leq": "≤", "le": "≤", "geq": "≥", "ge": "≥", "times": "×", "pm": "±", "dagger": "†",
    "ddagger": "‡", "ast": "*", "star": "*", "quad": " ",
}  # fmt: skip


def read(scan: Scan, keys: Keys) -> SourceTable:
    return [cells(line) for line in scan.lines(keys.lines(), keys) if not is_rule(line.text)]


def is_rule(text: str) -> bool:
    """Whether a line is blank, or only draws the table."""
    return not re.search(r"[^\s|:+=_\-─-╿]", _unquoted(text))


def _unquoted(text: str) -> str:
    """Without the sign of a block quote."""
    return re.sub(r"^(?: *>)+ *(?=\||$)", "", text)


def cells(line: SourceLine) -> list[SourceCell]:
    texts = re.split(BAR, _unquoted(line.text).strip())
    if len(texts) > 1 and not texts[0]:
        texts = texts[1:] if texts[-1] else texts[1:-1]
    return [line.cell(text)._replace(text=plain(text)) for text in texts]


def plain(text: str) -> str:
    """The text that inline Markdown shows. Any tag but those of type styles stays as it is."""
    if not re.search(r"[*_`<&\\$\[]", text):
        return text
    from html import unescape

    text = re.sub(r"\$([^$\s][^$]{0,80})\$(?!\d)", lambda found: _formula(found[1]), text)
    text = re.sub(r"<br ?/?>", "\n", text, flags=re.I)
    text = re.sub(r"<sup>(.{1,20}?)</sup>", lambda found: raised(found[1]), text)
    text = re.sub(r"\[\^(\w{1,8})\]", r" ^\1", text)
    text = re.sub(r"</?(?:b|i|u|em|strong|sub)>", "", text)
    # Emphasis opens only before a word, so the asterisks of 1*/2* stay.
    for sign in (r"\*\*", "__", r"\*", "_", "`"):
        emphasis = rf"(?<![^\s(]){sign}(?![\s*])(.{{1,200}}?)(?<![\s\\]){sign}(?![\w*])"
        text = re.sub(emphasis, r"\1", text)
    text = re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text)
    return re.sub(r"&#?\w{1,10};", lambda found: unescape(found[0]), text)


def raised(text: str) -> str:
    """A superscript as a note mark: `^a`, or `^{a b}` for two. Signs such as * need no caret."""
    notes = re.findall(r"\w+", text)
    if not notes:
        return text.strip()
    return f" ^{notes[0]}" if len(notes) == 1 else f" ^{{{' '.join(notes)}}}"


def _formula(text: str) -> str:
    """OCR tools write fractions, signs and superscripts as LaTeX."""
    text = re.sub(r"\\(?:text|mathrm|mathbf|textbf)\s*\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"(\d?) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1 \2/\3", text)
    text = re.sub(r"\\([a-z]+) ?", lambda found: _LATEX.get(found[1], found[0]), text)
    return re.sub(r"\^(?:\{([^{}]*)\}|(.))", lambda found: raised(found[1] or found[2] or ""), text)
