"""Entries for corrections.toml, ready to paste. A correction is tried before it is offered."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playaid.clean.derive import Derived, derive
from playaid.clean.shape import normalise
from playaid.core.corrections import read_entry
from playaid.core.errors import DataError
from playaid.core.findings import Subject
from playaid.core.keys import Keys
from playaid.core.labels import read_labels
from playaid.core.place import Place
from playaid.core.spec import Spec
from playaid.core.words import quoted
from playaid.frames.transcript import lines_per_row
from playaid.sources.scan import Scan

EntryValues = dict[str, str | int | bool]

# How many characters to quote on each side of a change, where the whole label is not in the line.
_MARGINS = (12, 6, 3, 1, 0)


class Replacement(NamedTuple):
    was: str
    now: str


def as_printed(spec: Spec, subject: Subject) -> str:
    reason = "This looks odd, but the printed chart has it so."
    return _toml("as_printed", _naming(spec, subject) | {"reason": reason})


def correction(spec: Spec, derived: Derived, line: int, index: int, now: str) -> str:
    """What makes the scans give `now` at this cell and change nothing else; or nothing."""
    was = derived.rows[line][index].text
    wanted = _texts(derived)
    lines = _lines_that_share(spec, line, index)
    for each in lines:
        wanted[each][index] = now

    kind = "correction"
    if line and index >= spec.label_columns:
        subject = _cell_subject(spec, derived, line, index)
        entries = [_naming(spec, subject) | _side(subject) | {"was": was, "now": now}]
        if _was_inferred(spec, subject):
            kind = "inference"  # Those are applied last, so only another can follow one.
    else:
        naming = _naming(spec, _label_subject(spec, wanted, line, index))
        places = derived.rows[lines[0]][index].places
        entries = [naming | edit for edit in _line_edits(spec, places, was, now)]

    reason = f"The printed chart has {quoted(now)} where the scan has {quoted(was)}."
    entries = [entry | {"reason": reason} for entry in entries]
    if not entries or _derived_with(spec, kind, entries) != wanted:
        return ""
    return "\n".join(_toml(kind, entry) for entry in entries)


def _texts(derived: Derived) -> list[list[str]]:
    return [[cell.text for cell in row] for row in derived.rows]


def _lines_that_share(spec: Spec, line: int, index: int) -> Sequence[int]:
    """A row's label stands on the line of each of its sides."""
    if not line or index:
        return [line]
    first = line - (line - 1) % lines_per_row(spec)
    return range(first, first + lines_per_row(spec))


def _cell_subject(spec: Spec, derived: Derived, line: int, index: int) -> Subject:
    cell = Subject(derived.row_names[line - 1], derived.column_names[index - spec.label_columns])
    if spec.side_labels:
        return cell._replace(side=spec.sides[(line - 1) % lines_per_row(spec)])
    return cell


def _label_subject(spec: Spec, lines: list[list[str]], line: int, index: int) -> Subject:
    """A correction names a label by what it becomes."""
    finder = spec.legend.finder
    if line:
        raws = [cells[0] for cells in lines[1 :: lines_per_row(spec)]]
        labels = read_labels(raws, spec.rows, finder, short=True)
        return Subject(row=labels[(line - 1) // lines_per_row(spec)].name)
    if index < spec.label_columns:
        return Subject()
    labels = read_labels(lines[0][spec.label_columns :], spec.columns, finder, short=False)
    return Subject(column=labels[index - spec.label_columns].name)


def _naming(spec: Spec, subject: Subject) -> EntryValues:
    values: EntryValues = {"chart": spec.name}
    if subject.row is not None:
        values["row"] = subject.row
    if subject.column is not None:
        values["column"] = subject.column
    if ("row" in values) != ("column" in values):
        values["heading"] = True
    return values


def _side(subject: Subject) -> EntryValues:
    if subject.side:
        return {"side": subject.side}
    return {}


def _was_inferred(spec: Spec, cell: Subject) -> bool:
    for entry in spec.game.corrections.of(spec.name):
        changes_a_cell = entry.kind == "inference" and entry.now and not entry.line
        if changes_a_cell and entry.covers(cell.row or "", cell.column or ""):
            return True
    return False


def _line_edits(spec: Spec, places: Sequence[Place], was: str, now: str) -> Iterator[EntryValues]:
    """Change the label in each line that it was read from."""
    for place in dict.fromkeys(places):
        replacement = _replacement(_corrected_line(spec, place), was, now)
        if not replacement:
            continue
        values: EntryValues = {}
        if len(spec.game.checksums) > 1:
            values["file"] = place.file
        yield values | {"line": place.line, "was": replacement.was, "now": replacement.now}


def _corrected_line(spec: Spec, place: Place) -> str:
    """A line of a scan, as the recorded corrections leave it."""
    scan = Scan(spec.game, place.file)
    for entry in spec.game.corrections.of(spec.name):
        if entry.line == place.line and entry.file in ("", place.file):
            scan.correct(entry)
    return "\n".join(line.text for line in scan.lines([place.line], spec.keys))


def _replacement(line: str, was: str, now: str) -> Replacement | None:
    """What to replace in a line so that a label changes, with enough to be found only once."""
    for field in re.split(r"[\t\n]", line):
        # The scan may spell the label's marks or spaces another way.
        if field != was and normalise(field) == was and line.count(field) == 1:
            return Replacement(field, now)

    for old, new in _narrowing(was, now):
        if not old or old not in line:
            continue
        if line.split("\t").count(old) == 1 or line.count(old) == 1:
            return Replacement(old, new)
        start = _start_of(old, line)
        return Replacement(line, line[:start] + new + line[start + len(old) :])
    return None


def _narrowing(was: str, now: str) -> Iterator[Replacement]:
    """The whole label, then less and less of it around the change. It may span several lines."""
    same_start = _shared_start(was, now)
    same_end = _shared_start(was[same_start:][::-1], now[same_start:][::-1])
    for margin in (len(was), *_MARGINS):
        head = max(same_start - margin, 0)
        tail = max(same_end - margin, 0)
        yield Replacement(was[head : len(was) - tail], now[head : len(now) - tail])


def _shared_start(one: str, other: str) -> int:
    """How many characters they have in common before they first differ."""
    length = 0
    while length < min(len(one), len(other)) and one[length] == other[length]:
        length += 1
    return length


def _start_of(text: str, line: str) -> int:
    """Where it first stands as a whole field, or else anywhere."""
    whole_field = re.search(rf"(?<![^\t\n]){re.escape(text)}(?![^\t\n])", line)
    if whole_field:
        return whole_field.start()
    return line.index(text)


def _derived_with(spec: Spec, kind: str, entries: list[EntryValues]) -> list[list[str]] | None:
    path = spec.game.folder / "corrections.toml"
    added = [read_entry(kind, Keys(values, path, "")) for values in entries]
    recorded = [*spec.game.corrections.of(spec.name), *added]
    recorded.sort(key=lambda entry: entry.kind in ("inference", "as_printed"))
    try:
        derived = derive(spec, tuple(recorded))
    except DataError:
        return None
    if derived.problems:
        return None
    return _texts(derived)


def _toml(kind: str, values: EntryValues) -> str:
    lines = [f"[[{kind}]]"]
    for key, value in values.items():
        # JSON writes text, whole numbers and truth values just as TOML does.
        lines.append(f"{key} = {json.dumps(value, ensure_ascii=False)}")
    return "\n".join(f"  {line}" for line in lines)
