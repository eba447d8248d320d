"""Reads a Jupyter notebook as one Python module, in which all code keeps its line and column."""

from __future__ import annotations

import json
import re
import tokenize
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from casewise.errors import CasewiseError
from casewise.schema.descriptors import parse_module

# Cell magics whose body is Python that runs in the notebook's own namespace.
_PYTHON_MAGICS = ("time", "timeit", "capture", "prun", "debug", "memit")
_LINE_END = re.compile(r"\r\n|\r|\n")
# IPython knows its syntax by the start of a logical line: `%magic`, `!shell`, `?name`, `name?`, `x = !ls`.
_ESCAPE = re.compile(r"\s*[%!?/,;]|\s*[\w.*\[\]]+\?\??\s*$")
_CAPTURE = re.compile(r"[\w\s.,:*()\[\]'\"]+?=\s*(?=[%!])")
_TIMED = re.compile(r"(\s*)%time\s+(?=[^\s-])")
_AUTOMAGIC = re.compile(r"\s*(?:pip|conda|cd|ls|cat|mkdir|rm|cp|mv|run|load_ext|matplotlib|env) +[\w~/.-]")


class Notebook(NamedTuple):
    source: str
    cells: list[tuple[int, int]]  # the first line of each code cell, and its number among all cells

    def place(self, line: int) -> tuple[int, int]:
        """The cell and the line within it, each from 1."""
        index = bisect(self.cells, line, key=lambda cell: cell[0])
        start, number = self.cells[index - 1] if index else (1, 1)
        return number, line - start + 1


def read_notebook(path: str, text: str) -> Notebook:
    try:
        document = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise CasewiseError(f"{path}: not a notebook: {error}") from error
    lines: list[str] = []
    cells = []
    for number, cell in enumerate(_cells(document, path), start=1):
        if cell.get("cell_type") == "code" and _is_python(document, cell):
            cells.append((len(lines) + 1, number))
            lines += _as_python(_LINE_END.split(_source(cell, path)))
    return Notebook("".join(f"{line}\n" for line in lines), cells)


def _cells(document: object, path: str) -> list[dict[str, Any]]:
    match document:
        case {"cells": list(cells)} | {"worksheets": [{"cells": list(cells)}]}:  # formats 4 and 3
            if all(isinstance(cell, dict) for cell in cells):
                return cells
    raise CasewiseError(f"{path}: not a notebook: it has no list of cells")


def _is_python(document: object, cell: object) -> bool:
    match cell, document:
        case (
            ({"metadata": {"vscode": {"languageId": str(language)}}}, _)
            | (_, {"metadata": {"kernelspec": {"language": str(language)}}})
            | (_, {"metadata": {"language_info": {"name": str(language)}}})
        ):
            return "python" in language.lower() or not language
    return True


def _source(cell: dict[str, Any], path: str) -> str:
    try:
        source = "".join(cell.get("source", cell.get("input", "")))
        source.encode()  # JSON can spell a lone surrogate
    except (TypeError, ValueError) as error:
        raise CasewiseError(f"{path}: not a notebook: the source of a cell is no text") from error
    return source


def _as_python(lines: list[str]) -> Iterator[str]:
    first = next((line for line in lines if line.strip()), "")
    magic = next((line for line in lines if line.strip() and not line.startswith("#")), "").lstrip()
    if magic.startswith("%%") and magic[2:].partition(" ")[0] not in _PYTHON_MAGICS:
        yield from [""] * len(lines)
        return
    # IPython runs a cell that is indented as a whole. Only for such a cell do the columns move.
    indent = first[: len(first) - len(first.lstrip())] if not first.lstrip().startswith("#") else ""
    lines = [line.removeprefix(indent) for line in lines]
    start = 0
    if not any(map(_stand_in, lines)):  # most cells are spared the tokenizer
        yield from lines
        return
    while start < len(lines):
        if (stand_in := _stand_in(lines[start])) is None:
            length = _length_of_statement(lines, start)
            yield from lines[start : start + length]
        else:
            length = 1
            while start + length < len(lines) and lines[start + length - 1].endswith("\\"):
                length += 1
            yield from [stand_in, *[""] * (length - 1)]
        start += length


def _stand_in(line: str) -> str | None:
    """Python for a line that only IPython understands. What such a line assigns is unknown."""
    if (timed := _TIMED.match(line)) and _parses(statement := line[timed.end() :]):
        return f"{timed[1]}{'pass;'.ljust(timed.end() - len(timed[1]))}{statement}"
    if _ESCAPE.match(line) or (_AUTOMAGIC.match(line) and not _may_be_python(line)):
        return f"{line[: len(line) - len(line.lstrip())]}pass"
    if (capture := _CAPTURE.match(line)) and _parses(f"{capture[0].lstrip()}0"):
        return f"{capture[0]}get_ipython()"
    return None


def _may_be_python(line: str) -> bool:
    """`ls data` is a magic, but `ls if old else new` is not."""
    return _parses(line.lstrip()) or _length_of_statement([line, ""], 0) > 1


def _parses(statement: str) -> bool:
    """Whether it is one or more simple statements."""
    try:
        parse_module(f"pass; {statement}", "")
    except CasewiseError:
        return False
    return True


def _length_of_statement(lines: list[str], start: int) -> int:
    """The lines of one logical line. Within brackets or a string, a `%` or `!` in front is Python's."""
    source = (f"{lines[at].lstrip() if at == start else lines[at]}\n" for at in range(start, len(lines)))
    if not lines[start].strip() or lines[start].lstrip().startswith("#"):
        return 1
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(lambda: next(source, "")):
            if token.type == tokenize.NEWLINE:
                return token.end[0]
    return len(lines) - start  # the checker will report it
