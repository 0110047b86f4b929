"""One-place slips in the shipped games' rules, and which defence catches each."""

import shutil
from pathlib import Path

import pytest
from benchmarks import rule_slips
from benchmarks.rule_catch_rate import Bench, verdicts

from check.checking import edit
from playaid.check.game import inspect_game
from playaid.check.run import check_game

SHIPPED = Path(__file__).parents[2] / "source_tables"
RECORD_ALONE, BOTH = False, True

STONE_WALL = "2 left when every firing unit fires across the stone wall; 1 left when only some do."
ELEVATION = "The shift depends on elevation (20.44)."
MARKS = '"^b" = {{ means = "{}", lines = "173, 521" }}\n"^c" = {{ means = "{}"'
UPHILL = 'label = "attacking uphill"\nhow = "times"\namount = '
RETREAT = 'all attackers retreat", sets = { affects = '

# Where the record stands alone, the only evidence is prose that the project's scan leaves out.
SLIPS = [
    ("morale", '"loss"], amount = 1', '"loss"], amount = -1', RECORD_ALONE, "was +1, now -1"),
    ("morale", '"1d6"', '"1d8"', RECORD_ALONE, 'dice was "1d6", now "1d8"'),
    ("assault", "amount = -1", "amount = 1", RECORD_ALONE, 'rifle pit": was -1, now +1'),
    ("assault", 'below = "clamp"', 'below = "refuse"', BOTH, 'was "clamp", now "refuse"'),
    ("assault", "+16 as +16", "+18 as +18", BOTH, "+18 as +18"),
    ("fire", 'true }, lines = "138', 'false }, lines = "138', BOTH, "morale check was yes, now no"),
    ("fire", "max_shift = 4", "max_shift = 3", RECORD_ALONE, "greatest shift was 4, now 3"),
    ("combat-terrain", "all = -2", "all = 2", BOTH, "fire shift all was -2, now 2"),
    (
        "combat-terrain",
        MARKS.format(STONE_WALL, ELEVATION),
        MARKS.format(ELEVATION, STONE_WALL),
        RECORD_ALONE,
        'mark "^b": meaning was',
    ),
    ("koeniggraetz/combat", f'{UPHILL}"1/2"', f'{UPHILL}"1/3"', BOTH, "was 1/2, now 1/3"),
    ("koeniggraetz/combat", f'{RETREAT}"attacker"', f'{RETREAT}"defender"', BOTH, 'result "Ar"'),
    ("leader-casualties", '"2d6"', '"1d12"', BOTH, 'was "2d6", now "1d12"'),
    ("gettysburg-1863/activation", "formations = 2", "formations = 3", BOTH, "was 2, now 3"),
    ("range-virginia", '"kellys-ford", ', "", BOTH, 'no longer has "kellys-ford"'),
    ("stacking-virginia", '"kellys-ford", ', "", BOTH, 'no longer has "kellys-ford"'),
]


@pytest.mark.parametrize(("chart", "old", "new", "by_evidence", "told"), SLIPS)
def test_a_known_slip(tmp_path, chart, old, new, by_evidence, told):
    game, _, name = chart.rpartition("/")
    game = game or "acw-cavalry"
    folder = Path(shutil.copytree(SHIPPED / game, tmp_path / game))
    edit(folder / f"{name}.toml", old, new)

    findings = inspect_game(folder, only=[name]).findings
    assert len(findings) <= 3
    assert any(told in each.message for each in findings if each.severity == "error")
    assert any(finding.code != "rule-changed" for finding in findings) == by_evidence


def test_every_shipped_game_keeps_a_record():
    games = {path.parent for path in SHIPPED.glob("*/game.toml")}
    assert {path.parent for path in SHIPPED.glob("*/accepted-rules.txt")} == games != set()


def test_the_slips_of_a_small_chart_are_all_made(make_game):
    toml = """
        title = "Sky"
        rows = { dice = "1d6", modified = true }
        notes = ["Add 2 in winter (4.1)."]
        legend = { Fair = { means = "dry", sets = { mud = 0 } }, Rain = "wet" }
    """
    folder = make_game("Die,Sky\n1-3,Fair\n4-6,Rain\n", toml) / "invented"
    slips = [slip for slip in rule_slips.slips(folder, seed=1) if not slip.is_bookkeeping]
    assert [(slip.kind, slip.trail[-1]) for slip in slips] == [
        *[(rule_slips.DICE, "dice")] * 3,
        (rule_slips.FLAG, "modified"),
        (rule_slips.IN_PROSE, 0),
        (rule_slips.RULE, 0),
        (rule_slips.MISSPELT, "mud"),
        (rule_slips.SIZE, "mud"),
    ]
    assert [slip.now for slip in slips[:4]] == ["1d8", "2d6", "2d3", False]


@pytest.mark.parametrize("sample", [6, 30])
@pytest.mark.sweep(keep=1)
def test_the_record_catches_each_slip_in_a_sample_of_rules(sample):
    tried = list(verdicts([SHIPPED / "koeniggraetz"], seed=1, sample=sample))
    in_rules = [verdict for verdict in tried if not verdict.slip.is_bookkeeping]
    assert all(verdict.by_record == 1 for verdict in in_rules)
    assert sample / 3 < sum(verdict.by_evidence > 0 for verdict in in_rules) < len(in_rules)


def test_the_benchmark_counts_what_a_whole_check_finds(tmp_path):
    folder = SHIPPED / "gettysburg-1863"
    bench = Bench(folder, tmp_path)
    for slip in list(rule_slips.slips(folder, seed=2))[::40]:
        verdict = bench.verdict(slip)
        shutil.copy(folder / "accepted-rules.txt", bench.folder)
        with bench.slipped(slip):
            found = check_game(bench.folder)
        (bench.folder / "accepted-rules.txt").unlink()
        assert bool(found) == bool(verdict.by_evidence or verdict.by_record), slip
