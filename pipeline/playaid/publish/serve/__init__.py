"""Preview the site on this machine, and keep it in step with the tables as they are saved.

In: the folder of games, and a port. Out: the site on 127.0.0.1, with any findings shown over it.
Nothing is written outside a scratch folder.

Start at `server.py`, which answers requests and looks for saved files. `preview.py` rebuilds the
site from the same parts as `playaid build` does.
"""
