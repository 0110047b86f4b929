"""Entries for corrections.toml, ready to paste. A correction is tried before it is offered."""

import json
import re
from collections.abc import Iterator, Mapping

from playaid.check.findings import Spot
from playaid.clean.derive import Derived, derive
from playaid.clean.shape import normalise
from playaid.core.corrections import read_entry
from playaid.core.errors import DataError
from playaid.core.keys import Keys
from playaid.core.labels import read_labels
from playaid.core.place import Place
from playaid.core.spec import Spec
from playaid.core.words import quoted
from playaid.sources.scan import Scan

Values = dict[str, str | int | bool]


def as_printed(spec: Spec, spot: Spot) -> str:
    reason = "This looks odd, but the printed chart has it so."
    return _toml("as_printed", _place(spec, spot.row, spot.column) | {"reason": reason})


def correction(spec: Spec, derived: Derived, line: int, index: int, now: str) -> str:
    """What makes the scans give `now` at this place and change nothing else; or nothing."""
    was, labels = derived.rows[line][index].text, spec.label_columns
    wanted = [[field.text for field in row] for row in derived.rows]
    step = len(spec.side_labels) or 1
    start = line - (line - 1) % step
    for each in range(start, start + step) if line and not index else [line]:
        wanted[each][index] = now
    reason = f"The printed chart has {quoted(now)} where the scan has {quoted(was)}."
    kind = "correction"
    if line and index >= labels:
        row, column = derived.row_names[line - 1], derived.column_names[index - labels]
        side: Values = {"side": spec.sides[(line - 1) % step]} if spec.side_labels else {}
        entries = [_place(spec, row, column) | side | {"was": was, "now": now}]
        # Inferences are applied last, so only another can follow one that changed the cell.
        if any(
            entry.kind == "inference" and not entry.line and entry.now and entry.covers(row, column)
            for entry in spec.game.corrections.of(spec.name)
        ):
            kind = "inference"
    else:
        place = _label_place(spec, wanted, line, index)
        sources = derived.rows[start if line else 0][index].places
        entries = [place | edit for edit in _line_edits(spec, sources, was, now)]
    entries = [entry | {"reason": reason} for entry in entries]
    if not entries or _derived_with(spec, kind, entries) != wanted:
        return ""
    return "\n".join(_toml(kind, entry) for entry in entries)


def _place(spec: Spec, row: str | None, column: str | None) -> Values:
    named: Values = {k: name for k, name in (("row", row), ("column", column)) if name is not None}
    return {"chart": spec.name, **named} | ({"heading": True} if len(named) == 1 else {})


def _label_place(spec: Spec, rows: list[list[str]], line: int, index: int) -> Values:
    """A correction names a label by what it becomes."""
    finder, step = spec.legend.finder, len(spec.side_labels) or 1
    if line:
        labels = read_labels([row[0] for row in rows[1::step]], spec.rows, finder, short=True)
        return _place(spec, labels[(line - 1) // step].name, None)
    if index < spec.label_columns:
        return _place(spec, None, None)
    labels = read_labels(rows[0][spec.label_columns :], spec.columns, finder, short=False)
    return _place(spec, None, labels[index - spec.label_columns].name)


def _line_edits(spec: Spec, sources: tuple[Place, ...], was: str, now: str) -> Iterator[Values]:
    """Change the label in each line that it was read from, as earlier corrections leave it."""
    for source in dict.fromkeys(sources):
        scan = Scan(spec.game, source.file)
        for entry in spec.game.corrections.of(spec.name):
            if entry.line == source.line and entry.file in ("", source.file):
                scan.correct(entry)
        text = "\n".join(line.text for line in scan.lines([source.line], spec.keys))
        if edit := _edit(text, was, now):
            file: Values = {"file": source.file} if len(spec.game.checksums) > 1 else {}
            yield file | {"line": source.line, "was": edit[0], "now": edit[1]}


def _edit(line: str, was: str, now: str) -> tuple[str, str] | None:
    """The least of the line that must change, with enough around it to be found only once."""
    for field in re.split(r"[\t\n]", line):
        if field != was == normalise(field) and line.count(field) == 1:
            return field, now  # The scan spells its marks or spaces another way.
    head = _shared_start(was, now)
    tail = _shared_start(was[head:][::-1], now[head:][::-1])
    for room in (len(was), 12, 6, 3, 1, 0):
        before, after = max(head - room, 0), max(tail - room, 0)
        old, new = was[before : len(was) - after], now[before : len(now) - after]
        whole = re.search(rf"(?<![^\t\n]){re.escape(old)}(?![^\t\n])", line)
        start = whole.start() if whole else line.find(old)
        if not old or start < 0:
            continue
        end = start + len(old)
        as_field = len(re.findall(rf"(?<![^\t]){re.escape(old)}(?![^\t])", line))
        if as_field == 1 or line.count(old) == 1:
            return old, new
        return line, line[:start] + new + line[end:]
    return None


def _shared_start(one: str, other: str) -> int:
    return [*map(str.__eq__, one, other), False].index(False)


def _derived_with(spec: Spec, kind: str, entries: list[Values]) -> list[list[str]] | None:
    path = spec.game.folder / "corrections.toml"
    added = (read_entry(kind, Keys(values, path, "")) for values in entries)
    recorded = [*spec.game.corrections.of(spec.name), *added]
    recorded.sort(key=lambda entry: entry.kind in ("inference", "as_printed"))
    try:
        derived = derive(spec, tuple(recorded))
    except DataError:
        return None
    return None if derived.problems else [[field.text for field in row] for row in derived.rows]


def _toml(kind: str, values: Mapping[str, object]) -> str:
    # JSON writes text, whole numbers and truth values just as TOML does.
    pairs = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items())
    return "\n".join(f"  {line}" for line in (f"[[{kind}]]", *pairs))
