"""A modifier's amount, and the numbers in its scope, against its own words."""

import html
import re
from collections.abc import Iterator
from fractions import Fraction
from unicodedata import numeric

from playaid.check.evidence import prose
from playaid.check.evidence.dossier import CONTRADICTED, Dossier, contradiction, listed
from playaid.check.outline import Declaration
from playaid.core.findings import Finding, Spot
from playaid.core.message import Message
from playaid.core.numbers import PLAIN_DASHES, parse_number

_FACTOR_WORDS = {
    Fraction(1, 4): r"quartered",
    Fraction(1, 2): r"halved|halves|halve|at half",
    Fraction(2): r"doubled|doubles",
    Fraction(3): r"tripled|triples|trebled",
}
_TIMES = re.compile(r"(?<!\w)[x×] ?(\d{1,3}(?:/\d{1,3}|\.\d{1,3})?)", re.IGNORECASE)
_PERCENTAGE = re.compile(r"(?P<sign>[+-])? ?(?P<size>\d{1,3}) ?%(?: (?P<way>more|less))?")
_RATE = re.compile(r"\b(\d{1,2}) \w+ (?:for every|per) (\d{1,2})\b")
_BECOMES = re.compile(r"\b(?:of|is|as|becomes) (\d{1,3})\W*$")
_COLUMNS = re.compile(r"\b(\w+) (?:col(?:umn)?s? )?(?:to the )?(left|right)\b", re.IGNORECASE)
_FRACTION_SIGN = re.compile("[½¼¾⅓⅔]")
_ADDED = re.compile(r"(?i)\b(adds?|subtracts?|deducts?) (\w+)")
_SHIFTED = re.compile(
    r"(?P<count>\d|one|two|three) ?(?:col\S* |shifts? )*(?:to the )?"
    r"(?P<way>[LR]\b|[←→]|(?i:left|right))"
    r"|(?P<first>\b[LR]|[←→]|(?i:left|right) )(?P<last>\d)"
)
_CONDITION = re.compile(
    r"[+-]?\d+ (?:or \S+|(?:and|to) [+-]?\d+|and (?:up|over|under))"
    r"|(?:at|above|below|over|under|than) [+-]\d+|[+-]\d+ levels?"
)


def wrong_amounts(dossier: Dossier) -> Iterator[Finding]:
    """{ label = "flanked (+2)", amount = 1 }, or { label = "halved", amount = "1/3", … }"""
    for declaration in dossier.having("amount"):
        amount = parse_number(declaration.data["amount"])
        if amount is not None and amount < 0 and declaration.data.get("how", "add") != "add":
            cause = Message("the amount {amount} would make a strength negative", amount=amount)
            advice = 'Take out the sign, or give how = "add".'
            yield Spot(declaration.place("amount")).warning(CONTRADICTED, cause, advice)
            continue
        for witness in dossier.testimony(declaration):
            if declaration.kind == "strengths" and _is_a_factor_misused(declaration, witness.text):
                claim = Message("how is {how:quoted}", how=declaration.data.get("how", "add"))
                yield contradiction(declaration, ("how",), claim, witness)
                break
            # A rule's words may be wrapped from one line to the next.
            words = re.sub(r"\s*\n\s*", " ", witness.text)
            stated = stated_amounts(declaration, witness.text)
            if stated and amount not in stated | _in_other_forms(declaration, words):
                claim = Message("the amount is {amount}", amount=amount)
                yield contradiction(declaration, ("amount",), claim, witness)
                break


def _in_other_forms(declaration: Declaration, text: str) -> set[Fraction]:
    """One line may print several rules, and this one's amount may have no sign before it.

    +1 Air support      1L Woods      subtract two at night      x½ in a swamp
    """
    if "lines" not in declaration.data:
        return set()
    amounts = prose.signed_numbers(html.unescape(text).translate(PLAIN_DASHES))
    if declaration.data.get("how") == "times":
        amounts = {
            Fraction(numeric(sign)).limit_denominator(4) for sign in _FRACTION_SIGN.findall(text)
        }
    for verb, count in _ADDED.findall(text):
        amounts |= {
            size if verb.lower().startswith("add") else -size for size in prose.numbers(count)
        }
    if declaration.kind == "shifts":
        for found in _SHIFTED.finditer(text):
            is_left = (found["way"] or found["first"])[0] in "lL←"
            sizes = prose.numbers(found["count"] or found["last"])
            amounts |= {-size if is_left else size for size in sizes}
    return amounts


def _is_a_factor_misused(declaration: Declaration, text: str) -> bool:
    """{ label = "halved", amount = "1/2" } adds a half, for want of how = "times"."""
    amount = parse_number(declaration.data["amount"])
    multiplies = declaration.data.get("how") == "times" or "per" in declaration.data
    return not multiplies and amount in factors(text) and amount not in prose.signed_numbers(text)


def stated_amounts(declaration: Declaration, text: str) -> set[Fraction]:
    """The amounts that a text gives in the form that this declaration's would take."""
    how = declaration.data.get("how", "add")
    if how == "times":
        return factors(text)
    if how == "becomes":
        return set(map(Fraction, _BECOMES.findall(text))) - _scope_numbers(declaration)
    # In "at +2 or more", the number says when the rule applies.
    unconditional = _CONDITION.sub(" ", text.translate(PLAIN_DASHES))
    stated = prose.signed_numbers(unconditional) - _scope_numbers(declaration)
    if stated or declaration.kind not in ("shifts", "choices"):
        return stated and stated | prose.signed_numbers(text)
    return _columns_shifted(text)


def factors(text: str) -> set[Fraction]:
    """1/2 for "halved", "50% less" or "1 die for every 2 SP"; 3 for "x3"."""
    found = {factor for factor in map(parse_number, _TIMES.findall(text)) if factor}
    for factor, pattern in _FACTOR_WORDS.items():
        if re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE):
            found.add(factor)
    found |= {Fraction(int(count), int(per)) for count, per in _RATE.findall(text) if int(per)}
    for percentage in _PERCENTAGE.finditer(text.translate(PLAIN_DASHES)):
        share = Fraction(int(percentage["size"]), 100)
        if percentage["sign"] == "+" or percentage["way"] == "more":
            found.add(1 + share)
        elif percentage["sign"] or percentage["way"]:
            found.add(1 - share)
        else:
            found |= {share, 1 - share, 1 + share}  # "Reduced by 25%", or "at 25%".
    return found


def _columns_shifted(text: str) -> set[Fraction]:
    """-2 for "shift two columns left". In "2 left" alone, they may be rounds or men."""
    if not prose.stems(text) & prose.stems("shift column"):
        return set()
    shifts = set()
    for count, way in _COLUMNS.findall(text):
        sign = -1 if way.lower() == "left" else 1
        shifts |= {sign * size for size in prose.numbers(count)}
    return shifts


def _scope_numbers(declaration: Declaration) -> set[Fraction]:
    values = []
    for key in ("only", "except"):
        for value in declaration.data.get(key, {}).values():
            values += listed(value)
    return {number for number in map(parse_number, values) if number is not None}


def wrong_scope_numbers(dossier: Dossier) -> Iterator[Finding]:
    """{ label = "battery of morale 5", only = { morale = 4 } }"""
    for declaration in dossier.having("only"):
        for name, values in declaration.data["only"].items():
            allowed = set(map(parse_number, listed(values)))
            if None in allowed:
                continue
            for witness in dossier.own_words(declaration):
                if _says_another_value(name, witness.text, allowed):
                    claim = Message(
                        "this is only for {name} {values:or}",
                        name=name,
                        values=tuple(listed(values)),
                    )
                    yield contradiction(declaration, ("only", name), claim, witness)


def _says_another_value(name: str, text: str, allowed: set[Fraction | None]) -> bool:
    """Only "morale 5" and "morale below 4" are read. In "morale +1", the number is an amount."""
    named = prose.mention(name, text)
    if not named:
        return False
    rest = text[named.end() :]
    if exact := re.match(r" (?:of )?(\d{1,6})(?![\d+/-]|\.\d| (?:or|and|to)\b|, \d)", rest):
        return not prose.denies(text[: named.start()]) and int(exact[1]) not in allowed
    if bound := re.match(r" (below|under|above|over) (\d{1,6})\b", rest):
        sizes = [size for size in allowed if size is not None]
        if bound[1] in ("below", "under"):
            return max(sizes) >= int(bound[2])
        return min(sizes) <= int(bound[2])
    return False


def wrong_ceilings(dossier: Dossier) -> Iterator[Finding]:
    """A limit has `most = 12`, and cites "13 strength points per area"."""
    for declaration in dossier.having("most"):
        most, cited = parse_number(declaration.data["most"]), dossier.citation(declaration)
        if cited and _figures(cited.text) and most not in prose.numbers(cited.text):
            claim = Message("the limit is {most}", most=most)
            yield contradiction(declaration, ("most",), claim, cited)


def wrong_quotations(dossier: Dossier) -> Iterator[Finding]:
    """A note says "at most 12 SP", and the line that it cites says "13 strength points".

    A restatement may add a number or leave one out. Here it has done both, to its only one.
    """
    for declaration in dossier.of_kind("notes", "reminders", "marks"):
        cited = dossier.citation(declaration)
        key = "means" if declaration.kind == "marks" else "text"
        if not cited:
            continue
        ours, theirs = _figures(str(declaration.data[key])), _figures(cited.text)
        added = ours - prose.numbers(cited.text)
        lost = theirs - prose.numbers(str(declaration.data[key]))
        if len(added) == len(lost) == 1:
            claim = Message("this has {number}", number=added.pop())
            yield contradiction(declaration, (key,), claim, cited)


def _figures(text: str) -> set[Fraction]:
    """Numbers in figures, but for the one that a footnote starts with."""
    unnumbered = re.sub(r"(?m)^\W*\d+[.)](?!\d)", "", text)
    return prose.numbers(re.sub(r"[^\W\d]+", " ", unnumbered))
