"""Hold a chart's rules to what the game itself says of them, so that a first-day slip shows.

In: a chart that has no error, its neighbours, and the lines of the scans that it cites. Out: a
warning for each rule that something contradicts. Silence in the evidence is never a finding, and
the words are read as English.

Start at `run.py`, which lists the checks. `dossier.py` gathers evidence, and `prose.py` reads it.
"""
