"""Counts what was recovered and what was left out."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from casewise.generate.model import ARGUMENTS, Accessor, EnumModel


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def totals(enums: Collection[EnumModel]) -> str:
    return f"{count(len(enums), 'enum')} with {count(sum(len(enum.constants) for enum in enums), 'constant')}"


def losses(enums: Collection[EnumModel]) -> str:
    """What could not be recovered, or "" if all was."""
    texts = values = arguments = 0
    for enum in enums:
        for accessor in enum.accessors:
            unknown = len(enum.constants) - len(accessor.values)
            if accessor.label == "toString()":
                texts += unknown
            else:
                values += unknown
                arguments += _unknown_arguments(accessor)
    members = sum(len(enum.left_out) for enum in enums)
    parts = [
        texts and f"toString() of {count(texts, 'constant')}",
        members and count(members, "whole accessor"),
        values and count(values, "single value"),
        arguments and count(arguments, "constructor argument"),
    ]
    return ", ".join(part for part in parts if part)


def details(enums: Collection[EnumModel]) -> Iterator[str]:
    """A line for each enum that lacks something."""
    for enum in sorted(enums, key=lambda enum: enum.binary_name):
        missing = list(enum.left_out)
        for accessor in enum.accessors:
            if unknown := len(enum.constants) - len(accessor.values):
                missing.append(f"{accessor.label} of {count(unknown, 'constant')}")
            if arguments := _unknown_arguments(accessor):
                missing.append(count(arguments, "constructor argument"))
        if missing:
            yield f"{enum.canonical_name}: left out {', '.join(missing)}"


def _unknown_arguments(accessor: Accessor) -> int:
    rows = accessor.values.values() if accessor.name == ARGUMENTS else ()
    return sum(row.count(...) for row in rows if isinstance(row, tuple))
