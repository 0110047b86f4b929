"""Find every fault in a game's files.

In: the folders of games. Out: a list of `Finding`, which `report.py` alone puts into words.

Start at `run.py`, then `game.py` and `chart.py`. A chart has three lines of defence:

1. `scans/` compares its CSV with what its scans and corrections give.
2. `structure.py` runs its pandera schema, which `playaid.frames` makes from its TOML.
3. `suspects/` warns of text that is legal but looks like a misreading.

`survey.py` lists every check that needs no scan.
"""
