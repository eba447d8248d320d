import betterproto
from beta.store import Color, Order


def names(order: Order) -> None:
    betterproto.which_one_of(order, "paymnet")  # E: invalid-lookup
    betterproto.which_one_of(order, "contact_way")  # E: invalid-lookup
    betterproto.which_one_of(order, "card")  # E: invalid-lookup
    betterproto.which_one_of(order, group_name="ContactWay")
    order.is_set("crad")  # E: invalid-lookup
    order.is_set("id")


def members() -> None:
    Color.from_string("COLOR_RED")  # E: invalid-lookup
    Color.from_string("RED")
    print(Color["GREEN"])  # E(check): invalid-lookup
    print(Color(1), Color["RED"], Color.__members__)
