"""The values of the evaluator.

An int or long is an `int`, a float or double a `float`, null is None, and a string is a `str` with one
character for each UTF-16 code unit. Booleans and chars are ints until a descriptor says what they are.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Final

from casewise.generate.bytecode.classfile import MALFORMED, Member

UNKNOWN: Final[Any] = NotImplemented  # stands for any value that is not certain
MAX_LENGTH = 2**16  # of a string or array
BOXES = {
    "Z": "java/lang/Boolean",
    "B": "java/lang/Byte",
    "C": "java/lang/Character",
    "S": "java/lang/Short",
    "I": "java/lang/Integer",
    "J": "java/lang/Long",
    "F": "java/lang/Float",
    "D": "java/lang/Double",
}


class Unknowable(Exception):
    """What the code does next is not certain."""


# Code is not verified before it runs. So an operand of the wrong type, like anything at which Java would
# throw, shows as one of Python's own errors.
FAILURES = (Unknowable, *MALFORMED, ArithmeticError, AttributeError, TypeError)


@dataclass(frozen=True, slots=True)
class Boxed:
    kind: str  # a descriptor's letter
    value: int | float


@dataclass(eq=False, slots=True)
class Array:
    """An array, or a list of fixed size."""

    element: str  # a descriptor
    items: list[Any]
    epoch: int  # see Machine.epoch
    is_list: bool = False


@dataclass(eq=False, slots=True)
class Builder:
    """A StringBuilder or StringBuffer."""

    text: str
    epoch: int


@dataclass(eq=False, slots=True)
class Instance:
    class_name: str  # empty if not known
    epoch: int
    fields: dict[Member, Any] = field(default_factory=dict)
    intact: bool = True  # whether the fields that are not final can be trusted
    # Of enum constants only:
    enum: str = ""
    name: str = UNKNOWN
    ordinal: int = UNKNOWN


def default_value(descriptor: str) -> Any:
    return 0.0 if descriptor in ("F", "D") else 0 if descriptor in BOXES else None


def escape(values: Iterable[Any]) -> int:
    """Forget whatever code that is not followed could change in these. Gives the number of values seen."""
    pending, seen, count = list(values), set(), 0
    while pending:
        value = pending.pop()
        count += 1
        if isinstance(value, Array):
            pending += value.items
            value.items[:] = [UNKNOWN] * len(value.items)  # in place, as a list may share them
        elif isinstance(value, Builder):
            value.text = UNKNOWN
        elif isinstance(value, Instance) and not value.enum and value not in seen:
            seen.add(value)
            value.intact = False
            pending += value.fields.values()
    return count


def known(value: Any) -> Any:
    if value is UNKNOWN:
        raise Unknowable
    return value


def within(index: int, length: int) -> int:
    """Python would count a negative index from the end."""
    if not 0 <= index < length:
        raise Unknowable
    return index
