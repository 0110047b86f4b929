"""Each battle has the charts that its procedures need, and those that are headed with its name."""

from collections.abc import Iterable, Iterator

from playaid.check.evidence import prose
from playaid.check.evidence.dossier import Dossier, Testimony, contradiction, listed
from playaid.check.outline import CHART, Declaration
from playaid.core.findings import Finding, Spot
from playaid.core.game import Battle
from playaid.core.message import Message
from playaid.core.spec import Spec

LACKS_CHART = "battle-lacks-chart"

_EXCEPTIONS = "except but unless other differs unlike see"


def _battles_of(spec: Spec) -> list[str]:
    return list(spec.battles or spec.game.battles)


def charts_that_battles_lack(dossier: Dossier) -> Iterator[Finding]:
    """Fire needs a weapon from one of two range charts, and neither is for Kelly's Ford."""
    for declaration in dossier.having("rows_of"):
        asked = dossier.inputs(declaration).get(declaration.name)
        if asked and asked.required:
            yield from _lacking(dossier, declaration, "rows_of")
    for declaration in dossier.having("charts"):
        scope = {*declaration.data.get("only", {}), *declaration.data.get("except", {})}
        if "battle" not in scope:
            yield from _lacking(dossier, declaration, "charts")
    for declaration in dossier.of_kind("next"):
        # One that waits on another chart's field, or on a battle, may never come up elsewhere.
        waits_on = {*declaration.data.get("only", {}), *declaration.data.get("except", {})}
        if "chart" in declaration.data and waits_on <= dossier.spec.legend.defaults.keys():
            yield from _lacking(dossier, declaration, "chart")


def _lacking(dossier: Dossier, declaration: Declaration, key: str) -> Iterator[Finding]:
    names = tuple(str(name) for name in listed(declaration.data[key]))
    specs = [grid.spec for grid in dossier.neighbours if grid.spec.name in names]
    served = {battle for spec in specs for battle in _battles_of(spec)}
    lacking = tuple(battle for battle in _battles_of(dossier.spec) if battle not in served)
    if lacking and len(specs) == len(names):
        template = "this needs {charts:or}, which {battles:and} cannot use"
        cause = Message(template, charts=names, battles=lacking)
        advice = "Give the battle such a chart, or say which battles this is for."
        yield Spot(declaration.place(key)).warning(LACKS_CHART, cause, advice)


def scales_that_battles_lack(dossier: Dossier) -> Iterator[Finding]:
    """A heading with a line for each scale, and a battle that reads neither line, or both."""
    for declaration in dossier.of_kind("rows", "columns"):
        axis = dossier.spec.rows if declaration.kind == "rows" else dossier.spec.columns
        for battle in _battles_of(dossier.spec) if axis.scales else ():
            count = sum(battle in scale for scale in axis.scales)
            if count != 1:
                template = "{battle} uses this chart, and is in {count} of its scales"
                cause = Message(template, battle=battle, count=count)
                advice = "Put it in just one, or take it out of this chart's battles."
                yield Spot(declaration.place("scales")).warning(LACKS_CHART, cause, advice)


def wrong_battles(dossier: Dossier) -> Iterator[Finding]:
    """`battles` leaves out one that the chart names.

    (Applicable to Kelly's Ford and Brandy Station)       a line that the chart cites
    Level   Kelly's Ford   Brandy Station                 or its own heading
    """
    spec = dossier.spec
    if not spec.battles:
        return
    header = ", ".join(label.name for label in dossier.grid.columns.labels)
    headings = [Testimony("its title", spec.title), Testimony("its heading", header)]
    for witness in (*headings, *dossier.around_the_table()):
        if prose.denies(witness.text) or prose.stems(witness.text) & prose.stems(_EXCEPTIONS):
            continue
        left_out = _named(spec.game.battles.values(), witness.text) - set(spec.battles)
        if left_out:
            claim = Message("this chart is not for {battles:or}", battles=tuple(sorted(left_out)))
            yield contradiction(dossier.of_kind(CHART)[0], ("battles",), claim, witness)
            return


def _named(battles: Iterable[Battle], text: str) -> set[str]:
    """The longest title first, so that "Second Bull Run" is not taken for "Bull Run" too."""
    named = set()
    for battle in sorted(battles, key=lambda battle: -len(battle.title)):
        found = prose.mention(battle.title, text)
        if found and prose.numbers(battle.title) <= prose.numbers(text):
            named.add(battle.id)
            text = text[: found.start()] + "," + text[found.end() :]
    return named
