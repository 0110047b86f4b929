"""What each axis is: names, numbers, bands or odds; and which of the two has the dice."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from playaid.check.damage import guess_damage
from playaid.core.bands import Band, parse_band, parse_ratio, parse_threshold
from playaid.core.dice import parse_dice
from playaid.core.labels import GROUP_JOINER
from playaid.core.names import slug
from playaid.core.words import quoted
from playaid.importer.draft import Draft, Slot
from playaid.importer.infer.dice import Fit, fit_dice
from playaid.importer.infer.titles import measure
from playaid.importer.looks import bare, is_dice_word, is_numeric, is_wordy, share
from playaid.sources.lookalikes import likely_reading

_TAKEN_NAMES = ("row", "column", "shift", "battle", "roll", "attacker", "defender", "")


def axis_type(labels: Sequence[str]) -> str:
    """From the whole header, since `1-2` is odds beside `2-1` and a range beside `3-4`."""
    numbers = [label for label in labels if is_numeric(label) or _mended(label, "any")]
    others = len(labels) - len(numbers)
    if not any(map(is_numeric, labels)) or others > max(len(labels) // 3, len(numbers) > 1):
        return "names"
    numbers = [label if is_numeric(label) else _mended(label, "any") or "" for label in numbers]
    odds = [label for label in numbers if parse_ratio(label)]
    with_one = share(
        re.search(r"(?<![\d.])1\+? ?(?:[-–/]|to)|(?:[-–/]|to) ?1(?![\d.])", o) for o in odds
    )
    dice = None if re.match(r"00\b", labels[0]) else parse_dice("d100")  # For a last "96-00".
    bands = [band for label in numbers if (band := parse_band(label, dice))]
    if len(odds) >= len(numbers) * 0.7 and (
        share(":" in label for label in odds) > 0.5 or (with_one >= 0.5 and _order(bands) < 1)
    ):
        return "ratios"
    if len(bands) < len(numbers) * 0.7 or (len(bands) > 1 and _order(bands, overlap=True) < 0.7):
        return "names"
    points = [band[0].low for band in bands if len(band) == 1 and band[0].low == band[0].high]
    if len(points) == len(bands) and len(set(points)) < len(points) * 0.8:
        return "names"  # Records that share a turn or a hex.
    steps = [abs(b - a) for a, b in pairwise(points) if a is not None and b is not None]
    skips = len(points) >= len(bands) - 2 and sum(step != 1 for step in steps) > 1
    if skips and not all(map(parse_threshold, numbers)):
        return "names"
    return "numbers" if skips or (len(points) == len(bands) == 2 and steps != [1]) else "bands"


def _order(bands: Sequence[Band], overlap: bool = False) -> float:
    """The share of steps that run the way that most do. With `overlap`, only the starts count."""
    ends = [
        (
            float("-inf") if b[0].low is None else b[0].low,
            float("inf") if b[-1].high is None else b[-1].high,
        )
        for b in bands
    ]
    if overlap:
        ends = [(low, low) for low, _ in ends]
    up = share(one[1] < other[0] for one, other in pairwise(ends))
    return max(up, share(other[1] < one[0] for one, other in pairwise(ends)))


def _mended(label: str, kind: str) -> str | None:
    """The label that OCR or a spreadsheet would have turned into this one."""
    parse = {"ratios": parse_ratio, "any": is_numeric}.get(kind, parse_band)
    if not label or len(label) > 12:
        return None
    if damage := guess_damage(label, lambda text: bool(parse(text))):
        return next(iter(damage.originals), None)
    if kind == "any" and ((len(label) > 1 and label.isalpha()) or label in tuple("SBZGL")):
        return None
    return likely_reading(label, lambda text: bool(parse(text)))


def infer_axes(draft: Draft) -> None:
    places = {"rows": draft.row_labels(), "columns": draft.column_labels()}
    labels = {
        role: [bare(draft.text(place).rpartition(GROUP_JOINER)[2]) for place in own]
        for role, own in places.items()
    }
    titles = _titles(draft)
    types = {role: axis_type(labels[role]) for role in places}
    if _corner_names_columns(titles["rows"], labels, types):
        titles = {"rows": "", "columns": titles["columns"] or titles["rows"]}
    rolled = (
        None if draft.toml.get("cells") == "rolls" else _dice_axis(draft, labels, titles, types)
    )
    if rolled == "columns" and is_dice_word(titles["rows"]):
        titles = {"rows": titles["columns"], "columns": titles["rows"]}
    if rolled == "rows" and is_dice_word(titles["columns"]) and not is_dice_word(titles["rows"]):
        titles = {"rows": titles["columns"], "columns": ""}
    if draft.toml.get("cells") == "rolls":
        types["rows"] = "names"
    for role in places:
        axis: dict[str, Any] = {}
        kind = "bands" if role == rolled else types[role]
        if role == rolled:
            axis |= _dice_keys(draft, role, places[role], labels[role], titles[role])
        else:
            taken = [draft.toml.get("rows", {}).get("name", ""), *_TAKEN_NAMES]
            axis |= _names(draft, role, kind, titles[role], labels[role], taken)
            axis |= {"type": kind} if kind != "names" else {}
        if role == "columns" and draft.column_title:
            axis["title"] = draft.column_title
        elif role == "rows" and not draft.corner and titles[role]:
            axis["title"] = titles[role]
        if kind != "names":
            axis |= _odd_labels(draft, role, kind, places[role], labels[role])
            axis |= _clamps(draft, kind, labels[role])
        if kind == "numbers":
            axis |= _between_numbers(draft, role, labels[role])
        draft.toml[role] = axis


def _titles(draft: Draft) -> dict[str, str]:
    """A corner such as `Die \\ Odds` names both axes."""
    corner = re.sub(r"^Unnamed: 0$", "", bare(draft.corner))  # As pandas fills a blank one.
    parts = [part.strip(" ↓→▼►") for part in re.split(r"\\|(?<=\w\w) ?/ ?(?=\w\w)|(?<=↓)", corner)]
    if len(parts) == 2 and ("\\" in corner or any(map(is_dice_word, parts))):
        return {"rows": parts[0], "columns": draft.column_title or parts[1]}
    if corner.endswith(("→", "►", "->")):
        return {"rows": draft.row_title, "columns": draft.column_title or corner.strip(" →►->")}
    return {"rows": f"{draft.row_title} {corner}".strip(), "columns": draft.column_title}


def _corner_names_columns(corner: str, labels: dict[str, list[str]], types: dict[str, str]) -> bool:
    """Whether it is `Odds` or `Differential`, and it is the columns that are such."""
    if re.search(r"(?i)\b(?:odds|ratios?)\b", corner):
        return types["columns"] == "ratios" != types["rows"]
    is_differential = bool(re.search(r"(?i)\bdiff", corner))
    return is_differential and _are_signed(labels["columns"]) and not _are_signed(labels["rows"])


def _are_signed(labels: list[str]) -> bool:
    return share(re.match(r"\D*[+\-−–]\d", label) for label in labels) > 0.4


def _context(draft: Draft) -> str:
    return " ".join((draft.title, *draft.key.notes))


def _dice_axis(
    draft: Draft, labels: dict[str, list[str]], titles: dict[str, str], types: dict[str, str]
) -> str | None:
    fits: dict[str, Fit] = {}
    for role, own in labels.items():
        named = is_dice_word(titles[role]) and share(map(parse_band, own)) >= 0.5
        numbers = types[role] in ("bands", "numbers") or (named and types[role] == "names")
        if numbers and len(own) > 1 and (fit := fit_dice(own, titles[role], _context(draft))):
            fits[role] = fit
    other = {"rows": "columns", "columns": "rows"}
    if "rows" in fits and is_dice_word(labels["rows"][0]):
        return "rows"
    for role in fits:
        if is_dice_word(titles[role]):
            return role
    for role in fits:
        if is_dice_word(titles[other[role]]):
            return role
    for role, fit in fits.items():
        beside_odds = types[other[role]] == "ratios"
        usual = fit.exact and fit.dice.name not in ("d4", "d8", "d12")
        if not titles[role] and (usual or fit.stated or beside_odds):
            return role
    return None


def _dice_keys(
    draft: Draft, role: str, places: list[Slot], labels: list[str], title: str
) -> dict[str, Any]:
    labels = _unshifted(draft, places, labels) if role == "rows" else labels
    readable = [label if parse_band(label) else _mended(label, "bands") or "" for label in labels]
    fit = fit_dice(readable, title, _context(draft))
    assert fit  # The same labels gave a fit when this axis was chosen.
    way = "down the side" if role == "rows" else "across the top"
    basis = (
        "as the chart says" if fit.stated else "by the labels" if fit.exact else "a guess: check it"
    )
    draft.assumed.append(
        f"roll: {fit.dice.name}{' with modifiers' * fit.modified}, {way} ({basis})"
    )
    return {"dice": fit.dice.name} | ({"modified": True} if fit.modified else {})


def _unshifted(draft: Draft, places: list[Slot], labels: list[str]) -> list[str]:
    """Where the word for dice has dropped into the first row, every label has dropped with it."""
    if not is_dice_word(labels[0]) or not all(label.isdigit() for label in labels[1:]):
        return labels
    mended = [*labels[1:], str(int(labels[-1]) + 1)]
    for place, was, now in zip(places, labels, mended, strict=True):
        reason = (
            f"The dice labels are shifted one row down, from {quoted(labels[0])} on the first row: "
            f"{quoted(was)} should be {quoted(now)}."
        )
        query = draft.line_doubt(place, reason, draft.text(place).replace(was, now, 1))
        # It is filed under the new label, which all but the last row have already.
        below = dict(pairwise(places)).get(place)
        draft.queries.append(query._replace(row=below[0], renames=False) if below else query)
    return mended


def _names(
    draft: Draft, role: str, kind: str, title: str, labels: list[str], taken: list[str]
) -> dict[str, Any]:
    whole = slug(re.sub(r"\(.*?\)", "", title), "_")
    whole = whole if len(whole) <= 30 and whole[:1].isalpha() else ""
    name = measure(title) if kind != "names" else ""
    if kind == "ratios":
        name = "odds"
    if role == "rows" and not whole and "terrain" in draft.title.lower() and kind == "names":
        name = "terrain"
    name = name or whole or ("differential" if kind == "bands" and _are_signed(labels) else "")
    first = whole.partition("_")[0] if whole.endswith(("_type", "_name")) else ""
    names = [each for each in dict.fromkeys((name, whole, first)) if each not in taken]
    what = {"ratios": "odds", "bands": "ranges", "numbers": "exact numbers", "names": "names"}[kind]
    numbers = [label for label in labels if is_numeric(label)] if kind != "names" else []
    ends = f", from {numbers[0]} to {numbers[-1]}" if len(numbers) > 1 else ""
    if names or kind != "names":
        draft.assumed.append(f"{names[0] if names else role[:-1]}: the {role} are {what}{ends}")
    return ({"name": names[0]} if names else {}) | ({"also": names[1:]} if names[1:] else {})


def _odd_labels(
    draft: Draft, role: str, kind: str, places: list[Slot], labels: list[str]
) -> dict[str, list[str]]:
    """A label that is no number is a column of another sort, or else a fault."""
    parse = parse_ratio if kind == "ratios" else parse_band
    keys: dict[str, list[str]] = {}
    doubted = {query.place for query in draft.queries}
    for index, (place, label) in enumerate(zip(places, labels, strict=True)):
        damage = label != "?" and guess_damage(label, lambda text: bool(parse(text)))
        if place in doubted or (parse(label) and not damage):
            continue
        now = _mended(label, kind) or _between(labels, index)
        if "shift" in label.lower():
            keys.setdefault("shift_only", []).append(label)
        elif role == "columns" and not now and not damage and (is_wordy(label) or label.isalpha()):
            name = GROUP_JOINER.join(map(bare, draft.text(place).split(GROUP_JOINER)))
            keys.setdefault("fields", []).append(name)
        else:
            what = "odds" if kind == "ratios" else "a number or a range"
            reason = f"The label {quoted(label)} does not read as {what}."
            if not label:
                reason = "The label is blank." + (f" It should be {quoted(now)}." if now else "")
            if damage:
                cause = str(damage.cause).removesuffix(".")
                reason = f"{cause[0].upper()}{cause[1:]}."
            if label:
                draft.doubt(place, reason, now and draft.text(place).replace(label, now, 1))
            else:
                draft.queries.append(draft.whole_line_doubt(draft.line(place), reason))
    return keys


def _between(labels: list[str], index: int) -> str | None:
    around = labels[max(index - 1, 0) : index] + labels[index + 1 : index + 2]
    if len(around) == 2 and all(re.fullmatch("[0-9]{1,3}", label) for label in around):
        low, high = sorted(map(int, around))
        return str(low + 1) if high - low == 2 else None
    return None


def _between_numbers(draft: Draft, role: str, labels: list[str]) -> dict[str, str]:
    """Numbers that skip and end in `16+` are the least value of each column."""
    if any(point and point.low != point.high for point in map(parse_threshold, labels)):
        draft.assumed.append(f"a value between two {role} uses the lower (a guess: check it)")
        return {"between": "down"}
    draft.assumed.append(
        f'a value between two {role} is refused: to use the lower, set between = "down"'
    )
    return {}


def _clamps(draft: Draft, kind: str, labels: list[str]) -> dict[str, str]:
    """An end is open only where a label or a note says that it is."""
    keys = {}
    ends = {
        bare(end).replace(":", "-").lstrip("+")
        for label in (labels[0], labels[-1])
        for end in (label, *re.findall(r"[+-]?\d+", label) * (kind != "ratios"))
    }
    for end, words in (
        ("below", "less|lower|worse|below|under"),
        ("above", "greater|more|higher|better|above|over"),
    ):
        pattern = (
            rf"(?i)\b(?:{words})(?: than)? ([+-]?\d[\d:-]*)[^.;]{{0,20}}?"
            r"\b(?:treated|resolved|counts?|use|uses|read|rolled)\b[^.;]{0,20}?\1"
        )
        for found in re.finditer(pattern, _context(draft)):
            if found[1].replace(":", "-").lstrip("+") in ends and end not in keys:
                keys[end] = "clamp"
                draft.assumed.append(f"anything {end} {found[1]} counts as that, as a note says")
    return keys
