"""Put findings into words, as people and CI systems read them."""

import json
import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from playaid.core.findings import ERROR, Finding
from playaid.core.selection import Selection
from playaid.core.words import counted

# Control characters but the line break, and what XML cannot hold.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# GitHub shows this many errors of a step, and as many warnings.
_MOST_ANNOTATIONS = 10


class FindingRecord(NamedTuple):
    """A finding as `--format json` gives it. Two findings with one record are told once."""

    severity: str
    code: str
    file: str
    line: int
    row: str | None
    column: str | None
    message: str


def as_record(finding: Finding) -> FindingRecord:
    return FindingRecord(
        finding.severity,
        finding.code,
        finding.file,
        finding.line,
        finding.row,
        finding.column,
        finding.message,
    )


def fails(finding: Finding, strict: bool = False) -> bool:
    return strict or finding.severity == ERROR


def summary(findings: Sequence[Finding]) -> str:
    """Such as `1 error, 0 warnings`."""
    errors = sum(map(fails, findings))
    return f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}"


def format_text(findings: Sequence[Finding]) -> str:
    return "\n".join(map(_as_text, findings))


def _as_text(finding: Finding) -> str:
    text = _printable(f"{finding.place}: {finding.severity}: {finding.message}")
    return text.replace("\n", "\n  ")


def format_json(findings: Sequence[Finding]) -> str:
    records = [as_record(finding)._asdict() for finding in findings]
    return json.dumps({"findings": records}, indent=2)


def format_github(findings: Sequence[Finding]) -> str:
    """Workflow commands, which GitHub shows beside the lines of a pull request."""
    workspace = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    commands = [_workflow_command(finding, workspace) for finding in findings]
    counts = Counter(finding.severity for finding in findings)
    if max(counts.values(), default=0) > _MOST_ANNOTATIONS:
        commands.append(
            f"::notice title=playaid::There are {summary(findings)}. GitHub marks only "
            f"{_MOST_ANNOTATIONS} of each. This step's log has them all."
        )
    return "\n".join(commands)


def _workflow_command(finding: Finding, workspace: Path) -> str:
    file = finding.file
    path = Path(file).resolve()
    if path.is_relative_to(workspace):
        file = path.relative_to(workspace).as_posix()
    # GitHub's log shows the message alone, and past ten findings the log is all that there is.
    message = _escaped(f"{file}:{finding.line}: {finding.message}")
    file = _escaped(file).replace(":", "%3A").replace(",", "%2C")
    properties = f"file={file},line={finding.line},title=playaid {finding.code}"
    return f"::{finding.severity} {properties}::{message}"


def _escaped(text: str) -> str:
    return _printable(text).replace("%", "%25").replace("\n", "%0A")


def format_junit(findings: Sequence[Finding], selection: Selection, strict: bool) -> str:
    """A suite for each game: a test for each finding, and one that passes for each sound CSV."""
    root = Element("testsuites", name="playaid check")
    for folder, charts in selection.items():
        suite = SubElement(root, "testsuite", name=_printable(folder.name))
        own = [finding for finding in findings if Path(finding.file).is_relative_to(folder)]
        faulty_files = {Path(finding.file) for finding in own}
        for path in sorted(set(folder.glob("*.csv")) - faulty_files):
            if path.stem in charts or not charts:
                _add_case(suite, path.name, str(path))
        for finding in own:
            _add_finding(suite, finding, strict)

    for element in (*root, root):
        element.set("tests", str(len(element.findall(".//testcase"))))
        element.set("failures", str(len(element.findall(".//failure"))))
        element.set("errors", "0")
    indent(root)
    # Character references keep the document true to its declaration on any terminal.
    body = tostring(root, encoding="us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}'


def _add_case(suite: Element, name: str, file: str) -> Element:
    game = suite.attrib["name"]
    return SubElement(
        suite, "testcase", classname=game, name=_printable(name), file=_printable(file)
    )


def _add_finding(suite: Element, finding: Finding, strict: bool) -> None:
    labels = ", ".join(filter(None, (finding.row, finding.column)))
    name = f"{Path(finding.file).name}:{finding.line} {finding.code} {labels}".strip()
    case = _add_case(suite, name, finding.file)
    case.set("line", str(finding.line))
    if fails(finding, strict):
        headline = _printable(str(finding.headline))
        detail = SubElement(case, "failure", type=finding.code, message=headline)
    else:
        detail = SubElement(case, "system-out")
    detail.text = _as_text(finding)


def _printable(text: str) -> str:
    """A chart's text must not drive the terminal or break the XML."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
