"""The page's evaluator against the library: the same result, working, next checks and odds."""

import json
import random
from fractions import Fraction
from itertools import product
from urllib.parse import quote, urlencode

import pytest

from playaid import PlayaidError
from playaid.core.procedure.declared import Procedure
from playaid.core.procedure.path import PathProcedure
from playaid.core.words import show

pytestmark = pytest.mark.xdist_group("browser")

ROLLED = [
    *(f"acw-cavalry/{name}" for name in ("fire", "assault", "morale", "overshoot")),
    *("acw-cavalry/elephant", "acw-cavalry/leader-casualties"),
    *("koeniggraetz/combat", "gettysburg-1863/activation"),
    *(f"odd-shapes/{name}" for name in ("unnamed", "charge", "weather", "events", "volley")),
    "odd-shapes/barrage",
]
PATHS = [
    "acw-cavalry/movement",
    *(f"{game}/terrain" for game in ("koeniggraetz", "last-full-measure", "south-mountain")),
]

ASK_THE_PAGE = """(cases) => JSON.stringify(JSON.parse(cases).map((given) => {
  try {
    const { text, meaning, steps, next, reminders, remarks, notes, odds } = resolve(given);
    if (odds && !given.roll) {
      const shown = (pairs) => Object.fromEntries(pairs.map(([name, value]) => [name, `${value}`]));
      return { results: shown(odds.results), then: shown(odds.then) };
    }
    const pairs = (list = []) => list.map(({ text, rule }) => [text, rule]);
    return {
      text, meaning: meaning ?? "", steps: pairs(steps), reminders: pairs(reminders),
      next: next ?? [], remarks: remarks ?? [], notes: notes ?? [],
    };
  } catch (error) {
    if (error instanceof Refusal) return "refused";
    throw error;
  }
}))"""


def ask_the_library(shelf, procedure, given):
    inputs = {
        name: texts if name in procedure.inputs and procedure.inputs[name].many else texts[0]
        for name, texts in given.items()
    }
    try:
        if isinstance(procedure, Procedure) and "roll" not in given:
            odds = shelf.odds(procedure, inputs)
            return {
                "results": {text: show(chance) for text, chance in odds.items()},
                "then": {title: show(chain.chance) for title, chain in odds.then.items()},
            }
        answer = shelf.resolve(procedure, inputs)
    except PlayaidError:
        return "refused"
    return {
        "text": answer.text,
        "meaning": answer.meaning,
        "steps": [list(step) for step in answer.steps],
        "reminders": [list(step) for step in answer.reminders],
        "next": [
            each._asdict() | {"chart": each.chart.partition("/")[2], "inputs": dict(each.inputs)}
            for each in answer.next
        ],
        "remarks": list(answer.remarks),
        "notes": list(answer.notes),
    }


def find(shelves, chart):
    game, name = chart.split("/")
    return shelves[game], shelves[game].procedure(name)


def assert_agreement(page, shelf, procedure, cases):
    answers = json.loads(page.evaluate(ASK_THE_PAGE, json.dumps(cases)))
    for given, answer in zip(cases, answers, strict=True):
        expected = ask_the_library(shelf, procedure, given)
        # Where some roll is off the chart the library gives no odds, and the page shows that share.
        if expected != "refused" or "off the chart" not in str(answer):
            assert answer == expected, given
    assert sum(answer != "refused" for answer in answers) > len(cases) / 10


def edge_cases(procedure):
    """Every roll, on and beside each edge of each column, and under every shift and modifier."""
    grid = procedure.grid
    axis, rolls = grid.column_axis, list(grid.spec.dice.ways())
    rolls += [rolls[0] - 1, rolls[-1] + 1]
    for battle in [scale[0] for scale in axis.spec.scales] or [None]:
        labels = [axis.title(position, battle) for position in axis.positions]
        spans = [] if axis.spec.type == "names" else [s for b in axis.bands(battle) for s in b]
        ends = {end for span in spans for end in span[:2] if end is not None}
        values = {end + Fraction(halves, 2) for end in ends for halves in range(-2, 3)}
        reach = (axis.spec.max_shift or len(labels)) + 1
        changes = [
            {name: [str(amount)]}
            for name, most in (("shift", reach), ("modifier", 10))
            if name in procedure.inputs
            for amount in range(-most, most + 1)
        ]
        cases = [
            {axis.name: [value], "roll": [str(roll)]}
            for value in (*labels, *map(show, sorted(values)))
            for roll in rolls
        ]
        # The odds of a situation stand for all its rolls, and one roll shows its working.
        for turn, (label, change) in enumerate(product(labels, [{}, *changes])):
            situation = {axis.name: [label]} | change
            cases += [situation, situation | {"roll": [str(rolls[turn % len(rolls)])]}]
        yield from (case | ({"battle": [battle]} if battle else {}) for case in cases)


def random_values(chance, asked, battle, count):
    if asked.choices:
        ids = [each.id for each in asked.choices if not each.battles or battle in each.battles]
        return chance.choices(ids, k=count)
    low = int(asked.minimum) if asked.minimum is not None else -3
    high = int(asked.maximum) if asked.maximum is not None else chance.choice([3, 6, 20])
    parts = chance.choice([1, 1, 2, 3]) if asked.type == "number" else 1
    return [show(Fraction(chance.randint(low * parts, high * parts), parts)) for _ in range(count)]


def random_situation(chance, procedure):
    battle = chance.choice(list(procedure.grid.spec.game.battles) or [None])
    parts = chance.choice([1, 1, 2, 3])
    given = {}
    for name, asked in procedure.inputs.items():
        if asked.required or chance.random() < 0.6:
            count = chance.randint(1, 2) if asked.many else 1
            if isinstance(procedure, Procedure) and name in procedure.column.inputs and asked.many:
                count = parts
            given[name] = random_values(chance, asked, battle, count)
    if "battle" in given:
        given["battle"] = [battle]
    if isinstance(procedure, Procedure) and chance.random() < 0.85:
        given["roll"] = [str(chance.choice(list(procedure.grid.spec.dice.ways())))]
    return given


def test_every_procedure_is_compared(shelves):
    found = {
        grid.spec.id
        for shelf in shelves.values()
        for grid in shelf.grids()
        if isinstance(shelf.procedure(grid.spec.name), Procedure | PathProcedure)
    }
    assert found - {"markup/signs #1"} == {*ROLLED, *PATHS}


@pytest.mark.parametrize("chart", ROLLED)
def test_rolls_edges_shifts_and_random_situations(open_page, shelves, chart):
    shelf, procedure = find(shelves, chart)
    page, chance = open_page(f"{chart}.html"), random.Random(chart)
    assert_agreement(page, shelf, procedure, list(edge_cases(procedure)))
    count = min(500, 12 * len(procedure.inputs) ** 2 + 20)
    assert_agreement(
        page, shelf, procedure, [random_situation(chance, procedure) for _ in range(count)]
    )


def test_every_weapon_at_every_range(open_page, shelves):
    shelf, fire = find(shelves, "acw-cavalry/fire")
    cases = [
        {"battle": [battle], "weapon": [weapon.id], "sp": ["3"], "range": [str(n)], "roll": ["7"]}
        for battle in ("gettysburg", "kellys-ford")
        for weapon in fire.inputs["weapon"].choices
        if battle in weapon.battles
        for n in range(26)
    ]
    assert_agreement(open_page("acw-cavalry/fire.html"), shelf, fire, cases)


@pytest.mark.parametrize("chart", PATHS)
def test_paths(open_page, shelves, chart):
    shelf, procedure = find(shelves, chart)
    page, chance = open_page(f"{chart}.html"), random.Random(chart)
    keys = page.eval_on_selector_all("[data-edit=add]", "keys => keys.map((key) => key.value)")
    grid = procedure.grid
    assert {grid.rows.find(key).position for key in keys} == set(grid.rows.positions)
    cases = [
        {grid.columns.name: [unit.id], "path": [key]}
        for unit in procedure.inputs[grid.columns.name].choices
        for key in keys
    ]
    for _ in range(400):
        path = [
            "+".join(
                key + chance.choice(["", "", "", ":1", ":3"])
                for key in chance.sample(keys, chance.choice([1, 2, 2, 3]))
            )
            for _ in range(chance.randint(1, 3))
        ]
        cases.append(random_situation(chance, procedure) | {"path": path})
    assert_agreement(page, shelf, procedure, cases)


def test_records(open_page, shelves):
    shelf, procedure = find(shelves, "south-mountain/arrivals")
    cases = [{n: [each.id]} for n, asked in procedure.inputs.items() for each in asked.choices]
    cases += [case | {"hex": ["3338"]} for case in cases]
    page = open_page("south-mountain/arrivals.html")
    answers = json.loads(page.evaluate(ASK_THE_PAGE, json.dumps(cases)))
    for given, answer in zip(cases, answers, strict=True):
        expected = ask_the_library(shelf, procedure, given)
        if "refused" in (answer, expected):
            assert answer == expected, given
        else:
            assert (answer["steps"], answer["notes"]) == (expected["steps"], expected["notes"])


@pytest.mark.parametrize("chart", [*ROLLED[:4], "koeniggraetz/combat", *ROLLED[-4:]])
def test_an_address_fills_the_form_and_lights_the_library_s_cell(open_page, shelves, site, chart):
    shelf, procedure = find(shelves, chart)
    page, chance, grid = open_page("index.html"), random.Random(chart), procedure.grid
    answered = 0
    while answered < 2:
        given = random_situation(chance, procedure)
        expected = ask_the_library(shelf, procedure, given)
        if "roll" not in given or expected == "refused":
            continue
        answered += 1
        page.goto(f"{site.as_uri()}/{quote(chart)}.html?{urlencode(given, doseq=True)}")
        assert page.inner_text("#answer .result") == expected["text"], given
        lit = page.eval_on_selector("td.lit", "placeOf")
        rolled = next(
            text for text, _ in expected["steps"] if text.startswith("roll ") and ": " in text
        )
        assert rolled.endswith(f": {grid.cell(*lit).text}")
