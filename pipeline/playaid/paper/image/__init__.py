"""Find the words and rules in a picture, without reading any.

In: a picture. Out: an `InkedPage`, from which `crops.py` cuts what a reader is to read.

Start at `prepare.py`, which takes these steps once `scale.py` has measured the print:

    straighten.py   undoes skew and perspective
    ink.py          parts the print from its ground, with polarity.py for light on dark
    ruling.py       finds rules and bands, and lifts the rules off
    glyphs.py       gathers the ink that is left into words
"""
