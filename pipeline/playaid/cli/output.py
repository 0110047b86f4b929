"""Print answers, for people or as JSON."""

import sys
from collections.abc import Iterable

from playaid.core.hit import Hit


def print_json(answer: object) -> None:
    import json

    print(json.dumps(answer, indent=2, ensure_ascii=(sys.stdout.encoding or "").lower() != "utf-8"))


def print_under(lines: Iterable[object], prefix: str = "") -> None:
    for line in filter(None, lines):
        print(f"  {prefix}{line}")


def print_hit(hit: Hit, as_json: bool) -> None:
    if as_json:
        print_json(hit.as_json())
    else:
        whole_row = hit.row and not hit.column and len(hit.matches) < 2
        print(f"{hit.row.partition(' #')[0]}: {hit}" if whole_row else hit)
        restated = "Restated in our own words." * (hit.standing == "restated")
        print_under((hit.meaning, *hit.notes, restated))
