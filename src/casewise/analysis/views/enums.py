"""The ways to look at a value of an enum: as a number, as a member, or by its name."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from casewise.analysis.views.cases import OTHER, Cases, View, operand_class
from casewise.model.aspects import Aspect, Way
from casewise.model.driver import Driver
from casewise.model.operations import LookUpEnum
from casewise.model.values import NONE, Constant, Member
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import ProtoEnum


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
        if not isinstance(other, Member) or other.type.library != self.enum.id.library:
            return super().refuses(other)
        # A copy of the enum, which agrees on the name and the number, does as well.
        names = (f"_{name}" for name, number in self.enum.numbers.items() if number == other.value)
        return not any(name.endswith(f"_{other.name}") or other.name.endswith(name) for name in names)

    def derive(self, aspect: Aspect, driver: Driver) -> View | None:
        enum = operand_class(aspect, Way.NAME_OF_NUMBER, driver)
        if isinstance(enum, ProtoEnum) and enum.numbers == self.enum.numbers:
            label = aspect.spelling or driver.libraries.of(enum).spell(LookUpEnum, enum, "")
            return View(self.cases, label, self.cases.bits.items())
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
        if isinstance(other, Member) and other.type == self.enum.id:
            name = self.enum.members.get(other.name)
            return None if name is None or name in self.enum.unsure else self.bits[name]
        if other == NONE or (self.enum.equals_its_values and not self.enum.values_known):
            return None
        if isinstance(other, Member) and other.type.short_name.rpartition(".")[2] == self.enum.name:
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

    def derive(self, aspect: Aspect, driver: Driver) -> View | None:
        enum = self.enum
        if aspect.way is Way.TEXT and enum.shows_its_class and "java" not in enum.traits:
            texts = ((f"{enum.name}.{name}", bit) for name, bit in self.bits.items())
            return View(self.cases, f"The str() of a member of {enum.name}", texts)
        if aspect.way is not Way.CONVERSION or aspect.spelling in enum.defines:
            return None
        match driver.libraries.of(enum).conversion(enum, aspect.spelling):
            case (label, table):
                outcomes = ((table[name], bit) for name, bit in self.bits.items())
                return View(self.cases, f"The {label} of a member of {enum.name}", outcomes)
        return None
