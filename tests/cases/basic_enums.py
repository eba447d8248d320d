"""One mistake in each function. The marks are model-labelled."""

import shop_pb2 as pb
from legacy_pb2 import Job, Level
from modern_pb2 import Engine
from shop_pb2 import Order, Speed, Status


def enum_value_typo() -> int:
    return Status.Value("STATUS_PAYED")  # E: invalid-lookup


def enum_value_other_enums_name() -> int:
    return Status.Value("SPEED_FAST")  # E: invalid-lookup


def enum_value_prefix_dropped() -> int:
    return Order.Line.Unit.Value("KILO")  # E: invalid-lookup


def enum_name_bad_number() -> str:
    return Status.Name(99)  # E: invalid-lookup


def enum_name_of_other_enums_field(o: Order) -> str:
    return Status.Name(o.speed)  # E: invalid-lookup


def enum_attribute_typo() -> int:
    return int(Status.STATUS_PAYED)  # E(check): invalid-lookup


def enum_eq_other_enum(o: Order) -> bool:
    return o.status == pb.SPEED_FAST  # E: impossible-case


def enum_in_mixed_enums(o: Order) -> bool:
    return o.status in (pb.STATUS_OPEN, pb.SPEED_FAST)  # E: impossible-case


def enum_match_other_enum(o: Order) -> bool:
    match o.status:
        case pb.SPEED_FAST:  # E: impossible-case
            return True
        case _:
            return False


def enum_assign_other_enum(o: Order) -> int:
    o.status = pb.SPEED_FAST  # E(check): impossible-case
    return o.speed


def enum_eq_string(o: Order) -> bool:
    return o.status == "STATUS_PAID"  # E: impossible-case


def enum_name_eq_typo(o: Order) -> bool:
    return Status.Name(o.status) == "STATUS_PAYED"  # E: impossible-case


def enum_name_eq_alias(o: Order) -> bool:
    return Speed.Name(o.speed) == "SPEED_EXPRESS"  # E: impossible-case


def enum_name_eq_constant(o: Order) -> bool:
    return Status.Name(o.status) == pb.STATUS_PAID  # E: impossible-case


def enum_constructor_bad_string() -> int:
    return Order(status="STATUS_PAYED").status  # E: invalid-lookup


def enum_repeated_bad_string() -> int:
    return Order(history=["STATUS_OPEN", "STATUS_PAYED"]).history[1]  # E: invalid-lookup


def closed_enum_bad_number() -> int:
    return Job(level=3).level  # E: invalid-lookup


def closed_enum_eq_impossible(e: Engine) -> bool:
    return e.gear == 0  # E: impossible-case


def enum_alias_duplicate_branch(o: Order) -> str:
    if o.speed == pb.SPEED_FAST:
        return "fast"
    if o.speed == pb.SPEED_EXPRESS:  # E: redundant-case
        return "second"
    return ""


def enum_match_missing_member(j: Job) -> str:
    out = "unhandled"
    match j.level:  # E: missing-case
        case Level.LOW:
            out = "low"
        case Level.MID:
            out = "up"
    return out
