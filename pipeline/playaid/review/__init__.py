"""Proofread a game in a browser: `playaid review`.

In: a game's folder, and the requests of one local page (its script is in pipeline/browser/review).
Out: the same corrections and TOML that a person would write, with the CSVs and the record in step.

Start at `session.py`, which shows a game and takes each change to it:

    server.py    who may ask, and for what
    view/        what the page is told: the charts beside their sources, and the doubts
    pieces/      the parts of a chart's TOML, each as a small form
    edit/        each kind of change, made in a working copy
    saving.py    that copy, and how its files take the place of the game's
"""
