"""Give each code its own meaning, where a legend explains several in one sentence."""

import re
from collections.abc import Sequence

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
_OTHER_WORDS = re.compile(
    r"(?P<first>[^\W\d]+) \((?:or )?(?P<second>[^\W\d]+)\)|(?P<one>[^\W\d]+)(?:/| or )"
    r"(?P<other>[^\W\d]+)"
)


def own_meaning(code: str, codes: Sequence[str], meaning: str) -> str:
    """What is left of a shared meaning for one of its codes.

    Ae (or De) = The attacker (or defender) is eliminated.      De: The defender is eliminated.
    1, 2 = The force loses one or two steps                     1: The force loses one step
    """
    if len(codes) < 2:
        return meaning
    return _with_own_number(code, codes, _with_own_word(code, codes, meaning))


def _with_own_word(code: str, codes: Sequence[str], meaning: str) -> str:
    """Only where the codes' letters are the first letters of the two words."""
    initials = {each[0].lower() for each in codes}

    def own(pair: re.Match[str]) -> str:
        words = [word for word in pair.groups() if word]
        if len(initials) != 2 or {word[0].lower() for word in words} != initials:
            return pair[0]
        word = next(word for word in words if word[0].lower() == code[0].lower())
        return word.capitalize() if words[0][0].isupper() else word.lower()

    return _OTHER_WORDS.sub(own, meaning)


def _with_own_number(code: str, codes: Sequence[str], meaning: str) -> str:
    figures = [re.findall(r"\d+", each) for each in codes]
    if any(len(each) != 1 or int(each[0]) >= len(_NUMBERS) for each in figures):
        return meaning
    numbers = sorted({int(each[0]) for each in figures})
    own = int(figures[codes.index(code)][0])
    if len(numbers) < 2:
        return meaning
    listed = r"(?:,? or |, |/)".join(f"(?:{number}|{_NUMBERS[number]})" for number in numbers)

    def with_noun(found: re.Match[str]) -> str:
        number = str(own) if found[0][0].isdigit() else _NUMBERS[own]
        noun = found["noun"] or ""
        if own == 1:
            noun = re.sub(r"(?<=x)es$|(?<=ss)es$|(?<!s)s$", "", noun)
        return number + noun

    return re.sub(rf"(?i)\b{listed}\b(?P<noun> [^\W\d]+)?(?:,? respectively)?", with_noun, meaning)
