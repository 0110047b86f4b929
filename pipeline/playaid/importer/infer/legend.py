"""Build a chart's legend from its printed key and its cells, and keep the suspects out of it."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any

from playaid.check.damage import guess_damage
from playaid.core.codes import UNKNOWN
from playaid.core.labels import GROUP_JOINER
from playaid.core.words import listing, quoted
from playaid.importer.draft import Draft, Slot, spans
from playaid.importer.infer.codes import UNEXPLAINED, Codes
from playaid.importer.infer.key import marks_in
from playaid.importer.looks import bare, is_numeric, is_prose, share

MAX_UNEXPLAINED_CODES = 60


def infer_cells(draft: Draft) -> None:
    keeps_signs = _infer_marks(draft)
    if draft.side_labels:
        sides = [_side_name(label, number) for number, label in enumerate(draft.side_labels, 1)]
        draft.toml |= {"sides": sides, "side_labels": list(draft.side_labels)}
        draft.assumed.append(f"each row has a line for each side: {listing(sides, 'and')}")
    texts = {
        place: draft.text(place) if keeps_signs else bare(draft.text(place))
        for place in draft.cells()
        if draft.text(place) != UNKNOWN
    }
    rolled = "dice" in draft.toml["rows"] or "dice" in draft.toml["columns"]
    codes = Codes(draft.key.codes, " ".join(draft.key.notes))
    paired = rolled and not draft.side_labels and _is_paired(texts.values(), codes)
    results = {
        place: [part.strip() for part in text.split("/")]
        if paired and text.count("/") == 1 and text not in codes.defined
        else [text]
        for place, text in texts.items()
    }
    coded = set() if draft.toml.get("cells") == "rolls" else _coded_columns(results, codes, rolled)
    results = {place: parts for place, parts in results.items() if place[1] in coded}
    slipped = _slips(draft, results) if rolled else set()
    results |= {place: results[place][0].split() for place in slipped}
    counts = Counter(part for parts in results.values() for part in parts if part)
    if len([text for text in counts if not codes.reads(text)]) > MAX_UNEXPLAINED_CODES:
        coded, results, counts = set(), {}, Counter()
    suspects = codes.take_in(counts)
    for place, parts in results.items():
        if place not in slipped:
            _doubt_cell(draft, place, parts, suspects, counts)
    legend = codes.legend()
    if coded and paired:
        _pair(draft, legend, results)
    if legend:
        draft.toml["legend"] = legend
    if legend and not coded and "cells" not in draft.toml:
        draft.toml["cells"] = "text"
    prose = [place for place in draft.column_labels() if coded and place[1] not in coded]
    if prose:
        names = (GROUP_JOINER.join(map(bare, draft.text(at).split(GROUP_JOINER))) for at in prose)
        draft.toml["columns"]["labels"] = {name: {"cells": "text"} for name in names}
    if unexplained := [code for code, entry in legend.items() if _means(entry) == UNEXPLAINED]:
        shown = listing(unexplained[:12] + ["more"] * (len(unexplained) > 12), "and")
        draft.assumed.append(f"the scan does not explain {shown}: add the meanings under [legend]")
    _note_blanks(draft)
    _infer_kind(draft, rolled)


def _note_blanks(draft: Draft) -> None:
    """In a column that is nearly full, a blank may be a cell that was merged with its neighbour."""
    blanks = [place for place in draft.cells() if not draft.text(place)]
    by_column = Counter(column for _, column in blanks)
    lines = [draft.line(at) for at in blanks if by_column[at[1]] * 4 < len(draft.rows)]
    if lines and "legend" not in draft.toml and draft.toml.get("cells") != "rolls":
        draft.assumed.append(
            f"the blank cells at line {spans(lines)} are blank in print, and not merged with others"
        )


def _means(entry: Any) -> str:
    return str(entry["means"] if isinstance(entry, dict) else entry)


def _side_name(label: str, number: int) -> str:
    word = "".join(filter(str.isalpha, label)).lower()
    for name in ("attacker", "defender"):
        if name.startswith(word) or word in (name[0] + "tk", name[0] + "fndr"):
            return name
    return word if word.isascii() and len(word) > 2 else f"side_{number}"


def _is_paired(texts: Iterable[str], codes: Codes) -> bool:
    """In a chart that is rolled on, `1/2` among `E/-` is two results and no half."""
    pairs = [
        bool(re.fullmatch(r"[^/]{1,8}/[^/]{1,8}", t)) and t not in codes.defined for t in texts if t
    ]
    return share(pairs) >= 0.6


def _pair(draft: Draft, legend: dict[str, Any], results: dict[Slot, list[str]]) -> None:
    words = " ".join((draft.title, draft.column_title, *draft.key.notes)).lower()
    backwards = re.search(
        r"defender[\w' ]{0,12}/ ?attacker|left[^.;]{0,40}defender|defender[^.;]{0,30}left", words
    )
    sides = ["attacker", "defender"][
        :: -1
        if backwards and not re.search(r"attacker[^.;]{0,30}left|left[^.;,]{0,40}attacker", words)
        else 1
    ]
    draft.toml |= {"sides": sides, "separator": "/"}
    draft.assumed.append(f"each cell is two results: the {sides[0]}'s, then the {sides[1]}'s")
    alone = Counter(parts[0] for parts in results.values() if len(parts) == 1)
    halves = {part for parts in results.values() if len(parts) == 2 for part in parts}
    for code, count in alone.items():
        # One half of a pair, standing alone once, is likelier a cell that lost its other half.
        if code in legend and (count > 1 or code not in halves):
            entry = legend[code] if isinstance(legend[code], dict) else {"means": legend[code]}
            legend[code] = entry | {"sets": {"both_sides": True}}
        elif code.isdigit() and count > 2:
            legend[code] = {"means": code, "listed": False, "sets": {"both_sides": True}}


def _coded_columns(results: dict[Slot, list[str]], codes: Codes, rolled: bool) -> set[int]:
    """The columns whose cells are codes and numbers, and so can be held to a legend."""
    columns: dict[int, list[str]] = {}
    for (_, column), parts in results.items():
        columns.setdefault(column, []).extend(parts)
    texts = [text for own in columns.values() for text in own]
    is_code = {text: codes.could_read(text) for text in set(texts)}
    blanks = texts.count("")
    if rolled:
        if len(texts) < len(columns) * 3 and share(is_code[text] for text in texts if text) < 0.7:
            return set()  # Too few rows to judge each column by itself.
        if blanks > max(2, len(texts) // 10):
            return set()  # Blanks are this chart's way of saying that nothing happens.
        return {
            column
            for column, own in columns.items()
            if share(is_code[text] for text in own if text) >= 0.7
            and not any("{" in text or (is_prose(text) and not is_code[text]) for text in own)
        }
    if not any(codes.explains(text) for text in is_code):
        return set()
    return {column for column, own in columns.items() if all(is_code[text] for text in own)}


def _slips(draft: Draft, results: dict[Slot, list[str]]) -> set[Slot]:
    """Two results in one cell, in a row with a blank: propose to move each to its column."""
    slipped = set()
    counts = Counter(draft.text(place) for place in results)
    for row in dict.fromkeys(row for (row, _), parts in results.items() if parts == [""]):
        places = [
            (row, column) for column in range(len(draft.rows[row])) if (row, column) in results
        ]
        texts = [draft.text(place) for place in places]
        fused = [t for t in texts if re.fullmatch(r"[^\s^(]+ [^\s^(]+", t) and counts[t] == 1]
        if len(fused) != 1 or texts.count("") != 1:
            continue
        mended = [
            part for text in texts if text for part in (text.split() if text in fused else [text])
        ]
        reason = (
            f"This row has slipped: {quoted(fused[0])} is two results in one cell, and another "
            "cell is blank."
        )
        for place, was, now in zip(places, texts, mended, strict=True):
            if was != now:
                draft.doubt(place, reason, now)
        slipped.add(places[texts.index(fused[0])])
    return slipped


def _doubt_cell(
    draft: Draft,
    place: Slot,
    parts: list[str],
    suspects: dict[str, str | None],
    counts: Counter[str],
) -> None:
    for part in parts:
        if part not in suspects:
            continue
        likely = suspects[part]
        if damage := guess_damage(part, lambda text: "/" in text):
            cause = str(damage.cause).removesuffix(".")
            reason = f"{cause[0].upper()}{cause[1:]}."
            likely = next(iter(damage.originals), None)
        elif likely:
            seen = f"is there {counts[likely]} times" if counts[likely] > 1 else "is a result"
            reason = f"{quoted(part)} is a suspect: it looks like {quoted(likely)}, which {seen}."
        else:
            reason = f"{quoted(part)} is a suspect: it is rare, and the legend does not have it."
        whole = rf"(?<![^/\s]){re.escape(part)}(?!\w)"
        now = likely and re.sub(whole, likely.replace("\\", r"\\"), draft.text(place), count=1)
        draft.doubt(place, reason, now)
        return


def _infer_marks(draft: Draft) -> bool:
    """Define each mark. True if there are none, since the legend has its starred codes whole."""
    key = draft.key
    used: dict[str, list[Slot]] = {}
    for row, fields in enumerate(draft.rows):
        for column, field in enumerate(fields):
            for mark in marks_in(field.text):
                used.setdefault(mark, []).append((row, column))
    marked = {draft.text(place) for places in used.values() for place in places}
    if marked and not key.marks and marked <= set(key.codes) and "^" not in "".join(marked):
        return True
    for code in [code for code in key.codes if marks_in(code)]:
        meaning = key.codes.pop(code)
        for mark in marks_in(code):
            key.marks.setdefault(mark, f"As in {code}: {meaning}")
    cells = {bare(draft.text(place)) for place in draft.cells()}
    spare = [mark for mark in key.marks if mark not in used]
    spare += [f"^{code}" for code in key.codes if code not in cells and len(code) > 1]
    for mark, places in used.items():
        if mark in key.marks:
            continue
        alike = [
            each
            for each in spare
            if len(mark) > 2 and SequenceMatcher(None, mark, each).ratio() > 0.5
        ]
        if alike:
            key.marks[alike[0]] = key.marks.get(alike[0]) or key.codes.pop(
                alike[0][1:], UNEXPLAINED
            )
            reason = (
                f"The note {quoted(mark[1:])} is a suspect: the scan defines "
                f"{quoted(alike[0][1:])}, and never uses it."
            )
            for place in places:
                draft.doubt(place, reason, draft.text(place).replace(mark, alike[0]))
        else:
            key.marks[mark] = UNEXPLAINED
            draft.assumed.append(f"the scan does not explain the mark {mark}: add it under [marks]")
    draft.unused_notes = [
        mark for mark in spare if mark in key.marks and len(mark) == 2 and mark[0] == "^"
    ]
    if key.marks:
        draft.toml["marks"] = key.marks
    return False


def _infer_kind(draft: Draft, rolled: bool) -> None:
    """Rows that may share a name, or hold remarks, are records; one column of them is a list."""
    if (
        rolled
        or draft.side_labels
        or draft.toml.get("cells") == "rolls"
        or "type" in draft.toml["columns"]
    ):
        return
    labels = [draft.text(place) for place in draft.row_labels()]
    shared = len(set(labels)) < len(labels)
    if "type" in draft.toml["rows"] and not shared:
        return
    cells = [draft.text(place) for place in draft.cells()]
    if len(draft.column_labels()) == 1:
        draft.toml["kind"] = "list"
    elif shared or share(is_prose(text) and not is_numeric(text) for text in cells) > 0.1:
        draft.toml["kind"] = "records"
