"""Where the order of two declarations decides an answer. Elsewhere they may be moved freely."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from playaid.check.outline import Declaration
from playaid.core.bands import holds, parse_band

_SLOT = re.compile(r"\{\w+(?::(?:whole|minus|signed|fraction))?\}")
_SIGNED_SLOT = re.compile(r"\{\w+:signed\}")
_DIGITS = re.compile(r"[0-9]+")


def goes_after(later: Declaration, declarations: Sequence[Declaration]) -> list[str]:
    """The names of the earlier declarations that would answer otherwise if they came after it."""
    clash = _CLASHES.get(later.kind)
    if clash is None:
        return []
    names = []
    for earlier in declarations:
        if earlier is later:
            break
        is_beside_it = earlier.trail[:-1] == later.trail[:-1]
        if is_beside_it and clash(earlier, later) and not _exclusive(earlier, later, declarations):
            names.append(_name(earlier))
    return names


def _name(declaration: Declaration) -> str:
    captions = [declaration.data.get(key) for key in ("label", "text", "row", "input")]
    return declaration.name or " ".join(str(next(filter(None, captions), "")).split())


def _do_not_commute(one: Declaration, other: Declaration) -> bool:
    """Adding 2 and then halving is not halving and then adding 2."""
    ways = [each.data.get("how", "add") for each in (one, other)]
    return one.data.get("of") == other.data.get("of") and ways not in (["add"] * 2, ["times"] * 2)


def _share_a_result(one: Declaration, other: Declaration) -> bool:
    """With R to P and then P to D, an R ends as D. The other way round, it ends as P."""
    first, second = _table(one, "replace"), _table(other, "replace")
    touched_by_first = {*first, *map(str, first.values())}
    return bool(touched_by_first & set(second) or set(first) & set(map(str, second.values())))


def _read_the_same_text(one: Declaration, other: Declaration) -> bool:
    """`{cost}` and `{range}` both read a 2, and the first in the legend wins."""
    has_a_slot = _SLOT.search(one.name) or _SLOT.search(other.name)
    return bool(has_a_slot and _shapes(one.name) & _shapes(other.name))


def _shapes(code: str) -> set[str]:
    """The texts that a code reads, with 0 for any number."""
    signed = (_SIGNED_SLOT.sub(f"{sign}0", code) for sign in ("", "+", "-"))
    return {_DIGITS.sub("0", _SLOT.sub("0", each)) for each in signed}


def _share_a_roll(one: Declaration, other: Declaration) -> bool:
    """Of the outcomes "6" and "4 or more", the first takes the 6."""
    first, second = (parse_band(str(each.data.get("rolls"))) for each in (one, other))
    if not first or not second or one.data.get("against") != other.data.get("against"):
        return True
    ends = [end for span in (*first, *second) for end in (span.low, span.high) if end is not None]
    rolls = [end + step for end in ends for step in (-1, 0, 1)]
    return any(holds(first, roll) and holds(second, roll) for roll in rolls)


def _change_the_same_unit(one: Declaration, other: Declaration) -> bool:
    """Of two formation changes with one name, for one unit, the last holds."""
    units = set(_table(one, "becomes")) & set(_table(other, "becomes"))
    return bool(units) and one.data.get("name") == other.data.get("name")


def _both_speak(one: Declaration, other: Declaration) -> bool:
    """The answer is what each total `says`, in their order."""
    return "says" in one.data and "says" in other.data


def _exclusive(one: Declaration, other: Declaration, declarations: Sequence[Declaration]) -> bool:
    """Whether each is `only` for another answer to a question that takes one answer."""
    first, second = _table(one, "only"), _table(other, "only")
    for asked in declarations:
        is_own_input = asked.trail[:-1] == (*one.trail[:-2], "inputs")
        takes_one = not asked.data.get("many") and "from" not in asked.data
        is_in_both = asked.name in first and asked.name in second
        if not (is_own_input and takes_one and is_in_both):
            continue
        if _values(first[asked.name]).isdisjoint(_values(second[asked.name])):
            return True
    return False


def _table(declaration: Declaration, key: str) -> Mapping[str, Any]:
    value = declaration.data.get(key)
    return value if isinstance(value, dict) else {}


def _values(value: object) -> set[str]:
    return set(map(str, value)) if isinstance(value, list) else {str(value)}


_CLASHES: dict[str, Callable[[Declaration, Declaration], bool]] = {
    "changes": _change_the_same_unit,
    "legend": _read_the_same_text,
    "outcomes": _share_a_roll,
    "strengths": _do_not_commute,
    "substitutions": _share_a_result,
    "totals": _both_speak,
}
