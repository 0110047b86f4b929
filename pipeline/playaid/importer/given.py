"""Make scans of all the files that an import is given, whether text, pictures or PDFs."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.importer.inputs import InputFile, read_inputs, refuse_unless_plain_file
from playaid.paper.files.kinds import PaperKind, kind_of, parse_pages

_NO_CHART = (
    "Found no chart in {path}. If it has one, crop the picture to that chart, or take it again: "
    "flat, sharp and evenly lit. Or type the chart as text, with a tab between cells."
)


class ReadingOptions(NamedTuple):
    encoding: str | None = None  # Of text files.
    pages: str | None = None  # Of PDFs and TIFFs, such as `3,7-9`.
    models: Path | None = None  # The folder with the PP-OCR models.
    is_boxed: bool = False  # Each picture is one table, by the word of whoever cut it out.


@dataclass
class GivenFiles:
    scans: list[InputFile] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)


@contextmanager
def read_given(paths: Sequence[Path], options: ReadingOptions) -> Iterator[GivenFiles]:
    """Text is read first, and each limit checked, so that a refusal does not wait for a reader.

    What is to be stored of a picture waits in a scratch folder until the block ends.
    """
    for path in paths:
        refuse_unless_plain_file(path)
    kinds = {path: kind for path in paths if (kind := kind_of(path))}
    if options.pages is not None and not {PaperKind.PDF, PaperKind.TIFF} & set(kinds.values()):
        raise PlayaidError("--pages is for a PDF or a TIFF, and there is none here.", "pages")
    given = GivenFiles()
    scans = {}
    for path in paths:
        if path not in kinds:
            scans[path] = read_inputs(path, options.encoding, given.remarks)
    with ExitStack() as stack:
        if kinds:
            try:
                scratch = stack.enter_context(TemporaryDirectory(prefix="playaid-"))
                scans |= _read_papers(kinds, options, Path(scratch), given.remarks)
            except OSError as error:
                template = "The pictures could not be read into a temporary folder: {reason}."
                raise PlayaidError(Message(template, reason=error.strerror or error)) from None
        given.scans = [scan for path in paths for scan in scans[path]]
        if not given.scans:
            raise PlayaidError(Message("{remarks:lines}", remarks=tuple(given.remarks)), "no-table")
        yield given


def _read_papers(
    kinds: dict[Path, PaperKind], options: ReadingOptions, scratch: Path, remarks: list[Message]
) -> dict[Path, list[InputFile]]:
    # Imported late, so that a text file does not wait for numpy and PDFium.
    from playaid.importer.printed.read import read_printed
    from playaid.paper.pages import PaperFile
    from playaid.paper.readers.models import Readers

    readers = Readers(options.models)
    ranges = None if options.pages is None else parse_pages(options.pages)
    papers = [PaperFile(path, kind, readers) for path, kind in kinds.items()]
    numbers = [paper.page_numbers(ranges) for paper in papers]
    scans: dict[Path, list[InputFile]] = {}
    for index, paper in enumerate(papers):
        own_scratch = scratch / str(index)
        own_scratch.mkdir()
        scan = read_printed(paper, numbers[index], own_scratch, options.is_boxed)
        scans[paper.path] = [scan] if scan.text else []
        passed_over = paper.remarks()
        # What was too blurred to read may have been a drawing.
        is_explained = bool(passed_over) and len(numbers[index]) == 1 and not paper.illegible
        if not scan.text and not is_explained:
            remarks.append(Message(_NO_CHART, path=paper.path))
        remarks += passed_over
    remarks += readers.remarks
    return scans
