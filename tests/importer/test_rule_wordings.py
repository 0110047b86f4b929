"""The ways in which rules are printed around a table, and what each must be read as.

A file in `wordings/` holds cases. Each has a file's name, its text, and then every rule that it
must give, and no other. In the text, `→` is a tab and a word such as `@odds` is one of `TABLES`.

    ==== list.txt
    @odds
    Column shifts: 1L woods. Ignore the 1L if besieged.
    ----
    shift -1 | woods            a rule of that amount, with these words in its label
    note besieged               a note with these words
"""

import re
import textwrap
import tomllib
from pathlib import Path

import pytest

from playaid.check.evidence.run import contradictions
from playaid.core.assumed import rule_at
from playaid.core.game import Game
from playaid.core.game_charts import GameCharts
from playaid.core.plan.interpreter.run import settle
from playaid.importer.rules.unsaid import STOP_AT_THE_END
from playaid.importer.run import import_files

CASE = re.compile(r"^==== (\S+)\n(.*?)^----\n(.*?)(?=^==== |\Z)", re.M | re.S)
TABLES = {
    "odds": "Die 1:2 1:1 2:1 3:1 4:1/1 AE AE AR EX DR/2 AE AR EX DR DR/3 AR AR DR DR DE"
    "/4 AR EX DR DE DE/5 EX DR DR DE DE/6 DR DR DE DE DE",
    "falling": "Die 3:1 2:1 1:1 1:2/1 EX AR AE AE/2 DR EX AR AE/3 DR DR AR AR/4 DE DR EX AR"
    "/5 DE DR DR EX/6 DE DE DR DR",
    "fire": "Die\\Firepower 1-2 3-5 6-9 10-14/1 - - - 1/2 - - 1 1/3 - 1 1 2/4 - 1 2 2/5 1 2 2 3"
    "/6 1 2 3 3",
    "gap": "Die\\Differential -2 -1 0 +1 +2 +3/1 A A A N N D/2 A A N N D D/3 A N N D D D"
    "/4 N N D D D E/5 N D D D E E/6 D D D E E E",
    "codes": "Die 1:1 2:1 3:1/1 - - 1R/2 - 1R 1R/3 - 1R 2R/4 1R 1R 2R/5 1R 2R 2R/6 2R 2R 2R",
    "rally": "2d6 Result/2-5 Routs/6-8 Shaken/9-12 Rallies",
}

MIDDLE = {"attacker": 8, "differential": 0}  # From here, no one rule leads off those tables.


def cases():
    for path in sorted(Path(__file__).with_name("wordings").glob("*.txt")):
        for name, text, expected in CASE.findall(path.read_text("utf-8")):
            yield pytest.param(name, text, expected, id=f"{path.stem}/{name}")


def table_as(suffix, name):
    rows = [row.split() for row in TABLES[name].split("/")]
    if suffix == ".md":
        rows.insert(1, ["---"] * len(rows[0]))
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if suffix == ".html":
        return f"<table>{''.join('<tr><td>' + '<td>'.join(row) for row in rows)}</table>"
    return "\n".join(map("\t".join, rows))


def rules_of(toml):
    """Each rule that was read, as its start, which must match exactly, and its words.

    What is assumed of an end that no words speak of is left out: test_terrain.py has that.
    """
    unsaid = {entry["key"] for entry in toml.get("assumed", []) if "lines" not in entry}
    unsure = {entry["key"] for entry in toml.get("assumed", []) if "unless this" in entry["why"]}
    procedure = toml.get("procedure", {})
    for kind in ("modifiers", "shifts", "strengths"):
        for entry in procedure.get(kind, []):
            if "chart" in entry:
                continue
            start = [kind[:-1], entry.get("of"), entry.get("how"), entry["amount"]]
            start += ["per" if "per" in entry else None, entry.get("most")]
            start += ["exclusive" if "group" in entry else None]
            yield " ".join(str(word) for word in start if word is not None), entry["label"]
    for axis in ("rows", "columns"):
        for end in ("below", "above", "max_shift"):
            rule = toml.get(axis, {}).get(end)
            if isinstance(rule, dict):
                rule = f"{rule.get('result', 'refuse')} {rule.get('from', '')}".strip()
            if f"{axis}.{end}" in unsure:
                rule = f"{rule} unless"
            if rule and f"{axis}.{end}" not in unsaid:
                yield f"{axis} {end} {rule}", ""
    if "max_modifier" in procedure:
        yield f"max_modifier {procedure['max_modifier']}", ""
    for name, rule in toml.get("house_rules", {}).items():
        if rule != STOP_AT_THE_END:
            yield f"{name} {rule['default']}", ""


def check_chart(toml, lines):
    rules = list(rules_of(toml))
    notes = " ".join(note["text"] for note in toml.get("notes", []))
    for line in lines:
        word, _, rest = line.partition(" ")
        if word == "note":
            assert rest in notes
        elif word == "title":
            assert toml["title"] == rest
        elif word == "columns-title":
            assert toml["columns"]["title"] == rest
        elif word == "unexplained":
            assert toml["legend"][rest] == "not explained in the scan"
        elif word == "mark":
            mark, _, meaning = rest.partition(" ")
            assert toml["marks"][mark].rstrip(".") == meaning
        elif word == "means":
            code, _, meaning = rest.partition(" = " if " = " in rest else " ")
            assert toml["legend"][code]["means"].rstrip(".") == meaning
        else:
            start, _, words = (part.strip() for part in line.partition(" | "))
            found = [r for r in rules if r[0] == start and words.lower() in r[1].lower()]
            assert found, f"no {line!r} among {rules}"
            rules.remove(found[0])
    assert not rules, f"WRONG {rules}"


def check_each_rule_is_applied(charts, name, toml):
    """A rule that the player gives is in the working, and is marked as assumed."""
    plan = charts.plan(name)
    needed = {
        key: asked.choices[0].id if asked.choices else MIDDLE.get(key, 4)
        for key, asked in plan.inputs.items()
        if asked.required
    }
    for kind in ("modifiers", "shifts", "strengths"):
        for entry in toml.get("procedure", {}).get(kind, []):
            if "chart" in entry:
                continue
            key = "shifts" if kind == "shifts" else "modifiers"
            given = {entry["per"]: 1} if "per" in entry else {key: entry["name"]}
            answer = settle(plan, needed | given)
            assert any(step.text.startswith(entry["label"]) for step in answer.working)
            assert any(remark.startswith("assumed: ") for remark in answer.remarks)


@pytest.mark.parametrize(("name", "text", "expected"), list(cases()))
def test_a_wording(tmp_path, name, text, expected):
    check_import(tmp_path, name, text, expected)


def wrapped_cases():
    """Each case that has a long line of plain text, wrapped as a PDF's text would be."""
    for case in cases():
        name, text, expected = case.values
        if name.endswith(".html") or case.id.startswith("wrapped/"):
            continue
        for width, indent in ((48, ""), (60, "    ")):
            lines = [wrap(line, width, indent) for line in text.split("\n")]
            if "\n".join(lines) != text:
                yield pytest.param(name, "\n".join(lines), expected, id=f"{case.id}/{width}")


def wrap(line, width, indent):
    if len(line) <= width or re.search(r"[→|#]|\*\*|  ", line):
        return line
    return textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False)


@pytest.mark.parametrize(("name", "text", "expected"), list(wrapped_cases()))
def test_a_wording_reads_the_same_when_it_is_wrapped(tmp_path, name, text, expected):
    check_import(tmp_path, name, text, expected)


def check_import(tmp_path, name, text, expected):
    path = tmp_path / name
    text = re.sub(r"@(\w+)", lambda table: table_as(path.suffix, table[1]), text)
    path.write_text(text.replace("→", "\t"), "utf-8")
    result = import_files([path], "game", tmp_path / "games")

    by_chart = [part.strip().splitlines() for part in expected.split("next chart")]
    assert len(result.charts) == len(by_chart)
    charts = GameCharts(Game(result.folder))
    for chart, lines in zip(result.charts, by_chart, strict=True):
        toml = tomllib.loads((result.folder / f"{chart.name}.toml").read_text("utf-8"))
        check_chart(toml, lines)
        check_each_rule_is_applied(charts, chart.name, toml)
        assert contradictions(charts.grid(chart.name), charts) == []
        for entry in toml.get("assumed", []):
            assert rule_at(toml, entry["key"]) is not None
