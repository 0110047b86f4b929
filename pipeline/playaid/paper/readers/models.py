"""Get hold of the readers: the model from a folder or from its publisher, and Tesseract."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.message import Message

if TYPE_CHECKING:
    from playaid.paper.readers.ppocr import PpOcr
    from playaid.paper.readers.tesseract import Tesseract

REPOSITORY = "PaddlePaddle/PP-OCRv6_small_rec_onnx"
MODEL, ALPHABET = "inference.onnx", "inference.yml"

_GET_TESSERACT = "Install Tesseract (apt install tesseract-ocr, or brew install tesseract)"
_GET_MODELS = "name a folder that has them with --models"


class ReaderPair(NamedTuple):
    """At least one of them is there."""

    ppocr: "PpOcr | None"
    tesseract: "Tesseract | None"


class Readers:
    """Loads nothing until a page needs reading."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self.remarks: list[Message] = []  # For the import's report.

    @cached_property
    def pair(self) -> ReaderPair:
        from playaid.paper.readers.tesseract import Tesseract

        tesseract = Tesseract.installed()
        try:
            ppocr = self._ppocr()
        except PlayaidError as error:
            if error.code != "no-models":
                raise
            details = {"why": error.cause, "models": _GET_MODELS, "tesseract": _GET_TESSERACT}
            if tesseract is None:
                template = (
                    "There is nothing to read pictures with: {why}. {tesseract}, or {models}."
                )
                raise PlayaidError(Message(template, **details), "no-reader") from None
            template = (
                "Read with Tesseract alone, which makes more mistakes: {why}. You can {models}."
            )
            self.remarks.append(Message(template, **details))
            return ReaderPair(None, tesseract)
        if tesseract is None:
            template = (
                "Read with PP-OCR alone, so fewer mistakes are caught. {get} for a second reader."
            )
            self.remarks.append(Message(template, get=_GET_TESSERACT))
        return ReaderPair(ppocr, tesseract)

    def _ppocr(self) -> "PpOcr":
        try:
            from playaid.paper.readers.ppocr import PpOcr
        except ImportError:
            raise PlayaidError(
                "onnxruntime, which runs the PP-OCR models, is not installed", "no-models"
            ) from None
        if self._folder is None:
            return PpOcr(_downloaded())
        return PpOcr(_model_in(self._folder))


def _model_in(folder: Path) -> Path:
    found = sorted(folder.glob("*rec*.onnx"))
    if not found:
        cause = Message("the PP-OCR models are not in {folder} (no *rec*.onnx)", folder=folder)
        raise PlayaidError(cause, "no-models")
    if len(found) > 1:
        template = "{folder} should hold one *rec*.onnx, and holds {names:and}."
        names = tuple(path.name for path in found)
        raise PlayaidError(Message(template, folder=folder, names=names), "bad-model")
    return found[0]


def _downloaded() -> Path:
    """Once they are in Hugging Face's cache, nothing is asked of the network."""
    for is_cached in (True, False):
        try:
            from huggingface_hub import hf_hub_download

            hf_hub_download(REPOSITORY, ALPHABET, local_files_only=is_cached)
            return Path(hf_hub_download(REPOSITORY, MODEL, local_files_only=is_cached))
        except Exception:  # Its errors, and those of its HTTP client, have no other common class.
            continue
    template = "the PP-OCR models could not be downloaded from Hugging Face ({repository})"
    raise PlayaidError(Message(template, repository=REPOSITORY), "no-models")
