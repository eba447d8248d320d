"""Closed sets of cases, and the ways that code looks at them.

A set of cases is a mask of bits. A oneof has one set of cases. The name of the arm that is set, the test of
whether one arm is, and a member of the enum that mirrors the oneof are all views of it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, reduce
from operator import or_

from casewise.model.aspects import Aspect, Way
from casewise.model.contracts import ViewKey
from casewise.model.driver import Driver
from casewise.model.library import Schema
from casewise.model.values import ClassOf, Constant, Member
from casewise.schema.enums import UNKNOWN, PythonEnum
from casewise.schema.protobuf import Oneof, ProtoEnum

Enumeration = ProtoEnum | PythonEnum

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

    key: ViewKey
    raises_in = 0  # the cases in which the expression has no value

    def __init__(self, cases: Cases, label: str, outcomes: Iterable[tuple[Hashable, int]]) -> None:
        self.cases = cases
        self.label = label
        self.outcomes: dict[Hashable, int] = {}
        for outcome, mask in outcomes:
            self.outcomes[outcome] = self.outcomes.get(outcome, 0) | mask

    def matching(self, other: Constant | Member) -> int | None:
        """The cases in which it equals a constant; None if there is no telling."""
        if isinstance(other, Constant):
            # Any variable may be optional, so None is never a mistake.
            return self.outcomes.get(other.value, None if other.value is None else 0)
        if other.equals != "its value":
            return None if other.equals == "anything" else 0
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

    def derive(self, aspect: Aspect, driver: Driver) -> View | None:
        """The view of an aspect of this."""
        way, operand, outcomes = aspect.way, aspect.operand, self.outcomes.items()
        if way is Way.TEXT and self.spellings:
            return View(self.cases, self.label, ((str(case), bit) for case, bit in outcomes))
        if way is Way.OR_DEFAULT and isinstance(operand, Constant) and None in self.outcomes:
            return View(self.cases, self.label, ((case or operand.value, bit) for case, bit in outcomes))
        if way not in (Way.LOWER, Way.UPPER) or not self.spellings:
            return None
        convert = str.lower if way is Way.LOWER else str.upper
        converted = ((convert(text), self.outcomes[text]) for text in self.spellings)
        return View(self.cases, f"{self.label}, in {convert.__name__} case,", converted)


def operand_class(aspect: Aspect, way: Way, driver: Driver) -> Schema | None:
    """The enum in `Status.Name(x)` or `Case.of(x)`, if the aspect is of that way."""
    return (
        driver.schema(aspect.operand.type)
        if aspect.way is way and isinstance(aspect.operand, ClassOf)
        else None
    )
