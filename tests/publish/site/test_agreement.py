"""The site's interpreter against the library's: the same result, working, follow-ups and odds."""

import json
import random
import re
import subprocess
from pathlib import Path
from urllib.parse import quote, urlencode

import pytest

from playaid import PlayaidError
from playaid.core.game import Game, game_folders
from playaid.core.game_charts import GameCharts
from playaid.core.plan.steps import EnterTarget, FindRecords
from playaid.core.words import show
from playaid.publish.site.export.pool import serialize
from playaid.publish.site.form import play_forms
from situations import random_situation, situations

pytestmark = pytest.mark.xdist_group("browser")

ROOT = Path(__file__).parents[3]
SHELVES = ("source_tables", "tests/publish/site/games", "tests/release/games")
GAMES = {
    folder.name: GameCharts(Game(folder))
    for shelf in SHELVES
    for folder in game_folders(ROOT / shelf)
}
WITH_PLANS = [
    f"{game}/{name}/{number}"
    for game, charts in GAMES.items()
    for name in charts.game.chart_names
    for number, _ in enumerate(charts.plans(name))
]


@pytest.fixture(scope="module")
def ask_the_browser(browser):
    command = ["node_modules/.bin/esbuild", "parity.ts", "--bundle", "--global-name=parity"]
    script = subprocess.check_output(command, cwd=ROOT / "pipeline/browser", encoding="utf-8")
    page = browser.new_page()

    def ask(charts, name, cases, number=0):
        data = serialize(play=play_forms(charts, charts.grid(name)))
        page.set_content(f'<script id="data" type="application/json">{data}</script>')
        page.add_script_tag(content=script)
        answers = page.evaluate(
            "(asked) => parity.answerAll(...asked)", [number, json.dumps(cases)]
        )
        return json.loads(answers)

    yield ask
    page.close()


def ask_the_library(charts, name, given, number=0):
    plan = charts.plans(name)[number]
    inputs = {
        key: texts if key in plan.inputs and plan.inputs[key].many else texts[0]
        for key, texts in given.items()
    }
    if plan.name:
        inputs["procedure"] = plan.name
    lacks_target = any(
        step.input not in given
        for step in plan.steps
        if isinstance(step, EnterTarget) and step.input
    )
    try:
        if plan.dice and "roll" not in given and not lacks_target:
            return as_json_odds(charts.odds(name, inputs))
        return as_json_resolution(charts.resolve(name, inputs), plan)
    except PlayaidError as error:
        return {"refused": error.code}


def as_json_odds(odds):
    return {
        "results": {text: show(chance) for text, chance in odds.items()},
        "follow_ups": {title: show(chain.chance) for title, chain in odds.then.items()},
        "expected": {name: show(mean) for name, mean in odds.fight.expected.items()},
        "chances": {flag: show(chance) for flag, chance in odds.fight.chances.items()},
        "left_out": sorted(map(how_often, odds.fight.left_out)),
    }


def how_often(left_out):
    found = re.search(r"it comes up (\S+) of the time$", left_out)
    return found[1] if found else "1"


def as_json_resolution(answer, plan):
    found = {
        "text": answer.text,
        "meaning": answer.meaning,
        "notes": list(answer.notes),
        "steps": [list(step) for step in answer.steps],
        "reminders": [list(step) for step in answer.reminders],
        "next": [each._asdict() | {"inputs": dict(each.inputs)} for each in answer.next],
        "remarks": list(answer.remarks),
    }
    if isinstance(plan.steps[0], FindRecords):  # The page lists the rows under their count.
        found |= {"text": f"{len(answer.steps)} found", "meaning": ""}
    return found


def test_every_kind_of_shipped_procedure_is_compared():
    for chart in ("acw-cavalry/fire", "koeniggraetz/terrain", "south-mountain/arrivals"):
        assert f"{chart}/0" in WITH_PLANS
    assert "south-mountain/terrain/1" in WITH_PLANS


@pytest.mark.parametrize("chart", WITH_PLANS)
def test_seeded_situations(ask_the_browser, chart):
    game, name, number = chart.split("/")
    charts = GAMES[game]
    plan = charts.plans(name)[int(number)]
    cases = situations(random.Random(chart), charts.grid(name), plan)
    answers = ask_the_browser(charts, name, cases, int(number))
    for given, answer in zip(cases, answers, strict=True):
        assert answer == ask_the_library(charts, name, given, int(number)), given
    assert sum("refused" not in answer for answer in answers) > len(cases) / 10


def test_every_weapon_at_every_range(ask_the_browser):
    charts = GAMES["acw-cavalry"]
    cases = [
        {"battle": [battle], "weapon": [weapon.id], "sp": ["3"], "range": [str(n)], "roll": ["7"]}
        for battle in ("gettysburg", "kellys-ford")
        for weapon in charts.plan("fire").inputs["weapon"].choices
        if battle in weapon.battles
        for n in range(26)
    ]
    answers = ask_the_browser(charts, "fire", cases)
    assert answers == [ask_the_library(charts, "fire", given) for given in cases]


def test_the_whole_fight_of_several_guns_that_may_each_overshoot(ask_the_browser):
    charts = GAMES["acw-cavalry"]
    battery = {"battle": ["brandy-station"], "weapon": ["PA (10 lb Parrot Rifles)"], "sp": ["4"]}
    cases = [
        battery | {"range": ranges, "gun_morale": [morale], "rating": ["2"]}
        for ranges in (["8"], ["8", "8"], ["1", "7", "12"], ["8"] * 9)
        for morale in "46"
    ]
    answers = ask_the_browser(charts, "fire", cases)
    assert answers == [ask_the_library(charts, "fire", given) for given in cases]
    # On the chart, 1 roll in 3 scatters at a range of 8, with nothing added.
    assert answers[1]["chances"]["missed"] == "1/3"


@pytest.mark.parametrize(
    "chart",
    [
        *(f"acw-cavalry/{name}" for name in ("fire", "assault", "morale", "overshoot")),
        "koeniggraetz/combat",
        *(f"odd-shapes/{name}" for name in ("weather", "events", "volley", "barrage")),
    ],
)
@pytest.mark.sweep(keep=2)
def test_an_address_fills_the_form_and_lights_the_library_s_cell(open_page, site, chart):
    game, name = chart.split("/")
    charts, page, chance = GAMES[game], open_page("index.html"), random.Random(chart)
    answered = 0
    while answered < 2:
        given = random_situation(chance, charts.grid(name), charts.plan(name))
        expected = ask_the_library(charts, name, given)
        if "text" not in expected:
            continue
        answered += 1
        page.goto(f"{site.as_uri()}/{quote(chart)}.html?{urlencode(given, doseq=True)}")
        assert page.inner_text("#answer .result") == expected["text"], given
        row, column = map(int, page.get_attribute("td.lit", "id")[1:].split("c"))
        lines = [text for text, _ in expected["steps"] if text.startswith("roll ") and ": " in text]
        assert lines[0].endswith(f": {charts.grid(name).cell(row, column).text}")


def test_where_a_roll_is_off_the_chart_the_page_too_gives_no_odds(open_page):
    with pytest.raises(PlayaidError, match="roll 7 is off the chart"):
        GAMES["odd-shapes"].odds("unnamed", {"column": 2, "modifier": 1})
    page = open_page("odd-shapes/unnamed.html?column=2&modifier=1")
    assert "roll 7 is off the chart" in page.inner_text("#chances")
    assert page.locator("[data-measure]").count() == 0


def test_the_scripts_add_no_global(open_page, site):
    names = "Object.getOwnPropertyNames(window)"
    page = open_page("index.html")
    page.route("**/scripts/*", lambda route: route.fulfill(body=""))
    page.goto(f"{site.as_uri()}/acw-cavalry/fire.html")
    without_ours = page.evaluate(names)
    page.unroute("**/scripts/*")
    page.reload()
    page.fill("#searchBox", "woods")
    page.wait_for_selector("[role=option]")
    assert set(page.evaluate(names)) == set(without_ours)
    assert page.evaluate("[typeof one, typeof game, typeof make]") == ["undefined"] * 3
