"""Open a user's picture or PDF.

In: a path. Out: a decoded picture (picture.py), or a PDF's page as words and rules (pdf.py); and a
copy of the file that is fit to store (privacy.py). Start at `kinds.py`, which has the limits.
"""
