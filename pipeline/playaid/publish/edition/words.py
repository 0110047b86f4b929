"""What the terminal is told of drafts."""

from collections.abc import Iterator, Sequence

from playaid.core.words import counted
from playaid.publish.edition.choose import Edition


def drafts_summary(editions: Sequence[Edition]) -> Iterator[str]:
    names = []
    for edition in editions:
        if edition.game_faults:
            names.append(f"{edition.folder.name} (the whole game)")
        else:
            names += [f"{edition.folder.name}/{chart}" for chart in edition.drafts]
    if names:
        shown = ", ".join(name if name.isprintable() else ascii(name) for name in names)
        yield f"{counted(len(names), 'draft')}, on the site alone: {shown}"
