"""Read the rules around each table of an import into its draft."""

import re
from collections.abc import Sequence

from playaid.core.assumed import Assumed
from playaid.core.dice import read_dice
from playaid.core.message import Message
from playaid.core.words import quoted
from playaid.importer.draft import Draft
from playaid.importer.infer.axis_draft import AxisDraft, read_axes
from playaid.importer.infer.legend import UNEXPLAINED
from playaid.importer.rules import caps, unsaid
from playaid.importer.rules.adjustments import read_entry, read_note, without_repeats
from playaid.importer.rules.clauses import sentences_in
from playaid.importer.rules.ends import EndRule, ends_in, speaks_of_odds_above
from playaid.importer.rules.lists import RuleList, plain_entry
from playaid.importer.rules.naming import named
from playaid.importer.rules.owners import lists_by_owner
from playaid.importer.rules.proposed import Adjustment
from playaid.importer.rules.target import Target, rise_of
from playaid.importer.rules.thresholds import Edge, edge_of
from playaid.importer.settings import CodeSettings

Notes = dict[str, tuple[int, ...]]


def read_rules(drafts: Sequence[Draft]) -> None:
    owned = lists_by_owner(drafts)
    for draft in drafts:
        _assume_legend(draft)
        notes = draft.printed.notes | _entries_as_notes(owned[draft])
        _read_ends(draft, notes)
        if draft.is_rolled_on:
            _read_adjustments(draft, owned[draft])
            _read_limits(draft, notes | _headings_as_notes(owned[draft]))
        else:
            for rule_list in owned[draft]:
                _keep_as_notes(draft, rule_list, _entries_as_notes([rule_list]))
        draft.printed.notes = dict(sorted(draft.printed.notes.items(), key=lambda note: note[1]))


def _assume(draft: Draft, key: str, lines: tuple[int, ...], printed: str, rule: str = "") -> None:
    draft.rules.assumed = [each for each in draft.rules.assumed if each.key != key]
    why = ", ".join(filter(None, (rule, f"read from {quoted(printed)}")))
    draft.rules.assumed.append(Assumed(key, lines, why))


def _assume_legend(draft: Draft) -> None:
    lines = sorted({line for code in draft.settings.legend.values() for line in code.lines})
    if lines:
        why = "the meanings are read from the printed legend"
        draft.rules.assumed.append(Assumed("legend", tuple(lines), why))


def _entries_as_notes(lists: Sequence[RuleList]) -> Notes:
    return {entry.text: entry.lines for each in lists for entry in each.entries}


def _headings_as_notes(lists: Sequence[RuleList]) -> Notes:
    """A heading may have a limit in it: "Column shifts (at most 2)"."""
    return {each.heading.text: each.passages[0].lines for each in lists}


def _read_ends(draft: Draft, notes: Notes) -> None:
    axes: dict[str, AxisDraft] = {axis.role: axis for axis in read_axes(draft)}
    edges = [edge for axis in axes.values() if (edge := _edge(axis))]
    for note, lines in notes.items():
        for role, end, rule, printed in ends_in(note, edges, _results(draft), draft.title):
            settings = axes[role].settings
            if isinstance(rule, dict):
                settings.ends[end] = rule | {"lines": lines}
                _explain_new_result(draft, rule.get("result"))
            elif end not in settings.ends:
                settings.ends[end] = rule
            else:
                continue
            words = _end_in_words(axes[role], end, rule)
            _assume(draft, f"{role}.{end}", lines, printed, str(words))
            draft.assume("end", Message("{rule}, as a note says", rule=words))
    for edge in edges:
        _assume_unread_end(draft, axes[edge.role], edge, notes)


def _assume_unread_end(draft: Draft, axis: AxisDraft, edge: Edge, notes: Notes) -> None:
    """High odds use the last column. Where a note may say otherwise, that is only assumed."""
    note = next((note for note in notes if speaks_of_odds_above(note, edge)), None)
    if note is None or "above" in axis.settings.ends or "above" in edge.open_ends:
        return
    axis.settings.ends["above"] = "clamp"
    words = _end_in_words(axis, "above", "clamp")
    why = f"{words}, unless this says otherwise: {quoted(note)}"
    draft.rules.assumed.append(Assumed(f"{axis.role}.above", notes[note], why))
    draft.assume("end", Message("{rule}, unless a note says otherwise", rule=words))


def _explain_new_result(draft: Draft, result: str | None) -> None:
    """An automatic result may be in no cell."""
    if result and draft.settings.legend and result not in _results(draft):
        sets_both = bool(draft.settings.separator)
        draft.settings.legend.setdefault(result, CodeSettings(UNEXPLAINED)).both_sides = sets_both


def _end_in_words(axis: AxisDraft, end: str, rule: EndRule) -> Message:
    rises = rise_of(axis.labels, axis.settings.type if not axis.settings.dice else "bands") >= 0
    label = axis.labels[-1 if (end == "above") == rises else 0]
    if isinstance(rule, dict) and "from" in rule:
        label, end = f"{rule['from']} or {end}", "at"
    if isinstance(rule, str):
        return Message("anything {end} {label} counts as that", end=end, label=label)
    template = "anything {end} {label} is not allowed"
    if "result" in rule:
        template = "anything {end} {label} is an automatic {result}"
    return Message(template, end=end, label=label, result=rule.get("result"))


def _edge(axis: AxisDraft) -> Edge | None:
    settings = axis.settings
    if settings.type == "names" and not settings.dice:
        return None
    words = f"{settings.name} {axis.title}".replace("_", " ")
    return edge_of(axis.role, axis.labels, settings.type == "ratios", bool(settings.dice), words)


def _results(draft: Draft) -> dict[str, str]:
    """Each result that could be automatic, with its meaning: the cells, and the legend's codes."""
    settings = draft.settings
    if settings.cells_hold_rolls or draft.side_labels or not draft.is_rolled_on:
        return {}
    doubted = {doubt.was for doubt in draft.doubts}
    texts = [text for text in map(draft.text, draft.cells()) if text and text not in doubted]
    if not settings.separator:
        texts += [code for code in settings.legend if "{" not in code]
    meanings = {
        code: entry.means for code, entry in settings.legend.items() if entry.means != UNEXPLAINED
    }
    return {text: meanings.get(text, "") for text in texts}


def _target(draft: Draft) -> Target:
    rows, columns = read_axes(draft)
    axis = rows if columns.settings.dice else columns
    dice = draft.settings.dice or rows.settings.dice or columns.settings.dice
    return Target(
        takes_modifiers=not read_dice(dice).has_gaps,
        name=axis.settings.name or axis.role.removesuffix("s"),
        title=axis.title,
        type=axis.settings.type,
        rise=rise_of(axis.labels, axis.settings.type),
        runs_across=axis is columns,
    )


def _read_adjustments(draft: Draft, lists: Sequence[RuleList]) -> None:
    target, found = _target(draft), []
    found += _of_notes(draft, target)
    for rule_list in lists:
        unread: Notes = {}
        for entry in rule_list.entries:
            read = read_entry(entry.text, entry.lines, rule_list.heading, target)
            found += read.adjustments
            if not read.is_whole:
                unread[entry.text] = entry.lines
        _keep_as_notes(draft, rule_list, unread)

    axes = (draft.settings.rows, draft.settings.columns)
    inputs = [name for axis in axes for name in (axis.name, *axis.also)]
    found = without_repeats(sorted(found, key=lambda each: each.lines))
    draft.rules.adjustments = named(found, inputs)
    for each in draft.rules.adjustments:
        table = "inputs" if each.is_counted else each.change.list
        _assume(draft, f"procedure.{table}.{each.name}", each.lines, each.printed)
    _report(draft)


def _of_notes(draft: Draft, target: Target) -> list[Adjustment]:
    """Rules that stand under no heading."""
    notes, settings = draft.printed.notes, draft.settings
    signed = [note for note in notes if re.match(r"[+\-−–]\d+ +[^\W\d]", plain_entry(note))]
    has_signed_cells = any(re.match(r"[+\-−–]\d", draft.text(cell)) for cell in draft.cells())
    is_modified = settings.rows.modified or settings.columns.modified
    expects_modifiers = (is_modified or len(signed) > 1) and not has_signed_cells
    cells = set(map(draft.text, draft.cells()))
    found: list[Adjustment] = []
    for note, lines in list(notes.items()):
        text = plain_entry(note)
        if text.partition(" ")[0].rstrip(":") in cells - {"A"} or note.startswith(("*", "†", "^")):
            continue  # It explains a result or a mark.
        read = read_note(text, lines, target, expects_modifiers)
        found += read.adjustments
        if read.adjustments and read.is_whole:
            del notes[note]
    return found


def _keep_as_notes(draft: Draft, rule_list: RuleList, unread: Notes) -> None:
    """What was not read stays under its heading. So does a heading that has more to say."""
    heading = rule_list.heading
    if unread or re.search(r"\(.*[^\W\d].*\)", heading.text):
        draft.printed.notes.setdefault(heading.text, rule_list.passages[0].lines)
    for text, lines in unread.items():
        draft.printed.notes[" ".join(text.split())] = lines


def _report(draft: Draft) -> None:
    nouns = {
        "modifiers": "roll modifiers",
        "shifts": "column shifts",
        "strengths": "changes of strength",
    }
    for kind, noun in nouns.items():
        names = tuple(each.name for each in draft.rules.adjustments if each.change.list == kind)
        if names:
            draft.assume("rules", Message("{noun}: {names:commas}", noun=noun, names=names))


def _read_limits(draft: Draft, notes: Notes) -> None:
    rules, target = draft.rules, _target(draft)
    settled = draft.settings.columns if target.runs_across else draft.settings.rows
    factors = [each.change.amount for each in rules.adjustments if each.change.how == "times"]
    makes_fractions = any(factor.denominator > 1 for factor in factors)
    if makes_fractions and not target.is_odds:
        rules.house_rules["halving"] = {"default": "down", "gap": caps.UNSAID_ROUNDING}
    for note, lines in notes.items():
        for sentence in sentences_in(note):
            says = f"The chart says {quoted(sentence)}."
            kind, most = caps.cap_in(sentence, rules.adjustments) or ("", 0)
            if kind == "modifiers" and target.takes_modifiers:
                rules.max_modifier = most
                _assume(draft, "procedure.max_modifier", lines, sentence)
            elif kind == "shifts" and target.rise and target.runs_across:
                settled.max_shift = most
                _assume(draft, "columns.max_shift", lines, sentence)
            elif caps.stops_shifts(sentence) and target.rise:
                rules.house_rules["off_table"] = {"default": "stop", "gap": says}
                _assume(draft, "house_rules.off_table", lines, sentence)
            elif makes_fractions and (way := caps.rounding_in(sentence)):
                rules.house_rules["halving"] = {"default": way, "gap": says}
                _assume(draft, "house_rules.halving", lines, sentence)
    if target.takes_modifiers and (rules.adjustments or rules.max_modifier):
        draft.settings.allow_modifiers()
        _assume_unsaid_ends(draft)
    has_shifts = any(each.change.list == "shifts" for each in rules.adjustments)
    if has_shifts and not all(end in settled.ends for end in unsaid.ENDS):
        rules.house_rules.setdefault("off_table", unsaid.STOP_AT_THE_END)


def _assume_unsaid_ends(draft: Draft) -> None:
    amounts = [
        each.change.amount for each in draft.rules.adjustments if each.change.list == "modifiers"
    ]
    for axis in read_axes(draft):
        edge = _edge(axis)
        if edge is None or not edge.is_rolled:
            continue
        dice = read_dice(axis.settings.dice)
        for end in unsaid.ends_to_assume(edge, dice, amounts, draft.printed.notes):
            if end in axis.settings.ends:
                continue
            axis.settings.ends[end] = "clamp"
            draft.rules.assumed.append(unsaid.assumed_clamp(axis.role, end))
            words = _end_in_words(axis, end, "clamp")
            draft.assume("end", Message("{rule}, as is usual: no note says", rule=words))
