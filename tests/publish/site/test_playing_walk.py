"""A seeded walk over every control of every form, with Back, forward and reload.

After each step the screen is read, and held to what the library says of the page's address.
"""

import functools
import json
import random
import re
from collections import Counter, defaultdict
from fractions import Fraction
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlsplit

import pytest

from playaid import PlayaidError
from playaid.core.game import Game, game_folders
from playaid.core.game_charts import GameCharts
from playaid.core.plan.interpreter.fight import first_rolls
from playaid.core.plan.interpreter.run import settle
from playaid.core.plan.steps import FindRecords
from playaid.publish.site.form import form_place, play_forms

pytestmark = pytest.mark.xdist_group("browser")

HERE = Path(__file__).parent
SHIPPED = {folder.name: folder for folder in game_folders(HERE.parents[2] / "source_tables")}
GAMES = {
    folder.name: GameCharts(Game(folder))
    for folder in (*SHIPPED.values(), *game_folders(HERE / "games"))
}
# Odds with modifiers, a target, a pool, and many rolls.
OTHER_SHAPES = ("crossing", "aim", "broadside", "weather")
FORMS = [
    (game, name, number)
    for game, charts in GAMES.items()
    for name in charts.game.chart_names
    for number, _ in enumerate(charts.plans(name))
    if game in SHIPPED or name in OTHER_SHAPES
]

MAX_STEPS = 400
# The steps after which it reloads, or goes Back.
JUMPS, ALL_JUMPS = (6, 12, 30, 60, 90, 120), range(7, MAX_STEPS, 7)
UNTRIED_WEIGHT, NEEDED_WEIGHT = 100, 20  # Against 1 for any other control.
NOT_A_CHOICE = "[data-procedure], .spoken"  # The other form has a walk of its own.

TAP_AND_READ = """([index, skipped]) => {
    const controls = () => [...document.querySelectorAll('#resolve button:enabled')]
        .filter((each) => !each.matches(skipped));
    if (index !== null) controls()[index].click();
    const textOf = (within, selector) => within.querySelector(selector)?.textContent ?? null;
    const stageOf = (each) => each.closest('[data-stage]')?.dataset.stage ?? '';
    return JSON.stringify({
        address: location.href,
        results: [...document.querySelectorAll('.readout')].map((each) => each.textContent),
        isTooWide: document.documentElement.scrollWidth > innerWidth,
        controls: controls().map((each) => ({
            stage: stageOf(each),
            name: each.name || each.closest('.ask')?.dataset.key.split('/')[1] || '',
            value: each.value,
            kind: each.name ? 'key' : each.className.split(' ')[0] + (each.dataset.step ?? ''),
            words: each.id || each.textContent.replace(/[^a-z ]/gi, '').slice(0, 8),
            isOn: each.ariaPressed === 'true',
            isClosed: each.ariaExpanded === 'false',
        })),
        stages: [...document.querySelectorAll('[data-stage]')].map((card) => ({
            key: card.dataset.stage,
            title: textOf(card, '.first-roll h2') ?? textOf(card, 'h2'),
            result: textOf(card, '.readout .result'),
            keys: [...card.querySelectorAll('.die:enabled')].map((each) => each.ariaLabel),
        })),
        summary: textOf(document, '#summary'),
        odds: [...document.querySelectorAll('#chances tr > :last-child [data-measure]')]
            .map((each) => [each.dataset.measure, each.title]),
    });
}"""


def tap_and_read(page, index=None):
    """It comes as JSON, which is many times quicker than Playwright's own way with objects."""
    return json.loads(page.evaluate(TAP_AND_READ, [index, NOT_A_CHOICE]))


def entries_in(address, plan):
    """The inputs of each stage, by its key. The chart's own is ""."""
    entries = defaultdict(lambda: defaultdict(list))
    for key, text in parse_qsl(urlsplit(address).query, keep_blank_values=True):
        stage, _, name = key.rpartition(".")
        entries[stage][name].append(text)
    assert entries[""].pop("procedure", [""]) == [plan.name]
    return entries


def as_inputs(entry, plan):
    inputs = {"procedure": plan.name} if plan.name else {}
    for name, texts in entry.items():
        if not name.startswith("_"):
            inputs[name] = texts if name in plan.inputs and plan.inputs[name].many else texts[0]
    return inputs


def library_answer(charts, name, plan, inputs):
    """None where the library refuses, or would have to throw the dice."""
    if plan.dice and "roll" not in inputs and not plan.is_pool:
        return None
    try:
        answer = charts.resolve(name, inputs)
    except PlayaidError:
        return None
    return None if answer.dice else answer


def fraction(text):
    whole, _, part = text.lstrip("-").rpartition(" ")
    size = Fraction(whole or 0) + Fraction(part)
    return -size if text.startswith("-") else size


class Referee:
    """Works through the fight that an address holds, with the library alone."""

    def __init__(self, charts, name, plan, seen):
        self.charts, self.name, self.plan, self.seen = charts, name, plan, seen
        self.entries = entries_in(seen["address"], plan)
        self.inputs = as_inputs(self.entries[""], plan)
        self.unrolled = {key: each for key, each in self.inputs.items() if key != "roll"}
        self.cards = list(seen["stages"])

    def check(self):
        """Gives how many answers it has compared."""
        self.compared = 0
        self.check_chips()
        self.check_odds()
        inputs = self.after_first_rolls()
        card = next((each for each in self.cards if each["key"] == ""), None)
        if inputs is None or card is None:
            assert card is None
            return self.compared
        answer = library_answer(self.charts, self.name, self.plan, inputs)
        if isinstance(self.plan.steps[0], FindRecords):
            self.check_rows(card, answer)
            return self.compared
        self.check_card(card, answer)
        self.check_keys(card, inputs)
        if answer and self.plan.dice:
            firsts = {first.follow_up.chart for first in self.firsts()}
            self.check_follow_ups([each for each in answer.next if each.chart not in firsts])
        return self.compared

    def check_chips(self):
        """A chip that is on says what the address says, or else what the default is."""
        for chip in self.seen["controls"]:
            asked = self.plan.inputs.get(chip["name"])
            if chip["isOn"] and chip["kind"] == "key" and asked and not chip["stage"]:
                texts = self.entries[""].get(chip["name"], [])
                held = [*texts, *"+".join(texts).split("+"), asked.default]
                assert chip["value"] in held

    def check_odds(self):
        shown = {name: fraction(value) for name, value in self.seen["odds"]}
        if not shown:
            return
        inputs = self.unrolled
        if "roll" in self.inputs:  # How a check went is no part of the odds before the roll.
            outcomes = placed(self.charts, self.name, self.plan.name, "after-roll")
            inputs = {key: each for key, each in inputs.items() if key not in outcomes}
        odds = self.charts.odds(self.name, inputs)
        results = {f"result {text}": chance for text, chance in odds.items()}
        assert shown == {**results, **odds.fight.expected, **odds.fight.chances}
        self.compared += 1

    def firsts(self):
        try:
            return list(first_rolls(settle(self.plan, self.unrolled))) if self.plan.dice else []
        except PlayaidError:
            return []

    def after_first_rolls(self):
        """The inputs, less the parts that have missed. None, if they all have."""
        missed = set()
        for first in self.firsts():
            answer = self.check_follow_up(first.follow_up)
            if answer and any(answer.result.fields[name] for name in first.step.misses.only):
                missed.add(first.part)
        if not missed:
            return self.inputs
        count = max(len(self.inputs[name]) for name in self.plan.operands)
        kept = [part for part in range(count) if part not in missed]
        lists = {name: self.inputs[name] * count for name in self.plan.operands}
        own = {name: [texts[part] for part in kept] for name, texts in lists.items()}
        return self.inputs | own if kept else None

    def check_follow_ups(self, follow_ups):
        for follow_up in follow_ups:
            words = self.seen["summary"] + "".join(each["title"] for each in self.seen["stages"])
            assert follow_up.title.lower() in words.lower()
            if follow_up.chart and (answer := self.check_follow_up(follow_up)):
                self.check_follow_ups(answer.next)

    def check_follow_up(self, follow_up):
        """One that waits behind another has no card yet."""
        for card in self.cards:
            if card["key"] and card["title"].lower().startswith(follow_up.title.lower()):
                self.cards.remove(card)
                name = follow_up.chart.partition("/")[2]
                plan = self.charts.plan(name)
                inputs = as_inputs(self.entries[card["key"]], plan) | dict(follow_up.inputs)
                answer = library_answer(self.charts, name, plan, inputs)
                self.check_card(card, answer)
                return answer
        return None

    def check_card(self, card, answer):
        assert card["result"] == (answer and answer.text)
        self.compared += bool(answer)

    def check_keys(self, card, inputs):
        """The first and the last key of the dice show the results that they would give."""
        if "roll" in inputs or self.plan.is_pool:
            return
        for label in card["keys"][:1] + card["keys"][-1:]:
            roll, text = re.fullmatch(
                r"Roll (\S+?)(?:: (.*?)(?: \((?:inferred|unknown)\))?)?", label
            ).groups()
            answer = library_answer(self.charts, self.name, self.plan, inputs | {"roll": roll})
            assert text == (answer and answer.text)

    def check_rows(self, card, answer):
        if answer:
            assert card["result"] == f"{len(answer.steps)} found"
            self.compared += 1
        else:
            assert not (card["result"] or "").endswith("found")


def identity(control):
    if control["kind"] == "key":
        return control["stage"].split("-")[0], control["name"]
    return control["name"], control["kind"], control["words"]


def next_control(chance, controls, tapped, plan):
    """Mostly what is untried; then what is still required, or may hide something untried."""
    answered = {(each["stage"], each["name"]) for each in controls if each["isOn"]}
    alike = Counter(map(identity, controls))

    def weight(control):
        is_key = control["kind"] == "key"
        asked = plan.inputs.get(control["name"])
        is_required = control["name"] == "roll" or control["stage"] or (asked and asked.required)
        if not tapped[identity(control)]:
            return UNTRIED_WEIGHT
        if is_key and is_required and (control["stage"], control["name"]) not in answered:
            return NEEDED_WEIGHT
        if control["isClosed"] and control["kind"] != "unfold":
            return NEEDED_WEIGHT
        return 1

    weights = [weight(control) / alike[identity(control)] for control in controls]
    return chance.choices(range(len(controls)), weights)[0]


@pytest.mark.parametrize(("game", "name", "number"), FORMS)
def test_every_control_keeps_the_screen_true_to_the_library(play, game, name, number, all_cases):
    charts = GAMES[game]
    plan = charts.plans(name)[number]
    chance = random.Random(f"{game}/{name}/{number}")
    address = f"{game}/{quote(name)}.html{form_place(plan)}"
    page = play(address, viewport={"width": 320, "height": 640})

    always_asked = set(plan.inputs) - placed(charts, name, plan.name, "with-choice", "after-roll")
    jumps, least_steps = (ALL_JUMPS, ALL_JUMPS[3]) if all_cases else (JUMPS, JUMPS[1])
    tapped, met, compared, index = Counter(), set(), 0, None
    for step in range(1, MAX_STEPS):
        seen = tap_and_read(page, index)
        assert not seen["isTooWide"], seen["address"]
        try:
            compared += Referee(charts, name, plan, seen).check()
        except AssertionError as failure:
            raise AssertionError(f"at {seen['address']}") from failure
        if step in jumps:
            seen = jump(page, seen, jumps.index(step) + 1)
            compared += Referee(charts, name, plan, seen).check()

        met |= set(map(identity, seen["controls"]))
        untried = (set(map(identity, seen["controls"])) | named(met)) - set(tapped)
        untouched = always_asked - {each for key in tapped for each in key}
        if step >= least_steps and compared and not untried and not untouched:
            return
        index = next_control(chance, seen["controls"], tapped, plan)
        tapped[identity(seen["controls"][index])] += 1
    pytest.fail(f"the walk never came to {untried | untouched}")


def named(identities):
    """The keys of each input of the chart's own, which a walk can always come back to."""
    return {each for each in identities if len(each) == 2 and not each[0]}


@functools.cache
def placed(charts, name, procedure, *places):
    forms = play_forms(charts, charts.grid(name)).forms
    (form,) = (each for each in forms if each.plan.name == procedure)
    return {control.name for control in form.controls if control.place in places}


def jump(page, seen, turn):
    """Reload, or go Back and perhaps forward. The same address must give the same answers."""
    if turn % 2 or not page.evaluate("navigation.canGoBack"):
        page.reload()
    else:
        page.go_back()
        if turn % 4:
            return tap_and_read(page)
        page.go_forward()
    again = tap_and_read(page)
    for part in ("address", "results", "odds"):
        assert again[part] == seen[part]
    return again
