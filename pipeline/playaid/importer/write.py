"""The text of the TOML files that an import makes."""

import json
import re
from collections.abc import Mapping
from typing import Any

from playaid.core.labels import read_labels
from playaid.core.spec import Spec
from playaid.core.table import SourceTable
from playaid.importer.draft import Draft, Query, spans

CORRECTIONS_HEADING = """\
# A [[correction]] with no `now` is an open doubt. To accept the repair proposed in it, take the #
# from before `now`, and run `playaid clean`. If the scan is right as it is, delete the entry.
"""


def chart_toml(draft: Draft) -> str:
    top = {"title": draft.title} | ({"rule": draft.rule} if draft.rule else {})
    top |= {key: value for key, value in draft.toml.items() if not isinstance(value, dict)}
    blocks = [_pairs(top)]
    if notes := [{"text": text, "lines": spans(lines)} for text, lines in draft.key.notes.items()]:
        blocks.append("notes = [\n" + "".join(f"  {_value(note)},\n" for note in notes) + "]\n")
    for name in ("rows", "columns", "legend", "marks"):
        table = draft.toml.get(name, {})
        labels = table.get("labels") if name == "columns" else None
        if own := {key: value for key, value in table.items() if value is not labels}:
            blocks.append(f"[{name}]\n{_pairs(own)}")
        if labels:
            blocks.append(f"[columns.labels]\n{_pairs(labels)}")
    for scan in (draft, *draft.others):
        cites = {line for text in scan.cited if text.scan is scan.scan for line in text.lines}
        blank = {line.place.line for line in scan.scan.lines if not line.text.strip()}
        cites |= {line + 1 for line in cites if line + 1 in blank and line + 2 in cites}
        keys = scan.scan_keys | ({"cites": spans(cites)} if cites else {})
        blocks.append(f"[[scan]]\n{_pairs(keys)}")
    return "\n".join(blocks)


def place_keys(spec: Spec, rows: SourceTable, query: Query) -> dict[str, Any]:
    """Its row and column by name. A name that accepting it would change is left out."""
    finder, step = spec.legend.finder, len(spec.side_labels) or 1
    keys: dict[str, Any] = {}
    if query.row and not query.renames:
        labels = read_labels([row[0].text for row in rows[1::step]], spec.rows, finder, short=True)
        keys["row"] = labels[(query.row - 1) // step].name
        if spec.side_labels and query.column:
            keys["side"] = spec.sides[(query.row - 1) % step]
    if query.column and not query.renames:
        heads = [field.text for field in rows[0][spec.label_columns :]]
        labels = read_labels(heads, spec.columns, finder, short=False)
        keys["column"] = labels[query.column - spec.label_columns].name
    return keys | ({"heading": True} if keys and query.heading else {})


def query_toml(chart: str, place: Mapping[str, Any], query: Query) -> str:
    counts_lines = any(key in query.keys for key in ("line", "join", "ditto"))
    keys = {"chart": chart} | ({"file": query.scan.file} if counts_lines else {})
    keys |= {key: value for key, value in query.keys.items() if key == "line"} | dict(place)
    proposal = f"# now = {_value(query.now)}\n" if query.now is not None else ""
    body = _pairs(keys | dict(query.keys))
    return f"[[{query.kind}]]\n{body}{proposal}{_pairs({'reason': query.reason})}"


def set_aside_toml(file: str, lines: str, reason: str) -> str:
    return "[[set_aside]]\n" + _pairs({"file": file, "lines": lines, "reason": reason})


def _pairs(table: Mapping[str, Any]) -> str:
    return "".join(f"{_key(key)} = {_value(value)}\n" for key, value in table.items())


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_value, value)) + "]"
    # JSON's strings, numbers and truth values are TOML's too, but for the one character DEL.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
