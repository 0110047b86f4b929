"""Cut a run of rows into its tables, side by side or one under another, and the texts around."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from playaid.importer.find.pieces import FoundRow, FoundTable, Passage, Piece
from playaid.importer.looks import (
    SIGNS,
    is_dice_word,
    is_numeric,
    is_prose,
    is_wordy,
    share,
    title_strength,
)

_LIST_MARKER = rf"\(?\w{{1,2}}[.)]|[•·\-–{SIGNS}]+"
_LOOK_BACK = 30  # How many rows above a row are asked whether it belongs with them.


def carve(run: FoundTable, cut_across: bool = True) -> Iterator[Piece]:
    rows = [row for row in run.rows if row.filled and not _is_rule(row)]
    if not rows:
        return
    if len(sides := _side_by_side(rows)) > 1:
        for columns in sides:
            yield from carve(replace(run, rows=_narrowed(rows, columns)))
    elif cut_across and len(blocks := _one_under_another(rows)) > 1:
        for block in blocks:
            yield from carve(replace(run, rows=block), cut_across=False)
    else:
        yield from _trimmed(run, rows)


def as_texts(table: FoundTable, rows: list[FoundRow]) -> Iterator[Passage]:
    for row in rows:
        first = next(index for index, text in enumerate(row.texts) if text)
        label, *rest = row.filled
        if rest and len(label) > 12 and is_prose(rest[0]):
            yield Passage(table.scan, row.lines, label, column=first)
            yield Passage(table.scan, row.lines, "\t".join(rest), column=row.extent - 1)
        else:
            yield Passage(table.scan, row.lines, "\t".join(row.filled), column=first)


def is_lone(row: FoundRow) -> bool:
    """One text, perhaps spanning the table. A row of ones with the label 1 is no such thing."""
    return len(row.filled) == 1 and (
        sum(map(bool, row.texts)) == 1 or not is_numeric(row.filled[0])
    )


def _is_rule(row: FoundRow) -> bool:
    return all(re.fullmatch(r"[-=_─]{3,}", text) for text in row.filled)


def _narrowed(rows: list[FoundRow], columns: list[int]) -> list[FoundRow]:
    narrowed = [row.within(columns) for row in rows]
    for above, row in pairwise(narrowed):
        row.after_gap |= not above.filled
    return narrowed


def _side_by_side(rows: list[FoundRow]) -> list[list[int]]:
    """The columns of each table, where blank columns part two. A mere spacer parts nothing."""
    used = {index for row in rows for index, text in enumerate(row.texts) if text}
    parts = [
        list(run) for filled, run in groupby(range(max(used) + 1), used.__contains__) if filled
    ]
    sides = parts[:1]
    for part in parts[1:]:
        left, right = ([row.within(columns) for row in rows] for columns in (sides[-1], part))
        pairs = list(zip(left, right, strict=True))
        head = next((row for row in right if len(row.filled) > 1), None)
        differ = sum(bool(one.filled) != bool(other.filled) for one, other in pairs)
        own_labels = head and (
            is_dice_word(head.label)
            or (len(part) > 1 and share(is_wordy(row.label) for row in right if row.filled) > 0.8)
        )
        is_key = share(" = " in " ".join(row.filled) for row in right if row.filled) > 0.5
        if len(sides[-1]) > 1 and (differ > 1 or own_labels or is_key):
            sides.append(part)
        else:
            sides[-1] = sides[-1] + part
    return sides


def _one_under_another(rows: list[FoundRow]) -> list[list[FoundRow]]:
    blocks: list[list[FoundRow]] = [[]]
    above: list[FoundRow] = []  # The rows of the last block that are not lone.
    waiting: list[FoundRow] = []  # Lone rows: headings within a table, or the title of the next.
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        if is_lone(row):
            waiting.append(row)
            continue
        if above and _starts_table(row, following, above, waiting):
            blocks.append([])
            above = []
        blocks[-1] += [*waiting, row]
        above.append(row)
        waiting = []
    blocks[-1] += waiting
    return blocks


def _starts_table(
    row: FoundRow, following: FoundRow | None, above: list[FoundRow], lone: list[FoundRow]
) -> bool:
    header, body = above[0], above[1:][-_LOOK_BACK:]
    apart = row.after_gap or bool(lone)
    width = Counter(each.extent for each in (header, *body)).most_common(1)[0][0]
    if not body:
        return apart and (abs(row.extent - width) > 1 or _defines(header) or bool(lone[1:]))
    if row.texts == header.texts:  # After a page break the labels go on; in a new table, anew.
        return following is not None and following.label in {each.label for each in above[1:]}
    if row.label and row.label == above[-1].label:
        return False
    numbered = share(is_numeric(each.label) for each in body if each.label) > 0.6
    # DR may be a die roll, or the legend's line for Defender Retreats.
    is_prose_pair = len(row.filled) == 2 and not (following and is_numeric(following.label))
    if is_dice_word(row.label) and following and (apart or (numbered and not is_prose_pair)):
        return True
    if not apart:
        return False
    if _defines(row) or len(lone) > 1 or any(title_strength(each.filled[0]) > 2 for each in lone):
        return True
    if not lone and all(each.after_gap for each in body[1:] or body):  # Double-spaced.
        return abs(row.extent - width) > 2
    if row.extent != width or not row.label:
        return True
    if numbered:
        return not is_numeric(row.label) or row.label in {each.label for each in body}
    if _wordiness([row]) > _wordiness(body) + 0.4:
        return True
    in_words = _wordiness(body) > 0.7
    return in_words and (row.after_gap or any(each.after_gap for each in lone))


def _wordiness(rows: list[FoundRow]) -> float:
    return share(is_wordy(text) for row in rows for text in row.texts[1:] if text)


def _defines(row: FoundRow) -> bool:
    """Whether it is an entry of a legend, or a footnote."""
    first, *rest = row.filled
    return (
        "=" in row.texts
        or bool(re.match(r"\S{1,8} = ", first))
        or (len(rest) == 1 and (first.endswith("=") or rest[0].startswith("= ")))
        or (len(rest) == 1 and bool(re.fullmatch(_LIST_MARKER, first)) and is_wordy(rest[0]))
    )


def _trimmed(run: FoundTable, rows: list[FoundRow]) -> Iterator[Piece]:
    """The table, less the titles above it and the legend below it."""
    width = max(len([text for text in row.texts if text]) for row in rows)
    start, end = 0, len(rows)
    while start < end and _is_caption(rows[start], rows[start + 1 : start + 4], width):
        start += 1
    while start < end and _is_footer(rows[end - 1], rows[start : end - 1], width):
        end -= 1
    if _has_letters_and_numbers(rows[start:end]):
        yield from as_texts(run, rows[: start + 1])
        inner = list(range(1, max(len(row.texts) for row in rows)))
        yield from carve(replace(run, rows=_narrowed(rows[start + 1 :], inner)))
        return
    body = rows[start:end]
    if len(body) < 2 or share(map(_defines, body)) > 0.6:
        yield from as_texts(run, rows)
        return
    yield from as_texts(run, rows[:start])
    if (start or end < len(rows)) and len(_side_by_side(body)) > 1:
        yield from carve(replace(run, rows=body))
    else:
        margin = min(row.texts.index(row.filled[0]) for row in body)
        margin += _only_names_rows(body, margin)
        if margin:
            body = _narrowed(body, list(range(margin, max(len(row.texts) for row in body))))
        yield replace(run, rows=body, above=[], below=[])
    yield from as_texts(run, rows[end:])


def _has_letters_and_numbers(rows: list[FoundRow]) -> bool:
    """Whether a spreadsheet has exported its own A, B, C and 1, 2, 3 around a chart."""
    if len(rows) < 3 or rows[0].texts[:4] != ["", "A", "B", "C"]:
        return False
    return all(row.label.isdecimal() for row in rows[1:]) and any(
        is_dice_word(row.at(1)) for row in rows[1:5]
    )


def _only_names_rows(rows: list[FoundRow], column: int) -> bool:
    """Whether a column just spells DIE ROLL down the side of the rolls, with blanks to fill."""
    texts = [row.at(column) for row in rows[1:]]
    spelt = re.sub(r"(?i)(?<=\w)(?=roll)", " ", "".join(texts))
    beside = share(is_numeric(row.at(column + 1)) for row in rows[2:])
    sparse = share(len(text) > 1 for text in texts) < 0.5 and not any(map(is_numeric, texts))
    return sparse and beside > 0.7 and is_dice_word(spelt)


def _is_caption(row: FoundRow, below: list[FoundRow], width: int) -> bool:
    if is_lone(row):
        # Over one column of cells, a lone text that is not at the margin is that column's heading.
        heads_column = (
            width == 2 and below and row.texts.index(row.filled[0]) == below[0].extent - 1
        )
        return not (heads_column and len(below[0].filled) > 1 and not below[0].after_gap)
    if len(row.filled) != 2 or not below:
        return _defines(row)
    beside = row.extent > max(each.extent for each in below) and len(row.filled[1]) > 40
    labelled = width > 3 and row.label.endswith(":") and len(below[0].filled) > 2
    apart = width > 3 and below[0].after_gap and not all(each.after_gap for each in below)
    return beside or labelled or apart or _defines(row)


def _is_footer(row: FoundRow, above: list[FoundRow], width: int) -> bool:
    if len(row.filled) == 1 and is_numeric(row.label):
        return False
    if is_lone(row) or _defines(row):
        return True
    if not (row.label or row.after_gap):
        return False
    if width < 3 or (len([text for text in row.texts if text]) != 2 and len(row.filled) != 2):
        return False
    label, meaning = row.filled[0], row.filled[-1]
    used = any(label.rstrip(":") in each.texts[1:] for each in above[1 : _LOOK_BACK * 2])
    unlike = share(is_numeric(each.label) for each in above[1:_LOOK_BACK]) > 0.5
    return is_wordy(meaning) and (used or unlike) and not is_numeric(label)
