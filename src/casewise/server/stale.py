"""Keeps findings in view, and in place, while their file has a syntax error."""

from __future__ import annotations

from itertools import takewhile
from operator import eq

from casewise.model.findings import Finding
from casewise.syntax.spans import Span


def carried_over(findings: list[Finding], old_text: str, new_text: str) -> list[Finding]:
    """Those above and below the lines that have changed. Their fixes might not fit the new text."""
    old, new = old_text.split("\n"), new_text.split("\n")
    above = sum(takewhile(bool, map(eq, old, new)))
    below = sum(takewhile(bool, map(eq, reversed(old[above:]), reversed(new[above:]))))
    added = len(new) - len(old)

    def moved(span: Span) -> Span | None:
        if span.line > len(old) - below:
            return span._replace(line=span.line + added, end_line=span.end_line + added)
        return span if span.end_line <= above else None

    return [
        finding._replace(span=span, related=tuple(filter(None, map(moved, finding.related))), fixes=())
        for finding in findings
        if (span := moved(finding.span))
    ]
