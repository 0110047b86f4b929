"""The strip above a chart: its procedure as a few numbered steps, put into words from the plan.

    1 Attacker's strength minus   2 Shift the column:    3 Roll 1d6 and add:   4 Read the result.
      defender's strength gives     1 left  In woods       +1 Air support
      the column.                   1 right Engineers      −1 Out of supply

Start at `steps.py`, which words each kind of step. `amounts.py` and `limits.py` make the lines
that are listed under a step, and `conditions.py` says when such a line holds.
"""

from playaid.publish.pdf.strip.blocks import strip_blocks

__all__ = ["strip_blocks"]
