"""What a code, a mark or a label `sets`, against what it is said to mean."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from playaid.check.evidence import prose
from playaid.check.evidence.dossier import Dossier, Testimony, contradiction
from playaid.check.outline import Declaration
from playaid.core.findings import Finding
from playaid.core.message import Message
from playaid.core.numbers import parse_number

# Other words for a field that many charts have.
_SYNONYMS = {
    "allowance": "mp",
    "cost": "mp",
    "loss": "lose lost killed",
    "range": "reach",
    "shift": "left right",
}
_IN_BRACKETS = re.compile(r"\((\d{1,3})\)")
_DECREASES = "left less minus lower reduce subtract fewer lose lost down drop worse penalty back"
_PERMISSIONS = ("value", "allowed", "permitted")  # Flags that a plain Yes or No stands for.
_PLAIN_ANSWERS = {"yes": True, "no": False}
_MAX_WORDS_AFTER_A_DENIAL = 2  # "No morale check" denies it; "no loss, so check morale" does not.
_MAX_OPENING_WORDS = 3  # "Check morale too" is about one flag. A longer clause may only mention it.
# So many codes must each name the value that they set, before one that does not stands out.
_MIN_CODES_IN_A_HABIT = 2


def wrong_fields(dossier: Dossier) -> Iterator[Finding]:
    for declaration in dossier.having("sets"):
        for field, value in declaration.data["sets"].items():
            witnesses = _against(dossier, declaration, field, value)
            if witness := next(witnesses, None):
                claim = Message("this sets {field} to {value}", field=field, value=_shown(value))
                yield contradiction(declaration, ("sets", field), claim, witness)


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} = {_shown(each)}" for name, each in value.items())
    return str(value).lower() if isinstance(value, bool) else str(value)


def _against(
    dossier: Dossier, declaration: Declaration, field: str, value: object
) -> Iterator[Testimony]:
    # A cited line may define several codes, so only their own words say which flag is whose.
    own_words = list(dossier.own_words(declaration))
    if isinstance(value, bool):
        verdicts = [(each, _flag_stated(field, each.text)) for each in own_words]
        if all(verdict != value for _, verdict in verdicts):
            yield from (each for each, verdict in verdicts if verdict is not None)
    elif isinstance(value, str):
        yield from _names_another_value(dossier, declaration, lambda each: _sets(each).get(field))
    elif _numbers_in(value):
        for witness in (*dossier.testimony(declaration), *dossier.own_row(declaration)):
            wrong_size = _states_another_size(declaration, field, witness.text)
            if wrong_size or _states_another_sign(dossier, declaration, field, witness.text):
                yield witness


def _flag_stated(field: str, text: str) -> bool | None:
    """What a text says of a flag, if anything.

    morale_check     "Check morale too"       True
    morale_check     "no morale check"        False
    no_retreat       "need not retreat"       True
    """
    if field in _PERMISSIONS and prose.phrase(text) in _PLAIN_ANSWERS:
        return _PLAIN_ANSWERS[prose.phrase(text)]
    wanted = prose.stems(field)
    about_it = [each for each in prose.clauses(text) if wanted and wanted <= prose.stems(each)]
    verdicts = {_affirms(clause, wanted) for clause in about_it}
    if len(verdicts) != 1 or (verdict := verdicts.pop()) is None:
        return None
    return verdict != prose.denies(field)


def _affirms(clause: str, wanted: frozenset[str]) -> bool | None:
    """None, where a clause denies or undoes something that may not be the flag."""
    if not prose.denies(clause) and not prose.undoes(clause):
        return True
    words = prose.words(clause)
    first = next(at for at, word in enumerate(words) if prose.stems(word) & wanted)
    just_before = " ".join(words[max(0, first - _MAX_WORDS_AFTER_A_DENIAL) : first])
    return False if prose.denies(just_before) else None


def _numbers_in(value: object) -> set[Fraction]:
    if isinstance(value, Mapping):
        return set[Fraction]().union(*map(_numbers_in, value.values()))
    number = None if isinstance(value, str | list) else parse_number(value)
    return set() if number is None else {number}


def _sizes_given_for(field: str, text: str) -> set[Fraction]:
    """The numbers in each clause that speaks of the field: 2, in "it lands in the second ring"."""
    sizes = set()
    if field == "allowance":
        sizes |= set(map(Fraction, _IN_BRACKETS.findall(text)))
    parts = [word for word in prose.words(field) if prose.stems(word)]
    for clause in prose.clauses(text):
        spoken = prose.stems(clause)
        if parts and all(spoken & prose.stems(f"{w} {_SYNONYMS.get(w, '')}") for w in parts):
            sizes |= prose.numbers(clause)
            if any(prose.mention(f"no {word}", clause) for word in parts):
                sizes.add(Fraction(0))
    return sizes


def _states_another_size(declaration: Declaration, field: str, text: str) -> bool:
    """ "2 formations act" sets formations = 3: a number that is said, for one that is set."""
    sets = declaration.data["sets"]
    unexplained = _sizes_given_for(field, text) - set(map(abs, _numbers_in(sets)))
    said = prose.numbers(text)
    if {"a", "an"} & set(prose.words(text)):
        said.add(Fraction(1))
    unsaid = set(map(abs, _numbers_in(sets[field]))) - said
    if isinstance(sets[field], Mapping) and _sizes_given_for(field, text):
        return bool(unsaid) or len(said) > len(_numbers_in(sets[field])) < len(sets[field])
    return bool(unexplained and unsaid) and not _is_worked_out(text)


def _is_worked_out(text: str) -> bool:
    """In "2 more" or "double 2", the number is not the value itself."""
    return bool(prose.stems(text) & prose.stems("more extra plus double twice half halved times"))


def _states_another_sign(dossier: Dossier, declaration: Declaration, field: str, text: str) -> bool:
    values = _numbers_in(declaration.data["sets"][field])
    if not _sizes_given_for(field, text) & set(map(abs, values)):
        return False
    signed = prose.signed_numbers(text)
    if signed:
        return "loss" not in field and any(v not in signed and -v in signed for v in values)
    ways = {"left", "right"} & set(prose.words(text))
    if "shift" in field and len(ways) == 1 and ways.isdisjoint(prose.words(field)):
        return max(values) > 0 if "left" in ways else min(values) < 0
    is_a_decrease = prose.stems(text) & prose.stems(_DECREASES)
    return min(values) < 0 and not is_a_decrease and _is_a_count(dossier, declaration, field)


def _is_a_count(dossier: Dossier, declaration: Declaration, field: str) -> bool:
    """Whether the chart has other values of a field, and none below 0."""
    others = [_sets(each).get(field) for each in dossier.beside(declaration)]
    values = set[Fraction]().union(*map(_numbers_in, others))
    return bool(values) and min(values) >= 0


def _names_another_value(
    dossier: Dossier, declaration: Declaration, value_of: Callable[[Declaration], object]
) -> Iterator[Testimony]:
    """Each other code that speaks of the attacker or the defender `affects` that side.

    Ar = { means = "the attacker retreats", sets = { affects = "defender" } }
    """
    others = [each for each in dossier.beside(declaration) if value_of(each)]
    values = {str(value_of(each)) for each in (declaration, *others)}

    def named(each: Declaration) -> set[str]:
        texts = [witness.text for witness in dossier.own_words(each)]
        return {value for value in values if any(prose.mention(value, text) for text in texts)}

    def names_its_own(each: Declaration) -> bool:
        return value_of(each) in named(each)

    speaking = [each for each in others if named(each)]
    is_a_habit = len(speaking) >= _MIN_CODES_IN_A_HABIT and all(map(names_its_own, speaking))
    if is_a_habit and not names_its_own(declaration):
        for witness in dossier.own_words(declaration):
            if any(prose.mention(value, witness.text) for value in values):
                yield witness


def wrong_tones(dossier: Dossier) -> Iterator[Finding]:
    """A result is coloured for the defender, and like no other, speaks only of the attacker."""
    for declaration in dossier.having("tone"):
        witnesses = _names_another_value(dossier, declaration, lambda each: each.data.get("tone"))
        is_for_a_side = declaration.data["tone"] in ("attacker", "defender")
        if is_for_a_side and (witness := next(witnesses, None)):
            claim = Message("the tone is {tone}", tone=declaration.data["tone"])
            yield contradiction(declaration, ("tone",), claim, witness)


def wrong_flags(dossier: Dossier) -> Iterator[Finding]:
    """It sets a flag that its words do not speak of, in place of the one that they start with.

    D = { means = "disordered", sets = { routed = true } }
    """
    setters = dossier.having("sets")
    flags = {name for each in setters for name, value in _sets(each).items() if value is True}
    for declaration in setters:
        witnesses = list(dossier.own_words(declaration))
        spoken = prose.stems(" ".join(witness.text for witness in witnesses))
        own = [name for name, value in _sets(declaration).items() if value is True]
        strays = [name for name in own if prose.stems(name) and not prose.stems(name) & spoken]
        for flag in sorted(flags - set(_sets(declaration))) if strays else ():
            for witness in witnesses:
                opening = prose.clauses(witness.text)[0]
                if _flag_stated(flag, opening) and len(prose.stems(opening)) <= _MAX_OPENING_WORDS:
                    claim = Message("this sets {stray} and not {flag}", stray=strays[0], flag=flag)
                    yield contradiction(declaration, ("sets", strays[0]), claim, witness)
                    break


def _sets(declaration: Declaration) -> Mapping[str, Any]:
    sets: Mapping[str, Any] = declaration.data.get("sets", {})
    return sets
