"""Properties of the label and cell parsers, on generated text."""

from fractions import Fraction
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from playaid.core.bands import parse_band, parse_ratio
from playaid.core.errors import DataError
from playaid.core.keys import Keys
from playaid.core.legend import IllegalCell, Legend
from playaid.core.numbers import parse_number
from playaid.core.sheet import format_sheet, parse_sheet, tidy
from playaid.core.words import show

WINDOW = range(-40, 41)
wholes = st.integers(-30, 30)
chart_like = st.text("0123456789+-–:/.,<>≤ orlesKCR*^{}a½⑦", max_size=14)
LEGEND = Legend(
    Keys(
        {
            "legend": {
                "K": {"means": "killed", "sets": {"loss": 1}},
                "C{captured}": "captured",
                "R{retreat}": {"means": "retreat", "after": ["K", "C{captured}"]},
            },
            "marks": {"*": "check", "**": "check twice", "^a": "a note"},
        },
        Path("chart.toml"),
        "",
    )
)


def held(label):
    return {value for span in parse_band(label) for value in WINDOW if span.holds(value)}


@given(st.integers(0, 20), st.integers(0, 20), st.sampled_from(["-", " - ", "–", " to "]))
def test_a_range_holds_its_ends_and_all_between(low, width, dash):
    assert held(f"{low}{dash}{low + width}") == set(range(low, low + width + 1))


@given(st.lists(wholes, min_size=1, max_size=5, unique=True), st.sampled_from([" ", ", "]))
def test_a_signed_list_holds_just_its_numbers(values, joiner):
    assert held(joiner.join(f"{value:+}" for value in values)) == set(values)


@given(wholes)
def test_open_ends_part_the_numbers(value):
    for below, above in (("{} or less", ">{}"), ("Less Than {}", "{} or more"), ("<{}", "{}+")):
        assert held(below.format(value)) == set(WINDOW) - held(above.format(value))
    assert max(held(f"{value} or less")) == value == min(held(f"{value}+"))


@given(st.integers(1, 99), st.integers(1, 99), st.sampled_from([":", "-", " to "]))
def test_odds_are_their_quotient(attacker, defender, sign):
    odds = parse_ratio(f"{attacker}{sign}{defender}")
    assert odds.low == odds.high == Fraction(attacker, defender)


@given(st.fractions(-99, 99, max_denominator=12))
def test_a_number_reads_back_as_it_is_shown(value):
    assert parse_number(show(value)) == value


@given(chart_like | st.text("1²٣１∶%\0\n.e-", max_size=8))
def test_any_label_is_read_or_refused(text):
    odds = parse_ratio(text)
    for span in (*(parse_band(text) or ()), *([odds] if odds else ())):
        assert span.low is None or span.high is None or span.low <= span.high


@given(st.integers(0, 99), st.integers(0, 99), st.sampled_from(["", "*", "**"]), st.booleans())
def test_a_cell_gives_back_its_parts(captured, retreat, stars, noted):
    reading = LEGEND.read(f"C{captured}R{retreat}{stars}" + " ^a" * noted)
    assert (reading.captured, reading.retreat) == (captured, retreat)
    assert reading.marks == (stars,) * bool(stars) + ("^a",) * noted
    assert reading.text == f"C{captured}R{retreat}{stars}"


@given(chart_like | st.text("KCR012* ", max_size=6))
def test_a_cell_is_read_whole_or_refused(text):
    try:
        reading = LEGEND.read(text)
    except IllegalCell:
        return
    parts = (reading.fields.get(name) for name in ("captured", "retreat"))
    rebuilt = "K" * ("K" in reading.codes) + "".join(
        f"{letter}{value}" for letter, value in zip("CR", parts, strict=True) if value is not None
    )
    assert rebuilt == "".join(reading.text.replace("*", "").split())


@given(st.lists(st.lists(st.text('ab1 ,;"\n—', max_size=5), min_size=3, max_size=3), min_size=2))
def test_a_sheet_reads_back_as_it_was_written(rows):
    rows = [tuple(tidy(f"x{cell}") for cell in row) for row in rows]
    sheet = parse_sheet(format_sheet(rows), Path("chart.csv"), ",")
    assert [row.cells for row in (sheet.header, *sheet.body)] == rows


@given(st.text('a1,;\t"\n sep=', max_size=30))
def test_any_csv_is_read_with_its_real_lines_or_refused(text):
    try:
        sheet = parse_sheet(text, Path("chart.csv"))
    except DataError:
        return
    lines = [row.line for row in (sheet.header, *sheet.body)]
    assert lines == sorted(set(lines))
    assert lines[-1] <= text.count("\n") + 1
