import betterproto
from beta.store import Color, Order, OrderState


def names(order: Order) -> bool:
    name, _ = betterproto.which_one_of(order, "payment")
    if name == "bnak":  # E: impossible-case
        return True
    if name is None:  # E: impossible-case
        return False
    return name in ("card", "", None) or betterproto.which_one_of(order, "ContactWay")[0] == "phone_number"


def whole_pair(order: Order) -> bool:
    if betterproto.which_one_of(order, "payment") == ("gift_code", "a"):
        return True
    return betterproto.which_one_of(order, "payment") == "card"  # E: impossible-case


def patterns(order: Order) -> int:
    match betterproto.which_one_of(order, "ContactWay"):
        case ("phoneNumber", _):  # E: impossible-case
            return 1
        case ("email", "a") | ("", None):
            return 2
    return 0


def members(order: Order) -> bool:
    if order.color == OrderState.OPEN:  # E: impossible-case
        return True
    if order.color.name == "COLOR_RED":  # E: impossible-case
        return True
    return order.color in (Color.RED, 7) or order.color.name == "BLUE"
