"""Correct code that looks like a mistake."""

import enum
from typing import assert_never

import shop_pb2 as pb
from legacy_pb2 import Job, Level
from plain_enums import Color, Lenient, Mirror, Perm, Shape
from shop_pb2 import Order, Speed, Status, Word


def value_of_dynamic_name(text: str) -> int:
    return Status.Value("STATUS_" + text.upper())


def value_into_field() -> int:
    return Order(status=Status.Value("STATUS_PAID")).status


def value_of_alias(o: Order) -> bool:
    return Speed.Value("SPEED_EXPRESS") == o.speed


def value_of_keyword_member() -> int:
    return Word.Value("None") + Word.Value("Name")


def name_of_plain_int(n: int) -> str:
    return Status.Name(n)


def constructor_enum_string() -> int:
    return Order(status="STATUS_PAID").status


def constructor_enum_int() -> int:
    return Order(status=2).status


def open_enum_unknown_number(o: Order) -> bool:
    return o.status == 99


def open_enum_default_branch(o: Order) -> str:
    match o.status:
        case pb.STATUS_UNSPECIFIED | pb.STATUS_OPEN | pb.STATUS_PAID | pb.STATUS_SHIPPED:
            return "known"
        case _:
            return "newer peer"


def closed_enum_exhaustive(j: Job) -> int:
    match level := j.level:
        case Level.LOW | Level.MID:
            return 0
        case Level.HIGH:
            return 1
        case _:
            assert_never(level)


def enum_ordering_and_truthiness(o: Order) -> bool:
    return bool(o.status) and o.status >= pb.STATUS_PAID


def enum_field_changes_under_call(o: Order, other: Order) -> bool:
    assert o.status == pb.STATUS_OPEN
    o.CopyFrom(other)
    return o.status == pb.STATUS_PAID


def enum_variable_reassigned(paid: bool) -> int:
    status = Status.Value("STATUS_OPEN")
    if paid:
        status = Status.Value("STATUS_PAID")
    return status


def enum_name_variable_reassigned(o: Order) -> str:
    label = Status.Name(o.status)
    if not o.status:
        label = "n/a"
    return label


def expected_failure_is_caught() -> bool:
    try:
        Status.Value("NOPE")
    except ValueError:
        return True
    return False


def std_dynamic_lookup(name: str, n: int) -> bool:
    return Color[name] is Color(n)


def std_alias_lookup() -> bool:
    return Color["CRIMSON"] is Color.RED


def std_exhaustive_despite_alias(c: Color) -> int:
    match c:
        case Color.RED | Color.GREEN:
            return 1
        case _:
            assert_never(c)


def std_flag_combination() -> bool:
    return Perm(3) == Perm.R | Perm.W


def std_flag_composite_name(p: Perm) -> bool:
    return p.name == "R|W"


def std_missing_hook() -> Lenient:
    return Lenient("anything")


def std_strenum_eq_value(s: Shape) -> bool:
    return s == "round"


def std_intenum_eq_proto_field(o: Order) -> bool:
    return o.status == Mirror.PAID


def std_base_enum_name(e: enum.Enum) -> bool:
    return e.name == "ROUND"
