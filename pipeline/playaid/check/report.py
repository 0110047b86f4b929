"""Findings as people and CI systems read them."""

from collections.abc import Sequence

from playaid.check.findings import Finding


def format_text(findings: Sequence[Finding]) -> str:
    return "\n".join(f"{f.file}:{f.line}: {f.severity}: {f.message}" for f in findings)
