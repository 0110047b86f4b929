"""What a site has under manual/: playaid's whole manual, or else its page of help for players."""

import re
import shutil
from pathlib import Path

from playaid.core.club import Club
from playaid.core.game import bundled
from playaid.publish.site.search import IndexEntry, index_page, index_script

FOLDER = "manual"
HELP = "playing.md"

_PICTURE = re.compile(r"!\[[^\]]*\]\(([^)\s]+)")
# On a club's site such a link would lead nowhere, so only its words are kept.
_LINK_TO_MANUAL = re.compile(r"\[([^\]]*)\]\([\w-]+\.md(?:#[^)]*)?\)")
_SIGNPOST = """\
# Help

This address is that of a page in playaid's manual, which is not part of this site.

- To use the charts, see [the help for players](playing.md), or go to [the games](../index.md).
- To edit the charts, you will find the manual inside playaid. Run `playaid serve` in an empty
  folder, and open the same address there.
"""


def gather_manual(club: Club, docs: Path) -> None:
    source = bundled("site") / FOLDER
    if club.has_manual:
        _copy([path for path in source.rglob("*") if path.is_file()], source, docs)
        return
    help_page = (source / HELP).read_text("utf-8")
    _copy([source / name for name in _PICTURE.findall(help_page)], source, docs)
    (docs / FOLDER).mkdir(parents=True, exist_ok=True)
    (docs / FOLDER / HELP).write_bytes(_LINK_TO_MANUAL.sub(r"\1", help_page).encode())

    # A site with no settings keeps every address that playaid 0.1 gave it.
    if club.file is None:
        for page in source.glob("*.md"):
            if page.name != HELP:
                (docs / FOLDER / page.name).write_bytes(_SIGNPOST.encode())


def _copy(files: list[Path], source: Path, docs: Path) -> None:
    for file in files:
        copy = docs / FOLDER / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def manual_index(club: Club, docs: Path) -> str:
    """The share of the search index."""
    if club.has_manual:
        return _index("Manual", sorted((docs / FOLDER).glob("*.md")))
    return _index("Help", [docs / FOLDER / HELP])


def _index(name: str, files: list[Path]) -> str:
    from markdown.extensions.toc import slugify

    pages = []
    for file in files:
        prose = re.sub(r"(?ms)^```.*?^```", "", file.read_text("utf-8"))
        title, *headings = re.findall(r"(?m)^#+ +(.+)", prose.replace("`", "")) or [file.stem]
        entries = [IndexEntry("Section", each, f"#{slugify(each, '-')}") for each in headings]
        pages.append(index_page(f"{file.stem}.html", title, entries))
    return index_script(FOLDER, name, (), pages)
