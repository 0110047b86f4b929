"""A refusal kept as data, so that a prepared table can hold one where it has no answer."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from playaid.core.errors import DataError, PlayaidError
from playaid.core.message import Message, Words
from playaid.core.place import Place

Answer = TypeVar("Answer")


class Refusal(NamedTuple):
    cause: Words
    code: str
    # The rest is set where the cause is a fault in one of the game's files.
    place: Place | None = None
    row: str | None = None
    column: str | None = None

    def error(self, **details: object) -> PlayaidError:
        """The error to raise, with any details that were not known when this was prepared."""
        cause = self.cause
        if isinstance(cause, Message):
            cause = Message(cause.template, **{**cause.details, **details})
        if self.place is None:
            return PlayaidError(cause, self.code)
        return DataError(self.place.file, self.place.line, cause, self.code, self.row, self.column)


def attempt(prepare: Callable[..., Answer], *arguments: object) -> Answer | Refusal:
    """Keep a refusal for whoever asks, so that one bad cell does not take the others with it."""
    try:
        return prepare(*arguments)
    except DataError as error:
        return Refusal(error.cause, error.code, error.place, error.row, error.column)
    except PlayaidError as error:
        return Refusal(error.cause, error.code)


def granted(prepared: Answer | Refusal) -> Answer:
    """What `attempt` prepared, or else its refusal, raised."""
    if isinstance(prepared, Refusal):
        raise prepared.error()
    return prepared
