"""A chart's frame holds what its lookups give, in real types."""

import subprocess
import sys
from fractions import Fraction
from math import inf

import pandas as pd
import pytest

import playaid


def cell(frame, row, column):
    (found,) = frame[(frame["row"] == row) & (frame["column"] == column)].to_dict("records")
    return found


def test_a_cell_of_the_fire_table():
    frame = playaid.load("acw-cavalry/fire").to_frame()
    assert len(frame) == 11 * 14
    assert list(frame.columns[:6]) == ["row", "column", "text", "standing", "loss", "morale_check"]
    assert (frame["loss"].dtype, frame["morale_check"].dtype) == ("Int64", "boolean")
    found = cell(frame, "5", "14-18")
    assert (found["text"], found["loss"], found["morale_check"]) == ("2*", 2, True)
    assert (found["row.low"], found["column.low"], found["column.high"]) == (5, 14, 18)
    assert cell(frame, "5", "Less Than 1")["column.high"] < 1
    assert pd.isna(cell(frame, "5", "Shift Only")["column.low"])


def test_each_side_has_its_own_fields_and_a_clamp_is_an_open_end():
    frame = playaid.load("acw-cavalry/assault").to_frame()
    found = cell(frame, "2", "-2")
    assert (found["text"], found["attacker.text"]) == ("C1R2 / —", "C1R2")
    assert (found["attacker.captured"], found["attacker.retreat"]) == (1, 2)
    assert (found["defender.captured"], found["defender.morale_check"]) == (0, False)
    lowest, highest = cell(frame, "2", "-7 or Less"), cell(frame, "2", "+16 or more")
    assert (lowest["column.low"], lowest["column.high"]) == (-inf, -7)
    assert (highest["column.low"], highest["column.high"]) == (16, inf)


def test_each_of_stacked_scales_has_its_range():
    found = cell(playaid.load("acw-cavalry/overshoot").to_frame(), "1", "9-12 | 6-8")
    ends = ("column.low", "column.high", "column.low.2", "column.high.2")
    assert [found[end] for end in ends] == [9, 12, 6, 8]


def test_a_fraction_stays_exact_and_an_unknown_stays_missing(make_game):
    toml = 'title = "T"\ndefaults = { cost = 0 }\n[legend]\n"{cost:fraction}" = "a cost"'
    tables = make_game("Ground,Foot\nRoad,1/3\nBog,unknown\n", toml)
    road, bog = playaid.load("invented/chart", tables).to_frame().to_dict("records")
    assert (road["cost"], road["standing"]) == (Fraction(1, 3), "typed")
    assert (bog["cost"], bog["standing"]) == (None, "unknown")


@pytest.mark.parametrize("chart_id", playaid.chart_ids())
def test_every_value_is_the_one_that_a_lookup_gives(chart_id):
    chart = playaid.load(chart_id)
    frame = chart.to_frame()
    assert len(frame) == len(chart.rows) * len(chart.columns)
    placing = ("row.", "column.")
    names = [name for name in frame if not name.startswith(placing) and "with_notes" not in name]
    for found in frame.to_dict("records"):
        hit = chart.lookup(row=found["row"], column=found["column"])
        if hit.matches:  # Records may share a label.
            (hit,) = (match for match in hit.matches if match.row == found["row"])
        for name in names:
            side, _, field = name.rpartition(".")
            assert found[name] == getattr(getattr(hit, side) if side else hit, field), (name, found)


def test_each_call_gives_a_new_frame():
    fire = playaid.load("acw-cavalry/fire")
    frame = fire.to_frame()
    frame.loc[0, "text"] = "changed"
    assert fire.to_frame().loc[0, "text"] == "D/R"


def test_a_lookup_loads_no_pandas():
    code = (
        "import sys, playaid; playaid.load('acw-cavalry/fire').lookup(roll=8, strength=12);"
        "sys.exit(bool({'pandas', 'pandera', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
