"""Generate a chart's pandera schema from its TOML: a typed column each, and a check for each rule.

The schema holds nothing from the CSV. Each check reads the frame that it is given, and gives a
failure case for each fault, with a `Breach` as its value.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, lru_cache

import pandas as pd
import pandera.pandas as pa
from pandera.engines.pandas_engine import Engine
from pandera.errors import SchemaError, SchemaErrorReason, SchemaErrors

from playaid.core.errors import DataError
from playaid.core.spec import Spec
from playaid.frames import agreement
from playaid.frames.columns import frame_columns
from playaid.frames.declarations import ChartRule
from playaid.frames.frame import FramedChart, Written, column_values
from playaid.frames.rules import chart_rules
from playaid.frames.transcript import Address, Breach

MAX_BREACHES_IN_A_MESSAGE = 10

FrameBreaches = Callable[[pd.DataFrame, FramedChart], Iterable[Breach]]


def chart_schema(spec: Spec, faults: list[DataError] | None = None) -> pa.DataFrameSchema:
    """Raises DataError for a faulty declaration, or adds it to `faults` and goes on without it."""
    columns = frame_columns(spec)
    # The checks of one validation read the same values, so they share one reading of them.
    read = lru_cache(maxsize=1)(lambda written: FramedChart(spec, written))

    def check(name: str, breaches: FrameBreaches) -> pa.Check:
        def holds(frame: pd.DataFrame) -> bool:
            if not frame.empty:
                framed = read(Written.of(frame, spec))
                _refuse(name, frame, framed, list(breaches(frame, framed)))
            return True

        return pa.Check(holds, name=name)

    def rule_check(rule: ChartRule) -> pa.Check:
        return check(rule.name, lambda _, framed: rule.breaches(framed.transcript))

    def disagreements(frame: pd.DataFrame, framed: FramedChart) -> Iterator[Breach]:
        found = {name: column_values(frame, name) for name in columns}
        return agreement.disagreements(framed.transcript, framed.cells, found, columns)

    return pa.DataFrameSchema(
        {
            name: pa.Column(_pandera_dtype(column.dtype), nullable=column.nullable)
            for name, column in columns.items()
        },
        checks=[
            pa.Check(lambda frame: not frame.empty, name="the frame has cells"),
            *map(rule_check, chart_rules(spec, faults)),
            check("every cell is there once", _missing_or_doubled),
            check("the fields, flags and ranges agree with the text and labels", disagreements),
        ],
        name=spec.id,
        title=spec.title,
    )


@cache
def _pandera_dtype(name: str) -> pa.DataType:
    """pandera takes as long to look a type up by its name as to validate a column."""
    return Engine.dtype(pd.api.types.pandas_dtype(name))


def _missing_or_doubled(_: pd.DataFrame, framed: FramedChart) -> Iterator[Breach]:
    chart = framed.transcript
    yield from agreement.missing_lines(chart, chart.rows, framed.row_numbers)
    yield from agreement.missing_lines(chart, chart.columns, framed.column_numbers)
    yield from agreement.missing_or_doubled_cells(chart, framed.cells)


def _refuse(name: str, frame: pd.DataFrame, framed: FramedChart, breaches: list[Breach]) -> None:
    """Fail a check with a case for each breach. A mask would give one for each column of a row."""
    if not breaches:
        return
    indexes = _indexes(frame, framed)
    places = [indexes.get(breach.address._replace(side=None)) for breach in breaches]
    cases = pd.DataFrame({"index": places, "failure_case": breaches}, dtype=object)
    shown = "; ".join(map(str, breaches[:MAX_BREACHES_IN_A_MESSAGE]))
    message = f"The frame failed the check that {name}: {shown}"
    raise SchemaError(None, frame, message, cases)  # type: ignore[no-untyped-call]


def _indexes(frame: pd.DataFrame, framed: FramedChart) -> dict[Address, Hashable]:
    """Where each cell is in the frame's index. A label is at its first cell."""
    indexes: dict[Address, Hashable] = {}
    for index, (row, column) in zip(frame.index, framed.cells, strict=True):
        for address in (Address(row, column), Address(row=row), Address(column=column)):
            indexes.setdefault(address, index)
    return indexes


def failure_cases(schema: pa.DataFrameSchema, frame: pd.DataFrame) -> list[Breach]:
    """Validate a frame that `chart_frame` made, and give every breach in the order of the rules."""
    try:
        schema.validate(frame, lazy=True, inplace=True)
    except SchemaErrors as failure:
        breaches: list[Breach] = []
        for error in failure.schema_errors:
            if error.reason_code != SchemaErrorReason.DATAFRAME_CHECK:
                raise  # No fault of the chart: the frame was made with the wrong types.
            breaches += error.failure_cases["failure_case"].tolist()
        return breaches
    return []
