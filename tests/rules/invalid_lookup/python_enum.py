"""Members looked up by name or by value."""

import enum
import os
import unittest
from pstats import SortKey
from typing import Literal

import pytest
from plain_enums import Color, Lenient, Mirror, Perm, Shape


class Region(str, enum.Enum):
    EAST = "east"
    WEST = "west"


class Phase(enum.Enum):
    QUEUED = enum.auto()
    RUNNING = enum.auto()
    DONE = enum.auto()


def std_getitem_typo() -> Color:
    return Color["GREN"]  # E(check): invalid-lookup


def std_call_bad_value() -> Color:
    return Color(99)  # E: invalid-lookup


def std_call_with_name() -> Shape:
    return Shape("ROUND")  # E: invalid-lookup


def std_members_typo() -> Color:
    return Color.__members__["GREN"]  # E: invalid-lookup


def by_value() -> Region:
    return Region("nort")  # E: invalid-lookup


def by_name() -> Phase:
    return Phase["RUNING"]  # E(check): invalid-lookup


def std_dynamic_lookup(name: str, n: int) -> bool:
    return Color[name] is Color(n)


def std_alias_lookup() -> bool:
    return Color["CRIMSON"] is Color.RED


def std_flag_combination() -> bool:
    return Perm(3) == Perm.R | Perm.W


def std_missing_hook() -> Lenient:
    return Lenient("anything")


class Planet(enum.Enum):
    EARTH = (1, "third")

    def __new__(cls, number: int, label: str) -> "Planet":
        planet = object.__new__(cls)
        planet._value_ = label
        return planet


class Computed(enum.Enum):
    SHORT = len("ab")


class Caseless(enum.Enum):
    A = "a"

    def __eq__(self, other: object) -> bool:
        return self.value == str(other).lower()

    __hash__ = enum.Enum.__hash__


class WithValueOf(enum.Enum):
    A = 1

    @classmethod
    def valueOf(cls, text: str) -> "WithValueOf":
        return cls[text.upper()]


def known_value_and_name() -> bool:
    return Color(2) is Color["GREEN"]


def value_set_by_new() -> Planet:
    return Planet("third")  # type: ignore[call-arg]


def computed_value() -> Computed:
    return Computed(2)


def own_method() -> WithValueOf:
    return WithValueOf.valueOf("a")


def name_of_a_flag() -> Perm:
    return Perm["X"]  # E(check): invalid-lookup


def caught_by_its_base_class() -> Color | None:
    try:
        return Color.__members__["BLUE"]
    except LookupError:
        return None


def name_fails_with_another_exception() -> Color | None:
    try:
        return Color.__members__["BLUE"]  # E: invalid-lookup
    except ValueError:
        return None


def behind_the_members() -> Color | None:
    return Color["BLUE"] if "BLUE" in Color.__members__ else None


class Tests(unittest.TestCase):
    def test_refusals(self) -> None:
        self.assertRaises(KeyError, lambda: Color["NOPE"])
        with pytest.raises(ValueError):
            Color(99)


def own_equality() -> Caseless:
    return Caseless(Caseless.A.value)


def value_may_be_none(is_red: bool) -> Color:
    return Color(1 if is_red else None)


def new_enum_from_an_empty_one() -> object:
    return enum.Enum("Axis", "X Y")


def sort_key_has_several_values() -> object:
    return SortKey("ncalls"), SortKey("cumtime")


def sort_key_by_name() -> SortKey:
    return SortKey["CALS"]  # E(check): invalid-lookup


class Request:
    shape: Literal["round", ""] = ""


def one_of_the_literals_of_an_attribute(request: Request) -> Shape:
    return Shape(request.shape)


class Tier(enum.Enum):
    GOLD = "gold"


Tier.LATER = Tier.GOLD


def as_an_attribute() -> None:
    print(Color.REDD)  # E(check): invalid-lookup
    print(Color.BLUE)  # E(check): invalid-lookup
    print(Color.red)  # E(check): invalid-lookup
    print(Color.CRIMSON, Tier.LATER, Color.BLUE if hasattr(Color, "BLUE") else None)


def by_the_wrong_half(tier: Tier, color: Color, number: int) -> None:
    print(Tier(tier.name))  # E: invalid-lookup
    print(Tier[tier.value])  # E: invalid-lookup
    print(Tier[tier])  # E(check): invalid-lookup
    print(Tier(color))  # E: invalid-lookup
    print(Color[number])  # E(check): invalid-lookup
    print(Color[1])  # E(check): invalid-lookup
    print(Color(os.environ["COLOR"]))  # E: invalid-lookup


def by_the_right_half(tier: Tier, mirror: Mirror, number: int, may_be_a_member: str) -> object:
    same = Tier(tier.value), Tier[tier.name], Tier(tier), Tier(tier.name.lower())
    return same, Color(mirror), Color(number), Color(may_be_a_member)
