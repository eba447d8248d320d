"""Parses Python with mypy's native parser."""

from functools import cache

from mypy.errors import CompileError, Errors
from mypy.nodes import ImportBase, MypyFile
from mypy.options import Options
from mypy.parse import load_from_raw
from mypy.parse import parse as mypy_parse
from mypy.version import __version__ as mypy_version

from casewise.errors import CasewiseError, SourceError
from casewise.syntax.limits import refuse_oversized

_NEWEST_PYTHON = (3, 14)


class UnsupportedMypy(CasewiseError):
    """mypy has changed the interface of its parser."""


class _Malformed(SourceError):
    pass


def parse(path: str, text: str, *, recover: bool = False) -> MypyFile:
    """The tree of a module, before any semantic analysis. With `recover`, in spite of syntax errors."""
    return _parse(path, text, imports_only=False, recover=recover)


def parse_imports(path: str, text: str) -> list[ImportBase]:
    """Its imports, those inside functions too, at a third of the cost of its tree."""
    return _parse(path, text, imports_only=True).imports


def has_syntax_error(path: str, text: str) -> bool:
    """Not so for a text that is refused for another cause, such as its size."""
    try:
        parse_imports(path, text)
    except SourceError as error:
        return isinstance(error, _Malformed)
    return False


def _parse(path: str, text: str, imports_only: bool, recover: bool = False) -> MypyFile:
    refuse_oversized(path, text)
    if "\0" in text and not recover:  # mypy lets one pass in a string or a comment
        raise _Malformed(
            f"{path}: Python refuses a file with a NUL byte", text.count("\n", 0, text.index("\0")) + 1
        )
    # By the ending of a notebook, the parser would take in IPython's syntax, and then panic on it.
    name, options = path.removesuffix(".ipynb").encode(errors="replace").decode(), _options()
    errors = Errors(options)
    try:
        raw = mypy_parse(text, name, None, errors, options).raw_data
        assert raw is not None
        for problem in () if recover else raw.raw_errors:
            if problem.get("blocker", True):
                raise _Malformed(f"{path}: {problem['message']}", problem["line"], max(problem["column"], 1))
        raw.raw_errors = []
        tree = load_from_raw(name, None, raw, errors, options, imports_only=imports_only)
    except (CompileError, RuntimeError, ValueError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else error
        raise SourceError(f"{path}: {cause}") from error
    except (TypeError, AttributeError) as error:
        raise UnsupportedMypy(
            f"casewise does not work with the parser of mypy {mypy_version} ({error}); upgrade casewise"
        ) from error
    tree.path = path
    return tree


@cache
def _options() -> Options:
    options = Options()
    options.native_parser = True
    options.python_version = max(options.python_version, _NEWEST_PYTHON)
    return options
