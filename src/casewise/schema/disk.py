"""The ways to look at the disk during a check. Each look can be noted, so that a cache can repeat it."""

from __future__ import annotations

import glob
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from hashlib import sha256
from typing import TypeVar

from casewise.errors import CasewiseError

T = TypeVar("T")

_LOOKS: dict[str, Callable[[str], object]] = {}


class Sightings:
    def __init__(self) -> None:
        self.digests: dict[tuple[str, str], str] = {}  # by the name of the look, and the path
        self.is_steady = True  # nothing has changed between two looks at it, and there was no mishap

    def note(self, look: str, path: str, seen: object) -> None:
        digest = sha256(seen if isinstance(seen, bytes) else ascii(seen).encode()).hexdigest()[:32]
        self.is_steady &= self.digests.setdefault((look, path), digest) == digest

    def adopt(self, other: Sightings) -> None:
        self.digests = other.digests | self.digests
        self.is_steady &= other.is_steady and other.digests.items() <= self.digests.items()


_current: ContextVar[Sightings | None] = ContextVar("sightings", default=None)


@contextmanager
def watching() -> Iterator[Sightings]:
    token = _current.set(sightings := Sightings())
    try:
        yield sightings
    finally:
        _current.reset(token)


def noted(look: Callable[[str], T]) -> Callable[[str], T]:
    @wraps(look)
    def watched(path: str) -> T:
        if (sightings := _current.get()) is None:
            return look(path)
        try:
            seen = look(path)
        except CasewiseError as error:
            sightings.note(look.__name__, path, error)
            raise
        sightings.note(look.__name__, path, seen)
        return seen

    _LOOKS[look.__name__] = watched
    return watched


def note_mishap() -> None:
    """Something failed that may work the next time, as for want of room, so the run is not to be stored."""
    if sightings := _current.get():
        sightings.is_steady = False


def look_again(look: str, path: str) -> None:
    with suppress(CasewiseError):
        _LOOKS[look](path)


@noted
def is_file(path: str) -> bool:
    return os.path.isfile(path)


@noted
def exists(path: str) -> bool:
    return os.path.exists(path)


@noted
def environment_variable(name: str) -> str:
    return os.environ.get(name, "")


@noted
def matching(pattern: str) -> list[str]:
    return sorted(glob.glob(pattern))


@noted
def protos_below(root: str) -> list[str]:
    walk = os.walk(root)
    return [
        os.path.join(top, name) for top, _, names in walk for name in sorted(names) if name.endswith(".proto")
    ]
