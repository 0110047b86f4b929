"""Write line and column numbers as the TOML has them."""

from collections.abc import Iterable


def spans(numbers: Iterable[int]) -> str:
    """Such as `3, 7-28`."""
    return spans_in_order(sorted(set(numbers)))


def spans_in_order(numbers: Iterable[int]) -> str:
    """Such as `7, 1-6`, where the order matters."""
    runs: list[range] = []
    for number in numbers:
        if runs and runs[-1].stop == number:
            runs[-1] = range(runs[-1].start, number + 1)
        else:
            runs.append(range(number, number + 1))
    return ", ".join(map(_span, runs))


def _span(run: range) -> str:
    if len(run) == 1:
        return str(run[0])
    return f"{run[0]}-{run[-1]}"
