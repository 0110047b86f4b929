"""A chart's plans as JSON: the same records that the site's play screen runs.

The site keeps every record in a pool. Here a record stands where it is used, so that a person can
read the file, and only one that is used again goes under "shared":

    {"kind": "Fixed", "amount": {"$fraction": "1/2"}}
    {"$ref": "#/shared/12"}
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from playaid import __version__
from playaid.core.plan.steps import Plan
from playaid.publish.site.export.pool import serialize

_LONGEST_REPEATED = 80  # In characters of JSON.


def plans_json(chart: str, plans: Sequence[Plan]) -> dict[str, Any]:
    pooled = json.loads(serialize(plans=plans))
    pool = pooled["pool"]
    uses = Counter(_references([pool, pooled["roots"]]))
    repeated = [
        number for number in range(len(pool)) if uses[number] > 1 and _is_long(pool[number])
    ]
    addresses = {number: f"#/shared/{position}" for position, number in enumerate(repeated)}

    def unpooled(value: object) -> object:
        if isinstance(value, list):
            return list(map(unpooled, value))
        if not isinstance(value, dict):
            return value
        if "$map" in value and all(_is_plain_key(key) for key, _ in value["$map"]):
            return {key: unpooled(inner) for key, inner in value["$map"]}
        if "$" not in value:
            return {name: unpooled(inner) for name, inner in value.items()}
        if value["$"] in addresses:
            return {"$ref": addresses[value["$"]]}
        return unpooled(pool[value["$"]])

    return {
        "chart": chart,
        "playaid": __version__,
        "plans": unpooled(pooled["roots"]["plans"]),
        "shared": [unpooled(pool[number]) for number in repeated],
    }


def _references(value: object) -> Iterator[int]:
    if isinstance(value, dict) and "$" in value:
        yield value["$"]
    elif isinstance(value, dict):
        yield from _references(list(value.values()))
    elif isinstance(value, list):
        for inner in value:
            yield from _references(inner)


def _is_plain_key(key: object) -> bool:
    return isinstance(key, str) and not key.startswith("$")


def _is_long(record: object) -> bool:
    """A short record is easier to read again than to look up."""
    return len(json.dumps(record)) > _LONGEST_REPEATED or any(True for _ in _references(record))
