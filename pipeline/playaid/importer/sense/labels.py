"""The sense of a line of labels: numbers run in order and cover their dice, or names differ."""

import re
from collections.abc import Sequence

from playaid.importer.looks import (
    HALF,
    is_numeric,
    is_sentence,
)
from playaid.importer.runs import Step, covered_dice, in_full, steps
from playaid.importer.sense.cells import RUNNING_PROSE, run_ons

LEAST_RUN = 3  # Fewer numbers than this are in order by chance.

_FOR_STEP = {Step.ADJOINS: 2, Step.SKIPS: 1, Step.REPEATS: 0, Step.ASTRAY: -2}
_DICE_COVERED = 4
_NEW_NAME = 0.5
_NAME_AMONG_NUMBERS = -2
_SENTENCE_FOR_A_LABEL = -2
_NO_FIRST_LABEL = -3  # A later blank may stand for the label above it, but the first cannot.


def sense_of_labels(labels: Sequence[str]) -> float:
    """Of the labels down the side, or of one line of them across the top."""
    filled = in_full([label for label in labels if label])
    numbers = list(filter(is_numeric, filled))
    points: float = 0 if labels[0] else _NO_FIRST_LABEL
    if len(numbers) <= len(filled) * HALF:
        sentences = sum(map(is_sentence, filled))
        points += len(run_ons(labels)) * RUNNING_PROSE
        return points + len(set(filled)) * _NEW_NAME + sentences * _SENTENCE_FOR_A_LABEL
    points += (len(filled) - len(numbers)) * _NAME_AMONG_NUMBERS
    points += sum(_FOR_STEP[step] for step in steps(numbers))
    if covered_dice(numbers) or (not labels[0] and _lack_only_the_first_rolls(numbers)):
        points += _DICE_COVERED
    return points


def _lack_only_the_first_rolls(numbers: Sequence[str]) -> bool:
    """Whether some label in place of a blank first one would make them cover their dice."""
    start = re.match(r"\d{1,3}", numbers[0])
    if not start:
        return False
    lost = (f"{least}-{int(start[0]) - 1}" for least in (1, 2, 3, 11) if least < int(start[0]))
    return any(covered_dice([label, *numbers]) for label in lost)
