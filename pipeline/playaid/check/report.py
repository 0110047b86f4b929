"""Findings as people and CI systems read them."""

import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.etree import ElementTree

from playaid.check.findings import ERROR, Finding

_UNPRINTABLE = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"


def failing(findings: Sequence[Finding], strict: bool = False) -> list[Finding]:
    return [finding for finding in findings if strict or finding.severity == ERROR]


def summary(findings: Sequence[Finding]) -> str:
    """Such as `1 error, 0 warnings`."""
    errors = len(failing(findings))
    counts = (errors, "error"), (len(findings) - errors, "warning")
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for count, noun in counts)


def format_text(findings: Sequence[Finding]) -> str:
    return "\n".join(
        _printable(f"{each.file}:{each.line}: {each.severity}: {each.message}").replace(
            "\n", "\n  "
        )
        for each in findings
    )


def format_json(findings: Sequence[Finding]) -> str:
    return json.dumps({"findings": [finding._asdict() for finding in findings]}, indent=2)


def format_github(findings: Sequence[Finding]) -> str:
    """Workflow commands, which GitHub shows beside the lines of a pull request."""
    root = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    lines = []
    for finding in findings:
        path = Path(finding.file).resolve()
        file = path.relative_to(root).as_posix() if path.is_relative_to(root) else finding.file
        file = _escaped(file).replace(":", "%3A").replace(",", "%2C")
        lines.append(
            f"::{finding.severity} file={file},line={finding.line},title=playaid {finding.code}"
            f"::{_escaped(finding.message)}"
        )
    return "\n".join(lines)


def format_junit(findings: Sequence[Finding], folders: Sequence[Path], strict: bool) -> str:
    """A suite for each game: a test for each finding, and one that passes for each sound CSV."""
    root = ElementTree.Element("testsuites", name="playaid check")
    for folder in folders:
        suite = ElementTree.SubElement(root, "testsuite", name=_printable(folder.name))
        own = [each for each in findings if Path(each.file).is_relative_to(folder)]
        add = _case_adder(suite)
        for path in sorted(set(folder.glob("*.csv")) - {Path(each.file) for each in own}):
            add(path.name, str(path))
        for finding in own:
            place = ", ".join(filter(None, (finding.row, finding.column)))
            name = f"{Path(finding.file).name}:{finding.line} {finding.code} {place}".strip()
            case = add(name, finding.file)
            case.set("line", str(finding.line))
            if failing([finding], strict):
                headline = _printable(finding.message.partition("\n")[0])
                detail = ElementTree.SubElement(
                    case, "failure", type=finding.code, message=headline
                )
            else:
                detail = ElementTree.SubElement(case, "system-out")
            detail.text = format_text([finding])
    for element in (*root, root):
        element.set("tests", str(len(element.findall(".//testcase"))))
        element.set("failures", str(len(element.findall(".//failure"))))
        element.set("errors", "0")
    ElementTree.indent(root)
    # Character references keep the document true to its declaration on any terminal.
    body = ElementTree.tostring(root, encoding="us-ascii").decode()
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}'


def _case_adder(suite: ElementTree.Element) -> Callable[[str, str], ElementTree.Element]:
    return lambda name, file: ElementTree.SubElement(
        suite,
        "testcase",
        classname=suite.attrib["name"],
        name=_printable(name),
        file=_printable(file),
    )


def _escaped(text: str) -> str:
    return _printable(text).replace("%", "%25").replace("\n", "%0A")


def _printable(text: str) -> str:
    """A chart's text must not drive the terminal or break the XML."""
    return re.sub(_UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)
