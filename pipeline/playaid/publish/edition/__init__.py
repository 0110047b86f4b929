"""What is published of a game that has faults, or of which only some charts were asked for.

In: a game's folder and its findings. Out: an `Edition`, which says which charts are held back;
a copy of the game without them; and the pages that show them as drafts.

The site, the play aids and the data are all made from that copy. So none of them needs to know of
drafts, and no cell of a draft can reach them.

Start at `choose.py`, then `sound_copy.py` and `pages.py`.
"""
