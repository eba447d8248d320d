"""Guesses which `.proto` files will be wanted next. A wrong guess costs time, and changes no result."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from casewise.errors import CasewiseError
from casewise.schema.descriptors import read_source
from casewise.schema.kin import Name, module_parts
from casewise.schema.roots import Roots

_FIRST_BATCH = 50
_IMPORT = re.compile(r"^[ \t]*+(?:from ([\w.]++) )?import (\([^()]*+\)|.*+)", re.MULTILINE)
_SCHEMA = re.compile(r"(?<![\w.])[\w.]*_pb2")


class Forecast:
    """Starting protoc is dear. Ever larger batches keep the runs few, and a small job small."""

    def __init__(self, roots: Roots, code: Iterable[str]) -> None:
        self._roots = roots
        self._code = code
        self._runs = {True: 0, False: 0}  # for files that the code imports, and for others

    def after(self, path: str, is_waiting: Callable[[str], bool]) -> list[str]:
        is_imported = any(self._runs.values()) and path in self._imported  # one run is not worth the search
        if is_imported:
            likely = _around(path, list(self._imported))
        else:
            namesakes = self._roots.namesakes(module_parts(path)[-1]).paths
            likely = [*_around(path, sorted(namesakes)), *_around(path, self._roots.protos)]
        waiting = (one for one in dict.fromkeys(likely) if one != path and one.endswith(".proto"))
        size = _FIRST_BATCH * 3 ** self._runs[is_imported]
        self._runs[is_imported] += 1
        return list(islice(filter(is_waiting, waiting), size))

    @cached_property
    def _imported(self) -> dict[str, None]:
        found: set[str] = set()
        for name in {name for path in self._code for name in _imports(path)}:
            kin = self._roots.namesakes(name[-1])
            protos = (
                [one for one in kin.ending_in(end) if one.endswith(".proto")] for end in kin.endings_of(name)
            )
            found.update(next(filter(None, protos), ()))
        return dict.fromkeys(sorted(found))


def _around(path: str, paths: Sequence[str]) -> list[str]:
    start = max(0, bisect(paths, path) - _FIRST_BATCH // 2)
    return [*paths[start:], *paths[:start]]


def _imports(path: str) -> Iterator[Name]:
    """What looks like the import of a generated module. A parser would cost more than it saves."""
    try:
        content = read_source(path)
    except CasewiseError:
        return
    for package, names in _IMPORT.findall(content.decode("latin-1")) if b"_pb2" in content else ():
        for name in _SCHEMA.findall(package) or [f"{package}.{name}" for name in _SCHEMA.findall(names)]:
            yield tuple(name.split("."))
