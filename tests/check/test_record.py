"""The record of a game's rules: what it notices, what it lets pass, and how it is kept."""

import shutil
import tomllib
from pathlib import Path

import pytest
import tomlkit

import playaid
from check.checking import edit, only
from playaid.check.run import check_game
from playaid.publish.serve.preview import Preview
from release.pinned import GAMES

RECORD = "accepted-rules.txt"
CSV = "Die,1-3,4+\n1-3,—,K\n4-6,K,R\n"
TOML = """
title = "Fight"
notes = [
  "Roll once.",
  "Leaders add nothing.",
]
rows = { dice = "1d6", modified = true, below = "clamp", above = "clamp" }
columns = { name = "strength", type = "bands", max_shift = 2 }

[legend]
"—" = "nothing"
K = { means = "a step", sets = { loss = 1 } }
R = { means = "runs", sets = { routed = true } }

[procedure]
column = { value = "men" }
modifiers = [{ input = "state" }]

[procedure.inputs]
men = { label = "Men", type = "number" }
unit = { label = "Unit", choices = { foot = "Foot", horse = "Horse", guns = "Guns" } }

[procedure.inputs.state]
label = "State"
choices.tired = { label = "tired", amount = 1 }

[[procedure.strengths]]
of = "men"
label = "support"
amount = 2

[[procedure.strengths]]
of = "men"
label = "uphill"
how = "times"
amount = "1/2"
only = { unit = ["foot", "horse"] }

[[procedure.reminders]]
text = "Mark the hex."

[[procedure.reminders]]
text = "Advance if you wish."
"""


@pytest.fixture
def game(make_game, run):
    tables = make_game(CSV, TOML, "fight")
    assert run("accept", "--tables", tables).status == 0
    return tables / "invented"


def line_with(path, text):
    (number,) = (n for n, line in enumerate(path.read_text("utf-8").split("\n"), 1) if text in line)
    return number


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("amount = 1 }", "amount = -1 }", "fight, tired: was +1, now -1"),
        ('"1/2"', '"1/3"', 'fight, change of strength "uphill": was 1/2, now 1/3'),
        ("max_shift = 2", "max_shift = 3", "fight, columns: greatest shift was 2, now 3"),
        ("routed = true", "routed = false", 'fight, result "R": routed was yes, now no'),
        ("loss = 1", "loss = true", 'fight, result "K": loss was 1, now yes'),
        ('"1d6"', '"1d8"', 'fight, rows: dice was "1d6", now "1d8"'),
        (', below = "clamp"', ", shifts = false", 'below the table was "clamp", now "refuse"'),
        ('"horse"]', '"guns"]', 'only for unit had "horse", now "guns" instead'),
        ("add nothing", "add little", 'was "Leaders add nothing.", now "Leaders add little."'),
    ],
)
def test_a_slip_is_one_finding_on_its_line(game, old, new, told):
    edit(game / "fight.toml", old, new)
    finding = only(game)
    assert (finding.code, finding.line) == ("rule-changed", line_with(game / "fight.toml", new))
    assert told in finding.message


def test_the_command_in_the_finding_accepts_it(game, run):
    edit(game / "fight.toml", "amount = 1 }", "amount = -1 }")
    command = only(game).message.partition("run: playaid ")[2]
    assert run("build", "--tables", game.parent, "--out", game.parent.parent / "out").status == 1
    ran = run(*command.split())
    assert ran.out.startswith("fight, tired: was +1, now -1\n")
    assert check_game(game) == []
    assert run(*command.split()).out == "invented: nothing to accept\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"1/2"', "0.5"),
        ('"1d6"', '"D6"'),
        ('["foot", "horse"]', '["horse", "foot"]'),
        ('"—" = "nothing"', '"—" = { means = "nothing", first = true }  # A comment'),
        ('"Roll once.",', '{ text = """Roll\n once.""" },'),
        ("amount = 2", 'amount = "+2"\nhow = "add"'),
        ('title = "Fight"', 'title = "Melee"\naliases = ["CRT"]'),
        ("\n", "\r\n"),
        ("title", "\ufefftitle"),
    ],
)
def test_another_spelling_changes_nothing(game, old, new):
    edit(game / "fight.toml", old, new)
    assert check_game(game) == []


def backwards(value, key=""):
    if isinstance(value, dict):
        return {name: backwards(value[name], name) for name in reversed(value)}
    return value[::-1] if key in ("notes", "reminders") else value


def test_another_order_changes_nothing_unless_it_changes_an_answer(game, run):
    def column():
        chart = playaid.load("invented/fight", game.parent)
        return chart.resolve(men=4, unit="foot", roll=1).result.column

    toml, record = game / "fight.toml", (game / RECORD).read_bytes()
    data = backwards(tomllib.loads(TOML))
    toml.write_text(tomlkit.dumps(data), "utf-8")
    assert (column(), check_game(game)) == ("1-3", [])  # (4 + 2) / 2
    (game / RECORD).unlink()
    run("accept", "--tables", game.parent)
    assert (game / RECORD).read_bytes() == record

    data["procedure"]["strengths"].reverse()
    toml.write_text(tomlkit.dumps(data), "utf-8")
    assert column() == "4+"  # 4 / 2 + 2
    assert {finding.code for finding in check_game(game)} == {"rule-changed"}


def test_a_cell_is_not_a_rule(game):
    edit(game / "fight.csv", "4-6,K,R", "4-6,R,R")
    assert check_game(game) == []


def test_a_rule_or_a_chart_that_comes_or_goes(game, make_game, run):
    edit(game / "fight.toml", 'text = "Mark the hex."', 'text = "Zones of control are ignored."')
    make_game("Die,Sky\n1-6,Rain\n", 'title = "Sky"\nrows.dice = "1d6"\n', "sky")
    assert sorted(str(finding.cause) for finding in check_game(game)) == [
        'fight, reminder "Mark the hex.": has gone',
        'fight, reminder "Zones of control are ignored.": is new',
        "sky: this chart is new",
    ]
    run("accept", "invented/sky", "--tables", game.parent)
    assert len(check_game(game)) == 2
    for path in game.glob("fight.*"):
        path.unlink()
    assert str(only(game).cause) == "fight: this chart has gone"
    run("accept", "invented", "--tables", game.parent)
    assert check_game(game) == []


def test_a_rewrite_gives_a_few_findings_and_a_count(game):
    notes = "".join(f'"{word}",' for word in "abcdefghijklmnopqrstuvwxy")
    edit(game / "fight.toml", '"Roll once.",', f'"Roll once.",{notes}')
    causes = [str(finding.cause) for finding in check_game(game)]
    assert len(causes) == 11
    assert "15 more of this chart's rules have changed" in causes


def test_a_change_that_is_an_error_is_told_once_and_not_offered_for_acceptance(game, run):
    edit(game / "fight.toml", '"horse"]', '"hrose"]')
    finding = only(game)
    assert finding.code == "reference"
    assert 'had "horse", now "hrose"' in finding.message
    assert "playaid accept" not in finding.message

    before = (game / RECORD).read_bytes()
    edit(game / "fight.toml", "max_shift", "max_shfit")
    assert only(game).code == "unknown-key"
    assert run("accept", "--tables", game.parent).status == 1
    assert (game / RECORD).read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda text: text.replace(b"loss", b"\n<<<<<<< ours\nloss"), "a merge conflict"),
        (lambda text: text[: text.index(b'"uphill') + 3], "cannot be read"),
        (lambda text: b"", "lost its format"),
        (lambda text: b"format = 1\nrules.fight = 3\n", '"fight" has been edited'),
        (lambda text: b"\x00\x01\x02" * 50, "cannot be read"),
    ],
)
def test_a_damaged_record_says_how_to_mend_it(game, run, damage, told):
    sound = (game / RECORD).read_bytes()
    (game / RECORD).write_bytes(damage(sound))
    finding = only(game)
    assert (finding.code, Path(finding.file).name) == ("record-damaged", RECORD)
    assert told in finding.message
    assert "playaid accept invented" in finding.message
    assert run("accept", "--tables", game.parent).status == 0
    assert (game / RECORD).read_bytes() == sound


def test_a_later_format_is_refused_and_not_overwritten(game, run):
    edit(game / RECORD, "format = 1", "format = 2")
    assert "upgrade playaid" in only(game).message
    assert run("accept", "--tables", game.parent).status == 1
    assert "format = 2" in (game / RECORD).read_text("utf-8")


def test_a_record_saved_on_windows_still_holds(game):
    text = (game / RECORD).read_text("utf-8")
    (game / RECORD).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert check_game(game) == []


def test_a_record_of_format_1_holds_in_this_release(tmp_path):
    """The game uses every key of format 1. Never write its record again to suit later code."""
    game = Path(shutil.copytree(GAMES / "lantern-war", tmp_path / "lantern-war"))
    shutil.copy(Path(__file__).with_name("lantern-war-rules.txt"), game / RECORD)
    assert check_game(game) == []
    edit(game / "volley.toml", "max_shift = 2", "max_shift = 1")
    assert only(game).code == "rule-changed"


def test_the_preview_shows_a_rule_before_it_is_accepted(game, tmp_path):
    edit(game / "fight.toml", "add nothing", "add little")
    said = []
    preview = Preview(game.parent, {}, tmp_path / "scratch", said.append)
    preview.refresh()
    assert preview.problem == ""
    assert "Leaders add little" in (preview.site / "invented" / "fight.html").read_text("utf-8")
    assert "playaid accept" in said[0]
    assert list(preview.site.rglob(RECORD)) == []


def test_an_import_records_its_own_charts_and_no_other_change(game, run, tmp_path):
    scan = tmp_path / "sky.txt"
    scan.write_text("SKY\nDie\tDay\tNight\n1-3\tFair\tFog\n4-6\tRain\tFair\n")
    edit(game / "fight.toml", "amount = 1 }", "amount = -1 }")
    for name in ("invented", "fresh"):
        assert run("import", scan, "--game", name, "--tables", game.parent).status == 0
    assert str(only(game).cause) == "fight, tired: was +1, now -1"
    edit(game.parent / "fresh" / "sky.toml", "[rows]", "[rows]\nmodified = true")
    assert only(game.parent / "fresh").code == "rule-changed"


def test_an_older_game_gets_no_record_unasked(game, run, tmp_path):
    (game / RECORD).unlink()
    edit(game / "fight.toml", "amount = 1 }", "amount = -1 }")
    scan = tmp_path / "sky.txt"
    scan.write_text("SKY\nDie\tDay\tNight\n1-3\tFair\tFog\n4-6\tRain\tFair\n")
    run("import", scan, "--game", "invented", "--tables", game.parent)
    assert run("check", "--strict", "--tables", game.parent).status == 0
    assert not (game / RECORD).exists()


def test_outcomes_may_be_reordered_unless_they_share_a_roll(make_game, run):
    def toml(*outcomes):
        entries = ", ".join(f'{{ text = "{text}", rolls = "{rolls}" }}' for text, rolls in outcomes)
        return f'title = "Luck"\nprocedure = {{ dice = "1d6", outcomes = [{entries}] }}\n'

    low, six, high = ("Bad", "1-3"), ("Best", "6"), ("Good", "4 or more")
    tables = make_game("Topic,Rule\nLuck,Roll\n", toml(low, six, high))
    run("accept", "--tables", tables)
    make_game("Topic,Rule\nLuck,Roll\n", toml(six, high, low))
    assert check_game(tables / "invented") == []
    make_game("Topic,Rule\nLuck,Roll\n", toml(low, high, six))
    assert playaid.load("invented/chart", tables).resolve(roll=6).result.text == "Good"
    assert {finding.code for finding in check_game(tables / "invented")} == {"rule-changed"}
