"""The parts of a chart's TOML that an editor may confirm or change, each as a small form.

A `Piece` (see `piece.py`) says what to ask, and how to write the answers back. The page draws any
piece in the same way, so a new one needs only a function that `listing.py` calls.
"""
