"""A read-only mapping, so that results can be shared, hashed and pickled."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping
from typing import TypeVar

Held = TypeVar("Held")


class Frozen(Mapping[str, Held]):
    __slots__ = ("_items",)

    def __init__(self, items: Mapping[str, Held] | Iterable[tuple[str, Held]] = ()) -> None:
        self._items = dict(items)

    def __getitem__(self, key: str) -> Held:
        return self._items[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    # Mapping would build each of these from the two above, many times slower.
    def __contains__(self, key: object) -> bool:
        return key in self._items

    def items(self) -> ItemsView[str, Held]:
        return self._items.items()

    def __eq__(self, other: object) -> bool:
        return self._items == (other._items if isinstance(other, Frozen) else other)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)
