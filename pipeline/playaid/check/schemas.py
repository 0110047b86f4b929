"""The pandera schemas, built from what the charts' TOML files declare.

Each validates one long frame that holds every chart, since a call of `validate` costs far more
than a row does. A frame is indexed by chart and place, so a failure leads back to its cell.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pandas as pd
import pandera.pandas as pa
from pandera.errors import SchemaErrors

from playaid.check.facts import Facts, Stretch, broken_trends
from playaid.check.findings import Finding

Mask = Callable[[pd.DataFrame], "pd.Series[bool]"]


def build_schemas(charts: Sequence[Facts]) -> dict[str, pa.DataFrameSchema]:
    """A schema for each list of `Facts`."""
    legends = {(chart, symbol) for chart, facts in enumerate(charts) for symbol in facts.legend}

    def in_legend(frame: pd.DataFrame) -> "pd.Series[bool]":
        used = zip(frame["chart"].tolist(), frame["symbol"].tolist(), strict=True)
        return pd.Series([symbol in legends for symbol in used], frame.index)

    def before(frame: pd.DataFrame, end: str) -> "pd.Series[float]":
        """How far the earlier stretches of the same scale reach."""
        return frame[end].groupby(frame["opens"].cumsum()).cummax().shift()

    return {
        "symbols": _schema({"symbol": str}, legal=in_legend),
        "stretches": _schema(
            {"opens": bool, "may_gap": bool}
            | dict.fromkeys(("low", "high", "first", "last"), float),
            gap=lambda f: f["opens"] | f["may_gap"] | (f["first"] <= before(f, "last") + 1),
            overlap=lambda f: f["opens"] | (f["low"] > before(f, "high")),
        ),
        "ends": _schema(
            {"found": str, "declared": str}, span=lambda f: f["found"] == f["declared"]
        ),
        "flags": _schema(
            {"value": float, "at_least": float, "marked": bool, "excepted": bool},
            marked=lambda f: (f["value"] < f["at_least"]) | (f["marked"] != f["excepted"]),
        ),
        "matches": _schema(
            {"found": str, "wanted": str}, match=lambda f: f["found"] == f["wanted"]
        ),
        "steps": _schema(
            {"opens": bool, "value": float},
            trend=lambda f: f["opens"] | (f["value"] >= f["value"].shift()),
        ),
    }


def _schema(columns: dict[str, type], **checks: Mask) -> pa.DataFrameSchema:
    return pa.DataFrameSchema(
        {name: pa.Column(kind) for name, kind in ({"chart": int} | columns).items()},
        [pa.Check(mask, name=name, n_failure_cases=1) for name, mask in checks.items()],
        strict=True,
    )


def validate(charts: Sequence[Facts]) -> list[list[Finding]]:
    """The findings of each chart."""
    findings: list[list[Finding]] = [[] for _ in charts]
    fallen: dict[int, list[int]] = {}
    for kind, schema in build_schemas(charts).items():
        lists = [getattr(facts, kind) for facts in charts]
        for check, chart, index in _failures(schema, lists):
            fact = lists[chart][index]
            if check == "trend":
                fallen.setdefault(chart, []).append(index)
            elif check == "gap":
                findings[chart].append(fact.gap(_furthest(lists[chart], index)))
            elif check == "overlap":
                findings[chart].append(fact.overlap(_furthest(lists[chart], index)))
            else:
                findings[chart].append(fact.complaint if check == "legal" else fact.finding())
    for chart, indexes in fallen.items():
        findings[chart] += broken_trends(charts[chart].steps, indexes)
    return findings


def _failures(schema: pa.DataFrameSchema, lists: list[list[Any]]) -> Iterator[tuple[str, int, int]]:
    rows = [fact for facts in lists for fact in facts]
    if not rows:
        return
    places = [(chart, index) for chart, facts in enumerate(lists) for index in range(len(facts))]
    columns = dict(zip(rows[0]._fields, zip(*rows, strict=True), strict=True))
    columns["chart"] = tuple(chart for chart, _ in places)
    try:
        schema.validate(
            pd.DataFrame({name: columns[name] for name in schema.columns}), lazy=True, inplace=True
        )
    except SchemaErrors as errors:
        for error in errors.schema_errors:
            if error.check_output is None:
                raise  # Not a fault of the data: the frame does not fit its own schema.
            for row in error.check_output.index[~error.check_output]:
                yield (error.check.name, *places[row])


def _furthest(stretches: Sequence[Stretch], index: int) -> Stretch:
    """Of the stretches before this one on its scale, the one that reaches furthest."""
    start = next(each for each in range(index, -1, -1) if stretches[each].opens)
    return max(reversed(stretches[start:index]), key=lambda stretch: stretch.high)
