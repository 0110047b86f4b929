"""Every cell of every chart in one SQLite file, with what Datasette needs to show it well."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import quote

from playaid.core.club import Club
from playaid.core.errors import PlayaidError
from playaid.core.files import write_whole
from playaid.core.game import Game
from playaid.core.message import Message
from playaid.publish.data.frame import TypedFrame
from playaid.publish.data.naming import json_text
from playaid.publish.site.links import anchor

DATABASE = "charts.sqlite"
_METADATA = "metadata.json"  # Datasette reads a file of this name in the folder that it is given.

Row = dict[str, Any]

_TABLES = """
CREATE TABLE games (id TEXT PRIMARY KEY, title TEXT NOT NULL, about TEXT, credit TEXT);
CREATE TABLE charts (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games(id),
    title TEXT NOT NULL,
    rule TEXT,
    kind TEXT NOT NULL,
    dice TEXT,
    battles TEXT NOT NULL,
    legend TEXT NOT NULL,
    notes TEXT NOT NULL
);
CREATE TABLE cells (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games(id),
    chart TEXT NOT NULL REFERENCES charts(id),
    row_name TEXT NOT NULL,
    column_name TEXT NOT NULL,
    text TEXT NOT NULL,
    meaning TEXT NOT NULL,
    standing TEXT NOT NULL,
    fields TEXT NOT NULL,
    notes TEXT NOT NULL,
    row_number INTEGER NOT NULL,
    column_number INTEGER NOT NULL,
    row_low REAL,
    row_high REAL,
    column_low REAL,
    column_high REAL,
    sources TEXT NOT NULL,
    page TEXT NOT NULL
);
CREATE UNIQUE INDEX cells_by_place ON cells(chart, row_number, column_number);
CREATE INDEX cells_by_game ON cells(game);
CREATE VIRTUAL TABLE cells_fts USING fts5(
    row_name, column_name, text, meaning, notes, content="cells"
);
"""
_ABOUT_COLUMNS = {
    "text": "The cell as it is printed",
    "standing": "How the text was come by, such as transcribed, corrected or inferred",
    "fields": "What the legend makes of the cell, as JSON",
    "row_low": "The least number that picks this row. Empty if none does, or there is no least",
    "row_high": "The greatest. Empty if none does, or there is no greatest",
    "sources": "The lines of the scan that the cell was read from",
    "page": "The cell on the site",
}
_ENDLESS = (float("inf"), float("-inf"))  # JSON, which Datasette serves, cannot hold these.


def game_row(game: Game) -> Row:
    return {"id": game.id, "title": game.title, "about": game.about, "credit": game.credit}


def chart_row(described: Row, game: Game) -> Row:
    """`described` is the chart's JSON."""
    row = {name: described[name] for name in ("id", "title", "rule", "kind", "dice")}
    lists = {name: _compact(described[name]) for name in ("battles", "legend", "notes")}
    return {"game": game.id, **row, **lists}


def cell_rows(described: Row, frame: TypedFrame) -> Iterator[Row]:
    chart = described["id"]
    for cell, values in zip(described["cells"], frame.cells, strict=True):
        row, column = values["row.number"], values["column.number"]
        yield {
            "game": chart.partition("/")[0],
            "chart": chart,
            "row_name": cell["row"],
            "column_name": cell["column"],
            "text": cell["text"],
            "meaning": cell["meaning"],
            "standing": cell["standing"],
            "fields": _compact(frame.fields_of(values)),
            "notes": _compact(cell["notes"]),
            "row_number": row,
            "column_number": column,
            **_ranges(values),
            "sources": _compact(cell["sources"]),
            "page": f"{quote(chart)}.html{anchor(row - 1, column - 1)}",
        }


def _ranges(values: Row) -> Row:
    ranges = {}
    for name in ("row.low", "row.high", "column.low", "column.high"):
        end = values.get(name)
        ranges[name.replace(".", "_")] = None if end is None or end in _ENDLESS else float(end)
    return ranges


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def write_database(shares: Iterable[Path], folder: Path, club: Club) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(folder / DATABASE)) as database, database:
            database.executescript(_TABLES)
            for share in shares:
                _add_game(database, json.loads(share.read_bytes()), club)
            database.execute("INSERT INTO cells_fts(cells_fts) VALUES ('rebuild')")
    except sqlite3.OperationalError as error:
        words = "{path} cannot be written: {reason}"
        cause = Message(words, path=folder / DATABASE, reason=str(error))
        raise PlayaidError(cause, "unwritable") from None
    write_whole(folder / _METADATA, json_text(_metadata(club)))


def _add_game(database: sqlite3.Connection, share: Row, club: Club) -> None:
    if not share["charts"]:
        return
    cells = [cell | {"page": club.address + cell["page"]} for cell in share["cells"]]
    for table, rows in (("games", [share["game"]]), ("charts", share["charts"]), ("cells", cells)):
        names = ", ".join(rows[0])
        slots = ", ".join(f":{name}" for name in rows[0])
        database.executemany(f"INSERT INTO {table} ({names}) VALUES ({slots})", rows)


def _metadata(club: Club) -> Row:
    tables = {
        "games": {"label_column": "title"},
        "charts": {"label_column": "title", "facets": ["game", "dice"]},
        "cells": {"facets": ["game", "chart", "standing"], "columns": _ABOUT_COLUMNS},
    }
    return {
        "title": club.title,
        "description": f"{club.description} {club.credit}".strip(),
        "databases": {Path(DATABASE).stem: {"tables": tables}},
    }
