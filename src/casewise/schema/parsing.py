"""Parses Python with mypy's native parser."""

from functools import cache

from librt.internal import ReadBuffer
from mypy import nativeparse
from mypy.cache import read_int
from mypy.errors import CompileError
from mypy.nodes import MypyFile
from mypy.options import Options

from casewise.errors import CasewiseError

_NEWEST_PYTHON = (3, 14)


def parse(path: str, *, bodies: bool = True) -> MypyFile:
    """The tree of a file, before any semantic analysis."""
    try:
        tree, errors, _ = nativeparse.native_parse(path, _options(), skip_function_bodies=not bodies)
    except (CompileError, OSError, RuntimeError, ValueError) as error:
        raise CasewiseError(f"{path}: {error}") from error
    for problem in errors:
        if problem.get("blocker", True):
            raise CasewiseError(f"{path}:{problem['line']}: {problem['message']}")
    assert tree.raw_data is not None
    data = ReadBuffer(tree.raw_data.defs)
    try:
        tree.defs = nativeparse.read_statements(nativeparse.State(_options()), data, read_int(data))
    except RecursionError as error:
        raise CasewiseError(f"{path}: nested too deeply") from error
    tree.ignored_lines = tree.raw_data.ignored_lines
    tree.raw_data = None
    return tree


@cache
def _options() -> Options:
    options = Options()
    options.python_version = max(options.python_version, _NEWEST_PYTHON)
    return options
