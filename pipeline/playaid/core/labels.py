"""The labels of an axis: their groups, marks, names and aliases."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from playaid.core.bands import Band, parse_band, parse_ratio, parse_threshold, stretched_up
from playaid.core.frozen import Frozen
from playaid.core.marks import MarkFinder
from playaid.core.names import name_key
from playaid.core.spec import AxisSpec, LabelSpec

GROUP_JOINER = " | "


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


def read_labels(
    raws: Sequence[str], axis: AxisSpec, finder: MarkFinder, *, short: bool
) -> list[Label]:
    """Name the labels. `short` drops the group wherever the rest is unique, as suits rows."""
    splits = [[finder.split(part) for part in raw.split(GROUP_JOINER)] for raw in raws]
    paths = [tuple(bare for bare, _ in parts) for parts in splits]
    leaves = Counter(path[-1] for path in paths)
    seen: Counter[str] = Counter()
    labels = []
    for raw, path, parts in zip(raws, paths, splits, strict=True):
        stands_alone = short and leaves[path[-1]] == 1 and not path[-1].isdigit()
        name = path[-1] if stands_alone else GROUP_JOINER.join(path)
        seen[name] += 1
        unique = name if seen[name] == 1 else f"{name} #{seen[name]}"
        marks = tuple(mark for _, found in parts for mark in found)
        labels.append(Label(raw, path, unique, marks, _spec(path, axis), name in axis.fields))
    return labels


def _spec(path: tuple[str, ...], axis: AxisSpec) -> LabelSpec:
    """The label's own entry, over whatever its groups set."""
    own = axis.labels.get(GROUP_JOINER.join(path)) or axis.labels.get(path[-1]) or LabelSpec()
    inherited = [axis.labels[group].sets for group in path[:-1] if group in axis.labels]
    if not inherited:
        return own
    return own._replace(
        sets=Frozen(item for sets in (*inherited, own.sets) for item in sets.items())
    )


def read_bands(labels: Sequence[Label], axis: AxisSpec, level: int = -1) -> list[Band | None]:
    """What each label covers: nothing for a field or shift-only column, None if unreadable."""
    texts = {
        index: label.path[level] if level < len(label.path) else ""
        for index, label in enumerate(labels)
        if not label.is_field and label.path[-1] not in axis.shift_only
    }
    bands: dict[int, Band | None] = {}
    if (is_odds := axis.type == "ratios") or axis.between == "down":
        parse = parse_ratio if is_odds else parse_threshold
        points = {index: point for index, text in texts.items() if (point := parse(text))}
        bands.update(zip(points, stretched_up(list(points.values()), is_odds), strict=True))
    else:
        for index, text in texts.items():
            band = parse_band(text, axis.dice)
            if band and (axis.type != "numbers" or (len(band), band[0].low) == (1, band[0].high)):
                bands[index] = band
    return [bands.get(index) if index in texts else () for index in range(len(labels))]


def name_tiers(label: Label, axis: AxisSpec) -> list[list[str]]:
    """What a player might call this label, from the surest names to the loosest."""
    *groups, leaf = label.path
    plain = [re.sub(r" ?\([^()]*\)", "", part) if "(" in part else part for part in label.path]
    group_names = [
        name
        for group, bare in zip(groups, plain, strict=False)
        for name in (group, bare, *axis.labels.get(group, LabelSpec()).aliases)
    ]
    listed = [part.strip() for part in plain[-1].replace(";", ",").split(",")]
    return [
        [label.name, " ".join(label.path), *label.spec.aliases],
        [leaf, " ".join(plain), plain[-1], *(f"{group} {plain[-1]}" for group in group_names)],
        [*listed, leaf.partition("(")[2].rstrip(")")],
        [*(part for each in listed for part in each.replace("&", "/").split("/")), *group_names],
    ]


def matching(labels: Sequence[Label], axis: AxisSpec, name: str) -> list[int]:
    """The labels that answer to a name, in the surest tier where any does."""
    wanted = name.strip()
    for fold in (str.strip, str.casefold):
        texts = [map(fold, (each.raw, each.name, *each.spec.aliases)) for each in labels]
        if exact := [index for index, own in enumerate(texts) if fold(wanted) in own]:
            return exact
    key = name_key(wanted)
    tiers = list(zip(*(name_tiers(label, axis) for label in labels), strict=True))
    # "pistol" finds "Pistols", but a code such as "S" is no plural.
    for each in (key, f"{key}s") if len(key) > 3 else (key,):
        for tier in tiers if key else ():
            if found := [i for i, names in enumerate(tier) if each in map(name_key, names)]:
                return found
    return []
