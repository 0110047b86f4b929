import csv
import json
import re
import textwrap
import tomllib

import pytest


class Imported:
    """A game that `playaid import` has made in the current folder."""

    def __init__(self, run, folder):
        self.run = run
        self.folder = folder / "source_tables" / "game"
        self.out = ""

    def add(self, *names):
        ran = self.run("import", *names, "--game", "game")
        assert ran.status == 0, ran.err
        self.out = ran.out
        return self

    @property
    def charts(self):
        listed = json.loads(self.run("list", "--json").out)
        return [chart["id"].partition("/")[2] for chart in listed]

    def _only(self, chart):
        if chart is None:
            (chart,) = self.charts
        return chart

    def rows(self, chart=None):
        with (self.folder / f"{self._only(chart)}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.reader(file))

    def toml(self, chart=None):
        return tomllib.loads((self.folder / f"{self._only(chart)}.toml").read_text("utf-8"))

    def legend(self, chart=None):
        """Without the lines that each meaning cites."""
        legend = self.toml(chart)["legend"]
        return {
            code: entry["means"] if set(entry) == {"means", "lines"} else entry
            for code, entry in legend.items()
        }

    def ask(self, inputs, chart=None, command="lookup"):
        words = [word.replace("~", " ") for word in inputs.split()]
        return self.run(command, f"game/{self._only(chart)}", *words, "--json")

    def lookup(self, inputs, chart=None):
        ran = self.ask(inputs, chart)
        assert ran.status == 0, ran.err
        return json.loads(ran.out)

    def text(self, inputs, chart=None):
        return self.lookup(inputs, chart)["text"]

    def findings(self):
        return json.loads(self.run("check", "--format", "json").out)["findings"]

    def errors(self):
        return [each["message"] for each in self.findings() if each["severity"] == "error"]

    def accept(self):
        """Do as the editor does: uncomment each proposed repair, and derive the CSVs again."""
        path = self.folder / "corrections.toml"
        path.write_text(re.sub(r"(?m)^# now =", "now =", path.read_text("utf-8")), "utf-8")
        ran = self.run("clean")
        assert ran.status == 0, ran.err


@pytest.fixture
def game(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Imported(run, tmp_path)


@pytest.fixture
def imported(game, tmp_path):
    """Import one file. In its text, → stands for a tab."""

    def import_text(text, name="scan.txt"):
        if isinstance(text, str):
            text = textwrap.dedent(text).lstrip("\n").replace("→", "\t").encode()
        (tmp_path / name).write_bytes(text)
        return game.add(name)

    return import_text
