"""One mistake in each function. The marks are model-labelled."""

from legacy_pb2 import Job
from modern_pb2 import Engine
from shop_pb2 import Order


def oneof_name_typo(o: Order) -> bool:
    return o.WhichOneof("paymnet") is None  # E: invalid-lookup


def oneof_name_is_a_field(o: Order) -> bool:
    return o.WhichOneof("card") is not None  # E: invalid-lookup


def oneof_on_wrong_message(o: Order) -> bool:
    return o.bank.WhichOneof("check") is None  # E: invalid-lookup


def hasfield_typo(o: Order) -> bool:
    return o.HasField("giftcode")  # E: invalid-lookup


def hasfield_no_presence(o: Order) -> bool:
    return o.HasField("status")  # E: presence-test


def hasfield_repeated(j: Job) -> bool:
    return j.HasField("tags")  # E: presence-test


def hasfield_editions_implicit(e: Engine) -> bool:
    return e.HasField("heat")  # E: presence-test


def hasfield_typo_in_loop(o: Order) -> bool:
    for name in ("email", "phnoe"):
        if o.HasField(name):  # E: invalid-lookup
            return True
    return False


def clearfield_typo(o: Order) -> str:
    o.ClearField("emial")  # E: invalid-lookup
    return o.email


def contains_typo(o: Order) -> bool:
    return "emial" in o  # E: invalid-lookup
