"""Work out what chart a table is, and what is suspect in it.

In: a `FoundTable` with the text above and below it. Out: a `Draft`, or several where one printed
table holds several charts. Nothing here reads or writes a file, and no text is mended: a choice is
recorded as an assumption, and a likely fault as a doubt.

Start at `chart.drafts_of`. It finds the `header`, and then fills in each draft in this order:

    titles            the chart's title and rule, and the titles of its axes
    layout            which rows and columns are the chart, as the keys of a [[scan]]
    printed_legend    the codes, footnotes and notes that are printed with it
    inverted          whether its cells hold the rolls
    axes              what each axis is, and which has the dice
    cells             the marks, the sides and the legend, and the cells that are suspect
"""
