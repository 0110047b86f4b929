"""A rule's label names one thing, and its keys lead to another."""

import re
from collections.abc import Iterator, Mapping

from playaid.check.evidence import prose
from playaid.check.evidence.dossier import Dossier, Testimony, contradiction, listed
from playaid.check.outline import Declaration
from playaid.core.findings import Finding
from playaid.core.grid import Grid
from playaid.core.message import Message
from playaid.core.plan.inputs import Choice, Input

# After one of these, a name is not what the rule is for: "fights as infantry", "fire on cavalry".
_TURNS_AWAY = re.compile(
    r"\b(?:no|not|non|never|without|except|unless|only|than|as|like|against|vs"
    r"|a|an|by|on|at|to|in|into|of|with|from|across|over|through)\b",
    re.IGNORECASE,
)
_ALLOWS = re.compile(
    r"\b(?:only|except|but|unless|without|though|than|use|instead|while)\b|[.;:] \w", re.IGNORECASE
)
_LACKS = re.compile(
    r"\b(?:out|lack\w*|lost|absent|missing|dead|away|beyond|off|low|unless|except)\b|\wless\b",
    re.IGNORECASE,
)
_EXCEPTING = re.compile(r"\b(?:not|except|unless)(?: for)? $", re.IGNORECASE)
_JOINS_A_LIST = re.compile(r",? (?:or|and) |, ")
_PARTS_OF_A_LABEL = re.compile(r",|/| or | \| |\(.*?\)")


def wrong_choices(dossier: Dossier) -> Iterator[Finding]:
    for declaration in dossier.declarations:
        for_only = _forbids_another if declaration.data.get("refuses") else _is_for_another
        for key, contradicts in (("only", for_only), ("except", _excepts_another)):
            for name, values in declaration.data.get(key, {}).items():
                asked = dossier.inputs(declaration).get(name)
                if not asked or not _has_telling_names(asked):
                    continue
                ids = [str(value) for value in listed(values)]
                own = [choice for choice in asked.choices if choice.id in ids]
                others = _not_in_scope(asked, declaration)
                for witness in dossier.own_words(declaration):
                    if contradicts(witness, own, others):
                        claim = Message("{key} has {ids:quoted-or}", key=key, ids=tuple(ids))
                        yield contradiction(declaration, (key, name), claim, witness)


def _has_telling_names(asked: Input) -> bool:
    return bool(asked.choices) and {choice.id for choice in asked.choices} != {"yes", "no"}


def _not_in_scope(asked: Input, declaration: Declaration) -> list[Choice]:
    """The choices that the declaration has under no name. "Cavalry" may be the defender's."""
    scope = [declaration.data.get(key, {}) for key in ("only", "except")]
    values = [value for pattern in scope for each in pattern.values() for value in listed(each)]
    spoken_for = {prose.phrase(str(value)) for value in values}
    return [choice for choice in asked.choices if prose.phrase(choice.id) not in spoken_for]


def _mentions(choices: list[Choice], text: str) -> list[re.Match[str]]:
    names = [name for each in choices for name in _PARTS_OF_A_LABEL.split(each.id)]
    return [found for name in names if (found := prose.mention(name, text))]


def _apart(others: list[Choice], own: list[Choice], text: str) -> list[re.Match[str]]:
    """Mentions of other choices, but for the "woods" in a "light woods" that is its own."""
    taken = [range(*found.span()) for found in _mentions(own, text)]
    found = _mentions(others, text)
    return [each for each in found if not any(each.end() - 1 in span for span in taken)]


def _is_for_another(witness: Testimony, own: list[Choice], others: list[Choice]) -> bool:
    """A label names only another choice, or any words list another beside its own.

    label = "skirmishers"                  only = { unit = "infantry" }
    text = "No charge in woods or marsh"   only = { terrain = "Woods" }
    """
    text = witness.text
    strangers = _apart(others, own, text)
    if witness.source == "its label" and not _is_spoken_of(own, text):
        return any(not _TURNS_AWAY.search(text[: found.start()]) for found in strangers)
    return any(_side_by_side(one, other) for one in _mentions(own, text) for other in strangers)


def _forbids_another(witness: Testimony, own: list[Choice], others: list[Choice]) -> bool:
    """text = "Cavalry may not enter a rifle pit.", only = { unit = "infantry", … }"""
    text = witness.text
    says_what_is_allowed = _ALLOWS.search(text) or not prose.denies(text)
    if says_what_is_allowed or _is_spoken_of(own, text):
        return _is_for_another(witness, own, others)
    return bool(_apart(others, own, text))


def _is_spoken_of(choices: list[Choice], text: str) -> bool:
    names = " ".join(f"{each.id} {each.label}" for each in choices)
    return bool(prose.stems(names) & prose.stems(text))


def _side_by_side(one: re.Match[str], other: re.Match[str]) -> bool:
    first, second = sorted((one, other), key=lambda found: found.start())
    return bool(_JOINS_A_LIST.fullmatch(one.string[first.end() : second.start()]))


def _excepts_another(witness: Testimony, own: list[Choice], others: list[Choice]) -> bool:
    """label = "enfiladed (not skirmishers)", except = { unit = "infantry" }"""
    text = witness.text
    strangers = _apart(others, own, text)
    is_excepted = any(_EXCEPTING.search(text[: found.start()]) for found in strangers)
    return is_excepted and not _mentions(own, text)


def wrong_follow_ups(dossier: Dossier) -> Iterator[Finding]:
    """One titled "morale check" that leads to the overshoot chart, or waits on a `loss`."""
    for declaration in dossier.of_kind("next"):
        title = Testimony("its title", str(declaration.data.get("title", "")))
        chart = str(declaration.data.get("chart", ""))
        if chart and _titled_for_another_chart(dossier, title.text, chart):
            claim = Message("this leads to {chart}", chart=chart)
            yield contradiction(declaration, ("chart",), claim, title)
        if flag := _flag_left_unanswered(dossier, declaration, title.text):
            claim = Message("no follow-up waits on {flag}", flag=flag)
            yield contradiction(declaration, ("only",), claim, title)


def _titled_for_another_chart(dossier: Dossier, title: str, chart: str) -> bool:
    wanted = prose.stems(title)
    rolled = {grid.spec.name: _name_stems(grid) for grid in dossier.neighbours if grid.spec.dice}
    if not wanted or wanted & rolled.get(chart, wanted):
        return False
    return any(wanted <= names for names in rolled.values())


def _name_stems(grid: Grid) -> frozenset[str]:
    return prose.stems(" ".join((grid.spec.name, grid.spec.title, *grid.spec.aliases)))


def _flag_left_unanswered(dossier: Dossier, declaration: Declaration, title: str) -> str | None:
    """The legend has a flag of this very name, and neither this follow-up nor another tests it."""
    follow_ups = (declaration, *dossier.beside(declaration))
    tested = {name for each in follow_ups for name in _only(each)}
    for field, blank in dossier.spec.legend.defaults.items():
        is_its_name = blank is False and prose.stems(field) == prose.stems(title)
        if is_its_name and field not in tested and _only(declaration):
            return field
    return None


def _only(declaration: Declaration) -> Mapping[str, object]:
    only: Mapping[str, object] = declaration.data.get("only", {})
    return only


def wrong_lookups(dossier: Dossier) -> Iterator[Finding]:
    """`range` is looked up on a chart of `density`, and the procedure asks for `density` too."""
    for declaration in dossier.having("field"):
        name, chart = declaration.data.get("input", ""), declaration.data.get("chart")
        inputs = dossier.inputs(declaration)
        for grid in dossier.neighbours:
            if grid.spec.name != chart or name not in inputs or inputs[name].rows_of:
                continue
            axes = [axis for axis in (grid.rows, grid.columns) if len(axis.positions) > 1]
            for axis in axes[:1]:
                is_unlike = not prose.stems(f"{name} {inputs[name].label}") & prose.stems(axis.name)
                if axis.name in inputs and is_unlike:
                    claim = Message("this looks up {name}", name=name)
                    heading = Testimony(Message("the axis of {chart}", chart=chart), axis.name)
                    yield contradiction(declaration, ("input",), claim, heading)


def wrong_inputs(dossier: Dossier) -> Iterator[Finding]:
    """{ label = "terrain", input = "leader" }, where the player gives `terrain` too."""
    for declaration in dossier.having("label"):
        key = "of" if declaration.kind == "limits" else "input"
        inputs, label = dossier.inputs(declaration), str(declaration.data["label"])
        own = inputs.get(str(declaration.data.get(key)))
        if not own or prose.stems(f"{own.name} {own.label}") & prose.stems(label):
            continue
        used = str({name: value for name, value in declaration.data.items() if name != "label"})
        for other in inputs.values():
            is_named = prose.mention(other.name, label) and other.name not in used
            if is_named and not other.choices and not own.choices:
                claim = Message("this takes {name}", name=own.name)
                yield contradiction(declaration, (key,), claim, Testimony("its label", label))
                break


def wrong_answers(dossier: Dossier) -> Iterator[Finding]:
    """{ label = "enfilading fire", only = { enfilade = "no" } }"""
    for declaration in dossier.having("label"):
        label = str(declaration.data["label"])
        is_plain = not (prose.denies(label) or prose.undoes(label) or _LACKS.search(label))
        for name, value in _only(declaration).items():
            subject = prose.stems(name)
            is_spoken_of = subject and subject <= prose.stems(label) and not prose.denies(name)
            if value == "no" and is_plain and is_spoken_of:
                claim = Message("this is only for {name} no", name=name)
                yield contradiction(
                    declaration, ("only", name), claim, Testimony("its label", label)
                )
