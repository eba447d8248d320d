"""Searches among the schemas that share a name. A large repository has hundreds of `service.proto`."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import eq

from casewise.schema.finder import folders_above
from casewise.schema.loader import module_of

_PATHS_REMEMBERED = 10_000
_AFTER_SEPARATOR = chr(ord(os.sep) + 1)

Name = tuple[str, ...]  # of a module, in parts


class Kin:
    """Finds the files that fit a name, or lie near a place, without a look at the others."""

    def __init__(self, paths: Sequence[str], other_names: Callable[[str], Iterable[Name]] = lambda _: ()):
        self.paths = paths
        self._position = {path: at for at, path in enumerate(paths)}
        self._by_ending: dict[Name, list[str]] = {}
        for path in sorted(paths):
            names = (module_parts(path), *other_names(path))
            for ending in {name[start:] for name in names for start in range(len(name))}:
                self._by_ending.setdefault(ending, []).append(path)

    def ending_in(self, ending: Name) -> list[str]:
        return self._by_ending.get(ending, [])

    def endings_of(self, name: Name) -> Iterator[Name]:
        """Those that some file has too, the longest first."""
        return filter(self._by_ending.__contains__, (name[start:] for start in range(len(name))))

    def outwards(self, ending: Name, origin: str) -> Iterator[list[str]]:
        """The files with this ending, in rings: first those that share the most folders with `origin`."""
        paths = self.ending_in(ending)
        low = high = bisect_left(paths, origin)
        folders = (folder.removesuffix(os.sep) for folder in folders_above(os.path.dirname(origin)))
        # In sorted paths, all that lies below a folder stands together.
        spans = [
            (bisect_left(paths, folder + os.sep), bisect_left(paths, folder + _AFTER_SEPARATOR))
            for folder in folders
        ]
        for start, end in (*spans, (0, len(paths))):  # Windows has other drives too
            if ring := paths[start:low] + paths[high:end]:
                yield sorted(ring, key=self._position.__getitem__)
            low, high = start, end

    def nearest_first(self, ending: Name, origin: str) -> Iterator[str]:
        for ring in self.outwards(ending, origin):
            yield from sorted(ring, key=lambda path: path.count(os.sep))


@lru_cache(maxsize=_PATHS_REMEMBERED)
def module_parts(path: str) -> Name:
    """The name that a `.proto` or a generated module would be imported by from the top of the disk."""
    stem, ending = os.path.splitext(path.replace(os.sep, "/"))
    return tuple(module_of(stem if ending == ".proto" else stem.removesuffix("_pb2")).split("."))


def shared_end(one: Sequence[str], other: Sequence[str]) -> int:
    return _shared_start(one[::-1], other[::-1])


def nearness(path: str, other: str) -> int:
    """How many folders two files share."""
    return _shared_start(path.split(os.sep)[:-1], other.split(os.sep)[:-1])


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    return next((at for at, same in enumerate(map(eq, one, other)) if not same), min(len(one), len(other)))


def highest(paths: list[str], score: Callable[[str], int]) -> list[str]:
    """Those that share the best score. A lone path is not scored, which may spare a run of protoc."""
    if len(paths) < 2:
        return paths
    top = max(scores := [score(path) for path in paths])
    return [path for path, scored in zip(paths, scores, strict=True) if scored == top]
