"""Finds the `_pb2.py` behind a stub, and tells mypy's cache when that, or casewise, changes."""

from __future__ import annotations

import os
import sys
from functools import cached_property
from typing import TYPE_CHECKING

from mypy.modulefinder import get_search_dirs
from mypy.options import Options
from mypy.util import hash_digest

import casewise

if TYPE_CHECKING:
    from casewise.schema.finder import ModuleFinder


class GeneratedModules:
    def __init__(self, options: Options) -> None:
        self._options = options

    @cached_property
    def finder(self) -> ModuleFinder:
        from casewise.schema.finder import ModuleFinder

        from_environment = filter(None, os.environ.get("MYPYPATH", "").split(os.pathsep))
        # Those of `--python-executable` come first. Ours has at least the well-known types.
        packages, _ = get_search_dirs(self._options.python_executable)
        return ModuleFinder([os.getcwd(), *from_environment, *self._options.mypy_path, *packages, *sys.path])

    def forget(self) -> None:
        self.__dict__.pop("finder", None)

    def source_of(self, module: str, path: str) -> str:
        """The file that holds a module's schema: the stub itself, if there is no other."""
        path = os.path.abspath(path)
        if os.path.isfile(beside := path.removesuffix("i")):
            return beside
        found = self.finder.find(module, path, (".py",))
        return found if found and found.endswith(".py") else path

    def fingerprint(self, module: str, path: str) -> str | None:
        """Types do not say which fields form a oneof, so they may stay the same while those change."""
        if not path.endswith(("_pb2.py", "_pb2.pyi")):
            return None
        files, digests = [self.source_of(module, path)], []
        for file in files:
            digests.append(hash_digest(data := _content(file)))
            if b"import *" in data:
                forwarded = self.finder.star_imported(data.decode(errors="replace"), file)
                files += (target for target in forwarded if target and target not in files)
        return " ".join(digests)


def installed_version() -> str:
    """An install from a git URL changes while its number does not, but its list of files has their hashes."""
    record = os.path.join(os.path.dirname(casewise.__path__[0]), f"casewise-{casewise.__version__}.dist-info")
    hashes = [line for line in _content(os.path.join(record, "RECORD")).splitlines() if b".py," in line]
    return f"{casewise.__version__}+{hash_digest(b''.join(hashes))}"


def _content(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError:
        return b""
