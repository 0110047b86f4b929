"""Tell a change as a player would: "morale, half losses: was +1, now -1".

None of these words is stored, so they may be changed freely.
"""

from playaid.check.outline import CHART, NAMED_MEMBERS
from playaid.check.record.changes import RuleChange
from playaid.check.record.statements import AFTER, JOINER, USUAL, Stated, Statement
from playaid.check.sequences import shared_length
from playaid.core.message import Message, Words
from playaid.core.numbers import parse_number
from playaid.core.words import listing, quoted, signed

_MAX_NAME_LENGTH = 32  # A longer label gives way to an alias, and a longer text is cut.
_WORDS_AROUND_AN_EDIT = 3

_NOUNS = {
    "amounts": "amount",
    "battles": "battle",
    "changes": "change of formation",
    "extras": "step",
    "house_rules": "house rule",
    "inputs": "input",
    "labels": "label",
    "legend": "result",
    "limits": "limit",
    "marks": "mark",
    "modifiers": "modifier",
    "next": "follow-up",
    "notes": "note",
    "outcomes": "outcome",
    "reminders": "reminder",
    "scales": "scale",
    "shifts": "shift",
    "strengths": "change of strength",
    "substitutions": "substitution",
    "totals": "total",
}
_PHRASES = {
    "above": "above the table",
    "also": "other names",
    "amount": "",
    "below": "below the table",
    "carry": "hands on",
    "except": "except for",
    "many": "takes several",
    "max_shift": "greatest shift",
    "max_modifier": "greatest modifier",
    "means": "meaning",
    "only": "only for",
    "replace": "what becomes of",
    "sets": "",
    "text": "",
}


def told(chart: str, change: RuleChange) -> Message:
    rule = ", ".join(filter(None, (chart, _rule_name(change.statement))))
    if change.was is None:
        return Message("{rule}: is new", rule=rule)
    if change.now is None:
        return Message("{rule}: has gone", rule=rule)
    differences = [_difference(key, change.was, change.now) for key in change.keys]
    return Message("{rule}: {differences}", rule=rule, differences=_joined(differences))


def _joined(parts: list[Message]) -> Words:
    first, *rest = parts
    return Message("{first}; {rest}", first=first, rest=_joined(rest)) if rest else first


def _rule_name(statement: Statement) -> str:
    """Such as `result "K"`, `half losses` or `follow-up "morale check"`."""
    steps = statement.heading.split(JOINER)
    if steps == [CHART]:
        return ""
    procedure = steps[1:2] if steps[0] == "procedures" and len(steps) > 2 else []
    kind, name = steps[-2:] if len(steps) > 1 else ("", steps[0])
    if kind == "choices":
        own_name = _choice_name(statement, name)
    elif kind in _NOUNS and kind in NAMED_MEMBERS:
        own_name = f"{_NOUNS[kind]} {quoted(name)}"
    else:
        own_name = f"{_NOUNS.get(name, name)} {_caption(statement)}".strip()
    return ", ".join([*procedure, own_name])


def _choice_name(choice: Statement, key: str) -> str:
    label, aliases = str(choice.terms.get("label", key)), choice.terms.get("aliases")
    if len(label) <= _MAX_NAME_LENGTH or not aliases:
        return label
    return max(map(str, aliases), key=len) if isinstance(aliases, list) else str(aliases)


def _caption(statement: Statement) -> str:
    """What tells one member of a list from the others."""
    for key in ("label", "title", "text", "name", "row", "input"):
        if key in statement.terms and statement.heading not in ("rows", "columns"):
            text = str(statement.terms[key])
            if len(text) > _MAX_NAME_LENGTH:
                text = text[:_MAX_NAME_LENGTH].rsplit(" ", 1)[0] + "…"
            return quoted(text)
    return ""


def _difference(key: str, before: Statement, after: Statement) -> Message:
    first, *rest = key.split(JOINER)
    what = " ".join([_PHRASES.get(first, first), *rest]).replace("_", " ").strip()
    was, now = (each.terms.get(key, USUAL.get(key)) for each in (before, after))
    if key == AFTER:
        names = [_shown(key, each, after) if each else "none" for each in (was, now)]
        template = "its order matters: it came after {was}, and now after {now}"
        return Message(template, was=names[0], now=names[1])
    if isinstance(was, list) and isinstance(now, list) and set(map(str, was)) ^ set(map(str, now)):
        return _change_of_members(what, was, now)
    if isinstance(was, str) and isinstance(now, str):
        was, now = _around_the_edit(was, now), _around_the_edit(now, was)
    template = "{what} was {was}, now {now}" if what else "was {was}, now {now}"
    return Message(template, what=what, was=_shown(key, was, before), now=_shown(key, now, after))


def _change_of_members(what: str, was: list[Stated], now: list[Stated]) -> Message:
    lost = tuple(str(member) for member in was if member not in now)
    gained = tuple(str(member) for member in now if member not in was)
    if lost and gained:
        template = "{what} had {lost:quoted-and}, now {gained:quoted-and} instead"
    elif lost:
        template = "{what} no longer has {lost:quoted-and}"
    else:
        template = "{what} now has {gained:quoted-and} too"
    return Message(template, what=what, lost=lost, gained=gained)


def _around_the_edit(text: str, other: str) -> str:
    """Of a long text, the words in which it differs from the other, and a few on each side."""
    words, others = text.split(" "), other.split(" ")
    start = max(0, shared_length(words, others) - _WORDS_AROUND_AN_EDIT)
    end = len(words) - max(0, shared_length(words[::-1], others[::-1]) - _WORDS_AROUND_AN_EDIT)
    if len(text) <= 2 * _MAX_NAME_LENGTH or start >= end:
        return text
    return " ".join(words[start:end])


def _shown(key: str, value: Stated | None, statement: Statement) -> str:
    if value is None:
        return "not given"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return listing((_shown(key, member, statement) for member in value), "and")
    number = parse_number(value)
    if key == "amount" and number is not None:
        return str(number) if "how" in statement.terms else signed(number)
    return quoted(value) if isinstance(value, str) else str(value)
