"""The first reader: PP-OCRv6's recogniser, on onnxruntime.

The model takes a strip 48 pixels tall, and gives for each 8 pixels along it the chance of every
character, or of none. The same character in neighbouring steps is one character.
"""

import os
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import onnxruntime
import yaml

from playaid.core.errors import PlayaidError
from playaid.core.message import Message
from playaid.paper.image.crops import Crop
from playaid.paper.image.masks import Pixels
from playaid.paper.page import TextReading

STRIP_HEIGHT = 48
CAPITAL_HEIGHT = 27
MARGIN = 10
WIDEST_STRIP = 3200
BATCH_WIDTH = 1600  # Of all the strips of one batch together, which bounds its memory.
MAX_THREADS = 4
WORTH_NAMING = 0.05  # A second choice of character with this much chance is a candidate.

# The model knows 18,000 characters. Left to choose, it reads a dash as the Chinese numeral one.
_LAST_LATIN = 0x17F
_AGAIN = (CAPITAL_HEIGHT * 0.8, 1.4)  # The size and the stretch of a second reading.
_FULL_BATCH = 0.7  # A strip that is narrower than this share of its batch waits for the next.
_SIGNS = "–—−†‡•·…‘’“”≤≥≠±×÷½⅓⅔¼¾←↑→↓●○■□▲△▼◆◇①②③④⑤⑥⑦⑧⑨⑩✓"
_READ_AS = {
    "★": "*",
    "一": "-",
    "（": "(",
    "）": ")",
    "：": ":",
    "，": ",",
    "％": "%",
    "＋": "+",
    "－": "-",
}


class PpOcr:
    name = "PP-OCR"

    def __init__(self, model: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(os.cpu_count() or 1, MAX_THREADS)
        # An idle thread must leave its core to Tesseract, which works at the same time.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
            classes = self._chances(np.ones((1, 3, STRIP_HEIGHT, STRIP_HEIGHT), np.float32)).shape[
                -1
            ]
        except Exception as error:  # onnxruntime's errors have no other common class.
            template = "{model} is not a model that onnxruntime can load. Get a fresh copy of it."
            raise PlayaidError(Message(template, model=model), "bad-model") from error
        alphabet = ["", *self._alphabet(model, classes), " "]
        self._kept = np.array([index for index, each in enumerate(alphabet) if _is_wanted(each)])
        self._characters = [_READ_AS.get(alphabet[index], alphabet[index]) for index in self._kept]

    def _alphabet(self, model: Path, classes: int) -> list[str]:
        """It is inside a converted model, and in a file beside the publisher's own."""
        inside = self._session.get_modelmeta().custom_metadata_map.get("character")
        beside = model.with_suffix(".yml")
        alphabet: list[str] = []
        if inside:
            alphabet = inside.removesuffix("\n").split("\n")
        elif beside.is_file():
            try:
                settings = yaml.safe_load(beside.read_bytes())
                alphabet = list(map(str, settings["PostProcess"]["character_dict"]))
            except (yaml.YAMLError, KeyError, TypeError):
                alphabet = []
        # Besides its alphabet, a model has a class for nothing and one for a space.
        if len(alphabet) + 2 != classes:
            template = "{model} has no alphabet that fits it. Put its inference.yml at {beside}."
            raise PlayaidError(Message(template, model=model, beside=beside), "bad-model")
        return alphabet

    def read(self, crops: Sequence[Crop], again: bool = False) -> list[TextReading]:
        """Read `again`, the print is smaller and wider, which gives a second opinion."""
        size, stretch = _AGAIN if again else (CAPITAL_HEIGHT, 1)
        strips = [
            crop.framed(size, STRIP_HEIGHT, MARGIN, stretch)[:, :WIDEST_STRIP] for crop in crops
        ]
        readings = [TextReading("")] * len(strips)
        waiting = sorted(range(len(strips)), key=lambda index: -strips[index].shape[1])
        while waiting:
            width = -(-strips[waiting[0]].shape[1] // 8) * 8
            count = max(BATCH_WIDTH // width, 1)
            batch = [
                each for each in waiting[:count] if strips[each].shape[1] > _FULL_BATCH * width - 8
            ]
            waiting = waiting[len(batch) :]
            for index, chances in zip(
                batch, self._run([strips[each] for each in batch], width), strict=True
            ):
                readings[index] = self._decoded(chances)
        return readings

    def _run(self, strips: list[Pixels], width: int) -> Pixels:
        batch = np.ones((len(strips), 3, STRIP_HEIGHT, width), np.float32)
        for index, strip in enumerate(strips):
            batch[index, :, :, : strip.shape[1]] = strip / 127.5 - 1
        return self._chances(batch)[:, :, self._kept]

    def _chances(self, batch: Pixels) -> Pixels:
        return np.asarray(self._session.run(None, {self._session.get_inputs()[0].name: batch})[0])

    def _decoded(self, chances: Pixels) -> TextReading:
        best = chances.argmax(axis=1).tolist()
        characters, peaks = [], []
        for choice, steps in groupby(range(len(best)), best.__getitem__):
            if choice:
                characters.append(self._characters[choice])
                peaks.append(chances[max(steps, key=lambda step: chances[step, choice])])
        inked = [index for index, character in enumerate(characters) if character != " "]
        if not inked:
            return TextReading("", 0)
        weakest = min(inked, key=lambda index: peaks[index].max())
        second = int(peaks[weakest].argsort()[-2])
        others: tuple[str, ...] = ()
        if peaks[weakest][second] > WORTH_NAMING:
            other = [*characters[:weakest], self._characters[second], *characters[weakest + 1 :]]
            others = ("".join(other).strip(),)
        return TextReading("".join(characters).strip(), float(peaks[weakest].max()), others)


def _is_wanted(character: str) -> bool:
    return not character or ord(character[0]) <= _LAST_LATIN or character in (*_SIGNS, *_READ_AS)
