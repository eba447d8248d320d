from second.store import Order


def unknown_number(order: Order) -> bool:
    return order.color.name == ""
