"""Closed sets of cases, and the ways that code looks at them.

A set of cases is a mask of bits. A oneof has one set of cases, and `WhichOneof`, `HasField` and
`ValueCase.of(...).name` are all views of it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property, reduce
from operator import or_

from casewise.analysis.values import ClassOf, Constant, Enumeration, Member, Value
from casewise.runtime.names import java_name
from casewise.schema.protobuf import Oneof, ProtoEnum
from casewise.schema.python_enums import UNKNOWN, PythonEnum

# The case that the schema does not know: a newer peer's arm, or an open enum's unnamed number.
# It is never ruled out by listing the others, so a defensive `else` is not dead code.
OTHER = 1


class Cases:
    def __init__(self, names: Iterable[str | None], source: Oneof | Enumeration) -> None:
        self.source = source
        self.bits = {name: OTHER << position for position, name in enumerate(names, start=1)}
        self.all = (OTHER << (len(self.bits) + 1)) - 1
        self.known = self.all & ~OTHER
        self.unset = self.bits.get(None, 0)

    def names(self, mask: int) -> list[str | None]:
        return [name for name, bit in self.bits.items() if bit & mask]


class View:
    """An expression that has, for each case, a plain Python value."""

    def __init__(self, cases: Cases, label: str, outcomes: Iterable[tuple[Hashable, int]]) -> None:
        self.cases = cases
        self.label = label
        self.outcomes: dict[Hashable, int] = {}
        for outcome, mask in outcomes:
            self.outcomes[outcome] = self.outcomes.get(outcome, 0) | mask
        self._views: dict[tuple[str, Value | None], View | None] = {}

    def matching(self, other: Constant | Member) -> int | None:
        """The cases in which it equals a constant; None if there is no telling."""
        if isinstance(other, Constant):
            # Any variable may be optional, so None is never a mistake.
            return self.outcomes.get(other.value, None if other.value is None else 0)
        if isinstance(other.enum, PythonEnum) and not other.enum.equals_its_values:
            return None if other.enum.compares_oddly else 0
        return None if other.value is UNKNOWN else self.matching(Constant(other.value))

    def refuses(self, other: Constant | Member) -> bool:
        """Whether comparing it with a constant can only be a mistake."""
        return self.matching(other) == 0

    @cached_property
    def falsy(self) -> int | None:
        return self.where(lambda outcome: not outcome)

    @cached_property
    def spellings(self) -> list[str]:
        """The strings that a mistyped one may stand for."""
        return [outcome for outcome in self.outcomes if isinstance(outcome, str)]

    def where(self, holds: Callable[[Hashable], bool]) -> int:
        return reduce(or_, (mask for outcome, mask in self.outcomes.items() if holds(outcome)), 0)

    def then(self, aspect: str, operand: Value | None) -> View | None:
        """The view of `this.aspect`, `this.aspect(operand)` or `operand.aspect(this)`."""
        if (aspect, operand) not in self._views:
            self._views[aspect, operand] = self._derive(aspect, operand)
        return self._views[aspect, operand]

    def _derive(self, aspect: str, operand: Value | None) -> View | None:
        if aspect == "str" and self.spellings:
            return View(self.cases, self.label, ((str(case), bit) for case, bit in self.outcomes.items()))
        if aspect == "or" and isinstance(operand, Constant) and None in self.outcomes:
            return View(
                self.cases, self.label, ((case or operand.value, bit) for case, bit in self.outcomes.items())
            )
        if aspect not in ("lower", "upper") or not self.spellings:
            return None
        outcomes = ((getattr(text, aspect)(), self.outcomes[text]) for text in self.spellings)
        return View(self.cases, f"{self.label}, in {aspect} case,", outcomes)


class Answer(View):
    """`HasField`, which is true or false in every case, OTHER included."""

    def __init__(self, cases: Cases, true: int) -> None:
        super().__init__(cases, "HasField()", [(True, true), (False, cases.all & ~true)])


class MessageView(View):
    """The message itself, as the holder of one oneof."""

    def __init__(self, oneof: Oneof) -> None:
        self.oneof = oneof
        super().__init__(
            Cases([*oneof.arms, None], oneof), f'Oneof "{oneof.name}" of {oneof.message.name}', ()
        )

    def matching(self, other: Constant | Member) -> None:
        return None

    @cached_property
    def falsy(self) -> None:
        return None

    def _derive(self, aspect: str, operand: Value | None) -> View | None:
        cases, name = self.cases, field_name(operand)
        if aspect == "WhichOneof" and name == self.oneof.name:
            return View(cases, self.label, cases.bits.items())
        if (
            aspect in ("HasField", "in", "not in")
            and name
            and (name in cases.bits or name == self.oneof.name)
        ):
            true = cases.bits.get(name, cases.all & ~cases.unset)
            return Answer(cases, cases.all & ~true if aspect == "not in" else true)
        enum = operand.schema if aspect == "of" and isinstance(operand, ClassOf) else None
        if isinstance(enum, PythonEnum) and enum.oneof == f"{self.oneof.message.full_name}.{self.oneof.name}":
            fields = self.oneof.message.fields
            arms: dict[Hashable, str | None] = {fields[arm].proto.number: arm for arm in self.oneof.arms}
            arms[0] = None
            bits = {name: cases.bits[arms[n]] if n in arms else OTHER for name, n in enum.values.items()}
            return MemberView(cases, enum, bits)
        return None


class NumberView(View):
    """A value of a protobuf enum, which is an int."""

    def __init__(self, enum: ProtoEnum) -> None:
        self.enum = enum
        cases = Cases(enum.cases.values(), enum)
        numbers = ((number, cases.bits[name]) for number, name in enum.cases.items())
        super().__init__(cases, f"A value of enum {enum.name}", numbers)

    def matching(self, other: Constant | Member) -> int | None:
        is_unnamed = (
            isinstance(other, Constant) and isinstance(other.value, int) and other.value not in self.outcomes
        )
        return OTHER if is_unnamed and not self.enum.closed else super().matching(other)

    def refuses(self, other: Constant | Member) -> bool:
        if not isinstance(other, Member) or not isinstance(other.enum, ProtoEnum):
            return super().refuses(other)
        # A copy of the enum, which agrees on the name and the number, does as well.
        names = (f"_{name}" for name, number in self.enum.numbers.items() if number == other.value)
        return not any(name.endswith(f"_{other.name}") or other.name.endswith(name) for name in names)

    def _derive(self, aspect: str, operand: Value | None) -> View | None:
        enum = operand.schema if aspect == "Name" and isinstance(operand, ClassOf) else None
        if isinstance(enum, ProtoEnum) and enum.numbers == self.enum.numbers:
            return View(self.cases, f"{enum.name}.Name()", self.cases.bits.items())
        return None


class MemberView(View):
    """A member of a Python enum."""

    def __init__(self, cases: Cases, enum: PythonEnum, bits: Mapping[str, int]) -> None:
        self.enum = enum
        self.bits = bits
        super().__init__(
            cases, f"A member of {enum.name}", ((enum.values[n], bit) for n, bit in bits.items())
        )

    def matching(self, other: Constant | Member) -> int | None:
        if isinstance(other, Member) and other.enum is self.enum:
            return self.bits[self.enum.members[other.name]]
        if other == Constant(None) or (self.enum.equals_its_values and not self.enum.values_known):
            return None
        if isinstance(other, Member) and other.enum.name == self.enum.name:
            return None  # a stub and its module, or two ways to import one
        if self.enum.equals_its_values:
            return super().matching(other)
        return None if isinstance(other, Member) and super().matching(other) is None else 0

    @cached_property
    def falsy(self) -> None:
        return None

    @cached_property
    def spellings(self) -> list[str]:
        return [text for text in self.outcomes if isinstance(text, str) and self.enum.equals_its_values]

    def _derive(self, aspect: str, operand: Value | None) -> View | None:
        enum = self.enum
        if aspect in enum.defines or not ("java" in enum.traits or aspect in ("name", "value")):
            return None
        results: Iterable[Hashable]
        if aspect in ("value", "getNumber") and enum.values_known:
            results = enum.values.values()
        elif aspect == "ordinal":
            results = range(len(enum.values))
        elif aspect in ("name", "toString"):
            results = enum.values if aspect == "name" else map(java_name, enum.values)
        else:
            return None
        label = aspect if aspect in ("name", "value") else f"{aspect}()"
        return View(
            self.cases,
            f"The {label} of a member of {enum.name}",
            zip(results, self.bits.values(), strict=True),
        )


def view_of(source: Oneof | Enumeration) -> View | None:
    if isinstance(source, Oneof):
        return MessageView(source)
    if isinstance(source, ProtoEnum):
        return NumberView(source)
    if not source.closed or source.compares_oddly:
        return None
    cases = Cases(source.values, source)
    return MemberView(cases, source, {name: cases.bits[name] for name in source.values})


def field_name(value: Value | None) -> str | None:
    """The name that a constant gives to `HasField` and its kin, which take bytes too."""
    if isinstance(value, Member) and isinstance(value.enum, PythonEnum) and "str" in value.enum.traits:
        return value.value if isinstance(value.value, str) else None
    name = value.value if isinstance(value, Constant) else None
    return (
        name.decode(errors="replace") if isinstance(name, bytes) else name if isinstance(name, str) else None
    )
