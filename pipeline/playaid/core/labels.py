"""The labels of an axis: their groups, marks and names, and the numbers that they cover."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from playaid.core.bands import (
    Band,
    Span,
    parse_band,
    parse_ratio,
    parse_span,
    spelt_out,
    stretched_up,
)
from playaid.core.frozen import Frozen
from playaid.core.marks import MarkFinder
from playaid.core.spec import AxisSpec, LabelSpec

GROUP_JOINER = " | "
_NUMBER_SIGN = " #"  # The second "3 PM" on an axis is named "3 PM #2".


class Label(NamedTuple):
    raw: str  # As the CSV has it, such as "Cavalry | Line ^a".
    path: tuple[str, ...]  # Its groups and then itself, without marks.
    name: str  # Unique on its axis. Corrections, findings and answers use it.
    marks: tuple[str, ...]
    spec: LabelSpec
    is_field: bool

    @property
    def raw_path(self) -> list[str]:
        return self.raw.split(GROUP_JOINER)


def without_number(name: str) -> str:
    """A label's name as the chart prints it, even where it is a repeat."""
    return name.partition(_NUMBER_SIGN)[0]


def read_labels(
    raws: Sequence[str], axis: AxisSpec, finder: MarkFinder, *, short: bool
) -> list[Label]:
    """Name the labels. `short` drops the group wherever the rest is unique, as suits rows."""
    unnamed = [_unnamed_label(raw, axis, finder) for raw in raws]
    leaves = Counter(label.path[-1] for label in unnamed)
    seen: Counter[str] = Counter()
    labels = []
    for label in unnamed:
        leaf = label.path[-1]
        name = GROUP_JOINER.join(label.path)
        if short and leaves[leaf] == 1 and not leaf.isdigit():
            name = leaf
        is_field = name in axis.fields
        seen[name] += 1
        if seen[name] > 1:
            name = f"{name}{_NUMBER_SIGN}{seen[name]}"
        labels.append(label._replace(name=name, is_field=is_field))
    return labels


def _unnamed_label(raw: str, axis: AxisSpec, finder: MarkFinder) -> Label:
    path: list[str] = []
    marks: list[str] = []
    for part in raw.split(GROUP_JOINER):
        bare, own_marks = finder.split(part)
        path.append(bare)
        marks += own_marks
    return Label(raw, tuple(path), "", tuple(marks), _label_spec(path, axis), is_field=False)


def _label_spec(path: Sequence[str], axis: AxisSpec) -> LabelSpec:
    """The label's own entry, over whatever its groups set."""
    *groups, leaf = path
    own = axis.labels.get(GROUP_JOINER.join(path)) or axis.labels.get(leaf) or LabelSpec()
    sets: dict[str, Any] = {}
    for group in groups:
        if group in axis.labels:
            sets.update(axis.labels[group].sets)
    sets.update(own.sets)
    return own._replace(sets=Frozen(sets))


def read_bands(labels: Sequence[Label], axis: AxisSpec, level: int = -1) -> list[Band | None]:
    """What each label covers: nothing for a field or shift-only column, None if unreadable.

    `level` is the line of a stacked heading to read.
    """
    bands: list[Band | None] = [()] * len(labels)
    texts = {}
    for position, label in enumerate(labels):
        if not label.is_field and label.path[-1] not in axis.shift_only:
            texts[position] = text_at_level(label, level)
    if axis.type == "ratios" or axis.between == "down":
        readable = _stretched_bands(texts, axis)
    else:
        readable = _printed_bands(texts, axis)
    for position in texts:
        bands[position] = readable.get(position)
    return bands


def text_at_level(label: Label, level: int) -> str:
    return label.path[level] if level < len(label.path) else ""


def printed_point(text: str, axis: AxisSpec) -> Span | None:
    """On an axis that rounds down, the odds or the numbers that a label itself names."""
    return parse_ratio(text) if axis.type == "ratios" else parse_span(text)


def _stretched_bands(texts: Mapping[int, str], axis: AxisSpec) -> dict[int, Band]:
    points = {}
    for position, text in texts.items():
        if point := printed_point(text, axis):
            points[position] = point
    stretched = stretched_up(list(points.values()), open_top=axis.type == "ratios")
    return dict(zip(points, stretched, strict=True))


def _printed_bands(texts: Mapping[int, str], axis: AxisSpec) -> dict[int, Band]:
    bands = {}
    is_ten_sided = axis.dice is not None and axis.dice.name in ("d10", "1d10")
    spelt = spelt_out(list(texts.values()), is_ten_sided)
    for position, text in zip(texts, spelt, strict=True):
        band = parse_band(text, axis.dice)
        if band and (axis.type != "numbers" or _is_one_number(band)):
            bands[position] = band
    return bands


def _is_one_number(band: Band) -> bool:
    return len(band) == 1 and band[0].low == band[0].high
