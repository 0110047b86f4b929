"""Each kind of input, from the import through `check` to the answers that a player gets.

A file in `kinds/` holds the cases of one kind. A case is a file's name, its text, in which `→`
stands for a tab, and what must then be true:

    ==== weather.txt
    Die→Sky
    1-4→Clear
    5-6→Rain
    ----
    roll=5 -> Rain

`Expectations` has a method for each other sort of line. Unless a case says otherwise, it gives one
chart, and `check` has nothing to say of it.
"""

import json
import re
from pathlib import Path

import pytest

CASE = re.compile(r"^==== (\S+)\n(.*?)^----\n(.*?)(?=^==== |\Z)", re.M | re.S)


def cases():
    for kind in sorted(Path(__file__).with_name("kinds").glob("*.txt")):
        for name, text, expected in CASE.findall(kind.read_text("utf-8")):
            yield pytest.param(name, text, expected, id=f"{kind.stem}/{name}")


class Expectations:
    def __init__(self, game):
        self.game = game
        self.names = game.charts
        self.name = self.names[0]
        self.count = 1
        self.codes = set()

    def charts(self, count):
        self.count = int(count)

    def chart(self, number):
        """The lines that follow are about this chart, counted in the order of the report."""
        in_order = sorted(self.names, key=lambda name: self.game.out.index(f"game/{name}:"))
        self.name = in_order[int(number) - 1]

    def size(self, size):
        header, *body = self.game.rows(self.name)
        assert f"{len(body)} x {len(header) - 1}" == size

    def columns(self, names):
        assert self.game.rows(self.name)[0][1:] == names.split("; ")

    def title(self, title):
        assert self.game.toml(self.name)["title"] == title

    def rule(self, rule):
        assert self.game.toml(self.name)["rule"] == rule

    def dice(self, dice):
        toml = self.game.toml(self.name)
        places = (toml, toml.get("rows", {}), toml.get("columns", {}))
        assert next((keys["dice"] for keys in places if "dice" in keys), "none") == dice

    def says(self, words):
        assert words in self.game.out

    def lacks(self, words):
        assert words not in self.game.out

    def finds(self, codes):
        """The codes of all that `check` reports."""
        self.codes = set(codes.split())

    def accept(self, _):
        assert self.game.findings()
        self.game.accept()

    def odds(self, question):
        inputs, _, answer = question.partition("-> ")
        result, _, chance = answer.rpartition(" ")
        ran = self.game.ask(inputs, self.name, command="odds")
        assert ran.status == 0, ran.err
        assert json.loads(ran.out)["odds"].get(result, "0") == chance

    def means(self, question):
        inputs, _, meaning = question.partition(" -> ")
        assert self.game.lookup(inputs, self.name)["meaning"] == meaning

    def lookup(self, question):
        inputs, _, text = question.partition(" -> ")
        assert self.game.text(inputs, self.name) == text


@pytest.mark.parametrize(("name", "text", "expected"), list(cases()))
def test_a_kind_of_input(game, name, text, expected):
    Path(name).write_text(text.replace("→", "\t"), "utf-8")
    if expected.strip() == "no chart":
        ran = game.run("import", name, "--game", "game")
        assert "Found no table" in ran.err, ran.out
        return
    expectations = Expectations(game.add(name))
    print(game.out)
    for line in expected.strip().split("\n"):
        word, _, rest = line.partition(" ")
        if "=" in word:
            word, rest = "lookup", line
        getattr(expectations, word)(rest)
    assert len(expectations.names) == expectations.count
    findings = [each for each in game.findings() if each["code"] != "assumed"]
    assert {each["code"] for each in findings} == expectations.codes, findings


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("Class,Mast,Hull\nA,1-7,8+\nB,1-3,4+\nC,1,2+\n", "class=a roll=2"),
        (",Near,Far\n1-3,0,1\n4-6,1,2\n", "column=far roll=2"),
    ],
    ids=["in the cells", "down the side"],
)
def test_an_answer_says_that_its_dice_are_a_guess(imported, text, inputs):
    game = imported(text, "hits.csv")
    assert "the roll is" in game.ask(inputs, command="resolve").out


def test_lines_of_punctuation_under_a_chart_do_not_stop_its_import(game):
    chart = "Die\t1:1\t2:1\n1-2\tAE\tAR\n3-4\tAR\tDR\n5-6\tDR\tDE\n"
    Path("combat.txt").write_text(f'Combat\n{chart}\nMarks\n\n;\t;\n"\t;\n;\t"\n', "utf-8")
    assert game.add("combat.txt").text("odds=2:1 roll=5", "combat") == "DE"
