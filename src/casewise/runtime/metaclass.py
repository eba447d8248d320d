"""Builds an enum class as Java would: equal values never merge two members."""

from __future__ import annotations

from collections.abc import Callable
from enum import EnumType
from typing import Any, NoReturn

_SETTINGS = ("_java_class_", "_oneof_", "_closed_")


class JavaEnumType(EnumType):
    @classmethod
    def __prepare__(metacls, cls: str, bases: tuple[type, ...], **options: Any) -> Any:  # type: ignore[override]
        return _ClassBody(super().__prepare__(cls, bases, **options))

    def __new__(metacls, cls: str, bases: tuple[type, ...], body: Any, **options: Any) -> Any:
        # Look-ups go in a base of their own, so that a class body can override them and call super().
        lookups = type(f"{cls}Lookups", (), {"__module__": __name__})
        has_members = bool(body.namespace._member_names)
        enum: Any = super().__new__(
            metacls, cls, (lookups, *bases) if has_members else bases, body.namespace, **options
        )
        enum._value2member_map_ = dict(enum._value2member_map_)
        for name, setting in body.settings.items():
            setattr(enum, name, setting)
        for alias, name in body.aliases.items():
            setattr(enum, alias, enum[name])
            enum._member_map_[alias] = enum[name]
        for ordinal, member in enumerate(enum):
            member._ordinal_ = ordinal
        for name, lookup in enum.__index_members__().items():
            if getattr(enum, name).__module__.startswith(__package__):  # else the user's own
                setattr(lookups, name, lookup)
        return enum


class Table(dict[Any, Any]):
    """A dictionary whose `__getitem__` serves as a look-up method: a hit runs no Python code."""

    __slots__ = ("on_miss",)
    on_miss: Callable[[Any], Any]

    def __missing__(self, key: object) -> Any:
        return self.on_miss(key)


class _ClassBody(dict[str, Any]):
    """Stands before Enum's own namespace, to tell `B = A` from `B = 1` and to admit our settings."""

    def __init__(self, namespace: Any) -> None:
        self.namespace = namespace
        self.aliases: dict[str, str] = {}
        self.settings: dict[str, object] = {}
        self._just_read: str | None = None
        namespace["__unmerged__"] = _Unmerged()

    def __getitem__(self, name: str) -> Any:
        self._just_read = source = self.aliases.get(name, name)
        return self.namespace[source]

    def __setitem__(self, name: str, value: object) -> None:
        source, self._just_read = self._just_read, None
        members = self.namespace._member_names
        if name in _SETTINGS:
            self.settings[name] = value
        elif source and source in members and self.namespace[source] is value and name not in members:
            self.aliases[name] = source
        else:
            self.namespace[name] = value

    def __delitem__(self, name: str) -> None:
        del self.namespace[name]


class _Unmerged(dict[object, object]):
    """Serves as Enum's table of values while the members are made, and never finds an earlier one."""

    def __set_name__(self, enum: Any, name: str) -> None:
        delattr(enum, name)
        enum._value2member_map_ = self

    def __getitem__(self, value: object) -> NoReturn:
        raise KeyError(value)
