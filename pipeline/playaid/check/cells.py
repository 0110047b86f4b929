"""The codes and marks that a chart uses, for the schemas to hold to its legend."""

from collections.abc import Iterator

from playaid.check.damage import guess_damage
from playaid.check.facts import Facts, Symbol
from playaid.check.findings import WARNING, Finding, Spot, from_error
from playaid.check.invariants import check_keys
from playaid.check.suspects.readings import likely_reading, unfused
from playaid.check.table import Result, Table
from playaid.core.names import nearest
from playaid.core.words import listing, quoted

MAX_ADVISED_TEXTS = 200


def survey_cells(table: Table, facts: Facts) -> Iterator[Finding]:
    legend = table.spec.legend
    used: set[str] = set()
    causes: dict[tuple[str, int], tuple[str, str]] = {}
    for result in table.results:
        if result.fault is None:
            for reading in result.readings:
                used.update(reading.codes, reading.marks)
            continue
        used.update(mark for mark in legend.marks if mark.lstrip("^") in result.raw)
        key = result.raw, result.column
        if key not in causes:
            advise = len(causes) < MAX_ADVISED_TEXTS
            causes[key] = (
                _cause(table, result) if advise else (result.fault.code, str(result.fault))
            )
        facts.symbols.append(Symbol(f"\0{result.raw}", table.at(result).finding(*causes[key])))
    facts.symbols.extend(map(Symbol, sorted(used)))
    header = table.grid.sheet.header
    corner = legend.finder.split(header.cells[0])[1], Spot(table.file, header.line)
    labels = (
        (axis.labels[position].marks, table.label_spot(axis, position))
        for axis, position in table.labels()
        if axis.labels[position].marks
    )
    for marks, spot in (corner, *labels):
        used.update(marks)
        for mark in marks:
            facts.symbols.append(
                Symbol(mark, spot.finding("undefined-mark", _undefined(table, mark)))
            )
    used.update(check_keys(table.spec).texts("unused"))
    for mark in legend.marks:
        if mark not in used and not table.ragged:
            cause = (
                f"the mark {quoted(mark)} is defined, but no cell or label has it. Was it lost?\n"
                "If the printed chart does not use it either, list it under unused in [check]."
            )
            yield from_error(
                table.spec.keys.table("marks").error(mark, cause, "unused-mark"), WARNING
            )


def _undefined(table: Table, mark: str) -> str:
    marks = table.spec.legend.marks
    if mark in marks:
        return ""
    defined = f"The chart has {listing(marks, 'and')}." if marks else "Add it under [marks]."
    return f"the note {quoted(mark)} is not defined. {defined}"


def _cause(table: Table, result: Result) -> tuple[str, str]:
    raw, legend = result.raw, table.spec.legend

    def is_legal(text: str) -> bool:
        return table.is_legal(text, result.column)

    if undefined := [mark for mark in legend.finder.split(raw)[1] if mark not in legend.marks]:
        return "undefined-mark", _undefined(table, undefined[0])
    if not raw:
        return "blank-cell", 'the cell is blank. Give its result, or write "unknown"'
    if damage := guess_damage(raw, is_legal):
        return "spreadsheet", f"{damage.cause}\n{damage.advice}"
    known = [text for text, _ in table.counts.most_common(100) if is_legal(text)]
    known += [code.code for code in legend.codes.values() if not code.slots and is_legal(code.code)]
    if reading := likely_reading(raw, is_legal, known):
        advice = f"Did you mean {quoted(reading)}?"
    elif fused := unfused(raw, is_legal):
        advice = f"Is it {quoted(fused[0])} with note {fused[1]}?"
    elif close := nearest(raw, known, 2):
        advice = f"Did you mean {listing(map(quoted, close))}?"
    else:
        only = table.columns.labels[result.column].spec.codes
        shown = [
            c.shown for c in legend.codes.values() if c.in_cells and c.code in (only or [c.code])
        ]
        advice = f"The codes here are {listing(list(dict.fromkeys(shown))[:20], 'and')}."
    return "illegal-code", f"{result.fault}. {advice}"
