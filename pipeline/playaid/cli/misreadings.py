"""Tell the user of each file that may be misread, in the form of any other message."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def printing_misreadings() -> Iterator[None]:
    """Print each `UnicodeWarning` once, without Python's own file and line."""
    printed: set[str] = set()
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: object) -> None:
        if category is not UnicodeWarning:
            show_other(message, category, *where)  # type: ignore[arg-type]
        elif str(message) not in printed:
            printed.add(str(message))
            print(message, file=sys.stderr)

    with warnings.catch_warnings(action="always", category=UnicodeWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield
