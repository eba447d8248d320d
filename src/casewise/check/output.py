"""Prints a result as text, as JSON, or as annotations for GitHub Actions."""

from __future__ import annotations

import io
import json
import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from casewise.check.run import Problem, Result

FORMATS = ("text", "json", "github")

_BOLD, _RED, _GREEN, _YELLOW, _DIM = "1", "1;31", "1;32", "33", "2"
_LONGEST_SOURCE = 200


def write(result: Result, style: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    problems = sorted([*result.problems, *result.failures])
    if style == "json":
        print(json.dumps(_document(result, problems), indent=2))
        return
    in_terminal = style == "text" and sys.stdout.isatty()
    for problem in problems:
        print(_annotation(problem) if style == "github" else _text(problem, in_terminal))
    for note in _notes(result):
        print(f"::warning title=casewise::{_data(note)}" if style == "github" else f"note: {_plain(note)}")
    print(_painted(_summary(result), _RED if problems else _GREEN, in_terminal))


def _text(problem: Problem, in_terminal: bool) -> str:
    place = _painted(f"{_plain(problem.path)}:{problem.line}:{problem.column}:", _BOLD, in_terminal)
    label, code = _painted("error:", _RED, in_terminal), _painted(f"[{problem.code}]", _YELLOW, in_terminal)
    line = f"{place} {label} {_plain(problem.message)}  {code}"
    if not in_terminal or not problem.source or problem.column > _LONGEST_SOURCE:
        return line
    source = problem.source[:_LONGEST_SOURCE]
    end = problem.end_column - 1 if problem.end_line == problem.line else len(source)
    indent = len(source) - len(source.lstrip())
    before, marked = _plain(source[indent : problem.column - 1]), _plain(source[problem.column - 1 : end])
    marker = _painted("^" + "~" * (_width(marked) - 1), _RED, True)
    return f"{line}\n    {_painted(_plain(source[indent:]), _DIM, True)}\n    {' ' * _width(before)}{marker}"


def _annotation(problem: Problem) -> str:
    properties = {"file": problem.path, "line": problem.line, "endLine": problem.end_line}
    if problem.line == problem.end_line:  # GitHub takes columns only within one line
        properties |= {"col": problem.column, "endColumn": problem.end_column}
    properties["title"] = f"casewise ({problem.code})"
    escaped = {
        key: _data(str(value)).replace(":", "%3A").replace(",", "%2C") for key, value in properties.items()
    }
    return f"::error {','.join(f'{key}={value}' for key, value in escaped.items())}::{_data(problem.message)}"


def _document(result: Result, problems: list[Problem]) -> dict[str, object]:
    keys = ("line", "column", "end_line", "end_column", "code", "message")
    return {
        "findings": [{"file": one.path} | {key: getattr(one, key) for key in keys} for one in problems],
        "files_checked": result.files - len(result.failures),
        "schemas_read": result.schemas,
        "schemas_not_found": result.missing_schemas,
        "schemas_not_read": result.unread_schemas,
    }


def _notes(result: Result) -> list[str]:
    notes = [f"Cannot read a schema: {cause}" for cause in result.unread_schemas]
    if result.missing_schemas:
        notes.append(
            f"Cannot find {', '.join(result.missing_schemas)}; code that uses these messages was not checked"
            " (generate or install them, or pass --python)"
        )
    return notes


def _summary(result: Result) -> str:
    files = len({problem.path for problem in result.problems})
    found = (
        f"Found {_count(len(result.problems), 'error')} in {_count(files, 'file')}"
        if files
        else "No errors found"
    )
    found = "Incomplete" if result.failures and not files else found
    checked = f"checked {_count(result.files - len(result.failures), 'file')}"
    failed = f"; {_count(len(result.failures), 'file')} could not be checked" if result.failures else ""
    return f"{found} ({checked}, read {_count(result.schemas, 'schema')}{failed})"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _painted(text: str, colour: str, in_terminal: bool) -> str:
    has_colour = in_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return f"\x1b[{colour}m{text}\x1b[0m" if has_colour else text


def _plain(text: str) -> str:
    """Keeps a file's name or content from starting a line of its own, or from steering the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text.replace("\t", " "))


def _width(text: str) -> int:
    from unicodedata import east_asian_width

    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
