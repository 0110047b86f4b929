"""Names and text that the data's formats will take."""

import json
import re

from playaid.core.names import name_key


def resource_name(name: str, otherwise: str = "chart") -> str:
    """Readers of Data Packages allow only lower-case ASCII letters, digits and a few signs."""
    words = []
    for word in name.split("-"):
        words += re.findall("[a-z0-9]+", name_key(word))
    return "-".join(words) or otherwise


def unique(names: list[str], joiner: str) -> list[str]:
    """A name that comes again is numbered: "Cost", "Cost #2"."""
    taken: dict[str, None] = {}
    for name in names:
        count, candidate = 1, name
        while candidate in taken:
            count += 1
            candidate = f"{name}{joiner}{count}"
        taken[candidate] = None
    return list(taken)


def json_text(value: object) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False) + "\n"
