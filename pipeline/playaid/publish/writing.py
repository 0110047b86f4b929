"""What every output needs: a way to report progress, and to name a file that cannot be written."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playaid.core.errors import PlayaidError
from playaid.core.message import Message

Say = Callable[[str], None]


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name the path in a failure. The system's own error for a full disk names none."""
    try:
        yield
    except BrokenPipeError:
        raise  # The terminal has gone, which is no fault of the path.
    except OSError as error:
        failed = error.filename2 or error.filename or path
        words = "{path} cannot be written: {reason}"
        cause = Message(words, path=failed, reason=error.strerror or str(error))
        raise PlayaidError(cause, "unwritable") from None
