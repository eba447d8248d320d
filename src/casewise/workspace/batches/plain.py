"""Plain data as JSON text. Equal data gets equal text, in any process."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from importlib import import_module
from json.encoder import encode_basestring_ascii
from operator import attrgetter
from typing import Any

# JSON would mix these up, or has no form for them.
_SCALARS: dict[type, tuple[Callable[[Any], str], Callable[[str], object]]] = {
    int: (hex, lambda text: int(text, 16)),
    float: (float.hex, float.fromhex),
    complex: (repr, complex),
    bytes: (bytes.hex, bytes.fromhex),
}
_COLLECTIONS = (tuple, list, frozenset, set, dict)
_BUILT_IN = {kind.__name__: kind for kind in (*_SCALARS, *_COLLECTIONS)}


class NotPlain(TypeError):
    """It is not made of built-in values, and of casewise's own records and enums."""


def as_text(data: Any) -> str:
    """`["tuple","a",null]` for `("a", None)`: the name of a type, then the parts."""
    return _WRITERS[type(data)](data)


def from_text(text: str) -> Any:
    return _built(json.loads(text))


class _Writers(dict[type, Callable[[Any], str]]):
    def __missing__(self, kind: type) -> Callable[[Any], str]:
        return self.setdefault(kind, _writer(kind))


_WRITERS = _Writers()


def _writer(kind: Any) -> Callable[[Any], str]:
    if kind is str:
        return encode_basestring_ascii
    if kind in (bool, type(None)):
        return {None: "null", True: "true", False: "false"}.__getitem__
    if kind in _SCALARS:
        return lambda data: f'["{kind.__name__}","{_SCALARS[kind][0](data)}"]'
    name, parts_of = _form(kind)
    start, arrange = f'["{name}"', sorted if kind in (frozenset, set) else iter

    def write(data: Any) -> str:
        return ",".join([start, *arrange([_WRITERS[type(part)](part) for part in parts_of(data)])]) + "]"

    return write


def _built(stored: Any) -> Any:
    if type(stored) is not list:
        return stored
    kind, parts = _named(stored[0]), list(map(_built, stored[1:]))
    if kind in _SCALARS:
        return _SCALARS[kind][1](*parts)
    return kind(parts) if kind in _COLLECTIONS else kind(*parts)


def _form(kind: Any) -> tuple[str, Callable[[Any], Iterable[object]]]:
    """The name of a type, and how to take one apart so that calling the type puts it together."""
    if kind in _COLLECTIONS:
        return kind.__name__, dict.items if kind is dict else iter
    package, _, module = kind.__module__.partition(".")
    name = f"{module}:{kind.__name__}"
    if package == "casewise" and kind.__qualname__ == kind.__name__:
        if issubclass(kind, Enum):
            return name, lambda member: [member.value]
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return name, iter
        if dataclasses.is_dataclass(kind):
            fields = dataclasses.fields(kind)
            is_compared_by_value = kind.__eq__ is not object.__eq__
            if is_compared_by_value and all(field.init and not field.kw_only for field in fields):
                getters = [attrgetter(field.name) for field in fields]
                return name, lambda data: [get(data) for get in getters]
    raise NotPlain(kind)


@cache
def _named(name: str) -> Any:
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    module, _, member = name.partition(":")
    kind = getattr(import_module(f"casewise.{module}"), member)
    _form(kind)  # so that a text can call nothing else
    return kind
