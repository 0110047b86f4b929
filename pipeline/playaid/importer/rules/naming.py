"""Give each modifier and shift a short name, from the words that are printed for it.

Attacker is out of supply                    out-of-supply
Defender in a fort                           fort
Wizard: if attackers include wizard          wizard; or attacker-wizard, if the defender has one
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import count

from playaid.core.names import name_key, slug
from playaid.importer.rules.effects import side_of
from playaid.importer.rules.proposed import Adjustment

MAX_NAME_WORDS = 4

_SIDES = r"(?:attack|defend)(?:er|ing)s?|firers?|targets?|players?|units?|forces?"
_SMALL = r"a|an|the|any|is|are|was|has|have|if|when|in|on|at|to|for|per|each|every|of|with|by|from"
_OPENERS = re.compile(
    rf"^(?:(?:{_SIDES}|{_SMALL}|s|number|chose|chooses|includes?|uses?|occupies|attacks?"
    rf"(?= (?:a|in|up|from|with|is)))\b ?)+"
)
_CLOSERS = re.compile(
    rf"(?: (?:{_SMALL}|and|or|attacks?|attacking|present|involved|option|hex|during|this|current"
    rf"|turn))+$"
)
_ARTICLES = re.compile(r"\b(?:a|an|the|is|are|s) ")
# The inputs that a procedure may have of its own.
_TAKEN = (
    "attacker",
    "defender",
    "roll",
    "row",
    "column",
    "shift",
    "shifts",
    "modifier",
    "modifiers",
)
_TAKEN_TOO = ("drm", "seed", "terrain", "side", "battle", "procedure", "halving", "odds")


def named(adjustments: Sequence[Adjustment], inputs: Sequence[str]) -> list[Adjustment]:
    """Two effects of one printed condition share a name. `inputs` are the chart's own."""
    keys = [_identity(each) for each in adjustments]
    rules = dict(zip(keys, adjustments, strict=True))
    options = {key: _names(each) for key, each in rules.items()}
    taken = {name_key(name) for name in (*_TAKEN, *_TAKEN_TOO, *inputs)}
    names: dict[tuple[str, str, tuple[int, ...]], str] = {}
    for choice in range(len(next(iter(options.values()), ()))):
        unnamed = {key: options[key][choice] for key in rules if key not in names}
        used = set(map(name_key, names.values()))
        rivals = Counter(map(name_key, unnamed.values()))
        for key, name in unnamed.items():
            is_an_input = rules[key].is_counted and name_key(name) in taken
            is_used = name_key(name) in used
            if name and rivals[name_key(name)] == 1 and not is_an_input and not is_used:
                names[key] = name
    for key in rules:
        numbered = (f"{options[key][0] or 'rule'}-{number}" for number in count(1))
        names.setdefault(key, next(name for name in numbered if name not in names.values()))
    return [_with_name(each, names[key]) for key, each in zip(keys, adjustments, strict=True)]


def _identity(adjustment: Adjustment) -> tuple[str, str, tuple[int, ...]]:
    return adjustment.side, adjustment.label, adjustment.lines


def _with_name(adjustment: Adjustment, name: str) -> Adjustment:
    """An input's name has no hyphens."""
    return adjustment._replace(name=name.replace("-", "_") if adjustment.is_counted else name)


def _names(adjustment: Adjustment) -> tuple[str, ...]:
    """From the shortest to the fullest."""
    label = re.sub(r"\([^()]*\)", " ", adjustment.label).strip() or adjustment.label
    parts = re.split(r"[:;]", label)
    lead = next((part for part in parts if _OPENERS.sub("", slug(part, " "))), label)
    words = slug(lead, " ")
    core = _CLOSERS.sub("", _ARTICLES.sub("", _OPENERS.sub("", words))) or words
    short = _CLOSERS.sub("", " ".join(core.split()[:MAX_NAME_WORDS]))
    side = adjustment.side or side_of(adjustment.label)
    kind = adjustment.change.list.removesuffix("s")
    options = (
        short,
        f"{side} {short}",
        core,
        f"{side} {core}",
        adjustment.label,
        f"{short} {kind}",
    )
    return tuple(map(slug, options))
