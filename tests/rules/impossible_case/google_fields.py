"""A scalar field beside a value of another kind."""

from shop_pb2 import Order


def other_kinds(order: Order) -> None:
    print(order.id == b"a")  # E: impossible-case
    print(order.first.cents == "1")  # E: impossible-case
    print(order.card.labels == "gift")  # E: impossible-case
    print(order.id in (1, 2))  # E: impossible-case


def kinds_that_may_be_equal(order: Order, misdeclared: int) -> object:
    return order.first.cents == 1.0, order.card.labels == ["gift"], order.id == misdeclared, order.id in "ab"
