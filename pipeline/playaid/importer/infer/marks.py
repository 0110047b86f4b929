"""Fill in [marks]: give each mark in the chart its footnote, and doubt one that looks misread."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from playaid.core.message import Message
from playaid.importer.doubts import Position
from playaid.importer.draft import Draft, PrintedLegend
from playaid.importer.infer.footnotes import marks_in, note_name
from playaid.importer.infer.legend import UNEXPLAINED
from playaid.importer.looks import bare
from playaid.importer.repairs import doubt_at

_MISREAD_NAME_LIKENESS = 0.5  # `^An` and `^Art`, but not `^Inf` and `^Cav`.


def _marks_in_use(draft: Draft) -> dict[str, list[Position]]:
    used: dict[str, list[Position]] = {}
    for position in draft.cells_and_labels():
        for mark in marks_in(draft.text(position)):
            used.setdefault(mark, []).append(position)
    return used


def are_signs_part_of_codes(draft: Draft) -> bool:
    """Whether the legend defines each starred cell whole, and no sign by itself.

    DR = Defender retreats    DR* = Defender retreats two hexes
    """
    marked = set(filter(marks_in, map(draft.text, draft.cells_and_labels())))
    if not marked or draft.printed.marks or any("^" in text for text in marked):
        return False
    return marked <= draft.printed.codes.keys()


def infer_marks(draft: Draft) -> None:
    printed = draft.printed
    _move_starred_codes_to_marks(printed)
    used = _marks_in_use(draft)
    spare = _spare_notes(draft, used)
    for mark, positions in used.items():
        if mark in printed.marks:
            continue
        likely = next((note for note in spare if _is_misreading(mark, note)), None)
        if likely:
            _doubt_mark(draft, mark, likely, positions)
        else:
            printed.marks[mark] = UNEXPLAINED
            template = "the scan does not explain the mark {mark}: add it under [marks]"
            draft.assume("unexplained-mark", Message(template, mark=mark))
    draft.unused_marks = [mark for mark in spare if mark in printed.marks and _is_lettered(mark)]
    draft.settings.marks = printed.marks


def _move_starred_codes_to_marks(printed: PrintedLegend) -> None:
    """Where `DR*` is defined and `AR*` is not, the one definition has to explain the sign."""
    for code in list(filter(marks_in, printed.codes)):
        meaning = printed.codes.pop(code)
        for mark in marks_in(code):
            printed.marks.setdefault(mark, f"As in {code}: {meaning}")


def _spare_notes(draft: Draft, used: Collection[str]) -> list[str]:
    """What the scan defines and the chart never uses, each as the mark that it might be."""
    cells = {bare(draft.text(position)) for position in draft.cells()}
    marks = [mark for mark in draft.printed.marks if mark not in used]
    codes = [code for code in draft.printed.codes if code not in cells and len(code) > 1]
    return marks + [f"^{code}" for code in codes]


def _is_lettered(mark: str) -> bool:
    """Whether it is like `^a`, which OCR easily drops."""
    return mark.startswith("^") and len(note_name(mark)) == 1


def _is_misreading(mark: str, note: str) -> bool:
    if len(note_name(mark)) < 2:
        return False  # One letter is as like to any other.
    return SequenceMatcher(None, mark, note).ratio() > _MISREAD_NAME_LIKENESS


def _doubt_mark(draft: Draft, mark: str, likely: str, positions: Sequence[Position]) -> None:
    printed = draft.printed
    if not printed.marks.get(likely):
        printed.marks[likely] = printed.codes.pop(note_name(likely), UNEXPLAINED)
    reason = Message(
        "The note {note:quoted} is a suspect: the scan defines {likely:quoted}, and never uses it.",
        note=note_name(mark),
        likely=note_name(likely),
    )
    for position in positions:
        now = draft.text(position).replace(mark, likely)
        draft.doubts.append(doubt_at(draft, position, "suspect-mark", reason, now))
