"""Applies the safe fixes to text in memory, and checks again, until none is left."""

from __future__ import annotations

import io
import re
import tokenize
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

from casewise.errors import CasewiseError
from casewise.model.findings import Finding, Fix
from casewise.schema.descriptors import read_bytes
from casewise.syntax.spans import Span
from casewise.workspace.saving import save

if TYPE_CHECKING:
    from casewise.workspace.workspace import Workspace

_MOST_ROUNDS = 50  # a fix may overlap another, or bring a further mistake to light
_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass
class Rewrite:
    path: str
    old: bytes
    encoding: str
    text: str  # with the file's own line ends
    origins: list[int | None]  # for each of its lines, the index of the old one that it may still be
    fixes: int = 0

    @property
    def new(self) -> bytes:
        return self.text.encode(self.encoding)

    def save(self) -> None:
        content = read_bytes(self.path)
        if content == self.old:
            save(self.path, self.new)
        elif content != self.new:  # it is, if the file was also reached through a link
            raise CasewiseError(f"{self.path}: changed while it was being checked")


class Fixer:
    def __init__(self, workspace: Workspace, read: Callable[[str], bytes]) -> None:
        self._workspace = workspace
        self._read = read
        self._rewrites: dict[str, Rewrite] = {}
        self.refusals: dict[str, str] = {}  # why a file is left as it is

    def run(self, check: Callable[[], list[Finding]]) -> list[Rewrite]:
        for _ in range(_MOST_ROUNDS):
            wanted: dict[str, list[Fix]] = {}
            for finding in check():
                if finding.path not in self.refusals and (fix := safe_fix(finding)):
                    wanted.setdefault(finding.path, []).append(fix)
            if not wanted:
                break
            texts = {path: self._next_text(path, fixes) for path, fixes in wanted.items()}
            self._workspace.update({path: text for path, text in texts.items() if text is not None})
        return [rewrite for _, rewrite in sorted(self._rewrites.items()) if rewrite.fixes]

    def _next_text(self, path: str, fixes: list[Fix]) -> str | None:
        try:
            if path not in self._rewrites:
                # It may have been saved since it was checked, so these very bytes are checked first.
                self._rewrites[path] = _opened(path, self._read(path))
            else:
                _apply(self._rewrites[path], fixes)
        except (CasewiseError, SyntaxError, UnicodeError, LookupError) as error:
            self.refusals[path] = str(error)
            return None
        return self._rewrites[path].text


def safe_fix(finding: Finding) -> Fix | None:
    return next((fix for fix in finding.fixes if fix.safe), None)


def _opened(path: str, content: bytes) -> Rewrite:
    encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
    text = content.decode(encoding)
    rewrite = Rewrite(path, content, encoding, text, list(range(text.count("\n") + 1)))
    if rewrite.new != content:
        raise CasewiseError(f"saving it as {encoding} would change other characters")
    return rewrite


def _apply(rewrite: Rewrite, fixes: Iterable[Fix]) -> None:
    edits, count = _edits(rewrite.text, fixes)
    pieces, origins, done, line = list[str](), list[int | None](), 0, 0
    for start, end, new in [*edits, (len(rewrite.text), len(rewrite.text), "")]:
        pieces += rewrite.text[done:start], new
        origins += rewrite.origins[line : line + rewrite.text.count("\n", done, start)] + [None] * new.count(
            "\n"
        )
        done, line = end, line + rewrite.text.count("\n", done, end)
    text = "".join(pieces)
    text.encode(rewrite.encoding)  # a new name may have a letter that the encoding lacks
    from casewise.syntax.parsing import has_syntax_error  # a run from the cache does not import mypy

    if has_syntax_error(rewrite.path, _LINE_END.sub("\n", text)):
        raise CasewiseError("internal error, please report it: a fix would break its syntax")
    rewrite.text, rewrite.origins = text, origins + rewrite.origins[line:]
    rewrite.fixes += count


def _edits(text: str, fixes: Iterable[Fix]) -> tuple[list[tuple[int, int, str]], int]:
    """By offsets, with the number of fixes. One that overlaps an earlier one waits for the next round."""
    lines = io.StringIO(text, newline="").readlines()
    starts = [0, *accumulate(map(len, lines))]

    def offsets(span: Span) -> tuple[int, int]:
        return starts[span.line - 1] + span.column - 1, starts[span.end_line - 1] + span.end_column - 1

    chosen, done, count = [], 0, 0
    for edits in sorted({fix.edits for fix in fixes}):
        if offsets(edits[0][0])[0] >= done:
            count += 1
            for span, new in edits:
                start, end = offsets(span)
                line_end = _LINE_END.search(lines[span.line - 1]) or _LINE_END.search(text)
                chosen.append((start, end, new.replace("\n", line_end[0] if line_end else "\n")))
                done = end
    return chosen, count
