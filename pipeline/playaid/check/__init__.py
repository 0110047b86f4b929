"""Find every fault in a game's files.

In: the folders of games. Out: a list of `Finding`, which `report.py` alone puts into words.

Start at `run.py`, then `game.py` and `chart.py`. A chart has three lines of defence:

1. `scans/` compares its CSV with what its scans and corrections give.
2. `structure.py` runs its pandera schema, which `playaid.frames` makes from its TOML.
3. `suspects/` warns of text that is legal but looks like a misreading.

`survey.py` lists every check of the cells that needs no scan. The rules in its TOML have two more:

4. `evidence/` warns where the game's own words contradict a rule.
5. `record/` fails a rule that has changed since it was accepted.
"""
