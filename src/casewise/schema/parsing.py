"""Parses Python with mypy's native parser."""

import os
import re
from functools import cache

from librt.internal import ReadBuffer
from mypy import nativeparse
from mypy.cache import read_int
from mypy.errors import CompileError
from mypy.nodes import MypyFile
from mypy.options import Options
from mypy.version import __version__ as mypy_version

from casewise.errors import SourceError

_NEWEST_PYTHON = (3, 14)
_MOST_LINKS = 100_000
_STRING = re.compile(r"""'[^']*+'|"[^"]*+\"""")


def parse(path: str, text: str, *, bodies: bool = True) -> MypyFile:
    """The tree of a module, before any semantic analysis."""
    tree = _serialized(path, text, bodies)
    assert tree.raw_data is not None
    data, tree.raw_data = ReadBuffer(tree.raw_data.defs), None
    tree.defs = nativeparse.read_statements(nativeparse.State(_options()), data, read_int(data))
    return tree


def check_syntax(path: str, text: str) -> None:
    """Raises what `parse` would, at a third of the cost."""
    _serialized(path, text, bodies=False)


def _serialized(path: str, text: str, bodies: bool) -> MypyFile:
    if len(text) > _MOST_LINKS and _has_endless_chain(text):
        raise SourceError(f"{path}: nested too deeply")
    try:
        if mypy_version.startswith("2.0."):  # it reads only files, and only UTF-8
            from tempfile import TemporaryDirectory

            with TemporaryDirectory() as folder:
                with open(
                    copy := os.path.join(folder, os.path.basename(path)), "w", encoding="utf-8"
                ) as file:
                    file.write(text)
                tree, errors, _ = nativeparse.native_parse(copy, _options(), skip_function_bodies=not bodies)
        else:
            name = path.encode(errors="replace").decode()
            tree, errors, _ = nativeparse.native_parse(name, _options(), text, not bodies)
    except (CompileError, RuntimeError, ValueError) as error:
        raise SourceError(f"{path}: {error}") from error
    for problem in errors:
        if problem.get("blocker", True):
            raise SourceError(f"{path}: {problem['message']}", problem["line"], max(problem["column"], 1))
    return tree


def _has_endless_chain(text: str) -> bool:
    """The parser recurses once for each link, and would overrun any stack before it could complain."""
    long_lines = (line for line in text.split("\n") if len(line) > _MOST_LINKS)
    code = (_STRING.sub("", line) for line in long_lines)
    parts = (part for line in code for part in line.split(","))
    return text.count("elif ") > _MOST_LINKS or any(
        sum(map(part.count, ".+-*/|&([")) > _MOST_LINKS for part in parts
    )


@cache
def _options() -> Options:
    options = Options()
    options.python_version = max(options.python_version, _NEWEST_PYTHON)
    return options
