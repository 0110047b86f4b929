"""A well-formed lookup, answered without argparse, which would add a tenth to its time."""

from playaid.cli.output import print_hit
from playaid.core.loading import load_grid
from playaid.core.lookup import lookup


def quick_lookup(words: list[str]) -> bool:
    """False, with nothing done, wherever the parser might have something to say."""
    rest, tables = [word for word in words if word != "--json"], None
    if "--tables" in rest[:-1]:
        at = rest.index("--tables")
        tables, rest = rest[at + 1], rest[:at] + rest[at + 2 :]
    pairs = [word.partition("=") for word in rest[1:]]
    inputs = {name: value for name, equals, value in pairs if name and equals}
    if (
        not rest
        or len(inputs) < len(pairs)
        or any(w.startswith("-") for w in (*rest, tables or ""))
    ):
        return False
    print_hit(lookup(load_grid(rest[0], tables), inputs), "--json" in words)
    return True
