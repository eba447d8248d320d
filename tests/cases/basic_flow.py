"""One mistake in each function. The marks are model-labelled."""

from typing import assert_never

from legacy_pb2 import Job
from shop_pb2 import Card, Order


def duplicate_branch_local(o: Order) -> str:
    kind = o.WhichOneof("payment")
    if kind == "card":
        return "c"
    elif kind == "card":  # E: redundant-case
        return "b"
    return ""


def duplicate_branch_call(o: Order) -> str:
    if o.WhichOneof("payment") == "card":
        return "c"
    elif o.WhichOneof("payment") == "card":  # E: redundant-case
        return "b"
    return ""


def duplicate_hasfield_branch(o: Order) -> str:
    if o.HasField("card"):
        return "c"
    elif o.HasField("card"):  # E: redundant-case
        return "b"
    return ""


def duplicate_match_case(o: Order) -> str:
    match o.WhichOneof("payment"):
        case "card":
            return "c"
        case "card":  # E: redundant-case
            return "b"
        case _:
            return ""


def contradictory_and(o: Order) -> bool:
    return o.WhichOneof("payment") == "card" and o.WhichOneof("payment") == "bank"  # E: redundant-case


def tautological_or(o: Order) -> bool:
    return o.WhichOneof("payment") != "card" or o.WhichOneof("payment") != "bank"  # E: redundant-case


def hasfield_both_arms(o: Order) -> bool:
    return o.HasField("email") and o.HasField("phone")  # E: redundant-case


def hasfield_nested_other_arm(o: Order) -> str:
    if o.HasField("card"):
        if o.HasField("gift_code"):  # E: redundant-case
            return "both"
    return ""


def match_missing_arm(o: Order) -> str:
    out = "unhandled"
    match o.WhichOneof("payment"):  # E: missing-case
        case "card" | "bank":
            out = "paid"
        case None:
            out = "unpaid"
    return out


def match_forgets_none(o: Order) -> str:
    out = "unhandled"
    match o.WhichOneof("contact"):  # E: missing-case
        case "email":
            out = "write"
        case "phone":
            out = "other"
    return out


def assert_never_missing_arm(o: Order) -> str:
    kind = o.WhichOneof("contact")
    if kind == "email":
        return "write"
    if kind is None:
        return "other"
    assert_never(kind)  # E: missing-case


def getattr_forgets_none(o: Order) -> object:
    return getattr(o, o.WhichOneof("contact"))  # E: missing-case


def wrong_arm_after_whichoneof(o: Order) -> str:
    if o.WhichOneof("contact") == "phone":
        return o.email  # E: wrong-arm
    return ""


def wrong_arm_after_local(o: Order) -> str:
    kind = o.WhichOneof("contact")
    if kind == "phone":
        return o.email  # E: wrong-arm
    return ""


def wrong_arm_after_hasfield(o: Order) -> str:
    if o.HasField("bank"):
        return o.card.number  # E: wrong-arm
    return ""


def wrong_arm_in_match(o: Order) -> str:
    match o.WhichOneof("payment"):
        case "card":
            return o.card.number
        case "bank":
            return o.card.number.upper()  # E: wrong-arm
        case _:
            return ""


def wrong_arm_after_early_return(o: Order) -> str:
    if o.WhichOneof("payment") != "bank":
        return ""
    return o.gift_code  # E: wrong-arm


def wrong_arm_after_assert(o: Order) -> str:
    assert o.HasField("phone")
    return o.email  # E: wrong-arm


def wrong_arm_inverted_guard(o: Order) -> str:
    if not o.HasField("email"):
        return o.email  # E: wrong-arm
    return ""


def wrong_arm_nested_ternary(o: Order) -> str:
    return o.card.cvc if o.card.HasField("wallet_token") else ""  # E: wrong-arm


def wrong_arm_proto2_default(j: Job) -> int:
    if j.HasField("steps"):
        return j.seconds  # E: wrong-arm
    return 0


def two_arms_in_constructor() -> str:
    o = Order(email="e", phone="p")  # E: arm-overwrite
    return str(o)


def two_arms_in_nested_dict() -> str:
    o = Order(card={"cvc": "1", "wallet_token": "w"})  # E: arm-overwrite
    return o.card.cvc


def consecutive_sets() -> str:
    o = Order()
    o.email = "e"
    o.phone = "p"  # E: arm-overwrite
    return str(o)


def submessage_write_evicts_arm() -> str:
    o = Order()
    o.card.number = "4"
    o.bank.iban = "DE"  # E: arm-overwrite
    return o.SerializeToString().decode()[4:5]


def blanking_other_arm_evicts(o: Order) -> object:
    o.email = "e"
    o.phone = ""  # E: arm-overwrite
    return o.WhichOneof("contact")


def copy_every_arm(src: Order) -> Order:
    return Order(email=src.email, phone=src.phone)  # E: arm-overwrite


def message_arm_truthiness(o: Order) -> bool:
    if o.card:  # E: presence-test
        return True
    return False


def arm_is_not_none(o: Order) -> bool:
    return o.email is not None  # E: presence-test


def class_pattern_on_arm(o: Order) -> str:
    match o:
        case Order(card=Card()):  # E: presence-test
            return "card"
        case _:
            return "other"
