"""Load a chart, look up a cell, resolve a situation and give its odds, on the standard library.

In: a game's folder of CSV and TOML files, and a player's inputs. Out: a `Hit`, a `Resolution` or
`Odds`, or else a `PlayaidError`.

    game.py, spec.py, sheet.py -> grid.py -> lookup.py      one cell
                                         `-> plan/          a whole situation

Start at `grid.py`. The types that every later stage shares are here too: `place.py`, `table.py`,
`message.py` and `findings.py`.
"""
