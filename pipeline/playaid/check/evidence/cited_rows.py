"""A rule cites the lines of some rows of a table, and its keys name others."""

from collections.abc import Iterator, Mapping, Sequence

from playaid.check.evidence import prose
from playaid.check.evidence.dossier import Dossier, contradiction, listed
from playaid.check.outline import Declaration
from playaid.core.findings import Finding
from playaid.core.message import Message
from playaid.core.name_index import matching
from playaid.core.plan.inputs import Choice


def _row_labels(dossier: Dossier, declaration: Declaration) -> dict[int, str]:
    """The first cell of each cited line that is a row of a table, by the line's number."""
    lines = dossier.cited_lines(declaration).items()
    return {number: text.partition("\t")[0] for number, text in lines if text and "\t" in text}


def _left_out(
    labels: Mapping[int, str], choices: Sequence[Choice], in_scope: set[str]
) -> tuple[int, str] | None:
    """The one cited row that a scope lacks. Inside a run of lines, it may be cited in passing."""
    missing = []
    for number, label in labels.items():
        cited = [each.id for each in choices if _is_row_of(label, each)]
        if not cited:
            return None  # The lines are of some other table.
        if in_scope.isdisjoint(cited):
            missing.append((number, cited[0]))
    if len(missing) != 1 or {missing[0][0] - 1, missing[0][0] + 1} <= labels.keys():
        return None
    return missing[0]


def _is_row_of(label: str, choice: Choice) -> bool:
    """Whether they share a name, as "Rifle Pit (20.41)" and "Rifle Pit" do."""
    own = {prose.phrase(name) for name in choice.id.split(", ")}
    return any(prose.phrase(name) in own - {""} for name in label.partition(" ^")[0].split(", "))


def rows_left_out(dossier: Dossier) -> Iterator[Finding]:
    """`only = { terrain = ["Ridge", "Marsh"] }` cites the lines for Ridge and Stone Wall."""
    for declaration in dossier.having("lines"):
        cited, labels = dossier.citation(declaration), _row_labels(dossier, declaration)
        only, unless = (declaration.data.get(key, {}) for key in ("only", "except"))
        values = [value for each in (*only.values(), *unless.values()) for value in listed(each)]
        for name in only:
            asked = dossier.inputs(declaration).get(name)
            left_out = asked and _left_out(labels, asked.choices, set(map(str, values)))
            if cited and left_out:
                number, row = left_out
                claim = Message("this is not for {row}", row=row)
                witness = cited._replace(text=labels[number])
                yield contradiction(declaration, ("only", name), claim, witness)


def wrong_rows(dossier: Dossier) -> Iterator[Finding]:
    """A limit is looked up in the row for infantry, and cites the line for cavalry."""
    for declaration in dossier.having("row"):
        data, cited = declaration.data, dossier.citation(declaration)
        charts = listed(data.get("charts", data.get("chart")))
        labels = {prose.phrase(text) for text in _row_labels(dossier, declaration).values()}
        own, others = set[str](), set[str]()
        for grid in dossier.neighbours:
            if grid.spec.name not in charts:
                continue
            chosen = matching(grid.rows.names, str(data["row"]))
            for position, label in enumerate(grid.rows.labels):
                (own if position in chosen else others).add(prose.phrase(label.path[-1]))
        if cited and labels and labels <= others - own:
            claim = Message("the row is {row:quoted}", row=data["row"])
            yield contradiction(declaration, ("row",), claim, cited)
