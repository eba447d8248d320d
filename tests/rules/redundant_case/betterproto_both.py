import betterproto
from beta.store import Order


def repeated(order: Order) -> int:
    name, _ = betterproto.which_one_of(order, "payment")
    if name == "card":
        return 1
    if name == "card":  # E: redundant-case
        return 2
    return 0


def patterns(order: Order) -> int:
    match betterproto.which_one_of(order, "payment"):
        case ("gift_code", "a"):
            return 1
        case ("gift_code", _):
            return 2
        case ("gift_code", code):  # E: redundant-case
            return 3
    return 0
