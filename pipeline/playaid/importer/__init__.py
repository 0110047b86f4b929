"""Turn files of OCR text, Markdown, HTML, CSV or .xlsx into a game's folder.

`inputs` makes scans of the files, `find` locates the tables in them, `infer` works out what each
chart is and what is suspect in it, and `run` writes the game through `write`.
"""
