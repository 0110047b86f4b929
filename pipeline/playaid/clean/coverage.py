"""Account for every scan: it is the pinned text, and each of its lines is used or set aside."""

from collections.abc import Iterator, Sequence

from playaid.clean.derive import Derived, chart_scan_file
from playaid.core.errors import DataError
from playaid.core.game import Game
from playaid.core.keys import Keys
from playaid.core.place import Place
from playaid.core.spec import Spec
from playaid.core.words import quoted
from playaid.sources.scan import checksum, read_scan, scan_file


def cited_lines(spec: Spec, derived: Derived) -> set[Place]:
    cited = {source for row in derived.rows for field in row for source in field.places}
    for scan in spec.keys.tables("scan", None):
        file = scan_file(spec.game, scan)
        cited |= {Place(file, line) for line in (*scan.lines(), *scan.lines("cites"))}
    file = chart_scan_file(spec)
    for key in spec.keys:
        if key != "scan":
            cited |= {Place(file, line) for line in _lines_under(spec.keys, spec.keys.data[key])}
    return cited


def _lines_under(keys: Keys, value: object) -> Iterator[int]:
    if isinstance(value, dict):
        if isinstance(value.get("lines"), str | int):
            yield from keys.line_span(str(value["lines"]), None)
        value = list(value.values())
    for child in value if isinstance(value, list) else ():
        yield from _lines_under(keys, child)


def changed_scans(game: Game) -> Iterator[DataError]:
    for file, pinned in game.checksums.items():
        try:
            found = checksum(read_scan(game, file))
        except DataError as error:
            yield error
            continue
        if found != pinned:
            cause = (
                "this scan has changed since it was pinned. Restore it and record a correction; "
                f"or, if it is a new scan, put {quoted(file)} = {quoted(found)} in game.toml"
            )
            yield DataError(game.folder / file, 1, cause, "checksum")


def unaccounted_lines(game: Game, cited: set[Place]) -> Iterator[DataError]:
    """One error for each run of lines that nothing uses, and each citation past a scan's end."""
    accounted = set(cited)
    for aside in game.corrections.set_aside:
        file = scan_file(game, aside.keys)
        accounted |= {Place(file, line) for line in aside.lines}
    for file in game.checksums:
        lines = read_scan(game, file).split("\n")
        run: list[int] = []
        for number, text in enumerate(lines, 1):
            if Place(file, number) not in accounted:
                run += [number] if text.strip() else []
            elif run:
                yield _uncited(game, file, run, lines)
                run = []
        if run:
            yield _uncited(game, file, run, lines)
        last = max((source.line for source in accounted if source.file == file), default=0)
        if last > len(lines):
            yield DataError(
                game.folder / file, len(lines), f"ends before the cited line {last}", "citation"
            )


def _uncited(game: Game, file: str, run: list[int], lines: Sequence[str]) -> DataError:
    span = f"line {run[0]}" if len(run) == 1 else f"lines {run[0]}-{run[-1]}"
    cause = (
        f"no chart cites {span} ({quoted(lines[run[0] - 1])}). "
        "Cite it, or add a [[set_aside]] with a reason to corrections.toml"
    )
    return DataError(game.folder / file, run[0], cause, "uncited")
