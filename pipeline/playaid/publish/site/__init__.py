"""The site: a frame from MkDocs or Zensical, with each game's pages put into it.

In: a game's charts and plans. Out: a folder of pages that works from disk or from any host.

Start at `pages.py`, which writes one game's pages from `templates/`, and then `assemble.py`, which
puts them into the frame that `frame.py` makes. `export/` puts a chart's plan in its page, for the
scripts of `pipeline/browser` to run.
"""
