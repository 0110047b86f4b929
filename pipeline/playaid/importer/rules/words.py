"""The words of a text, for the readers that take a clause only if they know all of it."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())
