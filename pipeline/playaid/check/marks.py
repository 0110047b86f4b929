"""What the schema cannot say of marks: one in the corner of the CSV, and one that nothing has."""

from collections.abc import Iterator

from playaid.check.chart_file import ChartFile
from playaid.core.findings import WARNING, Finding
from playaid.core.message import Message
from playaid.frames.codes import undefined_mark
from playaid.frames.declarations import check_keys, known_names
from playaid.frames.transcript import Address


def undefined_corner_marks(chart: ChartFile) -> Iterator[Finding]:
    legend = chart.spec.legend
    for mark in _corner_marks(chart):
        if mark not in legend.marks:
            yield chart.spot(Address()).error("undefined-mark", undefined_mark(legend, mark))


def unused_marks(chart: ChartFile) -> Iterator[Finding]:
    spec = chart.spec
    excused = known_names(check_keys(spec), "unused", spec.legend.marks, "mark")
    if chart.ragged:
        return  # The mark may be on a line that could not be read.
    used = _used_marks(chart)
    for mark in spec.legend.marks:
        if mark in used or mark in excused:
            continue
        cause = Message(
            "the mark {mark:quoted} is defined, but no cell or label has it. Was it lost?",
            mark=mark,
        )
        error = spec.keys.table("marks").error(mark, cause, "unused-mark")
        yield Finding.from_error(error, WARNING).advised(
            "If the printed chart does not use it either, list it under unused in [check]."
        )


def _corner_marks(chart: ChartFile) -> tuple[str, ...]:
    _, marks = chart.spec.legend.finder.split(chart.header.cells[0])
    return marks


def _used_marks(chart: ChartFile) -> set[str]:
    used = set(_corner_marks(chart))
    for _, label in chart.labels():
        used.update(label.marks)
    for result in chart.results:
        for reading in result.readings:
            used.update(reading.marks, reading.codes)  # A sign such as * may be a code too.
        if result.fault:
            # An illegal cell cannot be cut up, so any mark that it seems to have counts.
            used.update(mark for mark in chart.spec.legend.marks if mark.lstrip("^") in result.raw)
    return used
