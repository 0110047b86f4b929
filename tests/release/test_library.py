"""The names that `import playaid` offers, and how its results behave as Python values."""

import copy
import inspect
import pickle
from collections.abc import Mapping
from fractions import Fraction
from importlib.resources import files

import pytest

import playaid
from release.pinned import GAMES

HIT_ORDER = "text row column meaning fields standing flags notes remarks unknown matches"


def volley():
    return playaid.load("lantern-war/volley", GAMES)


def shot():
    return volley().resolve(strength=8, grade=2, roll=7)


def odds():
    return volley().odds(strength=8, grade=2)


def paired_hit():
    return playaid.load("lantern-war/storm", GAMES).lookup(roll=1, difference=-4)


# How to get each kind of result, and its attributes. Those of a tuple are in its order.
TUPLES = {
    "hit": (lambda: volley().lookup(roll=7, strength=8), HIT_ORDER),
    "paired hit": (paired_hit, HIT_ORDER),
    "records": (lambda: playaid.load("lantern-war/arrivals", GAMES).lookup(turn="dawn"), HIT_ORDER),
    "side": (lambda: paired_hit().attacker, "text meaning fields"),
    "resolution": (shot, "result summary steps next reminders roll dice"),
    "step": (lambda: shot().steps[0], "text rule"),
    "reminder": (lambda: shot().reminders[0], "text rule"),
    "follow-up": (lambda: shot().next[0], "title rule chart inputs missing"),
    "chain": (lambda: odds().then["nerve test"], "chance odds"),
}
RESULTS = TUPLES | {"odds": (odds, "column expected then steps remarks")}


def test_the_public_names():
    names = {"Chart", "Hit", "Odds", "PlayaidError", "Resolution", "chart_ids", "load"}
    assert names <= set(playaid.__all__)
    assert names <= set(dir(playaid))
    assert isinstance(playaid.__version__, str)
    assert files("playaid").joinpath("py.typed").is_file()


def test_results_are_of_the_public_types():
    assert isinstance(volley(), playaid.Chart)
    assert isinstance(volley().lookup(roll=7, strength=8), playaid.Hit)
    assert isinstance(shot(), playaid.Resolution)
    assert isinstance(shot().result, playaid.Hit)
    assert isinstance(odds(), playaid.Odds)
    assert isinstance(odds(), Mapping)
    assert issubclass(playaid.PlayaidError, Exception)


def test_the_folder_of_games_is_given_by_position_or_name_as_text_or_path():
    assert playaid.load(id="lantern-war/volley", tables=str(GAMES)).id == "lantern-war/volley"
    assert playaid.chart_ids(tables=str(GAMES)) == playaid.chart_ids(GAMES)
    for function in (playaid.load, playaid.chart_ids):
        assert inspect.signature(function).parameters["tables"].default is None


def test_the_default_folder_is_source_tables_or_else_the_shipped_games(games, monkeypatch):
    monkeypatch.chdir(games.parent)
    assert "acw-cavalry/fire" in playaid.chart_ids()
    games.rename("source_tables")
    assert playaid.chart_ids() == playaid.chart_ids(GAMES)


def test_chart_ids_are_a_list_in_order_of_play():
    ids = playaid.chart_ids(GAMES)
    assert ids[:2] == ["lantern-war/volley", "lantern-war/range-fells"]
    assert ids[9:12] == ["lantern-war/fate", "lantern-war/arrivals", "lantern-war/banners"]


@pytest.mark.parametrize("id", ["Lanterns/Range Fells", "The Lantern War/RANGE-FELLS"])
def test_a_game_answers_to_its_title_and_aliases(id):
    assert playaid.load(id, GAMES).id == "lantern-war/range-fells"


def test_a_chart_describes_itself():
    chart = volley()
    assert (chart.id, chart.title, chart.rule) == ("lantern-war/volley", "Volley", "4.1")
    assert chart.rows == ("2", "3-5", "6-8", "9-11", "12")
    assert chart.columns == ("Edge", "Less Than 1", "1-3", "4-7", "8-12", "13+")
    assert repr(chart) == "<Chart lantern-war/volley>"
    with pytest.raises(AttributeError):
        chart.title = "Another"


def test_a_chart_can_be_sent_to_another_process():
    chart = volley()
    answers = chart.lookup(roll=7, strength=8), chart.odds(strength=8)
    sent = pickle.loads(pickle.dumps(chart))
    assert (sent.lookup(roll=7, strength=8), sent.odds(strength=8)) == answers


@pytest.mark.parametrize("strength", [8, 8.0, "8", Fraction(17, 2), "8 1/2", "8-12"])
def test_an_input_is_a_number_or_text_and_none_is_left_out(strength):
    assert volley().lookup(roll=7, strength=strength, shift=None).column == "8-12"


def test_true_is_not_taken_for_a_roll_of_one_that_was_asked_before():
    camp = playaid.load("lantern-war/camp", GAMES)
    assert camp.lookup(roll=1).row == "1-10"
    with pytest.raises(playaid.PlayaidError):
        camp.lookup(roll=True)


@pytest.mark.parametrize("kind", TUPLES)
def test_a_result_is_a_named_tuple_in_its_order(kind):
    make, attributes = TUPLES[kind]
    result, names = make(), attributes.split()
    assert isinstance(result, tuple)
    assert list(result._asdict())[: len(names)] == names
    assert list(result[: len(names)]) == [getattr(result, name) for name in names]


def test_steps_and_chains_unpack_in_two():
    text, rule = shot().steps[0]
    chance, endings = odds().then["nerve test"]
    assert (text, rule) == ("strength 8, column 8-12", "4.1")
    assert chance == sum(endings.values())
    assert repr(shot().steps[0]) == "Step(text='strength 8, column 8-12', rule='4.1')"
    assert str(shot().steps[0]) == "strength 8, column 8-12 (4.1)"
    assert str(shot().next[0]) == "nerve test (7.1)"


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_is_immutable(kind):
    make, attributes = RESULTS[kind]
    result = make()
    for name in attributes.split():
        value = getattr(result, name)
        assert not isinstance(value, list | dict | set)
        with pytest.raises(AttributeError):
            setattr(result, name, value)
        if isinstance(value, Mapping):
            with pytest.raises(TypeError):
                value["loss"] = 9


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_compares_hashes_pickles_and_copies_by_value(kind):
    make, attributes = RESULTS[kind]
    result = make()
    for twin in (make(), pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert twin == result
        assert hash(twin) == hash(result)
        for name in attributes.split():
            assert getattr(twin, name) == getattr(result, name)


def test_fields_read_as_attributes():
    answer = shot()
    assert (answer.loss, answer.result.loss, answer.fields["loss"]) == (1, 1, 1)
    assert paired_hit().attacker.retreat == 2
    assert not hasattr(answer, "no_such_field")
    assert not hasattr(answer.result, "no_such_field")


def test_a_hit_can_be_made_for_a_test_of_ones_own():
    hit = playaid.Hit("1*", "7", "8-12")
    assert (hit.standing, hit.notes, str(hit)) == ("transcribed", (), "1*")
    assert hit._replace(text="2*").text == "2*"


@pytest.mark.parametrize(
    "id", ["lantern-war", "lantern-war/nothing", "nothing/volley", "lantern-war/storm"]
)
def test_a_wrong_id_or_a_faulty_file_is_a_playaid_error_that_pickles(games, id):
    (games / "lantern-war" / "storm.toml").write_text("title = ")
    with pytest.raises(playaid.PlayaidError) as refusal:
        playaid.load(id, games)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)
