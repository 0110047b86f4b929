"""The command line: a thin skin on the library, with a module for each command.

In: the words typed. Out: text or JSON on standard output, and an exit status. Start at
`parsing.py`, which lists the commands. A command's module has `add_arguments(parser)` and
`run(args) -> int`. Only the one that is asked for is imported, so a lookup needs no dependency.
"""

import io
import os
import sys

from playaid.cli.misreadings import printing_misreadings
from playaid.cli.parsing import run_command
from playaid.core.errors import PlayaidError


@printing_misreadings()
def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            stream.reconfigure(errors="backslashreplace")
    try:
        status = run_command(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except PlayaidError as error:
        return _fail(str(error))
    except ModuleNotFoundError as error:
        return _fail(f"This command needs {error.name}. Install playaid with its dependencies.")
    except BrokenPipeError:  # As when piped to `head`. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except UnicodeEncodeError as error:
        return _fail(f"This system's locale cannot write {error.object!a}. Set PYTHONUTF8=1.")
    except KeyboardInterrupt:
        return 130
    return status


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1
