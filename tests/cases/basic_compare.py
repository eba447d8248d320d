"""One mistake in each function. The marks are model-labelled."""

from typing import Final

from legacy_pb2 import Job
from shop_pb2 import Order, Route


def eq_typo(o: Order) -> bool:
    return o.WhichOneof("payment") == "crad"  # E: impossible-case


def eq_other_oneofs_field(o: Order) -> bool:
    return o.WhichOneof("payment") == "email"  # E: impossible-case


def eq_plain_field(o: Order) -> bool:
    return o.WhichOneof("payment") == "first"  # E: impossible-case


def eq_json_name(o: Order) -> bool:
    return o.WhichOneof("payment") == "giftCode"  # E: impossible-case


def eq_group_type_name(j: Job) -> bool:
    return j.WhichOneof("limit") == "Budget"  # E: impossible-case


def eq_keyword_underscore(r: Route) -> bool:
    return r.WhichOneof("in") == "from_"  # E: impossible-case


def eq_empty_string_for_unset(o: Order) -> bool:
    return o.WhichOneof("payment") == ""  # E: impossible-case


def eq_field_number(o: Order) -> bool:
    return o.WhichOneof("payment") == Order.CARD_FIELD_NUMBER  # E: impossible-case


def ne_typo(o: Order) -> bool:
    return o.WhichOneof("payment") != "bnak"  # E: impossible-case


def in_one_typo(o: Order) -> bool:
    return o.WhichOneof("payment") in ("card", "bnak")  # E: impossible-case


def in_all_foreign(o: Order) -> bool:
    return o.WhichOneof("payment") in ["email", "phone"]  # E: impossible-case impossible-case


def not_in_one_typo(o: Order) -> bool:
    return o.WhichOneof("payment") not in {"card", "bnak"}  # E: impossible-case


def in_final_tuple_typo(o: Order) -> bool:
    remote: Final = ("card", "bnak")
    return o.WhichOneof("payment") in remote  # E: impossible-case


def match_typo(o: Order) -> str:
    match o.WhichOneof("payment"):
        case "crad":  # E: impossible-case
            return "c"
        case _:
            return "other"


def match_or_pattern_typo(o: Order) -> str:
    match o.WhichOneof("payment"):
        case "card" | "bnak":  # E: impossible-case
            return "remote"
        case _:
            return "other"


def dict_dispatch_typo(o: Order) -> int:
    fees = {"card": 2, "bnak": 1, None: 0}
    return fees.get(o.WhichOneof("payment"), 0)  # E: impossible-case


def dict_dispatch_missing_arm(o: Order) -> int:
    return {"card": 2, "bank": 1, None: 0}[o.WhichOneof("payment")]  # E: missing-case


def local_variable_typo(o: Order) -> bool:
    kind = o.WhichOneof("payment")
    return kind == "crad"  # E: impossible-case


def walrus_typo(o: Order) -> str:
    if (kind := o.WhichOneof("payment")) == "crad":  # E: impossible-case
        return str(kind)
    return ""


def comprehension_nested_typo(o: Order) -> int:
    return sum(1 for n in o.lines if n.WhichOneof("price") == "gratis")  # E: impossible-case


def eq_or_bare_string(o: Order) -> bool:
    return bool(o.WhichOneof("payment") == "card" or "bank")  # E: redundant-case
