"""Run a plan.

In: a `Plan` and a player's inputs. Out: a `Resolution` or its `Odds`. Start at `run.py`, which
has the one case for each kind of step. The site's `interpreter/` has a script for each module
here, and a test holds the two to the same answers.
"""
