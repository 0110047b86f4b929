"""Start a club's own repository: `playaid init`.

In: a folder, a title, and pip's record of where this playaid came from. Out: the files in
`templates/`, filled in, wherever the folder has none of that name. Start at `start.py`.
`core/club.py` reads the settings that this writes.
"""
