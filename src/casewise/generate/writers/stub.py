"""Writes a `.pyi`, with the overloads that let checkers without plugins narrow `valueOf` and `forNumber`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from casewise.generate.model import Accessor, EnumModel
from casewise.generate.writers import declarations
from casewise.generate.writers.source import Home, Speller, docstring, indented, paragraphs, string
from casewise.runtime.names import python_name

MAX_NARROWED_MEMBERS = 300  # a thousand overloads cost pyright seconds


def write_stub(enums: Sequence[EnumModel], homes: Mapping[str, Home]) -> list[str]:
    """The lines of the stub of a module that holds `enums`."""
    speller = declarations.speller_for(enums, homes)
    names = [homes[enum.binary_name].name for enum in enums]
    blocks = []
    for enum, name in zip(enums, names, strict=True):
        blocks += [declarations.names_alias(enum, name, speller.imports), _class(enum, name, speller)]
    return paragraphs(
        speller.imports.absolute(),
        speller.imports.relative(),
        declarations.exports(names),
        *blocks,
        declarations.own_aliases(speller),
    )


def _class(enum: EnumModel, name: str, speller: Speller) -> list[str]:
    overloads = _Overloads(enum, name, speller)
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
        declarations.class_opening(enum, name, speller.imports),
        *indented(body),
    ]


def _accessor(accessor: Accessor, constant_count: int, speller: Speller) -> list[str]:
    doc = accessor.doc or f"Java's `{accessor.name}{'' if accessor.is_field else '()'}`."
    if unknown := constant_count - len(accessor.values):
        doc += f" Raises NotImplementedError for {unknown} of the {constant_count} members."
    return [
        *([f"@{speller.builtin('property')}"] if accessor.is_field else ()),
        *(_deprecated("Deprecated in Java.", speller) if accessor.deprecated else ()),
        f"def {declarations.accessor_name(accessor)}(self) -> {declarations.result_type(accessor, speller)}:",
        *indented([docstring(doc)]),
    ]


def _deprecated(message: str, speller: Speller) -> list[str]:
    return [f"@{speller.imports.name('typing_extensions', 'deprecated')}({string(message)})"]


class _Overloads:
    def __init__(self, enum: EnumModel, name: str, speller: Speller) -> None:
        self._enum = enum
        self._name = name
        self._class = speller.own_names.get(name, name)
        self._speller = speller
        self._narrowed = enum.constants if len(enum.constants) <= MAX_NARROWED_MEMBERS else []

    def value_of(self) -> list[str]:
        lines: list[str] = []
        if not self._enum.constants:
            return lines
        for constant in self._narrowed:
            warning = f"{constant.name} is deprecated in Java." if constant.deprecated else ""
            literal = self._literal(string(constant.name))
            lines += self._overload("valueOf", f"name: {literal}", self._member(constant.name), warning)
        if len(self._enum.constants) > 1:
            lines += self._overload("valueOf", f"name: {self._name}Name", self._class)
        # Any other literal is a typo. Marking it deprecated flags it, yet leaves a run-time string legal.
        other_literal = self._speller.imports.name("typing", "LiteralString")
        typo = f"{self._name} has no member of this name: valueOf() raises ValueError."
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
            f"@{self._speller.imports.name('typing', 'overload')}",
            f"@{self._speller.builtin('classmethod')}",
            *(_deprecated(warning, self._speller) if warning else ()),
            f"def {method}(cls, {parameter}, /) -> {result}: ...",
        ]
