"""The words of a text, for the readers that take a clause only if they know all of it."""

import re

KINDS_OF_UNIT = re.compile(
    r"(?i)\b(?:inf(?:antry)?|cav(?:alry)?|art(?:illery|y)?|foot|leg|horse|mounted"
    r"|mot(?:ori[sz]ed)?|mech(?:ani[sz]ed)?|armou?r|tanks?|tracked|wheeled|trucks?|wagons?"
    r"|leaders?)\b"
)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def words_of(text: str) -> frozenset[str]:
    """In small letters, and without the ending of "defender's"."""
    return frozenset(re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", text.lower())))
