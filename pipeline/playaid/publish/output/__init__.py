"""The output folder, which a build shares with its user's own files.

In: a finished `site`, `pdf` and `data`, made somewhere else. Out: those three in the output
folder, with everything that a build did not write still among them.

    OUT/site, pdf, data      each is swapped for its new self in one step
    OUT/.playaid-files.json  what builds wrote there, which alone they may remove
    OUT/.playaid-cache       the lock, and the parts of the games that have been built
    OUT/kept-by-playaid      a user's files that stood where an output had to go

Start at `folder.py`. `record.py` and `unrecorded.py` tell a build's files from a user's, and
`draft.py` swaps one of the three folders.
"""
