"""Writes a `.pyi`, with the overloads that let checkers without plugins narrow `valueOf` and `forNumber`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from casewise.generate.model import Accessor, EnumModel
from casewise.generate.writers import declarations
from casewise.generate.writers.source import Home, Speller, docstring, indented, paragraphs, string
from casewise.runtime.names import python_name

MAX_NARROWED_MEMBERS = 300  # a thousand overloads cost pyright seconds
# pyright refuses any narrower overload in a subclass, once the base's method has overloads of its own.
_EXTRA_OVERLOADS = "# pyright: reportIncompatibleMethodOverride=false"
_NO_MEMBERS = "  # type: ignore[misc]"  # mypy takes an empty enum in a stub for a mistake


def write_stub(enums: Sequence[EnumModel], homes: Mapping[str, Home]) -> list[str]:
    """The lines of the stub of a module that holds `enums`."""
    speller = declarations.speller_for(enums, homes)
    own_homes = [homes[enum.binary_name] for enum in enums]
    blocks = []
    for enum, home in zip(enums, own_homes, strict=True):
        blocks += [declarations.names_alias(enum, home.alias, speller.imports), _class(enum, home, speller)]
    return paragraphs(
        [_EXTRA_OVERLOADS] * any(enum.is_protobuf for enum in enums),
        speller.imports.absolute(),
        speller.imports.relative(),
        declarations.exports(own_homes),
        *blocks,
        declarations.own_aliases(speller),
    )


def _class(enum: EnumModel, home: Home, speller: Speller) -> list[str]:
    overloads = _Overloads(enum, home, speller)
    lookups = [*overloads.value_of(), *(overloads.for_number() if enum.is_protobuf else ())]
    body = paragraphs(
        declarations.class_header(enum),
        declarations.members(enum),
        *(_accessor(accessor, len(enum.constants), speller) for accessor in enum.accessors),
        [f"if not {speller.imports.name(declarations.RUNTIME, 'MYPY')}:", *indented(lookups)]
        if lookups
        else [],
    )
    return [
        *(_deprecated("Deprecated in Java.", speller) if enum.deprecated else ()),
        declarations.class_opening(enum, home.name, speller.imports)
        + ("" if enum.constants else _NO_MEMBERS),
        *indented(body),
    ]


def _accessor(accessor: Accessor, constant_count: int, speller: Speller) -> list[str]:
    doc = accessor.doc or f"Java's `{accessor.label}`."
    if unknown := constant_count - len(accessor.values):
        doc += f" Raises NotImplementedError for {unknown} of the {constant_count} members."
    warning = _deprecated("Deprecated in Java.", speller) if accessor.deprecated else ()
    return [*declarations.accessor_opening(accessor, speller, warning), *indented([docstring(doc)])]


def _deprecated(message: str, speller: Speller) -> list[str]:
    return [f"@{speller.imports.name('typing_extensions', 'deprecated')}({string(message)})"]


class _Overloads:
    def __init__(self, enum: EnumModel, home: Home, speller: Speller) -> None:
        self._enum = enum
        self._home = home
        self._class = speller.own_names.get(home.name, home.name)
        self._speller = speller
        self._narrowed = enum.constants if len(enum.constants) <= MAX_NARROWED_MEMBERS else []

    @cached_property
    def _decorators(self) -> list[str]:
        return [
            f"@{self._speller.imports.name('typing', 'overload')}",
            f"@{self._speller.builtin('classmethod')}",
        ]

    def value_of(self) -> list[str]:
        lines: list[str] = []
        if not self._enum.constants:
            return lines
        for constant in self._narrowed:
            warning = f"{constant.name} is deprecated in Java." if constant.deprecated else ""
            literal = self._literal(string(constant.name))
            lines += self._overload("valueOf", f"name: {literal}", self._member(constant.name), warning)
        if len(self._enum.constants) > 1:
            lines += self._overload("valueOf", f"name: {self._home.alias}", self._class)
        # Any other literal is a typo. Marking it deprecated flags it, yet leaves a run-time string legal.
        other_literal = self._speller.imports.name("typing", "LiteralString")
        typo = f"{self._home.name} has no member of this name: valueOf() raises ValueError."
        lines += self._overload("valueOf", f"name: {other_literal}", self._class, typo)
        lines += self._overload("valueOf", f"name: {self._speller.builtin('str')}", self._class)
        if self._enum.is_protobuf:
            number = f"name: {self._speller.builtin('int')}"
            lines += self._overload("valueOf", number, f"{self._class} | None", "Use forNumber().")
        return lines

    def for_number(self) -> list[str]:
        first_names: dict[int | None, str] = {}
        for constant in self._narrowed:
            if not self._enum.is_unrecognized(constant):
                first_names.setdefault(constant.number, constant.name)
        lines = []
        for number, name in first_names.items():
            lines += self._overload("forNumber", f"number: {self._literal(str(number))}", self._member(name))
        if lines:
            any_number = f"number: {self._speller.builtin('int')}"
            lines += self._overload("forNumber", any_number, f"{self._class} | None")
        return lines

    def _literal(self, text: str) -> str:
        return f"{self._speller.imports.name('typing', 'Literal')}[{text}]"

    def _member(self, name: str) -> str:
        return self._literal(f"{self._class}.{python_name(name)}")

    def _overload(self, method: str, parameter: str, result: str, warning: str = "") -> list[str]:
        return [
            *self._decorators,
            *(_deprecated(warning, self._speller) if warning else ()),
            f"def {method}(cls, {parameter}, /) -> {result}: ...",
        ]
