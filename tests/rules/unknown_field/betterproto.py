from beta.store import Order


def written(order: Order) -> None:
    order.cuont = 1  # E: unknown-field
