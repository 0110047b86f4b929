"""A rule for some rows of another chart, against what those rows say.

Slope    Attacker halved uphill.         how = "times", amount = "1/3", only = { terrain = "Slope" }
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from playaid.check.evidence import prose
from playaid.check.evidence.amounts import factors
from playaid.check.evidence.dossier import Dossier, Testimony, contradiction, listed
from playaid.check.outline import Declaration
from playaid.core.findings import Finding
from playaid.core.message import Message
from playaid.core.numbers import parse_number

_MIN_WORDS_IN_A_REPEAT = 3  # "Defender cannot advance out" is a rule; "Blocks" may be any.

RowSentences = dict[str, list[Testimony]]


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


def _sentences_by_row(dossier: Dossier, declaration: Declaration, name: str) -> RowSentences:
    """What the cells say, in each row that an input may name."""
    asked = dossier.inputs(declaration).get(name)
    charts = [source.chart for source in asked.rows_of] if asked else []
    if name == "path":
        charts.append(dossier.spec.name)
    said: RowSentences = {}
    for grid in dossier.neighbours:
        if grid.spec.name not in charts:
            continue
        for label, lines in zip(grid.rows.labels, grid.lines, strict=True):
            source = Message("{row} on {chart}", row=label.name, chart=grid.spec.name)
            texts = [each for cell in lines[0].cells[1:] for each in prose.sentences(cell)]
            said[label.name] = [Testimony(source, text) for text in texts]
    return said


def _factors_by_row(dossier: Dossier, declaration: Declaration, name: str) -> RowSentences:
    """Only the sentences that multiply this side's strength."""
    side = prose.stems(str(declaration.data["of"]))
    return {
        row: [each for each in said if factors(each.text) and side & prose.stems(each.text)]
        for row, said in _sentences_by_row(dossier, declaration, name).items()
    }


def _another_factor(
    declaration: Declaration, amount: Fraction, rows: list[list[Testimony]]
) -> Iterator[Finding]:
    for said in rows:
        if said and not any(amount in factors(each.text) for each in said):
            claim = Message("the amount is {amount}", amount=amount)
            yield contradiction(declaration, ("amount",), claim, said[0])
            return


def _another_row(
    dossier: Dossier, declaration: Declaration, name: str, amount: Fraction, said: RowSentences
) -> Iterator[Finding]:
    """It names a row that says nothing of the kind, and no rule names one that says just this."""
    named = _named_by((declaration, *dossier.beside(declaration)))
    for row, sentences in said.items():
        for sentence in sentences:
            if row not in named and amount in factors(sentence.text):
                claim = Message("no change of strength is for {row}", row=row)
                yield contradiction(declaration, ("only", name), claim, sentence)
                return


def _named_by(declarations: Iterable[Declaration]) -> set[str]:
    """All that they are `only` for."""
    named: set[str] = set()
    for declaration in declarations:
        for values in declaration.data.get("only", {}).values():
            named.update(map(str, listed(values)))
    return named


def reminders_for_other_rows(dossier: Dossier) -> Iterator[Finding]:
    """A reminder repeats what some rows say, and is for a row that does not, in place of one.

    Rough    Defender cannot advance out.
    text = "A defender does not advance out of this terrain.", only = { terrain = "Stream" }
    """
    for declaration in dossier.of_kind("reminders"):
        for name, values in declaration.data.get("only", {}).items():
            repeats = {
                row: [each for each in said if _repeats(declaration, each.text)]
                for row, said in _sentences_by_row(dossier, declaration, name).items()
            }
            is_for_a_silent_row = any(repeats.get(str(row)) == [] for row in listed(values))
            if is_for_a_silent_row:
                yield from _row_without_it(dossier, declaration, name, repeats)


def _row_without_it(
    dossier: Dossier, reminder: Declaration, name: str, repeats: RowSentences
) -> Iterator[Finding]:
    for row, said in repeats.items():
        for sentence in said:
            alike = [each for each in dossier.of_kind("reminders") if _repeats(each, sentence.text)]
            if row not in _named_by(alike):
                claim = Message("this is not for {row}", row=row)
                yield contradiction(reminder, ("only", name), claim, sentence)
                return


def _repeats(reminder: Declaration, sentence: str) -> bool:
    """Whether a reminder has every telling word of a sentence, and few others."""
    wanted = prose.stems(sentence) - prose.stems("cannot")
    own = prose.stems(str(reminder.data.get("text", "")))
    is_long_enough = len(wanted) >= max(_MIN_WORDS_IN_A_REPEAT, len(own) / 2)
    return wanted <= own and is_long_enough
