"""The data that a chart's page carries for its script.

In: a chart's plan, and the details of its cells from `cells.py`. Out: JSON, which the script's
`data.ts` turns back into the same types. Start at `pool.py`, which serializes them.
"""
