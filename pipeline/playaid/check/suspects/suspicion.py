"""What a search for suspects yields."""

from typing import NamedTuple

from playaid.core.message import Words
from playaid.frames.transcript import Address


class Suspicion(NamedTuple):
    address: Address
    cause: Words
    advice: tuple[Words, ...] = ()
    is_certain: bool = False  # It is an error, and cannot be kept as printed.
