"""Java's arithmetic and comparisons, by opcode."""

from __future__ import annotations

import math
import operator
import struct
from collections.abc import Callable
from typing import Any, NamedTuple

from casewise.generate.bytecode.heap import UNKNOWN, Array, Builder, Instance, Unknowable

_BITS = {"B": 8, "S": 16, "I": 32, "J": 64}


class Calculation(NamedTuple):
    operands: str  # a descriptor's letter for each
    result: str
    function: Callable[..., int | float]

    def apply(self, values: list[Any]) -> Any:
        for value, kind in zip(values, self.operands, strict=True):
            if type(value) is not (float if kind in "FD" else int):
                return UNKNOWN
        return convert(self.function(*values), self.result)


def convert(number: Any, kind: str) -> int | float:
    """A cast to the primitive type with this letter."""
    if kind == "D":
        return float(number)
    if kind == "F":
        if isinstance(number, int) and float(number) != number:
            raise Unknowable  # it would be rounded twice
        rounded: float = struct.unpack("f", struct.pack("f", number))[0]
        return rounded
    if kind == "C":
        return int(number) & 0xFFFF
    half = 1 << _BITS[kind] - 1
    if isinstance(number, float):
        return 0 if math.isnan(number) else int(max(-half, min(half - 1, number)))
    return (int(number) + half) % (2 * half) - half


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)


def _float_quotient(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _comparison(if_unordered: int) -> Callable[[float, float], int]:
    return lambda a, b: 1 if a > b else -1 if a < b else 0 if a == b else if_unordered


def _shifts(kind: str) -> list[Callable[[int, int], int]]:
    bits = _BITS[kind]
    return [lambda a, n: a << n % bits, lambda a, n: a >> n % bits, lambda a, n: a % 2**bits >> n % bits]


def _calculations() -> dict[int, Calculation]:
    common = [operator.add, operator.sub, operator.mul]
    on_integers: list[Callable[..., Any]] = [*common, _quotient, lambda a, b: a - _quotient(a, b) * b]
    on_floats: list[Callable[..., Any]] = [*common, _float_quotient, math.fmod]
    table = {}
    for column, kind in enumerate("IJFD"):
        for row, function in enumerate(on_integers if kind in "IJ" else on_floats):
            table[96 + 4 * row + column] = Calculation(kind * 2, kind, function)
        table[116 + column] = Calculation(kind, kind, operator.neg)
    for column, kind in enumerate("IJ"):
        for row, function in enumerate(_shifts(kind)):
            table[120 + 2 * row + column] = Calculation(f"{kind}I", kind, function)
        for row, function in enumerate((operator.and_, operator.or_, operator.xor)):
            table[126 + 2 * row + column] = Calculation(kind * 2, kind, function)
    casts = [(a, b) for a in "IJFD" for b in "IJFD" if a != b] + [("I", b) for b in "BCS"]
    for opcode, (source, result) in enumerate(casts, start=133):
        table[opcode] = Calculation(source, result, operator.pos)
    for opcode, (kind, nan) in enumerate([("J", 0), ("F", -1), ("F", 1), ("D", -1), ("D", 1)], start=148):
        table[opcode] = Calculation(kind * 2, "I", _comparison(nan))
    return table


def same(left: object, right: object) -> bool:
    """Java's `==` on references. Equal strings and boxes may or may not be one object."""
    if left is not None and not isinstance(left, Instance | Array | Builder) and left == right:
        raise Unknowable
    return left is right


def _against_zero(test: Callable[[int, int], bool]) -> Callable[[int], bool]:
    return lambda value: test(value, 0)


CALCULATIONS = _calculations()
_ORDERINGS = (operator.eq, operator.ne, operator.lt, operator.ge, operator.gt, operator.le)
# Each with the number of values that it takes.
CONDITIONS: dict[int, tuple[int, Callable[..., bool]]] = {
    **{153 + n: (1, _against_zero(test)) for n, test in enumerate(_ORDERINGS)},
    **{159 + n: (2, test) for n, test in enumerate(_ORDERINGS)},
    165: (2, same),
    166: (2, lambda left, right: not same(left, right)),
    198: (1, lambda value: value is None),
    199: (1, lambda value: value is not None),
}
