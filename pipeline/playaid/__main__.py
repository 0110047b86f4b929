"""The `playaid` command."""

import gc
import sys


def run() -> int:
    # A lookup is over in milliseconds, and collecting garbage would be a tenth of them.
    if sys.argv[1:2] == ["lookup"]:
        gc.disable()
    from playaid.cli import main

    status = main()
    gc.freeze()  # Nor is there any point in searching for garbage on the way out.
    return status


if __name__ == "__main__":
    raise SystemExit(run())
