"""Prints a result in the format that was asked for."""

from __future__ import annotations

import json
import sys
from typing import TextIO

from casewise.check import services
from casewise.check.fixing import safe_fix
from casewise.check.result import Result
from casewise.check.terminal import BOLD, DIM, GREEN, RED, YELLOW, painted
from casewise.errors import plain
from casewise.model.findings import Finding

FORMATS = ("text", "json", "github", "sarif", "gitlab")

_LONGEST_SOURCE = 200


def write(result: Result, style: str, stream: TextIO, *, statistics: bool = False) -> None:
    if statistics and style in ("sarif", "gitlab"):
        _write_statistics(result, sys.stderr)
    if style in ("json", "sarif", "gitlab"):
        builders = {"sarif": services.sarif, "gitlab": services.gitlab}
        document = builders[style](result) if style in builders else _document(result, statistics)
        print(json.dumps(document, indent=2), file=stream)
        return
    in_terminal = style == "text" and stream.isatty()
    for finding in result.incomplete if statistics and style == "text" else result.findings:
        print(
            services.annotation(finding) if style == "github" else as_text(finding, in_terminal), file=stream
        )
    if statistics:
        _write_statistics(result, stream)
    if in_terminal and (fixable := sum(map(bool, map(safe_fix, result.findings)))):
        print(f"--fix can mend {fixable} of these", file=stream)
    print(painted(_summary(result), RED if result.findings else GREEN, in_terminal), file=stream)


def as_text(finding: Finding, in_terminal: bool) -> str:
    span, cell = finding.span, f"cell {finding.cell}:" if finding.cell else ""
    # To GitHub Actions, a line that starts with "::" is a command.
    path = f"./{finding.path}" if finding.path.lstrip().startswith("::") else finding.path
    place = painted(f"{plain(path)}:{cell}{span.line}:{span.column}:", BOLD, in_terminal)
    label, code = painted("error:", RED, in_terminal), painted(f"[{finding.code}]", YELLOW, in_terminal)
    line = f"{place} {label} {plain(finding.message)}  {code}"
    if not in_terminal or not finding.source or span.column > _LONGEST_SOURCE:
        return line
    source = finding.source[:_LONGEST_SOURCE]
    end = span.end_column - 1 if span.end_line == span.line else len(source)
    indent = len(source) - len(source.lstrip())
    before, marked = plain(source[indent : span.column - 1]), plain(source[span.column - 1 : end])
    marker = painted("^" + "~" * (_width(marked) - 1), RED, True)
    return f"{line}\n    {painted(plain(source[indent:]), DIM, True)}\n    {' ' * _width(before)}{marker}"


def _write_statistics(result: Result, stream: TextIO) -> None:
    width = len(str(max(result.statistics.values(), default=0)))
    for code, number in result.statistics.items():
        print(f"{number:>{width}}  {code}", file=stream)


def _document(result: Result, statistics: bool) -> dict[str, object]:
    return {
        "findings": list(map(_as_json, result.findings)),
        "files_checked": result.files,
        "schemas_read": result.schemas,
        "schemas_not_found": result.schemas_not_found,
        "schemas_not_read": result.schemas_not_read,
        "in_baseline": result.in_baseline,
        "fixed": result.fixed,
        **({"statistics": result.statistics} if statistics else {}),
    }


def _as_json(finding: Finding) -> dict[str, object]:
    fixes = [
        {"title": title, "safe": safe, "edits": [{**span._asdict(), "text": text} for span, text in edits]}
        for title, edits, safe in finding.fixes
    ]
    return {
        "file": finding.path,
        **({"cell": finding.cell} if finding.cell else {}),
        **finding.span._asdict(),
        "code": finding.code,
        "message": finding.message,
        "fixes": fixes,
    }


def _summary(result: Result) -> str:
    problems = [finding for finding in result.findings if finding.code != "syntax"]
    files, error = len({finding.path for finding in problems}), "new error" if result.in_baseline else "error"
    if files:
        found = f"Found {count(len(problems), error)} in {count(files, 'file')}"
    else:
        found = "Incomplete" if result.failures else f"No {error}s found"
    details = [
        f"checked {count(result.files, 'file')}, read {count(result.schemas, 'schema')}",
        result.fixed and f"fixed {count(result.fixed, 'error')}",
        result.in_baseline and f"{count(result.in_baseline, 'error')} in the baseline",
        result.failures and f"{count(result.failures, 'file')} could not be checked",
    ]
    return f"{found} ({'; '.join(str(detail) for detail in details if detail)})"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _width(text: str) -> int:
    from unicodedata import east_asian_width

    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)
