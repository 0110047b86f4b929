"""The manual's pages: their order in the navigation, and their share of the search index."""

import re
from collections.abc import Sequence
from pathlib import Path

from playaid.publish.site.search import IndexEntry, index_page, index_script

FOLDER = "manual"


def manual_pages(docs: Path, order: Sequence[str] = ()) -> list[str]:
    """The pages that there are: those that `order` names, and then any others."""
    found = [f"{FOLDER}/{page.name}" for page in sorted((docs / FOLDER).glob("*.md"))]
    return [page for page in dict.fromkeys((*order, *found)) if page in found]


def manual_index(docs: Path) -> str:
    from markdown.extensions.toc import slugify

    pages = []
    for page in map(Path, manual_pages(docs)):
        prose = re.sub(r"(?ms)^```.*?^```", "", (docs / page).read_text("utf-8"))
        title, *headings = re.findall(r"(?m)^#+ +(.+)", prose.replace("`", "")) or [page.stem]
        entries = [IndexEntry("Section", each, f"#{slugify(each, '-')}") for each in headings]
        pages.append(index_page(f"{page.stem}.html", title, entries))
    return index_script(FOLDER, "Manual", (), pages)
