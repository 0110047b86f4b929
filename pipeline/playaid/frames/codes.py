"""The rules of the legend: each text is a result that it knows, and each mark is defined."""

from collections.abc import Iterator

from playaid.core.legend import IllegalCell, Legend
from playaid.core.message import Message
from playaid.frames.transcript import Breach, CellText, Transcript


def illegal_cells(chart: Transcript) -> Iterator[Breach]:
    for result in chart.results:
        if result.fault:
            yield _illegal_cell(chart, result, result.fault)


def _illegal_cell(chart: Transcript, result: CellText, fault: IllegalCell) -> Breach:
    legend = chart.spec.legend
    _, marks = legend.finder.split(result.raw)
    for mark in marks:
        if mark not in legend.marks:
            return chart.breach("undefined-mark", result.address, undefined_mark(legend, mark))
    if not result.raw:
        cause = 'the cell is blank. Give its result, or write "unknown"'
        return chart.breach("blank-cell", result.address, cause)
    return chart.breach("illegal-code", result.address, fault.cause)


def undefined_label_marks(chart: Transcript) -> Iterator[Breach]:
    legend = chart.spec.legend
    for address, label in chart.labels():
        for mark in label.marks:
            if mark not in legend.marks:
                yield chart.breach("undefined-mark", address, undefined_mark(legend, mark))


def undefined_mark(legend: Legend, mark: str) -> Message:
    if not legend.marks:
        return Message("the note {mark:quoted} is not defined. Add it under [marks].", mark=mark)
    return Message(
        "the note {mark:quoted} is not defined. The chart has {defined:and}.",
        mark=mark,
        defined=tuple(legend.marks),
    )
