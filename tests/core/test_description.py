"""A chart describes itself well enough for a program to make a command of it."""

import json
import random

import pytest

import playaid


def test_the_morale_table():
    chart = playaid.load("acw-cavalry/morale")
    inputs = {asked.name: asked for asked in chart.inputs}
    assert (chart.dice, chart.legend["R"]) == ("1d6", "routed")
    rating = inputs["rating"]
    assert (rating.type, rating.required, rating.minimum, rating.maximum) == ("whole", True, 1, 6)
    assert inputs["modifiers"].many
    assert inputs["modifiers"].choices[0][:3] == ("leader", "stacked with a leader", -1)
    assert (inputs["roll"].required, inputs["roll"].maximum) == (False, 6)


def test_the_command_prints_the_same(run):
    printed = json.loads(run("show", "last-full-measure/terrain", "--json").out)
    assert printed == playaid.load("last-full-measure/terrain").describe().as_json()
    assert [each["name"] for each in printed["procedures"]] == ["main", "combat"]


def filled_in(chance, inputs):
    given = {}
    for asked in inputs:
        if not asked.required and chance.random() < 0.7:
            continue
        if asked.choices:
            given[asked.name] = chance.choice(asked.choices).id
        elif asked.type != "text":
            low = int(asked.minimum or 1)
            given[asked.name] = chance.randint(low, int(asked.maximum or low + 8))
    return given


def is_answered(ask, given):
    try:
        return bool(ask(**given).text)
    except playaid.PlayaidError as refusal:
        assert refusal.code != "unknown-input", given
        return False


@pytest.mark.parametrize("id", playaid.chart_ids())
def test_a_command_made_from_the_description_gets_answers(id):
    chart, chance = playaid.load(id), random.Random(id)
    described = chart.describe()
    assert sum(is_answered(chart.lookup, filled_in(chance, described.lookup)) for _ in range(60))
    for procedure in described.procedures:
        named = {"procedure": procedure.name}
        cases = [filled_in(chance, procedure.inputs) | named for _ in range(60)]
        assert sum(is_answered(chart.resolve, given) for given in cases)
