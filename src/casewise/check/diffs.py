"""Prints rewrites as a unified diff, which `git apply` and `patch -p1` take."""

from __future__ import annotations

import difflib
import io
import os
import sys
from collections.abc import Iterator

from casewise.check.fixing import Rewrite
from casewise.check.terminal import BOLD, GREEN, RED, painted
from casewise.errors import plain

_COLOURS = {"+": GREEN, "-": RED, "@": BOLD}


def write_diff(rewrite: Rewrite, shown: str) -> None:
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(b"".join(_lines(rewrite, shown)))  # a patch must have the file's own bytes
        return
    for line in _lines(rewrite, shown):
        text = plain(line.decode(rewrite.encoding, "replace").rstrip("\r\n").expandtabs())
        print(painted(text, _COLOURS[text[0]], True) if text[:1] in _COLOURS else text)


def _lines(rewrite: Rewrite, shown: str) -> Iterator[bytes]:
    old, new = (io.BytesIO(content).readlines() for content in (rewrite.old, rewrite.new))
    name = os.fsencode(shown.removeprefix(os.path.join(os.getcwd(), "")).replace(os.sep, "/").lstrip("/"))
    yield from (b"--- %s\n" % _quoted(b"a/" + name), b"+++ %s\n" % _quoted(b"b/" + name))
    for hunk in _KnownMatches(old, new, rewrite.origins).get_grouped_opcodes():
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = hunk[0], hunk[-1]
        yield b"@@ -%s +%s @@\n" % (_range(old_start, old_end), _range(new_start, new_end))
        for kind, old_start, old_end, new_start, new_end in hunk:
            lines = [(b" " if kind == "equal" else b"-") + line for line in old[old_start:old_end]]
            lines += (b"+" + line for line in new[new_start:new_end] if kind != "equal")
            for line in lines:
                yield from (
                    [line] if line.endswith(b"\n") else [line + b"\n", b"\\ No newline at end of file\n"]
                )


class _KnownMatches(difflib.SequenceMatcher[bytes]):
    """The fixes tell which lines are kept. A search for them takes time by the square of the changes."""

    def __init__(self, old: list[bytes], new: list[bytes], origins: list[int | None]) -> None:
        super().__init__(a=[], b=[])
        self._blocks = blocks = [difflib.Match(0, 0, 0)]
        for at, (origin, line) in enumerate(zip(origins, new, strict=False)):
            if origin is not None and old[origin : origin + 1] == [line]:
                a, b, size = blocks[-1]
                if (a + size, b + size) == (origin, at):
                    blocks[-1] = difflib.Match(a, b, size + 1)
                else:
                    blocks.append(difflib.Match(origin, at, 1))
        blocks.append(difflib.Match(len(old), len(new), 0))

    def get_matching_blocks(self) -> list[difflib.Match]:
        return self._blocks


def _range(start: int, end: int) -> bytes:
    return b"%d" % end if end - start == 1 else b"%d,%d" % (start + (end > start), end - start)


def _quoted(name: bytes) -> bytes:
    """As git quotes a name, so that it cannot start a line of its own."""
    escaped = b"".join(
        bytes([byte]) if 32 <= byte < 127 and byte not in b'"\\' else b"\\%03o" % byte for byte in name
    )
    return name if escaped == name and b" " not in name else b'"' + escaped + b'"'
