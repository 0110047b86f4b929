"""Read the charts of one picture or PDF, a page at a time."""

from pathlib import Path

from tqdm import tqdm

from playaid.core.errors import PlayaidError
from playaid.importer.printed.page import charts_on
from playaid.importer.printed.scan import PagePicture, PrintedScan
from playaid.paper.files.privacy import copy_without_location
from playaid.paper.page import PrintedPage
from playaid.paper.pages import PaperFile

WEBP_QUALITY = 80
LONGEST_WEBP_SIDE = 16_383


def read_printed(
    paper: PaperFile, numbers: list[int], scratch: Path, is_boxed: bool = False
) -> PrintedScan:
    """Its text is empty if it has no chart. What is to be stored waits in `scratch`."""
    scan = PrintedScan(str(paper.path), paper.path.stem, ".txt", b"", "")
    # The bar shows only on a terminal.
    is_hidden = True if len(numbers) == 1 else None
    for number in tqdm(numbers, paper.path.name, unit="page", leave=False, disable=is_hidden):
        for page in paper.printed_pages(number):
            try:
                found = charts_on(page, is_boxed)
            except PlayaidError as error:
                if error.code != "no-reader":
                    raise
                paper.unread[number] = error
                continue
            if found.has_illegible_table:
                paper.illegible.append(number)
            if found.charts:
                scan.add_page(
                    found, PagePicture(number, _saved(page, scratch / str(len(scan.pictures))))
                )
    if scan.text:
        scan.original = scratch / f"original{paper.kind.value}"
        copy_without_location(paper.path, paper.kind, scan.original)
    return scan


def _saved(page: PrintedPage, stem: Path) -> Path:
    drawing = page.picture()
    file = stem.with_suffix(".jpg" if max(drawing.size) > LONGEST_WEBP_SIDE else ".webp")
    drawing.save(file, quality=WEBP_QUALITY, method=0)
    return file
