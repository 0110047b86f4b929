"""Rules against the game's own words: each check speaks on a slip, and not on a sound likeness."""

import pytest

from check.checking import edit, only, scanned_game
from playaid.check.game import inspect_game
from playaid.check.run import check_game
from playaid.sources.scan import checksum

GAME = """
format = 1
title = "Invented"
battles = { ford = "Stone Ford", mill = "Old Mill" }
"""
FIGHT_CSV = "Die,1,2-4,5-8\n1-2,—,A1,AR\n3-4,A1,AR,DR*\n5-6,DX,DR,DX\n"
FIGHT = """
title = "Fight"
notes = [
  "Roll one die. On a 6, roll two dice for the leader.",
  "A strength above 8 counts as 8.",
  "The net shift is at most two columns.",
]
rows = { dice = "1d6", modified = true, below = "clamp", above = "clamp" }
columns = { name = "strength", type = "bands", above = "clamp", max_shift = 2 }

[legend]
"—" = "no effect"
A1 = { means = "the attacker loses 1 step", sets = { side = "attacker", loss = 1 } }
AR = { means = "the attacker retreats", sets = { side = "attacker", retreat = true } }
DR = { means = "the defender retreats", sets = { side = "defender", retreat = true } }
DX.means = "routed (7.4): the defender loses two"
DX.sets = { side = "defender", routed = true, loss = 2 }

[marks]
"*" = { means = "Test nerve too.", sets = { nerve_test = true } }

[procedure]
column = { value = "attacker" }
modifiers = [{ input = "state" }]

[procedure.inputs]
attacker = { label = "Attack", type = "number" }
grade = { label = "Grade", minimum = 1, maximum = 4 }
ground = { label = "Ground", rows_of = "ground", many = true, required = true }
unit = { label = "Unit", choices = { foot = "Foot", horse = "Horse", guns = "Guns" } }

[procedure.inputs.state]
label = "State"
choices.flanked = { label = "flanked, +2 (not guns)", amount = 2, except = { unit = "guns" } }

[[procedure.strengths]]
of = "attacker"
label = "uphill"
how = "times"
amount = "1/2"
only = { ground = "Hill" }

[[procedure.shifts]]
label = "grade 4: shift one column right"
amount = 1
only = { grade = 4 }

[[procedure.substitutions]]
label = "horse"
replace = { A1 = "AR" }
only = { unit = "horse" }

[[procedure.reminders]]
text = "Foot and guns stay put."
only = { unit = ["foot", "guns"] }

[[procedure.next]]
title = "nerve test"
chart = "nerve"
only = { nerve_test = true }
carry = { rating = "{grade}" }

[[procedure.next]]
title = "rout"
rule = "7.4"
only = { routed = true }
"""
OTHERS = {
    "ground": (
        "Ground,Combat\nHill,Attacker halved.\nPlain,Nothing.\n",
        'title = "Ground"\nbattles = ["ford", "mill"]\n',
    ),
    "nerve": (
        "Die,1,2\n1-3,Holds,Holds\n4-6,Runs,Holds\n",
        'title = "Nerve Test"\nrows.dice = "1d6"\n'
        'columns = { name = "rating", type = "numbers", shifts = false }\n'
        'procedure.inputs.rating = { label = "Rating", maximum = 2 }\n',
    ),
    "sky": (
        "Die,1 | 2,2 | 4\n1-6,Fair,Rain\n",
        'title = "Sky at Old Mill"\nrows.dice = "1d6"\nbattles = ["mill", "ford"]\n'
        'columns = { name = "rating", type = "numbers", scales = [["ford"], ["mill"]] }\n',
    ),
    "march": (
        "Ground,Foot (4)\nPlain,1\nRiver,P\n",
        'title = "March"\nprocedure.path = {}\ncolumns.labels."Foot (4)".sets.allowance = 4\n'
        '[legend]\n"{cost}" = "costs {cost}"\nP = { means = "barred", sets.prohibited = true }\n',
    ),
}


@pytest.fixture
def game(make_game):
    for name, (csv, toml) in {"fight": (FIGHT_CSV, FIGHT), **OTHERS}.items():
        tables = make_game(csv, toml, name)
    (tables / "invented" / "game.toml").write_text(GAME)
    return tables / "invented"


def test_the_sound_game_has_no_finding(game):
    assert check_game(game) == []


@pytest.mark.parametrize(
    ("chart", "old", "new", "code", "told"),
    [
        ("fight", "amount = 2", "amount = -2", "contradicted", "flanked, +2"),
        ("fight", "amount = 1\n", "amount = -1\n", "contradicted", "one column right"),
        ("fight", '"1/2"', '"1/3"', "contradicted", 'Hill on ground says "Attacker halved."'),
        ("fight", '"1/2"', '"-1/2"', "contradicted", "negative"),
        ("fight", 'ground = "Hill"', 'ground = "Plain"', "contradicted", "is for Hill"),
        ("fight", "grade = 4", "grade = 3", "contradicted", "only for grade 3"),
        ("fight", "loss = 2", "loss = 3", "contradicted", "loses two"),
        (
            "fight",
            "nerve_test = true } }",
            "nerve_test = false } }",
            "contradicted",
            "Test nerve too",
        ),
        ("fight", '"attacker", retreat', '"defender", retreat', "contradicted", "attacker retr"),
        ("fight", '"attacker", retreat', '"attacker", routed', "contradicted", "not retreat"),
        ("fight", '"attacker", retreat', '"attacker", retreaat', "misspelt", '"retreat"?'),
        ("fight", '"attacker", loss', "true, loss", "field-type", "side is text"),
        ("fight", '"1d6"', '"2d6"', "contradicted", "Roll one die."),
        ("fight", "above 8 counts as 8", "above 9 counts as 9", "contradicted", "stops at 5-8"),
        ("fight", 'above = "clamp", max', "max", "contradicted", "above 5-8 is refused"),
        ("fight", "max_shift = 2", "max_shift = 3", "contradicted", "at most two"),
        ("fight", 'unit = "horse"', 'unit = "foot"', "contradicted", 'its label says "horse"'),
        ("fight", 'unit = "guns"', 'unit = "foot"', "contradicted", "not guns"),
        ("fight", '["foot", "guns"]', '["foot"]', "contradicted", "Foot and guns"),
        ("fight", 'chart = "nerve"', 'chart = "sky"', "contradicted", "leads to sky"),
        ("fight", "only = { routed", "only = { loss", "contradicted", "waits on routed"),
        ("fight", 'rule = "7.4"', 'rule = "7.5"', "contradicted", "(7.4)"),
        ("fight", "maximum = 4", "maximum = 3", "never-applies", "grade is never 4"),
        ("fight", 'modifiers = [{ input = "state" }]', "", "never-applies", '"state"'),
        ("fight", "{ grade = 4 }", "{ grade = 4 }\nexcept.grade = 4", "never-applies", "excepted"),
        ("fight", 'chart = "nerve"', 'chart = "ground"', "never-applies", "ground has no roll"),
        ("nerve", "maximum = 2", "maximum = 1", "never-applies", 'shut out "2"'),
        ("nerve", "rows.dice", 'battles = ["ford"]\nrows.dice', "battle-lacks-chart", "mill"),
        ("ground", '"ford", "mill"', '"ford"', "battle-lacks-chart", "mill cannot use"),
        ("sky", '["mill"]]', '["ford"]]', "battle-lacks-chart", "is in 0 of its scales"),
        ("sky", '"mill", "ford"', '"ford"', "contradicted", "Sky at Old Mill"),
        ("march", "allowance = 4", "allowance = 5", "contradicted", "Foot (4)"),
        ("march", "sets.allowance", "sets.barrier", "field-type", "barrier is true or false"),
        ("march", "prohibited", "prohibted", "misspelt", '"prohibited"?'),
    ],
)
def test_a_slip_is_a_warning_that_quotes_the_evidence(game, chart, old, new, code, told):
    edit(game / f"{chart}.toml", old, new)
    findings = check_game(game)
    assert {finding.severity for finding in findings} == {"warning"}
    assert len(findings) <= 2
    assert code in [each.code for each in findings if told in each.message]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('label = "horse"', 'label = "fights as foot"'),
        ('label = "horse"', 'label = "without guns"'),
        ("flanked, +2 (not guns)", "flanked at +1 or more"),
        ("flanked, +2 (not guns)", "has lost half, at range 3-4"),
        ("grade 4: shift one column right", "only 2 left in the ranks"),
        ("grade 4: shift one column right", "grade 3 or better"),
        ("the attacker loses 1 step", "the attacker loses a step within 2 hexes"),
        ("the attacker loses 1 step", "the attacker is eliminated"),
        ("the attacker retreats", "no loss for the attacker, who retreats"),
        ('"no effect"', '{ means = "recovers from a rout", sets = { routed = false } }'),
        ('"no effect"', '{ means = "no retreat", sets = { retreat = false } }'),
        ('"no effect"', '{ means = "lose 1 VP", sets = { vp = -1, retreats = 0 } }'),
        ("Roll one die. On", "For a leader, roll two dice. On"),
        ("A strength above 8 counts as 8.", "A grade above 3 counts as 3."),
        ("The net shift is at most two columns.", "Terrain shifts at most one column."),
        ('title = "rout"\nrule = "7.4"', 'title = "rout"\nrule = "7.41"'),
    ],
)
def test_other_sound_wording_is_no_contradiction(game, old, new):
    edit(game / "fight.toml", old, new)
    assert check_game(game) == []


SCANNED = """
title = "Shot"
rule = "4.2"
rows = { dice = "1d6", modified = true, below = "clamp", above = "clamp" }
notes = [{ text = "A hex holds 13 men.", lines = "6" }]
procedure.modifiers = [{ label = "woods", amount = -1, lines = "5" }]
"""


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            "amount = -1",
            "amount = 1",
            'the amount is 1, but scan.txt:5 says "Woods: −1 to the roll"',
        ),
        ("13 men", "12 men", "this has 12, but scan.txt:6"),
        ('"4.2"', '"4.3"', 'scan.txt:4 says "[4.2] SHOT"'),
        ('"1d6"', '"1d8"', 'scan.txt:7 says "Roll 1d6."'),
    ],
)
def test_a_slip_against_the_cited_lines(make_game, old, new, told):
    folder = scanned_game(make_game, "Die,Result\n1-3,Miss\n4-6,Hit", SCANNED)
    table = (folder / "scan.txt").read_text("utf-8")
    scan = f"{table}[4.2] SHOT\nWoods: −1 to the roll\nStacking: 13 per hex\nRoll 1d6.\n"
    (folder / "scan.txt").write_text(scan, "utf-8")
    edit(folder / "game.toml", checksum(table), checksum(scan))
    edit(folder / "chart.toml", 'lines = "1-3"', 'lines = "1-3"\ncites = "4, 7"')
    assert check_game(folder) == []
    edit(folder / "chart.toml", old, new)
    assert told in only(folder).message


@pytest.mark.parametrize(
    ("chart", "old", "new", "told"),
    [
        ("gettysburg-1863/units", "most = 13", "most = 12", "13 strength points"),
        ("gettysburg-1863/units", '"5/4"', '"5/3"', "25% more"),
        ("gettysburg-1863/units", '2 SP"\nhow = "times"', '2 SP"', 'how is "add"'),
        ("gettysburg-1863/units", 'input = "terrain"', 'input = "areas"', "this takes areas"),
        ("gettysburg-1863/units", '"yes" }\nlines = "48"', '"no" }\nlines = "48"', "enfilade no"),
        ("last-full-measure/terrain", "attacker_drm = 1", "attacker_drm = -1", "its row says"),
        ("koeniggraetz/combat", 'tone = "attacker"', 'tone = "defender"', "the tone is defender"),
        ("koeniggraetz/combat", '"Town/Village", "Rough"]', '"Town/Village", "Hill"]', "advance"),
        ("koeniggraetz/combat", '"Deep Woods", unit', '"Hill", unit', "cannot be bombarded"),
        ("acw-cavalry/assault", '"Stone Wall", "Deep Run"] }', '"Stone Wall"] }', "for Deep Run"),
        ("acw-cavalry/assault", 'row = "melee mounted"', 'row = "fire"', 'the row is "fire"'),
        ("acw-cavalry/assault", 'unit = "{unit}"', 'unit = "{rating}"', "takes a name"),
        ("acw-cavalry/fire", 'choose = "cover"', 'choose = "rapid"', "rapid is never all"),
        ("acw-cavalry/fire", 'input = "density"', 'input = "range"', "this looks up range"),
        ("acw-cavalry/fire", ', "stacking-gettysburg"]', "]", "gettysburg cannot use"),
        ("acw-cavalry/elephant", '5 = "4"', '55 = "4"', 'no cell has the result "55"'),
        ("acw-cavalry/movement", '["Woods", "Rough"]', '["Woods"]', "combination of one"),
        ("acw-cavalry/range-virginia", 'fire = "canister"', 'fire = "bombardment"', "same words"),
    ],
)
def test_a_slip_in_a_shipped_game_with_no_record(tables, chart, old, new, told):
    game, name = chart.split("/")
    edit(tables / f"{chart}.toml", old, new)
    findings = inspect_game(tables / game, only=[name]).findings
    assert [finding.severity for finding in findings if told in finding.message] == ["warning"]
