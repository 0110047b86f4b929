"""Account for every scan: it is the pinned text, and each of its lines is used or set aside."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from playaid.clean.derive import Derived, chart_scan_file
from playaid.core.errors import DataError
from playaid.core.game import Game
from playaid.core.keys import Keys
from playaid.core.message import Message
from playaid.core.place import Place
from playaid.core.spec import Spec
from playaid.sources.boxes import changed_pictures
from playaid.sources.scan import checksum, read_scan, scan_file


def cited_lines(spec: Spec, derived: Derived) -> set[Place]:
    """The lines that a chart's cells come from, or that its TOML cites anywhere."""
    cited: set[Place] = set()
    for row in derived.rows:
        for cell in row:
            cited.update(Place(place.file, place.line) for place in cell.places)
    for keys in spec.keys.tables("scan", None):
        cited |= _places(scan_file(spec.game, keys), (*keys.lines(), *keys.lines("cites")))
    other_keys = [value for key, value in spec.keys.data.items() if key != "scan"]
    return cited | _places(chart_scan_file(spec), _lines_under(spec.keys, other_keys))


def _places(file: str, lines: Iterable[int]) -> set[Place]:
    return {Place(file, line) for line in lines}


def _lines_under(keys: Keys, value: object) -> Iterator[int]:
    """The numbers in every `lines` key, however deep in a TOML value."""
    if isinstance(value, dict):
        if isinstance(value.get("lines"), str | int):
            yield from keys.line_span(str(value["lines"]), None)
        value = list(value.values())
    if isinstance(value, list):
        for child in value:
            yield from _lines_under(keys, child)


def changed_scans(game: Game) -> Iterator[DataError]:
    yield from changed_pictures(game)
    for file, pinned in game.checksums.items():
        try:
            found = checksum(read_scan(game, file))
        except DataError as error:
            yield error
            continue
        if found != pinned:
            cause = Message(
                "this scan has changed since it was pinned. Restore it and record a correction; "
                "or, if it is a new scan, put {file:quoted} = {checksum:quoted} in game.toml",
                file=file,
                checksum=found,
            )
            yield DataError(game.folder / file, 1, cause, "checksum")


def unaccounted_lines(game: Game, cited: set[Place]) -> Iterator[DataError]:
    """One error for each run of lines that nothing uses, and each citation past a scan's end."""
    accounted = set(cited)
    for aside in game.corrections.set_aside:
        accounted |= _places(scan_file(game, aside.keys), aside.lines)
    for file in game.checksums:
        texts = read_scan(game, file).split("\n")
        used = {place.line for place in accounted if place.file == file}
        for run in _unused_runs(texts, used):
            yield DataError(game.folder / file, run[0], _uncited(run, texts), "uncited")
        last_used = max(used, default=0)
        if last_used > len(texts):
            cause = Message("ends before the cited line {line}", line=last_used)
            yield DataError(game.folder / file, len(texts), cause, "citation")


def _unused_runs(texts: Sequence[str], used: set[int]) -> Iterator[list[int]]:
    """The numbers of the filled lines in each stretch between used ones."""
    for is_used, numbers in groupby(range(1, len(texts) + 1), used.__contains__):
        filled = [number for number in numbers if texts[number - 1].strip()]
        if filled and not is_used:
            yield filled


def _uncited(run: list[int], texts: Sequence[str]) -> Message:
    span = "line {first}" if len(run) == 1 else "lines {first}-{last}"
    return Message(
        "no chart cites " + span + " ({text:quoted}). "
        "Cite it, or add a [[set_aside]] with a reason to corrections.toml",
        first=run[0],
        last=run[-1],
        text=texts[run[0] - 1],
    )
