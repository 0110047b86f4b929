"""Charts for different battles say the same thing in the same words, and set different fields."""

from collections.abc import Iterator

from playaid.check.evidence import prose
from playaid.check.evidence.dossier import CONTRADICTED, Dossier
from playaid.check.outline import Declaration
from playaid.core.findings import Finding, Spot
from playaid.core.message import Message


def unlike_twins(dossier: Dossier) -> Iterator[Finding]:
    """Two range charts have one mark, with one meaning.

    range-east:  "*" = { means = "Roll for overshoot.", sets = { overshoot = true } }
    range-west:  "*" = { means = "Roll for overshoot.", sets = { overshoot = false } }
    """
    own_battles = set(dossier.spec.battles)
    alternatives = {
        grid.spec.keys.path: grid.spec.name
        for grid in dossier.neighbours
        if own_battles and grid.spec.battles and own_battles.isdisjoint(grid.spec.battles)
    }
    others = [each for each in dossier.elsewhere if each.file in alternatives]
    for declaration in dossier.having("sets"):
        for twin in others:
            if _are_twins(declaration, twin) and (field := _disputed_field(declaration, twin)):
                template = "{chart} has {name:quoted} in the same words, but sets {field} otherwise"
                chart = alternatives[twin.file]
                cause = Message(template, chart=chart, name=declaration.name, field=field)
                advice = "Mend whichever is wrong. If they do differ, say how in their meanings."
                yield Spot(declaration.place("sets", field)).warning(CONTRADICTED, cause, advice)
                break


def _are_twins(one: Declaration, other: Declaration) -> bool:
    if one.kind != other.kind or "sets" not in other.data:
        return False
    if one.kind == "labels":
        return bool(prose.phrase(one.name)) and prose.phrase(one.name) == prose.phrase(other.name)
    return (one.name, one.data.get("means")) == (other.name, other.data.get("means"))


def _disputed_field(one: Declaration, other: Declaration) -> str | None:
    """A label's numbers may well differ by battle, and either twin may set more than the other."""
    ours, theirs = one.data["sets"], other.data["sets"]
    for field, value in ours.items():
        may_vary = one.kind == "labels" and not isinstance(value, str)
        if field in theirs and theirs[field] != value and not may_vary:
            return str(field)
        if field not in theirs and theirs.keys() - ours.keys() and len(ours) == len(theirs):
            return str(field)
    return None
