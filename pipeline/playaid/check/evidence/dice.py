"""A chart's dice against its headings. The schema holds them to its labels."""

import re
from collections.abc import Iterator

from playaid.check.evidence import prose
from playaid.check.evidence.dossier import Dossier, Testimony, contradiction
from playaid.core.dice import Dice
from playaid.core.findings import Finding
from playaid.core.message import Message

_NOTATION = r"(?P<count>\d)?d(?P<sides>\d{1,3})"
_IN_WORDS = r"(?P<spelt>one|two|three|four|[1-4]) (?:[\w-]+[- ]sided )?(?:dice|die)"
_THROW = re.compile(rf"\b(?:{_NOTATION}|{_IN_WORDS})\b", re.IGNORECASE)
_WHOLE_SENTENCE = re.compile(rf"\W*(?:roll|throw) (?:{_NOTATION}|{_IN_WORDS})\W*", re.IGNORECASE)
_PERCENTILE_FACES = 100  # Thrown as one die, or as two of ten sides.
_D66 = 66


def wrong_dice(dossier: Dossier) -> Iterator[Finding]:
    """`dice = "1d12"`, under the heading "2d6" or over the note "Roll two dice." """
    dice = dossier.spec.dice
    stated = list(_throws(dossier))
    if not dice or not stated or any(_fits(dice, throw) for _, throw in stated):
        return
    claim = Message("the dice are {dice}", dice=dice.name)
    for declaration in dossier.having("dice")[:1]:
        yield contradiction(declaration, ("dice",), claim, stated[0][0])


def _throws(dossier: Dossier) -> Iterator[tuple[Testimony, re.Match[str]]]:
    """A note may tell of some other roll, so it counts only where a sentence says nothing more."""
    grid = dossier.grid
    headings = [Testimony("its title", dossier.spec.title), Testimony("its heading", grid.corner)]
    if grid.dice_axis:
        headings.append(Testimony("its heading", grid.dice_axis.spec.title))
    for heading in headings:
        yield from ((heading, throw) for throw in _THROW.finditer(heading.text))
    for note in (*dossier.notes(), *dossier.around_the_table()):
        first_sentence = prose.sentences(note.text)[0]
        if throw := _WHOLE_SENTENCE.fullmatch(first_sentence):
            yield note._replace(text=first_sentence), throw


def _fits(dice: Dice, throw: re.Match[str]) -> bool:
    count, faces = len(dice.weights), len(dice.faces)
    if throw["spelt"]:
        said = prose.numbers(throw["spelt"])
        count += sum(len(other.weights) for other in dice.others)
        return count in said or (faces == _PERCENTILE_FACES and 2 in said)
    sides = int(throw["sides"])
    if sides == _D66:
        return dice.has_gaps
    if faces == _PERCENTILE_FACES and sides == 10:
        return throw["count"] != "1"
    if any(_fits(other, throw) for other in dice.others):
        return True
    return sides == faces and int(throw["count"] or count) == count
