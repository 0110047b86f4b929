"""A rule for some rows of another chart, against what those rows say.

Slope    Attacker halved uphill.         how = "times", amount = "1/3", only = { terrain = "Slope" }
"""

from collections.abc import Iterator
from fractions import Fraction

from playaid.check.evidence import prose
from playaid.check.evidence.amounts import factors
from playaid.check.evidence.dossier import Dossier, Testimony, contradiction, listed
from playaid.check.outline import Declaration
from playaid.core.findings import Finding
from playaid.core.message import Message
from playaid.core.numbers import parse_number

# For each row, the sentences of its cells that multiply one side's strength.
Factors = dict[str, list[Testimony]]


def wrong_factors(dossier: Dossier) -> Iterator[Finding]:
    for declaration in dossier.having("of"):
        amount = parse_number(declaration.data.get("amount"))
        if amount is None or declaration.data.get("how") != "times":
            continue
        for name, values in declaration.data.get("only", {}).items():
            said = _factors_by_row(dossier, declaration, name)
            rows = [str(value) for value in listed(values)]
            yield from _another_factor(declaration, amount, [said.get(row, []) for row in rows])
            if any(row in said and not said[row] for row in rows):
                yield from _another_row(dossier, declaration, name, amount, said)


def _factors_by_row(dossier: Dossier, declaration: Declaration, name: str) -> Factors:
    asked = dossier.inputs(declaration).get(name)
    charts = [source.chart for source in asked.rows_of] if asked else []
    sides = prose.stems(" ".join(map(str, listed(declaration.data["of"]))))
    said: Factors = {}
    for grid in dossier.neighbours():
        if grid.spec.name not in charts:
            continue
        for label, lines in zip(grid.rows.labels, grid.lines, strict=True):
            source = Message("{row} on {chart}", row=label.name, chart=grid.spec.name)
            texts = [each for cell in lines[0].cells[1:] for each in prose.sentences(cell)]
            about_it = [text for text in texts if factors(text) and sides & prose.stems(text)]
            said[label.name] = [Testimony(source, text) for text in about_it]
    return said


def _another_factor(
    declaration: Declaration, amount: Fraction, rows: list[list[Testimony]]
) -> Iterator[Finding]:
    for said in rows:
        if said and not any(amount in factors(each.text) for each in said):
            claim = Message("the amount is {amount}", amount=amount)
            yield contradiction(declaration, ("amount",), claim, said[0])
            return


def _another_row(
    dossier: Dossier, declaration: Declaration, name: str, amount: Fraction, said: Factors
) -> Iterator[Finding]:
    """It names a row that says nothing of the kind, and no rule names one that says just this."""
    named: set[str] = set()
    for each in (declaration, *dossier.beside(declaration)):
        for values in each.data.get("only", {}).values():
            named.update(map(str, listed(values)))
    for row, sentences in said.items():
        for sentence in sentences:
            if row not in named and amount in factors(sentence.text):
                claim = Message("no change of strength is for {row}", row=row)
                yield contradiction(declaration, ("only", name), claim, sentence)
                return
