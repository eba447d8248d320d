"""Findings as CI services take them: GitHub's annotations, SARIF, and GitLab's code quality report."""

from __future__ import annotations

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from casewise import __version__
from casewise.check.result import Result
from casewise.errors import plain
from casewise.model.findings import Finding, Fix
from casewise.rules import INCOMPLETE
from casewise.rules.explain import page
from casewise.schema.finder import folders_above
from casewise.syntax.spans import Span
from casewise.workspace.ignoring import is_repository

Json = dict[str, object]

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_CHECKOUTS = ("GITHUB_WORKSPACE", "CI_PROJECT_DIR")


def annotation(finding: Finding) -> str:
    span = finding.span
    properties: Json = {"file": _from_the_repository(finding.path)}
    if not finding.cell:
        properties |= {"line": span.line, "endLine": span.end_line}
        if span.line == span.end_line:  # GitHub takes columns only within one line
            properties |= {"col": span.column, "endColumn": span.end_column}
    properties["title"] = f"casewise ({finding.code})"
    escaped = {
        key: _data(str(value)).replace(":", "%3A").replace(",", "%2C") for key, value in properties.items()
    }
    return (
        f"::error {','.join(f'{key}={value}' for key, value in escaped.items())}::{_data(_message(finding))}"
    )


def gitlab(result: Result) -> list[Json]:
    return [
        {
            "description": plain(_message(finding)),
            "check_name": finding.code,
            "fingerprint": fingerprint,
            "severity": "blocker" if finding.code in INCOMPLETE else "major",
            "location": {
                "path": _from_the_repository(finding.path),
                "lines": {"begin": 1}
                if finding.cell
                else {"begin": finding.span.line, "end": finding.span.end_line},
            },
        }
        for finding, fingerprint in _with_fingerprints(result.findings)
    ]


def sarif(result: Result) -> Json:
    codes = sorted(result.statistics)
    run = {
        "tool": {"driver": {"name": "casewise", "version": __version__, "rules": list(map(_rule, codes))}},
        "invocations": [{"executionSuccessful": not result.incomplete}],
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],  # as in Python; the default lacks the last
        "results": [_sarif_result(*pair, codes) for pair in _with_fingerprints(result.findings)],
    }
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: str) -> Json:
    text = page(code)
    summary = " ".join(text.partition("\n\n")[0].split())
    return {
        "id": code,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": summary},
        "help": {"text": text, "markdown": text},
    }


def _sarif_result(finding: Finding, fingerprint: str, codes: list[str]) -> Json:
    file = _artifact(finding.path)

    def location(span: Span) -> Json:
        region = {"startLine": 1} if finding.cell else _region(span)
        return {"physicalLocation": {"artifactLocation": file, "region": region}}

    def proposal(fix: Fix) -> Json:
        edits = [
            {"deletedRegion": _region(span), "insertedContent": {"text": text}} for span, text in fix.edits
        ]
        changes = [{"artifactLocation": file, "replacements": edits}]
        return {"description": _sarif_message(fix.title), "artifactChanges": changes}

    return {
        "ruleId": finding.code,
        "ruleIndex": codes.index(finding.code),
        "level": "error",
        "message": _sarif_message(_message(finding)),
        "locations": [location(finding.span)],
        "relatedLocations": [
            {"id": number, **location(span), "message": {"text": "Because of this"}}
            for number, span in enumerate(dict.fromkeys(finding.related), start=1)
        ],
        "partialFingerprints": {"casewise/v1": fingerprint},
        "fixes": [proposal(fix) for fix in finding.fixes if fix.safe],
    }


def _artifact(path: str) -> Json:
    """A relative address needs a base, and may not start with a slash."""
    relative = _from_the_repository(path)
    if os.path.isabs(relative):
        return {"uri": Path(relative).as_uri()}
    return {"uri": quote(os.fsencode(relative)), "uriBaseId": "%SRCROOT%"}


def _sarif_message(text: str) -> Json:
    """In SARIF, `{0}` is a placeholder and `[text](address)` is a link."""
    return {"text": plain(text).replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _region(span: Span) -> dict[str, int]:
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), span, strict=True))


def _with_fingerprints(findings: Sequence[Finding]) -> Iterator[tuple[Finding, str]]:
    """A service tells new findings from old by these, so they differ, and stay the same when lines move."""
    seen: Counter[tuple[str, ...]] = Counter()
    for one in findings:
        key = (_from_the_repository(one.path), one.code, one.anchor.function, one.anchor.subject)
        seen[key] += 1
        yield one, hashlib.sha256(json.dumps([*key, seen[key]]).encode()).hexdigest()[:32]


def _message(finding: Finding) -> str:
    """A service counts the lines of a notebook's JSON, so the place in a cell is told in words."""
    return (
        f"Cell {finding.cell}, line {finding.span.line}: {finding.message}"
        if finding.cell
        else finding.message
    )


def _from_the_repository(path: str) -> str:
    """A service looks for a file from the root of the repository, whatever folder the command ran in."""
    checkouts = [os.environ.get(name) for name in _CHECKOUTS]
    above = folders_above(os.path.abspath(path))
    root = next((one for one in above if one in checkouts or is_repository(one)), None)
    return (os.path.relpath(path, root) if root else os.path.normpath(path)).replace(os.sep, "/")


def _data(text: str) -> str:
    return plain(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
