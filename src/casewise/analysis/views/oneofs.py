"""The ways to look at a oneof: by the name of its arm, by a test of one arm, or as a pair."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property

from casewise.analysis.views.cases import OTHER, Cases, View, operand_class
from casewise.analysis.views.enums import MemberView
from casewise.model.aspects import Aspect, Way
from casewise.model.driver import Driver
from casewise.model.values import NONE, Constant, Member, Value, text_of
from casewise.schema.enums import PythonEnum
from casewise.schema.protobuf import Oneof


class Answer(View):
    """Whether a field is set, which is true or false in every case, OTHER included."""

    def __init__(self, cases: Cases, true: int) -> None:
        super().__init__(cases, "The test", [(True, true), (False, cases.all & ~true)])


class Untold(View):
    """It may hint at the case, but equals no constant that tells it."""

    def __init__(self, cases: Cases, label: str) -> None:
        super().__init__(cases, label, ())

    def matching(self, other: Constant | Member) -> int | None:
        return None

    @cached_property
    def falsy(self) -> int | None:
        return None


class ArmValue(Untold):
    """What an arm holds. Where there is a `bit`, it is None in all other cases."""

    def __init__(self, cases: Cases, bit: int = 0) -> None:
        super().__init__(cases, "The value")
        self.bit = bit


class CaseOrBlank(View):
    """The name of the arm that is set, or else the empty string."""

    def __init__(self, cases: Cases, label: str) -> None:
        super().__init__(cases, label, ((name or "", bit) for name, bit in cases.bits.items()))

    def matching(self, other: Constant | Member) -> int | None:
        return 0 if other == NONE else super().matching(other)


class Pair(Untold):
    """The name of the arm that is set, with its value."""

    def __init__(self, cases: Cases, label: str) -> None:
        super().__init__(cases, f"The pair of a name and a value for {label[0].lower()}{label[1:]}")
        self.name: View = CaseOrBlank(cases, label)

    def refuses(self, other: Constant | Member) -> bool:
        return other != NONE

    def derive(self, aspect: Aspect, driver: Driver) -> View | None:
        if aspect.way is not Way.ITEM:
            return None
        return self.name if aspect.operand == Constant(0) else ArmValue(self.cases)


class PairOrNone(Pair):
    """An object with the name and the value as attributes, or None if no arm is set."""

    def __init__(self, cases: Cases, label: str) -> None:
        super().__init__(cases, label)
        self.name = View(cases, label, ((arm, bit) for arm, bit in cases.bits.items() if arm))
        self.name.raises_in = cases.unset

    def matching(self, other: Constant | Member) -> int | None:
        return self.cases.unset if other == NONE else None

    @cached_property
    def falsy(self) -> int:
        return self.cases.unset

    def derive(self, aspect: Aspect, driver: Driver) -> View | None:
        return self.name if aspect.way is Way.TAG else None


class MessageView(Untold):
    """The message itself, as the holder of one oneof."""

    def __init__(self, oneof: Oneof) -> None:
        self.oneof = oneof
        super().__init__(Cases([*oneof.arms, None], oneof), f'Oneof "{oneof.name}" of {oneof.message.name}')

    def derive(self, aspect: Aspect, driver: Driver) -> View | None:
        cases, name = self.cases, text_of(aspect.operand) if isinstance(aspect.operand, Value) else None
        if aspect.way is Way.CASE and name == self.oneof.name:
            return View(cases, self.label, cases.bits.items())
        if aspect.way is Way.CASE_AND_VALUE and name == self.oneof.name:
            return Pair(cases, self.label)
        if aspect.way is Way.HOLDER and name == self.oneof.name:
            return PairOrNone(cases, self.label)
        if aspect.way in (Way.ARM, Way.ARM_OR_NONE) and name in self.oneof.arms:
            return ArmValue(cases, cases.bits[name] if aspect.way is Way.ARM_OR_NONE else 0)
        if aspect.way is Way.ARM_PRESENCE and name in self.oneof.arms and not self.oneof.synthetic:
            return Answer(cases, cases.bits[name])
        if (
            aspect.way in (Way.PRESENCE, Way.ABSENCE)
            and name
            and (name in cases.bits or name == self.oneof.name)
        ):
            true = cases.bits.get(name, cases.all & ~cases.unset)
            return Answer(cases, cases.all & ~true if aspect.way is Way.ABSENCE else true)
        enum = operand_class(aspect, Way.CASE_MEMBER, driver)
        if isinstance(enum, PythonEnum) and enum.oneof == f"{self.oneof.message.full_name}.{self.oneof.name}":
            fields = self.oneof.message.fields
            arms: dict[Hashable, str | None] = {fields[arm].proto.number: arm for arm in self.oneof.arms}
            arms[0] = None
            bits = {name: cases.bits[arms[n]] if n in arms else OTHER for name, n in enum.values.items()}
            return MemberView(cases, enum, bits)
        return None
