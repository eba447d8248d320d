import betterproto
from beta.store import Color, Order


def pair(order: Order) -> None:
    match betterproto.which_one_of(order, "ContactWay"):  # E: missing-case
        case ("email", _) | ("", _):
            pass


def whole(order: Order) -> None:
    match betterproto.which_one_of(order, "ContactWay")[0]:
        case "email" | "phone_number" | "":
            pass


def after_a_test_of_the_value(order: Order) -> None:
    name, value = betterproto.which_one_of(order, "ContactWay")
    if value is None:
        return
    match name:
        case "email" | "phone_number":
            pass


def wildcard(order: Order) -> None:
    match betterproto.which_one_of(order, "ContactWay"):
        case ("email", _):
            pass
        case (_, _):
            pass


def members(order: Order) -> None:
    match order.color:  # E: missing-case
        case Color.RED | Color.UNSPECIFIED:
            pass
