"""The site: each game's pages, then MkDocs over them all.

In: a game's charts and plans. Out: a folder of pages that works from disk or from any host.

Start at `pages.py`, which writes one game's pages from `templates/`, and then `assemble.py`, which
adds the home page and the manual. `export/` puts a chart's plan in its page, for the scripts of
`pipeline/browser` to run.
"""
