"""Hold a game's rules to the record of them that its editor last accepted.

In: a game's TOML files, and its `accepted-rules.txt`. Out: a `Finding` for each rule that now
answers otherwise; or, from `accept.py`, a new record.

An answer depends on the cells, which the scans guard, and on the rules. So the record states every
rule, where a sample of situations would miss some. It is made from the TOML alone and never from a
plan or a message, which is why a later playaid finds the same record.

Start at `compare.py`. `statements.py` says what is recorded, `file.py` how it is stored, and
`wording.py` how a change is told.
"""
