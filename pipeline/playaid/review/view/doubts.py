"""The questions that an import leaves: its doubts, its inferences and its assumptions."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import SequenceMatcher

from playaid.core.assumed import Assumed, rule_at
from playaid.core.errors import DataError
from playaid.core.findings import Subject
from playaid.core.labels import GROUP_JOINER
from playaid.core.message import Message
from playaid.core.place import Place
from playaid.core.spans import spans
from playaid.core.words import listing, quoted
from playaid.review.edit.entries import WrittenEntry
from playaid.review.edit.lines import CorrectedLine, difference, doubted_position, proposal_in_line
from playaid.review.pieces.layout import LAYOUT
from playaid.review.pieces.listing import covered_by
from playaid.review.pieces.others import OTHER
from playaid.review.pieces.paths import value_at
from playaid.review.pieces.wording import unexplained
from playaid.review.tables import Position, position_of
from playaid.review.view.chart import ChartView
from playaid.review.view.question import Question, Weight
from playaid.review.view.source import Data


def import_questions(chart: ChartView, charts: Mapping[str, ChartView]) -> Iterator[Question]:
    for number, entry in enumerate(chart.corrections.entries):
        is_open = entry.is_doubt or entry.kind == "inference"
        if is_open and entry.read().chart == chart.name:
            with suppress(DataError):  # It points nowhere, which `check` finds.
                yield _of_entry(chart, entry, number)
    if piece := unexplained(chart.spec):
        codes = listing([quoted(field.label) for field in piece.fields], "and")
        why = f"The scan does not explain {codes}. Leave blank any that needs no meaning."
        yield Question(Weight.MEANING, chart.name, "the legend", why, pieces=[chart.piece(piece)])
    for assumed in chart.spec.assumed.values():
        question = _of_assumption(chart, assumed)
        _add_readings(question, chart, assumed, charts)
        yield question


def _of_entry(chart: ChartView, written: WrittenEntry, number: int) -> Question:
    entry = written.read()
    weight = Weight.DOUBT if written.is_doubt else Weight.INFERENCE
    question = Question(weight, chart.name, "the table", entry.reason)
    at = chart.derived and doubted_position(chart, chart.derived, written)
    if entry.layout:
        ask_layout(question, chart, settles=number)
        question.offer("It is read rightly", "confirm-entry", settles=number)
        question.offer("Drop this chart", "drop")
    elif entry.join or entry.ditto:
        lines = (*entry.join, *entry.ditto)
        file = chart.file_of(written)
        question.where = f"{'lines' if len(lines) > 1 else 'line'} {spans(lines)} of {file}"
        question.spots = [chart.line(Place(file, line)) for line in lines]
        question.offer("That is right", "confirm-entry", settles=number)
        question.offer("Leave the lines as they are", "reject-entry", settles=number)
    elif at and not _doubts_its_whole_line(chart, written):
        question.ask_text(chart, at, _candidates(chart, written, at))
    elif entry.line and chart.spec.has_scan:
        _ask_line(question, chart, written, number)
        if not written.is_doubt:
            question.reading, question.pieces = None, []
            if entry.was is not None and entry.now is not None:
                change = difference(entry.was, entry.now)
                question.why += f" {quoted(change.was)} is read as {quoted(change.now)}."
            question.offer("That is right", "confirm-entry", settles=number)
            question.offer("Leave the line as it is", "reject-entry", settles=number)
    else:
        _point_at_first(question, chart, written)
        question.offer("The chart is right as it is", "confirm-entry", settles=number)
    if question.reading:
        question.reading["change"]["settles"] = number
    return question


def _doubts_its_whole_line(chart: ChartView, written: WrittenEntry) -> bool:
    """It may be filed under a label, as where a row is a cell short or a heading is missing."""
    entry = written.read()
    if not (entry.line and written.is_doubt and chart.spec.has_scan):
        return False
    if written.proposal not in (None, entry.was):
        return False
    return entry.was == chart.line_text(Place(chart.file_of(written), entry.line))


def _candidates(chart: ChartView, written: WrittenEntry, at: Position) -> list[str]:
    """A proposed repair comes first. With none, the text as it was read is the likeliest."""
    entry = written.read()
    best = chart.text_at(at)
    if in_line := proposal_in_line(chart, written):
        best = in_line.text
    elif written.proposal is not None and not entry.line:
        best = written.proposal
    elif written.proposal is not None and entry.was is not None:
        # Another scan of the chart is to blame, and the text stays as it is.
        return [best, *filter(_is_one_cell, (written.proposal, entry.was))]
    others = list(entry.may_be)
    if entry.now is not None and entry.was is not None and _is_one_cell(entry.was):
        others.append(entry.was)
    return [best, chart.text_at(at), *(_in_label(chart.text_at(at), each) for each in others)]


def _in_label(label: str, reading: str) -> str:
    """A label such as `Cavalry | Line` is read in parts. This is for the part that it is like."""
    parts = label.split(GROUP_JOINER)
    likeness = [SequenceMatcher(None, part, reading).ratio() for part in parts]
    nearest = max(reversed(range(len(parts))), key=likeness.__getitem__)
    return GROUP_JOINER.join([*parts[:nearest], reading, *parts[nearest + 1 :]])


def _is_one_cell(text: str) -> bool:
    return not any(separator in text for separator in "\t,;|<")


def _ask_line(question: Question, chart: ChartView, written: WrittenEntry, number: int) -> None:
    place = Place(chart.file_of(written), written.read().line)
    proposed = CorrectedLine(chart, place).proposed_by(written)
    question.ask_line(chart, place, [] if proposed is None else [proposed])
    question.pieces = _layout_forms(chart, number)


def _point_at_first(question: Question, chart: ChartView, written: WrittenEntry) -> None:
    """Of the several cells that an entry is about."""
    entry = written.read()
    subject = Subject(next(iter(entry.rows), None), next(iter(entry.columns), None))
    at = chart.derived and position_of(chart.spec, chart.derived, subject)
    if at:
        question.at, question.spots = at, chart.spots_at(at)
    rows, columns = ", ".join(entry.rows), ", ".join(entry.columns)
    question.where = str(Subject(rows or None, columns or None)) or question.where


def ask_layout(question: Question, chart: ChartView, settles: int | None = None) -> None:
    question.weight = Weight.LAYOUT
    question.where = "how the table is read"
    question.pieces = _layout_forms(chart, settles)
    question.spots = [spot for piece in question.pieces for spot in piece["spots"]]


def _layout_forms(chart: ChartView, settles: int | None) -> list[Data]:
    forms = [chart.piece(piece) for piece in chart.pieces if piece.group == LAYOUT]
    return [form | {"change": form["change"] | {"settles": settles}} for form in forms]


def _of_assumption(chart: ChartView, assumed: Assumed) -> Question:
    pieces = covered_by(assumed, chart.pieces)
    where = assumed.key.rpartition(".")[2].replace("_", " ").replace("-", " ")
    if pieces and all(piece.group != OTHER for piece in pieces):
        where = pieces[0].group.lower()
    why = str(Message("{why:sentence}", why=assumed.why or "the import assumed this"))
    question = Question(Weight.ASSUMPTION, chart.name, where, why.replace('.".', '."'))
    question.pieces = list(map(chart.piece, pieces))
    lines = assumed.lines or tuple(line for piece in pieces for line in piece.lines)
    question.spots = chart.spots_of_lines(lines)
    question.offer("That is right", "confirm-assumed", key=assumed.key)
    if len(chart.spec.assumed) > 1:
        label = f"Confirm all {len(chart.spec.assumed)} of this chart"
        question.offer(label, "confirm-assumed")
    if not pieces:
        question.file = f"{chart.name}.toml"
    return question


def _add_readings(
    question: Question, chart: ChartView, assumed: Assumed, charts: Mapping[str, ChartView]
) -> None:
    """A rule about terrain is only as right as the readings of the terrain chart's cells."""
    rule = rule_at(chart.spec.keys.data, assumed.key)
    terrain, columns = chart, value_at(rule, ("units",))
    if name := value_at(rule, ("rows_of", 0)):
        terrain = charts.get(name, chart)
        paths = [piece.path for piece in covered_by(assumed, chart.pieces)]
        columns = [value_at(chart.spec.keys.data, (*path, "column")) for path in paths]
    for piece in terrain.pieces if isinstance(columns, list) else ():
        if piece.path[3:4] == ("reads",) and piece.path[2] in columns:
            question.pieces.append(terrain.piece(piece))
    if terrain is not chart:
        question.spots = [each for each in terrain.lines() if each["isInTable"]]
