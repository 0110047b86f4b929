"""Fields are named freely, so a misspelt one loads, and sets nothing that anyone reads."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from playaid.check.evidence import prose
from playaid.check.evidence.dossier import Dossier, declarations_of, listed
from playaid.check.outline import Declaration
from playaid.check.sequences import shared_length
from playaid.core.findings import Finding, Spot
from playaid.core.grid import Grid
from playaid.core.message import Message
from playaid.core.plan.tables import Terrain

MISSPELT = "misspelt"
FIELD_TYPE = "field-type"

_FLAG, _NUMBER, _WORDS = "true or false", "a number", "text"
# The fields that a path reads, and what it takes each to be.
_PATH_FIELDS = {
    **{name: _FLAG for name, kind in Terrain.__annotations__.items() if kind is bool},
    **dict.fromkeys(("cost", "night_cost", "road_cost", "free_levels", "allowance"), _NUMBER),
    **dict.fromkeys(("negates", "off_road"), _WORDS),
}
_MIN_LENGTH = 4  # Shorter names, such as "mp" and "map", are a letter apart by design.
_MIN_USES_IN_A_HABIT = 2


def misspelt_names(dossier: Dossier) -> Iterator[Finding]:
    """`prohibitted = true`, once, in a game where `prohibited` is set, read or spelt out."""
    uses = _uses(tuple(dossier.neighbours))
    usual = [name for name, count in uses.items() if count >= _MIN_USES_IN_A_HABIT]
    for declaration in dossier.declarations:
        for keys, name in _coined(declaration):
            if uses[name] > 1 or name in _PATH_FIELDS:
                continue
            meant = [other for other in (*usual, *_PATH_FIELDS) if _a_slip_of(other, name)]
            if not meant and keys[0] == "sets":
                own_words = " ".join(each.text for each in dossier.own_words(declaration))
                meant = sorted(_respelt(name, prose.words(own_words)))
            if meant:
                template = "{name:quoted} is nowhere else in the game. Did you mean {meant:quoted}?"
                cause = Message(template, name=name, meant=meant[0])
                yield Spot(declaration.place(*keys)).warning(MISSPELT, cause)


def _coined(declaration: Declaration) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each name that nothing else has to define, with the keys that lead to it."""
    for table in ("sets", "defaults"):
        for field, value in declaration.data.get(table, {}).items():
            yield (table, field), field
            yield from (((table, field), text) for text in listed(value) if isinstance(text, str))
    for key in ("unlisted", "barred"):
        yield from (((key,), str(name)) for name in listed(declaration.data.get(key, [])))


@lru_cache(maxsize=1)  # Each chart of a game asks in turn.
def _uses(grids: tuple[Grid, ...]) -> Counter[str]:
    """How often the game has each name. What a slot or a label defines is right by itself."""
    uses: Counter[str] = Counter()
    for grid in grids:
        for declaration in declarations_of(grid):
            uses.update(name for _, name in _coined(declaration))
            for table in ("only", "except"):
                for name, values in declaration.data.get(table, {}).items():
                    uses.update([name, *map(str, listed(values))])
        defined = [name for code in grid.spec.legend.codes.values() for name, _ in code.slots]
        for label in (*grid.rows.labels, *grid.columns.labels):
            defined += label.name.split(", ")
        uses.update(dict.fromkeys(defined, _MIN_USES_IN_A_HABIT))
    return uses


def _a_slip_of(right: str, name: str) -> bool:
    """A letter doubled, lost from the middle, or two changed round.

    Another letter at either end makes another name, as in `step` and `steps`, or `dloss`.
    """
    if min(len(right), len(name)) < _MIN_LENGTH or abs(len(right) - len(name)) > 1 or right == name:
        return False
    at = shared_length(right, name)
    if right[at : at + 1].isdigit() or name[at : at + 1].isdigit():
        return False
    is_doubled = name == right[:at] + right[at - 1 : at] + right[at:]
    is_lost = 0 < at < len(name) and name == right[:at] + right[at + 1 :]
    is_swapped = name == right[:at] + right[at : at + 2][::-1] + right[at + 2 :]
    return is_doubled or is_lost or is_swapped


def _respelt(name: str, words: Iterable[str]) -> Iterator[str]:
    """`disorddered`, on a code that means "disordered". A lost letter may be an abbreviation."""
    for word in {form for each in words for form in (each, each.removesuffix("s"))}:
        for part in prose.words(name):
            if len(part) >= len(word) and _a_slip_of(word, part):
                yield name.replace(part, word)


def fields_of_another_type(dossier: Dossier) -> Iterator[Finding]:
    """`barrier = 5` on a movement chart, or `routed = "attacker"` where it is otherwise a flag."""
    setters = [each for each in (*dossier.declarations, *dossier.elsewhere) if "sets" in each.data]
    is_a_path = bool(dossier.of_kind("path"))
    for declaration in dossier.having("sets"):
        for field, value in declaration.data["sets"].items():
            others = [each.data["sets"] for each in setters if each is not declaration]
            usual = _usual_type(field, value, others)
            if is_a_path:
                usual = _PATH_FIELDS.get(field, usual)
            if usual and usual != _type_of(value) and value != "unknown":
                template = "{field} is {usual}, but this sets it to {found}"
                cause = Message(template, field=field, usual=usual, found=_type_of(value))
                advice = "Is it the field that you meant?"
                yield Spot(declaration.place("sets", field)).warning(FIELD_TYPE, cause, advice)


def _usual_type(field: str, value: object, others: Iterable[Mapping[str, object]]) -> str | None:
    """A number goes with anything: a loss may be 2 or "all", and a retreat 2 or just true."""
    types = [_type_of(sets[field]) for sets in others if field in sets]
    is_a_habit = len(types) >= _MIN_USES_IN_A_HABIT and len(set(types)) == 1
    if not is_a_habit or _NUMBER in (types[0], _type_of(value)) or value is False:
        return None
    return types[0]


def _type_of(value: object) -> str:
    if isinstance(value, bool):
        return _FLAG
    return _WORDS if isinstance(value, str | list) else _NUMBER
