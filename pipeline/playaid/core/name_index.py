"""Every name that an axis's labels answer to, indexed once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from playaid.core.errors import PlayaidError
from playaid.core.labels import Label, without_number
from playaid.core.message import Message
from playaid.core.names import name_key, unknown_name
from playaid.core.spec import AxisSpec

# "pistol" finds "Pistols", but a code such as "S" is no plural.
MIN_SINGULAR_LENGTH = 4

_BRACKETS = re.compile(r" ?\([^()]*\)")

Positions = tuple[int, ...]


class NameIndex(NamedTuple):
    """From the surest way to match a name to the loosest, each with the labels that it finds."""

    axis: str
    labels: tuple[str, ...]
    unlisted: tuple[str, ...]
    exact: Mapping[str, Positions]
    caseless: Mapping[str, Positions]
    by_key: Mapping[str, Positions]  # Without spaces, accents and punctuation too.
    aliases: Mapping[str, str]  # Each loose name, and the label to suggest for it.


def index_names(labels: Sequence[Label], axis: AxisSpec) -> NameIndex:
    given_names = [(label.raw, label.name, *label.spec.aliases) for label in labels]
    tiers_by_label = [_name_tiers(label, axis) for label in labels]

    by_key: dict[str, Positions] = {}
    for tier in zip(*tiers_by_label, strict=True):
        by_key = _index(tier, name_key) | by_key
    by_key.pop("", None)

    aliases: dict[str, str] = {}
    for label, tiers in zip(labels, tiers_by_label, strict=True):
        for tier_names in tiers:
            aliases |= dict.fromkeys(tier_names, without_number(label.name))

    return NameIndex(
        axis=axis.name,
        labels=tuple(label.name for label in labels),
        unlisted=axis.unlisted,
        exact=_index(given_names, str.strip),
        caseless=_index(given_names, str.casefold),
        by_key=by_key,
        aliases=aliases,
    )


def _index(names: Iterable[Iterable[str]], fold: Callable[[str], str]) -> dict[str, Positions]:
    index: dict[str, Positions] = {}
    for position, own_names in enumerate(names):
        for key in dict.fromkeys(map(fold, own_names)):
            index[key] = (*index.get(key, ()), position)
    return index


def _name_tiers(label: Label, axis: AxisSpec) -> list[list[str]]:
    """What a player might call a label, from the surest names to the loosest.

    Of "Water | Run, Ford/Bridge (shallow)", these are among the names in each tier:

        whole       Water Run, Ford/Bridge (shallow)
        shortened   Run, Ford/Bridge
        listed      Run; Ford/Bridge; shallow
        fragments   Ford; Bridge; Water
    """
    *groups, leaf = label.path
    unbracketed = [_BRACKETS.sub("", part) for part in label.path]
    short_leaf = unbracketed[-1]

    group_names: list[str] = []
    for group, short_group in zip(groups, unbracketed, strict=False):
        group_names += [group, short_group, *axis.aliases_of(group)]

    items = [item.strip() for item in re.split("[,;]", short_leaf)]
    in_brackets = leaf.partition("(")[2].rstrip(")")

    whole = [label.name, " ".join(label.path), *label.spec.aliases]
    shortened = [leaf, " ".join(unbracketed), short_leaf]
    shortened += [f"{group} {short_leaf}" for group in group_names]
    listed = [*items, in_brackets]
    fragments = [part for item in items for part in re.split("[&/]", item)]
    return [whole, shortened, listed, fragments + group_names]


def matching(index: NameIndex, name: str) -> Positions:
    """The labels that answer to a name, by the surest way in which any does."""
    wanted = name.strip()
    found = index.exact.get(wanted) or index.caseless.get(wanted.casefold())
    if found:
        return found
    key = name_key(wanted)
    if key not in index.by_key and len(key) >= MIN_SINGULAR_LENGTH:
        key += "s"
    return index.by_key.get(key, ())


def all_named(index: NameIndex, name: str) -> Positions:
    """As `matching`, but a name that no label answers to is refused."""
    found = matching(index, name)
    if not found:
        known = [*map(without_number, index.labels), *index.unlisted]
        raise unknown_name(index.axis, name, known, index.aliases)
    return found


def only_named(index: NameIndex, name: str) -> int:
    found = all_named(index, name)
    if len(found) > 1:
        options = tuple(index.labels[position] for position in found)
        template = "The {axis} {name:quoted} could be {options:quoted-or}."
        cause = Message(template, axis=index.axis, name=name, options=options)
        raise PlayaidError(cause, "ambiguous-name")
    return found[0]


def unlisted_name(index: NameIndex, name: object) -> str | None:
    """The chart's spelling of a name that it leaves out because it has no effect."""
    for unlisted in index.unlisted:
        if name_key(unlisted) == name_key(str(name)):
            return unlisted
    return None
