"""Read the rules that are printed around a table, and propose them as its procedure.

In: the drafts of an import, with the text that belongs to each. Out: TOML, in which each rule
cites its line and is listed under [[assumed]]. A wrong rule is far worse than a note, so whatever
could be read in two ways is left as a note.

Start at `read.read_rules`, and at `join.join_terrain`, which runs once the charts are written.

    effects       finds `+1`, `2 right` or `doubled` in a text
    headings      says what a list under "Column shifts:" is a list of
    lists         gathers such lists from the lines of a scan; `tables` turns tables into them
    run_in        finds those that share a paragraph with their heading
    clauses       cuts a line into its rules, each an effect and the words for when it holds
    target        says what an effect does to one table, if that is certain
    adjustments   makes the modifiers, shifts and multipliers, and `naming` names them
    owners        says which chart a list is for
    ends          reads what happens past each of the `thresholds` in a note
    caps          reads the most that modifiers or shifts add up to
    terrain       reads a terrain chart's combat columns, and `movement` its costs
    terrain_rules gives a combat table its entries for them
    write         gives the TOML
"""
