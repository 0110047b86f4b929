"""Preview the site on this machine, and keep it in step with the tables as they are saved.

In: the folder of games, and a port. Out: the site on 127.0.0.1, with faulty charts as drafts.
Nothing is written outside a scratch folder.

Start at `server.py`, which answers requests. `preview.py` looks for saved files, and has `games.py`
redo each game that has one, with the same code as `playaid build --drafts`.
"""
