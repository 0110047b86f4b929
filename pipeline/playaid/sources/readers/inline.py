"""The text that a cell's markup shows: Markdown's emphasis, a few tags, and simple LaTeX."""

import re

_ANY_MARKUP = r"[*_`<&\\$\[]"
# `$\frac{1}{2}$`, but not the stretch between two prices: `$5 or $6`.
_FORMULA = r"\$([^$\s][^$]{0,80})\$(?!\d)"
_FOOTNOTE_REFERENCE = r"\[\^(\w{1,8})\]"
_RAISED_FRACTION = r"<sup>(\d+)</sup> ?(?:/|⁄|&frasl;|&#8260;) ?<sub>(\d+)</sub>"
_TYPE_STYLE_TAG = r"</?(?:b|i|u|em|strong|sub)>"
_ESCAPED_PUNCTUATION = r"\\([!-/:-@\[-`{-~])"
# Only with its semicolon, so that `Inf&reg` is left as it is.
_ENTITY = r"&#?\w{1,10};"
# Emphasis opens only before a word and closes only after one, so the asterisks of 1*/2* stay.
_EMPHASES = [
    rf"(?<![^\s(]){sign}(?![\s*])(.{{1,200}}?)(?<![\s\\]){sign}(?![\w*])"
    for sign in (r"\*\*", "__", r"\*", "_", "`")
]

_LATEX_TYPE_STYLE = r"\\(?:text|mathrm|mathbf|textbf)\s*\{([^{}]*)\}"
_LATEX_FRACTION = r"(\d?) ?\\[dt]?frac\{(\d+)\}\{(\d+)\}"
_LATEX_COMMAND = r"\\([a-z]+) ?"
_LATEX_SUPERSCRIPT = r"\^(?:\{([^{}]*)\}|(.))"
_LATEX_SIGNS = {
    "leq": "≤", "le": "≤", "geq": "≥", "ge": "≥", "times": "×", "pm": "±", "dagger": "†",
    "ddagger": "‡", "ast": "*", "star": "*", "quad": " ",
}  # fmt: skip


def plain(text: str) -> str:
    """The text that inline Markdown shows. Any tag but those of type styles stays as it is."""
    if not re.search(_ANY_MARKUP, text):
        return text
    # Imported late: its table of entities is slow to load, and most scans have no markup.
    from html import unescape

    text = re.sub(_FORMULA, lambda formula: _formula(formula[1]), text)
    text = re.sub(r"<br ?/?>", "\n", text, flags=re.I)
    text = re.sub(r"<sup>(.{1,20}?)</sup>", lambda superscript: raised(superscript[1]), text)
    text = re.sub(_FOOTNOTE_REFERENCE, r" ^\1", text)
    text = re.sub(_TYPE_STYLE_TAG, "", text)
    for emphasis in _EMPHASES:
        text = re.sub(emphasis, r"\1", text)
    text = re.sub(_ESCAPED_PUNCTUATION, r"\1", text)
    return re.sub(_ENTITY, lambda entity: unescape(entity[0]), text)


def with_level_fractions(text: str) -> str:
    """`1<sup>1</sup>/<sub>2</sub>` as `1 1/2`, where `plain` would find a footnote's number."""
    return re.sub(_RAISED_FRACTION, r" \1/\2", text)


def raised(text: str) -> str:
    """A superscript as a note mark: `^a`, or `^{a b}` for two. Signs such as * need no caret."""
    notes: list[str] = re.findall(r"\w+", text)
    if not notes:
        return text.strip()
    if len(notes) == 1:
        return " ^" + notes[0]
    return " ^{" + " ".join(notes) + "}"


def _formula(text: str) -> str:
    """OCR tools write fractions, signs and superscripts as LaTeX."""
    text = re.sub(_LATEX_TYPE_STYLE, r"\1", text)
    text = re.sub(_LATEX_FRACTION, r"\1 \2/\3", text)
    text = re.sub(_LATEX_COMMAND, lambda command: _LATEX_SIGNS.get(command[1], command[0]), text)
    return re.sub(_LATEX_SUPERSCRIPT, lambda found: raised(found[1] or found[2] or ""), text)
