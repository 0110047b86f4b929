"""The command line: a thin skin on the library, with a module for each command.

A command's module has `add_arguments(parser)` and `run(args) -> int`. Only the one that is asked
for is imported, so a lookup never waits for pandas.
"""

import argparse
import io
import os
import sys
from importlib import import_module

from playaid import __version__
from playaid.core.errors import PlayaidError

# Each command's module, and its line in the help.
COMMANDS = {
    "list": ("listing", "list the charts"),
    "show": ("show", "print a chart with its legend and notes"),
    "lookup": ("lookup", "look up a cell and its meaning"),
    "resolve": ("resolve", "work through a whole situation"),
    "odds": ("odds", "give the exact chance of each result"),
    "clean": ("clean", "derive the CSVs from the scans and corrections"),
    "check": ("check", "validate every chart and compare it with its scans"),
    "build": ("build", "check, then write the site, the PDFs and the data"),
    "serve": ("serve", "preview the site, and rebuild it when a table is saved"),
    "print": ("printing", "make a PDF of chosen charts"),
    "import": ("importing", "make a game from OCR text, Markdown, HTML, CSV or .xlsx"),
    "workbook": ("workbook", "export a game to a spreadsheet, or read one back"),
}


class _Help(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # A fixed width spares argparse the import of shutil, a tenth of a lookup's time.
        super().__init__(prog, width=100)


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except PlayaidError as error:
        return _fail(str(error))
    except ModuleNotFoundError as error:
        return _fail(f"This command needs {error.name}. Install playaid with its dependencies.")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    return status


def _fail(message: str) -> int:
    print(message, file=sys.stderr)
    return 1


def _run(words: list[str]) -> int:
    name, rest = (words[0], words[1:]) if words and words[0] in COMMANDS else _choose(words)
    module, summary = COMMANDS[name]
    command = import_module(f"playaid.cli.{module}")
    parser = argparse.ArgumentParser(
        f"playaid {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        formatter_class=_Help,
        add_help=not hasattr(command, "OWN_HELP"),
    )
    _add_tables(parser)
    command.add_arguments(parser)
    args = parser.parse_intermixed_args(rest)
    args.parser = parser
    return int(command.run(args))


def _add_tables(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tables",
        metavar="DIR",
        help="the folder of games (default: ./source_tables, or else the games shipped)",
    )


def _choose(words: list[str]) -> tuple[str, list[str]]:
    """Help, the version, a wrong command, or `--tables` given before the command."""
    parser = argparse.ArgumentParser(
        "playaid",
        description="Wargame charts that players can trust.",
        epilog="commands:\n"
        + "\n".join(f"  {name:<10}{text}" for name, (_, text) in COMMANDS.items()),
        formatter_class=_Help,
    )
    parser.add_argument("--version", action="version", version=f"playaid {__version__}")
    _add_tables(parser)
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND")
    parser.add_argument(
        "rest", nargs=argparse.REMAINDER, metavar="...", help="see playaid COMMAND --help"
    )
    if not words:
        parser.print_help(sys.stderr)
        parser.exit(2)
    args = parser.parse_args(words)
    return args.command, [*args.rest, *(["--tables", args.tables] if args.tables else [])]
