"""Findings as diagnostics, and as quick fixes."""

from __future__ import annotations

import io
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from lsprotocol import types

from casewise.model.findings import Finding, Fix
from casewise.rules import CHECK_CODES, CODES, module_name
from casewise.server.documents import Document
from casewise.syntax.spans import Span

_IGNORE = "# casewise: ignore["


def diagnostic(finding: Finding, document: Document) -> types.Diagnostic:
    related = [
        types.DiagnosticRelatedInformation(
            types.Location(document.uri, document.range(span)), "Because of this"
        )
        for span in finding.related
    ]
    return types.Diagnostic(
        document.range(finding.span),
        finding.message,
        types.DiagnosticSeverity.Error,
        finding.code,
        _page(finding.code),
        "casewise",
        related_information=related or None,
    )


def _page(code: str) -> types.CodeDescription | None:
    """A rule's module starts with its page, and is that of the installed version."""
    module = find_spec(module_name(code)) if code in CHECK_CODES else None
    return types.CodeDescription(Path(module.origin).as_uri()) if module and module.origin else None


def quick_fixes(
    findings: list[Finding], document: Document, selection: types.Range
) -> list[types.CodeAction]:
    """For the findings on the selected lines: the mends, and then the ways to ignore."""
    first = selection.start.line + 1
    last = max(first, selection.end.line + bool(selection.end.character))  # the end itself is not selected
    near = [one for one in findings if one.span.line <= last and first <= one.span.end_line]
    fixes = [(fix, one) for one in near for fix in one.fixes]
    fixes += ((fix, one) for one in near for fix in _ignoring(one, document.text))
    actions: dict[Fix, list[types.Diagnostic]] = {}
    for fix, finding in fixes:
        actions.setdefault(fix, []).append(diagnostic(finding, document))
    return [
        types.CodeAction(
            fix.title,
            types.CodeActionKind.QuickFix,
            diagnostics,
            is_preferred=fix.safe,
            edit=types.WorkspaceEdit({document.uri: [document.edit(*edit) for edit in fix.edits]}),
        )
        for fix, diagnostics in actions.items()
    ]


def _ignoring(finding: Finding, text: str) -> Iterator[Fix]:
    end = _first_line_end(finding.span, text) if finding.code in CODES else None
    if end is None:
        return
    line, column = end.start
    if end.type == tokenize.COMMENT and _IGNORE in end.string:
        column += end.string.index(_IGNORE) + len(_IGNORE)
        edit = Span(line, column + 1, line, column + 1), f"{finding.code}, "
    else:  # after any other comment, as mypy's must come first
        whole = text.split("\n")[line - 1]
        edit = Span(line, len(whole.rstrip()) + 1, line, len(whole) + 1), f"  {_IGNORE}{finding.code}]"
    yield Fix(f"Ignore {finding.code} on this line", (edit,), False)


def _first_line_end(span: Span, text: str) -> tokenize.TokenInfo | None:
    """No comment can go on a line that ends in a string, or with a backslash."""
    with suppress(SyntaxError, tokenize.TokenError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if (
                token.type in (tokenize.COMMENT, tokenize.NEWLINE, tokenize.NL)
                and token.start[0] >= span.line
            ):
                return token if token.start[0] <= span.end_line else None
    return None
