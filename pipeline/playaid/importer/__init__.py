"""Turn a user's files into a game's folder, and say what was assumed and what is in doubt.

In: pictures, PDFs, text, Markdown, HTML, CSV or .xlsx. Out: the scans, a TOML file and a CSV for
each chart, entries in corrections.toml, and an `ImportResult` for `report` to put into words.

Start at `run.import_files`, which goes through these steps:

    given      makes a scan of each file: `inputs` of text, and `printed` of pictures and PDFs
    find       locates the tables in a scan, and the text that belongs to each
    infer      makes a `Draft` of each table: what chart it is, and what is suspect in it
    pairing    recognises two scans of one chart, and `differences` compares them
    unused     accounts for the lines that no chart took in
    write      gives the TOML, which `folder` adds to a copy of the game
    staging    puts that copy in the game's place, whole or not at all

The import proposes TOML and nothing else: `clean` derives each CSV from it, as for any chart.
"""
