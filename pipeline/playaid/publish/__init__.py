"""Turn checked charts into the site, the PDFs and the data files.

In: the folders of games. Out: `site`, `pdf` and `data` in the output folder, all three or none.

Start at `build.py`. It cuts the work into parts that each depend on one game (`parts.py`), takes
from `cache.py` those that have not changed, and has `workers.py` make the rest.

    edition/  what is published of a game that has drafts
    table/    a chart as HTML, for the site and the PDFs alike
    site/     the pages
    pdf/      the play aids
    data/     the CSV and JSON files, their Data Package, and the SQLite file
    output/   the output folder, which is shared with the user's own files
    serve/    a preview that follows the games as they are saved

`partial.py` adds chosen games to an earlier build. `live.py` is a site that is updated a game at a
time, for `serve/` and for `trial.py`, where an editor tries a draft.
"""
