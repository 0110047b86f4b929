"""Look up a chart of records, such as arrivals: choose the rows that fit every input."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.finders import Finder
from playaid.core.grid import Grid
from playaid.core.hit import Hit, cell_hit, field_name
from playaid.core.message import Message
from playaid.core.name_index import all_named, matching, unlisted_name
from playaid.core.names import name_key, suggestion
from playaid.core.question import Inputs
from playaid.core.refusal import Refusal, attempt, granted
from playaid.core.row_hit import combined, row_hit, unlisted_hit
from playaid.core.scale import Landing, Scale, find


class Filter(NamedTuple):
    """One way to choose rows, such as by `hex`."""

    texts: tuple[str, ...]  # Everything that the rows hold for it.
    rows: Mapping[str, tuple[int, ...]]  # The rows that hold each, by `record_key`.
    remarks: tuple[str, ...]  # For every answer that it has a part in.


class Records(NamedTuple):
    title: str
    rows: Scale
    columns: Scale
    namesakes: tuple[tuple[int, ...], ...]  # For each row, all the rows with the same label.
    filters: Mapping[str, Filter | Refusal]
    whole_rows: tuple[Hit | Refusal, ...]
    cells: tuple[tuple[Hit | Refusal, ...], ...]
    unlisted: Mapping[str, Hit]


def prepare_records(grid: Grid) -> Records:
    rows, columns = range(len(grid.rows.labels)), range(len(grid.columns.labels))
    whole_rows = tuple(attempt(row_hit, grid, row) for row in rows)
    cells = [tuple(attempt(cell_hit, grid, row, column) for column in columns) for row in rows]
    filter_names = [*grid.spec.find, *(field_name(grid, column) for column in columns)]
    return Records(
        title=grid.spec.title,
        rows=grid.rows.scale(),
        columns=grid.columns.scale(),
        namesakes=_namesakes(grid),
        filters={name: attempt(_filter, grid, whole_rows, name) for name in filter_names},
        whole_rows=whole_rows,
        cells=tuple(cells),
        unlisted={name: unlisted_hit(grid, name) for name in grid.spec.rows.unlisted},
    )


def _namesakes(grid: Grid) -> tuple[tuple[int, ...], ...]:
    by_path: dict[tuple[str, ...], list[int]] = {}
    for row, label in enumerate(grid.rows.labels):
        by_path.setdefault(label.path, []).append(row)
    return tuple(tuple(by_path[label.path]) for label in grid.rows.labels)


def _filter(grid: Grid, whole_rows: Sequence[Hit | Refusal], name: str) -> Filter:
    texts: list[str] = []
    rows: dict[str, tuple[int, ...]] = {}
    for row in grid.rows.positions:
        held = list(_held_texts(grid, granted(whole_rows[row]), name))
        texts += held
        for key in dict.fromkeys(map(record_key, held)):
            rows[key] = (*rows.get(key, ()), row)
    remarks = []
    if name in grid.spec.find and grid.spec.find[name].inferred:
        remarks.append(f"{name} is inferred: {grid.spec.find[name].inferred}")
    return Filter(tuple(dict.fromkeys(texts)), rows, tuple(remarks))


def _held_texts(grid: Grid, record: Hit, name: str) -> Iterator[str]:
    """The texts that a record answers to for one input, other spellings included."""
    finder = grid.spec.find.get(name) or Finder((name,), "", {}, "")
    for field in finder.fields:
        held = record.fields.get(field)
        if held is None:
            continue
        values = held if isinstance(held, tuple) else (held,)
        for text in map(_as_text, values):
            yield from finder.names_for(text)
            yield from grid.spec.spellings.get(text, ())


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return str(value)


def record_key(text: str) -> str:
    """Hex 0006 is found by 6, as a program may well hold it."""
    return text.lstrip("0") if text.isdigit() else name_key(text)


def find_records(records: Records, given: Inputs) -> Hit:
    """The rows that fit every input, whole or in one column."""
    if unlisted := unlisted_name(records.rows.names, given.get("row")):
        return in_column(records.unlisted[unlisted], records.columns, given)
    hit = _rows_as_hit(records, _fitting_rows(records, given), given)
    used = [granted(records.filters[name]) for name in _filter_names(records, given)]
    remarks = tuple(remark for each in used for remark in each.remarks)
    return hit._replace(remarks=remarks) if remarks else hit


def _rows_as_hit(records: Records, rows: list[int], given: Inputs) -> Hit:
    if "column" in given:
        column = find(records.columns, given["column"]).position
    elif len(records.columns.titles) == 1:
        column = 0
    else:
        return combined([granted(records.whole_rows[row]) for row in rows])
    return combined([granted(records.cells[row][column]) for row in rows])


def in_column(hit: Hit, columns: Scale, given: Inputs) -> Hit:
    """An answer that is the same in every column, under the one that was asked for."""
    if "column" not in given:
        return hit
    return hit._replace(column=columns.titles[find(columns, given["column"]).position])


def _filter_names(records: Records, given: Inputs) -> list[str]:
    names = [name for name in given if name in records.filters]
    return [name for name in names if name not in ("row", "column", "battle")]


def _fitting_rows(records: Records, given: Inputs) -> list[int]:
    filters = _filter_names(records, given)
    if "row" in given:
        rows = _named_rows(records, given["row"])
    elif filters:
        rows = list(records.rows.positions)
    else:
        inputs = tuple(f"{name}=" for name in (records.rows.name, *records.filters))
        cause = Message("Say which rows you want: give {inputs:or}.", inputs=inputs)
        raise PlayaidError(cause, "missing-input")
    for name in filters:
        holding = _rows_holding(granted(records.filters[name]), name, str(given[name]))
        rows = [row for row in rows if row in holding]
    if not rows:
        cause = Message("No row of {title} fits all of those.", title=records.title)
        raise PlayaidError(cause, "no-rows")
    return rows


def _rows_holding(choice: Filter, name: str, text: str) -> tuple[int, ...]:
    if record_key(text) not in choice.rows:
        advice = suggestion(text, choice.texts)
        template = "No row has {name} {text:quoted}. {advice}"
        raise PlayaidError(Message(template, name=name, text=text, advice=advice), "unknown-name")
    return choice.rows[record_key(text)]


def _named_rows(records: Records, value: object) -> list[int]:
    """Every row with that label, unless the name picks one of them, as `3 PM #2` does."""
    scale, name = records.rows, str(value)
    found: Sequence[int]
    if scale.type != "names" or isinstance(value, Landing):
        found = [find(scale, value).position]
    elif "#" in name and matching(scale.names, name):
        return list(matching(scale.names, name))
    else:
        found = all_named(scale.names, name)
    return sorted({namesake for row in found for namesake in records.namesakes[row]})
