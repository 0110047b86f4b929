"""From the words typed to a command and its arguments."""

import argparse
import sys
from importlib import import_module

from playaid import __version__

# Each command's module, and its line in the help.
COMMANDS = {
    "list": ("listing", "list the charts"),
    "show": ("show", "print a chart with its legend and notes"),
    "lookup": ("lookup", "look up a cell and its meaning"),
    "resolve": ("resolve", "work through a whole situation"),
    "odds": ("odds", "give the exact chance of each result"),
    "clean": ("clean", "derive the CSVs from the scans and corrections"),
    "check": ("check", "validate every chart and compare it with its scans"),
    "accept": ("accept", "record what the rules now answer, after a change that is meant"),
    "build": ("build", "check, then write the site, the PDFs and the data"),
    "serve": ("serve", "preview the site, and rebuild it when a table is saved"),
    "print": ("printing", "make a PDF or a picture of chosen charts"),
    "init": ("init", "start a repository of your own games, ready to publish"),
    "import": ("importing", "make a game from pictures, PDFs, web pages, spreadsheets or text"),
    "review": ("review", "settle doubts and proofread a game in a browser"),
    "workbook": ("workbook", "export a game to a spreadsheet, or read one back"),
}


def run_command(words: list[str]) -> int:
    if words and words[0] in COMMANDS:
        name, *rest = words
    else:
        name, rest = _choose(words)
    module, summary = COMMANDS[name]
    command = import_module(f"playaid.cli.{module}")
    parser = argparse.ArgumentParser(
        f"playaid {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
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
        help="the folder of games (default: the one that playaid.toml names, or ./source_tables, "
        "or else the games shipped)",
    )


def _choose(words: list[str]) -> tuple[str, list[str]]:
    """Help, the version, a wrong command, or `--tables` given before the command."""
    commands = [f"  {name:<10}{summary}" for name, (_, summary) in COMMANDS.items()]
    parser = argparse.ArgumentParser(
        "playaid",
        description="Wargame charts that players can trust.",
        epilog="\n".join(["commands:", *commands]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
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
    if args.tables:
        args.rest += ["--tables", args.tables]
    return args.command, args.rest
