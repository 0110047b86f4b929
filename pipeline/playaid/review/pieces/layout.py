"""What a chart is called, which lines it is read from, and what its rows and columns are."""

from collections.abc import Iterator

from tomlkit import TOMLDocument

from playaid.core.spec import AxisSpec, Spec
from playaid.review.pieces.paths import put, value_at
from playaid.review.pieces.piece import Answers, Field, Piece, as_answer, field_at, write_fields

LAYOUT = "Layout"

_CHART = "Chart"
_ENDS = "Past the ends"
_KINDS = {"": "rows against columns", "records": "a thing to each row", "list": "a list"}
_TYPES = {
    "names": "names",
    "numbers": "exact numbers",
    "bands": "numbers and ranges, such as 3-4 or 7+",
    "ratios": "odds, such as 2:1",
}
_DICE = dict.fromkeys(("1d6", "2d6", "3d6", "d10", "d0-9", "d20", "d66", "d100", "d00-99"), "")
_PAST_AN_END = {
    "": "the chart does not say",
    "clamp": "it counts as that",
    "result": "the result is automatic",
    "refuse": "it is not allowed",
}


def title(spec: Spec) -> Piece:
    data = spec.keys.data
    fields = [
        field_at(data, ("title",), "Title", is_required=True),
        field_at(data, ("rule",), "Rule number"),
        field_at(data, ("kind",), "It is set out as", kind="choice", options=_KINDS),
    ]
    return Piece(_CHART, f"Title: {spec.title} {spec.rule}".strip(), ("title",), fields, "title")


def dice(spec: Spec) -> Piece:
    fields = [
        Field("dice", "Dice, or none", _dice_name(spec), options=_DICE),
        Field("modified", "Modifiers can carry the roll past the dice", "", kind="flag"),
    ]
    fields[1] = fields[1]._replace(value=as_answer(spec.modified))
    path: tuple[str, ...] = ("dice",)
    if not spec.holds_rolls:
        path = ("columns" if spec.columns.dice else "rows", "dice")
        options = {"rows": "down the side", "columns": "across the top"}
        fields.insert(1, Field("axis", "The rolls are", path[0], kind="choice", options=options))
    summary = f"Dice: {_dice_name(spec) or 'none'}"
    if spec.dice and spec.modified:
        summary += ", with modifiers"
    return Piece(_CHART, summary, path, fields, ".".join(path), writer=_write_dice)


def _dice_name(spec: Spec) -> str:
    holders = (spec.keys, spec.rows.keys, spec.columns.keys)
    return "".join(keys.text("dice", "") for keys in holders)


def _write_dice(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    before = piece.path[:-1]
    holder = (answers["axis"],) if "axis" in answers else ()
    if before and value_at(document, piece.path) and (holder != before or not answers["dice"]):
        # Its labels were read as numbers because it had the dice.
        put(document, (*before, "type"), value_at(document, (*before, "type")) or "bands")
        put(document, piece.path, None)
        put(document, (*before, "modified"), None)
    if not answers["dice"]:
        return
    put(document, (*holder, "dice"), answers["dice"])
    put(document, (*holder, "modified"), bool(answers["modified"]) or None)
    if holder and value_at(document, (*holder, "type")) in ("names", "ratios"):
        put(document, (*holder, "type"), None)


def axis(spec: Spec, role: str) -> Piece:
    own: AxisSpec = getattr(spec, role)
    data = spec.keys.data
    between = {"": "has no answer", "down": "uses the lower"}
    fields = [
        Field("type", "The labels are", own.type, (role, "type"), "choice", _TYPES),
        field_at(
            data,
            (role, "between"),
            "A value between two labels",
            kind="choice",
            options=between,
            only_if=("type", "numbers"),
        ),
        Field("name", "What a player is asked for", own.name, (role, "name")),
        field_at(data, (role, "title"), "The heading over the labels"),
    ]
    if role == "columns" and own.type != "names":
        fields.append(field_at(data, (role, "max_shift"), "The greatest net shift", kind="number"))
    summary = f"{role.capitalize()}: {own.name.replace('_', ' ')} ({_TYPES[own.type]})"
    return Piece(_CHART, summary, (role,), fields, f"{role}.type", writer=_write_axis)


def _write_axis(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    answers = {**answers, "name": "_".join(answers["name"].lower().split())}
    if answers["type"] != "numbers":
        answers["between"] = ""
    write_fields(piece, document, answers)
    if answers["type"] == "names":  # Nothing lies past the end of a list of names.
        for end in ("below", "above"):
            put(document, (*piece.path, end), None)


def ends(spec: Spec, role: str) -> Iterator[Piece]:
    own: AxisSpec = getattr(spec, role)
    if own.type == "names":
        return
    for end, side in (("below", "under the lowest"), ("above", "over the highest")):
        written = own.keys.data.get(end, "")
        keys = own.keys.table(end, short="as")
        chosen = getattr(own, end) if written else ""
        result, words = keys.text("result", ""), keys.text("refuse", "")
        fields = [
            Field("what", "What happens", chosen, kind="choice", options=_PAST_AN_END),
            Field("result", "The result", result, is_required=True, only_if=("what", "result")),
            Field("refuse", "What a player is told", words, only_if=("what", "refuse")),
            Field(
                "from",
                "From this value on, if the chart names one",
                as_answer(keys.data.get("from")),
                only_if=("what", "result", "refuse"),
            ),
        ]
        what = _PAST_AN_END[chosen]
        if own.type == "ratios" and end == "above" and not chosen:
            what = _PAST_AN_END["clamp"]
        summary = f"{own.name.replace('_', ' ').capitalize()} {side}: {what}"
        if result or words:
            summary += f" ({result or words})"
        path = (role, end)
        yield Piece(_ENDS, summary, path, fields, ".".join(path), keys.lines(), writer=_write_end)


def _write_end(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    what = answers["what"]
    if what == "refuse" and answers["from"] and not answers["refuse"]:
        answers = {**answers, "refuse": "That is not allowed."}
    if not answers.get(what):
        put(document, piece.path, what or None)
        return
    end = {what: answers[what], "from": answers["from"]}
    end["rule"] = value_at(document, (*piece.path, "rule"))
    put(document, piece.path, {key: value for key, value in end.items() if value})


def scans(spec: Spec) -> Iterator[Piece]:
    data = spec.keys.data
    for number, keys in enumerate(spec.keys.tables("scan", None)):
        path = ("scan", number)
        fields = [
            field_at(data, (*path, "lines"), "The table's lines, such as 3-12", is_required=True),
            field_at(data, (*path, "header_rows"), "How many of them are headings", kind="number"),
            field_at(data, (*path, "columns"), "Only these columns, labels first, such as 2-7"),
            field_at(data, (*path, "header"), "Headings, if it prints none: A; B; C", kind="list"),
            field_at(data, (*path, "transpose"), "Swap its rows and columns", kind="flag"),
        ]
        lacks_corner = as_answer(not keys.flag("corner", True))
        fields.append(Field("corner", "Its headings lack a corner cell", lacks_corner, kind="flag"))
        if "width" in keys:
            fields.append(field_at(data, (*path, "width"), "Cells in a row", kind="number"))
        if "characters" in keys:
            fields.append(field_at(data, (*path, "characters"), "Only these characters of a line"))
        usual = "0" if "header" in keys else "1"
        fields[1] = fields[1]._replace(value=fields[1].value or usual)
        if keys.text("form", "tabs") in ("prose", "fragments", "paragraphs"):
            continue
        summary = f"Read from lines {keys.text('lines', '')} of {keys.text('file', 'the scan')}"
        lines = keys.lines() if number == 0 else ()
        yield Piece(LAYOUT, summary, path, fields, lines=lines, writer=_write_scan)


def _write_scan(piece: Piece, document: TOMLDocument, answers: Answers) -> None:
    write_fields(piece, document, answers)
    put(document, (*piece.path, "corner"), False if answers["corner"] else None)
