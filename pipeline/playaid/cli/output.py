"""Print answers, for people or as JSON."""

import json
import sys
from collections.abc import Iterable


def takes_unicode() -> bool:
    return (sys.stdout.encoding or "utf-8").lower() == "utf-8"


def print_json(answer: object) -> None:
    print(json.dumps(answer, indent=2, ensure_ascii=not takes_unicode()))


def print_under(lines: Iterable[object], prefix: str = "") -> None:
    for line in filter(None, lines):
        print(f"  {prefix}{line}")


def with_aside(text: str, aside: str) -> str:
    """Such as `Fire Combat Results (9.89)`, or the text alone."""
    return f"{text} ({aside})" if aside else text
