"""Turn a table that is only a line of rolls over a line of results, with no label for either.

1-2    3-5     6              1-2   Calm
Calm   Fresh   Gale     ->    3-5   Fresh
                              6     Gale
"""

from dataclasses import replace

from playaid.clean.shape import sideways
from playaid.importer.find.pieces import FoundTable, lines_of, numbered
from playaid.importer.runs import covered_dice


def upright(table: FoundTable) -> FoundTable:
    """Any other table stays as it is."""
    if len(table.rows) != 2 or table.rows[0].columns or table.header_height is not None:
        return table
    rolls, results = table.rows
    is_whole = len(table.all_rows) in (0, 2) and len(rolls.cells) == len(results.cells)
    is_cut_by_width = "width" in table.keys and "gap" not in table.keys
    if not is_whole or is_cut_by_width or not covered_dice(rolls.texts):
        return table
    keys = {**table.keys, "sideways": True}
    if "width" in keys:
        keys["width"] = 2
    rows = numbered(sideways([rolls.cells, results.cells]))
    return replace(
        table, keys=keys, rows=rows, all_rows=rows, span=lines_of(table), header_height=0
    )
