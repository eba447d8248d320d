"""Correct code that looks like a mistake."""

from collections.abc import Callable, Iterator
from typing import assert_never

from google.protobuf.message import Message
from legacy_pb2 import Job
from modern_pb2 import Engine
from shop_pb2 import Card, Order, Route


def getattr_after_none_check(o: Order) -> object:
    kind = o.WhichOneof("contact")
    return None if kind is None else getattr(o, kind)


def getattr_after_hasfield_oneof(o: Order) -> object:
    if o.HasField("contact"):
        return getattr(o, o.WhichOneof("contact"))
    return None


def getattr_after_repeated_call(o: Order) -> object:
    if o.WhichOneof("contact") is None:
        return None
    return getattr(o, o.WhichOneof("contact"))


def dynamic_field_name(o: Order, name: str) -> bool:
    return o.HasField(name)


def dynamic_oneof_name(o: Order, name: str) -> bool:
    return o.WhichOneof(name) is None


def descriptor_driven_clear(o: Order) -> str:
    for group in o.DESCRIPTOR.oneofs:
        o.ClearField(group.name)
    return o.email


def loop_over_literal_names(o: Order) -> int:
    n = 0
    for name in ("email", "phone"):
        n += o.HasField(name)
    return n


def loop_over_name_list(o: Order) -> int:
    return sum(o.HasField(name) for name in ["email", "card"])


def compare_with_dynamic_string(o: Order, want: str) -> bool:
    return o.WhichOneof("payment") == want


def generic_message(m: Message) -> bool:
    return bool(m.WhichOneof("price") == "free")


def clearfield_with_case(o: Order) -> str:
    kind = o.WhichOneof("contact")
    if kind:
        o.ClearField(kind)
    return o.email


def assignment_between(o: Order) -> str:
    if o.HasField("email"):
        o.phone = "p"
        return o.phone
    return ""


def copyfrom_between(o: Order, other: Order) -> str:
    if o.WhichOneof("contact") == "email":
        o.CopyFrom(other)
        return o.phone
    return ""


def parse_between(o: Order, raw: bytes) -> bool:
    assert o.WhichOneof("contact") == "email"
    o.MergeFromString(raw)
    return o.WhichOneof("contact") == "phone"


def callee_mutates(o: Order, edit: Callable[[Order], None]) -> str:
    if o.HasField("email"):
        edit(o)
        return o.phone
    return ""


def alias_mutates(o: Order) -> str:
    same = o
    if o.HasField("email"):
        same.phone = "p"
        return o.phone
    return ""


def child_alias_mutates(o: Order) -> str:
    card = o.card
    if o.HasField("bank"):
        card.number = "4"
        return o.card.number
    return ""


def rebound_between(o: Order, other: Order) -> str:
    if o.HasField("email"):
        o = other
        return o.phone
    return ""


def stale_local_case(o: Order) -> str:
    before = o.WhichOneof("contact")
    o.phone = "p"
    if before == "email":
        return o.phone
    return ""


def loop_carried_mutation(o: Order) -> str:
    assert o.HasField("email")
    seen = ""
    for _ in range(2):
        seen += o.phone
        o.phone = "p"
    return seen


def closure_reads_later(o: Order) -> str:
    assert o.HasField("email")

    def read() -> str:
        return o.phone

    o.phone = "p"
    return read()


def yield_between(o: Order) -> Iterator[str]:
    if o.HasField("email"):
        yield o.email
        yield o.phone


def or_across_arms(o: Order) -> str:
    return o.email or o.phone


def or_across_arms_guarded(o: Order) -> str:
    if o.WhichOneof("contact") in ("email", "phone"):
        return o.email or o.phone
    return ""


def hasfield_with_oneof_name(o: Order) -> bool:
    return o.HasField("payment") and o.HasField("card")


def clearfield_with_oneof_name(o: Order) -> str:
    o.ClearField("contact")
    return o.email


def synthetic_oneof(o: Order) -> bool:
    return o.WhichOneof("_note") == "note" and o.HasField("note")


def editions_explicit_presence(e: Engine) -> bool:
    return e.HasField("rpm") and e.HasField("mode")


def proto2_presence_and_group(j: Job) -> bool:
    return j.HasField("name") and j.WhichOneof("limit") == "budget"


def proto2_default_on_purpose(j: Job) -> int:
    if j.WhichOneof("limit") is None:
        return j.seconds
    return 0


def defensive_else(o: Order) -> str:
    kind = o.WhichOneof("contact")
    if kind == "email":
        return "e"
    elif kind == "phone":
        return "p"
    elif kind is None:
        return ""
    else:
        raise ValueError(kind)


def defensive_wildcard_logs(o: Order) -> str:
    match o.WhichOneof("contact"):
        case "email" | "phone":
            return "known"
        case None:
            return ""
        case _:
            return "newer schema"


def assert_never_complete(o: Order) -> str:
    match kind := o.WhichOneof("contact"):
        case "email":
            return o.email
        case "phone":
            return o.phone
        case None:
            return ""
        case _:
            assert_never(kind)


def exhaustive_match_on_call(o: Order) -> str:
    match o.WhichOneof("contact"):
        case "email":
            return o.email
        case "phone":
            return o.phone
        case None:
            return ""


def write_into_other_arm(o: Order) -> str:
    if o.HasField("gift_code"):
        o.card.number = o.gift_code
    return o.card.number


def mutator_on_other_arm(o: Order) -> bool:
    if o.HasField("bank"):
        o.card.labels.append("moved")
    return o.HasField("card")


def set_in_parent(o: Order) -> bool:
    if not o.HasField("card"):
        o.card.SetInParent()
    return o.HasField("card")


def other_arm_as_out_parameter(o: Order, fill: Callable[[Card], None]) -> bool:
    if not o.HasField("card"):
        fill(o.card)
    return o.HasField("card")


def other_oneof_is_independent(o: Order) -> str:
    if o.HasField("card") and o.HasField("email"):
        return o.email
    return ""


def other_message_is_independent(a: Order, b: Order) -> str:
    return b.phone if a.HasField("email") else ""


def other_index_is_independent(o: Order) -> int:
    return o.lines[1].cents if o.lines[0].HasField("free") else 0


def test_asserts_arm_is_default(o: Order) -> None:
    assert o.WhichOneof("contact") == "email"
    assert o.phone == ""
    assert not o.HasField("phone")


def constructor_none_arm() -> str:
    return Order(gift_code="G", card=None).gift_code


def constructor_optional_arms(email: str | None, phone: str | None) -> Order:
    return Order(email=email, phone=phone)


def constructor_dict_submessage() -> str:
    return Order(card={"cvc": "1"}).card.cvc


def default_then_override(phone: str) -> object:
    o = Order()
    o.email = "e"
    if phone:
        o.phone = phone
    return o.WhichOneof("contact")


def reuse_after_serialize() -> bool:
    o = Order()
    o.email = "e"
    one = o.SerializeToString()
    o.phone = "p"
    return one != o.SerializeToString()


def keyword_named_arm(r: Route) -> object:
    return getattr(r, "from") if r.WhichOneof("in") == "from" else r.via


def partial_dict_with_default(o: Order) -> int:
    fees: dict[str | None, int] = {"card": 2}
    return fees.get(o.WhichOneof("payment"), 0)


def shared_name_table(o: Order) -> bool:
    traced = {"card", "email"}
    return o.WhichOneof("payment") in traced or o.WhichOneof("contact") in traced


def union_receiver(m: Order | Job) -> object:
    return m.WhichOneof("contact") if isinstance(m, Order) else m.WhichOneof("limit")


def case_variable_reused(o: Order) -> object:
    kind = o.WhichOneof("payment")
    if kind is None:
        kind = o.WhichOneof("contact")
    return kind


def case_with_fallback_label(o: Order) -> bool:
    return (o.WhichOneof("payment") or "unpaid") == "unpaid"
