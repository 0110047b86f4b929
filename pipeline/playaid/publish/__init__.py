"""Turn checked charts into the site, the PDFs and the data files.

In: the folders of games. Out: `site`, `pdf` and `data` in the output folder, all three or none.

Start at `build.py`. It cuts the work into parts that each depend on one game (`parts.py`), takes
from `cache.py` those that have not changed, and has `workers.py` make the rest.

    table/    a chart as HTML, for the site and the PDFs alike
    site/     the pages
    pdf/      the play aids
    data.py   the CSV and JSON files
    output/   the output folder, which is shared with the user's own files
    serve/    a preview that follows the games as they are saved
"""
