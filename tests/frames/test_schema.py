"""A chart's schema judges a frame by itself, however a user has edited it."""

import pandas as pd
import pytest
from pandera.errors import SchemaError, SchemaErrors

import playaid
from check.checking import edit

FIRE = playaid.load("acw-cavalry/fire")
ASSAULT = playaid.load("acw-cavalry/assault")


def at(frame, row, column):
    (index,) = frame.index[(frame["row"] == row) & (frame["column"] == column)]
    return index


def refusal(chart, frame):
    with pytest.raises(SchemaError) as raised:
        chart.schema().validate(frame)
    return str(raised.value)


@pytest.mark.parametrize("chart_id", playaid.chart_ids())
def test_a_sound_frame_passes_in_any_order_and_not_without_its_first_cell(chart_id):
    chart = playaid.load(chart_id)
    frame = chart.to_frame()
    pd.testing.assert_frame_equal(chart.schema().validate(frame), frame)
    chart.schema().validate(frame.sample(frac=1, random_state=1).reset_index(drop=True))
    assert "failed the check" in refusal(chart, frame.iloc[1:])


@pytest.mark.parametrize(
    ("row", "column", "name", "value", "words"),
    [
        ("5", "14-18", "morale_check", False, 'morale_check is False, but "2*"'),
        ("12", "1-2", "morale_check", True, 'morale_check is True, but "1"'),
        ("5", "14-18", "morale_check", pd.NA, "morale_check is no value"),
        ("5", "14-18", "loss", 3, "loss is 3"),
        ("5", "14-18", "text", "2", "has no asterisk"),
        ("5", "14-18", "text", "3*", "loss is 2"),
        ("5", "14-18", "text", "KR2junk", "is not a result in this chart's legend"),
        ("5", "14-18", "text", "2*junk", "is not a result in this chart's legend"),
        ("5", "14-18", "text", "2* ^z", 'the note "^z" is not defined'),
        ("5", "14-18", "text", "", "the cell is blank"),
        ("5", "14-18", "text", None, "null"),
        ("5", "14-18", "standing", "unknown", 'standing is "unknown"'),
        ("5", "14-18", "column", "14-19", 'column is "14-19"'),
        ("5", "14-18", "column.high", 19, "column.high is 19"),
        ("7", "14-18", "artillery_ammo_check", False, "artillery_ammo_check is False"),
    ],
)
def test_one_changed_value_of_the_fire_table(row, column, name, value, words):
    frame = FIRE.to_frame()
    frame.loc[at(frame, row, column), name] = value
    assert words in refusal(FIRE, frame)


def test_a_cell_that_is_changed_with_its_fields_passes():
    frame = FIRE.to_frame()
    index = at(frame, "12", "Shift Only")
    frame.loc[index, ["text", "morale_check"]] = ["M", True]
    assert FIRE.schema().validate(frame).loc[index, "text"] == "M"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda f: f[f["column"] != "+16 or more"], "ends at 15, but its span says 16"),
        (lambda f: f[f["column"] != "-7 or Less"], "starts at -6, but its span says -7"),
        (lambda f: f[f["column"] != "+3 +4"], "nothing covers differential 3-4"),
        (lambda f: f[f["row"] != "12"], "nothing covers roll 12"),
        (lambda f: f[f["row"] != "7"], "nothing covers roll 7"),
        (lambda f: f.drop(index=40), "the frame lacks this cell"),
        (lambda f: pd.concat([f, f[f["row"] == "7"]]), "has this cell 2 times"),
        (lambda f: f.iloc[:0], "the frame has cells"),
        (lambda f: f.replace({"column.label": {"+3 +4": "+3 +4 +5"}}), "both cover differential 5"),
        (lambda f: f.replace({"text": {"Eng / Eng": "KR2junk"}}), 'text is "KR2junk"'),
        (lambda f: f.replace({"defender.text": {"Eng": "—"}}), "on one side only"),
        (lambda f: f.drop(columns="attacker.loss"), "attacker.loss"),
        (lambda f: f.astype({"attacker.loss": "float64"}), "Int64"),
    ],
)
@pytest.mark.parametrize("shuffled", [False, True])
def test_a_misshapen_assault_table(change, words, shuffled):
    frame = change(ASSAULT.to_frame())
    if shuffled:
        frame = frame.sample(frac=1, random_state=2).reset_index(drop=True)
    assert words in refusal(ASSAULT, frame)
    with pytest.raises(SchemaErrors):
        ASSAULT.schema().validate(frame, lazy=True)


def test_a_row_lost_from_among_names():
    movement = playaid.load("acw-cavalry/formation-changes")
    frame = movement.to_frame()
    with pytest.raises(SchemaErrors, match="no row number 2"):
        movement.schema().validate(frame[frame["row.number"] != 2], lazy=True)


def test_there_is_one_failure_case_for_each_fault_under_the_frames_own_index():
    frame = FIRE.to_frame()
    frame.index = [f"cell {number}" for number in frame.index]
    illegal, cleared = at(frame, "4", "1-2"), at(frame, "5", "14-18")
    frame.loc[illegal, "text"] = "X"
    frame.loc[cleared, "morale_check"] = False
    with pytest.raises(SchemaErrors) as raised:
        FIRE.schema().validate(frame, lazy=True)
    assert raised.value.failure_cases["index"].tolist() == [illegal, cleared]


def test_one_schema_sees_an_edit_made_after_it_passed_the_frame():
    schema, frame = FIRE.schema(), FIRE.to_frame()
    schema.validate(frame, inplace=True)
    frame.loc[0, "text"] = "X"
    with pytest.raises(SchemaError, match="legend"):
        schema.validate(frame, inplace=True)


def test_the_schema_takes_nothing_from_the_csv(tables):
    edit(tables / "acw-cavalry/fire.csv", "9-13", "9-12")
    damaged = playaid.load("acw-cavalry/fire", tables)
    assert "nothing covers strength 13" in refusal(damaged, damaged.to_frame())
    assert len(damaged.schema().validate(FIRE.to_frame())) == 154


def test_a_faulty_declaration_is_refused(make_game):
    tables = make_game("Die,A\n1-6,x\n", 'title = "T"\n[check]\npairs = ["Eng"]')
    with pytest.raises(playaid.PlayaidError, match=r'chart\.toml:3: this chart has no code "Eng"'):
        playaid.load("invented/chart", tables).schema()


def test_results_with_a_separator_and_fields_of_every_type(make_game):
    toml = """
        title = "T"
        sides = ["us", "them"]
        separator = "/"
        [legend]
        "{loss}" = "a loss"
        E = { means = "out", sets = { loss = "all", tags = ["a", "b"], score = 0.5, text = 1 } }
        [marks]
        "^a" = { means = "a note", sets = { noted = true } }
    """
    chart = playaid.load("invented/chart", make_game("Die,A,B\nx,1/E,2 ^a/unknown\n", toml))
    first, second = chart.schema().validate(chart.to_frame()).to_dict("records")
    assert (first["us.loss"], first["them.loss"], first["them.tags"]) == (1, "all", ("a", "b"))
    assert (second["text"], second["us.noted"], second["them.noted"]) == ("2/unknown", True, None)
