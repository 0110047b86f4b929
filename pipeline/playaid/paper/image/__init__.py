"""Find the words and rules in a picture, without reading any.

In: a picture. Out: an `InkedPage`, from which `crops.py` cuts what a reader is to read.

Start at `prepare.py`. Once `backdrop.py` has cut out the sheet and `scale.py` has measured its
print, that takes these steps:

    straighten.py   undoes skew and perspective
    ink.py          parts the print from its ground, with polarity.py for light on dark
    ruling.py       finds rules and bands, and lifts the rules off
    glyphs.py       gathers the ink that is left into words, but for leaders.py's dots
    turned.py       finds the lines that run up or down, as a heading may
"""
