"""Read the phrases of a picture, and say which readings are in doubt.

In: an `InkedPage`, and phrases on it. Out: a `TextReading` for each.

Start at `pictured.py`. It tells dashes and raised notes by their shape, and gives the rest to
`opinions.py`, which compares `ppocr.py` with `tesseract.py`, and each cell with its `twins.py`.
`fractions.py` reads a ½ again in parts.
`models.py` gets hold of the readers, and `upright.py` uses them to tell which way up a page is.
"""
