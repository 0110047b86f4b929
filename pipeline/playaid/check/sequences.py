"""Where two texts, or two lists of words, part."""

from collections.abc import Sequence


def shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    """How many members they have in common at their start."""
    pairs = list(zip(one, other, strict=False))
    return next((at for at, (left, right) in enumerate(pairs) if left != right), len(pairs))
