"""The second reader: the `tesseract` program, given many crops at once as the pages of a TIFF."""

import io
import os
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from PIL import Image

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.paper.image.crops import Crop
from playaid.paper.page import TextReading

ONE_LINE = "7"  # Its mode of page segmentation.
STRIP_HEIGHT = 48
CAPITAL_HEIGHT = 23
MARGIN = 10
SHORT_CELL = 3  # In sizes.
COPIES = 3
CROPS_AT_A_TIME = 400
SECONDS_AT_MOST = 300
_AGAIN = (CAPITAL_HEIGHT * 1.2, STRIP_HEIGHT + 8, MARGIN + 4, 1.1)  # Larger, and a little wider.


class Tesseract:
    name = "Tesseract"

    def __init__(self, program: str) -> None:
        self._program = program

    @classmethod
    def installed(cls) -> "Tesseract | None":
        program = shutil.which("tesseract")
        return cls(program) if program else None

    def read(
        self, crops: Sequence[Crop], again: bool = False, alphabet: str = ""
    ) -> list[TextReading]:
        """Read `again`, the print is larger, and a short cell is repeated to make a line of it."""
        readings = []
        for start in range(0, len(crops), CROPS_AT_A_TIME):
            some = crops[start : start + CROPS_AT_A_TIME]
            table = self._run([_strip(crop, again) for crop in some], alphabet)
            for crop, reading in zip(some, _readings(table, len(some)), strict=True):
                readings.append(_one_copy(reading) if again and _is_short(crop) else reading)
        return readings

    def _run(self, strips: list[Image.Image], alphabet: str) -> str:
        pages = io.BytesIO()
        strips[0].save(pages, "TIFF", save_all=True, append_images=strips[1:])
        settings = ["tessedit_create_tsv=1", "tessedit_do_invert=0"]
        if alphabet:
            settings.append(f"tessedit_char_whitelist={alphabet} ")
        command = [self._program, "stdin", "stdout", "--psm", ONE_LINE, "--dpi", "300"]
        for setting in settings:
            command += ["-c", setting]
        try:
            done = subprocess.run(
                command,
                input=pages.getvalue(),
                capture_output=True,
                check=True,
                timeout=SECONDS_AT_MOST,
                env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            )
        except (OSError, subprocess.SubprocessError) as error:
            said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
            template = "Tesseract failed: {said}. See that it is installed with its English data."
            cause = Message(template, said=said.partition("\n")[0] or type(error).__name__)
            raise PlayaidError(cause, "no-reader") from None
        return done.stdout.decode(errors="replace")


def _is_short(crop: Crop) -> bool:
    return bool(crop.ink.shape[1] < SHORT_CELL * crop.size)


def _strip(crop: Crop, again: bool) -> Image.Image:
    if not again:
        return Image.fromarray(crop.framed(CAPITAL_HEIGHT, STRIP_HEIGHT, MARGIN))
    strip = crop.framed(*_AGAIN)
    if _is_short(crop):
        strip = np.hstack([strip] * COPIES)
    return Image.fromarray(strip)


def _one_copy(reading: TextReading) -> TextReading:
    """`7`, of `7 7 Z`."""
    # It is apt to see a stop in the gap after a copy.
    copies = [copy.rstrip(".,:°") for copy in reading.text.split()]
    if len(copies) != COPIES:
        text = "".join(copies)
        length = -(-len(text) // COPIES)
        copies = [text[copy * length : (copy + 1) * length] for copy in range(COPIES)]
    return reading._replace(text=max(copies, key=copies.count))


def _readings(table: str, count: int) -> list[TextReading]:
    """Its table has a line for each word: the page second, and the confidence and the text last."""
    words = defaultdict(list)
    for line in table.split("\n")[1:]:
        fields = line.split("\t")
        if len(fields) == 12 and fields[-1].strip():
            words[int(fields[1]) - 1].append((fields[-1].strip(), float(fields[-2]) / 100))
    return [
        TextReading(
            " ".join(text for text, _ in words[page]),
            min((confidence for _, confidence in words[page]), default=0),
        )
        for page in range(count)
    ]
